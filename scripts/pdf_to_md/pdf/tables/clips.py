"""Tables of Hancom Office, which clips every cell to its rectangle, bordered or not, in row order."""

from dataclasses import dataclass, field

from pdf_to_md.geometry import Box
from pdf_to_md.pdf.model import Snapshot
from pdf_to_md.pdf.tables.grid import Grid, grid_of

EDGE_TOLERANCE = 0.3  # Hancom rounds to 0.12 pt
OPEN_TABLES = 12  # between two cells of a table come only the objects inside the first


@dataclass(slots=True)
class Run:
    """The cells of one table so far. Cells of one table share edges exactly; tables that touch do not."""

    cells: list[Box] = field(default_factory=list)
    xs: set[float] = field(default_factory=set)
    bottoms: set[float] = field(default_factory=set)

    def add(self, cell: Box) -> None:
        self.cells.append(cell)
        self.xs.update((cell.x0, cell.x1))
        self.bottoms.add(cell.y1)

    def goes_on_with(self, cell: Box) -> bool:
        last = self.cells[-1]
        if cell.y0 == last.y0:
            return cell.x0 >= last.x1 and cell.x0 in self.xs
        return cell.y0 > last.y0 and cell.y0 in self.bottoms and (cell.x0 in self.xs or cell.x1 in self.xs)


def clip_grids(snapshot: Snapshot) -> list[Grid]:
    clips = dict.fromkeys(tuple(d["scissor"]) for d in snapshot.drawings if d["type"] == "clip" and not d["level"])
    runs: list[Run] = []
    for clip in clips:
        cell = Box(*(round(value, 1) for value in clip))
        if min(cell.width, cell.height) <= EDGE_TOLERANCE:
            continue
        run = next((run for run in reversed(runs[-OPEN_TABLES:]) if run.goes_on_with(cell)), None)
        if run is None:
            runs.append(run := Run())
        run.add(cell)
    return [grid_of(run.cells, EDGE_TOLERANCE) for run in runs if len(run.cells) > 1]
