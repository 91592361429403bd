"""The native PDF reader: each page on its own, then the pages as one document."""

from dataclasses import dataclass
from itertools import groupby

import pymupdf

from pdf_to_md.document import Block, Document, Notice, PageBreak
from pdf_to_md.pdf.declared_headings import mark_declared_headings
from pdf_to_md.pdf.layout.crops import image_picture
from pdf_to_md.pdf.layout.order import Item, columns_of, line_item
from pdf_to_md.pdf.model import Line, Snapshot
from pdf_to_md.pdf.tables.find import find_tables
from pdf_to_md.pdf.tables.join import join_tables
from pdf_to_md.pdf.text.flow import join_paragraphs
from pdf_to_md.pdf.text.lines import build_lines
from pdf_to_md.pdf.text.paragraphs import build_paragraphs
from pdf_to_md.structure.arrange import arrange


@dataclass(slots=True)
class PageContent:
    number: int
    blocks: list[Block]
    notices: list[Notice]


def read_page(snapshot: Snapshot) -> PageContent:
    pictures = [image_picture(snapshot, i) for i in snapshot.images if min(i.box.width, i.box.height) > 20]
    tables, spans, pictures = find_tables(snapshot, snapshot.spans, pictures)
    lines = build_lines(spans, snapshot)
    items = [*map(line_item, lines), *(Item(b.box, b) for b in [*tables, *pictures] if b.box)]
    em = sorted(line.size for line in lines)[len(lines) // 2] if lines else 10.0
    blocks: list[Block] = []
    for column in columns_of(items, em):
        for is_text, run in groupby(column.items, lambda item: isinstance(item.content, Line)):
            contents = [item.content for item in run]
            if is_text:
                blocks += build_paragraphs([c for c in contents if isinstance(c, Line)], column.frame, snapshot)
            else:
                blocks += [c for c in contents if not isinstance(c, Line)]
    notices = [Notice("hidden_text", snapshot.number, hidden.text) for hidden in snapshot.hidden]
    return PageContent(snapshot.number, blocks, notices)


def assemble(pages: list[PageContent], pdf: pymupdf.Document, keep_running_text: bool = False) -> Document:
    """Pages in ascending order. Nothing is joined over a page that is missing."""
    blocks: list[Block] = []
    for _, run in groupby(enumerate(pages), lambda entry: entry[1].number - entry[0]):
        blocks += join_paragraphs(join_tables([b for _, page in run for b in (PageBreak(page.number), *page.blocks)]))
    mark_declared_headings(blocks, pdf)
    return Document(arrange(blocks), pdf.page_count, [notice for page in pages for notice in page.notices])
