"""The evidence that a table goes on from the one before, and that a page break has split a row."""

import re
from collections import defaultdict
from statistics import median

from pdf_to_md.document import Block, Cell, Paragraph, Table, cell_text, plain_text
from pdf_to_md.geometry import Box
from pdf_to_md.pdf.layout.roles import SLIDE_TYPE
from pdf_to_md.pdf.tables.phrases import NO_VALUE, NUMBER
from pdf_to_md.structure.markers import split_marker

MAX_HEADER_ROWS = 5
FOOT_MARGIN = 0.2  # share of a page under its text, at the most
TALL_ROW = 90.0  # points; a row of some six lines seldom ends just where the page does
ROOM = 0.6  # ems; a cell of one line, centred beside two, ends this much higher
LABEL_LETTERS = 12  # a shorter text is a label or a value, which no page break cuts
SENTENCE_END = re.compile(r"[.!?。:][\"'”’)\]]*$|[다요함음임됨]$")


def rows_of(cells: list[Cell], count: int) -> list[list[Cell]]:
    """The filled cells that start in each of the first rows."""
    rows = defaultdict(list)
    for cell in cells:
        if cell.row >= count:
            break
        if cell_text(cell):
            rows[cell.row].append(cell)
    return [rows[row] for row in range(count)]


def repeated_rows(upper: Table, lower: Table) -> int:
    """How many of the first rows the two have in common."""
    limit = min(MAX_HEADER_ROWS, len(lower.row_heights) - 1)
    a, b = ([["".join(cell_text(c).split()) for c in row] for row in rows_of(t.cells, limit)] for t in (upper, lower))
    count = next((row for row in range(limit) if a[row] != b[row]), limit)
    while count and (not a[count - 1] or any(c.row < count < c.row + c.row_span for c in lower.cells)):
        count -= 1
    return count


def has_own_header(upper: Table, foot: list[Cell], lower: Table) -> bool:
    """Whether the lower table opens with titles: bold over plain text, or words where figures stand around."""
    first, second, third = rows_of(lower.cells, 3)
    if len(first) < 2:
        return False
    bold = [all(map(_is_bold, row)) for row in (first, second, third, [cell for cell in foot if cell_text(cell)])]
    if bold[0] and not all(bold[1:]) and any(map(_is_bold, rows_of(upper.cells, 1)[0])):
        return True
    figures = {cell.column for cell in foot if _is_value(cell)} & {c.column for c in second + third if _is_value(c)}
    return bool(figures) and all(not _is_value(cell) for cell in first) and any(c.column in figures for c in first)


def is_on_slide(table: Table) -> bool:
    """Nothing flows from one slide to the next. Its type is far larger, for its page, than that of a sheet."""
    sizes = [block.look.size for cell in table.cells for block in cell.blocks if type(block) is Paragraph]
    return bool(sizes) and median(sizes) >= SLIDE_TYPE * table.page_height


def reaches_foot(upper: Table, lower: Table, first_row: int) -> bool:
    """Whether the next row would not have fitted under the upper table."""
    needed = max(sum(lower.row_heights[: cell.row + cell.row_span]) for cell in lower.cells if cell.row <= first_row)
    return upper.box is not None and upper.box.y1 + needed >= (1 - FOOT_MARGIN) * upper.page_height


def is_split_row(pairs: list[tuple[Cell, Cell | None]], part: Table, at_foot: bool) -> bool:
    """Whether the first row of a page ends the last row of the part before. A pair is a cell and the one under it."""
    height = part.row_heights[-1]
    both = [(upper, lower) for upper, lower in pairs if lower and cell_text(upper) and cell_text(lower)]
    foot = part.box.y1 if part.box else 0.0
    if any(_is_value(upper) and _is_value(lower) or _is_centred(upper, foot - height, foot) for upper, lower in both):
        return False
    if len(both) > 1 and all(cell_text(lower)[0].isupper() for _, lower in both) and both[0][0] is pairs[0][0]:
        return False
    lowest = max((_foot_of(upper) for upper, _ in both), default=0.0)
    if height < TALL_ROW and any(_has_ended(upper, lowest) for upper, _ in both):
        return False
    ended = [upper for upper, lower in pairs if lower is None and upper.row_span == 1]
    if ended and any(lower is not None and lower.row_span == 1 for _, lower in pairs):
        return True
    if at_foot and height > part.page_height / 2:
        return True
    if any(max(len(cell_text(upper)), len(cell_text(lower))) < LABEL_LETTERS for upper, lower in both):
        return False
    if any(lower and cell_text(lower) and not upper.blocks for upper, lower in pairs):
        return False
    if any(runs_on(upper.blocks[-1], lower.blocks[0]) and _lines(upper) > 1 for upper, lower in both):
        return True
    first_upper, first_lower = pairs[0]
    unlabelled = bool(first_upper.blocks) and (first_lower is None or not first_lower.blocks)
    wordy = any(len(cell_text(upper)) > 3 * LABEL_LETTERS for upper, _ in both)
    return wordy and ((unlabelled and first_upper.row_span == 1) or (at_foot and height > TALL_ROW))


def _foot_of(cell: Cell) -> float:
    box = getattr(cell.blocks[-1], "box", None)
    return float(box.y1) if box else 0.0


def _has_ended(cell: Cell, lowest: float) -> bool:
    """A cell that runs over fills its row to the last line, but for the blank lines of a tall one."""
    last = cell.blocks[-1]
    return type(last) is Paragraph and lowest - _foot_of(cell) > ROOM * last.look.size


def _is_centred(cell: Cell, top: float, foot: float) -> bool:
    """Text with room to spare above and below it has not run out of its cell."""
    match cell.blocks[0], cell.blocks[-1]:
        case Paragraph(box=Box() as first, look=look), Paragraph(box=Box() as last) if cell.row_span == 1:
            return min(first.y0 - top, foot - last.y1) > 1.5 * look.size
    return False


def runs_on(upper: Block, lower: Block) -> bool:
    if type(upper) is not Paragraph or type(lower) is not Paragraph:
        return False
    end, start = plain_text(upper.inlines).rstrip(), plain_text(lower.inlines)
    return not SENTENCE_END.search(end) and not split_marker(start)[0] and (upper.look.open_end or start[:1].islower())


def _lines(cell: Cell) -> int:
    return sum(block.look.lines for block in cell.blocks if type(block) is Paragraph)


def _is_bold(cell: Cell) -> bool:
    return all(block.look.bold for block in cell.blocks if type(block) is Paragraph)


def _is_value(cell: Cell) -> bool:
    text = cell_text(cell)
    return bool(NUMBER.fullmatch(text) or NO_VALUE.fullmatch(text))
