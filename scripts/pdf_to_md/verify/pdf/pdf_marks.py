"""The gate on a PDF's cells that hold only a mark: each must be printed in its row and its column."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from pdf_to_md.core.geometry import Box, union
from pdf_to_md.verify.align import Link
from pdf_to_md.verify.cell_marks import MARK, ONE_SPELLING, mark_of, marked_cells, marks_in, row_of
from pdf_to_md.verify.comparison import Comparison
from pdf_to_md.verify.findings import Findings
from pdf_to_md.verify.pdf.pdf_cells import ACROSS, DOWN, Extent, Lines, Value, misplaced_values, with_best_copies
from pdf_to_md.verify.thresholds import NARROWEST_COLUMN

CHECK_BOXES = "☑☐"  # a page may draw these, and have no character for them
NO_LINK = Link(0, 0, 0, 0)


@dataclass(slots=True, eq=False)
class Printed:
    mark: str
    box: Box
    alone: bool  # not among words


class Grid:
    """The room that a table's lettered values leave for each of its rows and columns on one page."""

    def __init__(self, values: list[Value]) -> None:
        self.box = union([value.box for value in values])
        self.rows = range(min(v.lines[DOWN][0] for v in values), max(v.lines[DOWN][1] for v in values))
        self.filled: dict[Lines, Box] = {}  # what the values of each row cover
        self._ends: list[dict[int, float]] = [{}, {}]
        self._starts: list[dict[int, float]] = [{}, {}]
        for value in values:
            self.filled[value.lines[DOWN]] = union([value.box, self.filled.get(value.lines[DOWN], value.box)])
            for axis in (ACROSS, DOWN):
                (first, last), middle = value.lines[axis], value.box.centre[axis]
                self._ends[axis][last] = max(middle, self._ends[axis].get(last, middle))
                self._starts[axis][first] = min(middle, self._starts[axis].get(first, middle))
        self._line = min(value.box.height for value in values) / 2
        self._rooms: dict[tuple[int, Lines], Extent] = {}

    def holds(self, lines: tuple[Lines, Lines], box: Box) -> bool:
        rooms = (self._room(axis, lines[axis]) for axis in (ACROSS, DOWN))
        return all(low < at < high for at, (low, high) in zip(box.centre, rooms, strict=True))

    def _room(self, axis: int, lines: Lines) -> Extent:
        if (axis, lines) not in self._rooms:
            low = max((end for line, end in self._ends[axis].items() if line <= lines[0]), default=-1e9)
            high = min((start for line, start in self._starts[axis].items() if line >= lines[1]), default=1e9)
            self._rooms[axis, lines] = low + self._line, high - self._line
        return self._rooms[axis, lines]


def check_marks(comparison: Comparison, parts: list[list[Value]], findings: Findings) -> None:
    """For the parts of a PDF's tables whose lettered values are in place."""
    written, source, units = marked_cells(comparison), comparison.source, comparison.units
    counts = Counter(
        (units[index].page, mark)
        for index, key in enumerate(comparison.output.keys)
        if not key
        for mark in marks_in(comparison.output.texts[index]).elements()
    )
    spare = Counter(
        (comparison.pages[piece], mark)
        for piece, key in enumerate(source.keys[: comparison.required])
        if not key and (mark := mark_of(source.texts[piece]))
    )
    spare -= counts
    short_pages = {page for page, _ in spare}
    tables: dict[int, list[int]] = defaultdict(list)
    for index, unit in enumerate(units if spare else ()):
        if unit.place:
            tables[unit.place[0]].append(index)

    def fails(values: list[Value], table: int, page: int, found: Findings) -> bool:
        grid, printed = Grid(values), _printed_on(comparison, page)
        marks = _pair(comparison, grid, page, written.get(table, []), printed, found)
        for value in misplaced_values(values + marks) if marks else ():
            if value.link is NO_LINK:
                found.count(page, "cell_moved", 1, row_of(comparison, value.unit), [value.box])
        for one in printed:
            if one.alone and spare[page, one.mark] and _is_lost(comparison, grid, tables[table], one):
                found.count(page, "text_lost", 1, one.mark, [one.box])
        return bool(found.in_page_order())

    for values in parts:
        page, place = comparison.pages[values[0].link.piece], units[values[0].unit].place
        if place and (place[0] in written or page in short_pages) and fails(values, place[0], page, Findings()):
            # Its labels may have been paired with those of a like table, which stretches its rows over that one.
            refitted = with_best_copies(values, comparison, False)
            if misplaced_values(refitted) or fails(refitted, place[0], page, Findings()):
                fails(values, place[0], page, findings)


def _lines(comparison: Comparison, index: int) -> tuple[Lines, Lines]:
    _, row, column, rows, columns = comparison.units[index].place or (0, 0, 0, 1, 1)
    return (column, column + columns), (row, row + rows)


def _printed_on(comparison: Comparison, page: int) -> list[Printed]:
    printed = []
    for pieces in comparison.pieces_on(page):
        for index in pieces:
            text, piece = comparison.source.texts[index], comparison.pieces[index]
            alone = index < comparison.required and bool(mark_of(text))
            for found in MARK.finditer(text.translate(ONE_SPELLING)):
                printed.append(Printed(found[0], piece.part(found.start() / len(text), found.end() / len(text)), alone))
    return printed


def _pair(
    comparison: Comparison,
    grid: Grid,
    page: int,
    written: list[tuple[int, str]],
    printed: list[Printed],
    findings: Findings,
) -> list[Value]:
    """Takes out of `printed` the first mark that each cell can stand for."""
    marks: list[Value] = []
    for index, mark in written:
        lines = _lines(comparison, index)
        if lines[DOWN][0] not in grid.rows:
            continue
        fitting = [one for one in printed if one.mark == mark and grid.holds(lines, one.box)]
        if fitting:
            row = grid.filled.get(lines[DOWN], grid.box)
            best = min(fitting, key=lambda one: (_outside(row, one.box), not one.alone, one.box.x0 // 1, one.box.y0))
            printed.remove(best)
            marks.append(Value(index, NO_LINK, mark, lines, best.box))
        elif comparison.units[index].page == page:
            others = [one for one in printed if one.alone and grid.holds(lines, one.box)]
            if mark not in CHECK_BOXES or any(one.mark in CHECK_BOXES for one in others):
                signal = "cell_moved" if others else "text_invented"
                findings.count(page, signal, 1, row_of(comparison, index), [one.box for one in others])
    return marks


def _outside(rows: Box, mark: Box) -> float:
    return max(0.0, rows.y0 - mark.centre[1], mark.centre[1] - rows.y1)


def _is_lost(comparison: Comparison, grid: Grid, units: list[int], left_over: Printed) -> bool:
    """Whether it lies in the table, and is not among the words of its cell."""
    box, texts = left_over.box, comparison.output.texts
    if _outside(grid.box, box) or not grid.box.grown(NARROWEST_COLUMN * box.height / 2).overlap(box):
        return False
    if units[-1] - units[0] >= len(units) and any(mark_of(text) for text in texts[units[0] : units[-1]]):
        return False  # a table within it has marks of its own
    near = [texts[index] for index in units if grid.holds(_lines(comparison, index), box)]
    return left_over.mark not in marks_in("".join([text for text in near if not mark_of(text)]))
