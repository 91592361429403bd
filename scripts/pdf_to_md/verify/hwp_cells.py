"""The gate on tables in an HWP file, where each cell has an address. Empty rows and columns may have been dropped."""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import TYPE_CHECKING

from pdf_to_md.verify.comparison import Comparison
from pdf_to_md.verify.findings import Findings
from pdf_to_md.verify.output import Place

if TYPE_CHECKING:
    from pdf_to_md.hwp.flat_text import FlatText

Address = tuple[int, int]
Value = tuple[Address, Address, str, int]  # where it is written, where it is stored, its letters, and its unit


def check_cells(comparison: Comparison, origins: "list[FlatText]", findings: Findings) -> None:
    keys = comparison.source.keys
    tables: dict[int, list[tuple[Place, int, int]]] = defaultdict(list)
    for index, (unit, links) in enumerate(zip(comparison.units, comparison.links, strict=True)):
        if unit.place:
            for _, _, length, piece in links:
                if origins[piece].role in ("cell", "equation") and length == len(keys[piece]):
                    tables[unit.place[0]].append((unit.place, piece, index))
    doubtful = [cells for cells in tables.values() if not _keeps_its_grid(cells, origins)]
    numbers = [Counter([origins[piece].table for _, piece, _ in cells]).most_common(1)[0][0] for cells in doubtful]
    stored: dict[int, dict[str, set[Address]]] = {number: defaultdict(set) for number in numbers}
    for origin, key in zip(origins, keys, strict=True) if stored else ():
        if origin.table in stored:
            stored[origin.table][key].add((origin.row, origin.column))
    for cells, number in zip(doubtful, numbers, strict=True):
        values: list[Value] = [
            (place[1:3], (origins[piece].row, origins[piece].column), keys[piece], index)
            for place, piece, index in cells
            if origins[piece].table == number >= 0
        ]
        for index in _moved(values, stored[number]):
            findings.count(comparison.units[index].page, "cell_moved", 1, comparison.units[index].text)


def _keeps_its_grid(cells: list[tuple[Place, int, int]], origins: "list[FlatText]") -> bool:
    """Whether written and stored rows pair off in order with none added between them, and columns likewise."""
    rows = sorted({(place[1], origins[piece].row) for place, piece, _ in cells})
    columns = sorted({(place[2], origins[piece].column) for place, piece, _ in cells})
    return all(0 < b[0] - a[0] <= b[1] - a[1] for lines in (rows, columns) for a, b in pairwise(lines))


def _moved(values: list[Value], stored: dict[str, set[Address]]) -> list[int]:
    """Each written row and column is taken for the stored one that most of its values are from."""
    moved: dict[int, None] = {}
    lines: list[dict[int, int]] = []
    for axis in (0, 1):
        votes: dict[int, Counter[int]] = defaultdict(Counter)
        for written, origin, key, _ in values:
            votes[written[axis]][origin[axis]] += 1 if len(stored[key]) > 1 else len(values)
        lines.append({line: counts.most_common(1)[0][0] for line, counts in votes.items()})
        certain = sorted(
            (written[axis], origin[axis], unit) for written, origin, key, unit in values if len(stored[key]) == 1
        )
        for (line, was, _), (next_line, next_was, unit) in pairwise(certain):
            # Rows and columns can only have been dropped, not added.
            if line < next_line and next_line - line > next_was - was:
                moved[unit] = None
    for written, _, key, unit in values:
        if (lines[0][written[0]], lines[1][written[1]]) not in stored[key]:
            moved[unit] = None
    return list(moved)
