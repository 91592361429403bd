"""Which lines of text start a row, and which go on with the wrapped cells of the row above."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from pdf_to_md.pdf.page.ruling import Rules
from pdf_to_md.pdf.tables.gutters import column_range
from pdf_to_md.pdf.tables.phrases import BULLET, INTERLEAVED, Phrase, TextLine, em, interleaved, middle, step

# Distances between the middles of lines, in ems.
MAX_LEADING = 1.75  # lines further apart are seldom of one cell
LOOSER = 1.3  # times that, where the words or the drawing order say that they are
TIGHTER = 0.88  # share of the distance between rows under which lines belong to one row
OPEN_ENDINGS = (",", "-", "/", "&", " and", " or", " of", " the", " for", " to", " in", " with", " by", " from", " on")

Row = list[TextLine]
Cells = dict[int, Phrase]  # by first column


def group_rows(lines: list[TextLine], edges: Sequence[float], across: Rules) -> list[Row]:
    if not lines:
        return []
    lines = interleaved(lines)
    cells = [{column_range(phrase, edges)[0]: phrase for phrase in reversed(line)} for line in lines]
    ruled = [is_ruled_off(upper, lower, across) for upper, lower in pairwise(lines)]
    steps = [step(upper, lower) for upper, lower in pairwise(lines)]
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
        distance = steps[index]
        after = cells[index + 2] if index + 2 < len(cells) else {}
        if ruled[index] or _repeats_values(above, below) or _heads(above, below, after, edges):
            goes_on = False
        elif distance < INTERLEAVED * em(line):
            goes_on = True
        elif banded and not (0 in below and 0 in above and distance > MAX_LEADING * em(line)):
            goes_on = not _starts_after_title(above, below) and not _is_title(above, below)
        else:
            goes_on = _wraps(above, below, distance, pitch, rights)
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
    """Figures do not wrap, so one under another starts a row. So do several entries that repeat those above."""
    pairs = [(above[c], p) for c, p in below.items() if c in above and p.is_value and above[c].is_value]
    echoes = sum(column in above and above[column].text == phrase.text for column, phrase in below.items())
    return echoes > 2 or any(not upper.text.endswith(("-", "–", "~", "/")) for upper, _ in pairs)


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
    sure = sorted(gap for (a, b), gap in zip(pairwise(cells), steps, strict=True) if _repeats_values(a, b))
    if sure:
        return sure[len(sure) // 4]
    apart = sorted(gap for gap in steps if gap >= INTERLEAVED * size)
    return next((b for a, b in pairwise(apart) if a < TIGHTER**2 * b and a < MAX_LEADING * size), 0.0)


def _starts_after_title(above: Cells, below: Cells) -> bool:
    return set(above) == {0} and 0 in below and (above[0].bold > below[0].bold or above[0].text.endswith(":"))


def _is_title(above: Cells, below: Cells) -> bool:
    return set(below) == {0} and 0 in above and below[0].bold > above[0].bold


def _wraps(above: Cells, below: Cells, distance: float, pitch: float, rights: dict[int, float]) -> bool:
    shared = sorted(column for column in below if column in above)
    leading = MAX_LEADING * max(phrase.size for phrase in below.values())
    if _starts_after_title(above, below) or _is_title(above, below) or distance > LOOSER * leading:
        return False
    if not shared:
        centred = distance < TIGHTER * pitch
        return centred or (distance < leading and set(above) == {0} and not above[0].bold)
    reads_on = [_reads_on(above[c], below[c]) for c in shared]
    full = [_is_full(above[c], below[c], rights.get(c, 0)) for c in shared]
    upper, lower = above[shared[0]], below[shared[0]]
    if lower.y - upper.y > LOOSER * leading and len(below) > 1:
        return False
    if upper.text.endswith(OPEN_ENDINGS) and lower.text[0].islower():
        return True
    is_whole_row = len(below) > 1 and len(below) >= len(above)
    if is_whole_row and not (reads_on[0] or full[0]):
        return False
    if not is_whole_row and any(below[c].order < above[d].order for c in shared for d in above if d > c):
        return True  # drawn before the next cell of the row above
    if distance < min(leading, TIGHTER * pitch):
        return True
    if distance > leading and (not reads_on[0] or distance >= pitch > 0):
        return False
    if 0 not in below:
        goes_on = reads_on[0] or full[0] or bool(BULLET.match(lower.text))
        return goes_on and not all(phrase.is_value for phrase in below.values())
    if 0 not in above or above[0].is_value or below[0].is_value:
        return False
    if len(below) > 1 and len(above) > 1:
        wordy = all(len(above[c].tokens) > 1 for c in shared)
        return reads_on[0] and (2 * sum(reads_on) > len(shared) if wordy else all(reads_on) and not is_whole_row)
    hanging = below[0].x0 > above[0].x0 + 1 and len(below) == 1
    return reads_on[0] or (full[0] and (hanging or (len(above) == 1 and len(above[0].tokens) > 4)))


def _is_full(upper: Phrase, lower: Phrase, right: float) -> bool:
    """Whether the first word below would not have fitted on the line above."""
    word = lower.tokens[0]
    return upper.x1 + word.x1 - word.x0 > right and (len(upper.tokens) > 1 or len(upper.text) > 8)


def _reads_on(upper: Phrase, lower: Phrase) -> bool:
    start = lower.text[0]
    in_sentence = (start.islower() or start == "(") and (not upper.text[0].islower() or len(upper.tokens) > 2)
    return in_sentence or upper.text.endswith(OPEN_ENDINGS) or upper.text.count("(") > upper.text.count(")")
