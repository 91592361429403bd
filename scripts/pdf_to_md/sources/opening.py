"""Reads a source once, and holds it against a second run."""

import hashlib
import io
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from pdf_to_md.errors import ConversionError
from pdf_to_md.jobs.heartbeat import beat
from pdf_to_md.limits import MAX_FILE_BYTES
from pdf_to_md.options import Options
from pdf_to_md.sources.base import Source
from pdf_to_md.sources.signature import file_type_of

LOCK_POLL_SECONDS = 0.05
LOCK_PATIENCE_SECONDS = 60  # the agent's command must still end within its two minutes


@contextmanager
def open_source(path: Path, options: Options, *, exclusive: bool = False, sha256: str = "") -> Iterator[Source]:
    """`sha256` is that of the file which an earlier step observed; another file is refused."""
    with _opened(path) as file:
        if exclusive:
            _wait_for_lock(file)
        data = file.read()
        digest = hashlib.sha256(data).hexdigest()
        if sha256 not in ("", digest):
            raise ConversionError("source_changed", f"{path} changed after it was observed.", "Convert it again.")
        file_type = file_type_of(io.BytesIO(data))
        if file_type == "pdf":
            from pdf_to_md.sources.pdf import PdfSource

            yield PdfSource(path, data, digest, file_type, options)
        else:
            from pdf_to_md.sources.hwp import HwpSource

            yield HwpSource(path, data, digest, file_type, options)


def _opened(path: Path) -> BinaryIO:
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise ConversionError("not_a_file", f"{path} is not a file that can be read.", "Give a document's path.")
        if size > MAX_FILE_BYTES:
            message = f"The file has {size >> 20} MB, and the limit is {MAX_FILE_BYTES >> 20} MB."
            raise ConversionError("too_large", message, "Split it, and convert the parts.")
        return path.open("rb")
    except FileNotFoundError:
        raise ConversionError("not_found", f"There is no file at {path}.", "Check the path.") from None
    except OSError as error:
        fix = "Close any program that holds it, and check that you may read it."
        raise ConversionError("unreadable", f"{path} cannot be read: {error.strerror}.", fix) from error


def _wait_for_lock(file: BinaryIO) -> None:
    """The lock is on the source: that needs no lock file, and the system frees it however the process ends."""
    deadline = time.monotonic() + LOCK_PATIENCE_SECONDS
    while not _try_lock(file):
        if time.monotonic() > deadline:
            raise ConversionError("busy", "Another run is converting this file.", "Run again when it has ended.")
        beat()
        time.sleep(LOCK_POLL_SECONDS)


def _try_lock(file: BinaryIO) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt
            import os

            # Windows bars every reader from locked bytes, so the lock lies past the end of any source.
            os.lseek(file.fileno(), MAX_FILE_BYTES * 3 // 2, os.SEEK_SET)
            try:
                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            finally:
                os.lseek(file.fileno(), 0, os.SEEK_SET)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:  # a network drive that has no locks
        pass
    return True
