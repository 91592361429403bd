"""Markdown as HTML that runs nothing, cut at its page comments. It is written anew from known tags and attributes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from html import escape

from lxml import etree
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from pdf_to_md.markdown.comments import PAGE

TABLE_TAGS = frozenset(["table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td"])
TEXT_TAGS = frozenset(["b", "strong", "i", "em", "u", "s", "del", "sup", "sub", "code", "a", "br", "img"])
BLOCK_TAGS = frozenset(["p", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "pre", "blockquote", "hr"])
KNOWN_TAGS = TABLE_TAGS | TEXT_TAGS | BLOCK_TAGS

COMMENT_OR_TAG = re.compile(r"<!--[^<>]*-->|</?([A-Za-z][A-Za-z0-9]*)(?:\s[^<>]*|/)?>|<")
NOTE_MARK = re.compile(r"\[\^([^\s\]\[]+)\](:?)")
INLINE_MATH = re.compile(r"\$\$((?:\\.|[^$\\])+)\$\$|\$(?!\s)((?:\\.|[^$\\\n])+)(?<!\s)\$(?!\d)")
NOT_IN_HTML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Pieces = dict[int, str]  # HTML by page

UNPAGED = 0
PICTURE_SLOT = re.compile(r'<img src="([^"]*)" alt="([^"]*)">')
OUR_CLASSES = frozenset(["math", "note", "ref"])
MAX_SPAN = 1000  # browsers allow no wider cell


def defused(html: str) -> str:
    def keep_or_escape(match: re.Match[str]) -> str:
        known = match[0].startswith("<!--") or (match[1] or "").lower() in KNOWN_TAGS
        return match[0] if known else escape(match[0])

    return COMMENT_OR_TAG.sub(keep_or_escape, html)


def render_raw(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    return defused(tokens[index].content)


def render_ours(_renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    return tokens[index].content


def note_mark(state: StateInline, silent: bool) -> bool:
    """`[^1]`, or the `[^1]:` that opens a note. A note stays where it stands, which is on its own page."""
    match = NOTE_MARK.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    opens_note = bool(match[2]) and (state.pos == 0 or state.src[state.pos - 1] == "\n")
    if not silent:
        label = escape(match[1].partition("_")[0])
        new_line = "<br>" if opens_note and state.pos else ""
        kind = "note" if opens_note else "ref"
        state.push("ours", "", 0).content = f'{new_line}<sup class="{kind}">{label}</sup>'
    state.pos = match.end() if opens_note else match.start(2)
    return True


def inline_math(state: StateInline, silent: bool) -> bool:
    match = INLINE_MATH.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        state.push("ours", "", 0).content = f'<code class="math">{escape(match[1] or match[2])}</code>'
    state.pos = match.end()
    return True


def block_math(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    def line(number: int) -> str:
        return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].strip()

    if line(start) != "$$":
        return False
    last = next((number for number in range(start + 1, end) if line(number) in ("$$", "")), None)
    if last is None or not line(last):
        return False
    if not silent:
        latex = "\n".join(line(number) for number in range(start + 1, last))
        state.push("ours", "", 0).content = f'<pre class="math">{escape(latex)}</pre>'
        state.line = last + 1
    return True


@cache
def parser() -> MarkdownIt:
    # Link definitions would swallow a one-word note, and indented code a note's further paragraphs.
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(["reference", "code"])
    markdown.inline.ruler.before("link", "note_mark", note_mark)
    markdown.inline.ruler.before("escape", "inline_math", inline_math)
    markdown.block.ruler.before("fence", "block_math", block_math)
    markdown.add_render_rule("html_inline", render_raw)
    markdown.add_render_rule("html_block", render_raw)
    markdown.add_render_rule("ours", render_ours)
    return markdown


def parse_markdown(body: str) -> "etree._Element":
    """The tree keeps its comments, and is not yet safe to show: `split_pages` writes out only what is."""
    html = parser().render(NOT_IN_HTML.sub("\ufffd", body))
    return etree.fromstring(f"<html><body>{html}</body></html>", etree.HTMLParser())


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
            if match := re.fullmatch(PAGE, (element.text or "").strip()):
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
