"""The five steps for one document. It runs in a worker, and again after each step of the agent's."""

from contextlib import suppress
from pathlib import Path

from pdf_to_md.errors import ConversionError
from pdf_to_md.options import Options
from pdf_to_md.output.caching import Cache
from pdf_to_md.output.claim import Claim, NameTaken, claim_output
from pdf_to_md.output.writing import has_its_pictures
from pdf_to_md.routing import route
from pdf_to_md.run.conversion import convert
from pdf_to_md.run.draft import Draft, verify
from pdf_to_md.run.fallback import fall_back
from pdf_to_md.run.outcomes import NeedsBackends, NeedsParts, Outcome, Result
from pdf_to_md.run.parts import study_pages
from pdf_to_md.run.publish import publish, unchanged
from pdf_to_md.run.second_try import second_try
from pdf_to_md.run.transcripts import Transcripts
from pdf_to_md.sources.opening import open_source
from pdf_to_md.sources.source import PageStudy, Source, Study

# A study that is slow to store, while its document waits. This worker is the likeliest to be given the document again,
# and any other one makes the study anew from its parts.
held: dict[tuple[str, Options], Study] = {}


def study_page(source: Source, number: int) -> PageStudy:
    """The steps that need the parsed page, which is too large to keep, and so run page by page."""
    page = source.observe(number)  # OBSERVE
    page.choice = route(source.file_type, page.signals, source.options)  # ROUTE
    if page.choice.backend == "native":  # CONVERT, by the backends that run in this process
        page.content = source.read(number)
    elif page.choice.backend == "ocr":
        from pdf_to_md.backends.ocr import recognise_page

        page.ocr = recognise_page(source, number)
    return page


def finish(source: Source, study: Study, claim: Claim, cache: Cache) -> Result | NeedsBackends:
    """The steps that need the whole document."""
    transcripts = Transcripts(claim, source.options)
    draft = convert(source, study, claim.output, transcripts, cache)  # CONVERT, with the other backends' pages
    if isinstance(draft, Draft):
        draft = second_try(draft, verify(draft), cache)  # VERIFY, and the next free backend where it fails
    if isinstance(draft, NeedsBackends):
        return draft
    draft = fall_back(draft, transcripts)  # FALLBACK, as far as the user has said yes
    return publish(draft, verify(draft), transcripts, claim)


def convert_document(path: Path, sha256: str, options: Options, planned: Path, split_above: float) -> Outcome:
    with open_source(path, options, exclusive=True, sha256=sha256) as source:
        while True:
            with suppress(NameTaken):
                return _bring_up_to_date(source, claim_output(source, planned), split_above)


def study_part(path: Path, sha256: str, options: Options, cache: Cache, pages: list[int]) -> None:
    with open_source(path, options, sha256=sha256) as source:
        cache.save_part(pages[0], [study_page(source, page) for page in pages])


def _bring_up_to_date(source: Source, claim: Claim, split_above: float) -> Outcome:
    previous = claim.previous
    is_done = previous.satisfies(source.options) and not claim.work.paid_work()
    if not is_done or not has_its_pictures(claim.output, previous.body):
        return _resume(source, claim, split_above)
    if previous.lacks_records and not previous.pages_paid_for():
        # Converting adds them. The output stands where that fails, and where it is the only copy of a transcript.
        with suppress(ConversionError, OSError):
            return _resume(source, claim, split_above)
    claim.work.remove()
    return unchanged(source, claim)


def _resume(source: Source, claim: Claim, split_above: float) -> Outcome:
    """Runs the steps from what the work folder holds, and leaves there what the next run will need."""
    global held
    key, work = (source.sha256, source.options), claim.work
    cache = Cache(work, source.options.shaping(), source.secret)
    stored: Study | None = held.pop(key, None) or cache.load("study")
    study = stored or study_pages(source, study_page, cache, split_above)
    if isinstance(study, NeedsParts):
        return study
    try:
        outcome = finish(source, study, claim, cache)
    except NameTaken:
        held = {key: study}
        raise
    except (ConversionError, OSError):
        work.discard_all_but_paid_work()
        raise
    if isinstance(outcome, NeedsBackends):
        if cache.has_parts():
            held = {key: study}
        else:
            cache.save("study", study)
        return outcome
    for folder in work.namesakes():
        if folder == claim.superseded:
            folder.remove()
        else:
            folder.discard_all_but_paid_work()
    if not outcome.is_open:
        work.remove()
    elif not stored and not cache.has_parts():
        cache.save("study", study)
    return outcome
