"""The folder in which an unfinished document keeps its transcripts, the user's answers, and work already done."""

import json
import os
import re
import zlib
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from pdf_to_md.disk.atomic import OWN_PREFIX, patiently, remove_if_empty, write_atomically
from pdf_to_md.errors import ConversionError
from pdf_to_md.markdown.comments import PAGE_COMMENT
from pdf_to_md.output.frontmatter import read_markdown

STATE_FOLDER = OWN_PREFIX
STATE_FORMAT = 1
OWN_PAGE_COMMENT = re.compile(rf"\A\s*{PAGE_COMMENT.pattern}")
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
        state = dict(json.loads(patiently(path.read_bytes)))
    except (ValueError, TypeError) as error:
        raise ConversionError("bad_job", f"{path} is damaged.", "Delete it, and convert the document again.") from error
    if state.pop("format", None) != STATE_FORMAT:
        raise ConversionError("bad_job", f"{path} is not a job of this version.", "Update pdf-to-md.")
    return state


def write_state(path: Path, state: dict[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, json.dumps({"format": STATE_FORMAT} | state).encode(), shared=True, private=True)


@dataclass(frozen=True)
class WorkFolder:
    path: Path

    @classmethod
    def of(cls, output: Path, source_sha256: str) -> "WorkFolder":
        """The name is ASCII, and holds the source's hash: no transcript or answer can meet another file."""
        return cls(output.parent / STATE_FOLDER / f"{zlib.crc32(os.fsencode(output.name)):08x}-{source_sha256[:12]}")

    def create(self) -> Path:
        """For its user alone, as it holds page images and transcripts."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        return self.path

    def write(self, name: str, data: bytes) -> Path:
        write_atomically(self.create() / name, data, shared=True, private=True)
        return self.path / name

    def answers(self) -> Answers | None:
        path = self.path / "answers.json"
        return Answers(**read_state(path)) if path.is_file() else None

    def save_answers(self, answers: Answers) -> None:
        write_state(self.create() / "answers.json", asdict(answers))

    def transcript(self, name: str) -> str:
        """Empty until the agent has written it. An empty file is what an interrupted write leaves."""
        path = self.path / f"{name}.md"
        text = read_markdown(path).replace("\xa0", " ") if path.is_file() else ""
        return WHOLE_PAGE_FENCE.sub(r"\1", OWN_PAGE_COMMENT.sub("", text).strip()).strip()

    def paid_work(self) -> list[str]:
        """The names of the transcripts."""
        return [path.stem for path in self.path.glob("*-[0-9][0-9][0-9][0-9]*.md")]

    def namesakes(self) -> list["WorkFolder"]:
        """The folders of other files under this output's name: earlier versions of the source, or other documents."""
        paths = self.path.parent.glob(self.path.name.partition("-")[0] + "-*")
        return [WorkFolder(path) for path in paths if path != self.path]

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
        if self.path.parent.is_dir():
            _delete(self.path)
            remove_if_empty(self.path.parent)


def _delete(path: Path) -> None:
    import shutil

    with suppress(OSError):
        patiently(lambda: shutil.rmtree(path) if path.is_dir() else path.unlink())
