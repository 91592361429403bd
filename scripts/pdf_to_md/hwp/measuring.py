"""Measures text, objects and tables by the lines that Hancom Office saved, and makes a table's cells a sound grid."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from operator import attrgetter

from pdf_to_md.hwp.allowance import check_table_size
from pdf_to_md.hwp.hwp_model import Drawing, Line, SourceCell, SourceParagraph, SourceTable

SLACK = 300  # three points: borders and rounding
NEAR = 2000  # a paragraph's space above is rarely more than twenty points


@dataclass(slots=True)
class Cut:
    """A place where saved lines start again from the top, and the height of the part that starts there."""

    paragraph: SourceParagraph
    position: int
    height: int = 0


def text_height(paragraphs: list[SourceParagraph]) -> int:
    """Of a cell's content. Where it goes on to a new page, the saved lines start again from the top."""
    if len(paragraphs) == 1 and len(lines := paragraphs[0].lines) < 2 and not paragraphs[0].has_controls:
        return lines[0][1] + lines[0][2] if lines else 0
    total = bottom = 0
    last: Line | None = None
    for paragraph in paragraphs:
        for line in paragraph.lines:
            if last and line[1] <= last[1] + last[2] and restarts(last, line, line is not paragraph.lines[0]):
                total, bottom = total + bottom, 0
            last = line
            if line[1] + line[2] > bottom:
                bottom = line[1] + line[2]
        if paragraph.has_controls and paragraph.lines:
            for block in pushing_objects(paragraph):
                bottom = max(bottom, paragraph.lines[0][1] + max(block.placement.top, 0) + object_height(block))
    return total + bottom


def restarts(last: Line, line: Line, same_paragraph: bool) -> bool:
    """Whether a line is in a later column or page than the one before."""
    _, last_top, last_height, spacing, last_left, _ = last
    top = line[1]
    if top < last_top or top >= NEAR:  # empty lines that are hidden at the foot of a page share one top
        return top < last_top
    if same_paragraph:  # beside a picture a line has two pieces
        return top == last_top and last_height > NEAR and line[4] <= last_left
    return top < last_top + (last_height + min(spacing, 0)) // 2


def cuts_in(paragraphs: list[SourceParagraph]) -> list[Cut]:
    cuts: list[Cut] = []
    last: Line | None = None
    for paragraph in paragraphs:
        for index, line in enumerate(paragraph.lines):
            if last and restarts(last, line, same_paragraph=index > 0):
                cuts.append(Cut(paragraph, line[0]))
            if cuts:
                cuts[-1].height = line[1] + line[2]
            last = line
    return cuts


def pushing_objects(paragraph: SourceParagraph) -> Iterator[SourceTable | Drawing]:
    """The floating objects that take up room of their own below the paragraph's top."""
    for _, _, content in paragraph.pieces:
        if isinstance(content, SourceTable | Drawing):
            placement = content.placement
            if not placement.inline and placement.pushes_text and placement.anchor == "paragraph":
                yield content


def object_height(block: SourceTable | Drawing) -> int:
    body = sum(block.row_heights) if isinstance(block, SourceTable) else block.placement.height
    caption = text_height(block.caption.paragraphs) if block.caption else 0
    return block.placement.margin_above + body + caption + block.placement.margin_below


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
