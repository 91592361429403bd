"""What HWP 5 and HWPX both describe. Each format's parser fills this, and all later steps are shared.

Lengths are in Hancom's unit, a hundredth of a point.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple, TypeVar

UNITS_PER_POINT = 100
MARGIN_UNITS_PER_POINT = 200  # a paragraph's margins are stored doubled
CONTROL_WIDTH = 8  # positions in a paragraph's text that a tab or an object takes up


Stored = TypeVar("Stored")
Shape = TypeVar("Shape")


class CharShape(NamedTuple):
    size: float = 10.0  # in points
    bold: bool = False
    italic: bool = False
    strike: bool = False
    script: Literal["", "sup", "sub"] = ""
    font: str = ""
    color: int = 0


class ParaShape(NamedTuple):
    indent: float = 0.0  # of the first line; these three are in points
    space_before: float = 0.0
    space_after: float = 0.0
    centred: bool = False
    head: Literal["", "outline", "number", "bullet"] = ""
    head_id: int = 0  # of the numbering or the bullet
    level: int = 0  # from 0


class NumberLevel(NamedTuple):
    pattern: str  # such as "^1." or "(^5)"
    numerals: int  # an index into numbering.NUMERALS
    start: int


class Numbering(NamedTuple):
    levels: list[NumberLevel]
    continues: bool  # it goes on counting from the list before it


@dataclass(slots=True)
class Styles:
    """A file keeps hundreds of shapes that no text uses, so each is decoded when it is first asked for."""

    chars: Callable[[int], CharShape]
    paragraph: Callable[[int], ParaShape]
    names: dict[int, str] = field(default_factory=dict)
    numberings: dict[int, Numbering] = field(default_factory=dict)
    bullets: dict[int, str] = field(default_factory=dict)
    fill_pictures: dict[int, str] = field(default_factory=dict)  # the attachment that a cell's fill shows


# A line as Hancom Office last laid it out: where in the text it starts, its top, height, spacing and left edge.
Line = tuple[int, int, int, int, int]
# Where in the text it starts, its character shape, and what it is.
Piece = tuple[int, int, "str | Control"]


@dataclass(slots=True)
class SourceParagraph:
    shape: int
    style: int
    pieces: Sequence[Piece]
    lines: Sequence[Line]
    has_controls: bool = False
    opens: Literal["", "page", "column"] = ""  # a break that the author put before it
    page_starts: tuple[int, ...] = ()  # the positions at which pages begin; set by `paginate`

    @property
    def has_words(self) -> bool:
        return any(type(content) is str and content.strip() for _, _, content in self.pieces)


Alignment = Literal["top", "centre", "bottom"]


class Placement(NamedTuple):
    inline: bool = True  # it stands in the line, like a letter
    pushes_text: bool = False  # no text runs beside, under or over it
    anchor: Literal["paper", "page", "paragraph"] = "paragraph"  # what `top` is measured from
    top: int = 0
    left: int = 0
    height: int = 0
    margin_above: int = 0
    margin_below: int = 0
    is_initial: bool = False  # the box of a paragraph's enlarged first letter
    alignment: Alignment = "top"  # on the paper or the page; from the bottom, `top` is measured upwards


class Caption(NamedTuple):
    paragraphs: list[SourceParagraph]
    comes_first: bool


@dataclass(slots=True)
class SourceCell:
    column: int
    row: int
    column_span: int
    row_span: int
    width: int
    height: int  # the least that the author allows; more text makes it taller
    fill: int
    is_header: bool
    paragraphs: list[SourceParagraph]


@dataclass(slots=True)
class SourceTable:
    placement: Placement
    caption: Caption | None
    cells: list[SourceCell]
    padding: int = 0  # above and below a cell's text, together
    splits: Literal["", "between_rows", "anywhere"] = ""  # at the foot of a page
    repeats_header: bool = False
    row_heights: list[int] = field(default_factory=list)  # these two are set by `grid.settle`
    column_edges: list[int] = field(default_factory=list)


class Crop(NamedTuple):
    """The part of a picture that shows."""

    edges: tuple[int, int, int, int]  # left, top, right and bottom, within the whole
    whole: tuple[int, int]  # (0, 0) where the file does not say; it is then the size in pixels, at 96 an inch


class Attached(NamedTuple):
    """Something kept as a part of its own, found by `Container.attachment`."""

    kind: Literal["picture", "object", "chart", "video"]
    reference: str
    crop: Crop | None = None


@dataclass(slots=True)
class Part:
    """A member of a drawing: a text box, word art or an attachment, and its corner within the drawing."""

    content: list[SourceParagraph] | str | Attached
    left: float = 0.0
    top: float = 0.0


@dataclass(slots=True)
class Drawing:
    """A picture, a shape or a group of them. Shapes that hold nothing have no part."""

    placement: Placement
    caption: Caption | None
    parts: list[Part]
    description: str = ""


@dataclass(slots=True)
class Equation:
    script: str
    caption: Caption | None = None


@dataclass(slots=True)
class SourceNote:
    mark: str
    is_endnote: bool
    paragraphs: list[SourceParagraph]
    pages_before: int = 0  # that begin between the endnote before it and this one; set by `paginate`


@dataclass(slots=True)
class Aside:
    """Text that is not part of the flow. A "master_once" is a master page made for a single page."""

    kind: Literal["header", "footer", "master", "master_once", "hidden_comment", "tracked_deletion"]
    paragraphs: list[SourceParagraph]


@dataclass(slots=True)
class FieldStart:
    link: str = ""  # as stored


@dataclass(slots=True)
class FieldEnd:
    pass


@dataclass(slots=True)
class PageNumber:
    pass


@dataclass(slots=True)
class Columns:
    count: int


Control = SourceTable | Drawing | Equation | SourceNote | Aside | FieldStart | FieldEnd | PageNumber | Columns


@dataclass(slots=True)
class Section:
    paragraphs: list[SourceParagraph] = field(default_factory=list)
    text_height: int = 0  # of the page, between its margins
    text_top: int = 0  # from the top of the paper
    paper_height: int = 0
    outline_numbering: int = 0
    has_endnotes: bool = False
    ends_with_endnotes: bool = False  # else they wait for the end of the document
    endnote_gap: int = 0

    def set_paper(self, height: int, above: int, below: int) -> None:
        self.paper_height, self.text_top, self.text_height = height, above, height - above - below

    def top_of(self, placement: Placement, paragraph_top: int) -> int:
        """Where a floating object starts, measured like a line: from the top of the page's text."""
        if placement.anchor == "paragraph":
            return paragraph_top + placement.top
        origin, height = (0, self.text_height) if placement.anchor == "page" else (-self.text_top, self.paper_height)
        room = height - placement.height
        if placement.alignment == "bottom":
            return origin + room - placement.top
        return origin + placement.top + (room // 2 if placement.alignment == "centre" else 0)


def on_demand(stored: dict[int, Stored], decode: Callable[[Stored], Shape], plain: Shape) -> Callable[[int], Shape]:
    return cache(lambda key: decode(stored[key]) if key in stored else plain)


def crop_of(edges: tuple[int, int, int, int], whole: tuple[int, int], inserted: tuple[int, int]) -> Crop | None:
    """None if all shows. Files that give no size of the whole leave the edges at the size that it was inserted in."""
    left, top, right, bottom = edges
    if right <= left or bottom <= top or edges == (0, 0, *(whole if all(whole) else inserted)):
        return None
    return Crop(edges, whole if all(whole) else (0, 0))


def loose_text(text: str) -> list[SourceParagraph]:
    return [SourceParagraph(-1, -1, [(0, -1, line)], ()) for line in text.splitlines()]


def corner(matrices: Sequence[Sequence[float]]) -> tuple[float, float]:
    """Where a shape's origin lands. Each matrix is two rows of three, and the last applies first."""
    x = y = 0.0
    for a, b, c, d, e, f in reversed(matrices):
        x, y = a * x + b * y + c, d * x + e * y + f
    return x, y
