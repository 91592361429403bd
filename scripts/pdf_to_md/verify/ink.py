"""Tells from a page's image how much text it holds, where no text layer says so."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pdf_to_md.verify.thresholds import INK_CONTRAST, INK_PIXELS, INK_STRIPS, LINE_PIXELS, STROKES_PER_LETTER

if TYPE_CHECKING:
    import pymupdf

STROKE = b"\0\1"  # paper, then ink
BAND = re.compile(rb"[^\0\1]+")  # rows with more strokes than a rule or a speck gives
PAPER_SAMPLE = 97  # a prime, so that the sampled pixels do not fall in one column


@dataclass(slots=True)
class Ink:
    letters: int  # an estimate: photographs and drawings count for nothing
    most_letters: int  # what the page would hold if all its ink were small print


def measure_ink(page: "pymupdf.Page") -> Ink:
    import pymupdf

    zoom = INK_PIXELS / max(page.rect.width, page.rect.height, 1)
    image = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), colorspace=pymupdf.csGRAY, alpha=False)
    grey, width = image.samples, image.width
    if not grey:
        return Ink(0, 0)
    paper = Counter(grey[::PAPER_SAMPLE]).most_common(1)[0][0]
    ink = grey.translate(bytes(abs(level - paper) > INK_CONTRAST for level in range(256)))
    rows = [ink[start : start + width] for start in range(0, len(ink), width)]
    columns = [ink[x::width] for x in range(width)]  # a scan may lie on its side
    return Ink(max(_letters_in_lines(rows), _letters_in_lines(columns)), ink.count(STROKE) // STROKES_PER_LETTER)


def _letters_in_lines(rows: list[bytes]) -> int:
    """Print shows in a narrow strip as bands of ink with paper between them. Each is counted in square letters."""
    width = max(1, len(rows[0]) // INK_STRIPS)
    lowest, highest = LINE_PIXELS
    letters = 0.0
    for left in range(0, len(rows[0]), width):
        strokes = bytes(min(255, row.count(STROKE, left, left + width)) for row in rows)
        for band in BAND.finditer(strokes):
            if lowest <= len(band[0]) <= highest and not _is_ruling(band[0]):
                letters += min(width / len(band[0]), max(band[0]) / 2)
    return round(letters)


def _is_ruling(band: bytes) -> bool:
    """The sides of a form's empty boxes cross each row equally often, as letters never do."""
    return len(band) > 2 * LINE_PIXELS[0] and band.count(band[len(band) // 2]) >= len(band) - 2
