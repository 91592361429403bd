"""The lines of a column as rows: everything on one baseline, measured along the direction of reading."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pdf_to_md.core.geometry import Box, turned, union
from pdf_to_md.language.markers import Marker, find_marker
from pdf_to_md.language.scripts import EAST_ASIAN
from pdf_to_md.pdf.page.baselines import in_rows
from pdf_to_md.pdf.page.bidi import RIGHT_TO_LEFT, is_right_to_left
from pdf_to_md.pdf.page.words import EVEN, text_of
from pdf_to_md.pdf.page_model import LEVEL, Line, Word
from pdf_to_md.pdf.text.lines import DROP_CAP

MIRROR = (-1.0, 0.0, 0.0, 1.0, 0.0, 0.0)

SPREAD_SPARE = 0.35  # ems of the cell's measure that a spread label leaves free, at most


@dataclass(slots=True)
class Row:
    words: list[Word]
    text: str
    box: Box  # on the page
    start: float
    end: float
    baseline: float
    size: float
    bold: bool
    font: str
    ends_in_space: bool
    widest_gap: float  # between its pieces, in ems
    marker: Marker | None

    @property
    def text_start(self) -> float:
        """Where the text after the marker starts."""
        if self.marker is None:
            return self.start
        left = len(self.marker.text.replace(" ", ""))
        for word in self.words:
            if left < len(word.text):
                return self.start + abs(word.box.x0 - self.words[0].box.x0) + word.box.width * left / len(word.text)
            left -= len(word.text)
        return self.end


def rows_by_direction(lines: Sequence[Line], frame: Box) -> list[tuple[list[Row], Box]]:
    """The rows of each direction of writing from the top down, with the frame as that direction measures it."""
    if len(lines) == 1 and (line := lines[0]).words[0].span.direction == LEVEL and not RIGHT_TO_LEFT.search(line.text):
        return [([_row([(line.box, line)])], frame)]  # most cells
    directions: dict[tuple[float, float], list[Line]] = {}
    for line in lines:
        directions.setdefault(line.words[0].span.direction, []).append(line)
    groups = []
    for (cos, sin), group in directions.items():
        matrix: tuple[float, ...] | None = None if (cos, sin) == LEVEL else (cos, -sin, sin, cos, 0.0, 0.0)
        text = "".join([line.text for line in group])
        if matrix is None and not text.isascii() and RIGHT_TO_LEFT.search(text) and is_right_to_left(text):
            matrix = MIRROR
        groups.append((_rows(group, matrix), turned(frame, matrix) if matrix else frame))
    return groups


def _rows(lines: list[Line], matrix: tuple[float, ...] | None) -> list[Row]:
    boxes = {id(line): turned(line.box, matrix) if matrix else line.box for line in lines}

    def fits(row: list[Line], line: Line) -> bool:
        """Off the baseline, a line that stands under another is not beside it."""
        box, others = boxes[id(line)], (boxes[id(other)] for other in row)
        is_level = line.baseline - row[0].baseline < line.size / 4
        return is_level or all(min(box.x1, b.x1) - max(box.x0, b.x0) < line.size for b in others)

    rows = [_row([(boxes[id(line)], line) for line in row]) for row in in_rows(lines, fits)]
    for index, row in enumerate(rows):
        cap = row.words[0]
        if cap.span.size > DROP_CAP * row.size and len(cap.text) < 3:
            for beside in rows[index + 1 :]:
                if beside.baseline - 1.5 * beside.size > cap.span.baseline:
                    break
                beside.start = min(beside.start, row.start)
    return rows


def _row(band: list[tuple[Box, Line]]) -> Row:
    (start, _, end, _), main = band[0]
    words, text, box, bold, last, gap = main.words, main.text, main.box, main.bold, main, 0.0
    if len(band) > 1:
        band.sort(key=lambda piece: piece[0])
        lines = [line for _, line in band]
        main, last = max(lines, key=lambda line: len(line.text)), lines[-1]
        words = list(lines[0].words)
        gaps = [(after[0].x0 - before[0].x1) / main.size for before, after in zip(band, band[1:], strict=False)]
        for before, line, width in zip(lines, lines[1:], gaps, strict=False):
            first = replace(line.words[0], space_before=True, gap=0.0 if before.ends_in_space else width)
            words += [first, *line.words[1:]]
        text, box = text_of(words), union([line.box for line in lines])
        start, end = band[0][0].x0, max([piece.x1 for piece, _ in band])
        bold = all(line.bold or len(line.text) < 2 for line in lines) and main.bold
        gap = max(gaps[1:] if find_marker(lines[0].text + " 가") and len(lines[0].text) < 7 else gaps, default=0.0)
    marker = find_marker(text)
    return Row(words, text, box, start, end, main.baseline, main.size, bold, main.font, last.ends_in_space, gap, marker)


def close_up(row: Row, measure: float) -> None:
    """Take out the gaps that only spread the letters. Spaces that the author typed stay."""
    if len(row.words) < 2 or measure - (row.end - row.start) > SPREAD_SPARE * row.size:
        return
    gaps = [word.gap for word in row.words if word.gap]
    if not gaps or any(len(word.text) > 1 for word in row.words) or not EAST_ASIAN.match(row.text):
        return
    spread = min(gaps) + 2 * EVEN
    row.words = [replace(word, space_before=False) if 0 < word.gap < spread else word for word in row.words]
    row.text = text_of(row.words)
