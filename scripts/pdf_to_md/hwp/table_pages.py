"""Lays a table's rows out over pages."""

from pdf_to_md.hwp.grid import header_rows
from pdf_to_md.hwp.heights import SLACK, cuts_in, text_height
from pdf_to_md.hwp.model import SourceCell, SourceParagraph, SourceTable

MAX_PAGES_IN_ROW = 100  # that its height alone can claim, with no saved line to show for them
PARAGRAPH_END = 1 << 30


def split_table(table: SourceTable, top: int, page_height: int) -> tuple[list[tuple[SourceParagraph, int]], int]:
    """The places where the table goes on to a new page, and where its last row ends.

    A cell whose saved lines start again says exactly where. Other rows move on when they no longer fit.
    """
    placement, heights = table.placement, table.row_heights
    page_top = placement.margin_above + (sum(heights[: header_rows(table)]) if table.repeats_header else 0)
    page_foot = page_height - placement.margin_below
    y = start = top + placement.margin_above
    limit = min(y + placement.height, page_foot)
    rows: list[list[SourceCell]] = [[] for _ in heights]
    for cell in table.cells:
        rows[cell.row].append(cell)
    turns: list[tuple[SourceParagraph, int]] = []
    owed = 0  # pages that have begun, and wait for a cell that starts on them
    for height, cells in zip(heights, rows, strict=True):
        own = [cell.paragraphs for cell in cells if cell.row_span == 1]
        cuts = max(map(cuts_in, own), key=len, default=[]) if height > limit - y or y > start else []
        if not cuts and y + height > limit + SLACK and y > start:
            needed = height if table.splits == "between_rows" else max(map(text_height, own), default=0)
            if y + max(needed - SLACK, SLACK) > limit:
                owed, y, start, limit = owed + 1, page_top, page_top, page_foot
        if cells:
            turns += [(cells[0].paragraphs[0], 0)] * owed
            owed = 0
        y += height
        if cuts:
            turns += [(cut.paragraph, cut.position) for cut in cuts]
            y, start, limit = page_top + cuts[-1].height + table.padding, page_top, page_foot
        elif y > limit + SLACK:
            pages, rest = divmod(y - limit, max(page_foot - page_top, page_height // 2, 1))
            owed, y, start, limit = owed + min(pages + 1, MAX_PAGES_IN_ROW), page_top + rest, page_top, page_foot
    return turns + [(table.cells[-1].paragraphs[-1], PARAGRAPH_END)] * owed, y + placement.margin_below
