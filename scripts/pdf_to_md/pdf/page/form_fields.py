"""A form's values as spans at their place: those of its fields, and check boxes that are only drawn."""

from bisect import bisect_left, bisect_right
from math import dist
from typing import Any

import pymupdf

from pdf_to_md.core.geometry import Box, Rect
from pdf_to_md.pdf.engine.widgets import TEXT_FIELDS, TICKED, UNTICKED, field_value, is_shown
from pdf_to_md.pdf.page.drawn_paths import Drawing
from pdf_to_md.pdf.page.spans import ink_box
from pdf_to_md.pdf.page_model import ASCENT, DESCENT, LEVEL, HiddenText, Snapshot, Span

AUTOMATIC_SIZE = 10.0  # points, for a field that leaves its size to the viewer
LINE_PITCH = 1.2  # ems
MARLETT_TICKS = frozenset("abhi\uf061\uf062\uf068\uf069")
PRINTED_BOXES = "□☐❑❏○◯"

SIDE = (6.0, 16.0)  # points; a chart's markers are smaller, and a table's cells larger
SQUARENESS = 1.5  # points between width and height
LABEL_GAP = 1.5  # ems, at most
MOST_BOXES = 400  # more squares than this are a grid or a plot
WHITE, BLACK = 0.95, 0.15  # the least and the most of any channel
CROSSES = frozenset("xXvV✓✔✗✘×√")


def add_form_values(snapshot: Snapshot) -> None:
    if not snapshot.page.first_widget:
        return
    printed = list(snapshot.spans)
    widgets = list(snapshot.page.widgets())
    boxes = [Box(*(widget.rect * snapshot.to_upright)) for widget in widgets]
    for widget, box in zip(widgets, boxes, strict=True):
        if widget.field_type == pymupdf.PDF_WIDGET_TYPE_BUTTON and (caption := (widget.button_caption or "").strip()):
            snapshot.hidden.append(HiddenText(caption, box, "on a push button"))
        value = field_value(widget)
        if not value:
            continue
        on_page = box.overlap(snapshot.box)
        if not is_shown(widget) or not on_page:
            if widget.field_type in TEXT_FIELDS:
                snapshot.hidden.append(HiddenText(value, box, "in a hidden field"))
        elif widget.field_type in TEXT_FIELDS or not _replace_printed_box(printed, box, value):
            label = min(printed, key=lambda span: dist((span.box.x1, span.baseline), (box.x0, box.y1)), default=None)
            size = (
                widget.text_fontsize
                if widget.field_type in TEXT_FIELDS and widget.text_fontsize > 0
                else AUTOMATIC_SIZE
            )
            box = _beside_label(box, boxes, printed, snapshot)
            snapshot.spans += set_in(box, value.splitlines(), size, label.order if label else 0)


def merge_drawn_boxes(spans: list[Span]) -> list[Span]:
    """Windows draws a box or a radio button as layers of the Marlett font, and so do pages printed from it."""
    merged: list[Span] = []
    for span in spans:
        if span.font == "Marlett":
            ticked = not MARLETT_TICKS.isdisjoint(span.text)
            if merged and merged[-1].font == span.font and merged[-1].box.holds_centre(span.box):
                ticked = merged.pop().text == TICKED or ticked
            span.text, span.boxes, span.color = TICKED if ticked else UNTICKED, [span.box], 0
        merged.append(span)
    return merged


def _beside_label(box: Box, fields: list[Box], printed: list[Span], snapshot: Snapshot) -> Box:
    """A field that is alone in its row with a label moves up to it, or a row of them would read as a column."""
    row = [span.box for span in printed if box.y0 < span.box.centre[1] < box.y1]
    if not row or max(label.x1 for label in row) > box.x0 or sum(f.y0 < box.centre[1] < f.y1 for f in fields) > 1:
        return box
    label = max(row, key=lambda label: label.x1)
    between = Box(label.x1, label.y0, box.x0 - 2, label.y1)
    edges = (
        x for d in snapshot.drawings if (r := d.get("rect")) and r[1] < label.centre[1] < r[3] for x in (r[0], r[2])
    )
    if box.height > 3 * label.height or any(between.x0 < x < between.x1 for x in edges):
        return box
    return Box(label.x1, label.centre[1] - box.height / 2, label.x1 + box.width, label.centre[1] + box.height / 2)


def _replace_printed_box(spans: list[Span], box: Box, state: str) -> bool:
    """A form may print an empty box under its field, which must not stand beside the field's own."""
    for span in spans:
        if span.box.overlap(box):
            for at, char in enumerate(span.text):
                if char in PRINTED_BOXES and box.holds_centre(span.boxes[at]):
                    span.text = span.text[:at] + state + span.text[at + 1 :]
                    return True
    return False


def set_in(box: Box, lines: list[str], size: float, order: int) -> list[Span]:
    """The lines in the box, narrowed as far as they need to be to fit it."""
    lines = [" ".join(line.split()) for line in lines if line.strip()]
    pitch = min(LINE_PITCH * size, box.height / len(lines))
    size = min(size, pitch)
    top = box.y0 if box.height > 3 * pitch * len(lines) else box.centre[1] - size * len(lines) / 2
    spans = []
    for row, line in enumerate(lines):
        baseline = top + row * pitch + ASCENT * size
        text = f" {line} "  # a value never runs into its label
        advance = min(size / 2, box.width / len(text))
        boxes: list[Rect] = [
            (box.x0 + at * advance, baseline - ASCENT * size, box.x0 + (at + 1) * advance, baseline + DESCENT * size)
            for at in range(len(text))
        ]
        spans.append(Span(text, boxes, ink_box(text, boxes), baseline, "", size, 0, False, False, False, LEVEL, order))
    return spans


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
    spans = sorted((span for span in snapshot.spans if span.direction == LEVEL), key=lambda span: span.box.centre[1])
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
        within = [drawing for drawing in small if box.holds_centre(drawing["rect"])]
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
