"""Where the paragraphs of a column end: for each row, whether the next one goes on with it."""

import re
from itertools import pairwise

from pdf_to_md.language.korean_spacing import HANGUL, space_odds
from pdf_to_md.language.markers import Marker
from pdf_to_md.language.sentences import (
    CITATION,
    NOMINAL_ENDINGS,
    SUBJECT_OR_OBJECT,
    UNFINISHED,
    cuts_a_date,
    cuts_a_number,
    is_sentence_end,
    reads_on,
)
from pdf_to_md.language.titles import is_contents_entry, is_sentence
from pdf_to_md.pdf.page.words import EAST_ASIAN
from pdf_to_md.pdf.text.column_measure import (
    ALIGNED,
    JUSTIFIED,
    PROSE_WIDTH,
    WIDEST_PITCH,
    Column,
    Fill,
    first_word_width,
)
from pdf_to_md.pdf.text.rows import Row

# Lengths are in ems.
SAME_SIZE = 0.07  # as a share; Korean authors shrink single lines by less, to make them fit
USUAL_PITCH = 1.9  # the widest that is taken on trust, where a column shows no other
EXTRA_PITCH = 0.22  # more than this over the usual is space between paragraphs
HAND_BROKEN_SHARE = 0.6  # of the measure; an author who breaks a line by hand lets it get this long
TALL_LINE = 1.6  # times the usual pitch, for a row with a formula in it
SURE_PROSE_WIDTH = 22  # and so may one up to this width, where no row around it runs on
DEEPEST_INDENT = 5
SENTENCE_ROWS = 16  # in a narrow cell
TABULAR_GAP = 2.5


CUT_FIGURE = re.compile(r"\d-\d+-$|^\d{4}-$")  # a date or a telephone number
FIELD = re.compile(r"[^\s:：][^:：]{0,24}[:：] ")

DOTS = "·∙ㆍ・･‧⋅․"  # join Korean nouns, and a line may wrap before one
WEAK_BULLETS = DOTS + "-–−—*∗→⇒△▲"  # also found inside sentences


class Breaks:
    """Goes down a column, and learns from each paragraph how the next ones are set."""

    def __init__(self, column: Column) -> None:
        self.column, self.rows, self.fills = column, column.rows, column.fills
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

    def _goes_on(self, first: int, index: int) -> bool:
        column, rows, fill = self.column, self.rows, self.fills[index]
        row, below = rows[index], rows[index + 1]
        size, step = row.size, below.baseline - row.baseline
        if step > WIDEST_PITCH * max(size, below.size) or is_contents_entry(row.text) or row.text[-1] in "☑☐":
            return False
        if len(row.text) == len(below.text) == 1 and EAST_ASIAN.match(row.text) and EAST_ASIAN.match(below.text):
            return abs(row.start - below.start) < ALIGNED * size  # a label written downward
        ended = is_sentence_end(row.text, below.text)
        runs_on = not ended and (reads_on(row.text, below.text) or self._is_in_a_sentence(first, index))
        ended = ended or (row.text[-1] in NOMINAL_ENDINGS and not runs_on and fill < Fill.FLUSH)
        width = (row.end - row.start) / size
        wide = width > SURE_PROSE_WIDTH or (width > PROSE_WIDTH and (column.in_cell or column.is_prose))
        wide = wide or (index > first and " " in self.rows[index - 1].text)
        sure = not ended and fill == Fill.FLUSH and (wide or column.in_cell)
        if _changes_type(row, below, sure and runs_on, sure) or opens_item(column, self.markers, first, index, sure):
            return False
        if index > first:
            usual = row.baseline - rows[index - 1].baseline
        else:
            usual = min(column.pitch.get(round(size), step), step if sure else USUAL_PITCH * size)
        if step - usual > EXTRA_PITCH * size:
            tall_line = runs_on and fill >= Fill.FULL and step < TALL_LINE * usual + size / 2
            # In Hancom Office, line spacing often changes from one paragraph to the next.
            own_pitch = column.habits.hancom and index == first and fill == Fill.FLUSH
            ragged = column.habits.hancom and fill == Fill.FULL and wide and not ended and not column.justified
            if not (tall_line or ragged or (own_pitch and (sure or column.is_under_text(first, below)))):
                return False
        if not any(map(str.isalpha, row.text)) and not any(map(str.isalpha, below.text)):
            # Figures, one under the other, unless the first stops at a hyphen or in a group of thousands.
            return bool(CUT_FIGURE.search(row.text) and below.text[0].isdigit()) or cuts_a_number(row.text, below.text)
        if row.widest_gap > TABULAR_GAP and not (runs_on or sure and column.is_under_text(first, below)):
            return False
        if not self._is_aligned(first, index, ended):
            return (runs_on and fill >= Fill.FULL) or (
                sure and wide and row.start < below.start < row.end - size * PROSE_WIDTH
            )
        if fill == Fill.SHORT:
            return self._goes_on_after_short(first, index, runs_on, ended)
        if runs_on or sure:
            return wide or column.in_cell or runs_on
        if FIELD.match(below.text) and FIELD.match(rows[first].text):
            return False
        if ended:
            hangs = column.is_under_text(first, below)
            wraps = fill == Fill.FLUSH or (fill == Fill.FULL and not column.justified)
            return wide and (
                hangs
                or (wraps and not (index == first and below.start < row.start + size and column.has_a_sentence_a_row))
            )
        return wide or (column.in_cell and self._wrapped_in_cell(row))

    def _is_in_a_sentence(self, first: int, index: int) -> bool:
        """Whether a Korean sentence has begun, and evenly set rows lead from this one to its end."""
        rows, row, column = self.rows, self.rows[index], self.column
        if column.habits.hancom or row.text.isascii() or is_sentence(row.text[-3:]):
            return False
        if row.end - row.start < (column.right - column.left) / 2 and not row.ends_in_space:
            return False
        if not any(SUBJECT_OR_OBJECT.search(above.text) for above in rows[max(first, index - 2) : index + 1]):
            return False
        step = rows[index + 1].baseline - row.baseline
        for above, below in pairwise(rows[index : index + SENTENCE_ROWS]):
            even = (
                abs(below.baseline - above.baseline - step) < EXTRA_PITCH * row.size and step < USUAL_PITCH * row.size
            )
            if below.marker or not even or abs(below.start - row.start) > ALIGNED * row.size or below.bold != row.bold:
                return False
            if "다." in below.text or (below.text[-1] == "다" and is_sentence(below.text[-3:])):
                return True
        return False

    def _wrapped_in_cell(self, row: Row) -> bool:
        """Where a wrap would have left its space, a row without one was ended by the author."""
        leaves_space = self.column.habits.spaces_at_wraps and self.column.habits.writes_spaces(row.words[-1].span)
        return row.ends_in_space or not leaves_space or " " in row.text

    def _goes_on_after_short(self, first: int, index: int, runs_on: bool, ended: bool) -> bool:
        """Authors break lines by hand, and text flows around pictures."""
        row, below = self.rows[index], self.rows[index + 1]
        if ended:
            return False
        above = self.rows[index - 1]
        if runs_on and self.column.justified and self._has_own_margin(first, index):
            return True
        if index > first and not self.column.justified and abs(above.start - row.start) < ALIGNED * row.size:
            return runs_on or above.end - row.end < first_word_width(below) or self._hangs_long(first, index)
        if self.column.is_under_text(first, below):
            return runs_on or self._hangs_long(first, index)
        return runs_on and (
            self.column.in_cell or row.end - row.start > min(PROSE_WIDTH * row.size, self.column.frame.width / 2)
        )

    def _has_own_margin(self, first: int, index: int) -> bool:
        """Whether a short row is as full as its neighbour, like justified rows beside a picture."""
        row, below = self.rows[index], self.rows[index + 1]
        if index > first:
            return self.rows[index - 1].end - row.end < first_word_width(below) + ALIGNED * row.size
        return " " in row.text and abs(below.end - row.end) < JUSTIFIED * row.size / 2

    def _hangs_long(self, first: int, index: int) -> bool:
        row, below = self.rows[index], self.rows[index + 1]
        long = row.end - row.start > (self.column.right - self.column.left) * HAND_BROKEN_SHARE
        return long and self.column.is_under_text(first, below) and not FIELD.match(below.text)

    def _is_aligned(self, first: int, index: int, ended: bool) -> bool:
        """Whether the next row starts where a further row of this paragraph would."""
        row, below = self.rows[index], self.rows[index + 1]
        size, shift = row.size, below.start - row.start
        if abs(shift) < ALIGNED * size:
            return not (index == first and ended and (row.marker or round(row.start) in self.hanging) and self.hanging)
        if below.start > row.end or below.end < row.start and not self.column.in_cell and not self.fills[index]:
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
        return (
            looks[0].isdisjoint(looks[1])
            and len(below.words) > 2
            and not (first.link or reads_on(row.text, below.text))
        )
    return False


def _is_mostly_bold(row: Row) -> bool:
    return 2 * sum([len(word.text) for word in row.words if word.span.bold]) > len(row.text.replace(" ", ""))


def opens_item(column: Column, markers: dict[str, Marker], first: int, index: int, sure: bool) -> bool:
    """Of the row after `index`, in the paragraph from `first`. `sure` says that the row at `index` looks wrapped."""
    row, below = column.rows[index], column.rows[index + 1]
    marker = below.marker
    if marker is None:
        return (
            bool(CITATION.match(below.text))
            and (bool(CITATION.match(column.rows[first].text)) or is_sentence_end(row.text) or not column.fills[index])
            and below.start < column.rows[first].start + ALIGNED * row.size
        )
    if column.fills[index] >= Fill.FULL and cuts_a_date(row.text, below.text):
        return False
    if is_sentence_end(row.text) or column.fills[index] < Fill.FULL:
        return True
    opening, sibling = column.rows[first], markers.get(marker.kind)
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
    if _has_sibling_below(column, index + 1):
        return True
    if UNFINISHED.search(row.text[-8:]):
        return not (sure and (in_line or opening.marker is None)) and (not in_line or marker.number[-1:] in ((), (1,)))
    may_be_first = marker.number[-1:] in ((), (1,)) and not (column.justified and row.text.isascii())
    return may_be_first or not (in_line and sure)


def _has_sibling_below(column: Column, index: int) -> bool:
    row = column.rows[index]
    return any(
        other.marker and row.marker and other.marker.kind == row.marker.kind and abs(other.start - row.start) < 2
        for other in column.rows[index + 1 : index + 8]
    )
