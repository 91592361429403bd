"""Glyphs that are drawn apart and read as one: overprinted copies, accents over letters, and vertical writing."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import replace

from pdf_to_md.core.geometry import union
from pdf_to_md.pdf.page.spans import ink_box, split
from pdf_to_md.pdf.page_model import DESCENT, LEVEL, Span

OFFSET = 0.12  # ems; the narrowest letters of a true pair, as in "ll", stand 0.2 apart
OFFSET_IN_WIDTHS = 0.45  # of the glyph, for type so condensed that a true pair is closer still
ROW = 4.0  # points; a copy's baseline is in the same band of this height, or in the next

COMBINING = dict(
    zip(
        "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
ACCENT = re.compile(f"[{re.escape(''.join(COMBINING))}\u0300-\u036f\u05b0-\u05bd\u064b-\u0652]")
DOTTED = {"ı": "i", "ȷ": "j"}

DOWNWARD = (0.0, 1.0)
FULL_WIDTH = re.compile("[\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\ufe10-\ufe4f\uff00-\uffef]")
PITCH = (0.45, 1.15)  # ems from glyph to glyph: half for punctuation, and less than rows of text ever are
COLUMN_GLYPHS = 4  # a shorter stack is a narrow cell, which paragraphs deal with
COLUMN_WIDTH = 1.25  # ems; two digits set side by side in a column fit this


def drop_overprints(spans: list[Span]) -> list[Span]:
    """Of each glyph's copies the last, which lies on top, stays. It is bold if the copies are of one colour."""
    suspects = _overlapping(spans)
    if not suspects:
        return spans
    on_top: defaultdict[tuple[str, int, int], list[tuple[float, float, Span]]] = defaultdict(list)
    kept: dict[int, list[Span]] = {}
    thickened = set()
    for span in sorted(suspects, key=lambda span: -span.order):
        size, copies = span.size, []
        for char, (x0, y0, x1, y1) in zip(span.text, span.boxes, strict=True):
            reach = min(OFFSET * size, OFFSET_IN_WIDTHS * min(x1 - x0, y1 - y0)) + 0.01
            column, row = int(x0 / ROW / 2), int(y0 / ROW / 2)
            near = [
                glyph for i in (-1, 0, 1) for j in (-1, 0, 1) for glyph in on_top.get((char, column + i, row + j), ())
            ]
            twin = next(
                (
                    other
                    for x, y, other in near
                    if other is not span
                    and abs(x - x0) <= reach
                    and abs(y - y0) <= OFFSET * size
                    and abs(other.size - size) <= OFFSET * size
                ),
                None,
            )
            if twin is None:
                on_top[char, column, row].append((x0, y0, span))
            elif twin.color == span.color and not char.isspace():
                thickened.add(twin.order)
            copies.append(twin is not None)
        if any(copies):
            kept[span.order] = [piece for is_copy, piece in split(span, copies) if not is_copy]
    result = [piece for span in spans for piece in kept.get(span.order, (span,))]
    # Without the copies' numbers, so that spans which follow each other are still seen to.
    ranks = {order: rank for rank, order in enumerate(sorted({span.order for span in result}))} if kept else {}
    for span in result:
        span.bold = span.bold or span.order in thickened
        span.order = ranks.get(span.order, span.order)
    return result


def _overlapping(spans: list[Span]) -> list[Span]:
    found = {id(span): span for span in spans if span.direction != LEVEL}
    for shift in (0.0, ROW / 2):
        last_row, widest = None, None
        for row, x0, index in sorted([((s.baseline + shift) // ROW, s.box[0], i) for i, s in enumerate(spans)]):
            span = spans[index]
            if widest is not None and row == last_row:
                if x0 < widest.box[2] - min(span.size / 3, (span.boxes[0][2] - span.boxes[0][0]) / 2):
                    found[id(span)], found[id(widest)] = span, widest
                if span.box[2] <= widest.box[2]:
                    continue
            last_row, widest = row, span
    return list(found.values())


def combine_accents(spans: list[Span]) -> list[Span]:
    if not ACCENT.search("".join([span.text for span in spans])):
        return spans
    for index, span in enumerate(spans):
        # Stepping back to the letter starts a new span, so an accent is at one end of its own.
        for end, neighbour in ((-1, index + 1), (0, index - 1)):
            if span.text and ACCENT.match(span.text[end]) and 0 <= neighbour < len(spans):
                _move_accent(span, end, spans[neighbour])
    return [span for span in spans if span.text.strip()]


def _move_accent(span: Span, end: int, base: Span) -> None:
    if span.direction != LEVEL or abs(span.baseline - base.baseline) > base.size / 2:
        return
    middle = (span.boxes[end][0] + span.boxes[end][2]) / 2
    for at, (char, (x0, y0, x1, y1)) in enumerate(zip(base.text, base.boxes, strict=True)):
        if x0 < middle < x1 and char.isalpha() and char not in COMBINING:
            mark = COMBINING.get(span.text[end], span.text[end])
            letter = unicodedata.normalize("NFC", DOTTED.get(char, char) + mark)
            base.text = base.text[:at] + letter + base.text[at + 1 :]
            base.boxes[at + 1 : at + 1] = [(x1 - 0.01, y0, x1 - 0.01, y1)] * (len(letter) - 1)
            span.text = span.text[:-1] if end else span.text[1:]
            del span.boxes[end]
            if span.text:
                span.box = ink_box(span.text, span.boxes)
            return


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
    return span.direction == LEVEL and span.box.x1 - span.box.x0 <= COLUMN_WIDTH * span.size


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
