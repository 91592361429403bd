"""Cutting spans along the boxes of cells, columns and figures."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from pdf_to_md.geometry import Box, as_box, union
from pdf_to_md.pdf.model import Rect, Span

LEVEL = (1.0, 0.0)  # the direction of ordinary text
ASCENT, DESCENT = 0.8, 0.2  # the shares of an em above and below the baseline
BAND = 16.0  # points; boxes are indexed by bands about a line high, so that a span meets only its own row of cells
LAST_BAND = 1000  # a PDF page is at most 14,400 points high; a box may be unbounded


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


class BoxIndex:
    """Boxes by the bands that they cross, so that a search meets only its own rows."""

    def __init__(self, boxes: Sequence[Rect]) -> None:
        self.boxes = boxes
        self.bands: defaultdict[int, list[int]] = defaultdict(list)
        for index, box in enumerate(boxes):
            for band in range(_band(box[1]), _band(box[3]) + 1):
                self.bands[band].append(index)

    def across(self, top: float, bottom: float) -> list[int]:
        return sorted({index for band in range(_band(top), _band(bottom) + 1) for index in self.bands[band]})

    def overlapping(self, box: Box) -> list[int]:
        x0, y0, x1, y1 = box
        near = self.across(y0, y1)
        return [i for i in near if (b := self.boxes[i])[0] < x1 and b[2] > x0 and b[1] < y1 and b[3] > y0]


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
            near = bands[_band(y0)]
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


def _band(y: float) -> int:
    return 0 if y < 0 else int(y / BAND) if y < BAND * LAST_BAND else LAST_BAND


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
