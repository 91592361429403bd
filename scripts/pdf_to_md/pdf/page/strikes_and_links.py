"""Styles that lie outside the text: lines that strike it through, and the areas of links."""

from bisect import bisect_left, bisect_right
from collections import defaultdict

import pymupdf

from pdf_to_md.core.geometry import Box, Rect
from pdf_to_md.pdf.page.spans import partition
from pdf_to_md.pdf.page_model import LEVEL, Snapshot, Span, packed

THICKEST_STRIKE = 1.6  # points
STRIKE_HEIGHT = (0.15, 0.5)  # ems above the baseline: an underline is lower, a bar over letters higher
OVERSHOOT = 1.2  # ems by which a strike may pass its text, over a space at its end


def mark_strikes(snapshot: Snapshot) -> None:
    rules = sorted(
        ((rect[1] + rect[3]) / 2, rect[0], rect[2], index)
        for index, drawing in enumerate(snapshot.drawings)
        if "seqno" in drawing
        and (rect := drawing["rect"])[3] - rect[1] < THICKEST_STRIKE < (rect[2] - rect[0]) / 2
        and (drawing.get("width") or 0) < THICKEST_STRIKE
    )
    if not rules:
        return
    heights = [rule[0] for rule in rules]
    crossed: defaultdict[tuple[float, float, float, int], list[Span]] = defaultdict(list)
    low, high = STRIKE_HEIGHT
    for span in snapshot.spans:
        first = bisect_left(heights, span.baseline - high * span.size)
        for rule in rules[first : bisect_right(heights, span.baseline - low * span.size, first)]:
            if rule[1] < span.box.x1 and rule[2] > span.box.x0 and span.direction == LEVEL:
                crossed[rule].append(span)
    strikes: dict[int, Rect] = {}
    for (y, x0, x1, index), spans in crossed.items():
        size = spans[0].size
        # A chart's grid line or a table's rule runs on where there is no text.
        bare = x1 - x0 - sum(min(x1, span.box.x1) - max(x0, span.box.x0) for span in spans)
        if bare < min(OVERSHOOT * size * len(spans), (x1 - x0) / 2) and _is_inked(snapshot, index, spans[0]):
            strikes[index] = (x0, y - size / 3, x1, y + size / 3)
    if strikes:
        for pieces in _cut_along(snapshot, list(strikes.values())):
            for span in pieces:
                span.strike = True
        snapshot.drawings = [drawing for index, drawing in enumerate(snapshot.drawings) if index not in strikes]


def read_links(page: pymupdf.Page) -> list[tuple[Box, str]]:
    """Those that lead out of the document. PyMuPDF would resolve the others too, which is slow."""
    link = page.first_link
    while link and not link.is_external:
        link = link.next
    return [(Box(*found["from"]), found["uri"]) for found in page.get_links() if found.get("uri")] if link else []


def mark_links(snapshot: Snapshot) -> None:
    if snapshot.links:
        parts = _cut_along(snapshot, [box for box, _ in snapshot.links])
        for pieces, (_, target) in zip(parts, snapshot.links, strict=True):
            for span in pieces:
                span.link = target


def _is_inked(snapshot: Snapshot, index: int, span: Span) -> bool:
    """Strips of shading lie behind text at every height. A strike is drawn over it, or in its colour."""
    rule = snapshot.drawings[index]
    color = rule.get("color") or rule.get("fill") or (1, 1, 1)
    return packed(color) == span.color or (rule["seqno"] > span.seqno and min(color) < 0.5)


def _cut_along(snapshot: Snapshot, boxes: list[Rect]) -> list[list[Span]]:
    parts, rest = partition(snapshot.spans, boxes)
    snapshot.spans = sorted(rest + [span for part in parts for span in part], key=lambda s: (s.order, s.box.x0))
    return parts
