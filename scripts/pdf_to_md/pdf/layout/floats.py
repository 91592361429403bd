"""Figures and tables that stand side by side, each kept together with its title and its credit."""

from itertools import pairwise
from math import inf

from pdf_to_md.core.geometry import Box, union
from pdf_to_md.language.captions import UNITS, belongs_to_a_figure
from pdf_to_md.pdf.layout.figure_bounds import MIN_DRAWING, NEXT_LINE
from pdf_to_md.pdf.layout.reading_order import SAME_SIZE, Abreast, Band, Column, Item, bands_of, lines_of
from pdf_to_md.pdf.layout.regions import TITLE_GAP
from pdf_to_md.pdf.page_model import Line

TITLE_ROWS = 2
LEVEL_SHARE = 0.6  # of a row's height that each float fills; else they stand in columns of their own
MOST_BLOCKS = 60  # more are the icons or the cells of something else


def with_rows_of_floats(items: list[Item], em: float) -> list[Item]:
    """The items, with each row of floats as one. A row that the text of columns was drawn through stays as it is."""
    blocks = [i for i in items if i.order is None and min(i.box.width, i.box.height) >= MIN_DRAWING * em]
    for band in bands_of(blocks) if len(blocks) <= MOST_BLOCKS else ():
        boxes = [item.box for item in band.items]
        if len(boxes) < 2 or any(a.x1 - em > b.x0 for a, b in pairwise(boxes)):
            continue
        if min(box.height for box in boxes) < LEVEL_SHARE * (band.bottom - band.top):
            continue
        lefts = [-inf, *(box.x1 - em for box in boxes[:-1])]
        rights = [*(box.x0 + em for box in boxes[1:]), inf]
        groups: list[list[Item]] = []
        for block, left, right in zip(band.items, lefts, rights, strict=True):
            lane = [i for i in items if isinstance(i.content, Line) and left <= i.box.x0 and i.box.x1 <= right]
            lane = [i for i in lane if i.box.gap_across(block.box) < TITLE_GAP * em]
            lane = [i for i in lane if not any(i is taken for group in groups for taken in group)]
            groups.append([*_title(block.box, lane, em), block, *_credit(block.box, lane, em)])
        held = {id(item) for group in groups for item in group}
        rest = [item for item in items if id(item) not in held]
        whole = union(item.box for group in groups for item in group)
        orders = [item.order for group in groups for item in group if item.order is not None]
        if all(len(group) > 1 for group in groups) and not any(
            whole.holds_centre(i.box)
            or (i.order is not None and min(orders) < i.order < max(orders) and not _is_credit(i))
            for i in rest
        ):
            columns = [Column(group, union(item.box for item in group)) for group in groups]
            items = [*rest, Item(whole, Abreast(columns))]
    return items


def _is_credit(item: Item) -> bool:
    return isinstance(item.content, Line) and belongs_to_a_figure(item.content.text)


def _title(block: Box, lane: list[Item], em: float) -> list[Item]:
    above = [item for item in lane if item.box.centre[1] < block.y0 + em]
    rows = _adjoining(bands_of(above)[::-1], block, em)
    return [] if len(rows) > TITLE_ROWS else [item for row in rows for item in row]


def _credit(block: Box, lane: list[Item], em: float) -> list[Item]:
    below = [item for item in lane if item.box.centre[1] > block.y1 - em]
    rows = _adjoining(bands_of(below), block, em)
    first = rows[0][0] if rows else None
    is_centred = first and len(rows) <= TITLE_ROWS and abs(first.box.centre[0] - block.centre[0]) < em
    return [item for row in rows for item in row] if first and (is_centred or _is_credit(first)) else []


def _adjoining(bands: list[Band], block: Box, em: float) -> list[list[Item]]:
    """The rows of the paragraph that is next to the block. `bands` run away from it."""
    if not bands or max(bands[0].top - block.y1, block.y0 - bands[0].bottom) > TITLE_GAP * em:
        return []
    rows = [bands[0].items]
    for near, far in pairwise(bands):
        a, b = lines_of(near.items)[0], lines_of(far.items)[0]
        is_units = UNITS.match(a.text)
        if abs(a.baseline - b.baseline) > NEXT_LINE * b.size or (abs(a.size - b.size) > SAME_SIZE and not is_units):
            break
        if a.bold != b.bold and not is_units:
            break
        rows.append(far.items)
    return rows
