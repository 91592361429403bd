"""Writes that leave the old file or the new one, never half of one."""

import os
import zlib
from contextlib import suppress
from pathlib import Path


def write_atomically(path: Path, data: bytes, *, durable: bool = False, shared: bool = False) -> None:
    """`durable`: it is about to be the only copy. `shared`: no lock keeps another process from writing it too.

    Under a lock the temporary name is the same each time, so the next run takes up what a killed one left.
    """
    tag = os.getpid() if shared else zlib.crc32(os.fsencode(path.name))
    temporary = path.with_name(f".pdf-to-md-{tag:x}.tmp")
    try:
        temporary.unlink(missing_ok=True)
        with temporary.open("xb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        temporary.replace(path)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise


def remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
