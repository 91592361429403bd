"""Which lines of text start a row, and which go on with the wrapped cells of the row above."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from pdf_to_md.core.geometry import Box, union
from pdf_to_md.core.rules import NO, YES, Rules
from pdf_to_md.language.markers import is_bullet
from pdf_to_md.language.sentences import cuts_a_number, is_unfinished
from pdf_to_md.pdf.page.ruling import Parallels
from pdf_to_md.pdf.tables.gutters import column_range
from pdf_to_md.pdf.tables.phrases import INTERLEAVED, Phrase, TextLine, em, interleaved, middle, step

# Distances between the middles of lines, in ems.
MAX_LEADING = 1.75  # lines further apart are seldom of one cell
LOOSER = 1.3  # times that, where the words or the drawing order say that they are
TIGHTER = 0.88  # share of the distance between rows under which lines belong to one row


Row = list[TextLine]
Cells = dict[int, Phrase]  # by first column


def group_rows(lines: list[TextLine], edges: Sequence[float], across: Parallels) -> list[Row]:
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
            goes_on = WRAPS.decide(NextLine(above, below, distance, pitch, rights))
        if goes_on:
            rows[-1].append(line)
            above |= below
        else:
            rows.append([line])
            above = dict(below)
    return rows


def is_ruled_off(upper: TextLine, lower: TextLine, across: Parallels) -> bool:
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
    is_partial = 0 not in below and 2 * len(below) <= len(above)
    return echoes > 2 or not all(_is_wrapped_value(upper.text, lower.text, is_partial) for upper, lower in pairs)


def _is_wrapped_value(upper: str, lower: str, is_partial: bool) -> bool:
    """A range, a number too long for its cell, or, on a line with little else, a share in brackets."""
    is_share = is_partial and lower[0] == "(" and "(" not in upper
    return upper.endswith(("-", "–", "~", "/")) or cuts_a_number(upper, lower) or is_share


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


class NextLine:
    """A line under the cells of a row so far. `pitch` is the usual distance between rows."""

    def __init__(self, above: Cells, below: Cells, distance: float, pitch: float, rights: dict[int, float]) -> None:
        self.above, self.below, self.distance, self.pitch = above, below, distance, pitch
        self.leading = MAX_LEADING * max(phrase.size for phrase in below.values())
        self.shared = sorted(column for column in below if column in above)
        self.reading_on = [_reads_on(above[column], below[column]) for column in self.shared]
        self.is_whole_row = len(below) > 1 and len(below) >= len(above)
        if self.shared:  # these are of the first column that both have
            self.upper, self.lower, self.reads_on = above[self.shared[0]], below[self.shared[0]], self.reading_on[0]
            self.is_full = _is_full(self.upper, self.lower, rights.get(self.shared[0], 0))

    def subject(self) -> tuple[Box, str]:
        return union(p.box for p in self.below.values()), " | ".join(p.text for _, p in sorted(self.below.items()))

    def completes_row(self) -> bool:
        is_under_label = self.distance < self.leading and set(self.above) == {0} and not self.above[0].bold
        return self.distance < TIGHTER * self.pitch or is_under_label

    def is_drawn_within_row(self) -> bool:
        return any(self.below[c].order < self.above[d].order for c in self.shared for d in self.above if d > c)

    def wraps_later_cell(self) -> bool:
        goes_on = self.reads_on or self.is_full or is_bullet(self.lower.text[0])
        return goes_on and not all(phrase.is_value for phrase in self.below.values())

    def wraps_several_cells(self) -> bool:
        if all(len(self.above[column].tokens) > 1 for column in self.shared):
            return self.reads_on and 2 * sum(self.reading_on) > len(self.shared)
        return all(self.reading_on) and not self.is_whole_row

    def wraps_label(self) -> bool:
        hanging = self.lower.x0 > self.upper.x0 + 1 and len(self.below) == 1
        return self.reads_on or (self.is_full and (hanging or (len(self.above) == 1 and len(self.upper.tokens) > 4)))


WRAPS = Rules[NextLine](
    "line goes on with its table row",
    (NO, "a title of rows", lambda n: _starts_after_title(n.above, n.below) or _is_title(n.above, n.below)),
    (NO, "far below", lambda n: n.distance > LOOSER * n.leading),
    (YES, "fills the row's other columns", lambda n: not n.shared and n.completes_row()),
    (NO, "in other columns", lambda n: not n.shared),
    (NO, "far below its first cell", lambda n: n.lower.y - n.upper.y > LOOSER * n.leading and len(n.below) > 1),
    (YES, "finishes a phrase", lambda n: is_unfinished(n.upper.text) and n.lower.text[0].islower()),
    (YES, "finishes a value", lambda n: n.upper.is_value and n.lower.is_value and not n.is_whole_row),
    (NO, "a whole row", lambda n: n.is_whole_row and not (n.reads_on or n.is_full)),
    (YES, "drawn before the row's next cell", lambda n: not n.is_whole_row and n.is_drawn_within_row()),
    (YES, "closer than rows are", lambda n: n.distance < min(n.leading, TIGHTER * n.pitch)),
    (NO, "as far as rows are", lambda n: n.distance > n.leading and (not n.reads_on or n.distance >= n.pitch > 0)),
    (YES, "a later cell wraps", lambda n: 0 not in n.below and n.wraps_later_cell()),
    (NO, "no label to go on", lambda n: n.shared[0] or n.upper.is_value or n.lower.is_value),
    (YES, "several cells wrap", lambda n: min(len(n.below), len(n.above)) > 1 and n.wraps_several_cells()),
    (YES, "the label wraps", lambda n: min(len(n.below), len(n.above)) == 1 and n.wraps_label()),
)


def _is_full(upper: Phrase, lower: Phrase, right: float) -> bool:
    """Whether the first word below would not have fitted on the line above."""
    word = lower.tokens[0]
    return upper.x1 + word.x1 - word.x0 > right and (len(upper.tokens) > 1 or len(upper.text) > 8)


def _reads_on(upper: Phrase, lower: Phrase) -> bool:
    start = lower.text[0]
    in_sentence = (start.islower() or start == "(") and (not upper.text[0].islower() or len(upper.tokens) > 2)
    return in_sentence or is_unfinished(upper.text) or upper.text.count("(") > upper.text.count(")")
