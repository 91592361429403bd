"""The measure of a column of rows: its margins, its line spacing, and how far each row fills it."""

from collections import Counter
from enum import IntEnum
from functools import cached_property
from itertools import pairwise

from pdf_to_md.core.geometry import Box
from pdf_to_md.language.scripts import EAST_ASIAN
from pdf_to_md.language.sentences import is_sentence_end, reads_on
from pdf_to_md.pdf.page.producer import Habits
from pdf_to_md.pdf.text.prose import PROSE_WIDTH
from pdf_to_md.pdf.text.rows import Row

# Lengths are in ems.
WIDEST_PITCH = 2.75  # from baseline to baseline; double spacing is 2.4, and Korean forms go to 2.6
ALIGNED = 0.45  # two starts or two centres this close are aligned
JUSTIFIED = 0.2  # two line ends this close are aligned
CELL_PADDING = 0.55  # word processors keep about 5 points free on either side of a cell's text
CELL_PADDING_POINTS = 5.2
WIDE_SPACE = 0.6  # before the word that did not fit
USUAL_WORD = 4  # the width assumed for the next row's first word, when that row is on another page
RAGGED_SHARE = 0.1  # of a row's width; a block's own margin may lie this far inside the column's
LISTED_SHARE = 0.75  # of rows that end a sentence; in prose, few do


class Fill(IntEnum):
    SHORT = 0
    LONGEST = 1  # the next word would not fit within the rows around it
    FULL = 2  # the next word would not fit in the column
    FLUSH = 3  # not even a letter would fit


class Column:
    """The measure and the line spacing of some rows, and what follows from them."""

    def __init__(self, rows: list[Row], frame: Box, habits: Habits, in_cell: bool) -> None:
        self.rows, self.frame, self.habits, self.in_cell = rows, frame, habits, in_cell
        self.left, self.right = frame.x0, frame.x1
        if in_cell:
            padding = max(CELL_PADDING * rows[0].size, CELL_PADDING_POINTS)
            for row in rows:
                padding = min(padding, row.start - self.left, self.right - row.end)
            if padding > 0:
                self.left, self.right = self.left + padding, self.right - padding
        self.justified = False
        if len(rows) > 2:
            ends = Counter([round(row.end) for row in rows if row.end - row.start > PROSE_WIDTH * row.size])
            margin = max(ends, key=lambda end: (ends[end - 1] + ends[end] + ends[end + 1], end), default=0)
            if (count := ends[margin - 1] + ends[margin] + ends[margin + 1]) > 2 and 2 * count > ends.total():
                self.justified = True
                self.right = min(self.right, margin + 1) if self.right - margin < 3 * rows[0].size else self.right
        self.fills = list(map(self._fill, range(len(rows))))

    @cached_property
    def pitch(self) -> dict[int, float]:
        """By type size, the usual step from a row that wraps to the next."""
        pitches: dict[int, list[float]] = {}
        for row, below, fill in zip(self.rows, self.rows[1:], self.fills, strict=False):
            if fill and below.marker is None:
                pitches.setdefault(round(row.size), []).append(below.baseline - row.baseline)
        return {size: sorted(steps)[(len(steps) - 1) // 3] for size, steps in pitches.items()}

    def is_centred(self, row: Row) -> bool:
        return abs(row.start + row.end - self.frame.x0 - self.frame.x1) < 2 * row.size

    def ends_with_neighbour(self, index: int) -> bool:
        """Whether a row ends exactly where others near it do, as in a justified block."""
        row = self.rows[index]
        if row.end - row.start < PROSE_WIDTH * row.size:
            return False
        level = [
            abs(other.end - row.end) < JUSTIFIED * row.size / 2
            and abs(other.baseline - row.baseline) < 2 * WIDEST_PITCH * row.size
            for other in self.rows[max(0, index - 2) : index + 3]
        ]
        # Far from the margin, two rows of one length are more likely a coincidence.
        return sum(level) > (1 if self.right - row.end < (row.end - row.start) / 4 else 2)

    def _fill(self, index: int) -> Fill:
        rows = self.rows
        row, size = rows[index], rows[index].size
        width, room = row.end - row.start, self.right - row.end
        if row.start - self.left > size and self.is_centred(row):
            hangs = index > 0 and abs(rows[index - 1].start - row.start) < JUSTIFIED * size
            room = room if hangs or room < size else room + row.start - self.left
        below = rows[index + 1] if index + 1 < len(rows) else None
        spare = room - size / 2 if row.ends_in_space else room
        if spare < size / 2 or (spare < size and EAST_ASIAN.search(row.text[-3:])):
            return Fill.FLUSH
        if self.ends_with_neighbour(index) and not (below and below.marker) and not is_sentence_end(row.text):
            return Fill.FLUSH
        needed = first_word_width(below) + WIDE_SPACE * size if below else USUAL_WORD * size
        if room < needed:
            return Fill.FULL
        if below and width > PROSE_WIDTH * size:
            reach = 4 * WIDEST_PITCH * size
            around = [r.end for r in rows[max(0, index - 3) : index + 4] if abs(r.baseline - row.baseline) < reach]
            if min(room - RAGGED_SHARE * width, max(around) - row.end) < needed:
                return Fill.LONGEST
        return Fill.SHORT

    @cached_property
    def is_prose(self) -> bool:
        wrapped = (
            (row.ends_in_space and self.habits.hancom) or "。" in row.text or "、" in row.text for row in self.rows
        )
        return (
            self.justified or any(wrapped) or any(reads_on(row.text, below.text) for row, below in pairwise(self.rows))
        )

    @cached_property
    def has_a_sentence_a_row(self) -> bool:
        return len(self.rows) > 3 and sum(is_sentence_end(row.text) for row in self.rows) > LISTED_SHARE * len(
            self.rows
        )


def first_word_width(row: Row) -> float:
    width = 0.0
    for word in row.words:
        if word.space_before:
            break
        width += max(word.box.width, word.box.height) if word.span.direction[1] else word.box.width
    return min(width, PROSE_WIDTH * row.size) if EAST_ASIAN.match(row.text) else width
