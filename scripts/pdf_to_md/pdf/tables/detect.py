"""The grids of a page from any producer. Geometry settles what it can; the layout model is asked about the rest."""

from itertools import pairwise

from pdf_to_md.geometry import Box
from pdf_to_md.pdf.layout.model import regions
from pdf_to_md.pdf.model import Snapshot, Span
from pdf_to_md.pdf.tables import lookalikes
from pdf_to_md.pdf.tables.aligned import aligned_grid
from pdf_to_md.pdf.tables.columns import find_gutters
from pdf_to_md.pdf.tables.grid import FRAME_SHARE, Grid, grid_of
from pdf_to_md.pdf.tables.lattice import find_lattices
from pdf_to_md.pdf.tables.phrases import (
    CAPTION,
    Phrase,
    TextLine,
    cut_at_rules,
    inside,
    is_data,
    read_phrases,
    text_lines,
)
from pdf_to_md.pdf.tables.regions import (
    MIN_WIDTH,
    aligned_runs,
    box_of,
    grown_run,
    row_labels,
    single_column,
    stacked_regions,
    stacks,
)
from pdf_to_md.pdf.tables.ruled import contents_of, refined, squeezed, without_caption
from pdf_to_md.pdf.tables.ruling import REACH, Ruling, read_ruling

MAX_LABEL_GAP = 3.0  # ems between a lattice and labels that belong to it
PAGE_END = 0.2  # share of the page, at its top and foot, where a lone row may be part of a longer table
MIN_RECORDS = 3  # fewer lines of figures line up by chance


def detect_grids(snapshot: Snapshot, spans: list[Span]) -> list[Grid]:
    ruling = read_ruling(snapshot)
    phrases = cut_at_rules(read_phrases(spans), ruling.down)
    grids, strips, drawings = _sort_lattices(snapshot, phrases, ruling)
    complete = [grid.box for grid in grids if len(grid.ys) > MIN_RECORDS + 1 and ruling.encloses(grid.box)]
    free = _outside(phrases, drawings + complete)
    grids = [_with_labels(grid, _outside(free, [other.box for other in grids])) for grid in grids]
    for stack in stacks(ruling):
        grids += filter(None, [single_column(stack, free)])
        for box, lines in stacked_regions(stack, free, [grid.box for grid in grids], complete):
            is_known = any(grid.box.overlap(box) > 0.8 * box.area for grid in grids)
            if not is_known and not _is_part(box, lines, free, ruling) and _is_ruled_table(lines, ruling):
                grid = aligned_grid(lines, box, ruling)
                grids = [*(g for g in grids if grid.box.overlap(g.box) < 0.5 * g.box.area), grid]
                free = _outside(free, [grid.box])
    free = _outside(free, [grid.box for grid in grids])
    grids += _unruled_grids(snapshot, free, ruling, [grid.box for grid in grids])
    return grids + [strip for strip in strips if not any(_collide(strip.box, grid.box) for grid in grids)]


def _collide(a: Box, b: Box) -> bool:
    return a.overlap(b) > 0.1 * min(a.area, b.area)


def _outside(phrases: list[Phrase], boxes: list[Box]) -> list[Phrase]:
    taken = {phrase for box in boxes for phrase in inside(phrases, box)}
    return [phrase for phrase in phrases if phrase not in taken]


def _sort_lattices(
    snapshot: Snapshot, phrases: list[Phrase], ruling: Ruling
) -> tuple[list[Grid], list[Grid], list[Box]]:
    """Tables; strips of one row or column, which may be part of a larger table; and charts."""
    tables: list[Grid] = []
    strips: list[Grid] = []
    drawings = []
    for grid in sorted(find_lattices(ruling), key=lambda grid: grid.box.area):
        if len(grid.slots) < 2:
            continue
        own = _outside(inside(phrases, grid.box), [table.box for table in tables])
        grid = squeezed(grid, own)
        contents = contents_of(grid, own)
        rows, columns = ({slot[axis] for slot in contents} for axis in (0, 1))
        largest = max(grid.box_of(slot).area for slot in grid.slots)
        closed = ruling.encloses(grid.box)
        if largest > FRAME_SHARE * snapshot.width * snapshot.height and not (closed and len(grid.xs) > 2):
            continue
        if lookalikes.is_drawing(grid, contents, ruling):
            drawings += [grid.box] if len(grid.slots) > 8 and len(grid.xs) > 3 else []
        elif len(columns) > 1 and len(grid.ys) > 2 and (closed or len(rows) > 1 and len(contents) > 3):
            tables += filter(None, [refined(without_caption(grid, contents), own, ruling)])
        elif closed and len(contents) > 1 and not CAPTION.match(contents[min(contents)][0].text):
            at_end = min(grid.box.y0, snapshot.height - grid.box.y1) < PAGE_END * snapshot.height
            if len(own) > 2 or at_end:
                strips += filter(None, [refined(grid, own, ruling)])
    return tables, strips, drawings


def _with_labels(grid: Grid, free: list[Phrase]) -> Grid:
    """A lattice may rule the figures alone, and leave the labels of its rows outside."""
    labels = row_labels(grid.box, [(above + below) / 2 for above, below in pairwise(grid.ys)], free)
    if not labels or grid.texts or grid.box.x0 - max(p.x1 for p in labels) > MAX_LABEL_GAP * labels[0].size:
        return grid
    left = min(label.x0 for label in labels)
    stubs = [Box(left, above, grid.box.x0, below) for above, below in pairwise(grid.ys)]
    return grid_of([*stubs, *map(grid.box_of, grid.slots)], 0)


def _is_part(box: Box, lines: list[TextLine], free: list[Phrase], ruling: Ruling) -> bool:
    """Whether an area is some columns of a wider table: longer rules run through it, or its figures lack labels."""
    through = [r for r in ruling.across.between(box.y0 + REACH, box.y1 - REACH) if r.start < box.centre[0] < r.end]
    if sum(rule.end - rule.start > box.width + MIN_WIDTH for rule in through) > 1:
        return True
    unlabelled = [line[0].y for line in lines if line[0].is_value]
    return 2 * len(unlabelled) > len(lines) and bool(row_labels(box, unlabelled, free))


def _is_ruled_table(lines: list[TextLine], ruling: Ruling) -> bool:
    edges = find_gutters(lines)
    columns = lookalikes.columns_of(lines, edges)
    lengths = [len(line) for line in lines if len(line) > 1]
    if len(lines) < 2 or len(columns) < 2 or (len(lengths) == len(set(lengths)) == 2 and not any(map(is_data, lines))):
        return False
    return not (lookalikes.is_jumbled(lines, edges) or _is_lookalike(lines, columns, ruling))


def _is_lookalike(lines: list[TextLine], columns: list[list[Phrase]], ruling: Ruling) -> bool:
    worded = [
        c for c in columns if not lookalikes.is_markers(c) or all(p.is_value for p in c[1:]) and c is not columns[0]
    ]
    cells = sum(map(len, columns))
    records = {phrase for line in lines if is_data(line) for phrase in line}
    bodies = [[phrase for phrase in column if phrase in records] for column in columns[1:]]
    bodies = [body if len(body) > 2 else column for body, column in zip(bodies, columns[1:], strict=True)]
    return (
        lookalikes.has_plot(box_of(lines), ruling)
        or 2 * sum(len(body) for body in bodies if not lookalikes.lines_up(body)) > sum(map(len, bodies))
        or (lookalikes.is_axis(columns[0]) and (cells < 0.6 * len(lines) * len(columns) or len(columns) < 3))
        or (len(columns) < 4 and lookalikes.is_contents(columns) and len(columns[-1]) > 2)
        or (len(columns) < 3 and len(worded) < 2 and lookalikes.is_markers(columns[0][:1]))
        or all(map(lookalikes.is_prose, worded))
        or lookalikes.is_formula(lines)
    )


def _unruled_grids(snapshot: Snapshot, phrases: list[Phrase], ruling: Ruling, taken: list[Box]) -> list[Grid]:
    grids: list[Grid] = []
    doubts = []
    phrases = [p for p in phrases if p.y1 - p.y0 < 2 * p.size]  # text that runs up a margin is in no row
    lines = text_lines(phrases)
    typewritten = sum(phrase.monospaced for phrase in phrases) > 0.9 * len(phrases)  # elsewhere that type is code
    floor = 0
    for start, end in aligned_runs(lines):
        if sum(len(line) > 1 for line in lines[start:end]) < 2:
            continue
        run = grown_run(lines[floor:], start - floor, end - floor)
        edges = find_gutters(run)
        columns = lookalikes.columns_of(run, edges)
        if len(columns) < 2 or (not typewritten and all(p.monospaced for line in run for p in line)):
            continue
        box = box_of(run)
        split = [line for line in run if len(line) > 1]
        records = sum(map(is_data, split))
        prose = [column for column in columns if lookalikes.is_prose(column)]
        if _is_lookalike(run, columns, ruling):
            continue
        is_sure = (
            records >= max(MIN_RECORDS - (len(columns) > 2), len(split) / 2)
            and not prose
            and not lookalikes.is_jumbled(run, edges)
        )
        if is_sure and not any(_collide(box, other) for other in taken):
            grids.append(aligned_grid(run, box, ruling))
            floor = end
            continue
        cells = [c for c in columns if c not in prose and len(c) >= MIN_RECORDS and lookalikes.is_cells(c)]
        if len(split) >= MIN_RECORDS and len(cells) > (1 if prose != columns[-1:] else 0):
            doubts.append(box)
    taken = taken + [grid.box for grid in grids]
    for region in regions(snapshot, quick=True) if doubts else ():
        box = region.box.grown(1)
        if (
            region.kind == "table"
            and any(_collide(box, d) for d in doubts)
            and not any(_collide(box, t) for t in taken)
        ):
            run = text_lines(inside(phrases, box))
            if _is_ruled_table(run, ruling):
                grids.append(aligned_grid(run, box, ruling))
                taken.append(box)
    return grids
