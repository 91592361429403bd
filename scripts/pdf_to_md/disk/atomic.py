"""Writes that leave the old file or the new one, never half of one."""

import os
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

OWN_PREFIX = ".pdf-to-md"  # of every file and folder that we keep beside the outputs
HELD_SECONDS = 5.0  # a virus scanner, an indexer or a sync client lets go of a new file within a second or two
RETRY_SECONDS = 0.05

T = TypeVar("T")


def patiently(step: Callable[[], T]) -> T:
    """Windows refuses to open, replace or delete a file for as long as another program looks at it."""
    deadline = time.monotonic() + HELD_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            return step()
        time.sleep(RETRY_SECONDS)
    return step()


def write_atomically(
    path: Path, data: bytes, *, durable: bool = False, shared: bool = False, private: bool = False
) -> None:
    """`durable`: it is about to be the only copy. `shared`: no lock keeps another process from writing it too.

    Under a lock the temporary name is the same each time, so the next run takes up what a killed one left.
    """
    tag = os.getpid() if shared else zlib.crc32(os.fsencode(path.name))
    temporary = path.with_name(f"{OWN_PREFIX}-{tag:x}.tmp")
    mode = 0o600 if private else 0o666
    try:
        delete(temporary)
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        patiently(lambda: temporary.replace(path))
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise


def delete(path: Path) -> None:
    patiently(lambda: path.unlink(missing_ok=True))


def remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
