"""Spans to lines."""

from collections.abc import Sequence

from pdf_to_md.geometry import union
from pdf_to_md.pdf.model import Line, Snapshot, Span, Word


def build_lines(spans: Sequence[Span], snapshot: Snapshot) -> list[Line]:
    """Lines from the top down, and from left to right on one baseline."""
    rows: list[list[Span]] = []
    for span in sorted(spans, key=lambda s: s.box.x0):
        for row in reversed(rows):
            last = row[-1]
            size = max(last.size, span.size)
            if abs(last.baseline - span.baseline) < 0.45 * size and span.box.x0 - last.box.x1 < size:
                row.append(span)
                break
        else:
            rows.append([span])
    return sorted((line for row in rows if (line := _line(row))), key=lambda line: (round(line.baseline), line.box.x0))


def _line(row: list[Span]) -> Line | None:
    words: list[Word] = []
    space, right = False, row[0].box.x0
    for span in row:
        word = None
        for char, box in zip(span.text, span.boxes, strict=True):
            if char.isspace():
                space = True
                continue
            space = space or box[0] - right > 0.17 * span.size
            if word is None or space:
                word = Word(char, union([box]), span, space and bool(words))
                words.append(word)
            else:
                word.text += char
                word.box = union([word.box, box])
            space, right = False, box[2]
    if not words:
        return None
    main = max(row, key=lambda span: len(span.text))
    text = "".join(" " + w.text if w.space_before else w.text for w in words)
    box = union(w.box for w in words)
    return Line(words, text, box, main.baseline, main.size, all(s.bold for s in row), main.font, row[0].order)
