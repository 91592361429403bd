"""The grids of a page from any producer. Lattices come first, then level rules, then text alone."""

from collections.abc import Iterable
from itertools import pairwise

from pdf_to_md.core.geometry import Box
from pdf_to_md.core.rules import report
from pdf_to_md.language.captions import CAPTION
from pdf_to_md.pdf.page.ruling import REACH, Ruling, ruling_of
from pdf_to_md.pdf.page_model import Snapshot, Span
from pdf_to_md.pdf.tables import lookalikes
from pdf_to_md.pdf.tables.aligned_grid import aligned_grid
from pdf_to_md.pdf.tables.grid import FRAME_SHARE, Grid, collide, grid_of
from pdf_to_md.pdf.tables.lattice import contents_of, find_lattices, refined, squeezed
from pdf_to_md.pdf.tables.phrases import (
    SPACE,
    Phrase,
    TextLine,
    cut_at_rules,
    inside,
    is_data,
    outside,
    read_phrases,
    text_lines,
)
from pdf_to_md.pdf.tables.rule_stacks import is_part, row_labels, single_column, stacked_regions, stacks
from pdf_to_md.pdf.tables.titles_and_notes import without_title_or_notes
from pdf_to_md.pdf.tables.unruled import drawn_grids, unruled_grids

MAX_LABEL_GAP = 6.0  # ems between a lattice and labels that belong to it
PAGE_END = 0.2  # share of the page, at its top and foot, where a lone row may be part of a longer table
HEADER_ROWS = 3  # a lattice with no more rows, and no figures, may be the header of an unruled body


def detect_grids(snapshot: Snapshot, spans: list[Span]) -> list[Grid]:
    ruling = ruling_of(snapshot)
    if len(ruling.across.lines) < 2 and not _has_gaps(spans):
        return []
    phrases = cut_at_rules(read_phrases(spans), ruling.down)
    grids, strips, drawings = _sort_lattices(snapshot, phrases, ruling)
    complete = [grid.box for grid in grids if _is_complete(grid, phrases, ruling)]
    free = open_text = outside(phrases, drawings + complete)
    grids = [_with_labels(grid, outside(free, [other.box for other in grids])) for grid in grids]
    proposed("a lattice", grids)
    for stack in stacks(ruling):
        grids += proposed("one column of level rules", filter(None, [single_column(stack, free)]))
        for box, lines in stacked_regions(stack, free, [grid.box for grid in grids], complete, [s.box for s in strips]):
            is_known = any(grid.box.overlap(box) > 0.8 * box.area for grid in grids)
            is_known = is_known or any(_is_captioned(strip, box, lines) for strip in strips)
            if not is_known and not is_part(box, lines, free, ruling) and lookalikes.is_table(lines, ruling):
                (grid,) = proposed(
                    "level rules", [without_title_or_notes(aligned_grid(lines, box, ruling), free, ruling)]
                )
                grids = [*(g for g in grids if grid.box.overlap(g.box) < 0.5 * g.box.area), grid]
                free = outside(free, [grid.box])
    for grid in proposed("the drawing order", drawn_grids(open_text, ruling)):
        held = inside(phrases, grid.box)
        beyond = [(len(outside(held, [other.box])), ruling.encloses(other.box)) for other in grids]
        if all(2 * count > len(held) if is_closed else count for count, is_closed in beyond):
            grids = [*(other for other in grids if not collide(grid.box, other.box)), grid]
    free = outside(open_text, [grid.box for grid in grids])
    grids += proposed("aligned text", unruled_grids(snapshot, free, ruling, [grid.box for grid in grids]))
    return grids + proposed("a ruled strip", (s for s in strips if not any(collide(s.box, g.box) for g in grids)))


def proposed(finder: str, grids: Iterable[Grid]) -> list[Grid]:
    found = list(grids)
    for grid in found:
        report("is proposed as a table", finder, grid.box)
    return found


def _is_captioned(strip: Grid, region: Box, lines: list[TextLine]) -> bool:
    """Whether the region is just a ruled row, such as a header left at a page's foot, and one short line over it."""
    above = [line for line in lines if line[0].y < strip.box.y0]
    ends_it = abs(region.y1 - strip.box.y1) < REACH and region.overlap(strip.box) > strip.box.area / 2
    return ends_it and len(strip.ys) == 2 and len(above) == 1 and 2 * len(above[0]) <= len(strip.slots)


def _has_gaps(spans: list[Span]) -> bool:
    """A quick look that spares most pages of prose the rest: a span ends at every wide gap, unless spaces fill it."""
    ordered = sorted(spans, key=lambda span: (round(span.baseline / REACH), span.box.x0))
    gaps = sum(
        abs(b.baseline - a.baseline) < a.size and b.box.x0 - a.box.x1 > SPACE * a.size for a, b in pairwise(ordered)
    )
    return gaps + sum("  " in span.text.strip() or "...." in span.text for span in spans) > 1


def _sort_lattices(
    snapshot: Snapshot, phrases: list[Phrase], ruling: Ruling
) -> tuple[list[Grid], list[Grid], list[Box]]:
    """Tables; strips of one row or column, which may be part of a larger table; and charts."""
    tables: list[Grid] = []
    strips: list[Grid] = []
    drawings = []
    for grid in sorted(find_lattices(ruling, phrases), key=lambda grid: grid.box.area):
        if len(grid.slots) < 2:
            continue
        own = outside(inside(phrases, grid.box), [table.box for table in tables])
        grid = squeezed(grid, own)
        contents = contents_of(grid, own)
        rows, columns = ({slot[axis] for slot in contents} for axis in (0, 1))
        largest = max(grid.box_of(slot).area for slot in grid.slots)
        closed = ruling.encloses(grid.box)
        if largest > FRAME_SHARE * snapshot.box.area and not (closed and len(grid.xs) > 2):
            continue
        if lookalikes.is_drawing(grid, contents, ruling):
            drawings += [grid.box] if len(grid.slots) > 8 and len(grid.xs) > 3 else []
        elif len(columns) > 1 and len(grid.ys) > 2 and (closed or len(rows) > 1 and len(contents) > 3):
            tables += filter(None, [refined(without_title_or_notes(grid, own, ruling), own, ruling)])
        elif closed and len(contents) > 1 and not CAPTION.match(contents[min(contents)][0].text):
            at_end = min(grid.box.y0, snapshot.height - grid.box.y1) < PAGE_END * snapshot.height
            is_piece = len(columns) == 1 and all(p.is_value for p in own)  # figures mean nothing without their labels
            if (len(own) > 2 or at_end) and not is_piece:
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


def _is_complete(grid: Grid, phrases: list[Phrase], ruling: Ruling) -> bool:
    has_body = len(grid.ys) > HEADER_ROWS + 1 or any(map(is_data, text_lines(inside(phrases, grid.box))))
    return has_body and ruling.encloses(grid.box)
