"""Tables of Hancom Office, which clips every cell to its rectangle, bordered or not, in row order.

A cell that goes on from the page before and has no text left is not clipped. Its place stays a hole in the grid,
which tells `join` what happened.
"""

from dataclasses import dataclass, field

from pdf_to_md.core.geometry import Box, union
from pdf_to_md.pdf.page.ruling import REACH, read_ruling
from pdf_to_md.pdf.page_model import Snapshot
from pdf_to_md.pdf.tables.grid import FRAME_SHARE, Grid, grid_of

EDGE_TOLERANCE = 0.3  # Hancom rounds to 0.12 pt
OPEN_TABLES = 40  # between two cells of a table come only the objects inside the first
MAX_CELL_SPACING = 6.0
ROW_SPACING = 1.6  # less than the margins that part two tables
PAGE_TOP = 0.16  # share of the page's height within which a table that goes on starts


@dataclass(slots=True)
class Run:
    """The cells of one table so far. Cells of one table share edges exactly; tables that touch do not."""

    may_have_holes: bool
    cells: list[Box] = field(default_factory=list)
    xs: set[float] = field(default_factory=set)
    bottoms: set[float] = field(default_factory=set)
    spacing: float = 0.0

    def add(self, cell: Box) -> None:
        if self.cells and not self._touches(cell):
            last = self.cells[-1]
            self.spacing = max(self.spacing, cell.x0 - last.x1 if cell.y0 == last.y0 else cell.y0 - last.y1)
        self.cells.append(cell)
        self.xs.update((cell.x0, cell.x1))
        self.bottoms.add(cell.y1)

    def goes_on_with(self, cell: Box) -> bool:
        return self._touches(cell) or self._is_spaced(cell)

    def _touches(self, cell: Box) -> bool:
        last = self.cells[-1]
        if cell.y0 == last.y0:
            after_hole = self.may_have_holes and cell.y1 == last.y1 and cell.x0 > last.x1 + MAX_CELL_SPACING
            return cell.x0 >= last.x1 and (cell.x0 in self.xs or after_hole)
        lined_up = cell.x0 in self.xs or cell.x1 in self.xs or (self.may_have_holes and cell.x1 < min(self.xs))
        return cell.y0 > last.y0 and cell.y0 in self.bottoms and lined_up

    def _is_spaced(self, cell: Box) -> bool:
        first, last = self.cells[0], self.cells[-1]
        if cell.y0 == last.y0:
            return cell.y1 == last.y1 and 0 < cell.x0 - last.x1 <= MAX_CELL_SPACING
        near = 0 < cell.y0 - last.y1 <= max(ROW_SPACING, self.spacing + EDGE_TOLERANCE)
        return near and len(self.cells) > 1 and cell.x0 == first.x0 and cell.x1 == first.x1 < last.x1


def clip_grids(snapshot: Snapshot) -> list[Grid]:
    runs = _runs(snapshot)
    boxes = [union(run.cells) for run in runs]
    grids = []
    for run, box in zip(runs, boxes, strict=True):
        others = [other for other in boxes if other is not box and other.width < snapshot.width - REACH]
        whole = _with_holes(box, others, snapshot) if run.may_have_holes and box.y0 > 0 else box
        if len(run.cells) > 1 or whole != box or _is_box(box, runs, snapshot) and _has_border(box, snapshot):
            grids.append(grid_of(run.cells, run.spacing + EDGE_TOLERANCE, whole if run.may_have_holes else None))
    return grids


def _runs(snapshot: Snapshot) -> list[Run]:
    clips = dict.fromkeys(tuple(d["scissor"]) for d in snapshot.drawings if d["type"] == "clip" and not d["level"])
    runs: list[Run] = []
    for x0, y0, x1, y1 in clips:
        if min(x1 - x0, y1 - y0) > EDGE_TOLERANCE:
            cell = Box(round(x0, 1), round(y0, 1), round(x1, 1), round(y1, 1))
            for run in runs[: -OPEN_TABLES - 1 : -1]:
                if run.goes_on_with(cell):
                    break
            else:
                runs.append(run := Run(snapshot.number > 1 and cell.y0 < PAGE_TOP * snapshot.height))
            run.add(cell)
    return runs


def _with_holes(box: Box, others: list[Box], snapshot: Snapshot) -> Box:
    """The table with the columns beside it that its rules show and no clip does."""
    ruling, sides = read_ruling(snapshot, box), [box.x0, box.x1]
    for rule in ruling.across.between(box.y0 - 1, box.y0 + 1) + ruling.across.between(box.y1 - 1, box.y1 + 1):
        if rule.start < box.x1 and rule.end > box.x0:
            sides += [rule.start, rule.end]
    sides += [wall.at for wall in ruling.down.lines if abs(wall.start - box.y0) < 1 and wall.end > box.y1 - 1]
    left, right = min(sides), max(sides)
    whole = Box(left if left < box.x0 - REACH else box.x0, box.y0, right if right > box.x1 + REACH else box.x1, box.y1)
    inner = whole.grown(-1)
    return box if any(inner.overlap(other) > 1.01 * box.overlap(other) for other in others) else whole


def _is_box(box: Box, runs: list[Run], snapshot: Snapshot) -> bool:
    """Whether a lone cell may frame a piece of text, and not the page, a table or a picture."""
    if box.area > FRAME_SHARE * snapshot.box.area:
        return False
    inner = [run.cells[0] for run in runs if len(run.cells) > 1]
    if any(box.holds_centre(cell) and cell.area < box.area for cell in inner):
        return False
    return any(box.holds_centre(span.box) for span in snapshot.spans)


def _has_border(box: Box, snapshot: Snapshot) -> bool:
    walls = read_ruling(snapshot, box).down
    return all(walls.border(x, box.y0, box.y1) for x in (box.x0, box.x1))
