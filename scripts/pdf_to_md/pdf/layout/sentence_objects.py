"""Formulas and small pictures inside a sentence.

Each leaves a stand-in glyph on the sentence's baseline, which goes through the text stages like any word, until
its paragraph is built.
"""

from collections.abc import Sequence

from pdf_to_md.core.document import Inline, Picture
from pdf_to_md.core.geometry import Box
from pdf_to_md.pdf.page_model import ASCENT, DESCENT, LEVEL, STAND_IN, Span

# Lengths are in ems.
HOST_REACH = 3.0  # between a formula and the words of its sentence
WORD_GAP = 0.8  # between a picture and the word that it follows
LINE_PICTURE = 2.0  # a higher picture stands beside the text, not in it
AXIS = 0.3  # from the middle of a formula down to its baseline


class StandIns:
    def __init__(self, em: float) -> None:
        self.em = em
        self.spans: list[Span] = []

    def add(self, inline: Inline, box: Box, spans: Sequence[Span]) -> None:
        beside = _beside(box, spans, HOST_REACH * self.em)
        host = max(beside, key=lambda span: span.size, default=None)
        baseline, size = (host.baseline, host.size) if host else (box.centre[1] + AXIS * self.em, self.em)
        nearest = host or min(
            spans, key=lambda span: abs(span.baseline - baseline) + abs(span.box.x0 - box.x0), default=None
        )
        place = Box(box.x0, baseline - ASCENT * size, box.x1, baseline + DESCENT * size)
        order = nearest.order if nearest else 0
        self.spans.append(Span(STAND_IN, [place], place, baseline, "", size, 0, False, False, False, LEVEL, order))
        self.spans[-1].inline = inline

    def take_if_inline(self, picture: Picture, spans: Sequence[Span]) -> bool:
        """Take a picture one line high that follows a word closely, or that is itself writing and has a word near."""
        box = picture.box
        if not box or box.height > LINE_PICTURE * self.em:
            return False
        follows = any(picture.holds or span.box.x0 < box.x0 for span in _beside(box, spans, WORD_GAP * self.em))
        if follows:
            self.add(picture, box, spans)
        return follows

    def among(self, spans: list[Span]) -> list[Span]:
        return sorted(spans + self.spans, key=lambda span: span.order) if self.spans else spans


def _beside(box: Box, spans: Sequence[Span], reach: float) -> list[Span]:
    y = box.centre[1]
    level = (span for span in spans if span.box.y0 < y < span.box.y1 and span.direction == LEVEL)
    return [span for span in level if box.gap_across(span.box) < reach]
