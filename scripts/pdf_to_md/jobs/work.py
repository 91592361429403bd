"""The folder in which an unfinished document keeps its transcripts, the user's answers, and work already done."""

import json
import os
import pickle
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field, is_dataclass
from pathlib import Path
from typing import Any

from pdf_to_md import __version__
from pdf_to_md.errors import ConversionError
from pdf_to_md.options import Options
from pdf_to_md.output.atomic import remove_if_empty, write_atomically

STATE_FOLDER = ".pdf-to-md"
STATE_FORMAT = 1
CACHED_BUILTINS = {("array", "array"), ("array", "_array_reconstructor"), ("collections", "Counter")}


@dataclass(slots=True)
class Answers:
    vision: str = ""  # "yes" or "no", to reading the pages that were routed to vision
    retry: list[int] = field(default_factory=list)  # pages that the user sent to vision after a failure
    closed: list[int] = field(default_factory=list)  # pages that are not asked about again
    kept_as: str = ""  # the frontmatter key that records the answer
    date: str = ""


def read_state(path: Path) -> dict[str, Any]:
    try:
        state = dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise ConversionError("bad_job", f"{path} is damaged.", "Delete it, and convert the document again.") from error
    if state.pop("format", None) != STATE_FORMAT:
        raise ConversionError("bad_job", f"{path} is not a job of this version.", "Update pdf-to-md.")
    return state


def write_state(path: Path, state: dict[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, json.dumps({"format": STATE_FORMAT} | state).encode(), shared=True)


class CacheReader(pickle.Unpickler):
    """A work folder may lie on a shared drive, so a cache can name our plain data classes and nothing else."""

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) in CACHED_BUILTINS:
            return super().find_class(module, name)
        if module.startswith("pdf_to_md.") and name.isidentifier():
            found = super().find_class(module, name)
            if (
                isinstance(found, type)
                and found.__module__ == module
                and (is_dataclass(found) or tuple in found.__bases__)
            ):
                return found
        raise pickle.UnpicklingError(f"{module}.{name} has no place in a cache")


class WorkFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    @classmethod
    def of(cls, output: Path, source_sha256: str) -> "WorkFolder":
        """The name is ASCII, and holds the source's hash: no transcript or answer can meet another file."""
        return cls(output.parent / STATE_FOLDER / f"{zlib.crc32(os.fsencode(output.name)):08x}-{source_sha256[:12]}")

    def write(self, name: str, data: bytes) -> Path:
        self.path.mkdir(parents=True, exist_ok=True)
        write_atomically(self.path / name, data, shared=True)
        return self.path / name

    def answers(self) -> Answers | None:
        path = self.path / "answers.json"
        return Answers(**read_state(path)) if path.is_file() else None

    def save_answers(self, answers: Answers) -> None:
        write_state(self.path / "answers.json", asdict(answers))

    def has_paid_work(self) -> bool:
        return any(self.path.glob("*.md"))

    def load_cache(self, name: str, options: Options) -> Any:
        """None if it is missing or unusable: a cache only saves time."""
        return self._unpickle(self.path / _cache_name(name, options))

    def save_cache(self, name: str, options: Options, value: object) -> None:
        self.write(_cache_name(name, options), pickle.dumps(value, pickle.HIGHEST_PROTOCOL))

    def load_parts(self, options: Options) -> Iterator[Any]:
        return filter(None, map(self._unpickle, self.path.glob(_cache_name("part-*", options))))

    def save_part(self, options: Options, first_page: int, pages: object) -> None:
        self.save_cache(f"part-{first_page}", options, pages)

    @staticmethod
    def _unpickle(path: Path) -> Any:
        with suppress(Exception), path.open("rb") as file:
            return CacheReader(file).load()
        return None

    def discard(self, *patterns: str) -> None:
        for pattern in patterns:
            for path in self.path.glob(pattern):
                path.unlink(missing_ok=True)

    def discard_all_but_paid_work(self) -> None:
        """After an error: transcripts and answers stay, and copies of the document's content go."""
        with suppress(OSError):
            self.discard("*.cache", "excerpt-*", "*.png", "*.jpg", "*.txt", ".*.tmp")
        remove_if_empty(self.path)
        remove_if_empty(self.path.parent)

    def remove(self) -> None:
        """Also the folders of this output's earlier sources, which nothing can use any more."""
        if not self.path.parent.is_dir():
            return
        import shutil

        for folder in self.path.parent.glob(self.path.name.partition("-")[0] + "-*"):
            shutil.rmtree(folder, ignore_errors=True)
        remove_if_empty(self.path.parent)


def _cache_name(name: str, options: Options) -> str:
    return f"{name}-{zlib.crc32(f'{__version__} {options.shaping()}'.encode()):08x}.cache"
