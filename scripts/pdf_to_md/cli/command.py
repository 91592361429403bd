"""The pdf-to-md command, for people and pipelines."""

import io
import shutil
import sys
import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from pdf_to_md import __version__
from pdf_to_md.cli.arguments import add_conversion_options, batch_of
from pdf_to_md.cli.job_report import page_remarks
from pdf_to_md.cli.protocol import stop_cleanly_on_kill
from pdf_to_md.cli.shell import arguments_as_typed
from pdf_to_md.core.page_ranges import format_ranges
from pdf_to_md.errors import ConversionError, explain
from pdf_to_md.jobs.batch import Batch
from pdf_to_md.jobs.scheduler import run_batch
from pdf_to_md.run.outcomes import Result
from pdf_to_md.sources.folders import HOW_TO_INCLUDE

EXIT_ERROR, EXIT_NOT_VERIFIED, EXIT_INTERRUPTED = 1, 3, 130
# Hancom's licence for its format specifications asks for this sentence in a product's help.
HANCOM_NOTICE = "본 제품은 한글과컴퓨터의 한글 문서 파일(.hwp) 공개 문서를 참고하여 개발하였습니다."
BAR_WIDTH = 30  # less in a narrow window, where a line that wraps could not be drawn over
BAR_LABEL = len("[] 100%")
REDRAW_SECONDS = 0.1
FINDINGS_SHOWN = 3
CLEAN_DOCUMENTS_LISTED = 10  # in a larger batch, only those that need attention get lines
PASSED_OVER_LISTED = 50  # the rest are counted by kind
ROUTINE_NOTICES = ("running_text", "repeated_table_header", "list_bullet")


class ProgressBar:
    def __init__(self) -> None:
        self.drawn_at = 0.0
        self.width = BAR_WIDTH

    def draw(self, share: float) -> None:
        if (now := time.monotonic()) - self.drawn_at >= REDRAW_SECONDS:
            self.drawn_at = now
            self.width = max(1, min(BAR_WIDTH, shutil.get_terminal_size().columns - BAR_LABEL - 1))
            bar = "#" * int(share * self.width)
            print(f"\r[{bar:.<{self.width}}] {share:4.0%}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self.drawn_at:
            print(f"\r{'':{self.width + BAR_LABEL}}\r", end="", file=sys.stderr, flush=True)


def main() -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a cp949 console lacks some of the characters in names and quotes
    parser = ArgumentParser(
        prog="pdf-to-md",
        description="Convert PDF, HWP and HWPX files to Markdown, and verify each page against its source.",
        epilog="Exit status: 0 all verified, 3 pages pending or failed, 1 an error, 2 bad usage. " + HANCOM_NOTICE,
    )
    add_conversion_options(parser)
    parser.add_argument("--version", action="version", version=__version__)
    arguments = parser.parse_args(arguments_as_typed())
    stop_cleanly_on_kill()
    bar = ProgressBar()
    try:
        try:
            batch = batch_of(arguments)
            run_batch(batch, on_progress=bar.draw if sys.stderr.isatty() else None)
        finally:
            bar.clear()
    except KeyboardInterrupt:
        print("Stopped. Run the same command again to go on.", file=sys.stderr)
        return EXIT_INTERRUPTED
    except Exception as error:
        print(f"error: {explain(error)}", file=sys.stderr)
        return EXIT_ERROR
    _print_summary(batch)
    if batch.show and len(batch.results) == 1 and not (only := batch.results[0]).error:
        from pdf_to_md.review.viewer import show

        show(Path(only.review or only.output))
    if any(result.error for result in batch.results):
        return EXIT_ERROR
    return 0 if batch.status == "verified" else EXIT_NOT_VERIFIED


def _print_summary(batch: Batch) -> None:
    for result in batch.results:
        if result.error:
            print(_one_line(f"error: {result.source}: {ConversionError(**result.error)}"), file=sys.stderr)
        elif (remarks := list(_remarks(result))) or len(batch.results) <= CLEAN_DOCUMENTS_LISTED:
            how = "unchanged" if result.skipped else f"{_extent(result)}, {result.method}"
            print(_one_line(f"{result.status}: {result.output} ({how})"), *map(_one_line, remarks), sep="\n    ")
    if batch.passed_over:
        print(f"not converted: {len(batch.passed_over)} other files or folders. {HOW_TO_INCLUDE}")
        for path in batch.passed_over[:PASSED_OVER_LISTED]:
            print(f"    {_one_line(path)}")
        if rest := Counter(Path(path).suffix.lower() or "other" for path in batch.passed_over[PASSED_OVER_LISTED:]):
            print(_one_line("    and " + ", ".join(f"{count} {kind}" for kind, count in rest.most_common())))
    if len(batch.results) > 1:
        counts = Counter("unchanged" if result.skipped else result.status for result in batch.results)
        print(f"{len(batch.results)} documents: " + ", ".join(f"{count} {status}" for status, count in counts.items()))


def _extent(result: Result) -> str:
    if chosen := result.selected_pages:
        return f"page{'s' * (len(chosen) != 1)} {format_ranges(chosen)} of {result.pages}"
    return f"{result.pages} page{'s' * (result.pages != 1)}"


def _one_line(text: str) -> str:
    """Names and quotes come from the document, and must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def _remarks(result: Result) -> Iterator[str]:
    yield from page_remarks(result)
    for finding in result.findings[:FINDINGS_SHOWN]:
        yield f"page {finding['page']}: {finding['damage']}: {finding['quote']}"
    for kind, notice in result.notices.items():
        if kind not in ROUTINE_NOTICES and (kind != "picture_text" or not result.crops):
            yield f"{kind.replace('_', ' ')} on pages {notice['pages']}: {notice.get('detail', '')}".removesuffix(": ")
    if result.review:
        yield f"review page: {result.review}"
