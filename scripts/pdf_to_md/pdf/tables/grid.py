"""A table as geometry alone: the lines between its rows and columns, and the cells that lie on them."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pdf_to_md.core.geometry import Box

FRAME_SHARE = 0.5  # a cell that takes more of the page is the page's frame


class Slot(NamedTuple):
    row: int
    column: int
    row_span: int = 1
    column_span: int = 1


@dataclass(slots=True)
class Grid:
    xs: list[float]
    ys: list[float]
    slots: list[Slot]  # in row order; they never overlap
    header_rows: int = 0  # 0 where the geometry does not tell
    texts: dict[Slot, Box] = field(default_factory=dict)  # where a cell's text lies, when no rules bound it
    box: Box = field(init=False)

    def __post_init__(self) -> None:
        self.box = Box(self.xs[0], self.ys[0], self.xs[-1], self.ys[-1])

    def box_of(self, slot: Slot) -> Box:
        row, column, rows, columns = slot
        return Box(self.xs[column], self.ys[row], self.xs[column + columns], self.ys[row + rows])


def distinct(values: Iterable[float], tolerance: float) -> list[float]:
    """The values in order, each run of near ones given by its first."""
    kept: list[float] = []
    for value in sorted(values):
        if not kept or value - kept[-1] > tolerance:
            kept.append(value)
    return kept


def grid_of(boxes: list[Box], tolerance: float, with_holes: Box | None = None) -> Grid:
    """The grid that has these cells. Gaps become empty cells, unless the bounds of a grid with holes are given."""
    framed = [*boxes, with_holes] if with_holes else boxes
    xs = distinct({x for box in framed for x in (box.x0, box.x1)}, tolerance)
    ys = distinct({y for box in framed for y in (box.y0, box.y1)}, tolerance)
    slots = []
    for box in boxes:
        row, column = bisect_right(ys, box.y0) - 1, bisect_right(xs, box.x0) - 1
        slots.append(Slot(row, column, bisect_right(ys, box.y1) - 1 - row, bisect_right(xs, box.x1) - 1 - column))
    whole = tiled(slots, len(ys) - 1, len(xs) - 1)
    return Grid(xs, ys, sorted(set(whole) & set(slots)) if with_holes else whole)


def tiled(slots: Iterable[Slot], rows: int, columns: int) -> list[Slot]:
    """The slots, with empty ones in the gaps. Of two that overlap the first stays."""
    taken = [bytearray(columns) for _ in range(rows)]
    kept = []
    for slot in slots:
        row, column, height, width = slot
        lines = taken[row : row + height]
        if width and lines and not any(1 in line[column : column + width] for line in lines):
            kept.append(slot)
            for line in lines:
                line[column : column + width] = b"\1" * width
    for row, line in enumerate(taken):
        if 0 in line:
            kept += [Slot(row, column) for column, used in enumerate(line) if not used]
    return sorted(kept)


def collide(a: Box, b: Box) -> bool:
    return a.overlap(b) > 0.1 * min(a.area, b.area)
