"""Turns the HTML that foreign Markdown renders to into blocks."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from statistics import mode
from typing import Any
from urllib.parse import unquote

from lxml import etree

from pdf_to_md.core.document import (
    Block,
    Cell,
    Code,
    Formula,
    Heading,
    Inline,
    LineBreak,
    ListItem,
    Math,
    Note,
    NoteRef,
    Paragraph,
    Picture,
    Table,
    Text,
    plain_text,
)
from pdf_to_md.markdown.comments import UNEVEN_ROW

Element = Any  # lxml's element class is private
STYLES: dict[str, dict[str, Any]] = {
    **dict.fromkeys(("b", "strong"), {"bold": True}),
    **dict.fromkeys(("i", "em"), {"italic": True}),
    **dict.fromkeys(("s", "del"), {"strike": True}),
    "code": {"code": True},
    "sup": {"script": "sup"},
    "sub": {"script": "sub"},
}
HEADINGS = {f"h{level}": level for level in range(1, 7)}
CONTAINERS = ("p", "blockquote", "caption", "li", "tr", "td", "th", "thead", "tbody", "tfoot")
LARGEST_SPAN = 1000  # browsers allow no wider cell
GENERIC_DESCRIPTION = re.compile(r"image(?: \d+)?")


def blocks_of_html(html: str, page: int, pictures: Mapping[str, bytes], mark_uneven: bool = False) -> list[Block]:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    root = etree.fromstring(f"<html><body>{html}</body></html>".encode(errors="replace"), parser)
    return BlockReader(page, pictures, mark_uneven).blocks(root[0])


class CellPlacer:
    """Gives each cell of an HTML table its place, past those that reach down from the rows above."""

    def __init__(self) -> None:
        self.row = self.column = 0
        self.free_from: dict[int, int] = {}  # by column, the first row that no cell above reaches into

    def start_row(self, row: int) -> None:
        self.row, self.column = row, 0

    def place(self, cell: Element) -> tuple[int, int, int, int]:
        """Its row and column, and how many of each it spans."""
        column = next(at for at in count(self.column) if self.free_from.get(at, 0) <= self.row)
        rows, columns = (min(max(number_in(cell, name), 1), LARGEST_SPAN) for name in ("rowspan", "colspan"))
        self.column = column + columns
        self.free_from.update(dict.fromkeys(range(column, self.column), self.row + rows))
        return self.row, column, rows, columns


class BlockReader:
    def __init__(self, page: int, pictures: Mapping[str, bytes], mark_uneven: bool) -> None:
        self.page = page
        self.pictures = pictures
        self.mark_uneven = mark_uneven

    def blocks(self, parent: Element, depth: int = 0) -> list[Block]:
        blocks: list[Block] = []
        line: list[Inline] = [Text(parent.text or "")]
        note: str | None = None

        def end_line() -> None:
            shown = [inline for inline in line if type(inline) is not LineBreak and not _is_space(inline)]
            if len(shown) == 1 and type(shown[0]) is Picture and note is None:
                blocks.append(shown[0])
            elif note is not None:
                blocks.append(Note(f"{self.page}:{note}", note.partition("_")[0], [Paragraph(line.copy())]))
            elif shown:
                blocks.append(Paragraph(line.copy()))
            line.clear()

        for child in parent:
            if child.tag == "note":
                end_line()
                note = child.get("mark")
            elif (inner := self._block(child, depth)) is not None:
                end_line()
                note = None
                blocks += inner
            else:
                line += self._inline(child, Text(""))
            line.append(Text(child.tail or ""))
        end_line()
        return blocks

    def _block(self, element: Element, depth: int) -> list[Block] | None:
        tag = element.tag
        if tag in CONTAINERS:
            return self.blocks(element, depth)
        if tag in HEADINGS:
            return [Heading(self._inline(element, Text("")), HEADINGS[tag])]
        if tag in ("ul", "ol"):
            return self._list(element, depth)
        if tag == "table":
            return self._table(element)
        if tag == "pre":
            return [Code("".join(element.itertext()))]
        if tag == "tex" and element.get("display") is not None:
            return [Formula(element.text or "")]
        return None

    def _list(self, element: Element, depth: int) -> list[Block]:
        blocks: list[Block] = [*_stray_text(element)]
        numbers = count(1)
        for item in element:
            marker = item.get("data-marker") or (f"{next(numbers)}." if element.tag == "ol" else "-")
            inner = self.blocks(item, depth + 1)
            if not inner or type(inner[0]) is not Paragraph:
                inner.insert(0, Paragraph([]))
            for block in inner:
                blocks.append(ListItem(block.inlines, marker, depth) if type(block) is Paragraph else block)
                marker = ""
        return blocks

    def _table(self, element: Element) -> list[Block]:
        cells: list[Cell] = []
        grid, header_rows = CellPlacer(), 0
        rows = element.xpath("./tr|./thead/tr|./tbody/tr|./tfoot/tr")
        beside: list[Block] = [b for part in (element, *rows) for b in _stray_text(part)]
        for row, tr in enumerate(rows):
            grid.start_row(row)
            for td in tr:
                _, column, height, width = grid.place(td)
                cells.append(Cell(row, column, self.blocks(td), min(height, len(rows) - row), width))
            header_rows += header_rows == row and len(tr) > 0 and all(td.tag == "th" for td in tr)
        if self.mark_uneven:
            _mark_uneven_rows(cells)
        if header_rows == 1 and not any(cell.blocks for cell in cells if cell.row == 0):
            # A pipe table must have a header, so an empty one stands for none.
            cells, header_rows = [replace(cell, row=cell.row - 1) for cell in cells if cell.row], 0
        for other in element.xpath("./*[not(self::tr or self::thead or self::tbody or self::tfoot)]"):
            beside += self.blocks(other)
        return [*beside, Table(cells, header_rows)]

    def _inline(self, element: Element, style: Text) -> list[Inline]:
        tag, text = element.tag, element.text or ""
        if tag == "br":
            return [LineBreak()]
        if tag == "tex":
            return [Math(text)]
        if tag == "mark":
            return [NoteRef(f"{self.page}:{text}", text.partition("_")[0])]
        if tag == "img":
            return [self._picture(unquote(element.get("src", "")), element.get("alt", ""))]
        style = replace(style, **({"link": element.get("href", "")} if tag == "a" else STYLES.get(tag, {})))
        inlines: list[Inline] = [replace(style, text=text)]
        for child in element:
            inlines += [*self._inline(child, style), replace(style, text=child.tail or "")]
        return inlines

    def _picture(self, link: str, description: str) -> Inline:
        name = link.rpartition("/")[2]
        description = "" if GENERIC_DESCRIPTION.fullmatch(description) else description
        if name not in self.pictures:
            return Text(description)
        return Picture(self.pictures[name], name.rpartition(".")[2], description)


def _mark_uneven_rows(cells: list[Cell]) -> None:
    """The writer fills a short row at its end, though any of its cells may be the missing one. So the row says so."""
    widths = Counter(cell.row + r for cell in cells for r in range(cell.row_span) for _ in range(cell.column_span))
    usual = mode(widths.values() or [0])
    for row, cell in {cell.row: cell for cell in cells}.items():
        if widths[row] != usual:
            cell.blocks.append(Paragraph([Text(UNEVEN_ROW)]))


def _is_space(inline: Inline) -> bool:
    return type(inline) is Text and not plain_text([inline]).strip()


def _stray_text(element: Element) -> list[Paragraph]:
    """Text that stands between rows or items, where HTML has no place for it."""
    text = " ".join(element.xpath("./text()")).strip()
    return [Paragraph([Text(text)])] if text else []


def number_in(element: Element, attribute: str) -> int:
    value = element.get(attribute, "")
    return int(value) if re.fullmatch("[0-9]{1,9}", value) else 1
