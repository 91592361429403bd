"""Which lines of text start a row, and which go on with the wrapped cells of the row above."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from pdf_to_md.pdf.tables.columns import column_range
from pdf_to_md.pdf.tables.phrases import BULLET, Phrase, TextLine, em, middle
from pdf_to_md.pdf.tables.ruling import Rules

# Distances between the middles of lines, in ems.
INTERLEAVED = 0.85  # no leading is this tight: one of the lines is centred beside the other's cell
MAX_LEADING = 1.75  # lines further apart are not of one cell, unless a rule or the drawing order says so
TIGHTER = 0.88  # share of the distance between rows under which lines belong to one row
OPEN_ENDINGS = (",", "-", "/", "&", " and", " or", " of", " the", " for", " to", " in", " with", " by", " from", " on")

Row = list[TextLine]
Cells = dict[int, Phrase]  # by first column


def group_rows(lines: list[TextLine], edges: Sequence[float], across: Rules) -> list[Row]:
    if not lines:
        return []
    cells = [{column_range(phrase, edges)[0]: phrase for phrase in reversed(line)} for line in lines]
    ruled = [is_ruled_off(upper, lower, across) for upper, lower in pairwise(lines)]
    steps = [middle(lower) - middle(upper) for upper, lower in pairwise(lines)]
    pitch = _row_pitch(cells, steps, median(map(em, lines)))
    rights: dict[int, float] = {}
    for line in lines:
        for phrase in line:
            first, last = column_range(phrase, edges)
            if first == last:
                rights[first] = max(rights.get(first, phrase.x1), phrase.x1)
    full = sum(0 in line and len(line) > 1 for line in cells)
    closed = sum(rule and len(line) > 1 for rule, line in zip(ruled, cells[1:], strict=True))
    banded = closed >= max(1, 0.6 * (full - 1))  # rules part most rows, so they part all
    rows = [[lines[0]]]
    above = dict(cells[0])
    for index, (line, below) in enumerate(zip(lines[1:], cells[1:], strict=True)):
        step = steps[index]
        after = cells[index + 2] if index + 2 < len(cells) else {}
        if ruled[index] or _repeats_values(above, below) or _heads(above, below, after, edges):
            goes_on = False
        elif step < INTERLEAVED * em(line):
            goes_on = True
        elif banded and not (0 in below and 0 in above and step > MAX_LEADING * em(line)):
            goes_on = not _starts_after_title(above, below) and not _is_title(above, below, rights)
        else:
            goes_on = _wraps(above, below, step, pitch, rights)
        if goes_on:
            rows[-1].append(line)
            above |= below
        else:
            rows.append([line])
            above = dict(below)
    return rows


def is_ruled_off(upper: TextLine, lower: TextLine, across: Rules) -> bool:
    """Whether a rule runs between two lines. An underline is no wider than its words, and does not count."""
    for rule in across.between(middle(upper), middle(lower)):
        over = [p for p in upper if rule.start < p.x < rule.end]
        underline = len(over) == 1 and over[0].x0 - 2 < rule.start and rule.end < over[0].x1 + 4
        if not underline and (over or any(rule.start < p.x < rule.end for p in lower)):
            return True
    return False


def _repeats_values(above: Cells, below: Cells) -> bool:
    """Figures do not wrap: one under another is a new row, unless it is a mere remark in brackets."""
    pairs = [(above[c], p) for c, p in below.items() if c in above and p.is_value and above[c].is_value]
    return any(not upper.text.endswith(("-", "–", "~", "/")) for upper, _ in pairs)


def _heads(above: Cells, below: Cells, after: Cells, edges: Sequence[float]) -> bool:
    """Whether a lone line is the title of the rows under it: set over their figures, or with them all indented."""
    if len(above) > 1 or len(below) < 2:
        return False
    ((column, title),) = above.items()
    if column:
        return column_range(title, edges)[1] > column
    indented = all(0 in line and line[0].x0 > title.x0 + 1 for line in (below, after))
    return indented and abs(below[0].x0 - after[0].x0) < 1 and not _reads_on(title, below[0])


def _row_pitch(cells: list[Cells], steps: list[float], size: float) -> float:
    """The least usual distance between two rows; 0 when it cannot be told from the leading."""
    sure = sorted(step for (a, b), step in zip(pairwise(cells), steps, strict=True) if _repeats_values(a, b))
    if sure:
        return sure[len(sure) // 4]
    apart = sorted(step for step in steps if step >= INTERLEAVED * size)
    return next((b for a, b in pairwise(apart) if a < TIGHTER**2 * b and a < MAX_LEADING * size), 0.0)


def _starts_after_title(above: Cells, below: Cells) -> bool:
    return set(above) == {0} and 0 in below and (above[0].bold > below[0].bold or above[0].text.endswith(":"))


def _is_title(above: Cells, below: Cells, rights: dict[int, float]) -> bool:
    return set(below) == {0} and 0 in above and below[0].bold > above[0].bold


def _wraps(above: Cells, below: Cells, step: float, pitch: float, rights: dict[int, float]) -> bool:
    shared = [column for column in below if column in above]
    size = max(phrase.size for phrase in below.values())
    if _starts_after_title(above, below) or _is_title(above, below, rights):
        return False
    if shared and any(below[c].order < above[d].order for c in shared for d in above if d > c):
        by_column = len(shared) == len(above) == len(below)
        if not by_column and step < 1.3 * MAX_LEADING * size:
            return True  # drawn before the next cell of the row above
    if step > MAX_LEADING * size:
        return False
    if step < TIGHTER * pitch:
        return True
    if not shared:
        return 0 not in below and set(above) == {0} and not any(p.bold for p in above.values())
    if 0 not in below:
        return not any(p.is_value for p in below.values()) and any(
            _is_full(above[c], below[c], rights.get(c, 0))
            or _reads_on(above[c], below[c])
            or BULLET.match(below[c].text)
            for c in shared
        )
    if 0 not in above or above[0].is_value or below[0].is_value:
        return False
    if len(below) > 1 and len(above) > 1:
        return all(_reads_on(above[c], below[c]) for c in shared) and len(below) < len(above)
    hanging = below[0].x0 > above[0].x0 + 1 and len(below) == 1
    full = _is_full(above[0], below[0], rights.get(0, 0))
    return _reads_on(above[0], below[0]) or (full and (hanging or (len(above) == 1 and len(above[0].tokens) > 4)))


def _is_full(upper: Phrase, lower: Phrase, right: float) -> bool:
    """Whether the first word below would not have fitted on the line above."""
    word = lower.tokens[0]
    return upper.x1 + word.x1 - word.x0 > right and (len(upper.tokens) > 1 or len(upper.text) > 8)


def _reads_on(upper: Phrase, lower: Phrase) -> bool:
    start = lower.text[0]
    in_sentence = (start.islower() or start == "(") and (not upper.text[0].islower() or len(upper.tokens) > 2)
    return in_sentence or upper.text.endswith(OPEN_ENDINGS) or upper.text.count("(") > upper.text.count(")")
