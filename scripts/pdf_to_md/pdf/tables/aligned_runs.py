"""Runs of lines that keep to columns: where they start and end, and where one table gives way to the next."""

from collections.abc import Iterator
from itertools import pairwise

from pdf_to_md.pdf.tables.gutters import column_range, find_gutters, keeps_columns
from pdf_to_md.pdf.tables.phrases import (
    YEAR,
    TextLine,
    are_aligned,
    bottom,
    em,
    is_caption_line,
    is_data,
    top,
)

MAX_ROW_GAP = 2.6  # ems of white between two rows
AIRY_ROW_GAP = 4.5  # ems between rows of figures that line up, or of cells drawn in turn
MAX_HEADER_GAP = 1.8  # ems between a header and what is under it
HEADING_TYPE = 1.25  # times the size of the cells; larger words head a section
SENTENCE_WORDS = 5
MAX_LONE_LINES = 5  # wrapped labels and titles of groups, between two full rows


def aligned_runs(lines: list[TextLine]) -> Iterator[tuple[int, int]]:
    """Ranges of lines through which gaps run down, from one line with gaps to the last."""
    start = 0
    while start < len(lines):
        last = start
        if len(lines[start]) > 1 and not is_caption_line(lines[start]):
            for index in range(start + 1, len(lines)):
                line = lines[index]
                if (
                    index - last > MAX_LONE_LINES + 1
                    or top(line) - bottom(lines[index - 1])
                    > (AIRY_ROW_GAP if _is_like(line, lines[last]) else MAX_ROW_GAP) * em(line)
                    or is_caption_line(line)
                    or not _leaves_gaps(line, lines[last])
                ):
                    break
                if len(line) > 1:
                    last = index
            if last > start:
                yield start, last + 1
        start = last + 1


def _is_like(line: TextLine, above: TextLine) -> bool:
    """Whether two figures, or all that the line has, stand under the cells or the titles of the row above."""
    under = sum(phrase.is_value and any(are_aligned(phrase, other) for other in above) for phrase in line)
    twins = len(line) == len(above) > 1 and (above[0].bold > line[0].bold or all(map(are_aligned, line, above)))
    return under >= min(2, len(line)) or twins


def _leaves_gaps(line: TextLine, above: TextLine) -> bool:
    """Whether a line leaves open at least half of the gaps of the line above, or is a title over its later columns."""
    gaps = [(a.x1, b.x0) for a, b in pairwise(above)]
    closed = [any(p.x0 < x0 + p.size / 2 and p.x1 > x1 - p.size / 2 for p in line) for x0, x1 in gaps]
    return not closed[0] if len(line) == 1 else 2 * sum(closed) <= len(gaps) or (not closed[0] and is_data(line))


def grown_run(lines: list[TextLine], start: int, end: int) -> list[TextLine]:
    """A run with its header and the wrapped end of its last row."""
    if end - start > 2 and _is_over_header(lines[start], lines[start + 1]):
        start += 1
    run = lines[start:end]
    edges = find_gutters(run)
    if not edges:
        return []
    after = [line for line in lines[end : end + MAX_LONE_LINES] if keeps_columns(line, edges)]
    return [*lines_above(lines[:start], run, edges), *run, *last_wrap(after, run[-1])]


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
            or is_caption_line(line)
            or _is_over_header(line, lines[0])
            or start == 0 < end
            or size > HEADING_TYPE * em(lines[0])
            or not left - 4 * size <= line[0].x0 < right
            or line[-1].x1 > right + 4 * size
            or len(lone) > 2
        ):
            break
        lone.insert(0, first := line)
        if line[-1].x0 > edges[0] - size:
            header[:0], lone = lone, []
    names_unit = len(header) > 1 and len(header[0]) == 1 and header[0][0].text[0] in "(["
    return header[names_unit:]


def _is_over_header(line: TextLine, below: TextLine) -> bool:
    """Plain words over a row of bold titles are a name, a date or a unit."""
    is_header = len(below) > max(2, len(line)) and all(phrase.bold and not phrase.is_value for phrase in below)
    return is_header and not any(phrase.bold for phrase in line)


def last_wrap(lone: list[TextLine], last: TextLine) -> list[TextLine]:
    """The lines after the last full row that finish its cells."""
    for count, line in enumerate(lone):
        if top(line) - bottom(last) > 0.5 * em(line) or not (line[0].text[0].islower() or line[0].x0 > last[0].x1):
            return lone[:count]
        last = line if line[0].x0 < last[0].x1 else [last[0], *line]
    return lone


def separate_tables(lines: list[TextLine]) -> list[list[TextLine]]:
    """The lines, parted wherever figures are followed by a blank line, a new header and more figures."""
    records = [index for index, line in enumerate(lines) if is_data(line)]
    parts, start = [], 0
    for before, after in pairwise(records):
        between = range(before + 1, after)
        header = next((i for i in between if _opens_table(lines[i], lines[i - 1], lines[before])), None)
        if header and any(top(lines[i]) - bottom(lines[i - 1]) > em(lines[i]) for i in range(before + 1, header + 1)):
            body = lines[header : after + 1]
            edges = find_gutters(body)
            parts.append(lines[start : before + 1] + last_wrap(lines[before + 1 : header], lines[before]))
            start = header - (len(lines_above(lines[before + 1 : header], body, edges)) if edges else 0)
    return [*parts, lines[start:]]


def _opens_table(line: TextLine, above: TextLine, record: TextLine) -> bool:
    """Whether a line has titles where the row above has figures. One is enough after a sentence."""
    start = next(phrase.x0 for phrase in record[1:] if phrase.is_value)
    titles = [phrase for phrase in line if phrase.x1 > start]
    introduced = len(above) == 1 and len(above[0].tokens) > SENTENCE_WORDS and above[0].text[-1] in ":."
    return (
        len(line) > 1
        and len(titles) > (not introduced)
        and all(not p.is_value or YEAR.fullmatch(p.text) for p in titles)
    )
