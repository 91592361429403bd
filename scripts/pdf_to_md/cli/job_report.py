"""The report that convert.py, merge.py and consent.py print, with the one thing to do next, as SKILL.md names it."""

from collections import Counter
from pathlib import Path
from typing import Any

from pdf_to_md.cli.protocol import Report, bounded
from pdf_to_md.cli.shell import SCRIPTS, path_argument, script_command
from pdf_to_md.core.page_ranges import format_ranges
from pdf_to_md.jobs.agent_work import transcript_path, unanswered_pages, unread
from pdf_to_md.jobs.batch import Batch
from pdf_to_md.jobs.scheduler import run_batch
from pdf_to_md.options import Options
from pdf_to_md.run.outcomes import Result
from pdf_to_md.sources.folders import HOW_TO_INCLUDE

# The agent's commands get two minutes. This leaves a task that hangs the time to reach its own limit.
SECONDS_PER_COMMAND = 55.0
SAMPLES_SHOWN = 3
PLAIN_FIELDS = (
    *("source", "status", "error", "pages", "selected_pages", "method", "skipped", "review"),
    *("pending_pages", "failed_pages", "failed_signals", "transcribed_pages", "notices", "crops"),
)

RULES = SCRIPTS.parent / "references" / "transcription.md"

Step = dict[str, Any]


def advance(batch: Batch, name_missing: bool = False) -> Report:
    """Does all that needs no agent."""
    run_batch(batch, SECONDS_PER_COMMAND)
    report: Report = {"status": batch.status}
    if errors := [result.error for result in batch.results if result.error]:
        report["error"] = errors[0]
    report["next"] = next_step(batch)
    if name_missing and (missing := unread(batch)):
        report["missing"] = [str(transcript_path(batch, entry)) for entry in missing[:SAMPLES_SHOWN]]
        report["missing_count"] = len(missing)
    if len(batch.results) > 1:
        report["counts"] = Counter(result.status for result in batch.results)
    if batch.show and (shown := _to_show(batch, report["next"]["action"])):
        from pdf_to_md.review.viewer import show

        report["opened"] = show(Path(shown))
    if batch.passed_over:
        report["passed_over"] = batch.passed_over
        report["tell_user"] = [f"{len(batch.passed_over)} files or folders were not converted. {HOW_TO_INCLUDE}"]
    report["outputs"] = [result.output for result in batch.results if result.pages]
    by_need = sorted(batch.results, key=lambda r: (not r.error, not r.failed_pages, r.status == "verified"))
    report["documents"] = [_describe(result, batch.options) for result in by_need]
    return bounded(report)


def _to_show(batch: Batch, action: str) -> str:
    if action == "ask_fallback":
        return next((result.review for result in batch.results if result.fallback_pages), "")
    only = batch.results[0]
    return only.review or only.output if action == "done" and len(batch.results) == 1 and only.pages else ""


def _describe(result: Result, options: Options) -> dict[str, Any]:
    entry = {name: value for name in PLAIN_FIELDS if (value := getattr(result, name))}
    if result.pages:
        entry["output"] = result.output
    if result.findings:
        first_of_each = {finding["signal"]: finding for finding in reversed(result.findings)}
        worst = [*reversed(first_of_each.values()), *(f for f in result.findings if f not in first_of_each.values())]
        shown = worst[: max(SAMPLES_SHOWN, len(first_of_each))]
        entry["failures"] = [f if i < SAMPLES_SHOWN else f | {"quote": ""} for i, f in enumerate(shown)]
    if not result.is_open and (lines := remarks(result)):
        entry["tell_user"] = lines
    if result.kept_by_user:
        files = path_argument(Path(result.source)), "-o", path_argument(Path(result.output).parent)
        shaping = [f'"{word}"' if "," in word else word for word in options.shaping().split()]  # PowerShell's lists
        entry["ask_again"] = script_command("convert.py", *files, *shaping, "--ask-again")
    return entry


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


def page_remarks(result: Result) -> list[str]:
    """Which pages the output holds, and which of them it cannot vouch for."""
    layered = set(result.ocr_pages) - set(result.transcribed_pages)
    said = {
        "were read from images, with no source text to compare with: check names and figures": result.transcribed_pages,
        "have text that OCR recognised, which can misread letters and digits": layered,
        "were blocked by a content filter, and are missing": result.blocked_pages,
        "are not converted: they must be read from images, by Claude or by --ocr": result.pending_pages,
        "failed verification, and --review shows where": set(result.failed_pages) - set(result.blocked_pages),
        "could be read by kordoc alone, so they were not compared with the source": result.unchecked_pages,
    }
    lines = [f"Pages {format_ranges(pages)} {what}." for what, pages in said.items() if pages]
    if result.selected_pages:
        lines.append(f"The output has just pages {format_ranges(result.selected_pages)} of {result.pages}.")
    if result.stands_beside:
        lines.append(f"{result.stands_beside} holds another document or other pages, so this has a name of its own.")
    return lines


def remarks(result: Result) -> list[str]:
    """What the user must hear of a document that no further step will change."""
    lines = page_remarks(result)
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
