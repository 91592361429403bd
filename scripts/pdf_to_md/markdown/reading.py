"""Reads another backend's Markdown, or the agent's, into the document model.

Only the markup that a backend really writes counts as markup. All else is the document's text.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from pdf_to_md.document import Block
from pdf_to_md.markdown.foreign import block_rules, inline_rules
from pdf_to_md.markdown.foreign.dialects import DIALECTS, Dialect
from pdf_to_md.markdown.foreign.letters import SourceLetters
from pdf_to_md.markdown.html_blocks import blocks_of_html

NEVER_MARKUP = ("html_block", "code", "hr", "lheading", "reference", "autolink")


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
    blocks.at("table", block_rules.pipe_table, {"alt": ends_others})
    blocks.before("table", "html_table", block_rules.html_table, {"alt": ends_others})
    blocks.at("list", block_rules.unless_text(rules_block.list_block), {"alt": ends_others})
    blocks.at("heading", block_rules.unless_text(rules_block.heading), {"alt": ends_others})
    blocks.at("blockquote", block_rules.unless_text(rules_block.blockquote), {"alt": [*ends_others, "list"]})
    inlines.after("text", "document_text", inline_rules.document_text)
    inlines.at("emphasis", inline_rules.asterisks)
    inlines.before("link", "note_mark", inline_rules.note_mark)
    if dialect.has_math:
        inlines.before("escape", "math", inline_rules.math)
        blocks.before("table", "display_math", block_rules.display_math)
    parser.core.ruler.after("inline", "accept_tags", _accept_tags)
    parser.disable([*NEVER_MARKUP, *dialect.unused_rules])
    parser.add_render_rule("html_inline", lambda _, tokens, at, *__: escape(tokens[at].content))
    parser.add_render_rule("own_html", lambda _, tokens, at, *__: tokens[at].content)
    parser.add_render_rule("list_item_open", _list_item)
    return parser


def _accept_tags(state: StateCore) -> None:
    for token in state.tokens:
        inline_rules.accept_tags(token.children or [])


def _list_item(_: object, tokens: Sequence[Token], at: int, *__: Any) -> str:
    return f'<li data-marker="{tokens[at].info}{tokens[at].markup}">'
