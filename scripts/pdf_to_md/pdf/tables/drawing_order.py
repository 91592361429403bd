"""Tables told by their drawing order: word processors and browsers finish one cell before they start the next.

After the last line of a wrapped cell, the next text is drawn higher up, at the top of the next cell. Such a jump
upward (a climb) comes once a column in prose, and once a row in a table.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from pdf_to_md.language.sentences import is_unfinished
from pdf_to_md.pdf.page.ruling import Parallels
from pdf_to_md.pdf.tables.aligned_runs import AIRY_ROW_GAP, HEADING_TYPE, MAX_LONE_LINES, MAX_ROW_GAP
from pdf_to_md.pdf.tables.gutters import column_range
from pdf_to_md.pdf.tables.phrases import Phrase, TextLine, bottom, em, is_caption_line, text_lines, top
from pdf_to_md.pdf.tables.row_grouping import MAX_LEADING, TIGHTER, Row, is_ruled_off

# Distances are in ems.
CLIMB = 0.45  # a cell centred beside two lines starts half a line lower than they do
CELL_LEADING = 2.1  # the loosest spacing of lines within a cell
CLIMBING_SHARE = 0.2  # of the rows; with fewer, only the header may have been drawn by cells
MIN_ROWS = 3  # two rows of boxes are a slide or a list of authors

DrawnRow = list[list[Phrase]]  # its cells, each with its phrases as drawn


def _climbs(before: Phrase, after: Phrase) -> bool:
    return after.x0 > before.x1 and before.y - after.y > CLIMB * after.size and abs(after.size - before.size) < 1


def drawn_runs(phrases: list[Phrase]) -> Iterator[list[DrawnRow]]:
    """Sets of rows, one close under the other, in several of which the drawing jumps upward."""
    phrases = sorted((phrase for phrase in phrases if phrase.is_upright), key=lambda phrase: phrase.order)
    if sum(_climbs(a, b) for a, b in pairwise(phrases)) < 2:
        return
    runs: list[list[DrawnRow]] = [[]]
    for row in _rows(phrases):
        if runs[-1] and not _goes_on(runs[-1], row):
            runs.append([])
        if runs[-1] or (len(row) > 1 and not is_caption_line(row[0])):
            runs[-1].append(row)
    for run in runs:
        while run and len(run[-1]) < 2:
            run.pop()
        climbing = sum(any(_climbs(a[-1], b[0]) for a, b in pairwise(row)) for row in run)
        if climbing > 1 and sum(len(row) > 1 for row in run) >= MIN_ROWS:
            yield run


def _rows(phrases: list[Phrase]) -> list[DrawnRow]:
    rows: list[DrawnRow] = [[[phrases[0]]]]
    for last, phrase in pairwise(phrases):
        row = rows[-1]
        cell, size = row[-1], phrase.size
        is_clear = len(row) < 2 or phrase.x0 > row[-2][-1].x1
        under = phrase.x0 < last.x1 and last.x0 < phrase.x1 and 0 < phrase.y - last.y < CELL_LEADING * size
        if under and is_clear and abs(size - last.size) < 1:
            cell.append(phrase)
        elif phrase.x0 > last.x1 and phrase.y0 < max(c[-1].y1 for c in row):
            wider = [index for index, line in enumerate(cell, 1) if line.x1 > phrase.x0]
            if not wider:
                row.append([phrase])
            elif len(row) == 1:  # the first cell stands close under a paragraph
                rows[-1:] = [[cell[: wider[-1]]], [cell[wider[-1] :], [phrase]]]
            else:
                cell.append(phrase)  # a piece of a justified line
        else:
            rows.append([[phrase]])
    return rows


def _goes_on(run: list[DrawnRow], row: DrawnRow) -> bool:
    own, above = ([phrase for cell in cells for phrase in cell] for cells in (row, run[-1]))
    size = em(above)
    widest = AIRY_ROW_GAP if len(row) >= max(2, len(run[-1]) - 1) else MAX_ROW_GAP
    if top(own) < top(above) or top(own) - bottom(above) > widest * size or em(own) > HEADING_TYPE * size:
        return False
    if is_caption_line(own):
        return False
    if len(row) > 1:
        return True
    second = next(cells for cells in reversed(run) if len(cells) > 1)[1][0]
    is_prose = len(own) > 1 and any(phrase.x0 < second.x0 and second.x1 < phrase.x1 + size for phrase in own)
    return not is_prose and any(len(cells) > 1 for cells in run[-MAX_LONE_LINES:])


def drawn_rows(lines: list[TextLine], edges: Sequence[float], across: Parallels) -> list[Row] | None:
    """A row ends where the drawing goes back to an earlier column. None where the order does not tell."""
    phrases = sorted((phrase for line in lines for phrase in line), key=lambda phrase: phrase.order)
    columns = {phrase: column_range(phrase, edges)[0] for phrase in phrases}
    wraps = [b.y - a.y for a, b in pairwise(phrases) if columns[a] == columns[b] and b.y - a.y > CLIMB * b.size]
    climbs = sum(_climbs(a, b) and columns[a] < columns[b] for a, b in pairwise(phrases))
    if not wraps or not climbs:
        return None
    rows = [[phrases[0]]]
    for before, phrase in pairwise(phrases):
        floor = max(other.y1 for other in rows[-1]) if columns[phrase] != columns[before] else before.y1
        is_under = phrase.y > floor
        figures = columns[phrase] == columns[before] and before.is_value and phrase.is_value
        if (
            columns[phrase] < columns[before]
            or (is_under and (figures or is_ruled_off([before], [phrase], across)))
            or phrase.y0 - floor > MAX_LEADING * phrase.size * (columns[phrase] == columns[before] == 0 or 2)
        ):
            rows.append([])
        rows[-1].append(phrase)
    rows = [part for row in rows for part in _without_title(row, columns, median(wraps))]
    in_order = all(top(upper) + CLIMB * em(lower) < top(lower) for upper, lower in pairwise(rows))
    if (
        not in_order
        or climbs < CLIMBING_SHARE * len(rows)
        or sum(columns[row[0]] < columns[row[-1]] for row in rows) < 2
    ):
        return None
    return [text_lines(row) for row in rows]


def _without_title(row: list[Phrase], columns: dict[Phrase, int], leading: float) -> list[list[Phrase]]:
    """A row that has only a label runs into the label of the next, but is set apart by its weight or by white."""
    label = list(next(groupby(row, columns.get))[1])
    others = top(row[len(label) :]) if len(label) < len(row) else float("inf")
    cuts = [
        index
        for index, (upper, lower) in enumerate(pairwise(label), 1)
        if upper.y < min(others, lower.y0)
        and (upper.bold > lower.bold or TIGHTER * (lower.y - upper.y) > leading or _is_indented(lower, upper))
    ]
    return [row[start:end] for start, end in pairwise([0, *cuts, len(row)])]


def _is_indented(lower: Phrase, upper: Phrase) -> bool:
    starts = lower.text[0].isupper() and not is_unfinished(upper.text)
    return starts and lower.x0 > upper.x0 + 1 and abs(lower.x - upper.x) > 1
