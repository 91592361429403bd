"""What an outside backend is given, and what comes back."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from pdf_to_md.errors import ConversionError

PROGRAMS = {"kordoc": "kordoc", "opendataloader": "java"}


@dataclass(slots=True)
class Excerpt:
    path: Path  # an ASCII name in a folder that the backend runs in
    pages: list[int]  # the source's numbers for the pages of a PDF excerpt


@dataclass(slots=True)
class Answer:
    asked: list[int]
    pages: dict[int, str] = field(default_factory=dict)  # Markdown, by the source's page numbers
    pictures: dict[str, bytes] = field(default_factory=dict)  # by the name that the Markdown links
    dialect: str = "literal"
    error: dict[str, str] = field(default_factory=dict)

    def limited_to(self, pages: list[int]) -> "Answer":
        """A page that the backend passed over comes out empty, for VERIFY to find."""
        return replace(self, asked=pages, pages={page: self.pages.get(page, "") for page in pages})


@dataclass(slots=True)
class Outcome:
    """One start of a backend: the excerpts that it answered, and why it stopped if it did not reach the rest."""

    answers: dict[Path, Answer]
    stopped_by: ConversionError


def is_on_path(backend: str) -> bool:
    import shutil

    return shutil.which(PROGRAMS[backend]) is not None


def stopped(backend: str, seconds: float | None, detail: str = "") -> ConversionError:
    """`seconds` is the time limit that it passed, or None if it crashed."""
    fix = "Try another backend with --backend, or install this one again."
    if seconds is not None:
        return ConversionError("backend_timeout", f"{backend} did not finish within {seconds:.0f} seconds.", fix)
    return ConversionError("backend_failed", f"{backend} failed on this file: {detail.strip()[-300:]}", fix)
