"""Sets recognised words on a new page, from which the native reader makes columns, paragraphs and tables."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import pymupdf

from pdf_to_md.geometry import Box, union

LARGER_TYPE = 1.35  # a line's height varies this much with its letters alone
BASELINE_DROP = 0.35  # in ems, from the middle of a line
SMALLEST_TYPE = 4.0  # in points; the reader would take anything smaller for hidden text
NARROWEST, WIDEST = 0.5, 1.5  # a phrase that must be stretched further has a wrong box
COLUMN_GAP = 1.3  # in ems, where a neighbouring line has the gap too
LONE_GAP = 5.0  # in ems; a narrower one may be a word that was missed
GHOST_OVERLAP = 0.7  # of its area, inside another line


@dataclass(slots=True)
class Word:
    text: str
    box: Box
    confidence: float


def typeset(lines: list[list[Word]], width: float, height: float) -> pymupdf.Document:
    pdf, font = pymupdf.open(), pymupdf.Font("cjk")
    page = pdf.new_page(width=width, height=height)
    lines = _without_ghosts(lines)
    if not lines:
        return pdf
    heights = [median(word.box.height for word in line) for line in lines]
    usual = median(own for own, line in zip(heights, lines, strict=True) for _ in line)
    body = median(union(word.box for word in line).height for line in lines)
    for at, (line, own) in enumerate(zip(lines, heights, strict=True)):
        size = max(body * own / usual if own > LARGER_TYPE * usual else body, SMALLEST_TYPE)
        baseline = median(word.box.centre[1] for word in line) + BASELINE_DROP * size
        for phrase in _phrases(line, [*lines[max(at - 1, 0) : at], *lines[at + 1 : at + 2]], size):
            text, box = " ".join(word.text for word in phrase), union(word.box for word in phrase)
            origin = pymupdf.Point(box.x0, baseline)
            writer = pymupdf.TextWriter(page.rect)
            writer.append(origin, text, font=font, fontsize=size)
            stretch = min(max(box.width / font.text_length(text, size), NARROWEST), WIDEST)
            writer.write_text(page, morph=(origin, pymupdf.Matrix(stretch, 1)))
    return pdf


def _without_ghosts(lines: list[list[Word]]) -> list[list[Word]]:
    """Tesseract sometimes reads the upper strokes of large Hangul a second time, as a line of their own."""
    boxes = [union(word.box for word in line) for line in lines]
    trust = [median(word.confidence for word in line) for line in lines]

    def is_ghost(at: int) -> bool:
        over = (i for i, box in enumerate(boxes) if i != at and box.overlap(boxes[at]) > GHOST_OVERLAP * boxes[at].area)
        return any(trust[i] > trust[at] and len(lines[i]) >= len(lines[at]) for i in over)

    return [line for at, line in enumerate(lines) if not is_ghost(at)]


def _phrases(line: list[Word], neighbours: list[list[Word]], size: float) -> list[list[Word]]:
    """Tesseract's word boxes are too rough to give the spaces, so only the gaps between columns are kept."""
    beside = [(a.box.x1, b.box.x0) for other in neighbours for a, b in pairwise(other)]
    phrases = [[line[0]]]
    for before, word in pairwise(line):
        left, right = before.box.x1, word.box.x0
        shared = max((min(right, end) - max(left, start) for start, end in beside), default=0.0)
        if right - left > LONE_GAP * size or shared > COLUMN_GAP * size:
            phrases.append([])
        phrases[-1].append(word)
    return phrases
