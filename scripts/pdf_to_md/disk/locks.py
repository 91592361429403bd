"""Makes two runs take turns. The system frees a lock however its process ends."""

import os
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from pdf_to_md.core.limits import MAX_FILE_BYTES, beat
from pdf_to_md.disk.atomic import OWN_PREFIX
from pdf_to_md.disk.paths import name_key
from pdf_to_md.errors import ConversionError

LOCK_POLL_SECONDS = 0.05
LOCK_PATIENCE_SECONDS = 60  # the agent's command must still end within its two minutes


def wait_for_lock(file: BinaryIO) -> None:
    deadline = time.monotonic() + LOCK_PATIENCE_SECONDS
    while not _try_lock(file):
        if time.monotonic() > deadline:
            raise ConversionError("busy", "Another run is converting this file.", "Run again when it has ended.")
        beat()
        time.sleep(LOCK_POLL_SECONDS)


@contextmanager
def name_locked(output: Path) -> Iterator[None]:
    """Two sources can want one name. The output may not exist yet, so a file beside it holds the lock."""
    output.parent.mkdir(parents=True, exist_ok=True)
    path = output.with_name(f"{OWN_PREFIX}-{zlib.crc32(os.fsencode(name_key(output.name))):x}.lock.tmp")
    while True:
        with path.open("ab") as file:
            wait_for_lock(file)
            if not _is_at(file, path):  # the run before us has deleted it
                continue
            try:
                yield
            finally:
                if sys.platform == "win32":  # it deletes no open file, so the last run to close this one does
                    file.close()
                with suppress(OSError):
                    path.unlink()
            return


def _is_at(file: BinaryIO, path: Path) -> bool:
    try:
        return sys.platform == "win32" or os.path.samestat(os.fstat(file.fileno()), path.stat())
    except FileNotFoundError:
        return False


def _try_lock(file: BinaryIO) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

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
