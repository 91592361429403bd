"""Joins the parts of a table that crosses pages or columns: the header once, and a split row made whole."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from pdf_to_md.core.document import (
    Block,
    Cell,
    Note,
    PageBreak,
    Paragraph,
    Table,
    Text,
    Wrap,
    cell_text,
    plain_text,
    walk,
)
from pdf_to_md.core.geometry import Box
from pdf_to_md.core.rules import NO, YES, Rules
from pdf_to_md.language.markers import split_marker
from pdf_to_md.language.sentences import has_korean_ending, is_sentence_end
from pdf_to_md.pdf.page_model import SLIDE_TYPE
from pdf_to_md.pdf.tables.grid import Slot, distinct, tiled
from pdf_to_md.pdf.tables.phrases import NO_VALUE, NUMBER

SAME_EDGE = 2.5  # points by which a drawn column edge may differ from page to page
SAME_GUTTER = 0.06  # share of the table's width by which an edge that is only white space may
LAST_LINE = 24.0  # points; a table that ends this near the lowest one has filled its page

MAX_HEADER_ROWS = 5
FOOT_MARGIN = 0.2  # share of a page under its text, at the most
TALL_ROW = 90.0  # points; a row of some six lines seldom ends just where the page does
ROOM = 0.6  # ems; a cell of one line, centred beside two, ends this much higher
LABEL_LETTERS = 12  # a shorter text is a label or a value, which no page break cuts


@dataclass(slots=True)
class Chain:
    """A table that may go on."""

    table: Table
    last_part: Table  # tells where on its page the table has got to
    foot: list[Cell]  # the cells that reach its last row
    marked: Cell | None = None  # the cell that holds its last page break


def join_tables(blocks: list[Block]) -> list[Block]:
    lowest = max((block.box.y1 for block in blocks if isinstance(block, Table | Paragraph) and block.box), default=0.0)
    joined: list[Block] = []
    chain: Chain | None = None
    page: PageBreak | None = None
    for block in blocks:
        if type(block) is Table:
            if chain and _extend(chain, block, page, lowest):
                if page:
                    del joined[next(i for i in reversed(range(len(joined))) if joined[i] is page)]
                page = None
                continue
            chain, page = Chain(block, block, _foot(block.cells, len(block.row_heights))), None
        elif type(block) is PageBreak and page is None:
            page = block
        elif not (type(block) is Note or (type(block) is Paragraph and block.look.role == "margin")):
            chain = None
        joined.append(block)
    for table in walk(joined):
        if type(table) is Table:
            _fill_holes(table)
    return joined


def _foot(cells: list[Cell], rows: int) -> list[Cell]:
    return sorted((cell for cell in cells if cell.row + cell.row_span == rows), key=lambda cell: cell.column)


def _has_holes(table: Table) -> bool:
    area = sum(cell.row_span * cell.column_span for cell in table.cells)
    return area < len(table.row_heights) * (len(table.column_edges) - 1)


def _fill_holes(table: Table) -> None:
    if table.row_heights and _has_holes(table):
        cells = {Slot(c.row, c.column, c.row_span, c.column_span): c for c in table.cells}
        slots = tiled(cells, len(table.row_heights), len(table.column_edges) - 1)
        table.cells = [cells.get(slot) or Cell(slot.row, slot.column, []) for slot in slots]


def _extend(chain: Chain, lower: Table, page: PageBreak | None, lowest: float) -> bool:
    """Add the lower table to the chain, if it goes on from it."""
    upper, above, below = chain.table, chain.last_part.box, lower.box
    if not (above and below and upper.row_heights and lower.row_heights):
        return False
    if page is None and not (below.x0 >= above.x1 and below.y1 > 0 and below.y0 < above.y1):
        return False
    repeated = repeated_rows(upper, lower)
    broken = _has_holes(lower)
    edges = _matched_edges(upper.column_edges, lower.column_edges, bool(repeated), broken)
    if edges is None:
        return False
    if not broken:
        if not reaches_foot(chain.last_part, lower, repeated) and not (repeated and page):
            return False
        if not repeated and (page is None and below.y0 >= above.y0 or len(edges) < 3 or len(upper.cells) < 3):
            return False
        if not repeated and (has_own_header(upper, chain.foot, lower) or is_on_slide(lower)):
            return False
    _share_edges(upper, lower, edges)
    _append(chain, lower, repeated, page, above.y1 > lowest - LAST_LINE)
    return True


def _matched_edges(upper: Sequence[float], lower: Sequence[float], repeated: bool, broken: bool) -> list[float] | None:
    """The lower table's edges as they lie in the upper one; None when the columns are not the same."""
    width = upper[-1] - upper[0]
    shifted = [x + upper[0] - lower[0] for x in lower]  # facing pages have different margins
    if len(upper) == len(lower):
        miss = max(abs(a - b) for a, b in zip(upper, shifted, strict=True))
        if miss <= SAME_EDGE or (repeated and not broken) or (miss <= SAME_GUTTER * width and len(upper) > 4):
            return list(upper)
    for placed in (list(lower), shifted) if broken else (shifted,):
        nearest = [min(upper, key=lambda edge: abs(edge - x)) for x in placed]
        edges = [edge if abs(edge - x) <= SAME_EDGE else x for edge, x in zip(nearest, placed, strict=True)]
        shared = len(set(edges) & set(upper))
        whole = edges[0] == upper[0] and edges[-1] == upper[-1]
        if len(set(edges)) < len(edges):
            edges = [x if edges.count(edge) > 1 else edge for edge, x in zip(edges, placed, strict=True)]
        if (broken or repeated) and (whole or (edges[0] in upper and edges[-1] in upper)):
            return edges
        if whole and shared > 2 and shared >= 0.75 * min(len(upper), len(lower)):
            return edges
    return None


def _share_edges(upper: Table, lower: Table, lower_edges: list[float]) -> None:
    edges = tuple(distinct([*upper.column_edges, *lower_edges], 0))
    for table, own in ((upper, upper.column_edges), (lower, tuple(lower_edges))):
        if own != edges:
            places = [bisect_right(edges, x) - 1 for x in own]
            for cell in table.cells:
                cell.column, end = places[cell.column], places[cell.column + cell.column_span]
                cell.column_span = end - cell.column
        table.column_edges = edges


def _append(chain: Chain, lower: Table, repeated: int, page: PageBreak | None, at_foot: bool) -> None:
    upper = chain.table
    cells = [cell for cell in lower.cells if cell.row >= repeated]
    free = {id(cell): _free_rows(cell, cells, len(lower.row_heights)) - repeated for cell in chain.foot}
    first_row = {(cell.column, cell.column_span): cell for cell in cells if cell.row == repeated}
    pairs = [(cell, first_row.get((cell.column, cell.column_span))) for cell in chain.foot]
    matched = sum(below is not None for _, below in pairs) == len(first_row) > 0
    split = matched and IS_SPLIT_ROW.decide(RowAtBreak(pairs, chain.last_part, at_foot))
    fresh = [cell for cell in cells if cell.row > repeated or not split]
    if page and fresh:
        chain.marked = fresh[0]
        fresh[0].blocks.insert(0, page)
    elif page:
        _mark_inside(chain, pairs, page)
    for cell, below in pairs:
        if split and below:
            _merge_blocks(cell.blocks, below.blocks)
            cell.row_span += below.row_span - 1
        elif free[id(cell)] > 0:
            cell.row_span += free[id(cell)] - split
    for cell in fresh:
        cell.row += len(upper.row_heights) - repeated - split
    upper.cells += fresh
    upper.row_heights += lower.row_heights[repeated + split :]
    upper.header_rows = max(upper.header_rows, repeated)
    chain.foot, chain.last_part = _foot(chain.foot + fresh, len(upper.row_heights)), lower


def _free_rows(upper: Cell, cells: list[Cell], rows: int) -> int:
    """The row of the first cell under this one: a hole above it is the rest of this cell."""
    end = upper.column + upper.column_span
    return next(
        (cell.row for cell in cells if cell.column < end and upper.column < cell.column + cell.column_span), rows
    )


def _mark_inside(chain: Chain, pairs: list[tuple[Cell, Cell | None]], page: PageBreak) -> None:
    """No cell starts on the page, so its break goes into one that goes on, after any break that came before."""
    places = {id(cell): index for index, cell in enumerate(chain.table.cells)}
    earliest = places.get(id(chain.marked), 0)
    for cell, below in reversed(pairs):
        if below and below.blocks and places[id(cell)] >= earliest:
            below.blocks.insert(0, page)
            chain.marked = cell
            return
    chain.marked = chain.table.cells[-1]
    chain.marked.blocks.append(page)


def _merge_blocks(upper: list[Block], lower: list[Block]) -> None:
    breaks = [block for block in lower[:1] if type(block) is PageBreak]
    match upper[-1:], lower[len(breaks) :]:
        case [Paragraph() as end], [Paragraph() as start, *rest] if runs_on(end, start):
            end.inlines += [Text(" ", wrap=Wrap.UNKNOWN), *breaks, *start.inlines]
            end.look.open_end = start.look.open_end
            upper += rest
        case [Table() as end], [Table() as start, *rest]:
            chain = Chain(end, end, _foot(end.cells, len(end.row_heights)))
            repeated = repeated_rows(end, start)
            if not breaks and (edges := _matched_edges(end.column_edges, start.column_edges, bool(repeated), False)):
                _share_edges(end, start, edges)
                _append(chain, start, repeated, None, False)
                upper += rest
            else:
                upper += lower
        case _:
            upper += lower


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


class RowAtBreak:
    """The last row of a table's part, and the first row of the next. A pair is a cell and the one under it."""

    def __init__(self, pairs: list[tuple[Cell, Cell | None]], part: Table, at_foot: bool) -> None:
        self.pairs, self.part, self.at_foot, self.height = pairs, part, at_foot, part.row_heights[-1]
        self.both = [(upper, lower) for upper, lower in pairs if lower and cell_text(upper) and cell_text(lower)]

    def subject(self) -> tuple[Box | None, str]:
        return None, " | ".join(cell_text(upper) for upper, _ in self.pairs)

    def has_room_to_spare(self) -> bool:
        foot = self.part.box.y1 if self.part.box else 0.0
        return any(_is_centred(upper, foot - self.height, foot) for upper, _ in self.both)

    def opens_with_capitals(self) -> bool:
        has_label = len(self.both) > 1 and self.both[0][0] is self.pairs[0][0]
        return has_label and all(cell_text(lower)[0].isupper() for _, lower in self.both)

    def has_ended(self) -> bool:
        lowest = max((_foot_of(upper) for upper, _ in self.both), default=0.0)
        return self.height < TALL_ROW and any(_has_ended(upper, lowest) for upper, _ in self.both)

    def has_holes(self) -> bool:
        """Hancom Office leaves out a cell that has no text left for the next page."""
        ended = any(lower is None and upper.row_span == 1 for upper, lower in self.pairs)
        return ended and any(lower is not None and lower.row_span == 1 for _, lower in self.pairs)

    def is_long_text(self) -> bool:
        upper, lower = self.pairs[0]
        unlabelled = bool(upper.blocks) and not (lower and lower.blocks) and upper.row_span == 1
        wordy = any(len(cell_text(cell)) > 3 * LABEL_LETTERS for cell, _ in self.both)
        return wordy and (unlabelled or (self.at_foot and self.height > TALL_ROW))


IS_SPLIT_ROW = Rules[RowAtBreak](
    "page break splits a table row",
    (NO, "a figure under a figure", lambda r: any(all(map(_is_value, pair)) for pair in r.both)),
    (NO, "a cell has room to spare", RowAtBreak.has_room_to_spare),
    (NO, "each cell opens with a capital", RowAtBreak.opens_with_capitals),
    (NO, "a cell ends above the others", RowAtBreak.has_ended),
    (YES, "some cells are left out", RowAtBreak.has_holes),
    (YES, "it fills half a page", lambda r: r.at_foot and r.height > r.part.page_height / 2),
    (NO, "a label under a label", lambda r: any(all(len(cell_text(c)) < LABEL_LETTERS for c in p) for p in r.both)),
    (NO, "text under an empty cell", lambda r: any(b and cell_text(b) and not a.blocks for a, b in r.pairs)),
    (YES, "a cell reads on", lambda r: any(runs_on(a.blocks[-1], b.blocks[0]) and _lines(a) > 1 for a, b in r.both)),
    (YES, "long text goes on", RowAtBreak.is_long_text),
)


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
    ended = is_sentence_end(end) or has_korean_ending(end)
    return not ended and not split_marker(start)[0] and (upper.look.open_end or start[:1].islower())


def _lines(cell: Cell) -> int:
    return sum(block.look.lines for block in cell.blocks if type(block) is Paragraph)


def _is_bold(cell: Cell) -> bool:
    return all(block.look.bold for block in cell.blocks if type(block) is Paragraph)


def _is_value(cell: Cell) -> bool:
    text = cell_text(cell)
    return bool(NUMBER.fullmatch(text) or NO_VALUE.fullmatch(text))
