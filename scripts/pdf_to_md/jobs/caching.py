"""Stores parsed pages between processes."""

import io
import pickle
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, is_dataclass
from operator import attrgetter
from pathlib import Path
from typing import Any

CACHED_BUILTINS = {("array", "array"), ("array", "_array_reconstructor"), ("collections", "Counter")}


class Reducers(dict[type, Callable[[Any], Any]]):
    """Stores a record as the arguments of its class. By name, as pickle does, takes two and a half times as long."""

    def __missing__(self, kind: type) -> Callable[[Any], Any]:
        if tuple in kind.__bases__:
            self[kind] = lambda record: (kind, tuple(record))
        elif is_dataclass(kind) and len(names := [field.name for field in fields(kind) if field.init]) > 1:
            arguments = attrgetter(*names)
            self[kind] = lambda record: (kind, arguments(record))
        else:
            raise KeyError(kind)
        return self[kind]


class CacheReader(pickle.Unpickler):
    """A work folder may lie on a shared drive, so a cache can name our plain data classes and nothing else."""

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) in CACHED_BUILTINS:
            return super().find_class(module, name)
        if module.startswith("pdf_to_md.") and name.isidentifier():
            found = super().find_class(module, name)
            is_ours = isinstance(found, type) and found.__module__ == module
            if is_ours and (is_dataclass(found) or tuple in found.__bases__):
                return found
        raise pickle.UnpicklingError(f"{module}.{name} has no place in a cache")


def pack(value: object) -> bytes:
    packed = io.BytesIO()
    pickler = pickle.Pickler(packed, pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = Reducers()
    pickler.dump(value)
    return packed.getvalue()


def unpack(path: Path) -> Any:
    """None if it is missing or unusable: a cache only saves time."""
    with suppress(Exception), path.open("rb") as file:
        return CacheReader(file).load()
    return None
