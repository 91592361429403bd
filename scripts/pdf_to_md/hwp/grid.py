"""Makes a table's cells a sound grid, and measures its rows and columns."""

from itertools import accumulate
from operator import attrgetter

from pdf_to_md.hwp.heights import text_height
from pdf_to_md.hwp.limits import check_table_size
from pdf_to_md.hwp.model import SourceCell, SourceParagraph, SourceTable


def settle(table: SourceTable) -> SourceTable:
    cells = table.cells
    if not cells:
        return table
    cells.sort(key=attrgetter("row", "column"))
    rows, columns = separate(cells)
    heights, tall_cells = [0] * rows, []
    widths: dict[tuple[int, int], int] = {}
    for cell in cells:
        if not cell.paragraphs:  # a page may have to begin in it
            cell.paragraphs.append(SourceParagraph(-1, -1, (), ()))
        height = text_height(cell.paragraphs) + table.padding
        if cell.height > height:
            height = cell.height
        if cell.row_span > 1:
            tall_cells.append((cell.row, cell.row + cell.row_span, height))
        elif height > heights[cell.row]:
            heights[cell.row] = height
        widths[cell.column, cell.column_span] = cell.width
    for start, end, height in sorted(tall_cells, key=lambda span: span[1] - span[0]):
        heights[end - 1] += max(0, height - sum(heights[start:end]))
    edges = [0] * (columns + 1)
    for (column, span), width in sorted(widths.items()):
        edges[column + span] = edges[column + span] or edges[column] + width
    table.row_heights, table.column_edges = heights, list(accumulate(edges, max))
    return table


def separate(cells: list[SourceCell]) -> tuple[int, int]:
    """Moves a cell that lies on another to the right, so that neither hides. Returns the rows and the columns."""
    busy_until: list[int] = []  # for each column, the first row that is free
    for cell in cells:
        row, column = cell.row, cell.column
        if cell.column_span == 1 == cell.row_span and 0 <= column < len(busy_until) and busy_until[column] == row:
            busy_until[column] = row + 1
            continue
        end = column + cell.column_span
        if 0 <= column < end and cell.row_span > 0 and busy_until[column:end].count(row) == cell.column_span:
            busy_until[column:end] = [row + cell.row_span] * cell.column_span
            continue
        row = cell.row = max(row, 0)
        column, cell.row_span, span = max(column, 0), max(cell.row_span, 1), max(cell.column_span, 1)
        while column < len(busy_until) and busy_until[column] > row:
            column += 1
        span = next((i for i, until in enumerate(busy_until[column : column + span]) if until > row), span)
        check_table_size(row + cell.row_span, max(column + span, len(busy_until)), len(cells))
        busy_until += [0] * (column - len(busy_until))
        busy_until[column : column + span] = [row + cell.row_span] * span
        cell.column, cell.column_span = column, span
    check_table_size(max(busy_until), len(busy_until), len(cells))
    return max(busy_until), len(busy_until)


def header_rows(table: SourceTable) -> int:
    """How many rows at the top the author marked as the header."""
    count = 0
    for cell in table.cells:
        if cell.row > count:
            break
        if cell.is_header:
            count = max(count, cell.row + cell.row_span)
    return count if count < len(table.row_heights) else 0
