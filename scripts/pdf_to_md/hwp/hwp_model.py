"""What HWP 5 and HWPX both describe. Each format's parser fills this, and all later steps are shared.

Lengths are in Hancom's unit, a hundredth of a point.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple, TypeVar

UNITS_PER_POINT = 100
MARGIN_UNITS_PER_POINT = 200  # a paragraph's margins are stored doubled
HIDING_STROKE = 2 * UNITS_PER_POINT  # a thinner line leaves the letters under it legible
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
    alignment: float = 0.0  # the share of a line's spare room that lies to its left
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
    fills: dict[int, "int | Attached"] = field(default_factory=dict)  # of cells: an opaque 0xRRGGBB, or a picture


# A line as Hancom Office last laid it out: where in the text it starts, its top, height, spacing, left and width.
Line = tuple[int, int, int, int, int, int]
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
    zone: tuple[int, int, int] | None = None  # the left, width and top of its column, if the page has several

    @property
    def has_words(self) -> bool:
        return any(type(content) is str and content.strip() for _, _, content in self.pieces)


START, CENTRE, END = 0.0, 0.5, 1.0  # alignments, as the share of the spare room that lies before the thing
BEHIND_TEXT, WITH_TEXT, IN_FRONT_OF_TEXT = range(3)
Anchor = Literal["paper", "page", "paragraph"]
Point = tuple[float, float]
Matrix = tuple[float, float, float, float, float, float]  # two rows of three


class Placement(NamedTuple):
    inline: bool = True  # it stands in the line, like a letter
    pushes_text: bool = False  # no text runs beside, under or over it
    anchor: Anchor = "paragraph"  # what `top` is measured from
    top: int = 0
    left: int = 0
    height: int = 0
    margin_above: int = 0
    margin_below: int = 0
    is_initial: bool = False  # the box of a paragraph's enlarged first letter
    alignment: float = START  # on the paper or the page; from the bottom, `top` is measured upwards
    width: int = 0
    margin_left: int = 0
    margin_right: int = 0
    side_anchor: Anchor = "paragraph"  # these two are to `left` what `anchor` and `alignment` are to `top`
    side_alignment: float = START
    depth: tuple[int, int] = (WITH_TEXT, 0)  # its layer and its place there; the greater is drawn over the lesser

    @property
    def may_overlap(self) -> bool:
        return not (self.inline or self.pushes_text)


class Cover(NamedTuple):
    """What lies over a picture."""

    outline: tuple[Point, ...]  # within the picture, whose sides are 1 long
    fill: "int | Attached"  # 0xRRGGBB, or another picture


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
    alignment: float = CENTRE  # of its text, from top to bottom
    covers: tuple[Cover, ...] = ()  # over a picture that fills it; set by `find_covers`


@dataclass(slots=True)
class SourceTable:
    placement: Placement
    caption: Caption | None
    cells: list[SourceCell]
    padding: int = 0  # above and below a cell's text, together
    splits: Literal["", "between_rows", "anywhere"] = ""  # at the foot of a page
    repeats_header: bool = False
    padding_left: int = 0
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
    covers: tuple[Cover, ...] = ()  # set by `find_covers`


class Patch(NamedTuple):
    """An area or a thick line of a drawing, which hides what lies under it."""

    matrix: Matrix  # from the shape's own coordinates to the drawing's
    size: tuple[int, int]
    outline: Sequence[Point] | Literal["box", "ellipse"]
    fill: int | Part  # 0xRRGGBB, or a picture
    stroke: int = 0  # the width of a line along the outline, if it is that and no area


@dataclass(slots=True)
class Drawing:
    """A picture, a shape or a group of them. Shapes that hold nothing have no part."""

    placement: Placement
    caption: Caption | None
    parts: list[Part]
    description: str = ""
    patches: list[Patch] = field(default_factory=list)  # in the order of painting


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
    gap: int


Control = SourceTable | Drawing | Equation | SourceNote | Aside | FieldStart | FieldEnd | PageNumber | Columns
Overlay = TypeVar("Overlay", Drawing, SourceTable)


@dataclass(slots=True)
class Section:
    paragraphs: list[SourceParagraph] = field(default_factory=list)
    text_height: int = 0  # of the page, between its margins
    text_top: int = 0  # from the top of the paper
    paper_height: int = 0
    text_left: int = 0
    text_width: int = 0
    paper_width: int = 0
    has_overlays: bool = False  # an object floats or is a group, so it may lie over a picture
    outline_numbering: int = 0
    has_endnotes: bool = False
    ends_with_endnotes: bool = False  # else they wait for the end of the document
    endnote_gap: int = 0

    def set_paper(self, width: int, height: int, left: int, above: int, right: int, below: int) -> None:
        self.paper_height, self.text_top, self.text_height = height, above, height - above - below
        self.paper_width, self.text_left, self.text_width = width, left, width - left - right

    def note_overlay(self, block: Overlay) -> Overlay:
        if isinstance(block, SourceTable):
            self.has_overlays |= block.placement.may_overlap
        else:
            self.has_overlays |= len(block.patches) > block.placement.inline
        return block

    def top_of(self, placement: Placement, paragraph_top: int) -> int:
        """Where a floating object starts, measured like a line: from the top of the page's text."""
        if placement.anchor == "paragraph":
            return paragraph_top + placement.top
        origin, height = (0, self.text_height) if placement.anchor == "page" else (-self.text_top, self.paper_height)
        return origin + aligned(placement.top, height - placement.height, placement.alignment)

    def left_of(self, placement: Placement, column_left: int, column_width: int) -> int:
        """From the left of the page's text."""
        origin, width = {
            "paper": (-self.text_left, self.paper_width),
            "page": (0, self.text_width),
            "paragraph": (column_left, column_width),
        }[placement.side_anchor]
        room = width - placement.margin_left - placement.width - placement.margin_right
        return origin + aligned(placement.left, room, placement.side_alignment)


def aligned(offset: int, room: int, alignment: float) -> int:
    return int(room * alignment // 1) + (-offset if alignment == END else offset)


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


def product(matrices: Sequence[Sequence[float]]) -> Matrix:
    """The last applies first."""
    p, q, x, r, s, y = 1.0, 0.0, 0.0, 0.0, 1.0, 0.0
    for a, b, c, d, e, f in reversed(matrices):
        p, q, x, r, s, y = (
            a * p + b * r,
            a * q + b * s,
            a * x + b * y + c,
            d * p + e * r,
            d * q + e * s,
            d * x + e * y + f,
        )
    return p, q, x, r, s, y
