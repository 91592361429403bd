"""The five steps for one document. It runs in a worker, and again after each step of the agent's."""

from contextlib import suppress
from pathlib import Path
from typing import cast

from pdf_to_md.errors import ConversionError
from pdf_to_md.options import Options
from pdf_to_md.output.caching import Cache
from pdf_to_md.output.claim import Claim, NameTaken, claim_output
from pdf_to_md.output.writing import has_its_pictures
from pdf_to_md.run.conversion import convert, mend_seams
from pdf_to_md.run.fallback import fall_back
from pdf_to_md.run.outcomes import BackendsWanted, Result
from pdf_to_md.run.publish import publish, unchanged
from pdf_to_md.run.second_try import second_try
from pdf_to_md.run.transcripts import Transcripts
from pdf_to_md.sources.opening import open_source
from pdf_to_md.sources.source import Source, Study

# A long document's study, while an outside backend runs. It is slow to store, and this worker is the likeliest to be
# given the document again. Any other one makes it anew from the parts.
held: dict[tuple[str, Options], Study] = {}


def convert_document(path: Path, sha256: str, options: Options, planned: Path, split_above: float) -> Result:
    with open_source(path, options, exclusive=True, sha256=sha256) as source:
        while True:
            with suppress(NameTaken):
                return _bring_up_to_date(source, claim_output(source, planned), split_above)


def _bring_up_to_date(source: Source, claim: Claim, split_above: float) -> Result:
    previous = claim.previous
    is_done = previous.satisfies(source.options) and not claim.work.paid_work()
    if not is_done or not has_its_pictures(claim.output, previous.body):
        return _convert(source, claim, split_above)
    if previous.lacks_records and not previous.pages_paid_for():
        # Converting adds them. The output stands where that fails, and where it is the only copy of a transcript.
        with suppress(ConversionError, OSError):
            return _convert(source, claim, split_above)
    claim.work.remove()
    return unchanged(source, claim)


def _convert(source: Source, claim: Claim, split_above: float) -> Result:
    options, work = source.options, claim.work
    cache = Cache(work, options.shaping(), source.secret)
    cached: Study | None = held.pop((source.sha256, options), None) or cache.load("study")
    study = cached or source.study(cache, split_above)  # OBSERVE, and our reader in the same pass
    transcripts = Transcripts(claim, options)
    try:
        draft, choices = convert(source, study, claim.output, transcripts, cache)  # ROUTE and CONVERT
        draft = second_try(draft, choices, cache)  # VERIFY, and the next free backend
        draft = fall_back(draft, transcripts)  # FALLBACK, as far as the user has said yes
        result = publish(mend_seams(draft, choices), transcripts, claim)
    except (BackendsWanted, NameTaken) as reason:
        if cache.has_parts() or isinstance(reason, NameTaken):
            held.clear()
            held[source.sha256, options] = study
        else:
            cache.save("study", study)
        raise
    except (ConversionError, OSError):
        work.discard_all_but_paid_work()
        raise

    for folder in work.namesakes():
        if folder == claim.superseded:
            folder.remove()
        else:
            folder.discard_all_but_paid_work()
    if not result.is_open:
        work.remove()
    elif not cached and not cache.has_parts():
        cache.save("study", study)
    return result


def study_part(path: Path, sha256: str, options: Options, cache: Cache, pages: list[int]) -> None:
    from pdf_to_md.sources.pdf_source import PdfSource

    with open_source(path, options, sha256=sha256) as source:
        cache.save_part(pages[0], [cast(PdfSource, source).study_page(page) for page in pages])
