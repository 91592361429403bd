"""The folder in which an unfinished document keeps its transcripts, the user's answers, and work already done."""

import json
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from pdf_to_md import __version__
from pdf_to_md.errors import ConversionError
from pdf_to_md.jobs.caching import pack, unpack
from pdf_to_md.options import Options
from pdf_to_md.output.atomic import remove_if_empty, write_atomically
from pdf_to_md.output.frontmatter import read_markdown

STATE_FOLDER = ".pdf-to-md"
STATE_FORMAT = 1
OWN_PAGE_COMMENT = re.compile(r"\A\s*<!-- page \d+ -->")
WHOLE_PAGE_FENCE = re.compile(r"\A```(?:markdown|md)\s(.*)```\Z", re.S)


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

    def transcript(self, name: str) -> str:
        """Empty until the agent has written it. An empty file is what an interrupted write leaves."""
        path = self.path / f"{name}.md"
        text = read_markdown(path).replace("\xa0", " ") if path.is_file() else ""
        return WHOLE_PAGE_FENCE.sub(r"\1", OWN_PAGE_COMMENT.sub("", text).strip()).strip()

    def paid_work(self) -> list[str]:
        """The names of the transcripts."""
        return [path.stem for path in self.path.glob("*-[0-9][0-9][0-9][0-9]*.md")]

    def of_earlier_sources(self) -> list["WorkFolder"]:
        """The folders of this output from before its source was changed."""
        paths = self.path.parent.glob(self.path.name.partition("-")[0] + "-*")
        return [WorkFolder(path) for path in paths if path != self.path]

    def load_cache(self, name: str, options: Options) -> Any:
        return unpack(self.path / _cache_name(name, options))

    def save_cache(self, name: str, options: Options, value: object) -> None:
        self.write(_cache_name(name, options), pack(value))

    def load_parts(self, options: Options) -> Iterator[Any]:
        return filter(None, map(unpack, self.path.glob(_cache_name("part-*", options))))

    def has_parts(self, options: Options) -> bool:
        return any(self.path.glob(_cache_name("part-*", options)))

    def save_part(self, options: Options, first_page: int, pages: object) -> None:
        self.save_cache(f"part-{first_page}", options, pages)

    def discard(self, *patterns: str) -> None:
        for pattern in patterns:
            for path in self.path.glob(pattern):
                _delete(path)

    def discard_all_but_paid_work(self) -> None:
        """After an error: transcripts and answers stay, and copies of the document's content go."""
        with suppress(OSError):
            self.discard("*.cache", "excerpt-*", "scratch-*", "*.png", "*.jpg", "*.txt", ".*.tmp")
        remove_if_empty(self.path)
        remove_if_empty(self.path.parent)

    def remove(self) -> None:
        """Also the folders of this output's earlier sources, which nothing can use any more."""
        if self.path.parent.is_dir():
            for folder in (self, *self.of_earlier_sources()):
                _delete(folder.path)
            remove_if_empty(self.path.parent)


def _delete(path: Path) -> None:
    import shutil

    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)


def _cache_name(name: str, options: Options) -> str:
    return f"{name}-{zlib.crc32(f'{__version__} {options.shaping()}'.encode()):08x}.cache"
