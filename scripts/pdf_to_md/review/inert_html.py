"""Markdown as HTML that runs nothing, cut at its page comments. It is written anew from known tags and attributes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from html import escape

from lxml import etree
from markdown_it import MarkdownIt
from markdown_it.token import Token

from pdf_to_md.markdown.comments import PAGE
from pdf_to_md.markdown.foreign.html_blocks import CellPlacer, number_in
from pdf_to_md.markdown.foreign.parser_rules import add_notes_and_math

TABLE_TAGS = frozenset(["table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td"])
TEXT_TAGS = frozenset(["b", "strong", "i", "em", "u", "s", "del", "sup", "sub", "code", "a", "br", "img"])
BLOCK_TAGS = frozenset(["p", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "pre", "blockquote", "hr"])
KNOWN_TAGS = TABLE_TAGS | TEXT_TAGS | BLOCK_TAGS

COMMENT_OR_TAG = re.compile(r"<!--[^<>]*-->|</?([A-Za-z][A-Za-z0-9]*)(?:\s[^<>]*|/)?>|<")
NOT_IN_HTML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Pieces = dict[int, str]  # HTML by page

UNPAGED = 0
PICTURE_SLOT = re.compile(r'<img src="([^"]*)" alt="([^"]*)">')


def defused(html: str) -> str:
    def keep_or_escape(match: re.Match[str]) -> str:
        known = match[0].startswith("<!--") or (match[1] or "").lower() in KNOWN_TAGS
        return match[0] if known else escape(match[0])

    return COMMENT_OR_TAG.sub(keep_or_escape, html)


def render_raw(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    return defused(tokens[index].content)


@cache
def parser() -> MarkdownIt:
    # Link definitions would swallow a one-word note, and indented code a note's further paragraphs.
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(["reference", "code"])
    add_notes_and_math(markdown, has_math=True)
    markdown.add_render_rule("html_inline", render_raw)
    markdown.add_render_rule("html_block", render_raw)
    return markdown


def parse_markdown(body: str) -> "etree._Element":
    """The tree keeps its comments, and is not yet safe to show: `split_pages` writes out only what is."""
    html = parser().render(NOT_IN_HTML.sub("\ufffd", body), {"source": None})
    return etree.fromstring(f"<html><body>{html}</body></html>", etree.HTMLParser())


@dataclass(slots=True)
class PlacedCell:
    tag: str
    row: int
    column: int
    rows: int
    columns: int
    pieces: Pieces


def opening_tag(element: "etree._Element") -> str:
    if element.tag == "a":  # the address shows as a tip, and leads nowhere
        return f'<a title="{escape(element.get("href") or "")}">'
    if element.tag == "li" and (value := element.get("value")):
        return f'<li value="{escape(value)}">'
    return f"<{element.tag}>"


def note_or_formula(element: "etree._Element") -> str:
    """A note stays where it stands, which is on its own page."""
    if element.tag == "tex":
        tag = "code" if element.get("display") is None else "pre"
        return f'<{tag} class="math">{escape((element.text or "").strip())}</{tag}>'
    label = escape(element.get("mark", element.text or "").partition("_")[0])
    if element.tag == "mark":
        return f'<sup class="ref">{label}</sup>'
    return f'{"" if element.getprevious() is None else "<br>"}<sup class="note">{label}</sup>'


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
            if match := re.fullmatch(PAGE, (element.text or "").strip()):
                self.page = int(match[1])
                self.pages.add(self.page)
            return {}
        if tag == "table":
            return self.table(element)
        if tag in ("tex", "note", "mark"):
            return {self.page: note_or_formula(element)}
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
        grid = CellPlacer()

        def visit(parent: "etree._Element") -> None:
            strays[self.page] += escape((parent.text or "").strip())
            for child in parent:
                if child.tag in ("td", "th"):
                    place = grid.place(child)
                    cells.append(PlacedCell(child.tag, *place, self.content(child) or {self.page: ""}))
                elif child.tag in ("thead", "tbody", "tfoot", "tr"):
                    grid.start_row(grid.row + (child.tag == "tr"))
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
