"""Find the tables of one page."""

from pdf_to_md.document import Block, Cell, Picture, Table
from pdf_to_md.pdf.model import Snapshot, Span
from pdf_to_md.pdf.tables.clips import clip_grids
from pdf_to_md.pdf.text.lines import build_lines
from pdf_to_md.pdf.text.paragraphs import build_paragraphs
from pdf_to_md.pdf.text.spans import partition


def find_tables(
    snapshot: Snapshot, spans: list[Span], pictures: list[Picture]
) -> tuple[list[Table], list[Span], list[Picture]]:
    """The tables, and the spans and pictures that they did not take."""
    tables = []
    for grid in clip_grids(snapshot) if "Hancom" in snapshot.producer else []:
        boxes = [grid.box_of(slot) for slot in grid.slots]
        parts, spans = partition(spans, boxes)
        cells = []
        for slot, box, part in zip(grid.slots, boxes, parts, strict=True):
            blocks: list[Block] = [*build_paragraphs(build_lines(part, snapshot), box, snapshot, in_cell=True)]
            cells.append(Cell(slot.row, slot.column, blocks, slot.row_span, slot.column_span))
        if any(parts):
            tables.append(Table(cells, box=grid.box, column_edges=tuple(grid.xs)))
    return tables, spans, pictures
