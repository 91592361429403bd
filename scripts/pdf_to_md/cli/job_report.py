"""The report that convert.py, merge.py and consent.py print."""

from collections import Counter
from pathlib import Path
from typing import Any

from pdf_to_md.cli.next_step import next_step, remarks
from pdf_to_md.cli.protocol import Report, bounded
from pdf_to_md.cli.shell import path_argument, script_command
from pdf_to_md.jobs.batch import Batch
from pdf_to_md.jobs.runner import run_batch
from pdf_to_md.options import Options
from pdf_to_md.result import Result
from pdf_to_md.sources.folders import HOW_TO_INCLUDE
from pdf_to_md.vision.chunks import transcript_path, unread

# The agent's commands get two minutes. This leaves a task that hangs the time to reach its own limit.
SECONDS_PER_COMMAND = 55.0
SAMPLES_SHOWN = 3
PLAIN_FIELDS = (
    *("source", "status", "error", "pages", "selected_pages", "method", "skipped", "review"),
    *("pending_pages", "failed_pages", "failed_signals", "transcribed_pages", "notices", "crops"),
)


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
        from pdf_to_md.output.viewer import show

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
