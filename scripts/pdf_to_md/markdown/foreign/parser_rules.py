"""Rules for markdown-it, where CommonMark's would lose or change the document's text.

`env` holds the `dialect`, and `source`: the letters that the document itself has.
"""

import re
from collections.abc import Callable, Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token

from pdf_to_md.language.scripts import without_spaces

TAG_NAMES = "table|thead|tbody|tfoot|caption|tr|td|th|br|sup|sub|b|strong|i|em|u|s|del|code|pre|a|img|p|ul|ol|li"
ATTRIBUTES = r"""(?:\s+[a-z-]+=(?:"[^"<>]*"|'[^'<>]*'|\w+))*\s*/?"""
KNOWN_TAG = re.compile(rf"<(?P<closing>/?)(?P<name>{TAG_NAMES}){ATTRIBUTES}>")
MATH = re.compile(r"\$\$(?P<display>[^$]+)\$\$|\$(?=\S)(?P<inline>(?:\\.|[^$\\\n])+)(?<=\S)\$(?!\d)")
ENTITY_IN_MATH = re.compile(r"&amp;(lt|gt|amp);")
NOTE_MARK = re.compile(r"\[\^(\w+)\](:?)")
ASTERISKS = re.compile(r"\*+")
LONGEST_DELIMITER = 3  # bold and italic; more asterisks mask a name or a number
NEVER_AFTER_AN_OPENING = ",.)]-"

Rule = Callable[[StateBlock, int, int, bool], bool]

DATE_OR_BOUND = re.compile(r"\d{1,4}\. +\d{1,2}\.|> *[\d=]")
LETTERS_COMPARED = 6  # of a line's start: enough to tell its # from another in the source
TABLE_TAG = re.compile(r"<(/?)(?:table|pre)[\s>]")
TAG_OR_BRACKET = re.compile(rf"(?P<tag>{KNOWN_TAG.pattern})|<")
GRID_TAG = re.compile(rf"(</?(?:table|thead|tbody|tfoot|caption|tr|td|th|p|ul|ol|li){ATTRIBUTES}>)")
MATH_IN_CELL = re.compile(r"\$(?=[^\s$])([^$<>\n]+)(?<=\S)\$(?!\d)")
HEADER_RULE = re.compile(r"(?=.*\|)\|? *:?-+:? *(?:\| *:?-+:? *)*\|?")
BAR = re.compile(r"(?<!\\)\|")


def add_notes_and_math(parser: MarkdownIt, has_math: bool) -> None:
    """They render as `<note>`, which opens a note, `<mark>`, which refers to one, and `<tex>`."""
    parser.inline.ruler.before("link", "note_mark", note_mark)
    if has_math:
        parser.inline.ruler.before("escape", "math", math)
        parser.block.ruler.before("table", "display_math", display_math)
    parser.add_render_rule("own_html", lambda _, tokens, at, *__: tokens[at].content)


def document_text(state: StateInline, silent: bool) -> bool:
    """Takes the start of what only looks like markup, so that no later rule sees it."""
    dialect, source = state.env["dialect"], state.env["source"]
    found = dialect.doubtful.match(state.src, state.pos, state.posMax)
    if not found or (source is not None and found[0] not in source):
        return False
    start = found[0][: 2 if found[0].startswith(("![", "~~")) else 1]
    return _emit_inline(state, silent, state.pos + len(start), escape(start))


def asterisks(state: StateInline, silent: bool) -> bool:
    """CommonMark finds no bold in **「법」**을, and finds italics in 홍*동, 김*수 and in 5*3*2."""
    run, first = ASTERISKS.match(state.src, state.pos, state.posMax), len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    if run:
        before, after = state.src[run.start() - 1 : run.start()], state.src[run.end() : run.end() + 1]
        opens, closes = bool(after.strip()), bool(before.strip())
        if state.env["dialect"].by_hand:
            closes &= len(run[0]) <= LONGEST_DELIMITER
            opens &= len(run[0]) <= LONGEST_DELIMITER and after not in NEVER_AFTER_AN_OPENING
            opens &= len(run[0]) > 1 or not before.isalnum()
        for delimiter in state.delimiters[first:]:
            delimiter.open, delimiter.close = opens, closes
    return True


def math(state: StateInline, silent: bool) -> bool:
    found = MATH.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    latex = ENTITY_IN_MATH.sub(r"&\1;", escape(found["display"] or found["inline"]))
    return _emit_inline(state, silent, found.end(), f"<tex>{latex}</tex>")


def note_mark(state: StateInline, silent: bool) -> bool:
    found = NOTE_MARK.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if found[2] and state.src[state.pos - 1 : state.pos] in ("", "\n"):
        return _emit_inline(state, silent, found.end(), f'<note mark="{found[1]}"></note>')
    return _emit_inline(state, silent, found.end(), f"<mark>{found[1]}</mark>{found[2]}")


def _emit_inline(state: StateInline, silent: bool, end: int, html: str) -> bool:
    if not silent:
        state.push("own_html", "", 0).content = html
    state.pos = end
    return True


def accept_tags(tokens: Sequence[Token]) -> None:
    """A document that speaks of a tag does not close it, so a tag with no partner stays text."""
    unclosed: dict[str, list[Token]] = {}
    for token in tokens:
        if token.type == "html_inline" and (tag := KNOWN_TAG.fullmatch(token.content)):
            if tag["name"] in ("br", "img"):
                token.type = "html_inline" if tag["closing"] else "own_html"
            elif not tag["closing"]:
                unclosed.setdefault(tag["name"], []).append(token)
            elif unclosed.get(tag["name"]):
                token.type = unclosed[tag["name"]].pop().type = "own_html"


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def _emit_block(state: StateBlock, html: str, last: int) -> None:
    state.push("own_html", "", 0).content = html
    state.line = last + 1


def unless_text(rule: Rule) -> Rule:
    """For the rules of lists, headings and quotes. An item's own marker, as in `- 1. 목적`, opens nothing."""

    def guarded(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        line = _line(state, start)
        after_bullet = state.src[state.bMarks[start] : state.bMarks[start] + state.tShift[start]].strip()
        quoted = line.startswith(("#", ">")) and any(
            without_spaces(spelling)[:LETTERS_COMPARED] in (state.env["source"] or "")
            for spelling in (line, unescapeAll(line))
        )
        return not (after_bullet or quoted or DATE_OR_BOUND.match(line)) and rule(state, start, end, silent)

    return guarded


def html_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Unlike CommonMark's HTML block, it runs past blank lines to its closing tag, if it has one."""
    opening = TABLE_TAG.match(_line(state, start))
    if not opening or opening[1] or not KNOWN_TAG.match(_line(state, start)):
        return False
    depth = 0
    for last in range(start, end):
        depth += sum(-1 if closing else 1 for closing in TABLE_TAG.findall(_line(state, last)))
        if depth <= 0:
            break
    else:
        last = next((number for number in range(start, end) if state.isEmpty(number)), end) - 1
    html = state.getLines(start, last + 1, state.blkIndent, True)
    if "<tr" not in html and "</pre>" not in html:
        return False
    if not silent:
        _emit_block(state, _cells_read(state, html) + "</table>" * depth, last)
    return True


def _cells_read(state: StateBlock, html: str) -> str:
    dialect, source = state.env["dialect"], state.env["source"] or ""
    if dialect.by_hand and html.startswith("<table"):
        parts = GRID_TAG.split(html)
        parts[::2] = [state.md.renderInline(" ".join(text.split()), state.env) for text in parts[::2]]
        return "".join(parts)

    def tag_or_text(found: re.Match[str]) -> str:
        is_tag = found["tag"] and (GRID_TAG.match(found[0]) or found[0] not in source)
        return found[0] if is_tag else escape(found[0])

    def math_or_text(found: re.Match[str]) -> str:
        return found[0] if found[0] in source else f"<tex>{found[1]}</tex>"

    html = TAG_OR_BRACKET.sub(tag_or_text, html)
    return MATH_IN_CELL.sub(math_or_text, html) if dialect.has_math else html


def pipe_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """GitHub's rule drops the cells that a row has more than its header, and takes in the line after the table."""
    if start + 1 >= end or "|" not in _line(state, start) or not HEADER_RULE.fullmatch(_line(state, start + 1)):
        return False
    if silent:
        return True
    last = next((number for number in range(start + 2, end) if "|" not in _line(state, number)), end) - 1
    width, rows = len(_split(_line(state, start + 1))), []
    for number in (start, *range(start + 2, last + 1)):
        line, tag = _line(state, number), "th" if number == start else "td"
        if len(_split(line)) > width and state.env["dialect"].has_math:
            line = MATH.sub(lambda formula: BAR.sub(r"\\|", formula[0]), line)
        cells = (state.md.renderInline(cell.strip().replace("\\|", "|"), state.env) for cell in _split(line))
        rows.append("<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>")
    _emit_block(state, f"<table>{''.join(rows)}</table>", last)
    return True


def _split(row: str) -> list[str]:
    cells = BAR.split(row.removeprefix("|"))
    return cells if cells[-1] else cells[:-1]


def display_math(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Its lines may start with + or -, which would otherwise open a list."""
    if not _line(state, start).startswith("$$"):
        return False
    text = ""
    for last in range(start, end):
        text += _line(state, last) + "\n"
        if text.count("$$") > 1 or state.isEmpty(last):
            break
    found = MATH.fullmatch(text.strip())
    if not found or text in (state.env["source"] or ""):
        return False
    if not silent:
        _emit_block(state, f'<p><tex display="">{escape(found["display"])}</tex></p>', last)
    return True
