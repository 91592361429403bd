"""The typed model that every reader fills and the one Markdown writer reads.

A document is one stream of blocks. A `PageBreak` opens each page, between blocks or inside one, so that a
paragraph or a table can cross pages and stay whole. Text is plain: only the writer knows about escaping.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal

from pdf_to_md.core.geometry import Box


class Wrap(Enum):
    """What a page shows of the place where a line ends inside a paragraph."""

    SPACE = auto()
    GLYPH = auto()  # a space glyph ends a full line of Korean, as with some producers it ends every line
    NOTHING = auto()  # a long name is cut
    UNKNOWN = auto()
    TIGHT = auto()  # the line is full, and has no space glyph at its end where its producer would have drawn one
    LOOSE = auto()  # more letters would have fitted on the line
    TYPED = auto()  # the line ends where its producer would not have wrapped it


@dataclass(slots=True)
class Text:
    text: str
    bold: bool = False
    italic: bool = False
    strike: bool = False
    code: bool = False
    script: Literal["", "sup", "sub"] = ""
    link: str = ""
    wrap: Wrap | None = None  # on a space where a line wrapped, until it is known whether a space belongs there


@dataclass(slots=True)
class Math:
    latex: str


@dataclass(slots=True)
class NoteRef:
    key: str  # unique in the document, and shared with its Note
    mark: str  # as printed, such as "1)" or "*"


@dataclass(slots=True)
class LineBreak:
    """A break that the author typed inside a paragraph."""


@dataclass(slots=True)
class PageBreak:
    page: int  # the page that starts here, from 1


@dataclass(slots=True)
class Picture:
    """A block or an inline. Pictures with equal bytes are stored once."""

    data: bytes
    extension: str  # lower case, no dot
    alt: str = ""
    box: Box | None = None
    holds: Literal["", "formula", "text"] = ""  # what the agent could read from it, with the user's yes
    replaces_text: bool = False  # the source has glyphs inside `box` that only this picture shows
    image: int = 0  # the xref of the one PDF image that it shows, whatever the page draws over that


FORMULA_ALT = "formula"  # any other picture that replaces text has that text as its alt

Inline = Text | Math | NoteRef | LineBreak | PageBreak | Picture


@dataclass(slots=True)
class Look:
    """How the source sets a paragraph: the evidence from which headings and lists are told."""

    size: float = 0.0  # of most of its letters, in points
    bold: bool = False
    font: str = ""
    color: int = 0  # 0xRRGGBB
    indent: float = 0.0  # where its first character stands, in points from the left of its column or cell
    centred: bool = False
    lines: int = 1
    space_above: float = 0.0  # in points
    style: str = ""  # the name of the author's paragraph style
    level: int = 0  # a heading level that the file itself declares; 0 for none
    role: Literal["", "title", "heading", "item", "caption", "contents", "label", "margin", "body"] = ""
    open_end: bool = False  # its last line is full, so it may go on in the next column or page


@dataclass(slots=True)
class Paragraph:
    inlines: list[Inline]
    look: Look = field(default_factory=Look)
    box: Box | None = None


@dataclass(slots=True)
class Heading:
    inlines: list[Inline]
    level: int


@dataclass(slots=True)
class ListItem:
    inlines: list[Inline]  # without the marker
    marker: str  # as printed, such as "□", "가." or "1)"; empty for a further paragraph of the item before
    depth: int = 0


@dataclass(slots=True)
class Cell:
    row: int
    column: int
    blocks: list["Block"]
    row_span: int = 1
    column_span: int = 1
    indent: int = 0  # steps by which a row's label is set in, which tell what sums to what


@dataclass(slots=True)
class Table:
    """Cells in row order. A caption is a paragraph beside the table."""

    cells: list[Cell]
    header_rows: int = 1
    box: Box | None = None
    column_edges: tuple[float, ...] = ()  # tell a table that goes on from a new one
    row_heights: tuple[float, ...] = ()  # tell a thin spacer row from a form's blank row
    page_height: float = 0.0  # tells whether it reaches the foot of its page


@dataclass(slots=True)
class Formula:
    latex: str
    box: Box | None = None


@dataclass(slots=True)
class Code:
    text: str
    box: Box | None = None


@dataclass(slots=True)
class Note:
    """A footnote or an endnote, written where it stands in the stream."""

    key: str
    mark: str
    blocks: list["Block"]


@dataclass(slots=True)
class Reading:
    """What the agent read from a cropped picture, in that picture's place."""

    box: Box
    blocks: list["Block"]


Block = Paragraph | Heading | ListItem | Table | Formula | Code | Note | Picture | Reading | PageBreak


@dataclass(slots=True)
class Notice:
    """Something that the user should hear of: text left out on purpose, or kept in a poor form."""

    kind: str  # such as "running_text", "hidden_text", "tracked_deletion" or "unknown_symbol"
    page: int
    text: str = ""


UNSEEN_NOTICES = ("hidden_text", "hidden_comment", "tracked_deletion")  # their words go into no file or report


@dataclass(slots=True)
class Document:
    blocks: list[Block]
    page_count: int
    notices: list[Notice] = field(default_factory=list)
    paged_by_section: bool = False  # the file saved no layout, so each section counts as a page


def plain_text(inlines: Iterable[Inline]) -> str:
    return "".join([i.text if type(i) is Text else " " if type(i) is LineBreak else "" for i in inlines])


def cell_text(cell: Cell) -> str:
    """Of its own paragraphs, without any table inside it."""
    return " ".join([plain_text(block.inlines) for block in cell.blocks if type(block) is Paragraph]).strip()


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """Every block in reading order, those inside tables and notes included."""
    for block in blocks:
        yield block
        if isinstance(block, Table):
            for cell in block.cells:
                yield from walk(cell.blocks)
        elif isinstance(block, Note | Reading):
            yield from walk(block.blocks)
