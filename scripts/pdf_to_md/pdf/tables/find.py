"""Find the tables of one page, and fill their cells."""

from bisect import insort
from collections import defaultdict
from itertools import pairwise

from pdf_to_md.document import Block, Cell, Paragraph, Picture, Table
from pdf_to_md.geometry import Box
from pdf_to_md.pdf.model import Snapshot, Span
from pdf_to_md.pdf.tables.clips import clip_grids
from pdf_to_md.pdf.tables.continuation import MAX_HEADER_ROWS
from pdf_to_md.pdf.tables.detect import detect_grids
from pdf_to_md.pdf.tables.grid import Grid
from pdf_to_md.pdf.tables.inline import is_in_sentence, without_padding
from pdf_to_md.pdf.tables.phrases import LEADER
from pdf_to_md.pdf.text.drawings import hancom_signs
from pdf_to_md.pdf.text.lines import build_lines
from pdf_to_md.pdf.text.paragraphs import build_paragraphs
from pdf_to_md.pdf.text.spans import cut, partition

WITHIN = 0.8  # share of an object that lies in a cell when it belongs there
TOUCHING = 0.05  # ems between the letters of a word; the texts of two cells lie further apart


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
    return tables, spans, [found for found in objects if isinstance(found, Picture)]


def _topmost_first(grids: list[Grid]) -> list[Grid]:
    """A nested table takes its text first, and so does the later drawn of two frames that overlap."""

    def depth(grid: Grid) -> int:
        area = grid.box.area
        return sum(other.box.area > area and other.box.overlap(grid.box) > WITHIN * area for other in grids)

    return sorted(grids, key=depth)[::-1]


def _grids(snapshot: Snapshot, spans: list[Span]) -> list[Grid]:
    """Hancom's word processor clips every cell. Its other programs, or a later rewrite of the file, may not."""
    signs = hancom_signs(snapshot.page)
    grids = clip_grids(snapshot) if any(signs) else []
    return grids if all(signs) or any(len(grid.slots) > 1 for grid in grids) else detect_grids(snapshot, spans)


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
    ends = [0, *(end for dots in LEADER.finditer(span.text) for end in dots.span()), len(span.text)]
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
