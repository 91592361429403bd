"""Tells the agent the one thing to do next. SKILL.md has a section for each action."""

from pathlib import Path
from typing import Any

from pdf_to_md.cli.shell import SCRIPTS, path_argument, script_command
from pdf_to_md.jobs.batch import Batch
from pdf_to_md.page_ranges import format_ranges
from pdf_to_md.result import Result
from pdf_to_md.vision.chunks import unread
from pdf_to_md.vision.consent import unanswered_pages

RULES = SCRIPTS.parent / "references" / "transcription.md"

Step = dict[str, Any]


def job_command(batch: Batch, script: str, *arguments: str) -> str:
    return script_command(script, path_argument(batch.path or Path()), *arguments)


def step(batch: Batch, action: str, instruction: str, **details: Any) -> Step:
    if batch.locked or batch.options.password:
        instruction += " The password is not stored: add the same --password to each command."
    return {"action": action, "instruction": instruction, **details}


def next_step(batch: Batch) -> Step:
    """Routed pages are read before any fallback is asked about, so that one question covers all failures."""
    if batch.status == "unfinished":
        instruction = "The job stopped before the command time limit. Run `command` to go on."
        return step(batch, "resume", instruction, command=job_command(batch, "merge.py"))
    if pages := unanswered_pages(batch):
        return step(
            batch,
            "ask_vision",
            "Tell the user that these page images go to the model, give the estimate, and ask. No answer is a no.",
            pages=len(pages),
            estimated_tokens=sum(page["tokens"] for page in pages),
            yes=job_command(batch, "consent.py", "--vision", "yes"),
            no=job_command(batch, "consent.py", "--vision", "no"),
        )
    if waiting := unread(batch):
        return step(
            batch,
            "render",
            "Tell the user that these page images go to the model, then run `command`.",
            images=len(waiting),
            estimated_tokens=sum(wanted["tokens"] for _, wanted in waiting),
            command=job_command(batch, "render.py"),
        )
    if failing := [result for result in batch.results if result.fallback_pages]:
        return _ask_fallback(batch, failing)
    if batch.path and batch.path.is_file():
        instruction = "Tell the user the error and its fix. Run `command` only once it is mended: nothing is lost."
        return step(batch, "mend", instruction, command=job_command(batch, "merge.py"))
    return {"action": "done", "instruction": "Give the user the output paths, and each `tell_user` and `error`."}


def _ask_fallback(batch: Batch, failing: list[Result]) -> Step:
    review = {"review": job_command(batch, "merge.py", "--review", *["--open"] * (len(failing) == 1))}
    return step(
        batch,
        "ask_fallback",
        "Show the user each document's `failures` and the estimate, then ask. Open no page image. No answer is a no.",
        pages=sum(len(result.fallback_pages) for result in failing),
        estimated_tokens=sum(len(result.fallback_pages) * result.tokens_per_page for result in failing),
        estimated_tokens_all_pages=sum(len(result.all_fallback_pages) * result.tokens_per_page for result in failing),
        yes=job_command(batch, "consent.py", "--fallback", "yes"),
        yes_all_pages=job_command(batch, "consent.py", "--fallback", "yes", "--all-pages"),
        no=job_command(batch, "consent.py", "--fallback", "no"),
        **review,
    )


def remarks(result: Result) -> list[str]:
    """What the user must hear of a document that no further step will change."""
    said = {
        "were read from images, with no source text to compare with: check names and figures": result.transcribed_pages,
        "have text that OCR recognised, which can misread letters and digits": result.ocr_pages,
        "were blocked by a content filter, and are missing": result.blocked_pages,
        "are not converted: they must be read from images, which --ocr does on this machine": result.pending_pages,
        "failed verification, and the frontmatter records it": set(result.failed_pages) - set(result.blocked_pages),
        "could be read by kordoc alone, so they were not compared with the source": result.unchecked_pages,
    }
    lines = [f"Pages {format_ranges(pages)} {what}." for what, pages in said.items() if pages]
    if result.selected_pages:
        lines.append(f"The output has just pages {format_ranges(result.selected_pages)} of {result.pages}.")
    if result.stands_beside:
        lines.append(f"{result.stands_beside} holds another document or other pages, so this has a name of its own.")
    if read := result.notices.get("crop_read"):
        lines.append(f"Pages {read['pages']} have formulas or pictures that were read from crops: check their figures.")
    if result.failed_pages and result.file_type not in ("pdf", ""):
        lines.append("An HWP has no page images. A PDF saved from Hancom Office can be read by vision.")
    if result.crops:
        tokens = sum(crop["tokens"] for crop in result.crops)
        lines.append(
            f"{len(result.crops)} formulas or pictures of text are kept as pictures. They can be read for about "
            f"{tokens} tokens: if the user says yes, run convert.py again with --read-crops."
        )
    return lines
