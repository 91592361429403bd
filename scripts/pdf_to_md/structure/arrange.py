"""Gives a document its structure, whatever format it came from."""

from pdf_to_md.document import Block, Heading, ListItem, Paragraph, plain_text
from pdf_to_md.structure.inlines import drop_start
from pdf_to_md.structure.markers import find_marker


def arrange(blocks: list[Block]) -> list[Block]:
    """Paragraphs become headings and list items."""
    arranged: list[Block] = []
    kinds: list[str] = []
    for block in blocks:
        if isinstance(block, Paragraph):
            marker = find_marker(plain_text(block.inlines))
            if block.look.level or block.look.role in ("title", "heading"):
                block, kinds = Heading(block.inlines, block.look.level or 2), []
            elif marker:
                kinds = kinds[: kinds.index(marker.kind) + 1] if marker.kind in kinds else [*kinds, marker.kind]
                block = ListItem(drop_start(block.inlines, marker.end), marker.text, len(kinds) - 1)
            else:
                kinds = []
        arranged.append(block)
    return arranged
