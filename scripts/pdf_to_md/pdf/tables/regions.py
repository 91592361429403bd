"""Where the tables without a full lattice lie: between level rules, or wherever text lines up in columns."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Literal

from pdf_to_md.geometry import Box, union
from pdf_to_md.pdf.tables.columns import column_range, find_gutters
from pdf_to_md.pdf.tables.grid import Grid, Slot
from pdf_to_md.pdf.tables.header import MAX_HEADER_LINES
from pdf_to_md.pdf.tables.lookalikes import PROSE_WIDTH, are_aligned, columns_of, is_markers, is_prose
from pdf_to_md.pdf.tables.phrases import (
    CAPTION,
    NOTE,
    TABLE_CAPTION,
    inside,
    Phrase,
    TextLine,
    bottom,
    em,
    is_data,
    text_lines,
    top,
)
from pdf_to_md.pdf.tables.ruling import REACH, Rule, Ruling

MIN_WIDTH = 50.0  # points; shorter rules are fraction bars and underlines
SAME_END = 5.0  # points by which the ends of one table's rules may differ
MAX_ROW_GAP = 2.6  # ems of white between two rows
MAX_HEADER_GAP = 1.8  # and between a header and what is under it
CAPTION_REACH = 4.5  # ems from a table to the first line of its caption
MAX_LONE_LINES = 5  # wrapped labels and titles of groups, between two full rows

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
    stack: list[Rule], phrases: list[Phrase], lattices: list[Box], complete: list[Box]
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
        if kind == "words" and "lattice" in kinds[max(0, index - 1) : index + 2]:
            kinds[index] = "break"
    for is_break, group in groupby(range(len(bands)), lambda index: kinds[index] == "break"):
        run = list(group)
        if is_break or not any(kinds[index] == "rows" for index in run):
            continue
        edges = find_gutters([line for index in run for line in bands[index][1]])
        while run and kinds[run[-1]] == "words" and not _is_last_row(*bands[run[-1]], edges):
            run.pop()
        while run and not _opens_table(kinds[run[0]], bands[run[0]][1], edges):
            run.pop(0)
        lines = [line for index in run for line in bands[index][1]]
        if lines and edges:
            box = union(bands[index][0] for index in run)
            before, after = _neighbours(box, lane)
            above, below = _lines_over_rule(before, lines, edges), _lines_under_rule(after, lines, edges)
            is_box_of_text = len(run) == 1 and not (above or below) and sum(map(is_data, lines)) < 2
            if not is_box_of_text or has_caption(box, lane):
                yield box, above + lines + below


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
    if is_prose([line[0] for line in lines]) or any(map(_is_caption, lines)) or not has_caption(box, phrases):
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
    if any(line[0].x0 < box.x0 - size or line[-1].x1 > box.x1 + size or _is_caption(line) for line in lines):
        return "break"
    gaps = [top(lines[0]) - box.y0, *(top(b) - bottom(a) for a, b in pairwise(lines))]
    long = [
        len(line) == 1
        and line[0].x0 < box.x0 + 4 * size
        and _width(line[0]) > max(0.75 * box.width, PROSE_WIDTH * size)
        for line in lines
    ]
    remarked = len(lines[0]) > 2 and len(lines) <= MAX_LONE_LINES + 1  # a row, and a remark across the table under it
    if max(gaps) > 2 * MAX_ROW_GAP * size or (any(a and b for a, b in pairwise(long)) and not remarked):
        return "break"
    if not any(len(line) > 1 for line in lines):
        return "break" if len(lines) > MAX_LONE_LINES or any(long) else "words"
    if len(lines) > MAX_LONE_LINES and not any(map(is_data, lines)):
        columns = columns_of(lines, find_gutters(lines))
        if all(is_prose(column) or is_markers(column) for column in columns):
            return "break"
    return "rows"


def _width(phrase: Phrase) -> float:
    return phrase.x1 - phrase.x0


def _is_caption(line: TextLine) -> bool:
    text = " ".join(phrase.text for phrase in line[:2])
    return bool(CAPTION.match(text) or NOTE.match(text)) and not (len(line) > 2 and is_data(line))


def _is_last_row(band: Box, lines: list[TextLine], edges: list[float]) -> bool:
    snug = 0 < len(lines) < 3 and band.height < (len(lines) + 1.5) * em(lines[0])
    return snug and all(_keeps_columns(line, edges) for line in lines)


def _opens_table(kind: Band, lines: list[TextLine], edges: list[float]) -> bool:
    """Whether a band can be a table's first: titles over its columns, or figures in them."""
    ranges = [column_range(phrase, edges) for line in lines for phrase in line]
    if kind == "words":
        return bool(ranges) and all(first > 0 for first, _ in ranges)
    if kind == "lattice" or len(lines) < 3 or sum(map(is_data, lines)) > 1:
        return True
    return len(lines) <= MAX_HEADER_LINES and 2 * sum(first < last for first, last in ranges) <= len(ranges)


def _keeps_columns(line: TextLine, edges: list[float]) -> bool:
    ranges = [column_range(phrase, edges) for phrase in line]
    return all(first == last for first, last in ranges) and len(set(ranges)) == len(ranges)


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
        if top(line) - bottom(last) > gap * em(line) or _is_caption(line) or not _keeps_columns(line, edges):
            break
        lone.append(last := line)
        is_row = is_data(line) or (len(line) > max(1, len(edges)) and not is_markers(line[:1]))
        if is_row and (not cells or all(any(are_aligned(p, cell) for cell in cells) for p in line[1:])):
            taken += lone
            lone = []
        elif len(lone) > MAX_LONE_LINES:
            break
    return taken + _last_wrap(lone, taken[-1]) if taken else []


def _last_wrap(lone: list[TextLine], last: TextLine) -> list[TextLine]:
    """The lines after the last full row that finish its cells."""
    for count, line in enumerate(lone):
        if top(line) - bottom(last) > 0.5 * em(line) or not (line[0].text[0].islower() or line[0].x0 > last[0].x1):
            return lone[:count]
        last = line if line[0].x0 < last[0].x1 else [last[0], *line]
    return lone


def lines_above(above: list[TextLine], lines: list[TextLine], edges: list[float]) -> list[TextLine]:
    """The lines of a header: close above the rows, and never running from the first column into the others."""
    header: list[TextLine] = []
    lone: list[TextLine] = []
    first = lines[0]
    left, right = min(line[0].x0 for line in lines), max(line[-1].x1 for line in lines)
    for line in reversed(above):
        size = em(line)
        start, end = column_range(line[0], edges)
        if (
            top(first) - bottom(line) > MAX_HEADER_GAP * size
            or _is_caption(line)
            or start == 0 < end
            or size > 1.25 * em(lines[0])
            or line[0].x0 < left - 4 * size
            or line[-1].x1 > right + 4 * size
            or len(lone) > 2
        ):
            break
        lone.insert(0, first := line)
        if line[-1].x0 > edges[0] - size:
            header[:0], lone = lone, []
    return header


def aligned_runs(lines: list[TextLine]) -> Iterator[tuple[int, int]]:
    """Ranges of lines through which gaps run down, from one line with gaps to the last."""
    start = 0
    while start < len(lines):
        last = start
        if len(lines[start]) > 1 and not _is_caption(lines[start]):
            for index in range(start + 1, len(lines)):
                line = lines[index]
                if (
                    index - last > MAX_LONE_LINES + 1
                    or top(line) - bottom(lines[index - 1]) > MAX_ROW_GAP * em(line)
                    or _is_caption(line)
                    or not _leaves_gaps(line, lines[last])
                ):
                    break
                if len(line) > 1:
                    last = index
            if last > start:
                yield start, last + 1
        start = last + 1


def _leaves_gaps(line: TextLine, above: TextLine) -> bool:
    """Whether a line leaves open at least half of the gaps of the line above, or is a title over its later columns."""
    gaps = [(a.x1, b.x0) for a, b in pairwise(above)]
    closed = [any(p.x0 < x0 + p.size / 2 and p.x1 > x1 - p.size / 2 for p in line) for x0, x1 in gaps]
    return not closed[0] if len(line) == 1 else 2 * sum(closed) <= len(gaps) or (not closed[0] and is_data(line))


def grown_run(lines: list[TextLine], start: int, end: int) -> list[TextLine]:
    """A run with its header and the wrapped end of its last row."""
    run = lines[start:end]
    edges = find_gutters(run)
    if not edges:
        return []
    after = [line for line in lines[end : end + MAX_LONE_LINES] if _keeps_columns(line, edges)]
    return [*lines_above(lines[:start], run, edges), *run, *_last_wrap(after, run[-1])]


def box_of(lines: list[TextLine]) -> Box:
    return union(phrase.box for line in lines for phrase in line)
