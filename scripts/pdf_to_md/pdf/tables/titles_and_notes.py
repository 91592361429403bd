"""A table's rules often take in its title and its notes, which are text beside it."""

from itertools import takewhile

from pdf_to_md.language.captions import CAPTION, CREDIT, UNITS
from pdf_to_md.pdf.page.ruling import Ruling
from pdf_to_md.pdf.tables.aligned_grid import aligned_grid
from pdf_to_md.pdf.tables.grid import Grid, grid_of
from pdf_to_md.pdf.tables.gutters import column_range
from pdf_to_md.pdf.tables.phrases import Phrase, TextLine, are_aligned, bottom, inside, is_data, text_lines, top

TITLE_LINES = 5  # a title that wraps, and its units
NOTE_LINES = 8
NOTE_LETTERS = 150
HEADER_CELLS = 3  # under a lone line, a row of so many titles is the header, and the line is not
MIN_RECORDS = 2


def without_title_or_notes(grid: Grid, phrases: list[Phrase], ruling: Ruling) -> Grid:
    lines = text_lines(inside(phrases, grid.box))
    start = _title_lines(lines, grid)
    end = len(lines) - _note_lines(lines[start:], grid, start > 0)
    if end - start < MIN_RECORDS or (start, end) == (0, len(lines)):
        return grid
    y0 = (bottom(lines[start - 1]) + top(lines[start])) / 2 if start else grid.box.y0
    y1 = (bottom(lines[end - 1]) + top(lines[end])) / 2 if end < len(lines) else grid.box.y1
    if grid.texts:
        return aligned_grid(lines[start:end], grid.box._replace(y0=y0, y1=y1), ruling)
    first, last = lines[start][0].y, lines[end - 1][0].y
    kept = [box for box in map(grid.box_of, grid.slots) if box.y1 > first and box.y0 < last]
    return grid_of(kept, 0) if len(kept) > 1 else grid


def _title_lines(lines: list[TextLine], grid: Grid) -> int:
    def stands_alone(line: TextLine) -> bool:
        words = [phrase for phrase in line if not UNITS.match(phrase.text)]
        return len(words) <= 1 + bool(CAPTION.match(line[0].text)) and not is_data(line)

    lone = list(takewhile(stands_alone, lines[: TITLE_LINES + 1]))
    if not lone or len(lone) > TITLE_LINES or len(lone) == len(lines):
        return 0
    opening, header = lone[0][0], lines[len(lone)]
    units = [index for index, line in enumerate(lone, 1) if UNITS.match(line[-1].text)]
    if units:
        return max(units)
    if CAPTION.match(opening.text):
        return 1 + len(list(takewhile(lambda line: _goes_on(opening, line[0], grid), lone[1:])))
    edges = grid.xs[1:-1]
    is_at_left = column_range(opening, edges)[0] == 0
    has_figures = sum(map(is_data, lines)) >= MIN_RECORDS
    is_header = len(header) >= HEADER_CELLS and not is_data(header)
    is_beside_header = header[0].y - opening.y < opening.size or column_range(header[0], edges)[0] > 0
    is_wide = column_range(opening, edges)[1] > 0
    return int(len(lone) == 1 and is_at_left and has_figures and is_header and (is_wide or not is_beside_header))


def _goes_on(opening: Phrase, phrase: Phrase, grid: Grid) -> bool:
    if grid.texts:
        return opening.bold == phrase.bold and are_aligned(opening, phrase)
    return grid.box_of(grid.slots[0]).holds_centre(phrase.box)


def _note_lines(lines: list[TextLine], grid: Grid, is_titled: bool) -> int:
    """A frame that holds the title may also end in a long note, which no word announces."""
    last = grid.slots[-1]
    is_wide = is_titled and not grid.texts and last.column_span == len(grid.xs) - 1
    under = [line for line in lines if line[0].y > grid.ys[last.row]] if is_wide else []
    if sum(len(phrase.text) for line in under for phrase in line) > NOTE_LETTERS:
        return len(under)
    lone = list(takewhile(lambda line: len(line) == 1, lines[: -NOTE_LINES - 1 : -1]))
    opens = (line[0].x0 < grid.xs[1] and CREDIT.match(line[0].text) for line in lone)
    return max((count for count, is_credit in enumerate(opens, 1) if is_credit), default=0)
