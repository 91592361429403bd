"""Reads another backend's Markdown, or the agent's, into the document model.

Only the markup that a backend really writes counts as markup. All else is the document's text.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from pdf_to_md.document import Block
from pdf_to_md.markdown.html_blocks import blocks_of_html

# For each dialect: whether dollars mark LaTeX, and the rules whose syntax it leaves unescaped in plain text.
DIALECTS: dict[str, tuple[bool, list[str]]] = {
    "transcript": (True, []),
    "kordoc_hwp": (True, ["backticks", "fence"]),
    "kordoc_pdf": (False, ["backticks", "fence"]),
    "literal": (False, ["backticks", "fence", "emphasis", "strikethrough", "escape", "link", "blockquote"]),
}
NEVER_MARKUP = ["html_block", "code", "hr", "lheading", "reference", "autolink"]
TAG_NAMES = "table|thead|tbody|tfoot|caption|tr|td|th|br|sup|sub|b|strong|i|em|u|s|del|code|pre|a|img|p|ul|ol|li"
KNOWN_TAG = rf"""</?(?:{TAG_NAMES})(?:\s+[a-z-]+=(?:"[^"<>]*"|'[^'<>]*'|\w+))*\s*/?>"""
OPENING_TAG = re.compile(r"<(?!br|img|t[rdh]\b|li)([a-z]+)>")
TAG_OR_BRACKET = re.compile(rf"({KNOWN_TAG})|<")
TABLE_TAG = re.compile(r"<(/?)(?:table|pre)[\s>]")
MATH = re.compile(r"\$\$(?P<display>[^$]+)\$\$|\$(?=\S)(?P<inline>(?:\\.|[^$\\\n])+)(?<=\S)\$(?!\d)")
MATH_IN_CELL = re.compile(r"\$(?=[^\s$])([^$<>\n]+)(?<=\S)\$(?!\d)")
NOTE_MARK = re.compile(r"\[\^(\w+)\](:?)")
DATE_AT_LINE_START = re.compile(r"^( *(?:- )?\d{1,4})\.(?= +\d{1,2}\.)", re.M)


def read_blocks(markdown: str, page: int, dialect: str, pictures: Mapping[str, bytes]) -> list[Block]:
    """`pictures` holds the files that it links. A link to any other is dropped, and its description kept."""
    if dialect == "literal":
        markdown = DATE_AT_LINE_START.sub(r"\1&#46;", markdown)
    else:
        markdown = DATE_AT_LINE_START.sub(r"\1\\.", markdown)
    return blocks_of_html(_parser(dialect).render(markdown), page, pictures)


@cache
def _parser(dialect: str) -> MarkdownIt:
    has_math, literal_rules = DIALECTS[dialect]
    parser = MarkdownIt("commonmark", {"breaks": True, "maxNesting": 100}).enable(["table", "strikethrough"])
    parser.disable(NEVER_MARKUP + literal_rules)
    parser.block.ruler.before("table", "html_table", _html_table, {"alt": ["paragraph"]})
    parser.inline.ruler.before("link", "note_mark", _note_mark)
    if has_math:
        parser.inline.ruler.before("escape", "math", _math)
        parser.block.ruler.before("table", "display_math", _display_math)

    def html(_: object, tokens: Sequence[Token], at: int, *__: Any) -> str:
        text = TAG_OR_BRACKET.sub(lambda found: found[1] or "&lt;", tokens[at].content)
        if not tokens[at].block and (opening := OPENING_TAG.fullmatch(text)):
            closed = any(token.content == f"</{opening[1]}>" for token in tokens[at:])
            return text if closed else escape(text)  # a document that speaks of a tag does not close it
        return MATH_IN_CELL.sub(r"<tex>\1</tex>", text) if has_math and tokens[at].block else text

    def list_item(_: object, tokens: Sequence[Token], at: int, *__: Any) -> str:
        return f'<li data-marker="{tokens[at].info}{tokens[at].markup}">'

    parser.add_render_rule("html_block", html)
    parser.add_render_rule("html_inline", html)
    parser.add_render_rule("own_html", lambda _, tokens, at, *__: tokens[at].content)
    parser.add_render_rule("list_item_open", list_item)
    return parser


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _html_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Unlike CommonMark's HTML block, it runs to its closing tag, past blank lines."""
    if not TABLE_TAG.match(_line(state, start)):
        return False
    depth, last = 0, start
    for last in range(start, end):
        depth += sum(-1 if closing else 1 for closing in TABLE_TAG.findall(_line(state, last)))
        if depth <= 0:
            break
    if not silent:
        state.push("html_block", "", 0).content = state.getLines(start, last + 1, state.blkIndent, True)
        state.line = last + 1
    return True


def _display_math(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Its lines may start with + or -, which would otherwise open a list."""
    if not _line(state, start).startswith("$$"):
        return False
    text = ""
    for last in range(start, end):
        text += _line(state, last) + "\n"
        if text.count("$$") > 1 or state.isEmpty(last):
            break
    found = MATH.fullmatch(text.strip())
    if found and not silent:
        state.push("own_html", "", 0).content = f'<p><tex display="">{escape(found["display"])}</tex></p>'
        state.line = last + 1
    return bool(found)


def _math(state: StateInline, silent: bool) -> bool:
    found = MATH.match(state.src, state.pos, state.posMax)
    return found is not None and _emit(state, silent, found, f"<tex>{escape(found[1] or found[2])}</tex>")


def _note_mark(state: StateInline, silent: bool) -> bool:
    found = NOTE_MARK.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if found[2] and state.src[state.pos - 1 : state.pos] in ("", "\n"):
        return _emit(state, silent, found, f'<note mark="{found[1]}"></note>')
    return _emit(state, silent, found, f"<mark>{found[1]}</mark>{found[2]}")


def _emit(state: StateInline, silent: bool, found: re.Match[str], html: str) -> bool:
    if not silent:
        state.push("own_html", "", 0).content = html
    state.pos = found.end()
    return True
