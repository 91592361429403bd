"""Reads another backend's Markdown, or the agent's, into the document model.

Only the markup that a backend really writes counts as markup. All else is the document's text.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from pdf_to_md.core.document import Block
from pdf_to_md.markdown.foreign import parser_rules
from pdf_to_md.markdown.foreign.html_blocks import blocks_of_html
from pdf_to_md.markdown.foreign.source_letters import SourceLetters

LINK = r"\[[^\]\n]*\]\([^)\n]*\)"
NOTE = r"\[\^\w+\]"
# kordoc passes these through unescaped, so only the source tells whose they are.
LEFT_BARE_BY_KORDOC = re.compile(rf"!?{LINK}|{NOTE}|<[^<>\n]*>|&#?\w+;|~~|\$[^$\n]+\$|\\[^\w\s*~`|$#<]")

NEVER_MARKUP = ("html_block", "code", "hr", "lheading", "reference", "autolink")


@dataclass(frozen=True, slots=True)
class Dialect:
    doubtful: re.Pattern[str]  # inline syntax that is text if the source has it, or if there is no source to ask
    has_math: bool = False
    unused_rules: tuple[str, ...] = ()  # it never writes their syntax, and leaves it unescaped in text
    by_hand: bool = False  # it has Markdown inside HTML cells, and may forget to escape an asterisk


NO_CODE = ("backticks", "fence")
# A transcript has no picture files, and "[illegible](주)" is no link.
NO_TARGET = re.compile(r"!\[|<img\b|\[(?!\^)(?=[^\]\n]*\]\((?!https?://|mailto:|tel:))")

DIALECTS = {
    "transcript": Dialect(NO_TARGET, has_math=True, by_hand=True),
    "own": Dialect(NO_TARGET, has_math=True),
    "kordoc_hwp": Dialect(LEFT_BARE_BY_KORDOC, has_math=True, unused_rules=NO_CODE),
    "kordoc_pdf": Dialect(LEFT_BARE_BY_KORDOC, unused_rules=NO_CODE),
    "literal": Dialect(
        re.compile(rf"!{LINK}"),
        unused_rules=(*NO_CODE, "emphasis", "strikethrough", "escape", "link", "blockquote", "table", "note_mark"),
    ),
}


def read_blocks(
    markdown: str, page: int, dialect: str, pictures: Mapping[str, bytes], source: SourceLetters | None = None
) -> list[Block]:
    """`pictures` holds the files that it links. `source` is the text that a backend was given."""
    env = {"dialect": DIALECTS[dialect], "source": source}
    html = _parser(DIALECTS[dialect]).render(markdown, env)
    return blocks_of_html(html, page, pictures, mark_uneven=DIALECTS[dialect].by_hand)


@cache
def _parser(dialect: Dialect) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"breaks": True, "maxNesting": 100}).enable(["table", "strikethrough"])
    blocks, inlines = parser.block.ruler, parser.inline.ruler
    ends_others = ["paragraph", "blockquote"]
    blocks.at("table", parser_rules.pipe_table, {"alt": ends_others})
    blocks.before("table", "html_table", parser_rules.html_table, {"alt": ends_others})
    blocks.at("list", parser_rules.unless_text(rules_block.list_block), {"alt": ends_others})
    blocks.at("heading", parser_rules.unless_text(rules_block.heading), {"alt": ends_others})
    blocks.at("blockquote", parser_rules.unless_text(rules_block.blockquote), {"alt": [*ends_others, "list"]})
    inlines.after("text", "document_text", parser_rules.document_text)
    inlines.at("emphasis", parser_rules.asterisks)
    parser_rules.add_notes_and_math(parser, dialect.has_math)
    parser.core.ruler.after("inline", "accept_tags", _accept_tags)
    parser.disable([*NEVER_MARKUP, *dialect.unused_rules])
    parser.add_render_rule("html_inline", lambda _, tokens, at, *__: escape(tokens[at].content))
    parser.add_render_rule("list_item_open", _list_item)
    return parser


def _accept_tags(state: StateCore) -> None:
    for token in state.tokens:
        parser_rules.accept_tags(token.children or [])


def _list_item(_: object, tokens: Sequence[Token], at: int, *__: Any) -> str:
    return f'<li data-marker="{tokens[at].info}{tokens[at].markup}">'
