"""Vertical writing. Its glyphs stand upright, so the trace gives each as a level span of its own."""

import re
from dataclasses import replace

from pdf_to_md.geometry import union
from pdf_to_md.pdf.model import Span
from pdf_to_md.pdf.text.spans import DESCENT, LEVEL

DOWNWARD = (0.0, 1.0)
FULL_WIDTH = re.compile("[\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\ufe10-\ufe4f\uff00-\uffef]")
PITCH = (0.45, 1.15)  # ems from glyph to glyph: half for punctuation, and less than rows of text ever are
COLUMN_GLYPHS = 4  # a shorter stack is a narrow cell, which paragraphs deal with
COLUMN_WIDTH = 1.25  # ems; two digits set side by side in a column fit this


def join_vertical(spans: list[Span]) -> list[Span]:
    if sum(len(span.text) == 1 for span in spans) < COLUMN_GLYPHS:
        return spans
    stacks: list[list[Span]] = []
    for span in spans:
        if stacks and _stands_under(span, stacks[-1][-1]):
            stacks[-1].append(span)
        else:
            stacks.append([span])
    columns = {id(stack) for stack in stacks if len(stack) >= COLUMN_GLYPHS and _is_full_width(stack)}
    if not columns:
        return spans
    # On a page that is written downward, the short stacks are the ends of its columns.
    if 2 * sum(len(stack) for stack in stacks if id(stack) in columns) > sum(len(span.text) for span in spans):
        columns = {id(stack) for stack in stacks if _is_narrow(stack[0])}
    return [span for stack in stacks for span in ([_column(stack)] if id(stack) in columns else stack)]


def _is_narrow(span: Span) -> bool:
    return span.direction is LEVEL and span.box.x1 - span.box.x0 <= COLUMN_WIDTH * span.size


def _is_full_width(stack: list[Span]) -> bool:
    return 2 * sum(bool(FULL_WIDTH.match(span.text)) for span in stack) > len(stack)


def _stands_under(span: Span, above: Span) -> bool:
    return (
        PITCH[0] * span.size < span.baseline - above.baseline < PITCH[1] * span.size
        and span.size == above.size
        and abs(span.box.centre[0] - above.box.centre[0]) < span.size / 4
        and _is_narrow(span)
        and _is_narrow(above)
    )


def _column(stack: list[Span]) -> Span:
    first = stack[0]
    left = first.box.centre[0] - first.size / 2
    boxes = [(left, span.box.y0, left + first.size, span.box.y1) for span in stack for _ in span.text]
    text = "".join([span.text for span in stack])
    baseline = -left - DESCENT * first.size
    return replace(first, text=text, boxes=boxes, box=union(boxes), baseline=baseline, direction=DOWNWARD)
