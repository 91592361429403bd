"""An HTML tree cut at its page comments, so that each page is whole HTML by itself.

This is also where the document is made inert: the output is written anew from known tags and attributes.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from html import escape

from lxml import etree

from pdf_to_md.review.markup import KNOWN_TAGS, TABLE_TAGS

Pieces = dict[int, str]  # HTML by page

UNPAGED = 0
PAGE_COMMENT = re.compile(r"\s*page (\d{1,6})\s*")
PICTURE_SLOT = re.compile(r'<img src="([^"]*)" alt="([^"]*)">')
OUR_CLASSES = frozenset(["math", "note", "ref"])
MAX_SPAN = 1000  # browsers allow no wider cell


@dataclass(slots=True)
class PlacedCell:
    tag: str
    row: int
    column: int
    rows: int
    columns: int
    pieces: Pieces


def number_in(element: "etree._Element", attribute: str) -> int:
    value = element.get(attribute) or ""
    return int(value) if re.fullmatch("[0-9]{1,9}", value) else 1


def opening_tag(element: "etree._Element") -> str:
    if element.tag == "a":  # the address shows as a tip, and leads nowhere
        return f'<a title="{escape(element.get("href") or "")}">'
    if element.tag == "li" and (value := element.get("value")):
        return f'<li value="{escape(value)}">'
    kind = element.get("class")
    return f'<{element.tag} class="{kind}">' if kind in OUR_CLASSES else f"<{element.tag}>"


def table_part(cells: list[PlacedCell], page: int) -> str:
    """The rows that reach this page. A cell with its content on another page stays, empty, to hold its column."""
    shown = sorted({cell.row for cell in cells if page in cell.pieces})
    rows: dict[int, list[tuple[int, str]]] = {row: [] for row in shown}
    for cell in cells:
        reached = [row for row in range(cell.row, min(cell.row + cell.rows, shown[-1] + 1)) if row in rows]
        if reached:
            spans = f' rowspan="{len(reached)}"' if len(reached) > 1 else ""
            spans += f' colspan="{cell.columns}"' if cell.columns > 1 else ""
            rows[reached[0]].append((cell.column, f"<{cell.tag}{spans}>{cell.pieces.get(page, '')}</{cell.tag}>"))
    body = "".join(f"<tr>{''.join(html for _, html in sorted(row))}</tr>" for row in rows.values())
    return f'<div class="table"><table>{body}</table></div>'


class Splitter:
    def __init__(self) -> None:
        self.page = UNPAGED  # until the first page comment
        self.pages: set[int] = set()

    def content(self, parent: "etree._Element") -> Pieces:
        parts: dict[int, list[str]] = defaultdict(list)
        parts[self.page].append(escape(parent.text or ""))
        for child in parent:
            for page, html in self.element(child).items():
                parts[page].append(html)
            parts[self.page].append(escape(child.tail or ""))
        return {page: html for page, part in parts.items() if (html := "".join(part)).strip()}

    def element(self, element: "etree._Element") -> Pieces:
        tag = element.tag
        if not isinstance(tag, str):
            if match := PAGE_COMMENT.fullmatch(element.text or ""):
                self.page = int(match[1])
                self.pages.add(self.page)
            return {}
        if tag == "table":
            return self.table(element)
        if tag == "img":
            return {
                self.page: f'<img src="{escape(element.get("src") or "")}" alt="{escape(element.get("alt") or "")}">'
            }
        if tag in ("br", "hr"):
            return {self.page: f"<{tag}>"}
        if tag not in KNOWN_TAGS or tag in TABLE_TAGS:
            return self.content(element)
        if tag == "ol":  # each item carries its number, which then holds on whatever page it falls
            for number, item in enumerate(element.findall("li"), number_in(element, "start")):
                item.set("value", str(number))
        return {page: f"{opening_tag(element)}{html}</{tag}>" for page, html in self.content(element).items()}

    def table(self, table: "etree._Element") -> Pieces:
        cells: list[PlacedCell] = []
        strays: Pieces = defaultdict(str)  # a caption, or text outside any cell
        free_from: dict[int, int] = {}  # by column, the first row that no cell above reaches into
        row = column = 0

        def visit(parent: "etree._Element") -> None:
            nonlocal row, column
            strays[self.page] += escape((parent.text or "").strip())
            for child in parent:
                if child.tag in ("td", "th"):
                    while free_from.get(column, 0) > row:
                        column += 1
                    rows, columns = (min(max(number_in(child, name), 1), MAX_SPAN) for name in ("rowspan", "colspan"))
                    pieces = self.content(child) or {self.page: ""}
                    cells.append(PlacedCell(child.tag, row, column, rows, columns, pieces))
                    free_from.update(dict.fromkeys(range(column, column + columns), row + rows))
                    column += columns
                elif child.tag in ("thead", "tbody", "tfoot", "tr"):
                    row, column = row + (child.tag == "tr"), 0
                    visit(child)
                else:
                    for page, html in self.element(child).items():
                        strays[page] += html
                strays[self.page] += escape((child.tail or "").strip())

        visit(table)
        for page in {page for cell in cells for page in cell.pieces}:
            strays[page] += table_part(cells, page)
        return strays


def split_pages(tree: "etree._Element") -> Pieces:
    """Every page that has a comment, empty ones too. Whatever stands before the first comment joins the first page.

    Markdown with no page comments is all under UNPAGED. A picture is left as a `PICTURE_SLOT` that still holds its
    link, for `Pictures.embed` to fill.
    """
    splitter = Splitter()
    pieces = splitter.content(tree)
    pages = {page: pieces.get(page, "") for page in sorted(splitter.pages - {UNPAGED})}
    first = min(pages, default=UNPAGED)
    pages[first] = pieces.get(UNPAGED, "") + pages.get(first, "")
    return pages


def whole_document(tree: "etree._Element") -> str:
    """The same inert HTML, with nothing cut."""
    etree.strip_tags(tree, etree.Comment)
    return Splitter().content(tree).get(UNPAGED, "")
