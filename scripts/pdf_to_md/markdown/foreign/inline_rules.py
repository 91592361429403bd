"""Rules within a line. `env` holds the `dialect`, and `source`: the letters that the document itself has."""

import re
from collections.abc import Sequence
from html import escape

from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token

TAG_NAMES = "table|thead|tbody|tfoot|caption|tr|td|th|br|sup|sub|b|strong|i|em|u|s|del|code|pre|a|img|p|ul|ol|li"
ATTRIBUTES = r"""(?:\s+[a-z-]+=(?:"[^"<>]*"|'[^'<>]*'|\w+))*\s*/?"""
KNOWN_TAG = re.compile(rf"<(?P<closing>/?)(?P<name>{TAG_NAMES}){ATTRIBUTES}>")
MATH = re.compile(r"\$\$(?P<display>[^$]+)\$\$|\$(?=\S)(?P<inline>(?:\\.|[^$\\\n])+)(?<=\S)\$(?!\d)")
ENTITY_IN_MATH = re.compile(r"&amp;(lt|gt|amp);")
NOTE_MARK = re.compile(r"\[\^(\w+)\](:?)")
ASTERISKS = re.compile(r"\*+")
LONGEST_DELIMITER = 3  # bold and italic; more asterisks mask a name or a number
NEVER_AFTER_AN_OPENING = ",.)]-"


def document_text(state: StateInline, silent: bool) -> bool:
    """Takes the start of what only looks like markup, so that no later rule sees it."""
    dialect, source = state.env["dialect"], state.env["source"]
    found = dialect.doubtful.match(state.src, state.pos, state.posMax)
    if not found or (source is not None and found[0] not in source):
        return False
    start = found[0][: 2 if found[0].startswith(("![", "~~")) else 1]
    return _emit(state, silent, state.pos + len(start), escape(start))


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
    return _emit(state, silent, found.end(), f"<tex>{latex}</tex>")


def note_mark(state: StateInline, silent: bool) -> bool:
    found = NOTE_MARK.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if found[2] and state.src[state.pos - 1 : state.pos] in ("", "\n"):
        return _emit(state, silent, found.end(), f'<note mark="{found[1]}"></note>')
    return _emit(state, silent, found.end(), f"<mark>{found[1]}</mark>{found[2]}")


def _emit(state: StateInline, silent: bool, end: int, html: str) -> bool:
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
