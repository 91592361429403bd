"""The header of a table that has few rules: where it ends, and which columns each title spans."""

from dataclasses import dataclass
from itertools import pairwise

from pdf_to_md.geometry import Box, union
from pdf_to_md.pdf.tables.columns import column_range
from pdf_to_md.pdf.tables.grid import Slot
from pdf_to_md.pdf.tables.phrases import YEAR, Phrase, TextLine, are_aligned, is_data, middle
from pdf_to_md.pdf.tables.ruling import Ruling

MAX_HEADER_LINES = 9
OFF_CENTRE = 1.2  # ems by which a title may miss the middle of its columns

Extent = tuple[float, float]  # from where to where the text of a column runs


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
    if over and goes_on and not ruling.across.cover(over.y, phrase.y, phrase.x0, phrase.x1):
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
