"""Tables between level rules of one length, as papers and financial statements set them."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Literal

from pdf_to_md.core.geometry import Box, union
from pdf_to_md.language.captions import TABLE_CAPTION
from pdf_to_md.pdf.page.ruling import REACH, Rule, Ruling
from pdf_to_md.pdf.tables.aligned_grid import MAX_HEADER_LINES
from pdf_to_md.pdf.tables.aligned_runs import (
    HEADING_TYPE,
    MAX_HEADER_GAP,
    MAX_LONE_LINES,
    MAX_ROW_GAP,
    last_wrap,
    lines_above,
    separate_tables,
)
from pdf_to_md.pdf.tables.grid import Grid, Slot
from pdf_to_md.pdf.tables.gutters import column_range, find_gutters, keeps_columns
from pdf_to_md.pdf.tables.lookalikes import columns_of, is_markers, is_prose
from pdf_to_md.pdf.tables.phrases import (
    Phrase,
    TextLine,
    are_aligned,
    bottom,
    box_of,
    em,
    inside,
    is_caption_line,
    is_data,
    text_lines,
    top,
)
from pdf_to_md.pdf.text.prose import TABLE_COLUMN_WIDTH

MIN_WIDTH = 50.0  # points; shorter rules are fraction bars and underlines
SAME_END = 5.0  # points by which the ends of one table's rules may differ
CAPTION_REACH = 4.5  # ems from a table to the first line of its caption

Band = Literal["rows", "lattice", "words", "break"]


def stacks(ruling: Ruling) -> list[list[Rule]]:
    """Sets of level rules that start and end together, the widest first."""
    found: list[list[Rule]] = []
    by_start: dict[int, list[list[Rule]]] = {}
    for rule in ruling.across.lines:
        if rule.end - rule.start >= MIN_WIDTH:
            key = int(rule.start / SAME_END)
            near = (stack for k in (key - 1, key, key + 1) for stack in by_start.get(k, ()))
            same = (s for s in near if max(abs(s[0].start - rule.start), abs(s[0].end - rule.end)) <= SAME_END)
            if stack := next(same, None):
                stack.append(rule)
            else:
                found.append([rule])
                by_start.setdefault(key, []).append(found[-1])
    return sorted((stack for stack in found if len(stack) > 1), key=lambda stack: stack[0].start - stack[0].end)


def stacked_regions(
    stack: list[Rule], phrases: list[Phrase], lattices: list[Box], complete: list[Box], strips: list[Box]
) -> Iterator[tuple[Box, list[TextLine]]]:
    """The stretches of a stack whose bands hold rows, each with its lines."""
    x0, x1 = min(rule.start for rule in stack), max(rule.end for rule in stack)
    lane = [p for p in phrases if p.x1 > x0 and p.x0 < x1]
    boxes = [Box(x0, upper.at, x1, lower.at) for upper, lower in pairwise(stack) if lower.at - upper.at > REACH]
    bands = [(box, text_lines([p for p in lane if box.y0 <= p.y < box.y1])) for box in boxes]
    kinds: list[Band] = [
        "break" if any(table.overlap(box) > REACH * box.width for table in complete) else _kind(box, lines, lattices)
        for box, lines in bands
    ]
    for index, kind in enumerate(kinds):
        is_stray = kind == "words" and "lattice" in kinds[max(0, index - 1) : index + 2]
        if is_stray or (kind == "rows" and _introduces(*bands[index], [*lattices, *strips])):
            kinds[index] = "break"
    for is_break, group in groupby(range(len(bands)), lambda index: kinds[index] == "break"):
        run = list(group)
        if is_break or not any(kinds[index] == "rows" for index in run):
            continue
        edges = find_gutters([line for index in run for line in bands[index][1]])
        while run and kinds[run[-1]] == "words" and not _is_last_row(*bands[run[-1]], edges):
            run.pop()
        while run and not _opens_table(kinds[run[0]], [bands[index][1] for index in run], edges):
            run.pop(0)
        lines = [line for index in run for line in bands[index][1]]
        if lines and edges:
            box = union(bands[index][0] for index in run)
            before, after = _neighbours(box, lane)
            above, below = _lines_over_rule(before, lines, edges), _lines_under_rule(after, lines, edges)
            is_box_of_text = len(run) == 1 and not (above or below) and sum(map(is_data, lines)) < 2
            if not is_box_of_text or has_caption(box, lane):
                parts = separate_tables(above + lines + below)
                for part in parts:
                    text = box_of(part)
                    yield box if len(parts) == 1 else Box(box.x0, text.y0, box.x1, text.y1), part


def _introduces(band: Box, lines: list[TextLine], lattices: list[Box]) -> bool:
    """Whether a band holds what stands between two tables, such as a heading, a date and a unit."""
    below = any(abs(lattice.y0 - band.y1) < REACH and lattice.overlap(band.grown(REACH)) for lattice in lattices)
    return below and not any(map(is_data, lines))


def _neighbours(box: Box, lane: list[Phrase]) -> tuple[list[TextLine], list[TextLine]]:
    return text_lines([p for p in lane if p.y < box.y0]), text_lines([p for p in lane if p.y >= box.y1])


def has_caption(box: Box, phrases: list[Phrase]) -> bool:
    """Whether the author calls it a table."""
    return any(
        TABLE_CAPTION.match(p.text) and p.x0 < box.x1 and p.x1 > box.x0
        for p in phrases
        if box.y0 - CAPTION_REACH * p.size < p.y < box.y0 or box.y1 < p.y < box.y1 + CAPTION_REACH * p.size
    )


def single_column(stack: list[Rule], phrases: list[Phrase]) -> Grid | None:
    """A title and short entries between three rules, which only a caption tells from a list."""
    if len(stack) != 3:
        return None
    box = Box(stack[0].start, stack[0].at, stack[0].end, stack[2].at)
    lines = text_lines(inside(phrases, box))
    if len(lines) < 3 or any(len(line) > 1 for line in lines) or not lines[0][0].y < stack[1].at < lines[1][0].y:
        return None
    if is_prose([line[0] for line in lines]) or any(map(is_caption_line, lines)) or not has_caption(box, phrases):
        return None
    ys = [box.y0, *((a[0].y + b[0].y) / 2 for a, b in pairwise(lines)), box.y1]
    return Grid([box.x0, box.x1], ys, [Slot(row, 0) for row in range(len(lines))])


def row_labels(box: Box, rows: list[float], phrases: list[Phrase]) -> list[Phrase]:
    """The labels that stand left of the rules, level with most of the rows whose middles are given."""
    beside = [p for p in phrases if box.y0 < p.y < box.y1 and p.x1 < box.x0 + REACH]
    labels = [line[-1] for line in text_lines(beside)]
    level = sum(any(abs(label.y - y) < label.size / 2 for label in labels) for y in rows)
    if level < max(3, 0.7 * len(rows), 0.6 * len(labels)) or len(labels) < len(beside) * 0.9 or is_prose(labels):
        return []
    return labels if sum(label.is_value for label in labels) < len(labels) / 2 else []


def _kind(box: Box, lines: list[TextLine], lattices: list[Box]) -> Band:
    if any(lattice.overlap(box) > 0.6 * box.area for lattice in lattices):
        return "lattice"
    if not lines:
        return "words" if box.height < MIN_WIDTH / 2 else "break"
    size = em(lines[0])
    if any(line[0].x0 < box.x0 - size or line[-1].x1 > box.x1 + size or is_caption_line(line) for line in lines):
        return "break"
    gaps = [top(lines[0]) - box.y0, *(top(b) - bottom(a) for a, b in pairwise(lines))]
    long = [
        len(line) == 1
        and line[0].x0 < box.x0 + 4 * size
        and line[0].box.width > max(0.75 * box.width, TABLE_COLUMN_WIDTH * size)
        for line in lines
    ]
    remarked = len(lines[0]) > 2 and len(lines) <= MAX_LONE_LINES + 1  # a row, and a remark across the table under it
    if max(gaps) > 2 * MAX_ROW_GAP * size or (any(a and b for a, b in pairwise(long)) and not remarked):
        return "break"
    if any(len(line) == 1 and em(line) > HEADING_TYPE * size for line in lines):
        return "break"
    if not any(len(line) > 1 for line in lines):
        return "break" if len(lines) > MAX_LONE_LINES or any(long) else "words"
    if len(lines) > MAX_LONE_LINES and not any(map(is_data, lines)):
        columns = columns_of(lines, find_gutters(lines))
        if all(is_prose(column) or is_markers(column) for column in columns):
            return "break"
    return "rows"


def _is_last_row(band: Box, lines: list[TextLine], edges: list[float]) -> bool:
    snug = 0 < len(lines) < 3 and band.height < (len(lines) + 1.5) * em(lines[0])
    return snug and all(keeps_columns(line, edges) for line in lines)


def _opens_table(kind: Band, bands: list[list[TextLine]], edges: list[float]) -> bool:
    """Whether a band can be a table's first: titles over its columns, or figures in them."""
    lines = bands[0]
    ranges = [column_range(phrase, edges) for line in lines for phrase in line]
    if kind == "words":
        return bool(ranges) and all(first > 0 for first, _ in ranges)
    if kind == "lattice" or len(lines) < 3 or sum(map(is_data, lines)) > 1:
        return True
    widest = max(map(len, lines))
    if any(len(band) == 1 and len(band[0]) > widest + 1 and not is_data(band[0]) for band in bands[1:2]):
        return False  # the header comes next
    return len(lines) <= MAX_HEADER_LINES and 2 * sum(first < last for first, last in ranges) <= len(ranges)


def _lines_over_rule(above: list[TextLine], lines: list[TextLine], edges: list[float]) -> list[TextLine]:
    """A header that has no rule over it."""
    header = lines_above(above, lines, edges)
    return header if any(len(line) > 1 and 2 * len(line) >= len(edges) for line in header) else []


def _lines_under_rule(below: list[TextLine], lines: list[TextLine], edges: list[float]) -> list[TextLine]:
    """Rows that have no rule under them."""
    taken: list[TextLine] = []
    lone: list[TextLine] = []
    last = lines[-1]
    cells = [phrase for line in lines if is_data(line) for phrase in line]
    for line in below:
        gap = MAX_HEADER_GAP if cells else MAX_ROW_GAP
        if top(line) - bottom(last) > gap * em(line) or is_caption_line(line) or not keeps_columns(line, edges):
            break
        lone.append(last := line)
        is_row = is_data(line) or (len(line) > max(1, len(edges)) and not is_markers(line[:1]))
        if is_row and (not cells or all(any(are_aligned(p, cell) for cell in cells) for p in line[1:])):
            taken += lone
            lone = []
        elif len(lone) > MAX_LONE_LINES:
            break
    return taken + last_wrap(lone, taken[-1]) if taken else []


def is_part(box: Box, lines: list[TextLine], free: list[Phrase], ruling: Ruling) -> bool:
    """Whether an area is some columns of a wider table: longer rules run through it, or its rows go on."""
    through = [r for r in ruling.across.between(box.y0 + REACH, box.y1 - REACH) if r.start < box.centre[0] < r.end]
    if sum(rule.end - rule.start > box.width + MIN_WIDTH for rule in through) > 1:
        return True
    records = [line[-1] for line in lines if is_data(line)]
    beyond = text_lines(inside(free, Box(box.x1, box.y0, box.x1 + box.width, box.y1)))
    going_on = sum(line[0].is_value and any(abs(line[0].y - p.y) < 1 for p in records) for line in beyond)
    if going_on > max(1, 0.7 * len(records)):
        return True
    unlabelled = [line[0].y for line in lines if line[0].is_value]
    return 2 * len(unlabelled) > len(lines) and bool(row_labels(box, unlabelled, free))
