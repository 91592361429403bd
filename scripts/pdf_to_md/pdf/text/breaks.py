"""Where the paragraphs of a column end: for each row, whether the next one goes on with it."""

import re
from collections import Counter
from enum import IntEnum
from functools import cached_property

from pdf_to_md.geometry import Box
from pdf_to_md.pdf.text.habits import Habits
from pdf_to_md.pdf.text.korean import HANGUL, space_odds
from pdf_to_md.pdf.text.rows import Row
from pdf_to_md.pdf.text.sentences import (
    CITATION,
    CONTENTS_ENTRY,
    NOMINAL_ENDINGS,
    UNFINISHED,
    cuts_a_date,
    is_sentence_end,
    reads_on,
)
from pdf_to_md.pdf.text.words import EAST_ASIAN
from pdf_to_md.structure.markers import Marker

# Lengths are in ems.
SAME_SIZE = 0.07  # as a share; Korean authors shrink single lines by less, to make them fit
WIDEST_PITCH = 2.75  # from baseline to baseline; double spacing is 2.4, and Korean forms go to 2.6
USUAL_PITCH = 1.9  # the widest that is taken on trust, where a column shows no other
EXTRA_PITCH = 0.22  # more than this over the usual is space between paragraphs
ALIGNED = 0.45  # two starts or two centres this close are aligned
JUSTIFIED = 0.2  # and so are two ends this close
CELL_PADDING = 0.55  # word processors keep about 5 points free on either side of a cell's text
CELL_PADDING_POINTS = 5.2
WIDE_SPACE = 0.6  # before the word that did not fit
USUAL_WORD = 4  # stands for the first word of a row that is on another page
RAGGED_SHARE = 0.1  # of a row's width; a block's own margin may lie this far inside the column's
HAND_BROKEN_SHARE = 0.6  # of the measure; an author who breaks a line by hand lets it get this long
TALL_LINE = 1.6  # times the usual pitch, for a row with a formula in it
PROSE_WIDTH = 12  # a narrower row that reaches the margin may only be the longest of several labels
SURE_PROSE_WIDTH = 22  # and so may one up to this width, where no row around it runs on
DEEPEST_INDENT = 5
TABULAR_GAP = 2.5
LISTED_SHARE = 0.75  # of rows that end a sentence; in prose, few do


FIELD = re.compile(r"[^\s:：][^:：]{0,24}[:：] ")
DOTS = "·∙ㆍ・･‧⋅․"  # join Korean nouns, and a line may wrap before one
WEAK_BULLETS = DOTS + "-–−—*∗→⇒△▲"  # also found inside sentences


class Fill(IntEnum):
    SHORT = 0
    LONGEST = 1  # the next word would not fit within the rows around it
    FULL = 2  # the next word would not fit in the column
    FLUSH = 3  # nor would a letter


class Column:
    """The measure and the line spacing of some rows, and what follows from them."""

    def __init__(self, rows: list[Row], frame: Box, habits: Habits, in_cell: bool) -> None:
        self.rows, self.frame, self.habits, self.in_cell = rows, frame, habits, in_cell
        self.left, self.right = frame.x0, frame.x1
        if in_cell:
            inset = min(min([row.start for row in rows]) - frame.x0, frame.x1 - max([row.end for row in rows]))
            padding = max(0.0, min(inset, max(CELL_PADDING * rows[0].size, CELL_PADDING_POINTS)))
            self.left, self.right = frame.x0 + padding, frame.x1 - padding
        self.justified = False
        if len(rows) > 2:
            ends = Counter([round(row.end) for row in rows if row.end - row.start > PROSE_WIDTH * row.size])
            margin = max(ends, key=lambda end: (ends[end - 1] + ends[end] + ends[end + 1], end), default=0)
            if (count := ends[margin - 1] + ends[margin] + ends[margin + 1]) > 2 and 2 * count > ends.total():
                self.justified = True
                self.right = min(self.right, margin + 1) if self.right - margin < 3 * rows[0].size else self.right
        self.fills = [self._fill(index) for index in range(len(rows))]
        pitches: dict[int, list[float]] = {}
        for row, below, fill in zip(rows, rows[1:], self.fills, strict=False):
            if fill and below.marker is None:
                pitches.setdefault(round(row.size), []).append(below.baseline - row.baseline)
        self.pitch = {size: sorted(steps)[(len(steps) - 1) // 3] for size, steps in pitches.items()}
        self.hanging: set[int] = set()  # the starts of paragraphs whose further rows were indented
        self.markers: dict[str, Marker] = {}  # the last of each kind that opened a paragraph

    def paragraphs(self) -> list[range]:
        """The rows of each paragraph."""
        found, first = [], 0
        for index, row in enumerate(self.rows):
            if index == first and row.marker:
                self.markers[row.marker.kind] = row.marker
            if index + 1 == len(self.rows) or not self._goes_on(first, index):
                found.append(range(first, index + 1))
                if (
                    index > first
                    and not row.marker
                    and not row.bold
                    and row.start - self.rows[first].start > ALIGNED * row.size
                ):
                    self.hanging.add(round(self.rows[first].start))
                first = index + 1
        return found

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
        if room < (size if EAST_ASIAN.search(row.text[-3:]) else size / 2) + (size / 2 if row.ends_in_space else 0):
            return Fill.FLUSH
        if self.ends_with_neighbour(index) and not (below and below.marker) and not is_sentence_end(row.text):
            return Fill.FLUSH
        needed = _first_word_width(below) + WIDE_SPACE * size if below else USUAL_WORD * size
        if room < needed:
            return Fill.FULL
        if below and width > PROSE_WIDTH * size:
            reach = 4 * WIDEST_PITCH * size
            around = [r.end for r in rows[max(0, index - 3) : index + 4] if abs(r.baseline - row.baseline) < reach]
            if min(room - RAGGED_SHARE * width, max(around) - row.end) < needed:
                return Fill.LONGEST
        return Fill.SHORT

    def _goes_on(self, first: int, index: int) -> bool:
        rows, fill = self.rows, self.fills[index]
        row, below = rows[index], rows[index + 1]
        size, step = row.size, below.baseline - row.baseline
        if step > WIDEST_PITCH * max(size, below.size) or CONTENTS_ENTRY.search(row.text[-24:]) or row.text[-1] in "☑☐":
            return False
        if len(row.text) == len(below.text) == 1 and EAST_ASIAN.match(row.text) and EAST_ASIAN.match(below.text):
            return abs(row.start - below.start) < ALIGNED * size  # a label written downward
        ended = is_sentence_end(row.text, below.text)
        runs_on = not ended and _runs_on(row, below)
        ended = ended or (row.text[-1] in NOMINAL_ENDINGS and not runs_on and fill < Fill.FLUSH)
        width = (row.end - row.start) / size
        wide = width > SURE_PROSE_WIDTH or (width > PROSE_WIDTH and (self.in_cell or self._is_prose))
        wide = wide or (index > first and " " in self.rows[index - 1].text)
        sure = not ended and fill == Fill.FLUSH and (wide or self.in_cell)
        if _changes_type(row, below, sure and runs_on, sure) or self._opens_item(first, index, sure):
            return False
        if index > first:
            usual = row.baseline - rows[index - 1].baseline
        else:
            usual = min(self.pitch.get(round(size), step), step if sure else USUAL_PITCH * size)
        if step - usual > EXTRA_PITCH * size:
            tall_line = runs_on and fill >= Fill.FULL and step < TALL_LINE * usual + size / 2
            # In Hancom Office, line spacing often changes from one paragraph to the next.
            own_pitch = self.habits.hancom and index == first and fill == Fill.FLUSH
            ragged = self.habits.hancom and fill == Fill.FULL and wide and not ended and not self.justified
            if not (tall_line or ragged or (own_pitch and (sure or self._is_under_text(first, below)))):
                return False
        if not any(map(str.isalpha, row.text)) and not any(map(str.isalpha, below.text)):
            return False  # figures, one under the other
        if row.widest_gap > TABULAR_GAP and not (runs_on or sure and self._is_under_text(first, below)):
            return False
        if not self._is_aligned(first, index, ended):
            return (runs_on and fill >= Fill.FULL) or (
                sure and wide and row.start < below.start < row.end - size * PROSE_WIDTH
            )
        if fill == Fill.SHORT:
            return self._goes_on_after_short(first, index, runs_on, ended)
        if runs_on or sure:
            return wide or self.in_cell or runs_on
        if FIELD.match(below.text) and FIELD.match(rows[first].text):
            return False
        if ended:
            hangs = self._is_under_text(first, below)
            wraps = fill == Fill.FLUSH or (fill == Fill.FULL and not self.justified)
            return wide and (
                hangs
                or (wraps and not (index == first and below.start < row.start + size and self._has_a_sentence_a_row))
            )
        return wide or (self.in_cell and self._wrapped_in_cell(row))

    @cached_property
    def _is_prose(self) -> bool:
        wrapped = (
            (row.ends_in_space and self.habits.hancom) or "。" in row.text or "、" in row.text for row in self.rows
        )
        return self.justified or any(wrapped) or any(map(_runs_on, self.rows, self.rows[1:]))

    @cached_property
    def _has_a_sentence_a_row(self) -> bool:
        return len(self.rows) > 3 and sum(is_sentence_end(row.text) for row in self.rows) > LISTED_SHARE * len(
            self.rows
        )

    def _wrapped_in_cell(self, row: Row) -> bool:
        """Where a wrap would have left its space, a row without one was ended by the author."""
        leaves_space = self.habits.spaces_at_wraps and self.habits.writes_spaces(row.words[-1].span)
        return row.ends_in_space or not leaves_space or " " in row.text

    def _goes_on_after_short(self, first: int, index: int, runs_on: bool, ended: bool) -> bool:
        """Authors break lines by hand, and text flows around pictures."""
        row, below = self.rows[index], self.rows[index + 1]
        if ended:
            return False
        above = self.rows[index - 1]
        if index > first and not self.justified and abs(above.start - row.start) < ALIGNED * row.size:
            return runs_on or above.end - row.end < _first_word_width(below) or self._hangs_long(first, index)
        if self._is_under_text(first, below):
            return runs_on or self._hangs_long(first, index)
        return runs_on and (self.in_cell or row.end - row.start > min(PROSE_WIDTH * row.size, self.frame.width / 2))

    def _hangs_long(self, first: int, index: int) -> bool:
        row, below = self.rows[index], self.rows[index + 1]
        long = row.end - row.start > (self.right - self.left) * HAND_BROKEN_SHARE
        return long and self._is_under_text(first, below) and not FIELD.match(below.text)

    def _is_under_text(self, first: int, row: Row) -> bool:
        """Whether the row hangs under the text of a paragraph that opens with a marker."""
        opening = self.rows[first]
        return opening.marker is not None and row.start > opening.start + ALIGNED * row.size

    def _opens_item(self, first: int, index: int, sure: bool) -> bool:
        row, below = self.rows[index], self.rows[index + 1]
        marker = below.marker
        if marker is None:
            return (
                bool(CITATION.match(below.text))
                and (bool(CITATION.match(self.rows[first].text)) or is_sentence_end(row.text) or not self.fills[index])
                and below.start < self.rows[first].start + ALIGNED * row.size
            )
        if self.fills[index] >= Fill.FULL and cuts_a_date(row.text, below.text):
            return False
        if is_sentence_end(row.text) or self.fills[index] < Fill.FULL:
            return True
        opening, sibling = self.rows[first], self.markers.get(marker.kind)
        if not marker.number and marker.text not in WEAK_BULLETS:
            return True
        if (
            marker.text in DOTS
            and sure
            and sibling is None
            and (marker.end == 1 or marker.text in row.text + below.text[1:])
        ):
            return False
        if marker.text == "다." and sure and HANGUL.match(row.text[-1]) and space_odds(row.text, below.text) < 0:
            follows = sibling is not None and sibling.number == (2,)
            if not follows or not (opening.marker and below.start < opening.text_start - ALIGNED * row.size):
                return False
        if sibling and (not marker.number or marker.number[-1] == sibling.number[-1] + 1):
            return not (opening.marker is sibling and below.start > opening.start + 2 * ALIGNED * row.size and sure)
        hang = row.start if index > first else opening.text_start
        in_line = abs(below.start - hang) < ALIGNED * row.size or (index == first and below.start < hang)
        if self._has_sibling_below(index + 1):
            return True
        if UNFINISHED.search(row.text[-8:]):
            return not (sure and (in_line or opening.marker is None)) and (
                not in_line or marker.number[-1:] in ((), (1,))
            )
        may_be_first = marker.number[-1:] in ((), (1,)) and not (self.justified and row.text.isascii())
        return may_be_first or not (in_line and sure)

    def _has_sibling_below(self, index: int) -> bool:
        row = self.rows[index]
        return any(
            other.marker and row.marker and other.marker.kind == row.marker.kind and abs(other.start - row.start) < 2
            for other in self.rows[index + 1 : index + 8]
        )

    def _is_aligned(self, first: int, index: int, ended: bool) -> bool:
        """Whether the next row starts where a further row of this paragraph would."""
        row, below = self.rows[index], self.rows[index + 1]
        size, shift = row.size, below.start - row.start
        if abs(shift) < ALIGNED * size:
            return not (index == first and ended and (row.marker or round(row.start) in self.hanging) and self.hanging)
        if below.start > row.end or below.end < row.start and not self.in_cell and not self.fills[index]:
            return False
        if abs(below.end - row.end + shift) < 2 * ALIGNED * size and (index > first or not ended):
            return True  # centred
        if index > first:
            return not ended and abs(below.end - row.end) < JUSTIFIED * size and abs(shift) > DEEPEST_INDENT * size
        if shift < 0:
            return shift > -DEEPEST_INDENT * size or self.fills[index] == Fill.FLUSH and not ended
        if not ended or row.marker or round(row.start) in self.hanging:
            return True
        # A hanging indent, or the indented first row of the next paragraph: that one is full, and then runs back.
        after = self.rows[index + 2] if index + 2 < len(self.rows) else None
        return not (after and self.fills[index + 1] >= Fill.FULL and after.start < below.start - ALIGNED * size)


def _runs_on(row: Row, below: Row) -> bool:
    return reads_on(row.text, below.text)


def _changes_type(row: Row, below: Row, runs_on: bool, flush: bool) -> bool:
    """A change between whole rows. One inside a row that carries on over the wrap is only emphasis."""
    last, first = row.words[-1].span, below.words[0].span
    if abs(row.size - below.size) > SAME_SIZE * row.size:
        shared = {word.span.size for word in row.words if not word.script} & {word.span.size for word in below.words}
        return not (runs_on or (flush and shared))
    if row.bold != below.bold and last.bold != first.bold and not _is_mostly_bold(below if row.bold else row):
        return not runs_on and not (flush and HANGUL.search(row.text))
    if (last.font != first.font or last.color != first.color) and not flush:
        looks = [{(word.span.font, word.span.color) for word in each.words} for each in (row, below)]
        return looks[0].isdisjoint(looks[1]) and len(below.words) > 2 and not (first.link or _runs_on(row, below))
    return False


def _is_mostly_bold(row: Row) -> bool:
    return 2 * sum([len(word.text) for word in row.words if word.span.bold]) > len(row.text.replace(" ", ""))


def _first_word_width(row: Row) -> float:
    width = 0.0
    for word in row.words:
        if word.space_before:
            break
        width += max(word.box.width, word.box.height) if word.span.direction[1] else word.box.width
    return min(width, PROSE_WIDTH * row.size) if EAST_ASIAN.match(row.text) else width
