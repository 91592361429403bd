"""Accents that are drawn as glyphs of their own over a letter, as TeX draws them, and vowel marks."""

import re
import unicodedata

from pdf_to_md.pdf.model import Span
from pdf_to_md.pdf.text.spans import LEVEL, ink_box

COMBINING = dict(
    zip(
        "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
ACCENT = re.compile(f"[{re.escape(''.join(COMBINING))}\u0300-\u036f\u05b0-\u05bd\u064b-\u0652]")
DOTTED = {"ı": "i", "ȷ": "j"}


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
    if span.direction is not LEVEL or abs(span.baseline - base.baseline) > base.size / 2:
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
