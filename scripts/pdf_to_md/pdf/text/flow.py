"""Paragraphs made whole across columns and pages."""

from pdf_to_md.document import Block, Paragraph, Text, walk


def join_paragraphs(blocks: list[Block]) -> list[Block]:
    for block in walk(blocks):
        if isinstance(block, Paragraph):
            for inline in block.inlines:
                if isinstance(inline, Text):
                    inline.text = inline.text.replace("\n", " ")
    return blocks
