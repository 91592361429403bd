"""Runs an outside program under a time limit, and leaves none of its processes behind."""

import subprocess
from contextlib import suppress
from pathlib import Path

from pdf_to_md.backends.answer import stopped
from pdf_to_md.errors import ConversionError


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
