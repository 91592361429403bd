"""Grids whose cells are drawn: the areas that meeting rules enclose, with the rows and columns that they leave out."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import pairwise
from typing import TypeVar

from pdf_to_md.core.geometry import Box
from pdf_to_md.language.sentences import cuts_a_number
from pdf_to_md.pdf.page.ruling import REACH, SAME_LINE, Parallels, Rule, Ruling
from pdf_to_md.pdf.tables.aligned_grid import aligned_grid
from pdf_to_md.pdf.tables.grid import Grid, Slot, distinct, grid_of, tiled
from pdf_to_md.pdf.tables.gutters import column_range
from pdf_to_md.pdf.tables.lookalikes import has_plot, is_jumbled
from pdf_to_md.pdf.tables.phrases import (
    Phrase,
    TextLine,
    bottom,
    em,
    inside,
    interleaved,
    is_data,
    text_lines,
    top,
)
from pdf_to_md.pdf.tables.row_grouping import group_rows

MIN_CELL = 4.5  # no text fits between lines that are nearer
DETACHED = 12.0  # less than a line of text with its margins
BLANK_ROWS = 3 * DETACHED
MAX_RULES = 3000  # more lines than this make a map or a plan
MAX_SLOTS = 20_000

Node = TypeVar("Node", bound=Hashable)

MIN_UNRULED = 3  # two figures in one cell may be a pair; three are rows or columns of their own
SLIVER = 7.5  # points; Word pads a cell by 5.4
BROKEN = re.compile(r"\d[-–~/]$")  # a date or a range that goes on in the next line

Contents = dict[Slot, list[Phrase]]


def find_lattices(ruling: Ruling, phrases: list[Phrase]) -> list[Grid]:
    if len(ruling.across.lines) + len(ruling.down.lines) > MAX_RULES:
        return []
    meetings = [
        ((True, rule), (False, wall))
        for rule in ruling.across.lines
        for wall in ruling.down.between(rule.start - REACH, rule.end + REACH)
        if wall.start - REACH <= rule.at <= wall.end + REACH
    ]
    grids = []
    for group in _connected(meetings):
        across, down = (Parallels(sorted(rule for level, rule in group if level == wanted)) for wanted in (True, False))
        if grid := _lattice(across, down):
            grids.append(grid)
    return _with_detached_rows(grids, phrases)


def _with_detached_rows(grids: list[Grid], phrases: list[Phrase]) -> list[Grid]:
    """A header or a total is often ruled a little apart from the rest, and a sheet leaves its blank rows unruled."""
    whole: list[Grid] = []
    for grid in sorted(grids, key=lambda grid: (round(grid.box.x1 / DETACHED), grid.box.y0)):
        if whole and _is_detached(whole[-1], grid, phrases):
            upper = whole.pop()
            boxes = [
                box._replace(y1=grid.box.y0) if box.y1 == upper.box.y1 else box
                for box in map(upper.box_of, upper.slots)
            ]
            grid = grid_of([*boxes, *map(grid.box_of, grid.slots)], REACH)
        whole.append(grid)
    return whole


def _is_detached(upper: Grid, lower: Grid, phrases: list[Phrase]) -> bool:
    shared = sum(any(abs(x - other) < REACH for other in upper.xs) for x in lower.xs)
    same_columns = shared > 3 and shared >= min(len(upper.xs), len(lower.xs)) - 1
    gap = Box(lower.box.x0, upper.box.y1, lower.box.x1, lower.box.y0)
    if not same_columns or not 0 < gap.height < BLANK_ROWS:
        return False
    if min(len(upper.ys), len(lower.ys)) == 2 and gap.height < DETACHED:
        return True
    first_row = text_lines(inside(phrases, lower.box._replace(y1=lower.ys[1])))
    return len(first_row) == 1 and is_data(first_row[0]) and not inside(phrases, gap)


def _connected(links: Iterable[tuple[Node, Node]]) -> list[list[Node]]:
    neighbours = defaultdict(list)
    for a, b in links:
        neighbours[a].append(b)
        neighbours[b].append(a)
    groups, seen = [], set()
    for start in neighbours:
        if start not in seen:
            seen.add(start)
            group = [start]
            for node in group:
                fresh = [other for other in dict.fromkeys(neighbours[node]) if other not in seen]
                seen.update(fresh)
                group += fresh
            groups.append(group)
    return groups


def _positions(rules: list[Rule], crossing: list[Rule]) -> list[float]:
    """Where the lines lie. The ends of the crossing ones close a table that is open at its sides."""
    inner = distinct((rule.at for rule in rules), MIN_CELL)
    start, end = min(rule.start for rule in crossing), max(rule.end for rule in crossing)
    return [start] * (start < inner[0] - 2 * MIN_CELL) + inner + [end] * (end > inner[-1] + 2 * MIN_CELL)


def _lattice(across: Parallels, down: Parallels) -> Grid | None:
    xs, ys = _positions(down.lines, across.lines), _positions(across.lines, down.lines)
    if not 0 < (len(xs) - 1) * (len(ys) - 1) <= MAX_SLOTS:
        return None
    walls = [[down.cover(x - 0.1, x + MIN_CELL, *side) for side in pairwise(ys)] for x in xs]
    floors = [[across.cover(y - 0.1, y + MIN_CELL, *side) for side in pairwise(xs)] for y in ys]
    rows, columns = len(ys) - 1, len(xs) - 1
    taken: set[tuple[int, int]] = set()
    slots = []
    for row in range(rows):
        for column in range(columns):
            if (row, column) in taken:
                continue
            right = column + 1
            while right < columns and not walls[right][row] and (row, right) not in taken:
                right += 1
            below = row + 1
            while (
                below < rows
                and not any(floors[below][column:right])
                and not any(wall[below] for wall in walls[column + 1 : right])
            ):
                below += 1
            taken.update((r, c) for r in range(row, below) for c in range(column, right))
            slots.append(Slot(row, column, below - row, right - column))
    return Grid(xs, ys, tiled(slots, rows, columns))


def contents_of(grid: Grid, phrases: list[Phrase]) -> Contents:
    """The phrases of each cell that has any."""
    owners = {
        (row, column): slot
        for slot in grid.slots
        for row in range(slot.row, slot.row + slot.row_span)
        for column in range(slot.column, slot.column + slot.column_span)
    }
    contents = defaultdict(list)
    for phrase in phrases:
        if slot := owners.get((bisect_right(grid.ys, phrase.y) - 1, bisect_right(grid.xs, phrase.x) - 1)):
            contents[slot].append(phrase)
    return dict(contents)


def squeezed(grid: Grid, phrases: list[Phrase]) -> Grid:
    """The grid without its slivers: the padding that a shade leaves in its cell, or the gap between spaced cells."""
    xs, ys = _snapped(grid.xs, [p.x for p in phrases]), _snapped(grid.ys, [p.y for p in phrases])
    if all(edge == snapped for edges in (xs, ys) for edge, snapped in edges.items()) and _uses_all_edges(grid):
        return grid
    boxes = [Box(xs[x0], ys[y0], xs[x1], ys[y1]) for x0, y0, x1, y1 in map(grid.box_of, grid.slots)]
    whole = [box for box in boxes if box.area]
    return grid_of(whole, 0) if whole else grid


def _uses_all_edges(grid: Grid) -> bool:
    rows, columns = {slot.row for slot in grid.slots}, {slot.column for slot in grid.slots}
    return (len(rows), len(columns)) == (len(grid.ys) - 1, len(grid.xs) - 1)


def _snapped(edges: list[float], texts: list[float]) -> dict[float, float]:
    used = {bisect_right(edges, place) for place in texts}
    snapped = {edges[0]: edges[0]}
    for index, (before, edge) in enumerate(pairwise(edges), 1):
        is_sliver = edge - before < SLIVER and edge - snapped[before] < 3 * SLIVER and index not in used
        snapped[edge] = snapped[before] if is_sliver else edge
    return snapped


def refined(grid: Grid, phrases: list[Phrase], ruling: Ruling) -> Grid | None:
    """None where the rules turn out to frame several things, which must be found one by one."""
    phrases = inside(phrases, grid.box)
    cells = {slot: text_lines(held) for slot, held in contents_of(grid, phrases).items()}
    if _hides_columns(grid, cells):
        lines = text_lines(phrases)
        aligned = aligned_grid(lines, grid.box, ruling)
        if not (is_jumbled(lines, aligned.xs[1:-1]) or has_plot(grid.box, ruling)):
            return aligned
        if max(map(len, cells.values())) > 2 * MIN_UNRULED:
            return None
    cuts = _unruled_rows(grid, phrases, ruling)
    parts = []
    for slot in grid.slots:
        lines = cells.get(slot, [])
        if not cuts and slot.row_span == slot.column_span == 1:
            parts.append(grid.box_of(slot))
            continue
        ys = _row_cuts(grid, slot, lines, cuts)
        edges = grid.xs[slot.column + 1 : slot.column + slot.column_span]
        for box in _parted_columns(grid.box_of(slot), edges, lines, slot.row == 0):
            within = [y for y in ys if box.y0 < y < box.y1]
            parts += [Box(box.x0, y0, box.x1, y1) for y0, y1 in pairwise([box.y0, *within, box.y1])]
    return grid if len(parts) == len(grid.slots) else grid_of(parts, SAME_LINE)


def _hides_columns(grid: Grid, cells: dict[Slot, list[TextLine]]) -> bool:
    """Whether figures stand side by side in line after line of one ruled column."""
    pairs: dict[int, list[bool]] = defaultdict(list)
    for slot, lines in cells.items():
        if slot.column_span == 1:
            pairs[slot.column] += [len(line) > 1 and line[-1].is_value and line[-1].text[0] != "(" for line in lines]
    return any(sum(found) >= max(MIN_UNRULED, len(found) / 2) for found in pairs.values())


def _parted_columns(box: Box, edges: list[float], lines: list[TextLine], is_top: bool) -> list[Box]:
    """A wide cell whose text keeps to the columns beside it is several cells with no rules between them."""
    if (
        edges
        and len(lines) > 1
        and len(lines[0]) == 1 < len(lines[1])
        and abs(lines[0][0].x - box.centre[0]) < em(lines[0])
    ):
        y = (bottom(lines[0]) + top(lines[1])) / 2  # a title over the titles of its columns
        if len(under := _parted_columns(box._replace(y0=y), edges, lines[1:], False)) > 1:
            return [box._replace(y1=y), *under]
    if edges and any(len(line) > 1 for line in lines):
        ranges = [[column_range(phrase, edges) for phrase in line] for line in lines]
        crossed = {edge for line in ranges for first, last in line for edge in range(first, last)}
        parted = any(a[1] < b[0] for line in ranges for a, b in pairwise(line))
        wordy = any(len(phrase.text) > 1 for line in lines for phrase in line) or lines[0][-1].is_value
        if parted and wordy and (len(lines) == 1 or not crossed):
            if crossed or is_top:  # titles, each over several columns
                gaps = [(a.x1, b.x0) for a, b in pairwise(next(line for line in lines if len(line) > 1))]
                clear = [[x for x in edges if x0 <= x <= x1] for x0, x1 in gaps]
                edges = [xs[len(xs) // 2] for xs in clear if xs]
            return [Box(x0, box.y0, x1, box.y1) for x0, x1 in pairwise([box.x0, *edges, box.x1])]
    return [box]


def _unruled_rows(grid: Grid, phrases: list[Phrase], ruling: Ruling) -> list[float]:
    """Where rows part inside the bands between rules."""
    cuts = []
    edges = grid.xs[1:-1]
    bands = defaultdict(list)
    for phrase in phrases:
        bands[bisect_right(grid.ys, phrase.y)].append(phrase)
    lines_of = [text_lines(band) for band in bands.values()]
    if all(len(lines) == 1 for lines in lines_of):
        return []
    counts = [_count_records(lines, edges) for lines in lines_of]
    few = max(counts, default=0) < MIN_UNRULED and sum(n > 1 for n in counts) < 2
    if few or sum(n for n in counts if n > 1) < counts.count(1):
        return []
    for lines, count in zip(lines_of, counts, strict=True):
        if count > 1 or (count and len(lines) > 1 and lines is not lines_of[0]):
            rows = group_rows(lines, edges, ruling.across)
            cuts += [(bottom(upper[-1]) + top(lower[0])) / 2 for upper, lower in pairwise(rows)]
    return sorted(cuts)


def _count_records(lines: list[TextLine], edges: list[float]) -> int:
    """The lines that have a label and, in a later column, figures or votes; or text, after a blank line."""
    if len(edges) > 1 and len(lines) > MIN_UNRULED and all(_fills_row(line, edges) for line in lines):
        return len(lines)
    count = 0
    for above, line in pairwise([[], *interleaved(lines)]):
        first = column_range(line[0], edges)[0]
        later = [phrase for phrase in line if column_range(phrase, edges)[0] > first]
        apart = not above or top(line) - bottom(above) > line[0].size
        votes = len(later) > 2 * len({p.text for p in later})
        figures = any(p.is_value and p.text[0] != "(" for p in later) and not any(_goes_on(p, later) for p in above)
        count += figures or votes or (apart and first == 0 and bool(later))
    return count


def _goes_on(upper: Phrase, below: list[Phrase]) -> bool:
    under = (p for p in below if p.box.gap_across(upper.box) < 0)
    return bool(BROKEN.search(upper.text)) or any(cuts_a_number(upper.text, p.text) for p in under)


def _fills_row(line: TextLine, edges: list[float]) -> bool:
    return len({column_range(phrase, edges) for phrase in line}) > len(edges)


def _row_cuts(grid: Grid, slot: Slot, lines: list[TextLine], cuts: list[float]) -> list[float]:
    """Where to cut a cell across: along unruled rows, and between figures that the rules beside it part."""
    box = grid.box_of(slot)
    inner = grid.ys[slot.row + 1 : slot.row + slot.row_span]
    own = [y for y in cuts if box.y0 < y < box.y1]
    if not own:
        rows = {bisect_right(inner, line[0].y) for line in lines}
        stacked = len(rows) == len(lines) > 1 and all(line[-1].is_value for line in lines)
        stacked &= not any(_goes_on(upper[-1], lower) for upper, lower in pairwise(lines))
        one_each = len(rows) == len(inner) + 1 >= MIN_UNRULED and len(lines) < 1.5 * len(rows)
        own = inner if stacked or (one_each and _keeps_to_rows(lines, [box.y0, *inner, box.y1])) else []
    else:
        wraps = [(a[0].y, b[0].y) for a, b in pairwise(lines) if b[0].text[0].islower()]
        own = sorted(own + [y for y in inner if not any(above < y < below for above, below in wraps)])
    return [y for y in own if not any(top(line) + 1 < y < bottom(line) - 1 for line in lines)]


def _keeps_to_rows(lines: list[TextLine], ys: list[float]) -> bool:
    """Whether lines are entries of their own, not the wrapped or upright text of one tall cell."""
    clear = not any(top(line) < y < bottom(line) for line in lines for y in ys)
    return clear and sum(len(line[0].text) > 1 and not line[0].text[0].islower() for line in lines) >= len(ys) - 1
