"""Glyphs drawn twice at nearly one spot, for bold type or a shadow."""

from collections import defaultdict

from pdf_to_md.pdf.model import Span
from pdf_to_md.pdf.text.spans import LEVEL, split

OFFSET = 0.12  # ems; the narrowest letters of a true pair, as in "ll", stand 0.2 apart
OFFSET_IN_WIDTHS = 0.45  # of the glyph, for type so condensed that a true pair is closer still
ROW = 4.0  # points; a copy's baseline is in the same band of this height, or in the next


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
    found = {id(span): span for span in spans if span.direction is not LEVEL}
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
