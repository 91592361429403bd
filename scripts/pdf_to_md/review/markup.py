"""Markdown to an HTML tree. Tags that our Markdown never holds are shown as the text that they are."""

import re
from collections.abc import Sequence
from functools import cache
from html import escape

from lxml import etree
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

TABLE_TAGS = frozenset(["table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td"])
TEXT_TAGS = frozenset(["b", "strong", "i", "em", "u", "s", "del", "sup", "sub", "code", "a", "br", "img"])
BLOCK_TAGS = frozenset(["p", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "pre", "blockquote", "hr"])
KNOWN_TAGS = TABLE_TAGS | TEXT_TAGS | BLOCK_TAGS

COMMENT_OR_TAG = re.compile(r"<!--[^<>]*-->|</?([A-Za-z][A-Za-z0-9]*)(?:\s[^<>]*|/)?>|<")
NOTE_MARK = re.compile(r"\[\^([^\s\]\[]+)\](:?)")
INLINE_MATH = re.compile(r"\$\$((?:\\.|[^$\\])+)\$\$|\$(?!\s)((?:\\.|[^$\\\n])+)(?<!\s)\$(?!\d)")
NOT_IN_HTML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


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
