"""The grid and the header of a table that has few rules or none, from the way its text lines up."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from pdf_to_md.core.geometry import Box, union
from pdf_to_md.pdf.page.ruling import REACH, Ruling
from pdf_to_md.pdf.tables.drawing_order import drawn_rows
from pdf_to_md.pdf.tables.grid import Grid, Slot, distinct, tiled
from pdf_to_md.pdf.tables.gutters import column_range, find_gutters
from pdf_to_md.pdf.tables.phrases import (
    SPACE,
    YEAR,
    Phrase,
    TextLine,
    Token,
    are_aligned,
    bottom,
    cut_at,
    is_data,
    middle,
    text_lines,
    top,
)
from pdf_to_md.pdf.tables.row_grouping import Row, group_rows

FLUSH = 0.2  # ems by which a cell may miss the edge or the middle of its column
SEAM = 0.24  # ems; narrower than the space of any usual font
SEAM_WORDS = 4  # different words after figures; fewer are their units, or the names of months
SEAM_FAULTS = 2  # words that may run over a seam, as a title does

MINUS = ("-", "−")
MAX_HEADER_LINES = 9
OFF_CENTRE = 1.2  # ems by which a title may miss the middle of its columns

Extent = tuple[float, float]  # from where to where the text of a column runs


def aligned_grid(lines: list[TextLine], box: Box, ruling: Ruling) -> Grid:
    box = union([box, *(phrase.box for line in lines for phrase in line)])
    lines = _cut_at_seams(lines)
    walls = [r.at for r in ruling.down.between(box.x0 + REACH, box.x1 - REACH) if _runs_beside(r.start, r.end, lines)]
    edges = find_gutters(lines, distinct(walls, REACH))
    if signed := _with_signs(lines, edges):
        lines, edges = signed, find_gutters(signed, distinct(walls, REACH))
    extents = _extents(lines, edges, box)
    parted = [
        [part for phrase in line for part in _cut_at_gutters(phrase, extents, _has_own_rule(phrase, box, ruling))]
        for line in lines
    ]
    if parted != lines:
        lines, edges = parted, find_gutters(parted, distinct(walls, REACH))
        extents = _extents(lines, edges, box)
    header_lines = count_header_lines(lines, edges, extents, ruling)
    header, rows = _header_and_rows(lines, header_lines, edges, ruling)
    texts = header_cells(header, edges, extents, ruling)
    header_rows = max((slot.row + slot.row_span for slot in texts), default=0)
    body_top = _between(header, rows[0]) if header else box.y0
    ys = [box.y0 + (body_top - box.y0) * level / header_rows for level in range(header_rows)]
    ys += [body_top, *(_between(upper, lower) for upper, lower in pairwise(rows)), box.y1]
    body: dict[Slot, Box] = {}
    for number, row in enumerate(rows, header_rows):
        body |= _row_cells(row, number, edges)
    texts |= _reaching_down(_spanning_rows(body, rows, header_rows, extents, ruling), ys)
    slots = tiled(texts, len(ys) - 1, len(edges) + 1)
    return Grid([box.x0, *edges, box.x1], ys, slots, header_rows, texts)


def _with_signs(lines: list[TextLine], edges: list[float]) -> list[TextLine]:
    """A sheet's accounting format sets the minus at the cell's left. Empty if no column holds such signs alone."""
    signs: defaultdict[int, list[bool]] = defaultdict(list)
    for line in lines:
        for phrase, after in zip(line, [*line[1:], None], strict=True):
            first, last = column_range(phrase, edges)
            if first == last:
                signs[first].append(phrase.text in MINUS and after is not None and after.text[0].isdigit())
    columns = {column for column, found in signs.items() if column and all(found)}
    signed: list[TextLine] = [[] for _ in lines] if columns else []
    for line, kept in zip(lines, signed, strict=False):
        for phrase in line:
            is_signed = kept and kept[-1].text in MINUS and column_range(kept[-1], edges)[0] in columns
            kept.append(phrase.with_tokens(kept.pop().tokens + phrase.tokens) if is_signed else phrase)
    return signed


def _cut_at_seams(lines: list[TextLine]) -> list[TextLine]:
    """A sheet sets figures flush right and the next column's words flush left, with less than a space between."""
    seams: defaultdict[tuple[int, int], list[tuple[Token, Token]]] = defaultdict(list)
    for phrase in (phrase for line in lines for phrase in line if len(phrase.tokens) > 1):
        a, b = phrase.tokens[:2]
        if a.text[-1].isdigit() and b.text[0].isalpha() and b.x0 - a.x1 < SEAM * phrase.size:
            seams[round(a.x1), round(b.x0)].append((a, b))
    xs = [
        (pairs[0][0].x1 + pairs[0][1].x0) / 2
        for pairs in seams.values()
        if len({b.text for _, b in pairs}) >= SEAM_WORDS
    ]
    through = [p for line in lines for p in line for token in p.tokens if any(token.x0 < x < token.x1 for x in xs)]
    if not xs or len(through) > SEAM_FAULTS:
        return lines
    return [[part for phrase in line for part in cut_at(phrase, xs)] for line in lines]


def _header_and_rows(
    lines: list[TextLine], header_lines: int, edges: list[float], ruling: Ruling
) -> tuple[list[TextLine], list[Row]]:
    rows = drawn_rows(lines, edges, ruling.across)
    if not rows:
        return lines[:header_lines], group_rows(lines[header_lines:], edges, ruling.across)
    count = sum(middle(_last_over(a, b)) < top(lines[header_lines]) for a, b in pairwise(rows)) if header_lines else 0
    if count < 2:
        return [], rows
    return text_lines([phrase for row in rows[:count] for line in row for phrase in line]), rows[count:]


def _last_over(upper: Row, lower: Row) -> TextLine:
    """The last line of a row, but for those of a label that stands beside the next rows too."""
    return next((line for line in reversed(upper) if bottom(line) < top(lower[0]) + 1), upper[0])


def _between(upper: Row, lower: Row) -> float:
    return (bottom(_last_over(upper, lower)) + top(lower[0])) / 2


def _reaching_down(cells: dict[Slot, Box], ys: list[float]) -> dict[Slot, Box]:
    """A text that reaches into the next row spans the rows that have nothing else in its column."""
    filled = {(slot.row, slot.column + offset) for slot in cells for offset in range(slot.column_span)}
    spanning = {}
    for slot, box in cells.items():
        end = slot.row + slot.row_span
        if box.y1 > ys[end] + REACH:
            while end < len(ys) - 1 and (end, slot.column) not in filled:
                end += 1
        spanning[slot._replace(row_span=end - slot.row)] = box
    return spanning


def _runs_beside(start: float, end: float, lines: list[TextLine]) -> bool:
    return any(start < middle(line) < end and len(line) > 1 for line in lines)


def _extents(lines: list[TextLine], edges: list[float], box: Box) -> list[Extent]:
    columns: list[list[Phrase]] = [[] for _ in range(len(edges) + 1)]
    for line in lines:
        for phrase in line:
            first, last = column_range(phrase, edges)
            if first == last and (len(line) > 1 or first == 0):
                columns[first].append(phrase)
    return [
        (min(p.x0 for p in column), max(p.x1 for p in column)) if column else bounds
        for column, bounds in zip(columns, pairwise([box.x0, *edges, box.x1]), strict=True)
    ]


def _has_own_rule(phrase: Phrase, table: Box, ruling: Ruling) -> bool:
    """A short rule under a title says that it spans its columns."""
    under = ruling.across.between(phrase.y, phrase.y1 + phrase.size / 2)
    return any(table.x0 + phrase.size < r.start < phrase.x0 + REACH and phrase.x1 - REACH < r.end for r in under)


def _cut_at_gutters(phrase: Phrase, extents: list[Extent], is_title: bool) -> list[Phrase]:
    """Part the cells that stand too close to be told apart, by a wide space or by how the parts line up."""
    gutters = [(a[1], b[0]) for a, b in pairwise(extents) if phrase.x0 < a[1] and b[0] < phrase.x1]
    if not gutters:
        return [phrase]
    slack = FLUSH * phrase.size

    def cut(least: float) -> list[Phrase]:
        return phrase.cut(
            lambda a, b: b.x0 - a.x1 > least and any(a.x1 < x1 + slack and x0 - slack < b.x0 for x0, x1 in gutters)
        )

    parts = cut(0)
    if (
        len(parts) == len(gutters) + 1
        and all(
            any(min(abs(p.x0 - x0), abs(p.x1 - x1), abs(p.x - (x0 + x1) / 2)) < slack for x0, x1 in extents)
            for p in parts
        )
        and not is_title
    ):
        return parts
    spaces = [b.x0 - a.x1 for a, b in pairwise(phrase.tokens)]
    return cut(max(SPACE * phrase.size, 1.3 * min(spaces) if len(spaces) > 1 else 0))


def _row_cells(row: Row, number: int, edges: list[float]) -> dict[Slot, Box]:
    cells: list[tuple[int, int, Box]] = []
    for (first, last), box in sorted((column_range(p, edges), p.box) for line in row for p in line):
        if cells and first <= cells[-1][1]:
            first, end, other = cells.pop()
            last, box = max(last, end), union([box, other])
        cells.append((first, last, box))
    return {Slot(number, first, 1, last - first + 1): box for first, last, box in cells}


def _spanning_rows(
    cells: dict[Slot, Box], rows: list[Row], first_row: int, extents: list[Extent], ruling: Ruling
) -> dict[Slot, Box]:
    """Where rules part the rows but stop short of a column, the text of that column spans the rows."""
    gaps = [(middle(_last_over(upper, lower)), middle(lower[0])) for upper, lower in pairwise(rows)]
    if not all(ruling.across.cover(*gap, *extents[-1]) for gap in gaps):
        return cells
    for column, extent in enumerate(extents[:-1]):
        cuts = [i for i, gap in enumerate(gaps, 1) if ruling.across.cover(*gap, *extent)]
        for start, end in pairwise([0, *cuts, len(rows)]) if cuts else ():
            held = [s for s in cells if start <= s.row - first_row < end and 0 <= column - s.column < s.column_span]
            texts = [p for row in rows[start:end] for line in row for p in line if extent[0] <= p.x <= extent[1]]
            wraps = len(held) < end - start or any(p.text[0].islower() for p in texts[1:])
            is_one = len(held) == 1 or (wraps and not any(p.is_value for p in texts))
            if held and is_one and all(slot.column_span == 1 for slot in held):
                cells[Slot(first_row + start, column, end - start)] = union([cells.pop(slot) for slot in held])
    return cells


@dataclass(slots=True)
class Title:
    first: int
    last: int
    level: int
    box: Box
    y: float  # the middle of its last line


def count_header_lines(lines: list[TextLine], edges: list[float], extents: list[Extent], ruling: Ruling) -> int:
    """0 when nothing sets a header apart."""
    head = lines[: MAX_HEADER_LINES + 1]
    data = [i for i, line in enumerate(head) if is_data(line) and column_range(line[0], edges)[0] == 0]
    limit = data[1] if len(data) > 1 else len(head)
    for index, (upper, lower) in enumerate(pairwise(head[: limit + 1]), 1):
        closed = all(ruling.across.cover(middle(upper), middle(lower), *extent) for extent in extents)
        spans = any(first < last for first, last in (column_range(phrase, edges) for phrase in upper))
        opens = (spans or len(upper) < len(lower) - 1) and not is_data(lower) and len(lower) > 1
        if closed and not (opens and index < 3) and any(len(line) > 1 for line in head[:index]):
            return index
    plain = next((i for i, line in enumerate(head) if not all(phrase.bold for phrase in line)), 0)
    count = next((i for i in data if i or len(data) > 1 and data[1] == 1), plain)
    figures = [i for i, line in enumerate(head[:count]) if len(line) > 1 and all(map(_is_amount, line))]
    count = figures[0] if len(figures) > 1 else count  # rows whose label is centred beside them
    while count and len(head[count - 1]) == 1 and column_range(head[count - 1][0], edges)[0] == 0:
        count -= 1  # the title of the first group of rows
    return count


def _is_amount(phrase: Phrase) -> bool:
    return phrase.is_value and not YEAR.fullmatch(phrase.text)


def header_cells(lines: list[TextLine], edges: list[float], extents: list[Extent], ruling: Ruling) -> dict[Slot, Box]:
    titles: list[Title] = []
    for index, line in enumerate(lines):
        ranges = [column_range(phrase, edges) for phrase in line]
        for position, phrase in enumerate(line):
            free = (
                ranges[position - 1][1] + 1 if position else min(1, ranges[0][0]),
                ranges[position + 1][0] - 1 if position + 1 < len(line) else len(edges),
            )
            below = [p for later in lines[index + 1 :] for p in later]
            ranges[position] = _spanned(phrase, ranges[position], free, below, extents, ruling)
            _place(titles, phrase, *ranges[position], ruling)
    depth = max((title.level for title in titles), default=-1) + 1
    cells = {}
    for title in titles:
        under = [t.level for t in titles if t.level > title.level and t.first <= title.last and title.first <= t.last]
        height = min(under, default=depth) - title.level
        cells[Slot(title.level, title.first, height, title.last - title.first + 1)] = title.box
    return cells


def _place(titles: list[Title], phrase: Phrase, first: int, last: int, ruling: Ruling) -> None:
    """Add a phrase to the title that it is a further line of, or as a new title under those above it."""
    over = max((t for t in titles if t.first <= last and first <= t.last), key=lambda t: t.level, default=None)
    same_line = over is not None and phrase.y0 < over.y
    goes_on = over and (same_line or (over.first, over.last) == (first, last))
    # Only the last line of a wrapped title has the rule under it that shows how far it spans.
    widens = over and first <= over.first and over.last <= last and abs(over.box.centre[0] - phrase.x) < phrase.size
    if over and (goes_on or widens) and not ruling.across.cover(over.y, phrase.y, phrase.x0, phrase.x1):
        if widens and not same_line:
            over.first, over.last = first, last
        over.box, over.y = union([over.box, phrase.box]), phrase.y
    else:
        titles.append(Title(first, last, over.level + 1 if over else 0, phrase.box, phrase.y))


def _spanned(
    phrase: Phrase,
    own: tuple[int, int],
    free: tuple[int, int],
    below: list[Phrase],
    extents: list[Extent],
    ruling: Ruling,
) -> tuple[int, int]:
    """The columns of a title: those that the rule under it covers, or else those that it is centred over."""
    low, high = min(free[0], own[0]), max(free[1], own[1])
    under = [p for p in below if p.x1 > extents[own[0]][0] and p.x0 < extents[own[1]][1]]
    if not under or (low, high) == own:
        return own
    near = next(p for p in below if p.x1 > extents[low][0] and p.x0 < extents[high][1])
    rules = [
        r
        for r in ruling.across.between(phrase.y, max(near.y, phrase.y1 + phrase.size / 2))
        if r.start < phrase.x < r.end
    ]
    for rule in rules:
        covered = [c for c, (x0, x1) in enumerate(extents) if rule.start < (x0 + x1) / 2 < rule.end]
        if covered and low <= covered[0] <= own[0] and own[1] <= covered[-1] <= high:
            return covered[0], covered[-1]
    for wall in ruling.down.between(extents[0][0], extents[-1][1]):
        if wall.start < phrase.y < wall.end:
            before = sum((x0 + x1) / 2 < wall.at for x0, x1 in extents)
            low, high = (max(low, before), high) if wall.at < phrase.x else (low, min(high, before - 1))
    x0, x1 = extents[own[0]]
    if own[0] == own[1] and not rules and x0 - phrase.size < phrase.x < x1 + phrase.size:
        wraps = under[0].y0 - phrase.y1 < phrase.size < 1.25 * under[0].size and are_aligned(phrase, under[0])
        reads_on = under[0].order == phrase.order + 1 or under[0].text[0].islower()
        if high - low < 2 or (wraps and (reads_on or not _names_repeat(below))):
            return own
    options = [(a, b) for a in range(low, own[0] + 1) for b in range(own[1], high + 1)]
    misses = {(a, b): abs((extents[a][0] + extents[b][1]) / 2 - phrase.x) / phrase.size for a, b in options}
    allowed = max(OFF_CENTRE, min(misses.values(), default=0))
    return max((option for option in options if misses[option] <= allowed), key=lambda o: o[1] - o[0], default=own)


def _names_repeat(phrases: list[Phrase]) -> bool:
    """Columns that share their names must be told apart by titles over groups of them."""
    return len({phrase.text for phrase in phrases}) <= 0.6 * len(phrases)
