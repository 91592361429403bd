"""Headings that a PDF declares in its bookmarks."""

import pymupdf

from pdf_to_md.document import Block, PageBreak, Paragraph, plain_text


def mark_declared_headings(blocks: list[Block], pdf: pymupdf.Document) -> None:
    levels = {(page, "".join(title.split())): level for level, title, page in pdf.get_toc()}
    page = 0
    for block in blocks if levels else ():
        if isinstance(block, PageBreak):
            page = block.page
        elif isinstance(block, Paragraph):
            block.look.level = levels.get((page, "".join(plain_text(block.inlines).split())), 0)
