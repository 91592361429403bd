"""Finds the tables of one page, and fills their cells. A frame within a sentence stays a part of it."""

from bisect import insort
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from pdf_to_md.core.document import Block, Cell, Paragraph, Picture, Table
from pdf_to_md.core.geometry import Box
from pdf_to_md.pdf.page.producer import habits_of, has_hancom_clips
from pdf_to_md.pdf.page.spans import cut, partition
from pdf_to_md.pdf.page_model import Snapshot, Span
from pdf_to_md.pdf.tables.clipped_cells import clip_grids
from pdf_to_md.pdf.tables.grid import Grid
from pdf_to_md.pdf.tables.grid_detection import detect_grids, proposed
from pdf_to_md.pdf.tables.phrases import FILLER
from pdf_to_md.pdf.tables.row_labels import mark_indents
from pdf_to_md.pdf.tables.table_joining import MAX_HEADER_ROWS
from pdf_to_md.pdf.text.lines import build_lines
from pdf_to_md.pdf.text.paragraphs import build_paragraphs

WITHIN = 0.8  # share of an object that lies in a cell when it belongs there
TOUCHING = 0.05  # ems between the letters of a word; the texts of two cells lie further apart

INLINE_HEIGHT = 32.0  # points: a fraction of two lines
OUTER_MARGIN = 1.5  # points: the half millimetre that Hancom Office leaves around a table
SENTENCE_REACH = 0.5  # ems between the frame and a word of its sentence, and between their baselines


def find_tables(
    snapshot: Snapshot, spans: list[Span], pictures: list[Picture]
) -> tuple[list[Table], list[Span], list[Picture]]:
    """The tables, and the spans and pictures that they did not take."""
    grids = _grids(snapshot, spans)
    objects: list[Table | Picture] = [*pictures]
    for grid in _topmost_first(grids):
        if is_in_sentence(grid, grids, spans):
            spans = without_padding(grid.box, spans)
            continue
        boxes = [grid.box_of(slot) for slot in grid.slots]
        parts, spans = _cell_spans(grid, boxes, spans)
        held, rest = _cell_objects(grid.box, boxes, objects)
        if any(parts) or any(held):
            cells = []
            for slot, box, part, inner in zip(grid.slots, boxes, parts, held, strict=True):
                blocks = _cell_blocks(part, inner, grid.texts.get(slot, box), snapshot)
                cells.append(Cell(slot.row, slot.column, blocks, slot.row_span, slot.column_span))
            heights = tuple(below - above for above, below in pairwise(grid.ys))
            objects = [
                *rest,
                Table(
                    cells, grid.header_rows or _header_rows(grid), grid.box, tuple(grid.xs), heights, snapshot.height
                ),
            ]
    tables = [found for found in objects if isinstance(found, Table)]
    for table in tables:
        mark_indents(table)
    return tables, spans, [found for found in objects if isinstance(found, Picture)]


def _topmost_first(grids: list[Grid]) -> list[Grid]:
    """A nested table takes its text first, and so does the later drawn of two frames that overlap."""

    def depth(grid: Grid) -> int:
        area = grid.box.area
        return sum(other.box.area > area and other.box.overlap(grid.box) > WITHIN * area for other in grids)

    return sorted(grids, key=depth)[::-1]


def _grids(snapshot: Snapshot, spans: list[Span]) -> list[Grid]:
    """Hancom Office clips every cell. A later rewrite of the page may lose those clips."""
    if habits_of(snapshot).hancom:
        grids = proposed("clipped cells", clip_grids(snapshot))
        if any(len(grid.slots) > 1 for grid in grids) or has_hancom_clips(snapshot.page):
            return grids
    return detect_grids(snapshot, spans)


def _header_rows(grid: Grid) -> int:
    """Titles that span rows beside one that spans columns show how deep the header goes."""
    first = [slot for slot in grid.slots if slot.row == 0]
    depth = max((slot.row_span for slot in first), default=1)
    grouped = any(slot.column_span > 1 and slot.row_span < depth for slot in first)
    return depth if grouped and depth < min(MAX_HEADER_ROWS, len(grid.ys) - 1) else 1


def _cell_spans(grid: Grid, boxes: list[Box], spans: list[Span]) -> tuple[list[list[Span]], list[Span]]:
    if not grid.texts:
        parts, rest = partition(spans, boxes)
        if sum(map(len, parts)) + len(rest) > len(spans):
            _mend_words([*parts, rest])
        return parts, rest
    (within,), rest = partition(spans, [grid.box])
    within = [piece for span in within for piece in _without_leaders(span)]
    parts, unplaced = partition(within, [*(grid.texts.get(slot, Box(0, 0, 0, 0)) for slot in grid.slots), *boxes])
    return [own + stray for own, stray in zip(parts, parts[len(boxes) :], strict=False)], rest + unplaced


def _mend_words(places: list[list[Span]]) -> None:
    """Text that runs over a cell's side in the middle of a word stays whole, where most of it lies."""
    pieces: defaultdict[int, list[tuple[Span, list[Span]]]] = defaultdict(list)
    for place in places:
        for span in place:
            pieces[span.order].append((span, place))
    for pair in (pair for pair in pieces.values() if len(pair) == 2):
        left, right = sorted((span for span, _ in pair), key=lambda span: span.box.x0)
        if (left.text[-1] + right.text[0]).isalnum() and abs(right.box.x0 - left.box.x1) < TOUCHING * left.size:
            (stray, source), (_, home) = sorted(pair, key=lambda piece: piece[0].box.width)
            source.remove(stray)
            insort(home, stray, key=lambda span: (span.order, span.box.x0))


def _without_leaders(span: Span) -> list[Span]:
    """Dots that lead the eye from a label to its figures say nothing once the two are in one row."""
    ends = [0, *(end for dots in FILLER.finditer(span.text) for end in dots.span()), len(span.text)]
    if len(ends) == 2:
        return [span]
    return [cut(span, a, b) for a, b in zip(ends[::2], ends[1::2], strict=True) if span.text[a:b].strip()]


def _cell_objects(
    table: Box, boxes: list[Box], objects: list[Table | Picture]
) -> tuple[list[list[Table | Picture]], list[Table | Picture]]:
    held: list[list[Table | Picture]] = [[] for _ in boxes]
    rest = []
    for found in objects:
        if (box := found.box) and table.overlap(box) > WITHIN * box.area:
            index = max(range(len(boxes)), key=lambda i: boxes[i].overlap(box))
            if boxes[index].overlap(box) > WITHIN * box.area:
                held[index].append(found)
                continue
        rest.append(found)
    return held, rest


def _cell_blocks(spans: list[Span], objects: list[Table | Picture], frame: Box, snapshot: Snapshot) -> list[Block]:
    paragraphs = build_paragraphs(build_lines(spans, snapshot), frame, snapshot, in_cell=True) if spans else []
    blocks: list[Paragraph | Table | Picture] = [*paragraphs]
    for found in sorted(objects, key=lambda o: (o.box or frame).x0):
        y = (found.box or frame).centre[1]
        blocks.insert(next((i for i, b in enumerate(blocks) if b.box and b.box.y0 > y), len(blocks)), found)
    return [*blocks]


def is_in_sentence(grid: Grid, grids: list[Grid], spans: list[Span]) -> bool:
    """Whether what the grid holds is a piece of the line beside it."""
    box = grid.box
    if len(grid.xs) > 2 or len(grid.slots) > 2 or box.height > INLINE_HEIGHT:
        return False
    (own,), beside = partition([s for s in spans if box.y0 < s.box.centre[1] < box.y1 and s.text.strip()], [box])
    if not any(s.text.strip() for s in own) or any(
        abs(s.baseline - own[0].baseline) > SENTENCE_REACH * s.size for s in own
    ):
        return False
    apart = [other.box for other in grids if not other.box.holds_centre(box)]
    return any(
        -1 < box.gap_across(span.box) < SENTENCE_REACH * span.size
        and abs(span.baseline - own[0].baseline) < SENTENCE_REACH * span.size
        and not any(other.holds_centre(span.box) for other in apart)
        for span in beside
    )


def without_padding(frame: Box, spans: list[Span]) -> list[Span]:
    """The spans, with the frame's outer glyphs widened to fill it, so that the room around them is no space."""
    (own,), rest = partition(spans, [frame])
    words = sorted((span for span in own if span.text.strip()), key=lambda span: span.box.x0)
    spaces = [span for span in own if span.text.isspace() and words[0].box.x0 < span.box.centre[0] < words[-1].box.x1]
    first = cut(words[0], len(words[0].text) - len(words[0].text.lstrip()), len(words[0].text))
    x0, x1 = frame.x0 - OUTER_MARGIN, frame.x1 + OUTER_MARGIN
    words[0] = replace(first, boxes=[(x0, *first.boxes[0][1:]), *first.boxes[1:]], box=first.box._replace(x0=x0))
    last = cut(words[-1], 0, len(words[-1].text.rstrip()))
    left, top, _, bottom = last.boxes[-1]
    words[-1] = replace(last, boxes=[*last.boxes[:-1], (left, top, x1, bottom)], box=last.box._replace(x1=x1))
    return sorted(rest + words + spaces, key=lambda span: span.order)
