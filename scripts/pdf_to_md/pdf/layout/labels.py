"""The words that label a figure, as against the prose and the captions around it."""

import re

from pdf_to_md.geometry import Box, union
from pdf_to_md.pdf.layout.order import SAME_SIZE
from pdf_to_md.pdf.layout.roles import is_caption
from pdf_to_md.pdf.model import Line, Snapshot, Span
from pdf_to_md.pdf.text.lines import build_lines

# Lengths are in ems of the page's body text.
BODY_TYPE = 0.95  # labels are smaller, if they stand outside the drawing
TITLE_TYPE = 1.25  # no label is as large
LABEL_REACH = 1.6  # between a drawing and its labels, or one label and the next
PROSE_LINE = 14.0  # a longer line in the body's size is a sentence
SENTENCE_WORDS = 6  # outside a figure, so many words are a sentence in any size
NEXT_LINE = 1.7  # from one baseline of a paragraph to the next, at most
NUMBER = re.compile(r"[-−+(]?[$€£₩]?[\d.,/: ]+[%)]?")


def labels_of(snapshot: Snapshot, spans: list[Span], box: Box, em: float, drawn: bool) -> tuple[list[Line], Box]:
    """The lines in and around a figure that label it, and its bounds with them."""
    if not drawn and not any(box.holds(*span.box.centre) for span in spans):
        return [], box
    around = box.grown(4 * LABEL_REACH * em)
    lines = build_lines([s for s in spans if s.box.y1 > around.y0 and s.box.y0 < around.y1], snapshot)
    prose = _with_followers([line for line in lines if _opens_prose(line, box, em)], lines)
    free = [line for line in lines if line.size < TITLE_TYPE * em and not any(line is other for other in prose)]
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
            and not any(union((box, line.box)).overlap(p.box) > box.overlap(p.box) + p.box.area / 4 for p in prose)
        ]
        if not near:
            break
        labels += near
        outside = [line for line in outside if not any(line is other for other in near)]
        box = union([box, *(line.box for line in near)])
    return labels, box


def is_prose(line: Line, em: float) -> bool:
    return line.size >= BODY_TYPE * em and line.box.width > PROSE_LINE * em and not NUMBER.fullmatch(line.text)


def _opens_prose(line: Line, figure: Box, em: float) -> bool:
    if is_caption(line.text) or is_prose(line, em):
        return True
    words = [word for word in line.text.split() if word.isalpha()]
    return len(words) >= SENTENCE_WORDS and not line.words[0].span.direction[1] and not figure.overlap(line.box)


def _with_followers(prose: list[Line], lines: list[Line]) -> list[Line]:
    """Those lines, and the rest of their paragraphs: what stands right under or after them in the same type."""
    found = {id(line): line for line in prose}
    for line in lines:
        if id(line) not in found and not NUMBER.fullmatch(line.text) and any(_follows(line, p) for p in found.values()):
            found[id(line)] = line
    return list(found.values())


def _follows(line: Line, other: Line) -> bool:
    return (
        abs(other.size - line.size) < SAME_SIZE
        and -line.size / 2 < line.baseline - other.baseline < NEXT_LINE * line.size
        and other.box.x0 - line.size < line.box.x1
        and line.box.x0 < other.box.x1 + NEXT_LINE * line.size
    )


def _could_label(line: Line, em: float) -> bool:
    if line.words[0].span.direction[1] or NUMBER.fullmatch(line.text):
        return True
    return line.size < BODY_TYPE * em and line.box.width < 2 * PROSE_LINE * line.size
