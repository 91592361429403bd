"""What the agent may read, by the user's recorded answers, and how it is handed the images a few at a time."""

from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from pdf_to_md.core.page_ranges import format_ranges
from pdf_to_md.errors import ConversionError
from pdf_to_md.jobs import tasks
from pdf_to_md.jobs.batch import Batch, work_of
from pdf_to_md.jobs.pool import call_isolated
from pdf_to_md.markdown.comments import BLOCKED
from pdf_to_md.output.readings import WantedReading, is_crop, is_routed_page
from pdf_to_md.output.work_folder import Answers
from pdf_to_md.run.outcomes import Result

PAGES_WITHOUT_ASKING = 20  # about 100,000 tokens

CHUNK_PAGES = 10  # images pile up toward the size limit of a request
CHUNK_PAGES_AFTER_BLOCK = 5  # a filter ends the turn, so less should be under way
SUBAGENTS_ABOVE_PAGES = 50  # more would crowd the conversation
PAGES_PER_SUBAGENT = 20
SUBAGENTS_AT_ONCE = 10  # Claude Code's default for parallel calls
MARKER_BYTES = 200  # a page file that holds the blocked line alone is smaller

Entry = tuple[int, WantedReading]  # with the number of its document in the batch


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


def transcript_path(batch: Batch, entry: Entry) -> Path:
    return work_of(batch.results[entry[0]]).path / f"{entry[1]['name']}.md"


def unread(batch: Batch, part: int = 0) -> list[Entry]:
    """What the agent may read and has not. `part` counts subagents from 1."""
    entries = [(i, wanted) for i, result in enumerate(batch.results) for wanted in result.wanted]
    if part:
        if not 1 <= part <= len(batch.parts):
            raise ConversionError("no_job", f"The job has no part {part}.", "Run the command in your brief.")
        mine = {tuple(entry) for entry in batch.parts[part - 1]}
        entries = [(i, wanted) for i, wanted in entries if (i, wanted["name"]) in mine]
    return [(i, wanted) for i, wanted in entries if not work_of(batch.results[i]).transcript(wanted["name"])]


def permitted(batch: Batch, part: int, pages: list[int]) -> list[Entry]:
    """Invariant 2: a failed page is wanted only after a recorded yes, so no other page is ever rendered."""
    ask = "Ask the user, and record the answer with consent.py."
    if waiting := unanswered_pages(batch):
        raise ConversionError("consent_required", f"Reading {len(waiting)} pages needs the user's yes.", ask)
    wanted = {reading["page"] for result in batch.results for reading in result.wanted}
    failed = {page for result in batch.results for page in result.fallback_pages}
    if refused := set(pages) - wanted or (set() if wanted else failed):
        message = f"Pages {format_ranges(refused)} are not routed to vision, and no yes to a fallback is recorded."
        raise ConversionError("consent_required", message, ask)
    return [entry for entry in unread(batch, part) if not pages or entry[1]["page"] in pages]


def share_out(batch: Batch, entries: list[Entry]) -> list[list[Entry]]:
    """The subagents' parts, or none if the agent reads the pages itself."""
    if len(entries) <= SUBAGENTS_ABOVE_PAGES:
        return []
    starts = range(0, len(entries), PAGES_PER_SUBAGENT)[:SUBAGENTS_AT_ONCE]
    parts = [entries[at : at + PAGES_PER_SUBAGENT] for at in starts]
    batch.parts = [[(i, wanted["name"]) for i, wanted in part] for part in parts]
    batch.save()
    return parts


def render_chunk(batch: Batch, entries: list[Entry], degrees: int) -> list[dict[str, Any]]:
    chunk = entries[: CHUNK_PAGES_AFTER_BLOCK if _was_blocked(batch) else CHUNK_PAGES]
    rendered = []
    for i in dict.fromkeys(i for i, _ in chunk):
        result, readings = batch.results[i], [wanted for number, wanted in chunk if number == i]
        for wanted, files in zip(readings, _images(batch, result, readings, degrees), strict=True):
            item = {"page": wanted["page"], **files, "write_to": str(transcript_path(batch, (i, wanted)))}
            rendered.append(item | ({"crop": True} if is_crop(wanted["name"]) else {}))
    return rendered


def _images(batch: Batch, result: Result, readings: list[WantedReading], degrees: int) -> list[dict[str, str]]:
    arguments = Path(result.source), result.source_sha256, batch.options, work_of(result), readings, degrees
    try:
        return call_isolated(partial(tasks.render, *arguments))
    except ConversionError as error:
        fix = f"{error.fix} To go on without this document, run convert.py on the others."
        raise ConversionError(error.code, f"{result.source}: {error.message}", fix) from error


def _was_blocked(batch: Batch) -> bool:
    files = (path for result in batch.results if result.wanted for path in work_of(result).path.glob("*.md"))
    short = (path.read_text("utf-8", "replace") for path in files if path.stat().st_size < MARKER_BYTES)
    return any(result.blocked_pages for result in batch.results) or any(map(BLOCKED.search, short))
