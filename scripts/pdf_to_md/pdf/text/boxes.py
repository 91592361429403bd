"""Check boxes that a flat form draws as little squares beside their labels."""

from bisect import bisect_left, bisect_right
from typing import Any

from pdf_to_md.geometry import Box
from pdf_to_md.pdf.model import Snapshot, Span
from pdf_to_md.pdf.text.drawings import Drawing
from pdf_to_md.pdf.text.forms import TICKED, UNTICKED, set_in
from pdf_to_md.pdf.text.spans import LEVEL

SIDE = (6.0, 16.0)  # points; a chart's markers are smaller, and a table's cells larger
SQUARENESS = 1.5  # points between width and height
LABEL_GAP = 1.5  # ems, at most
MOST_BOXES = 400  # more squares than this are a grid or a plot
WHITE, BLACK = 0.95, 0.15  # the least and the most of any channel
CROSSES = frozenset("xXvV✓✔✗✘×√")


def add_drawn_boxes(snapshot: Snapshot) -> None:
    """Turn the squares into text, and take them and their ticks out of the drawings."""
    small = [
        drawing
        for drawing in snapshot.drawings
        if "seqno" in drawing
        and 2 < (r := drawing["rect"])[2] - r[0] < 1.5 * SIDE[1]
        and 2 < r[3] - r[1] < 1.5 * SIDE[1]
    ]
    squares = {tuple(map(round, drawing["rect"])): drawing for drawing in small if _is_square(drawing)}
    if not 1 < len(squares) <= MOST_BOXES or snapshot.page.first_widget:
        return
    # The keys of a legend are squares too, but come in colours.
    if any(_is_coloured(drawing) for drawing in squares.values()) or all(map(_is_solid, squares.values())):
        return
    spans = sorted((span for span in snapshot.spans if span.direction is LEVEL), key=lambda span: span.box.centre[1])
    middles = [span.box.centre[1] for span in spans]
    outlines = [Box(*square["rect"]) for square in squares.values()]
    taken: set[int] = set()
    for square, box in zip(squares.values(), outlines, strict=True):
        row = spans[bisect_left(middles, box.y0) : bisect_right(middles, box.y1)]
        inside = [span for span in row if span.box.overlap(box.grown(-2))]
        label = _label(box, [span for span in row if span not in inside])
        in_grid = sum(bool(other.overlap(box.grown(1))) for other in outlines) > 1
        if label is None or in_grid or any(span.text.strip() not in CROSSES for span in inside):
            continue
        within = [drawing for drawing in small if box.holds(*Box(*drawing["rect"]).centre)]
        ticked = inside or _is_solid(square) or any(_is_tick(drawing) for drawing in within)
        taken.update(map(id, within + inside))
        cell = Box(box.x0, label.box.y0, box.x1, label.box.y1)
        snapshot.spans += set_in(cell, [TICKED if ticked else UNTICKED], label.size, label.order)
    if taken:
        snapshot.spans = [span for span in snapshot.spans if id(span) not in taken]
        snapshot.drawings = [drawing for drawing in snapshot.drawings if id(drawing) not in taken]


def _is_square(drawing: Drawing) -> bool:
    x0, y0, x1, y1 = drawing["rect"]
    items = drawing["items"]
    closed = items[0][0] in ("re", "qu") if len(items) == 1 else len(items) == 4 and all(map(_is_straight, items))
    return closed and "s" in drawing["type"] and SIDE[0] <= x1 - x0 <= SIDE[1] and abs(x1 - x0 - y1 + y0) < SQUARENESS


def _is_straight(item: tuple[Any, ...]) -> bool:
    return bool(item[0] == "l" and min(abs(item[1][0] - item[2][0]), abs(item[1][1] - item[2][1])) < 0.1)


def _is_solid(drawing: Drawing) -> bool:
    return max(drawing.get("fill") or (1,)) < BLACK


def _is_coloured(drawing: Drawing) -> bool:
    return min(drawing.get("fill") or (1,)) < WHITE and not _is_solid(drawing)


def _is_tick(drawing: Drawing) -> bool:
    return _is_solid(drawing) or any(item[0] in "lc" and not _is_straight(item) for item in drawing["items"])


def _label(box: Box, row: list[Span]) -> Span | None:
    """The words after the box, else those before it."""
    words = [span for span in row if any(map(str.isalpha, span.text))]
    after = (span for span in words if -1 < span.box.x0 - box.x1 < LABEL_GAP * span.size)
    before = (span for span in words if -1 < box.x0 - span.box.x1 < LABEL_GAP * span.size)
    return next(after, None) or next(before, None)
