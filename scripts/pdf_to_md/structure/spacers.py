"""Takes out the empty rows and columns that only space a table. A form's blank fields stay."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from operator import attrgetter, itemgetter, sub

from pdf_to_md.document import Block, Cell, LineBreak, PageBreak, Paragraph, Table, Text, walk

# Nobody can write in a row or a column that is narrower, in points.
MIN_FIELD_HEIGHT = 11.0
MIN_FIELD_WIDTH = 16.0

Extent = Callable[[Cell], tuple[int, int]]
ROWS: Extent = attrgetter("row", "row_span")
COLUMNS: Extent = attrgetter("column", "column_span")


def is_blank(block: Block) -> bool:
    """Whether it shows nothing."""
    if type(block) is Paragraph:
        for inline in block.inlines:
            if inline.text.strip() if type(inline) is Text else type(inline) not in (LineBreak, PageBreak):
                return False
        return True
    if type(block) is Table:
        return not any(map(is_filled, block.cells))
    return type(block) is PageBreak


def is_filled(cell: Cell) -> bool:
    for block in cell.blocks:
        # Most cells open with a word, and a document may have a hundred thousand.
        if (
            type(block) is Paragraph
            and block.inlines
            and type(first := block.inlines[0]) is Text
            and first.text.strip()
        ):
            return True
        if not is_blank(block):
            return True
    return False


def page_breaks(blocks: Iterable[Block]) -> list[Block]:
    found: list[Block] = []
    for block in walk(blocks):
        if type(block) is Paragraph:
            found += [inline for inline in block.inlines if type(inline) is PageBreak]
        elif type(block) is PageBreak:
            found.append(block)
    return found


def column_widths(table: Table) -> list[float]:
    """Empty where the reader does not know them."""
    widths = [right - left for left, right in pairwise(table.column_edges)]
    return widths if len(widths) == max(cell.column + cell.column_span for cell in table.cells) else []


def without_spacers(table: Table, filled_cells: list[Cell]) -> Table:
    """The table, which must have a filled cell, and those nested in it."""
    nesting = {id(cell): cell for cell in table.cells for block in cell.blocks if type(block) is Table}
    for cell in nesting.values():
        cell.blocks = [tidy for block in cell.blocks for tidy in tidy_nested(block)]
    if len(filled_cells) == len(table.cells):
        return table
    has_rows = {cell.row for cell in table.cells} == {cell.row for cell in filled_cells}
    if has_rows and {cell.column for cell in table.cells} == {cell.column for cell in filled_cells}:
        return table
    # A cell that holds a page break is kept, so that the break keeps its place.
    known = set(map(id, filled_cells))
    filled = [cell for cell in table.cells if cell.blocks and (id(cell) in known or page_breaks(cell.blocks))]
    rows = kept_lines(table.cells, filled, ROWS, table.row_heights, MIN_FIELD_HEIGHT)
    widths = [right - left for left, right in pairwise(table.column_edges)]
    columns = kept_lines(table.cells, filled, COLUMNS, widths, MIN_FIELD_WIDTH)
    if all(rows) and all(columns):
        return table
    row_at, column_at = list(accumulate(rows, initial=0)), list(accumulate(columns, initial=0))
    for cell in table.cells:
        cell.row_span = row_at[cell.row + cell.row_span] - row_at[cell.row]
        cell.column_span = column_at[cell.column + cell.column_span] - column_at[cell.column]
        cell.row, cell.column = row_at[cell.row], column_at[cell.column]
    cells = [cell for cell in table.cells if cell.row_span and cell.column_span]
    cells.sort(key=attrgetter("row", "column"))
    header_rows = max(row_at[min(table.header_rows, len(rows))], min(table.header_rows, 1))
    return replace(table, cells=cells, header_rows=header_rows, column_edges=(), row_heights=())


def tidy_nested(block: Block) -> list[Block]:
    if type(block) is not Table:
        return [block]
    filled = list(filter(is_filled, block.cells))
    return [without_spacers(block, filled)] if filled else page_breaks([block])


def kept_lines(
    cells: list[Cell], filled: list[Cell], extent: Extent, sizes: Sequence[float], least: float
) -> list[bool]:
    """For each row (or column), whether it shows something that the one before does not."""
    spans = set(map(extent, cells))
    count = max(map(sum, spans))
    starts, ends = [0] * (count + 1), [0] * (count + 1)
    for (start, span), cells_there in Counter(map(extent, filled)).items():
        starts[start] += cells_there
        ends[start + span] += cells_there
    crossing = accumulate(map(sub, starts[:count], ends))
    # Where one cell ends and others go on, those become neighbours.
    kept = [bool(starts[line] or (ends[line] and others > 1)) for line, others in enumerate(crossing)]
    for start, span in sorted(spans, key=itemgetter(1)):
        if not any(kept[start : start + span]) and (len(sizes) != count or sum(sizes[start : start + span]) >= least):
            kept[start] = True
    return kept
