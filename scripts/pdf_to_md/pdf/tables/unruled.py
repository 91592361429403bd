"""Tables with no rules. Columns of figures settle the matter; for the rest the layout model is asked."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from pdf_to_md.core.geometry import Box, union
from pdf_to_md.pdf.engine.layout_model import regions
from pdf_to_md.pdf.page.ruling import Ruling
from pdf_to_md.pdf.page_model import Snapshot
from pdf_to_md.pdf.tables import lookalikes
from pdf_to_md.pdf.tables.aligned_grid import aligned_grid
from pdf_to_md.pdf.tables.aligned_runs import aligned_runs, grown_run, separate_tables
from pdf_to_md.pdf.tables.drawing_order import drawn_runs
from pdf_to_md.pdf.tables.grid import Grid, collide
from pdf_to_md.pdf.tables.gutters import find_gutters
from pdf_to_md.pdf.tables.phrases import Phrase, TextLine, box_of, inside, is_data, joined, text_lines

MIN_RECORDS = 3  # fewer lines line up by chance
MAX_TITLE_WORDS = 6
DAY = re.compile(r"(?:19|20)\d\d(?:[./-] ?\d\d?){1,2}\.?")
AMOUNT = re.compile(r"[-−+($]?\d[\d.,]*\)?[^\s\d]{0,3}$")  # perhaps with its unit
TYPEWRITTEN = 0.9  # share of a page in fixed-width type from which that type does not mean code


def unruled_grids(snapshot: Snapshot, phrases: list[Phrase], ruling: Ruling, taken: list[Box]) -> list[Grid]:
    phrases = [p for p in phrases if p.is_upright]  # text that runs up a margin is in no row
    lines = text_lines(phrases)
    if sum(phrase.monospaced for phrase in phrases) <= TYPEWRITTEN * len(phrases):
        lines = [line if not all(p.monospaced for p in line) else [joined(line)] for line in lines]
    grids: list[Grid] = []
    doubts: list[Box] = []
    floor = 0
    for start, end in aligned_runs(lines):
        for run in separate_tables(grown_run(lines[floor:], start - floor, end - floor)):
            edges = find_gutters(run)
            if not edges or not (columns := lookalikes.columns_of(run, edges)):
                continue
            box = box_of(run)
            if _is_sure(run, edges, columns, ruling) and not any(collide(box, other) for other in taken):
                grids.append(aligned_grid(run, box, ruling))
                floor = end
            elif _is_doubtful(run, columns, ruling):
                doubts.append(box)
    taken = taken + [grid.box for grid in grids]
    doubts += _stray_records(lines, taken)
    for region in regions(snapshot) if doubts else ():
        box = region.box.grown(1)
        wanted = region.kind == "table" and any(collide(box, doubt) for doubt in doubts)
        if wanted and not any(collide(box, other) for other in taken):
            parts = separate_tables(text_lines(inside(phrases, box)))
            for run in (
                part for part in parts if _is_mostly_records(part, ruling) or lookalikes.is_table(part, ruling)
            ):
                grids.append(aligned_grid(run, box if len(parts) == 1 else box_of(run), ruling))
                taken.append(grids[-1].box)
    return grids


def _is_mostly_records(run: list[TextLine], ruling: Ruling) -> bool:
    """Labels with several figures each, which the model also takes for a table, need not line up well."""
    records = sum(len(line) > MIN_RECORDS and is_data(line) and not line[0].is_value for line in run)
    return records >= max(MIN_RECORDS, len(run) / 2) and not lookalikes.has_plot(box_of(run), ruling)


def _stray_records(lines: list[TextLine], taken: list[Box]) -> list[Box]:
    """Labels with figures after them, one under the other, that no table has taken. Other text may stand beside."""
    ends: defaultdict[int, list[tuple[Box, int]]] = defaultdict(list)
    for label, figure in (pair for line in lines for pair in pairwise(line)):
        box = union([label.box, figure.box])
        if (
            AMOUNT.match(figure.text)
            and len(label.tokens) <= MAX_TITLE_WORDS
            and not any(t.overlap(box) for t in taken)
        ):
            ends[round(figure.x1 / figure.size)].append((box, int(re.sub(r"\D", "", figure.text)[:9])))
    # The numbers of pages and of equations only rise.
    columns = (c for c in ends.values() if len(c) > MIN_RECORDS and any(a[1] > b[1] for a, b in pairwise(c)))
    return [box for column in columns for box, _ in column]


def drawn_grids(phrases: list[Phrase], ruling: Ruling) -> Iterator[Grid]:
    """Tables of wrapped cells. Two columns with neither a header nor rules are remarks beside the text."""
    for rows in drawn_runs(phrases):
        own = [phrase for row in rows for cell in row for phrase in cell]
        lines = text_lines(own)
        box, edges = box_of(lines), find_gutters(lines)
        titles = [phrase for cell in rows[0] for phrase in cell]
        has_header = all(p.bold and len(p.tokens) <= MAX_TITLE_WORDS for p in titles) and not all(p.bold for p in own)
        floors = sum(ruling.across.cover(a[-1][-1].y, b[-1][0].y, b[-1][0].x0, box.x1) for a, b in pairwise(rows))
        is_regular = len(edges) > 1 and len(rows) > MIN_RECORDS and all(len(row) > 1 for row in rows)
        if (
            edges
            and (has_header or 2 * floors >= len(rows) - 1 or is_regular)
            and len(inside(phrases, box)) == len(own)
            and lookalikes.is_table(lines, ruling, by_cells=True)
        ):
            yield aligned_grid(lines, box, ruling)


def _is_sure(run: list[TextLine], edges: list[float], columns: list[list[Phrase]], ruling: Ruling) -> bool:
    split = sum(len(line) > 1 for line in run)
    if sum(bool(DAY.fullmatch(phrase.text)) for phrase in columns[0]) > max(MIN_RECORDS, len(run) / 2):
        return lookalikes.is_table(run, ruling)  # a chronology
    if sum(map(is_data, run)) < max(MIN_RECORDS - (len(columns) > 2), split / 2):
        return False
    return not any(map(lookalikes.is_prose, columns)) and lookalikes.is_table(run, ruling)


def _is_doubtful(run: list[TextLine], columns: list[list[Phrase]], ruling: Ruling) -> bool:
    """Whether there are cells of words, or cells of figures that share their lines with something else."""
    cells = [c for c in columns if len(c) >= MIN_RECORDS and lookalikes.is_cells(c)]
    figures = [c for c in cells if 2 * sum(p.is_value for p in c) > len(c) and not lookalikes.is_axis(c)]
    if len(figures) > 1 and len(cells) > len(figures):
        return not lookalikes.is_contents(columns) and not lookalikes.has_plot(box_of(cells), ruling)
    has_rows = len(columns) > 1 and min(map(len, columns)) > MIN_RECORDS and not lookalikes.is_markers(columns[0])
    has_header = has_rows and all(len(column[0].tokens) <= MAX_TITLE_WORDS for column in columns[1:])
    likely = len(cells) > 2 or (has_rows and len(cells) > 1) or (has_header and _is_drawn_by_rows(columns))
    return likely and lookalikes.is_table(run, ruling)


def _is_drawn_by_rows(columns: list[list[Phrase]]) -> bool:
    """Columns of prose and notes in a margin are drawn one after the other; a table's are drawn in turn."""
    sides = [side for _, side in sorted((p.order, side) for side in (0, -1) for p in columns[side])]
    return sum(a != b for a, b in pairwise(sides)) >= 2 * MIN_RECORDS - 1
