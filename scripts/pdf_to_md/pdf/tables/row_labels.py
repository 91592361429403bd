"""The indentation of a statement's row labels."""

from bisect import bisect_right

from pdf_to_md.core.document import Cell, Paragraph, Table, cell_text
from pdf_to_md.core.geometry import Box
from pdf_to_md.pdf.tables.grid import distinct
from pdf_to_md.pdf.tables.phrases import ALIGNED, NUMBER

STEP = 0.4  # ems; authors indent by no less than one space
DEEPEST = 5
MIN_LABELS = 3


def mark_indents(table: Table) -> None:
    """Only where the rows hold figures, and their labels are neither centred nor set flush right."""
    body = [cell for cell in table.cells if cell.row >= table.header_rows]
    labels: list[tuple[Cell, Box, float]] = [
        (cell, first.box, first.look.size)
        for cell in body
        if cell.column == 0 and cell.blocks and type(first := cell.blocks[0]) is Paragraph and first.box
    ]
    if len(labels) < MIN_LABELS:
        return
    size = labels[0][2]
    steps = distinct((box.x0 for _, box, _ in labels), STEP * size)
    middles = distinct((box.centre[0] for _, box, _ in labels), ALIGNED * size)
    ends = distinct((box.x1 for _, box, _ in labels), ALIGNED * size)
    if 1 < len(steps) <= min(DEEPEST + 1, len(middles), len(ends)):
        figures = sum(bool(NUMBER.fullmatch(cell_text(cell))) for cell in body if cell.column)
        for cell, box, _ in labels if 2 * figures >= len(labels) else ():
            cell.indent = bisect_right(steps, box.x0) - 1
