"""Grids whose cells are drawn: the areas that meeting rules enclose."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import pairwise
from typing import TypeVar

from pdf_to_md.pdf.tables.grid import Grid, Slot, distinct, grid_of, tiled
from pdf_to_md.pdf.tables.ruling import REACH, Rule, Rules, Ruling

MIN_CELL = 4.5  # no text fits between lines that are nearer
DETACHED = 12.0  # less than a line of text with its margins
MAX_RULES = 3000  # more lines than this make a map or a plan
MAX_SLOTS = 20_000

Node = TypeVar("Node", bound=Hashable)


def find_lattices(ruling: Ruling) -> list[Grid]:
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
        across, down = (Rules(sorted(rule for level, rule in group if level == wanted)) for wanted in (True, False))
        if grid := _lattice(across, down):
            grids.append(grid)
    return _with_detached_rows(grids)


def _with_detached_rows(grids: list[Grid]) -> list[Grid]:
    """A header or a total is often ruled a little apart from the rest, over the same columns."""
    whole: list[Grid] = []
    for grid in sorted(grids, key=lambda grid: (round(grid.box.x1 / DETACHED), grid.box.y0)):
        if whole and _is_detached(whole[-1], grid):
            upper = whole.pop()
            boxes = [
                box._replace(y1=grid.box.y0) if box.y1 == upper.box.y1 else box
                for box in map(upper.box_of, upper.slots)
            ]
            grid = grid_of([*boxes, *map(grid.box_of, grid.slots)], REACH)
        whole.append(grid)
    return whole


def _is_detached(upper: Grid, lower: Grid) -> bool:
    shared = sum(any(abs(x - other) < REACH for other in upper.xs) for x in lower.xs)
    same_columns = shared > 3 and shared >= min(len(upper.xs), len(lower.xs)) - 1
    return same_columns and min(len(upper.ys), len(lower.ys)) == 2 and 0 < lower.box.y0 - upper.box.y1 < DETACHED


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


def _lattice(across: Rules, down: Rules) -> Grid | None:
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
