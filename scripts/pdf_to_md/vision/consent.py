"""Records the user's answers, and decides from them what the agent may be shown."""

from datetime import date

from pdf_to_md.errors import ConversionError
from pdf_to_md.jobs.batch import Batch, work_of
from pdf_to_md.jobs.work import Answers
from pdf_to_md.result import WantedReading
from pdf_to_md.vision.names import is_routed_page

PAGES_WITHOUT_ASKING = 20  # about 100,000 tokens


def unanswered_pages(batch: Batch) -> list[WantedReading]:
    """The pages routed to vision, if there are so many that the user must be asked first."""
    waiting = (result for result in batch.results if result.needs_vision_answer)
    pages = [wanted for result in waiting for wanted in result.wanted if is_routed_page(wanted["name"])]
    return pages if len(pages) > PAGES_WITHOUT_ASKING else []


def answer_vision(batch: Batch, yes: bool) -> None:
    results = [result for result in batch.results if result.needs_vision_answer]
    if not results:
        raise ConversionError("nothing_to_answer", "No pages wait for this answer.", "Run merge.py on the job.")
    for result in results:
        answers = work_of(result).answers() or Answers()
        answers.vision = "yes" if yes else "no"
        work_of(result).save_answers(answers)


def answer_fallback(batch: Batch, yes: bool, all_pages: bool) -> None:
    results = [result for result in batch.results if result.fallback_pages]
    if not results:
        message = "No failed page waits for an answer. A page goes to FALLBACK once only."
        raise ConversionError("nothing_to_answer", message, "Run merge.py on the job.")
    for result in results:
        answers = work_of(result).answers() or Answers()
        pages = result.all_fallback_pages if yes and all_pages else result.fallback_pages
        if yes:
            answers.retry = sorted({*answers.retry, *pages})
            # Replacing a page cuts the blocks that it shares with its neighbours. That opens no second round.
            pages = [near for page in pages for near in (page - 1, page, page + 1)]
        answers.closed = sorted({*answers.closed, *pages})
        answers.kept_as = "kept_after_fallback" if yes else "kept_by_user"
        answers.date = date.today().isoformat()
        work_of(result).save_answers(answers)
