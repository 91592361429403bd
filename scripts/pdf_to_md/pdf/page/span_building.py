"""Traced runs of glyphs to spans."""

from collections import defaultdict
from statistics import median
from typing import Any

from pdf_to_md.core.geometry import NO_BOX, Rect
from pdf_to_md.language.symbols import dingbat_table
from pdf_to_md.pdf.engine.recording import UNPAINTED, Glyph, Run
from pdf_to_md.pdf.page.font_names import read_font
from pdf_to_md.pdf.page.spans import from_level, ink_box
from pdf_to_md.pdf.page_model import ASCENT, DESCENT, LEVEL, Span, packed

SPAN_GAP = 0.75  # ems without ink, above which glyphs may belong to different cells or columns
SPACE_REACH = 4.0  # ems; a space is spread over a cell with the letters around it
SAME_BASELINE = 0.05  # ems
SKEW = 0.03  # a line of a scan's OCR layer may slope this much and still be level
PLAUSIBLE_ADVANCE = (0.12, 2.5)  # ems; outside this, a font's nominal size is not its size
LATIN_ADVANCE = 0.5  # ems, of the average letter
LEAST_SIZE = 0.01  # points; gaps are measured in ems, so no size may be zero
CLEAN = {
    code: " " if chr(code).isspace() else "\ufffd" for code in (*range(32), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF)
}

Style = tuple[str, float, int, bool, bool, bool, tuple[float, float]]  # the fields of a Span, from font to direction


def read_spans(runs: list[Run]) -> list[Span]:
    """This loop meets every glyph of every page, so it keeps its state in locals and calls next to nothing."""
    spans: list[Span] = []
    codes_of: list[list[int]] = []
    styles: dict[tuple[Any, ...], Style] = {}
    true_sizes = _true_sizes(runs)
    span = Span("", [], NO_BOX, 0, "", 0, 0, False, False, False, LEVEL, 0)
    codes: list[int] = []
    boxes: list[Rect] = []
    style = span_style = None
    baseline = left = right = ink_right = float("inf")
    for run in runs:
        glyphs = run["chars"]
        if not glyphs:
            continue
        key = (run["font"], run["size"], run["color"], run["dir"], run["flags"], run.get("heavy"))
        style = styles.get(key) or styles.setdefault(key, _style(run, true_sizes))
        size, seqno = style[1], run["seqno"]
        if style[6] != LEVEL or true_sizes or abs(glyphs[0][3][1] - glyphs[0][2][1] + ASCENT * size) > size / 5:
            glyphs = _levelled(glyphs, style[6], run["size"], size)
        opacity = 0.0 if run["type"] == UNPAINTED else run["opacity"]
        # Something drawn between two runs may cover just the first; but the strokes of bold type come between too.
        alike = style == span_style and opacity == span.opacity and (seqno - span.seqno < 2 or style[3])
        if alike:
            span.seqno = seqno
        reach, drift = SPAN_GAP * size, SAME_BASELINE * size
        for code, glyph_id, (x, y), box in glyphs:
            if glyph_id < 0 and boxes:  # a further letter of a ligature
                box = (right, boxes[-1][1], right, boxes[-1][3])
            elif not (
                -drift <= y - baseline <= drift
                and (
                    (alike and (left + right) / 2 <= x <= ink_right + reach)
                    or (code == 32 and left <= x <= right + SPACE_REACH * size)
                    or (alike and box[0] == box[2] and left - drift <= x <= right)  # a mark on the last letter
                )
            ):
                codes, boxes = [], []
                span = Span("", boxes, NO_BOX, y, *style, len(spans), seqno, opacity)
                spans.append(span)
                codes_of.append(codes)
                baseline, span_style, alike, ink_right = y, style, True, x
                left = right = x
            codes.append(code)
            boxes.append(box)
            if box[2] > box[0]:
                left, right = box[0], box[2]
                if code != 32:
                    ink_right = right
                elif "wide_space" in run and left <= ink_right + drift:  # one space is no gap, however wide
                    ink_right = max(ink_right, right + drift - reach)
    return _finished(spans, codes_of)


def _finished(spans: list[Span], codes_of: list[list[int]]) -> list[Span]:
    inked = []
    for span, codes in zip(spans, codes_of, strict=True):
        try:
            text = "".join(map(chr, codes))
        except ValueError:
            text = "".join([chr(code) if 0 <= code <= 0x10FFFF else "\ufffd" for code in codes])
        span.text = text if text.isprintable() else text.translate(CLEAN)
        if "\xa0" in text and dingbat_table(span.font):  # its small square has the code of a no-break space
            span.text = span.text.replace("\xa0", "\uf0a0")
        if not span.text.isspace():
            span.box = ink_box(span.text, span.boxes)
            inked.append(span if span.direction == LEVEL else from_level(span))
    return inked


def _style(run: Run, true_sizes: dict[tuple[str, float], float]) -> Style:
    font = read_font(run["font"], run["flags"])
    x, y = run["dir"]
    direction = LEVEL if x >= 0 and abs(y) < SKEW else (round(x, 4) + 0.0, round(y, 4) + 0.0)
    # The trace's "size" is the em's width, which condensed type narrows; a glyph's box has the em's height.
    box = run["chars"][0][3]
    size = box[3] - box[1] if abs(y) < 0.001 and "wmode" in run else run["size"]
    size = true_sizes.get((run["font"], run["size"]), size or run["size"])
    bold = font.bold or bool(run.get("heavy"))
    size = max(round(size, 2), LEAST_SIZE)
    return font.name, size, packed((*run["color"], 0, 0, 0)[:3]), bold, font.italic, font.monospaced, direction


def _true_sizes(runs: list[Run]) -> dict[tuple[str, float], float]:
    """The sizes of Type 3 fonts that are drawn in units of their own, as those of dvips are, from their advances."""
    advances: defaultdict[tuple[str, float], list[float]] = defaultdict(list)
    for run in runs:
        if run["font"].startswith("Type3") and run["dir"][0] > 0.99:
            advances[run["font"], run["size"]] += [box[2] - box[0] for *_, box in run["chars"] if box[2] > box[0]]
    low, high = PLAUSIBLE_ADVANCE
    usual = {font: median(widths) for font, widths in advances.items() if widths}
    return {font: round(w / LATIN_ADVANCE) for font, w in usual.items() if not low * font[1] < w < high * font[1]}


def _levelled(glyphs: list[Glyph], direction: tuple[float, float], em: float, size: float) -> list[Glyph]:
    """The glyphs turned level about the page's origin, in boxes of the usual height."""
    cos, sin = direction
    level = []
    for code, glyph_id, (x, y), (x0, y0, x1, y1) in glyphs:
        if sin and cos:
            advance = max(0.0, (x1 - x0 + y1 - y0) / (abs(cos) + abs(sin)) - em)
        else:
            advance = y1 - y0 if sin else x1 - x0
        x, y = x * cos + y * sin, y * cos - x * sin
        level.append((code, glyph_id, (x, y), (x, y - ASCENT * size, x + advance, y + DESCENT * size)))
    return level
