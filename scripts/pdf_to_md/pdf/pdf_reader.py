"""The native PDF reader: each page on its own, then the pages as one document."""

from itertools import groupby

import pymupdf

from pdf_to_md.core.document import Block, Document, Look, Notice, PageBreak, Paragraph, Text, plain_text, walk
from pdf_to_md.language.symbols import unknown_symbols
from pdf_to_md.pdf.declared_headings import mark_declared_headings
from pdf_to_md.pdf.layout.footnotes import join_notes
from pdf_to_md.pdf.layout.page_layout import lay_out
from pdf_to_md.pdf.layout.running_text import mark_margins, running_blocks, text_of
from pdf_to_md.pdf.page_model import PageContent, Snapshot
from pdf_to_md.pdf.tables.table_joining import join_tables
from pdf_to_md.pdf.text.paragraph_joining import join_paragraphs
from pdf_to_md.structure.arrange import arrange


def read_page(snapshot: Snapshot) -> PageContent:
    page = lay_out(snapshot)
    page.notices += [Notice("hidden_text", page.number, hidden.text) for hidden in snapshot.hidden]
    page.notices += snapshot.notices
    written = (plain_text(block.inlines) for block in walk(page.blocks) if isinstance(block, Paragraph))
    if symbols := unknown_symbols("".join(written)):
        page.notices.append(Notice("unknown_symbol", page.number, " ".join(f"U+{ord(s):04X}" for s in symbols)))
    return page


def assemble(pages: list[PageContent], pdf: pymupdf.Document, keep_running_text: bool = False) -> Document:
    """Pages in ascending order, whose blocks become the document's. Nothing is joined over a missing page."""
    running = set(map(id, running_blocks(pages)))
    join_notes(pages)
    blocks: list[Block] = []
    notices: list[Notice] = []
    for _, neighbours in groupby(enumerate(pages), lambda entry: entry[1].number - entry[0]):
        stream: list[Block] = []
        for _, page in neighbours:
            kept, left_out = _without_running_text(page, running, keep_running_text)
            stream += [PageBreak(page.number), *kept]
            notices += page.notices + [Notice("running_text", page.number, text) for text in left_out if text]
        blocks += join_paragraphs(join_tables(stream))
    mark_declared_headings(blocks, pdf)
    return Document(arrange(blocks), pdf.page_count, notices)


def _without_running_text(page: PageContent, running: set[int], keep: bool) -> tuple[list[Block], list[str]]:
    """The blocks to write, and the texts left out."""
    mark_margins(page)
    found = [block for block in page.blocks if id(block) in running]
    if not keep:
        return [block for block in page.blocks if id(block) not in running], [*map(text_of, found), page.watermark]
    for block in found:
        if isinstance(block, Paragraph):
            block.look.role = "margin"
    watermark = [Paragraph([Text(page.watermark)], Look(role="margin"))] if page.watermark else []
    return [*page.blocks, *watermark], []
