"""Stores parsed pages between processes, unreadable to anyone who cannot open their source."""

import io
import os
import pickle
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, fields, is_dataclass
from enum import Enum
from operator import attrgetter
from pathlib import Path
from typing import Any

from pdf_to_md import __version__
from pdf_to_md.output.work_folder import WorkFolder

NONCE_BYTES = 16
KEY_CHECK = bytes(16)  # what a cache starts with, once the right secret has opened it
CACHED_BUILTINS = {("array", "array"), ("array", "_array_reconstructor"), ("collections", "Counter")}


class Reducers(dict[type, Callable[[Any], Any]]):
    """Stores a record as the arguments of its class. By name, as pickle does, takes two and a half times as long."""

    def __missing__(self, kind: type) -> Callable[[Any], Any]:
        if tuple in kind.__bases__:
            self[kind] = lambda record: (kind, tuple(record))
        elif Enum in kind.__bases__:  # early releases of Python 3.11 would store a call of `getattr`, which is refused
            self[kind] = lambda member: (kind, (member.value,))
        elif is_dataclass(kind) and len(names := [each.name for each in fields(kind) if each.init]) > 1:
            arguments = attrgetter(*names)
            self[kind] = lambda record: (kind, arguments(record))
        else:
            raise KeyError(kind)
        return self[kind]


class CacheReader(pickle.Unpickler):
    """A work folder may lie on a shared drive, so a cache can name only our plain data classes and enums."""

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) in CACHED_BUILTINS:
            return super().find_class(module, name)
        if module.startswith("pdf_to_md.") and name.isidentifier():
            found = super().find_class(module, name)
            is_ours = isinstance(found, type) and found.__module__ == module
            if is_ours and (is_dataclass(found) or tuple in found.__bases__ or Enum in found.__bases__):
                return found
        raise pickle.UnpicklingError(f"{module}.{name} has no place in a cache")


@dataclass(frozen=True)
class Cache:
    """It holds all that was parsed: hidden words too, and the text of an encrypted file. So it is enciphered."""

    work: WorkFolder
    shaping: str  # the options that change the text
    secret: bytes = field(repr=False)

    def load(self, name: str) -> Any:
        """None if it is missing or unusable: a cache only saves time."""
        return self._read(self.work.path / self._file_name(name))

    def save(self, name: str, value: object) -> None:
        packed = io.BytesIO()
        packed.write(KEY_CHECK)
        pickler = pickle.Pickler(packed, pickle.HIGHEST_PROTOCOL)
        pickler.dispatch_table = Reducers()
        pickler.dump(value)
        nonce = os.urandom(NONCE_BYTES)
        self.work.write(self._file_name(name), nonce + self._cipher(nonce, packed.getvalue()))

    def discard(self, name: str) -> None:
        self.work.discard(self._file_name(name))

    def load_parts(self) -> Iterator[Any]:
        return filter(None, map(self._read, self._parts()))

    def has_parts(self) -> bool:
        return any(self._parts())

    def save_part(self, first_page: int, pages: object) -> None:
        with suppress(FileNotFoundError):  # another run has cleared the folder, and these pages are read again
            self.save(f"part-{first_page}", pages)

    def _parts(self) -> Iterator[Path]:
        return self.work.path.glob(self._file_name("part-*"))

    def _file_name(self, name: str) -> str:
        return f"{name}-{zlib.crc32(f'{__version__} {self.shaping}'.encode()):08x}.cache"

    def _read(self, path: Path) -> Any:
        with suppress(Exception), path.open("rb") as file:
            packed = io.BytesIO(self._cipher(file.read(NONCE_BYTES), file.read()))
            if packed.read(len(KEY_CHECK)) == KEY_CHECK:
                return CacheReader(packed).load()
        return None

    def _cipher(self, nonce: bytes, data: bytes) -> bytes:
        """SHAKE128 as a stream cipher, which is its own inverse. The standard library has no other."""
        import hashlib

        import numpy as np

        stream = hashlib.shake_128(self.secret + nonce).digest(len(data))
        return (np.frombuffer(data, np.uint8) ^ np.frombuffer(stream, np.uint8)).tobytes()
