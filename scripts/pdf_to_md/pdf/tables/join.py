"""Join the parts of a table that crosses pages or columns: the header once, and a split row made whole."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from pdf_to_md.document import Block, Cell, Note, PageBreak, Paragraph, Table, Text, walk
from pdf_to_md.pdf.tables import continuation
from pdf_to_md.pdf.tables.grid import Slot, distinct, tiled

SAME_EDGE = 2.5  # points by which a drawn column edge may differ from page to page
SAME_GUTTER = 0.06  # share of the table's width by which an edge that is only white space may
LAST_LINE = 24.0  # points; a table that ends this near the lowest one has filled its page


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
    repeated = continuation.repeated_rows(upper, lower)
    broken = _has_holes(lower)
    edges = _matched_edges(upper.column_edges, lower.column_edges, bool(repeated), broken)
    if edges is None:
        return False
    if not broken:
        if not continuation.reaches_foot(chain.last_part, lower, repeated) and not (repeated and page):
            return False
        if not repeated and (page is None and below.y0 >= above.y0 or len(edges) < 3 or len(upper.cells) < 3):
            return False
        if not repeated and (continuation.has_own_header(upper, chain.foot, lower) or continuation.is_on_slide(lower)):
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
    split = matched and continuation.is_split_row(pairs, chain.last_part, at_foot)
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
        case [Paragraph() as end], [Paragraph() as start, *rest] if continuation.runs_on(end, start):
            end.inlines += [Text("\n"), *breaks, *start.inlines]
            end.look.open_end = start.look.open_end
            upper += rest
        case [Table() as end], [Table() as start, *rest]:
            chain = Chain(end, end, _foot(end.cells, len(end.row_heights)))
            repeated = continuation.repeated_rows(end, start)
            if not breaks and (edges := _matched_edges(end.column_edges, start.column_edges, bool(repeated), False)):
                _share_edges(end, start, edges)
                _append(chain, start, repeated, None, False)
                upper += rest
            else:
                upper += lower
        case _:
            upper += lower
