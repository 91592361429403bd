"""Traced glyphs to spans."""

from pdf_to_md.geometry import union
from pdf_to_md.pdf.model import Span
from pdf_to_md.pdf.text.recording import Traced
from pdf_to_md.pdf.text.spans import ink_box


def read_spans(traced: list[Traced]) -> list[Span]:
    spans: list[Span] = []
    last = None
    for run in traced:
        if run["type"] == 1 or not run["chars"]:
            continue
        font, flags = run["font"], run["flags"]
        direction = (round(run["dir"][0], 2), round(run["dir"][1], 2))
        level = direction == (1, 0)
        size = round(run["chars"][0][3][3] - run["chars"][0][3][1] if level else run["size"], 2)
        red, green, blue = (round(255 * part) for part in run["color"])
        color = red << 16 | green << 8 | blue
        same = last is not None and (last.font, last.size, last.color, last.direction) == (font, size, color, direction)
        for code, _, (x, y), box in run["chars"]:
            char = chr(code) if code > 0 else "\ufffd"
            near = (
                last is not None and abs(y - last.baseline) < 0.1 * size and -size < x - last.boxes[-1][2] < 0.7 * size
            )
            if last is not None and ((near and (same or code == 32)) or (same and not level)):
                last.text += char
                last.boxes.append(box)
            else:
                bold = bool(flags & 16) or "bold" in font.lower()
                last = Span(
                    char,
                    [box],
                    union([box]),
                    y,
                    font,
                    size,
                    color,
                    bold,
                    bool(flags & 2),
                    bool(flags & 8),
                    direction,
                    len(spans),
                )
                spans.append(last)
                same = True
    spans = [span for span in spans if span.text.strip()]
    for span in spans:
        span.box = ink_box(span.text, span.boxes)
    return spans
