"""Turning text level, and a page so that most of its text reads from left to right."""

from collections import Counter
from dataclasses import replace
from typing import Any

import pymupdf

from pdf_to_md.geometry import Box
from pdf_to_md.pdf.model import Rect, Snapshot, Span
from pdf_to_md.pdf.text.spans import ASCENT, DESCENT, LEVEL, ink_box

Matrix = tuple[float, ...]

SIDEWAYS_SHARE = 0.6  # a chart's axis labels can be half of a page's text; a sideways table is nearly all of it
QUARTER_TURNS = ((0.0, 1.0), (-1.0, 0.0), (0.0, -1.0))


def turn_upright(snapshot: Snapshot) -> None:
    if all(span.direction is LEVEL for span in snapshot.spans):
        return
    glyphs: Counter[tuple[float, float]] = Counter()
    for span in snapshot.spans:
        glyphs[span.direction] += len(span.text)
    (cos, sin), most = glyphs.most_common(1)[0]
    if (cos, sin) not in QUARTER_TURNS or most < SIDEWAYS_SHARE * glyphs.total():
        return
    page = turned((0, 0, snapshot.width, snapshot.height), (cos, -sin, sin, cos, 0, 0))
    matrix = (cos, -sin, sin, cos, -page.x0, -page.y0)
    snapshot.width, snapshot.height = page.width, page.height
    snapshot.to_upright = snapshot.to_upright * pymupdf.Matrix(matrix)
    for span in snapshot.spans:
        x, y = span.direction
        x, y = x * cos + y * sin + 0.0, y * cos - x * sin + 0.0
        span.direction = LEVEL if (x, y) == LEVEL else (x, y)
        span.baseline += page.x0 * y - page.y0 * x
        span.boxes = [turned(box, matrix) for box in span.boxes]
        span.box = turned(span.box, matrix)
    for hidden in snapshot.hidden:
        hidden.box = turned(hidden.box, matrix)
    for image in snapshot.images:
        image.box, image.whole = turned(image.box, matrix), False
    snapshot.links = [(turned(box, matrix), target) for box, target in snapshot.links]
    turn_drawings(snapshot.drawings, matrix)


def turned(box: Rect, matrix: Matrix) -> Box:
    a, b, c, d, e, f = matrix
    x0, y0, x1, y1 = box
    left, right = (x0 * a, x1 * a) if a > 0 else (x1 * a, x0 * a)
    left, right = (left + y0 * c, right + y1 * c) if c > 0 else (left + y1 * c, right + y0 * c)
    top, bottom = (x0 * b, x1 * b) if b > 0 else (x1 * b, x0 * b)
    top, bottom = (top + y0 * d, bottom + y1 * d) if d > 0 else (top + y1 * d, bottom + y0 * d)
    return Box(left + e, top + f, right + e, bottom + f)


def onto_page(box: Rect, direction: tuple[float, float]) -> Box:
    """Where a box lies on the page, given where it lies once text of that direction is turned level."""
    cos, sin = direction
    return turned(box, (cos, sin, -sin, cos, 0, 0))


def from_level(span: Span) -> Span:
    boxes: list[Rect] = [onto_page(box, span.direction) for box in span.boxes]
    return replace(span, boxes=boxes, box=ink_box(span.text, boxes))


def to_level(span: Span) -> Span:
    """The span turned level about the page's origin. It keeps its direction, to be turned back by."""
    cos, sin = span.direction
    top, bottom = span.baseline - ASCENT * span.size, span.baseline + DESCENT * span.size
    boxes: list[Rect] = []
    for x0, y0, x1, y1 in span.boxes:
        middle = ((x0 + x1) * cos + (y0 + y1) * sin) / 2
        half = max(0.0, (x1 - x0 + y1 - y0) / (abs(cos) + abs(sin)) - span.size) / 2
        boxes.append((middle - half, top, middle + half, bottom))
    return replace(span, boxes=boxes, box=ink_box(span.text, boxes))


def turn_drawings(drawings: list[dict[str, Any]], by: Matrix | pymupdf.Matrix) -> None:
    matrix = a, b, c, d, e, f = tuple(by[index] for index in range(6))

    def point(at: tuple[float, ...]) -> tuple[float, float]:
        return at[0] * a + at[1] * c + e, at[0] * b + at[1] * d + f

    def item(kind: str, *parts: Any) -> tuple[Any, ...]:
        if kind == "re":
            return kind, tuple(turned(parts[0], matrix)), *parts[1:]
        if kind == "qu":
            return kind, tuple(map(point, parts[0]))
        return kind, *map(point, parts)

    for drawing in drawings:
        for key in ("rect", "scissor"):
            if drawing.get(key):
                drawing[key] = tuple(turned(drawing[key], matrix))
        if drawing.get("items"):
            drawing["items"] = [item(*parts) for parts in drawing["items"]]
