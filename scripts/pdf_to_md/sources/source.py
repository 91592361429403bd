"""What the five steps need of a source, whatever its format."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pdf_to_md.core.document import Block, Document, Notice, Picture
from pdf_to_md.observe.signals import PageSignals
from pdf_to_md.options import Options
from pdf_to_md.verify.verdict import Finding, Verdict

if TYPE_CHECKING:
    from pdf_to_md.output.caching import Cache


@dataclass(slots=True)
class Study:
    """All that the one pass over a source gives: its observation, its raw text, and our reader's result."""

    file_type: str
    page_count: int
    signals: dict[int, PageSignals]  # by page
    raw_text: Any  # as this format's verifier takes it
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
    def observe(self) -> Study:
        """Observation and raw text alone."""

    @abstractmethod
    def study(self, cache: "Cache", split_above: float) -> Study:
        """Raises PartsWanted where the rest would take more than `split_above` seconds."""

    @abstractmethod
    def read(self, pages: list[int]) -> Document | None:
        """Our reader's result alone. An HWP is read whole."""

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
