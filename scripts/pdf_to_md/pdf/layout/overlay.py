"""A picture of a page, with what the reader made of it drawn on top."""

from collections.abc import Sequence
from itertools import accumulate

import pymupdf

from pdf_to_md.core.document import Block, Picture, Table, walk
from pdf_to_md.core.geometry import Box, union
from pdf_to_md.pdf.engine.rendering import render
from pdf_to_md.pdf.page_model import Snapshot

LONG_SIDE = 1600  # pixels; small print stays legible
BLUE, RED, ORANGE, GREEN = (0, 0.3, 1), (0.9, 0, 0), (1, 0.5, 0), (0, 0.55, 0)
NUMBER_SIZE = 8  # points


def box_of(block: Block) -> Box | None:
    boxes = [box for part in walk([block]) if (box := getattr(part, "box", None))]
    return union(boxes) if boxes else None


def overlay(snapshot: Snapshot, regions: Sequence[Box], blocks: Sequence[Block]) -> bytes:
    """A PNG. Regions are blue, tables red, pictures orange and text green. Blocks are numbered as they are read."""
    zoom = LONG_SIDE / max(snapshot.width, snapshot.height)
    page = pymupdf.open().new_page(width=snapshot.width, height=snapshot.height)
    page.insert_image(page.rect, pixmap=render(snapshot, snapshot.box, zoom))
    for region in regions:
        page.draw_rect(region.grown(2), color=BLUE, dashes="[3] 0")
    for number, block in enumerate(blocks, 1):
        if box := box_of(block):
            colour = RED if isinstance(block, Table) else ORANGE if isinstance(block, Picture) else GREEN
            page.draw_rect(box, color=colour, width=0.5)
            corner = max(0, box.x0 - pymupdf.get_text_length(f"{number} ", fontsize=NUMBER_SIZE)), box.y0 + NUMBER_SIZE
            page.insert_text(corner, str(number), fontsize=NUMBER_SIZE, color=colour)
    for table in walk(blocks):
        if isinstance(table, Table) and (box := table.box):
            for x in table.column_edges:
                page.draw_line((x, box.y0), (x, box.y1), color=RED, width=0.5)
            for y in accumulate(table.row_heights, initial=box.y0):
                page.draw_line((box.x0, y), (box.x1, y), color=RED, width=0.5)
    return bytes(page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom)).tobytes("png"))
