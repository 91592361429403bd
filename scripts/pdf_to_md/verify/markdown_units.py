"""A quick reading of any converter's Markdown: its lines of text, each with its page and its cell."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from pdf_to_md.core.document import FORMULA_ALT
from pdf_to_md.core.geometry import Box
from pdf_to_md.markdown.comments import PAGE_COMMENT, UNEVEN_ROW
from pdf_to_md.verify import inline_markup
from pdf_to_md.verify.letters import CONTROL

SPAN = re.compile(r"""(row|col)span\s*=\s*["']?(\d{1,4})""", re.I)

Place = tuple[int, int, int, int, int]  # a table, a row and a column, and how many rows and columns the cell covers

Kind = Literal["prose", "item", "heading", "note", "code", "math", "cell"]

BLOCK_START = re.compile(
    r"""(?:>\s*)*(?:
        (?P<fence>`{3,}(?=[^`]*$)|~{3,}(?=[\w\s]*$))
      | (?P<heading>\#{1,6}(?:\s+|$))
      | (?P<item>[-*+](?:\s+|$))
      | \[\^(?P<note>[^\]\s]+)\]:
      | (?P<math>\$\$(?!.*\$\$))
    )?""",
    re.X,
)
RULER = re.compile(r"(?=.*\|)\|?\s*:?-+:?\s*(?:\|\s*:?-+:?\s*)*\|?")
PIPE = re.compile(r"(?<!\\)\|")
TABLE_START = re.compile(r"(?<![\\`])<table[\s>]", re.I)
TABLE_TAG = re.compile(r"<(/?t(?:[drh]|able))(\s[^<>]*)?>", re.I)
WRAPPED = range(30, 130)  # characters in a line that an editor has wrapped
NOTE_INDENT = 4  # spaces by which the further paragraphs of a note stand in


@dataclass(slots=True)
class OpenTable:
    number: int
    row: int = -1
    column: int = 0
    place: Place | None = None
    covered: dict[int, int] = field(default_factory=dict)  # for each column, the first row that no span covers
    widths: list[tuple[int, int, int]] = field(default_factory=list)  # of each row, with its page and first unit
    row_start: int = 0

    def open_cell(self, attributes: str | None) -> Place:
        rows, columns = _spans(attributes) if attributes else (1, 1)
        row, column, covered = self.row, self.column, self.covered
        while column in covered and covered[column] > row:
            column += 1
        self.place = self.number, row, column, rows, columns
        if rows > 1:
            covered.update(dict.fromkeys(range(column, column + columns), row + rows))
        self.column = column + columns
        return self.place

    def close_row(self, page: int, units: int) -> None:
        if self.row >= len(self.widths):
            width = self.column
            for column, end in self.covered.items():
                width += end > self.row and column >= self.column
            self.widths.append((width, page, self.row_start))
        self.row_start, self.column, self.place = units, 0, None


@cache
def _spans(attributes: str) -> tuple[int, int]:
    spans = {axis.lower(): max(1, int(count)) for axis, count in SPAN.findall(attributes)}
    return spans.get("row", 1), spans.get("col", 1)


@dataclass(slots=True)
class Unit:
    """A paragraph, or its part up to a line break or a page comment."""

    text: str
    page: int  # 0 before the first page comment
    kind: Kind
    place: Place | None
    block: int  # shared by the parts of one paragraph or table
    read: bool  # from a picture, by the agent
    marked_page: int = 0  # of the page comment before it, where `page` comes to say which page its words are from


@dataclass(slots=True)
class Output:
    units: list[Unit] = field(default_factory=list)
    marked_pages: list[int] = field(default_factory=list)
    crossed: dict[int, Place | None] = field(default_factory=dict)  # pages that start inside a paragraph or a cell
    regions: dict[int, list[Box]] = field(default_factory=dict)  # by page: what a picture or a reading stands for
    loose_regions: list[tuple[int, Box]] = field(default_factory=list)  # under no page comment, after so many units
    alt_texts: dict[tuple[int, Box], str] = field(default_factory=dict)  # by page and region: its picture's words
    fresh_pages: set[int] = field(default_factory=set)  # with no comment, and no table that runs on to them
    native: list[range] = field(default_factory=list)  # pages that are labelled as our own reader's
    # Each of these holds its page, the number of units before it, and its text.
    pictures: list[tuple[int, int, str]] = field(default_factory=list)
    ragged_rows: list[tuple[int, int, str]] = field(default_factory=list)
    unclosed: list[tuple[int, int, str]] = field(default_factory=list)


def read_output(body: str, math_apart: bool = False) -> Output:
    return OutputReader(body, math_apart).read()


class OutputReader:
    def __init__(self, body: str, math_apart: bool) -> None:
        self.lines = CONTROL.sub("\ufffd", body).replace("\t", " ").replace("\xa0", " ").split("\n")
        self.inline = inline_markup.InlineReader(math_apart)
        self._math_kind: Kind = "prose" if math_apart else "math"  # of what shares a line with a displayed formula
        self.output = Output()
        self.searched: dict[str, int] = {}  # for each closer, the line up to which it is known to be missing
        self.at = self.page = self.block = self.tables = 0
        self.in_reading = False
        self.alt = ""  # of the latest picture
        self.note_indent: int | None = None  # of the note that is being read
        self.prose_end = -1  # the line that would go on with the last paragraph

    def read(self) -> Output:
        while self.at < len(self.lines):
            raw = self.lines[self.at]
            self.at += 1
            if line := raw.strip():
                indent = raw.find(line[0])
                if not (self.at == self.prose_end and self._wraps(line)):
                    self.block += 1
                    if self.note_indent is not None and indent < self.note_indent + NOTE_INDENT:
                        self.note_indent = None
                self._read_block(line, indent)
        return self.output

    def _wraps(self, line: str) -> bool:
        """Whether this line is a further one of the paragraph before."""
        if not line[0].isalpha() or "|" in line:
            return False
        before = self.lines[self.at - 2]
        return len(line) < WRAPPED.stop and len(before) in WRAPPED and (before[-1] != "." or line[0].islower())

    def _read_block(self, line: str, indent: int) -> None:
        if "|" in line and self.at < len(self.lines) and RULER.fullmatch(self.lines[self.at].strip()):
            return self._pipe_table(line)
        if "<" in line:
            if TABLE_START.search(line):
                return self._html_table(line)
            if line.startswith("<!--") and "-->" not in line:
                return self._add(" ".join([line, *self._lines_until("-->")]), "prose")
            if line.startswith("<pre>"):
                for code in [line] if "</pre>" in line else [line, *self._lines_until("</pre>")]:
                    self._add(code, "code", html=True)
                return None
        start = BLOCK_START.match(line)
        assert start is not None  # every part of the pattern is optional
        text = line[start.end() :]
        self.prose_end = self.at + 1 if start.lastgroup in (None, "item", "note") and line[-1] != ">" else -1
        match start.lastgroup:
            case "fence":
                return self._code(start["fence"])
            case "math":
                latex = " ".join([text, *self._lines_until("$$")])
                return self._add(f"$${latex}", self._math_kind)
            case "note":
                self.note_indent = indent
                return self._add(inline_markup.note_label(start["note"]) + text, "note")
        kind: Kind = "heading" if start["heading"] else "item" if start["item"] else "prose"
        if self.note_indent is not None:
            kind = "note"
        elif line[:2] == "$$":
            kind = self._math_kind
        return self._add(text, kind)

    def _lines_until(self, closer: str) -> list[str]:
        """The lines up to the one with `closer`. What is never closed ends with its page."""
        start = self.at
        self.at = max(start, self.searched.get(closer, 0))
        while self.at < len(self.lines) and not PAGE_COMMENT.match(self.lines[self.at]):
            self.at += 1
            if closer in self.lines[self.at - 1]:
                return self.lines[start : self.at]
        self._note_at(self.output.unclosed, self.lines[start - 1])
        self.searched[closer], self.at = self.at, start
        return []

    def _code(self, fence: str) -> None:
        for code in self._lines_until(fence):
            self._add(code.partition(fence)[0], "code")

    def _pipe_table(self, header: str) -> None:
        self.tables += 1
        width = len(_pipe_cells(self.lines[self.at].strip()))
        self.at += 1
        row, line = 0, header
        while True:
            cells = _pipe_cells(line)
            if len(cells) != width:
                self._note_at(self.output.ragged_rows, line)
            for column, cell in enumerate(cells):
                if cell := cell.strip():
                    self._add(cell, "cell", (self.tables, row, column, 1, 1))
            if self.at == len(self.lines) or "|" not in self.lines[self.at]:
                return
            row, line = row + 1, self.lines[self.at].strip()
            self.at += 1

    def _html_table(self, line: str) -> None:
        tables: list[OpenTable] = []
        add_unit, has_markup = self.output.units.append, inline_markup.MAYBE_MARKUP.search
        while True:
            parts = iter(TABLE_TAG.split(line.replace("</td>", "").replace("</th>", "")))
            if opening := next(parts):
                self._html_text(opening, tables)
            for tag, attributes, text in zip(parts, parts, parts, strict=True):
                if tag == "td" and tables:
                    place = tables[-1].open_cell(attributes)
                    if text and not has_markup(text):  # most of all the text of Korean documents
                        add_unit(Unit(text, self.page, "cell", place, self.block, self.in_reading))
                        continue
                else:
                    self._table_tag(tag.lstrip("/").lower(), tag[0] == "/", attributes, tables)
                if text:
                    self._html_text(text, tables)
            if not tables:
                return
            if self.at == len(self.lines) or (not line and PAGE_COMMENT.match(self.lines[self.at])):
                self._note_at(self.output.unclosed, "<table>")
                return
            line = self.lines[self.at].strip()
            self.at += 1

    def _html_text(self, text: str, tables: list[OpenTable]) -> None:
        if tables and tables[-1].place:
            self._add(text, "cell", tables[-1].place, html=True)
        else:
            self._add(text, "prose", html=bool(tables))

    def _table_tag(self, name: str, closing: bool, attributes: str | None, tables: list[OpenTable]) -> None:
        if name == "table" and not closing:
            self.tables += 1
            tables.append(OpenTable(self.tables))
        elif not tables:
            return
        elif name in ("td", "th"):
            if not closing:
                tables[-1].open_cell(attributes)
        else:
            table = tables[-1]
            table.close_row(self.page, len(self.output.units))
            if name == "table":
                self._check_widths(tables.pop())
            elif not closing:
                table.row += 1

    def _check_widths(self, table: OpenTable) -> None:
        widths = [width for width, _, _ in table.widths]
        usual = max(set(widths), key=widths.count, default=0)
        for width, page, first in table.widths:
            if width != usual:
                text = " | ".join(unit.text for unit in self.output.units[first : first + max(width, 1)])
                self.output.ragged_rows.append((page, first, text))

    def _add(self, text: str, kind: Kind, place: Place | None = None, html: bool = False) -> None:
        units = self.output.units
        if not text:
            return
        if not inline_markup.MAYBE_MARKUP.search(text) or kind == "code" and not html:
            units.append(Unit(text, self.page, kind, place, self.block, self.in_reading))
            return
        text = self.inline.read(text, html)
        if place and text.endswith(UNEVEN_ROW):
            text = text.removesuffix(UNEVEN_ROW)
            row = [unit.text for unit in units[-place[2] - 1 :] if unit.place and unit.place[:2] == place[:2]]
            self._note_at(self.output.ragged_rows, " | ".join([*row, text.partition(inline_markup.EVENT)[0]]))
        lines = text.split(inline_markup.LINE_BREAK)
        if text.count(inline_markup.EVENT) == 2 * (len(lines) - 1):  # it has no other event
            page, block, read = self.page, self.block, self.in_reading
            units += [Unit(words, page, kind, place, block, read) for line in lines if (words := line.strip())]
            return
        held = ""
        formulas: list[str] = []
        for i, part in enumerate([*text.split(inline_markup.EVENT), inline_markup.BREAK]):
            if i % 2 == 0:
                held += part
                continue
            if part[:1] in (inline_markup.BREAK, inline_markup.PAGE, inline_markup.READING, inline_markup.END_READING):
                if held := held.strip():
                    units.append(Unit(held, self.page, kind, place, self.block, self.in_reading))
                units += [Unit(latex, self.page, "math", place, self.block, False) for latex in formulas]
                held, formulas = "", []
            elif part[:1] == inline_markup.MATH:
                formulas.append(part[1:])
            self._event(part[:1], part[1:], place)

    def _event(self, name: str, argument: str, place: Place | None) -> None:
        output = self.output
        if name == inline_markup.PAGE:
            self.page = int(argument)
            output.marked_pages.append(self.page)
            if place or (output.units and output.units[-1].block == self.block):
                output.crossed[self.page] = place
        elif name == inline_markup.PICTURE:
            self._note_at(output.pictures, argument)
        elif name == inline_markup.ALT:
            self.alt = argument
        elif name in (inline_markup.REGION, inline_markup.READING):
            with suppress(ValueError):
                box = Box(*map(float, argument.split(",")))
                if name == inline_markup.REGION and self.alt not in ("", FORMULA_ALT):
                    output.alt_texts[self.page, box] = self.alt
                if self.page:
                    output.regions.setdefault(self.page, []).append(box)
                else:
                    output.loose_regions.append((len(output.units), box))
            self.in_reading |= name == inline_markup.READING
        elif name == inline_markup.NATIVE:
            first, _, last = argument.partition("-")
            output.native.append(range(int(first), int(last or first) + 1))
        elif name == inline_markup.END_READING:
            self.in_reading = False

    def _note_at(self, notes: list[tuple[int, int, str]], text: str) -> None:
        notes.append((self.page, len(self.output.units), text))


def _pipe_cells(line: str) -> list[str]:
    cells = PIPE.split(line) if "\\|" in line else line.split("|")
    return cells[not cells[0] : len(cells) - (not cells[-1])]
