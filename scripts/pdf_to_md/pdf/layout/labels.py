"""The words that label a figure, as against the prose and the captions around it."""

import re

from pdf_to_md.geometry import Box, union
from pdf_to_md.pdf.layout.roles import is_caption
from pdf_to_md.pdf.model import Line, Snapshot, Span
from pdf_to_md.pdf.text.lines import build_lines

# Lengths are in ems of the page's body text.
BODY_TYPE = 0.95  # labels are smaller, if they stand outside the drawing
TITLE_TYPE = 1.25  # no label is as large
LABEL_REACH = 1.6  # between a drawing and its labels, or one label and the next
PROSE_LINE = 14.0  # a longer line in the body's size is a sentence
NEXT_LINE = 1.7  # from one baseline of a paragraph to the next, at most
NUMBER = re.compile(r"[-−+(]?[$€£₩]?[\d.,/: ]+[%)]?")


def labels_of(snapshot: Snapshot, spans: list[Span], box: Box, em: float, drawn: bool) -> tuple[list[Line], Box]:
    """The lines in and around a figure that label it, and its bounds with them."""
    if not drawn and not any(box.holds(*span.box.centre) for span in spans):
        return [], box
    around = box.grown(4 * LABEL_REACH * em)
    lines = build_lines([s for s in spans if s.box.y1 > around.y0 and s.box.y0 < around.y1], snapshot)
    prose = [line for line in lines if is_caption(line.text) or is_prose(line, em)]
    free = [line for line in lines if line.size < TITLE_TYPE * em and not _belongs_to(line, prose)]
    labels = [line for line in free if box.holds(*line.box.centre)]
    outside = [line for line in free if not box.holds(*line.box.centre) and _could_label(line, em)]
    box = union([box, *(line.box for line in labels)])
    while outside and (drawn or labels):
        reach = box.grown(LABEL_REACH * em)
        near = [
            line
            for line in outside
            if reach.overlap(line.box)
            and around.overlap(line.box)
            and not any(union((box, line.box)).holds(*p.box.centre) and not box.holds(*p.box.centre) for p in prose)
        ]
        if not near:
            break
        labels += near
        outside = [line for line in outside if not any(line is other for other in near)]
        box = union([box, *(line.box for line in near)])
    return labels, box


def is_prose(line: Line, em: float) -> bool:
    return line.size >= BODY_TYPE * em and line.box.width > PROSE_LINE * em and not NUMBER.fullmatch(line.text)


def _belongs_to(line: Line, prose: list[Line]) -> bool:
    """Whether it is one of those lines, or stands right under or after one in the same type."""
    return any(
        other is line
        or (
            other.size == line.size
            and -line.size / 2 < line.baseline - other.baseline < NEXT_LINE * line.size
            and other.box.x0 - line.size < line.box.x1
            and line.box.x0 < other.box.x1 + 3 * line.size
            and not NUMBER.fullmatch(line.text)
        )
        for other in prose
    )


def _could_label(line: Line, em: float) -> bool:
    if line.words[0].span.direction[1] or NUMBER.fullmatch(line.text):
        return True
    return line.size < BODY_TYPE * em and line.box.width < 2 * PROSE_LINE * line.size
