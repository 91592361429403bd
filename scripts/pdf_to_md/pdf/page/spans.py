"""The geometry of spans: cutting them along boxes, and turning them, or their whole page, upright."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

import pymupdf

from pdf_to_md.core.geometry import Box, BoxIndex, Matrix, Rect, as_box, band_of, turned, union
from pdf_to_md.pdf.page_model import ASCENT, DESCENT, LEVEL, Snapshot, Span

SIDEWAYS_SHARE = 0.6  # a chart's axis labels can be half of a page's text; a sideways table is nearly all of it
QUARTER_TURNS = ((0.0, 1.0), (-1.0, 0.0), (0.0, -1.0))


def ink_box(text: str, boxes: list[Rect]) -> Box:
    """The bounds of the glyphs, without the spaces at either end."""
    ink = boxes[len(text) - len(text.lstrip()) : len(text.rstrip())] or boxes
    if len(ink) == 1:
        return as_box(ink[0])
    first, last = ink[0], ink[-1]
    if first[1] == last[1] and first[0] < last[0] < last[2]:
        return as_box((first[0], first[1], last[2], first[3]))
    return union(ink)


def cut(span: Span, start: int, end: int) -> Span:
    text, boxes = span.text[start:end], span.boxes[start:end]
    return replace(span, text=text, boxes=boxes, box=ink_box(text, boxes))


def split(span: Span, labels: Iterable[int]) -> Iterator[tuple[int, Span]]:
    """The span cut wherever the label of its glyphs changes. Pieces with no ink are left out."""
    start = 0
    for label, glyphs in groupby(labels):
        end = start + len(list(glyphs))
        if not span.text[start:end].isspace():
            yield label, cut(span, start, end)
        start = end


def partition(spans: Sequence[Span], boxes: Sequence[Rect]) -> tuple[list[list[Span]], list[Span]]:
    """The spans of each box, and the rest. A glyph goes to the first box that holds its centre."""
    if not boxes:
        return [], list(spans)
    index = BoxIndex(boxes)
    bands = index.bands
    rest = len(boxes)
    parts: list[list[Span]] = [[] for _ in range(rest + 1)]
    for span in spans:
        x0, y0, x1, y1 = span.box
        if span.direction[1]:
            near = index.across(y0, y1)
        else:
            y0 = y1 = (y0 + y1) / 2
            near = bands[band_of(y0)]
            if not near:
                parts[rest].append(span)
                continue
        near = [i for i in near if (b := boxes[i])[0] <= x1 and b[2] >= x0 and b[1] <= y1 and b[3] >= y0]
        if not near:
            parts[rest].append(span)
        elif (b := boxes[near[0]])[0] <= x0 and b[2] >= x1 and b[1] <= y0 and b[3] >= y1:
            parts[near[0]].append(span)
        else:
            for owner, piece in split(span, _owners(span, boxes, near)):
                parts[owner].append(piece)
    return parts[:rest], parts[rest]


def _owners(span: Span, boxes: Sequence[Rect], near: list[int]) -> list[int]:
    """Each glyph's box. A space stays with the letter before it, since it may hang over the edge."""
    owners: list[int] = []
    for char, (x0, y0, x1, y1) in zip(span.text, span.boxes, strict=True):
        if not char.isspace():
            x, y = (x0 + x1) / 2, (y0 + y1) / 2
            owner = next((i for i in near if (b := boxes[i])[0] <= x <= b[2] and b[1] <= y <= b[3]), len(boxes))
            owners += [owner] * (1 if owners else len(span.text) - len(span.text.lstrip()) + 1)
        elif owners:
            owners.append(owners[-1])
    return owners


def turn_upright(snapshot: Snapshot) -> None:
    if all(span.direction == LEVEL for span in snapshot.spans):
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
        x, y = span.direction = x * cos + y * sin + 0.0, y * cos - x * sin + 0.0
        span.baseline += page.x0 * y - page.y0 * x
        span.boxes = [turned(box, matrix) for box in span.boxes]
        span.box = turned(span.box, matrix)
    for hidden in snapshot.hidden:
        hidden.box = turned(hidden.box, matrix)
    for image in snapshot.images:
        image.box, image.whole = turned(image.box, matrix), False
    snapshot.links = [(turned(box, matrix), target) for box, target in snapshot.links]
    turn_drawings(snapshot.drawings, matrix)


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
