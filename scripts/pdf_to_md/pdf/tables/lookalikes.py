"""What lines up like a table and is none: charts, contents pages, columns of prose, lists and formulas."""

import re
from collections import defaultdict
from itertools import groupby, pairwise
from statistics import median

from pdf_to_md.core.geometry import Box
from pdf_to_md.core.rules import NO, YES, Rules
from pdf_to_md.language.leaders import LISTED_PAGE
from pdf_to_md.language.markers import split_marker
from pdf_to_md.pdf.page.ruling import REACH, Ruling
from pdf_to_md.pdf.tables.aligned_grid import MAX_HEADER_LINES
from pdf_to_md.pdf.tables.grid import Grid, Slot
from pdf_to_md.pdf.tables.gutters import column_range, find_gutters
from pdf_to_md.pdf.tables.phrases import ALIGNED, INTERLEAVED, Phrase, TextLine, box_of, em, is_data, joined, step
from pdf_to_md.pdf.text.prose import TABLE_COLUMN_WIDTH, are_columns

ICON = 24.0  # points; smaller curves are ticks, bullets and drawn letters
DRAWN_BETWEEN = 6  # phrases; more than the titles and totals of a table that is drawn column by column
INDENT = 2.0  # ems by which the lines of a column of text may miss their common edge, as they hang and nest
PAGE_TITLE = re.compile(r"pages?(?: no\.?)?|seite|쪽|페이지|페 이 지|頁|页码?", re.IGNORECASE)
REFERENCE = re.compile(r"[\[(]\w{1,3}(?:\.\d+)?[\])]")


def is_table(lines: list[TextLine], ruling: Ruling, by_cells: bool = False) -> bool:
    """Whether lines that seem to have columns are none of the things that merely look so."""
    return len(lines) > 1 and IS_TABLE.decide(Candidate(lines, ruling, by_cells))


class Candidate:
    def __init__(self, lines: list[TextLine], ruling: Ruling, by_cells: bool) -> None:
        self.lines, self.ruling, self.box = lines, ruling, box_of(lines)
        self.by_cells = by_cells  # it was drawn cell by cell, and so may hold prose
        self.edges = find_gutters(lines)
        self.columns = columns = columns_of(lines, self.edges)
        self.cells = [phrase for column in columns for phrase in column]
        self.records = {phrase for line in lines if is_data(line) for phrase in line}
        self.worded = [c for i, c in enumerate(columns) if not is_markers(c) or (i and all(p.is_value for p in c[1:]))]

    def subject(self) -> tuple[Box, str]:
        return self.box, " | ".join(phrase.text for phrase in self.lines[0])

    def has_two_unlike_rows(self) -> bool:
        lengths = [len(line) for line in self.lines if len(line) > 1]
        return len(lengths) == len(set(lengths)) == 2 and not self.records

    def is_ragged(self) -> bool:
        bodies = [body if len(body := [p for p in c if p in self.records]) > 2 else c for c in self.columns[1:]]
        return 2 * sum(len(body) for body in bodies if not lines_up(body)) > sum(map(len, bodies))

    def has_axis(self) -> bool:
        is_sparse = len(self.cells) < 0.6 * len(self.lines) * len(self.columns)
        return is_axis(self.columns[0]) and (is_sparse or len(self.columns) < 3)

    def is_two_short_columns(self) -> bool:
        is_ruled = self.ruling.across.cover(self.box.y0, self.box.y1, self.box.x0, self.box.x1)
        return len(self.columns) == 2 and not is_ruled and are_columns(*([p.text for p in c] for c in self.columns))


IS_TABLE = Rules[Candidate](
    "aligned text is a table",
    (NO, "one column", lambda c: len(c.columns) < 2),
    (NO, "two unlike rows", Candidate.has_two_unlike_rows),
    (NO, "no one set of columns", lambda c: is_jumbled(c.lines, c.edges)),
    (NO, "a plot lies in it", lambda c: has_plot(c.box, c.ruling)),
    (NO, "its columns do not line up", Candidate.is_ragged),
    (NO, "a chart's axis", Candidate.has_axis),
    (NO, "a table of contents", lambda c: is_contents(c.columns)),
    (NO, "a list", lambda c: len(c.columns) < 3 and len(c.worded) < 2 and is_markers(c.columns[0][:1])),
    (NO, "columns of prose", lambda c: not c.by_cells and all(map(is_prose, c.worded))),
    (NO, "the page's own columns", lambda c: _are_page_columns(c.columns) or c.is_two_short_columns()),
    (NO, "formulas", lambda c: is_formula(c.lines)),
    (NO, "vertical writing", lambda c: 2 * sum(phrase.is_upright for phrase in c.cells) < len(c.cells)),
    (NO, "program code", lambda c: not c.records and all(phrase.monospaced for phrase in c.cells)),
    otherwise=YES,
)


def _are_page_columns(columns: list[list[Phrase]]) -> bool:
    """Whether the left columns are prose that went on elsewhere before the right ones were begun."""
    for index in range(1, len(columns)):
        left, right = ([phrase for column in side for phrase in column] for side in (columns[:index], columns[index:]))
        if min(phrase.order for phrase in right) - max(phrase.order for phrase in left) > DRAWN_BETWEEN:
            return any(sum(p.x1 - p.x0 > TABLE_COLUMN_WIDTH * p.size for p in side) > 1 for side in (left, right))
    return False


def has_plot(box: Box, ruling: Ruling) -> bool:
    """Whether curves or slanted lines take up the area. A backdrop or a split corner cell does not count."""
    plots = [
        curve
        for curve in ruling.curves
        if max(curve.width, curve.height) > ICON
        and box.overlap(curve.grown(0.1)) > 0.25 * curve.area
        and curve.grown(REACH).overlap(box) < 0.95 * box.area
        and max(abs(curve.x0 - box.x0), abs(curve.y0 - box.y0)) > REACH
        and not ruling.encloses(curve)
    ]
    return any(curve.width > 0.3 * box.width and curve.height > ICON / 2 for curve in plots) or len(plots) > 5


def is_drawing(grid: Grid, contents: dict[Slot, list[Phrase]], ruling: Ruling) -> bool:
    """Whether a lattice is the bars and grid lines of a chart, or the boxes of a diagram."""
    filled = len(contents) / len(grid.slots)
    held = [(grid.box_of(slot), phrase) for slot, phrases in contents.items() for phrase in phrases]
    spilt = sum(p.x0 < box.x0 - REACH or p.x1 > box.x1 + REACH or p.y1 > box.y1 + 2 * REACH for box, p in held)
    strokes = sum(curve.width > ICON / 2 and grid.box.holds_centre(curve) for curve in ruling.curves)
    if spilt > 0.2 * len(held) or (filled < 0.7 and has_plot(grid.box, ruling)) or (filled < 0.3 and strokes > 5):
        return True
    first_row = [slot in contents for slot in grid.slots if slot.row == 0]
    first_column = [slot in contents for slot in grid.slots if slot.column == 0]
    labelled = any(sum(cells) >= max(2, 0.6 * len(cells)) for cells in (first_row, first_column))
    ragged = len(grid.slots) < 0.35 * (len(grid.xs) - 1) * (len(grid.ys) - 1)
    return filled < (0.6 if ragged else 0.45) and not labelled


def columns_of(lines: list[TextLine], edges: list[float]) -> list[list[Phrase]]:
    """The entries of each column. The pieces of a justified line count as one."""
    columns = defaultdict(list)
    for line in lines:
        for (first, last), pieces in groupby(line, lambda phrase: column_range(phrase, edges)):
            if first == last:
                columns[first].append(joined(list(pieces)))
    return [columns[index] for index in sorted(columns)]


def is_prose(column: list[Phrase]) -> bool:
    """Long lines that fill their column, one close under the other, and do not each start anew."""
    capitalised = sum(phrase.text[0].isupper() and not phrase.text.isupper() for phrase in column)
    if len(column) < 3 or capitalised > 0.7 * len(column):
        return False
    width = median(p.x1 - p.x0 for p in column)
    right = sorted(p.x1 for p in column)[len(column) * 9 // 10]
    flowing = sum(a.x1 > right - 0.2 * width and b.y - a.y < 2.1 * a.size for a, b in pairwise(column))
    return width > TABLE_COLUMN_WIDTH * column[0].size and flowing >= 0.6 * (len(column) - 1)


def lines_up(column: list[Phrase]) -> bool:
    """Whether most entries share their left edge, their right edge, their middle or their decimal point."""
    is_text = sum(len(phrase.tokens) for phrase in column) > 2 * len(column)
    slack = (INDENT if is_text else 2 * ALIGNED) * column[0].size
    points = [p.x0 + (p.x1 - p.x0) * (p.text + ".").index(".") / len(p.text) for p in column]
    most = len(column) // 2
    for places in ([p.x0 for p in column], [p.x1 for p in column], [p.x for p in column], points):
        places.sort()
        if any(b - a <= slack for a, b in zip(places, places[most:], strict=False)):
            return True
    return False


def is_cells(column: list[Phrase]) -> bool:
    """Entries that line up and are neither list markers nor pieces of prose."""
    wide = sum(phrase.x1 - phrase.x0 > TABLE_COLUMN_WIDTH * phrase.size for phrase in column)
    return 2 * wide < len(column) and lines_up(column) and not (is_markers(column) and not column[-1].text.isdecimal())


def is_jumbled(lines: list[TextLine], edges: list[float]) -> bool:
    """Whether the lines keep to no one set of columns, as the panels of a designed page do not."""
    body = next((index for index, line in enumerate(lines[: MAX_HEADER_LINES + 1]) if is_data(line)), 0)
    split = [line for line in lines[max(body, len(lines) // 4) :] if len(line) > 1]
    ranges = [[column_range(phrase, edges) for phrase in line] for line in split]
    astray = sum(
        any(first < last for first, last in places) or (len(set(places)) < len(places) and is_data(line))
        for line, places in zip(split, ranges, strict=True)
    )
    return astray > max(2, 0.35 * len(split))


def is_formula(lines: list[TextLine]) -> bool:
    """Equations set one under another, or the scattered parts of fractions."""
    relations = sum(any(p.text.startswith("=") or p.text.endswith("=") for p in line) for line in lines)
    crowded = sum(step(a, b) < INTERLEAVED * em(b) for a, b in pairwise(lines))
    return relations > 0 and 2 * (relations + crowded) > len(lines)


def is_axis(column: list[Phrase]) -> bool:
    """Figures that fall by equal steps, as the ticks of a chart do."""
    digits = [re.sub(r"[^-\d.]", "", p.text.replace("−", "-")) for p in column if p.is_value]
    values = [float(text) for text in digits if re.fullmatch(r"-?\d+(?:\.\d+)?", text)]
    steps = [round(a - b, 6) for a, b in pairwise(values)]
    return len(steps) > 1 and (usual := median(steps)) > 0 and steps.count(usual) >= max(2, 0.7 * len(steps))


def is_contents(columns: list[list[Phrase]]) -> bool:
    """Titles, perhaps numbered, with rising page numbers after them; in one column of the page or several."""
    pages = [_are_pages(column) for column in columns]
    if len(columns) < 2 or not pages[-1]:
        return False
    worded = [2 * sum(phrase.is_value for phrase in column) <= len(column) for column in columns]
    if not all(worded[index - 1] for index in range(1, len(columns)) if pages[index]):
        return False
    return len(columns) <= 3 * sum(pages[1:]) and all(a or b for a, b in zip(pages[1:], worded[1:], strict=True))


def _are_pages(column: list[Phrase]) -> bool:
    titled = next((index + 1 for index, phrase in enumerate(column[:3]) if PAGE_TITLE.fullmatch(phrase.text)), 0)
    entries = [bool(LISTED_PAGE.fullmatch(phrase.text)) for phrase in column[titled:]]
    numbers = [int(phrase.text) for phrase in column if phrase.text.isdecimal() and LISTED_PAGE.fullmatch(phrase.text)]
    rising = sum(a <= b for a, b in pairwise(numbers)) >= 0.85 * (len(numbers) - 1)
    return entries[:1] == [True] and sum(entries) >= 0.8 * len(entries) and rising


def is_markers(column: list[Phrase]) -> bool:
    """The numbers or bullets of a list, of notes, of references or of equations."""
    marks = sum(
        len(p.text) < 3 or bool(REFERENCE.fullmatch(p.text)) or split_marker(p.text + " text")[1].strip() == "text"
        for p in column
    )
    return marks >= 0.7 * len(column)
