"""The five steps for one document. It runs in a worker, and again after each step of the agent's."""

from pathlib import Path
from typing import cast

from pdf_to_md.conversion import convert, mend_seams, second_try
from pdf_to_md.errors import ConversionError
from pdf_to_md.jobs.deferred import BackendsWanted
from pdf_to_md.jobs.work import WorkFolder
from pdf_to_md.options import Options
from pdf_to_md.output.previous import claim_output
from pdf_to_md.publish import publish, unchanged
from pdf_to_md.result import Result
from pdf_to_md.sources.base import Study
from pdf_to_md.sources.opening import open_source
from pdf_to_md.vision.fallback import fall_back
from pdf_to_md.vision.transcripts import Transcripts

# A long document's study, while an outside backend runs. It is slow to store, and this worker is the likeliest to be
# given the document again. Any other one makes it anew from the parts.
held: dict[tuple[Path, Options], Study] = {}


def convert_document(path: Path, output: Path, sha256: str, options: Options, split_above: float) -> Result:
    with open_source(path, options, exclusive=True, sha256=sha256) as source:
        work = WorkFolder.of(output, source.sha256)
        previous = claim_output(output, source.sha256, options, work)
        if previous.is_finished(output, options) and not work.paid_work():
            work.remove()
            return unchanged(source, output, previous)

        cached: Study | None = held.pop((work.path, options), None) or work.load_cache("study", options)
        study = cached or source.study(work, split_above)  # OBSERVE, and our reader in the same pass
        transcripts = Transcripts(work, previous, options)
        try:
            draft, choices = convert(source, study, output, transcripts)  # ROUTE and CONVERT
            draft = second_try(draft, choices, work)  # VERIFY, and the next free backend
            draft = fall_back(draft, transcripts)  # FALLBACK, as far as the user has said yes
            result = publish(mend_seams(draft, choices), transcripts)
        except BackendsWanted:
            if work.has_parts(options):
                held.clear()
                held[work.path, options] = study
            else:
                work.save_cache("study", options, study)
            raise
        except (ConversionError, OSError):
            work.discard_all_but_paid_work()
            raise

        if not result.is_open:
            work.remove()
        elif not cached and not work.has_parts(options):
            work.save_cache("study", options, study)
        return result


def study_part(path: Path, output: Path, sha256: str, options: Options, pages: list[int]) -> None:
    from pdf_to_md.sources.pdf import PdfSource

    with open_source(path, options, sha256=sha256) as source:
        studies = [cast(PdfSource, source).study_page(page) for page in pages]
        WorkFolder.of(output, sha256).save_part(options, pages[0], studies)
