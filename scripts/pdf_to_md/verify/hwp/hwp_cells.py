"""The gate on tables in an HWP file, where each cell has an address. Empty rows and columns may have been dropped."""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import TYPE_CHECKING

from pdf_to_md.verify.cell_marks import mark_of, marked_cells, marks_in, row_of
from pdf_to_md.verify.comparison import Comparison
from pdf_to_md.verify.findings import Findings
from pdf_to_md.verify.markdown_units import Place

if TYPE_CHECKING:
    from pdf_to_md.hwp.raw_text import FlatText

Address = tuple[int, int]
Marks = list[tuple[int, str]]  # each with its piece, or its unit
Cells = list[tuple[Place, int, int]]  # of a written table: each with its piece and its unit
Value = tuple[Address, Address, str, int]  # where it is written, where it is stored, its letters, and its unit


def check_cells(comparison: Comparison, origins: "list[FlatText]", findings: Findings) -> None:
    keys = comparison.source.keys
    tables: dict[int, Cells] = defaultdict(list)
    for index, (unit, links) in enumerate(zip(comparison.units, comparison.links, strict=True)):
        if place := unit.place:
            for link in links:
                if link.length == len(keys[piece := link.piece]) and origins[piece].role in (
                    "cell",
                    "equation",
                    "chart",
                ):
                    tables[place[0]].append((place, piece, index))
    _add_marks(comparison, origins, tables, findings)
    doubtful = [cells for cells in tables.values() if not _keeps_its_grid(cells, origins)]
    numbers = [_home(cells, origins) for cells in doubtful]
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


def _add_marks(comparison: Comparison, origins: "list[FlatText]", tables: dict[int, Cells], findings: Findings) -> None:
    """Pairs a table's cells that are just a mark with the stored ones, in order, to have their places judged."""
    source, units, written = comparison.source, comparison.units, marked_cells(comparison)
    stored: dict[int, Marks] = defaultdict(list)
    for piece in [piece for piece, key in enumerate(source.keys[: comparison.required]) if not key]:
        if (mark := mark_of(source.texts[piece])) and origins[piece].role in ("cell", "box"):
            stored[origins[piece].table].append((piece, mark))
    if not (written or stored):
        return
    homes = {table: _home(cells, origins) for table, cells in tables.items()}
    parts = Counter(homes.values())
    for table, cells in tables.items():
        ours, theirs = stored.get(homes[table], []), written.get(table, [])
        if [mark for _, mark in ours] == [mark for _, mark in theirs]:
            pairs = zip(ours, theirs, strict=True)
            cells += [(place, piece, index) for (piece, _), (index, _) in pairs if (place := units[index].place)]
        elif parts[homes[table]] == 1 and not _joined_to_words(comparison, ours, theirs, cells):
            _report_marks(comparison, ours, theirs, cells[0][2], findings)


def _joined_to_words(comparison: Comparison, ours: Marks, theirs: Marks, cells: Cells) -> bool:
    """Whether the marks that seem lost are just those that the output has added to lines with words."""
    lacking = Counter(mark for _, mark in ours) - Counter(mark for _, mark in theirs)
    written = "".join(comparison.output.texts[index] for index in {index for _, _, index in cells})
    stored = "".join(comparison.source.texts[piece] for _, piece, _ in cells)
    return len(ours) - len(theirs) == lacking.total() > 0 and lacking <= marks_in(written) - marks_in(stored)


def _report_marks(comparison: Comparison, ours: Marks, theirs: Marks, first: int, findings: Findings) -> None:
    """Names the row where the two series of marks part."""
    at = next((at for at, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a[1] != b[1]), len(ours))
    index = theirs[min(at, len(theirs) - 1)][0] if theirs else first
    wanted, found = Counter(mark for _, mark in ours), Counter(mark for _, mark in theirs)
    signal = "text_lost" if wanted - found else "text_invented" if found - wanted else "cell_moved"
    lacking = "".join(f"{mark}: " for mark in wanted - found)
    findings.count(comparison.units[index].page, signal, 1, lacking + row_of(comparison, index))


def _home(cells: Cells, origins: "list[FlatText]") -> int:
    """The stored table that most of these cells are from."""
    if (table := origins[cells[0][1]].table) == origins[cells[-1][1]].table == origins[cells[len(cells) // 2][1]].table:
        return table
    return Counter([origins[piece].table for _, piece, _ in cells]).most_common(1)[0][0]


def _keeps_its_grid(cells: Cells, origins: "list[FlatText]") -> bool:
    """Whether written and stored rows pair off in order with none added between them, and columns likewise."""
    if all(place[1] == origins[piece].row and place[2] == origins[piece].column for place, piece, _ in cells):
        return True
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
