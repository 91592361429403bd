"""What the stages of the PDF reader hand to each other.

Coordinates are upright: the page is turned so that most of its text reads from left to right.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

from pdf_to_md.core.document import Block, Inline, Notice
from pdf_to_md.core.geometry import Box, Rect

if TYPE_CHECKING:
    import pymupdf


SLIDE_RATIO = 1.3  # 4:3 and wider
SLIDE_TYPE = 1 / 40  # a slide's title is at least this share of its height; a landscape report's is less

T = TypeVar("T")
LEVEL = (1.0, 0.0)  # the direction of ordinary text
STAND_IN = "\ufffc"  # Unicode's placeholder for an object in text
ASCENT, DESCENT = 0.8, 0.2  # the shares of an em above and below the baseline; what fonts declare is often far off


@dataclass(slots=True)
class Span:
    """Glyphs of one style on one baseline, in drawing order. `boxes[i]` belongs to `text[i]`."""

    text: str  # as the text layer gives it, with U+FFFD for a glyph that gives none
    boxes: list[Rect]
    box: Box
    baseline: float  # its y; for text in another direction, its y once that text is turned level about (0, 0)
    font: str
    size: float
    color: int  # 0xRRGGBB
    bold: bool
    italic: bool
    monospaced: bool
    direction: tuple[float, float]  # (1, 0) for ordinary text
    order: int  # the place in the page's drawing order
    seqno: int = 0  # compares with the "seqno" of drawings
    opacity: float = 1.0  # 0 for text that is not painted
    strike: bool = False
    link: str = ""
    inline: Inline | None = None  # the formula or picture that it stands in for


@dataclass(slots=True)
class HiddenText:
    text: str
    box: Box
    reason: str


@dataclass(slots=True)
class Image:
    box: Box  # the part that shows
    xref: int  # 0 for an inline image, or one that cannot be told from another without decoding both
    width: int  # in pixels
    height: int
    whole: bool = False  # placed as it is stored: not clipped, turned, flipped or masked
    transform: tuple[float, ...] = ()  # places all of it, on the page as it is displayed


@dataclass(slots=True)
class Snapshot:
    """One page, parsed once for all five steps. It never leaves the process that took it."""

    number: int  # from 1
    width: float
    height: float
    page: "pymupdf.Page"
    to_upright: "pymupdf.Matrix"  # from PyMuPDF's text coordinates to ours
    spans: list[Span]  # what a reader sees, with form values; overprinted glyphs stand once
    hidden: list[HiddenText]
    ocr_layer: bool  # the spans are unpainted text over a scan
    drawings: list[dict[str, Any]]  # as get_cdrawings(extended=True) gives them, turned upright
    images: list[Image]
    links: list[tuple[Box, str]]
    notices: list[Notice] = field(default_factory=list)
    answers: dict[object, Any] = field(default_factory=dict)  # for `once_a_page` alone

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)


def once_a_page(work_out: Callable[[Snapshot], T]) -> Callable[[Snapshot], T]:
    """For a costly answer that several stages ask for."""

    def answer(snapshot: Snapshot) -> T:
        if work_out not in snapshot.answers:
            snapshot.answers[work_out] = work_out(snapshot)
        return cast(T, snapshot.answers[work_out])

    return answer


@dataclass(slots=True)
class Word:
    """Letters of one style with no space among them."""

    text: str
    box: Box
    span: Span  # for its style
    space_before: bool
    script: Literal["", "sup", "sub"] = ""
    gap: float = 0.0  # in ems, where the space before it is only a gap and no glyph


@dataclass(slots=True)
class Line:
    """Words on one baseline, up to a gap wide enough to be a gutter."""

    words: list[Word]
    text: str
    box: Box
    baseline: float
    size: float
    bold: bool
    font: str
    order: int
    ends_in_space: bool = False  # a space glyph follows the last word


@dataclass(slots=True)
class PageContent:
    number: int
    width: float
    height: float
    em: float  # the size of most of its text
    blocks: list[Block]
    apart: list[Block]  # those of the blocks that stand alone in a margin
    sides: list[Block]  # those of the blocks apart that stand to the left or the right
    watermark: str
    carried: list[Block]  # those of the blocks that open its footnotes and have no mark
    notices: list[Notice] = field(default_factory=list)


def packed(colour: Sequence[float]) -> int:
    """MuPDF's red, green and blue as 0xRRGGBB."""
    return int.from_bytes(bytes(round(255 * min(max(part, 0), 1)) for part in colour))
