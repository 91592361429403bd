"""Bullets that are drawn, not typed: a browser paints a list's discs, rings and squares as shapes."""

from bisect import bisect_left, bisect_right
from dataclasses import replace

from pdf_to_md.core.geometry import Box
from pdf_to_md.pdf.page.shapes import shapes_of
from pdf_to_md.pdf.page_model import LEVEL, Snapshot, Span

# Lengths are in ems of the item's text.
SMALLEST, LARGEST = 0.2, 0.5  # a larger square is a box to tick, or the key of a legend
NEAREST, FURTHEST = 0.2, 1.5  # from a bullet to its text
X_HEIGHT = 0.7  # a bullet's middle stands no higher over the baseline
MAX_SIDE = 14.0  # points, for the largest type of a slide
MAX_DOTS = 150  # more are the marks of a plot


def with_bullets(spans: list[Span], snapshot: Snapshot) -> list[Span]:
    """The spans, with a typed bullet before each that a drawn one opens."""
    shapes = shapes_of(snapshot)
    dots = {box for box in shapes.art + shapes.panels if box.width < MAX_SIDE and abs(box.width - box.height) < 0.5}
    if not 0 < len(dots) <= MAX_DOTS:
        return spans
    level = sorted((s for s in spans if s.direction == LEVEL and s.text.strip()), key=lambda span: span.baseline)
    baselines = [span.baseline for span in level]
    bullets: dict[int, Span] = {}
    for dot in dots:
        y = dot.centre[1]
        row = level[bisect_left(baselines, y) : bisect_right(baselines, y + X_HEIGHT * dot.width / SMALLEST)]
        near = [s for s in row if s.baseline - y < X_HEIGHT * s.size and s.box.x1 > dot.x0 - FURTHEST * s.size]
        first = min(near, key=lambda span: span.box.x0, default=None)
        if first and _opens(dot, first):
            box = first.box._replace(x0=dot.x0, x1=dot.x1)
            space = box._replace(x0=dot.x1, x1=first.box.x0)
            bullets[id(first)] = replace(first, text="• ", boxes=[box, space], box=box, bold=False, link="")
    return [piece for span in spans for piece in (bullets.get(id(span)), span) if piece]


def _opens(dot: Box, span: Span) -> bool:
    return SMALLEST < dot.width / span.size < LARGEST and NEAREST < (span.box.x0 - dot.x1) / span.size < FURTHEST
