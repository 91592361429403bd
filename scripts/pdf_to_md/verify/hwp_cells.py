"""The gate on tables in an HWP file, where each cell has an address. Empty rows and columns may have been dropped."""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import TYPE_CHECKING

from pdf_to_md.verify.comparison import Comparison
from pdf_to_md.verify.findings import Findings

if TYPE_CHECKING:
    from pdf_to_md.hwp.flat_text import FlatText

Address = tuple[int, int]
Value = tuple[Address, Address, str, int]  # where it is written, where it is stored, its letters, and its unit


def check_cells(comparison: Comparison, origins: "list[FlatText]", findings: Findings) -> None:
    keys = comparison.source.keys
    tables: dict[int, list[tuple[int, int]]] = defaultdict(list)
    shifted: set[int] = set()
    for index, (unit, links) in enumerate(zip(comparison.units, comparison.links, strict=True)):
        if place := unit.place:
            for link in links:
                origin = origins[link.piece]
                if origin.role in ("cell", "equation") and origin.table >= 0 and link.length == len(keys[link.piece]):
                    tables[place.table].append((index, link.piece))
                    if origin.row != place.row or origin.column != place.column:
                        shifted.add(place.table)
    if not shifted:
        return
    sources = {
        table: Counter([origins[piece].table for _, piece in tables[table]]).most_common(1)[0][0] for table in shifted
    }
    stored: dict[int, dict[str, list[Address]]] = {number: defaultdict(list) for number in sources.values()}
    for origin, key in zip(origins, keys, strict=True):
        if origin.table in stored:
            stored[origin.table][key].append((origin.row, origin.column))
    for table, number in sources.items():
        values: list[Value] = [
            ((place.row, place.column), (origins[piece].row, origins[piece].column), keys[piece], index)
            for index, piece in tables[table]
            if origins[piece].table == number and (place := comparison.units[index].place)
        ]
        for index in _moved(values, stored[number]):
            findings.count(comparison.units[index].page, "cell_moved", 1, comparison.units[index].text)


def _moved(values: list[Value], stored: dict[str, list[Address]]) -> list[int]:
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
            # Lines can only have been dropped. A table written without a header row gains an empty one at the top.
            if line < next_line and next_line - line > next_was - was:
                moved[unit] = None
    for written, _, key, unit in values:
        if (lines[0][written[0]], lines[1][written[1]]) not in stored[key]:
            moved[unit] = None
    return list(moved)
