"""Frames within a sentence: a boxed word, a blank or a fraction, which a word processor sets as a little table."""

from dataclasses import replace

from pdf_to_md.geometry import Box
from pdf_to_md.pdf.model import Span
from pdf_to_md.pdf.tables.grid import Grid
from pdf_to_md.pdf.text.spans import cut, partition

INLINE_HEIGHT = 32.0  # points: a fraction of two lines
OUTER_MARGIN = 1.5  # points: the half millimetre that Hancom Office leaves around a table
NEAR = 0.5  # ems between the frame and a word of its sentence, and between their baselines


def is_in_sentence(grid: Grid, grids: list[Grid], spans: list[Span]) -> bool:
    """Whether what the grid holds is a piece of the line beside it."""
    box = grid.box
    if len(grid.xs) > 2 or len(grid.slots) > 2 or box.height > INLINE_HEIGHT:
        return False
    (own,), beside = partition([s for s in spans if box.y0 < s.box.centre[1] < box.y1 and s.text.strip()], [box])
    if not any(s.text.strip() for s in own) or any(abs(s.baseline - own[0].baseline) > NEAR * s.size for s in own):
        return False
    apart = [other.box for other in grids if not other.box.holds(*box.centre)]
    return any(
        -1 < max(span.box.x0 - box.x1, box.x0 - span.box.x1) < NEAR * span.size
        and abs(span.baseline - own[0].baseline) < NEAR * span.size
        and not any(other.holds(*span.box.centre) for other in apart)
        for span in beside
    )


def without_padding(frame: Box, spans: list[Span]) -> list[Span]:
    """The spans, with the frame's outer glyphs widened to fill it, so that the room around them is no space."""
    (own,), rest = partition(spans, [frame])
    words = sorted((span for span in own if span.text.strip()), key=lambda span: span.box.x0)
    spaces = [span for span in own if span.text.isspace() and words[0].box.x0 < span.box.centre[0] < words[-1].box.x1]
    first = cut(words[0], len(words[0].text) - len(words[0].text.lstrip()), len(words[0].text))
    x0, x1 = frame.x0 - OUTER_MARGIN, frame.x1 + OUTER_MARGIN
    words[0] = replace(first, boxes=[(x0, *first.boxes[0][1:]), *first.boxes[1:]], box=first.box._replace(x0=x0))
    last = cut(words[-1], 0, len(words[-1].text.rstrip()))
    left, top, _, bottom = last.boxes[-1]
    words[-1] = replace(last, boxes=[*last.boxes[:-1], (left, top, x1, bottom)], box=last.box._replace(x1=x1))
    return sorted(rest + words + spaces, key=lambda span: span.order)
