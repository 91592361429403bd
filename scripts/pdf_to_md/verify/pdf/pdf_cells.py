"""The gate on tables in a PDF: each value must stand in the row and the column where the source has it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, islice
from statistics import median_high, median_low

from pdf_to_md.core.geometry import Box, union
from pdf_to_md.verify.align import Link
from pdf_to_md.verify.comparison import Comparison
from pdf_to_md.verify.findings import Findings
from pdf_to_md.verify.thresholds import HEADER_LINES, HEADER_ROWS, PHRASE, PROSE_LINES

Extent = tuple[float, float]  # on one axis of the source
Lines = tuple[int, int]  # the first row or column that a cell covers, and the one after its last
ACROSS, DOWN = 0, 1
MOST_TWINS = 300  # copies of one value that are tried in each other's place; more only slow the search
MOST_RESTACKED = 20  # cells that are sought again as a whole, and places for each: a header has fewer


@dataclass(slots=True, eq=False)
class Value:
    """A line of a cell, and where the source has it."""

    unit: int
    link: Link
    letters: str
    lines: tuple[Lines, Lines]
    box: Box

    def extent(self, axis: int) -> Extent:
        return self.box[axis], self.box[axis + 2]


def check_cells(comparison: Comparison, parts: list[list[Value]], findings: Findings) -> list[list[Value]]:
    """Returns the parts that passed, each value with the copy that fits it."""
    passed = []
    for aligned in parts:
        values, misplaced = aligned, misplaced_values(aligned)
        if misplaced:
            values = aligned = [value for value in aligned if not _runs_on(comparison, value)] or aligned
            misplaced = misplaced_values(aligned)
        for within_text in (False, True):
            if misplaced:
                values = with_best_copies(aligned, comparison, within_text)
                misplaced = min(misplaced, misplaced_values(values), key=len)
        if misplaced and (restacked := _with_stacked_lines(values, comparison)):
            values, misplaced = restacked, []
        if not misplaced:
            passed.append(values)
        for value in misplaced:
            unit = comparison.units[value.unit]
            findings.count(unit.page, "cell_moved", 1, unit.text, comparison.link_boxes([value.link]))
    return passed


def _with_stacked_lines(values: list[Value], comparison: Comparison) -> list[Value]:
    """The values with all in place, if only wrapped cells were at fault and the page has each one whole in its place.

    Headers are often drawn line by line across the table, so that alignment gives a cell its neighbour's words.
    """
    doubtful = {value.unit: value for value in misplaced_values(values)}
    if len(doubtful) > MOST_RESTACKED or any(comparison.output.keys[unit].isdigit() for unit in doubtful):
        return []
    placed = [value for value in values if value.unit not in doubtful]
    source, pieces = comparison.source, comparison.pieces
    for unit, value in doubtful.items():
        used = {other.box for other in placed}
        for stack in islice(stacks_of(comparison, unit, comparison.pages[value.link.piece]), MOST_RESTACKED):
            lines = [replace(value, letters=source.keys[piece], box=pieces[piece].box) for piece in stack]
            if not used.issuperset(line.box for line in lines) and not misplaced_values(placed + lines):
                placed += lines
                break
        else:
            return []
    return placed


def _runs_on(comparison: Comparison, value: Value) -> bool:
    """Whether a paragraph has crossed a page before this line, which may then be taken from a like paragraph."""
    links = comparison.links[value.unit]
    return len({comparison.pages[link.piece] for link in links if link.output <= value.link.output}) > 1


def table_parts(comparison: Comparison) -> list[list[Value]]:
    """The values of each table on each page, or in each column. Scraps of words are too unsure to count."""
    tables: dict[tuple[int, int], list[Value]] = defaultdict(list)
    source, pieces = comparison.source, comparison.pieces
    copies = Counter(source.keys)
    for index, (unit, links) in enumerate(zip(comparison.units, comparison.links, strict=True)):
        if unit.place is None or unit.read:
            continue
        table, row, column, rows, columns = unit.place
        lines = (column, column + columns), (row, row + rows)
        for link in links:
            piece, letters = pieces[link.piece], source.keys[link.piece]
            if len(links) > PROSE_LINES and (copies[letters] > 1 or link.length < len(letters)):
                continue  # a paragraph has lines enough that are surely its own
            if link.length == len(letters):
                tables[table, piece.page].append(Value(index, link, letters, lines, piece.box))
            elif piece.lefts and (
                len(links) == 1 or link.length >= PHRASE and source.are_words(link.source, link.source + link.length)
            ):
                letters = source.all[link.source : link.source + link.length]
                value = Value(index, link, letters, lines, comparison.link_boxes([link])[0])
                tables[table, piece.page].append(value)
    return [part for values in tables.values() for part in _by_column(values)]


def _by_column(values: list[Value]) -> list[list[Value]]:
    """Cuts a table where it goes on further up, wholly to the right of all its rows so far."""
    if values[-1].box.x0 <= values[0].box.x1:
        return [values]
    parts: list[list[Value]] = [[]]
    right = bottom = 0.0
    for _, group in groupby(values, lambda value: value.lines[DOWN][0]):
        row = list(group)
        x0, _, x1, y1 = union([value.box for value in row])
        if len(parts[-1]) > len(row) > 1 and x0 > right and y1 < bottom:
            parts.append([])
            bottom = 0.0
        parts[-1] += row
        right, bottom = max(right, x1), max(bottom, y1)
    return parts


def repeated_headers(comparison: Comparison, parts: list[list[Value]]) -> dict[int, list[tuple[float, str]]]:
    """By page: where each table goes on, and the letters of its first rows."""
    headers: dict[int, str] = {}
    tops: dict[int, list[tuple[float, str]]] = defaultdict(list)
    for part in parts:
        place = comparison.units[part[0].unit].place
        if place and place[0] not in headers:
            headers[place[0]] = "".join([value.letters for value in part if value.lines[DOWN][0] < HEADER_ROWS])
        elif place:
            top = min(value.box.y0 for value in part)
            tops[comparison.pages[part[0].link.piece]].append((top, headers[place[0]]))
    return tops


def _in_grid(values: list[Value], axis: int) -> bool:
    """Whether everything before each line of the grid ends before the middle of anything after it."""
    ends: dict[int, float] = {}
    middles: dict[int, float] = {}
    for value in values:
        first, last = value.lines[axis]
        low, high = value.box[axis], value.box[axis + 2]
        if high > ends.get(last, -1e9):
            ends[last] = high
        if (middle := (3 * low + high) / 4) < middles.get(first, 1e9):
            middles[first] = middle
    reach = -1e9
    for line in sorted({*ends, *middles}):
        reach = max(reach, ends.get(line, reach))
        if middles.get(line, 1e9) < reach:
            return False
    return True


def _groups(values: list[Value], axis: int) -> dict[Lines, list[Value]]:
    groups: dict[Lines, list[Value]] = defaultdict(list)
    for value in values:
        groups[value.lines[axis]].append(value)
    return groups


def _band(values: list[Value], axis: int) -> Extent:
    """Where most of these values lie, so that one stray among them does not count."""
    return median_low([v.box[axis] for v in values]), median_high([v.box[axis + 2] for v in values])


def _distance(one: Extent, other: Extent) -> float:
    """Negative where the two overlap."""
    return max(one[0] - other[1], other[0] - one[1])


def misplaced_values(values: list[Value]) -> list[Value]:
    """Values that lie in, or beyond, another row or column, and not with the rest of their own."""
    misplaced: dict[Value, None] = {}
    for axis in (ACROSS, DOWN):
        if _in_grid(values, axis):
            continue
        groups = _groups(values, axis)
        bands = {lines: _band(group, axis) for lines, group in groups.items()}
        for (first, last), group in groups.items():
            before = max((band for lines, band in bands.items() if lines[1] <= first), key=sum, default=None)
            after = min((band for lines, band in bands.items() if lines[0] >= last), key=sum, default=None)
            if before and len(group) > 1 and bands[first, last][1] < before[0]:
                misplaced[group[0]] = None
            for value in group:
                low, high = value.extent(axis)
                slack = (high - low) / (4 if axis == ACROSS else 2)
                if not (before and low + slack < before[1] or after and high - slack > after[0]):
                    continue
                others = [other for other in group if other.lines != value.lines]
                if others and _distance((low + slack / 2, high - slack / 2), _band(others, axis)) < 0:
                    continue
                if axis == DOWN and first < HEADER_ROWS and _hangs_from_its_row(value, group, others):
                    continue
                overhangs = after and low < after[0] - 2 * value.box.height and not (before and low < before[1])
                if not (axis == ACROSS and overhangs and (not others or low < _band(others, axis)[1])):
                    misplaced[value] = None
    return list(misplaced)


def _hangs_from_its_row(value: Value, row: list[Value], others: list[Value]) -> bool:
    """A header's further lines may reach beside the next row, where the source draws no cell borders."""
    cell = [line for line in row if line.unit == value.unit]
    top, bottom = min(line.box.y0 for line in cell), max(line.box.y1 for line in cell)
    compact = bottom - top < 2 * len(cell) * value.box.height
    return len(cell) > 1 and compact and (not others or _distance((top, bottom), _band(others, DOWN)) < 0)


def with_best_copies(aligned: list[Value], comparison: Comparison, within_text: bool) -> list[Value]:
    """Alignment cannot tell equal values apart, so each is given the copy that suits its row and column best."""
    source = comparison.source
    values = [
        replace(
            value, letters=f"{value.letters} {source.shape(value.link.source, value.link.source + value.link.length)}"
        )
        for value in aligned
    ]
    copies: dict[str, list[Box]] = defaultdict(list)
    for value in values:
        copies[value.letters].append(value.box)
    own = {value.link.source for value in values}
    for letters, link in {value.letters: value.link for value in values}.items():
        boxes = copies[letters]
        boxes += [box for at, box in comparison.other_places(link, within_text) if at not in own]
        boxes.sort(key=lambda box: (box.y0, box.x0))
    settled = [value for value in values if len(copies[value.letters]) == 1]
    twins = [value for value in values if len(copies[value.letters]) > 1]
    groups = _groups(settled, ACROSS), _groups(settled, DOWN)
    bands = [{lines: _band(group, axis) for lines, group in groups[axis].items()} for axis in (ACROSS, DOWN)]
    # Rows are settled outward from the first one that is certain, each with the nearest copy that fits.
    first = min((value.lines[DOWN][0] for value in settled), default=0)
    above = [value for value in twins if value.lines[DOWN][0] < first]
    for value in above[::-1] + twins[len(above) :]:
        wanted = [_wanted(bands[axis], value.lines[axis]) for axis in (ACROSS, DOWN)]
        boxes = copies[value.letters]
        misfits = [_misfit(box, wanted) for box in boxes[:MOST_TWINS]]
        least = min(misfits)
        best = [at for at, misfit in enumerate(misfits) if misfit == least]
        if value.lines[DOWN][0] == first and (own_row := bands[DOWN].get(value.lines[DOWN])):
            # No row bounds it from above, so a copy in an earlier table would fit too.
            best.sort(key=lambda at: max(0.0, _distance((boxes[at].y0, boxes[at].y1), own_row)))
        value.box = boxes.pop(best[-1] if value.lines[DOWN][0] < first else best[0])
        for axis in (ACROSS, DOWN):
            bands[axis].setdefault(value.lines[axis], value.extent(axis))
    return values


def _wanted(bands: dict[Lines, Extent], lines: Lines) -> Extent:
    """The room between the bands on either side."""
    low = max((band[1] for other, band in bands.items() if other[1] <= lines[0]), default=-1e9)
    high = min((band[0] for other, band in bands.items() if other[0] >= lines[1]), default=1e9)
    own = bands.get(lines)
    return (min(low, own[0]), max(high, own[1])) if own else (low, high)


def _misfit(box: Box, wanted: list[Extent]) -> float:
    return sum(max(0.0, low - at, at - high) for at, (low, high) in zip(box.centre, wanted, strict=True))


def stacks_of(comparison: Comparison, unit: int, page: int) -> Iterator[list[int]]:
    """Each run of whole pieces that spells the unit from the top down."""
    key, keys, pieces = comparison.output.keys[unit], comparison.source.keys, comparison.pieces
    parts = [piece for own in comparison.pieces_on(page) for piece in own if keys[piece] and keys[piece] in key]
    for first in parts:
        stack, spelt = [first], keys[first]
        while key.startswith(spelt) and spelt != key and len(stack) < HEADER_LINES:
            last = pieces[stack[-1]].box
            below = (p for p in parts if key.startswith(keys[p], len(spelt)) and _is_next_line(last, pieces[p].box))
            if (following := next(below, None)) is None:
                break
            stack.append(following)
            spelt += keys[following]
        if spelt == key:
            yield stack


def _is_next_line(line: Box, other: Box) -> bool:
    return line.centre[1] < other.y0 < line.y1 + line.height and other.x0 < line.x1 and line.x0 < other.x1
