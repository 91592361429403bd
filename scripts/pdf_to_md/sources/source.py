"""What the five steps need of a source, whatever its format."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pdf_to_md.core.document import Block, Document, Notice, Picture
from pdf_to_md.observe.signals import PageSignals
from pdf_to_md.options import Options
from pdf_to_md.routing import NOTHING, Choice
from pdf_to_md.verify.verdict import Finding, Verdict

if TYPE_CHECKING:
    from pdf_to_md.hwp.raw_text import FlatText
    from pdf_to_md.pdf.page_model import PageContent
    from pdf_to_md.verify.pdf.raw_page import SourcePage


@dataclass(slots=True)
class PageStudy:
    """What the first three steps make of one page. Page 1 stands for all of an HWP, whose pages only reading finds."""

    signals: PageSignals
    raw_page: "SourcePage | None" = None
    raw_paragraphs: "list[FlatText] | None" = None
    damage: str = ""
    choice: Choice = field(default_factory=partial(Choice, NOTHING, ""))
    content: "PageContent | Document | None" = None
    ocr: tuple[list[Block], list[Finding]] | None = None


@dataclass(slots=True)
class Study:
    """The same for a whole source: its observation, its raw text, its routes, and our reader's result."""

    file_type: str
    page_count: int
    signals: dict[int, PageSignals]  # by page
    choices: dict[int, Choice]
    raw_pages: "dict[int, SourcePage]"  # a PDF's text, for VERIFY
    raw_paragraphs: "list[FlatText] | None"  # an HWP's, unless kordoc alone can read it
    native: Document | None = None
    ocr: dict[int, list[Block]] = field(default_factory=dict)
    ocr_doubts: list[Finding] = field(default_factory=list)
    damage: list[Finding] = field(default_factory=list)  # pages that the file itself has lost part of
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # by the digest of a body, so that none is made twice


@dataclass
class Source(ABC):
    path: Path
    data: bytes
    sha256: str
    secret: bytes  # known only to those who have the file, and its password
    file_type: str
    options: Options

    @abstractmethod
    def pages(self) -> list[int]:
        """Those to observe."""

    @abstractmethod
    def observe(self, page: int) -> PageStudy: ...

    @abstractmethod
    def read(self, page: int) -> "PageContent | Document | None":
        """With our own reader."""

    @abstractmethod
    def gather(self, pages: list[PageStudy]) -> Study:
        """Joins what our reader made of them into one document."""

    @abstractmethod
    def verify(
        self, study: Study, body: str, pages: list[int], transcribed: Collection[int], exists: Callable[[str], bool]
    ) -> Verdict:
        """`exists` tells whether a picture link leads to a file."""

    @abstractmethod
    def excerpt(self, pages: list[int]) -> bytes:
        """A file for an outside backend."""

    @abstractmethod
    def redraw(self, page: int, pictures: list[Picture]) -> list[Notice]:
        """Makes an outside backend's pictures, which are whole, as the page shows them. Empties one that it cannot."""
