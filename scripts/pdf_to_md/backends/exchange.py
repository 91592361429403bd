"""What an outside program is given and what comes back, and its run under a time limit."""

import subprocess
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from pdf_to_md.errors import ConversionError

PROGRAMS = {"kordoc": "kordoc", "opendataloader": "java"}


@dataclass(slots=True)
class Excerpt:
    path: Path  # an ASCII name in a folder that the backend runs in
    pages: list[int]  # the source's numbers for the pages of a PDF excerpt


@dataclass(slots=True)
class Answer:
    asked: list[int]
    pages: dict[int, str] = field(default_factory=dict)  # Markdown, by the source's page numbers
    pictures: dict[str, bytes] = field(default_factory=dict)  # by the name that the Markdown links
    dialect: str = "literal"
    error: dict[str, str] = field(default_factory=dict)

    def limited_to(self, pages: list[int]) -> "Answer":
        """A page that the backend passed over comes out empty, for VERIFY to find."""
        return replace(self, asked=pages, pages={page: self.pages.get(page, "") for page in pages})


@dataclass(slots=True)
class Start:
    """One start of a backend: the excerpts that it answered, and why it stopped if it did not reach the rest."""

    answers: dict[Path, Answer]
    stopped_by: ConversionError


def is_on_path(backend: str) -> bool:
    import shutil

    return shutil.which(PROGRAMS[backend]) is not None


def stopped(backend: str, seconds: float | None, detail: str = "") -> ConversionError:
    """`seconds` is the time limit that it passed, or None if it crashed."""
    fix = "Try another backend with --backend, or install this one again."
    if seconds is not None:
        return ConversionError("backend_timeout", f"{backend} did not finish within {seconds:.0f} seconds.", fix)
    return ConversionError("backend_failed", f"{backend} failed on this file: {detail.strip()[-300:]}", fix)


def run_to_end(name: str, arguments: list[str], folder: Path, seconds: float) -> tuple[str, ConversionError]:
    """What it printed, and the error for a file that it left with no result. In `folder`, names can be short."""
    log, error = folder / f"{name}.log", None
    with log.open("wb") as file:
        try:
            process = subprocess.Popen(arguments, cwd=folder, stdin=subprocess.DEVNULL, stdout=file, stderr=file)
        except OSError as refusal:
            message = f"{name} cannot be started: {refusal.strerror}."
            raise ConversionError("backend_missing", message, "Install it again.") from refusal
        try:
            process.wait(seconds)
        except subprocess.TimeoutExpired:
            error = stopped(name, seconds)
        finally:
            if process.poll() is None:
                _kill_with_children(process)
    printed = log.read_text("utf-8", "replace")
    return printed, error or stopped(name, None, printed or "it wrote no result.")


def _kill_with_children(process: "subprocess.Popen[bytes]") -> None:
    """Node would outlive its shim, and Java its wrapper."""
    import psutil

    with suppress(psutil.Error):
        for child in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                child.kill()
    process.kill()
    process.wait()
