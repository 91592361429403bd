"""Where the paragraphs of a column end: for each row, whether the next one goes on with it."""

import re
from itertools import pairwise

from pdf_to_md.core.geometry import Box
from pdf_to_md.core.rules import NO, YES, Rules
from pdf_to_md.language.captions import CAPTION
from pdf_to_md.language.korean_spacing import space_odds
from pdf_to_md.language.leaders import is_contents_entry
from pdf_to_md.language.markers import Marker
from pdf_to_md.language.scripts import EAST_ASIAN, HANGUL
from pdf_to_md.language.sentences import (
    CITATION,
    SUBJECT_OR_OBJECT,
    cuts_a_date,
    cuts_a_number,
    has_korean_ending,
    is_sentence,
    is_sentence_end,
    is_unfinished,
    reads_on,
)
from pdf_to_md.pdf.page.tagged_paragraphs import TaggedParagraphs
from pdf_to_md.pdf.text.column_measure import (
    ALIGNED,
    JUSTIFIED,
    WIDEST_PITCH,
    Column,
    Fill,
    first_word_width,
)
from pdf_to_md.pdf.text.prose import PROSE_WIDTH, SURE_PROSE_WIDTH
from pdf_to_md.pdf.text.rows import Row

# Lengths are in ems.
SAME_SIZE = 0.07  # as a share; Korean authors shrink single lines by less, to make them fit
USUAL_PITCH = 1.9  # the widest that is taken on trust, where a column shows no other
EXTRA_PITCH = 0.22  # more than this over the usual is space between paragraphs
HAND_BROKEN_SHARE = 0.6  # of the measure; an author who breaks a line by hand lets it get this long
TALL_LINE = 1.6  # times the usual pitch, for a row with a formula in it

SIBLING_ROWS = 7  # within which a list's next item is sought
DEEPEST_INDENT = 5
SENTENCE_ROWS = 16  # the most that one sentence takes, as in a narrow cell
TABULAR_GAP = 2.5  # a wider gap inside a row is a tab stop


CUT_FIGURE = re.compile(r"\d-\d+-$|^\d{4}-$")  # a date or a telephone number
FIELD = re.compile(r"[^\s:：][^:：]{0,24}[:：] ")
LOWER_CASE_WORD = re.compile(r"[a-z]+[ ,]")
NUMBER_WORD = re.compile(
    r"\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|\w+teen"
    r"|hundred|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)$"
)
DIGITS = re.compile(r"\d+")
OPENER = re.compile(r"[-*>#ㆍ·【\[]|[A-Z]0|[가-힣]{3,}\(")  # a sign, a code, or a term with its variant

DOTS = "·∙ㆍ・･‧⋅․"  # join Korean nouns, and a line may wrap before one
WEAK_BULLETS = DOTS + "-–−—*∗→⇒△▲"  # also found inside sentences


class Breaks:
    """Goes down a column, and learns from each paragraph how the next ones are set."""

    def __init__(self, column: Column, tags: TaggedParagraphs | None) -> None:
        self.column = column
        # For each row but the last: whether the tags put the next one in its paragraph.
        self.tagged = [tags and tags.are_one(a.words[-1], b.words[0]) for a, b in pairwise(column.rows)]
        self.hanging: set[int] = set()  # the starts of paragraphs whose further rows were indented
        self.markers: dict[str, Marker] = {}  # the last of each kind that opened a paragraph

    def paragraphs(self) -> list[range]:
        """The rows of each paragraph."""
        found, first, rows = [], 0, self.column.rows
        for index, row in enumerate(rows):
            if index == first and row.marker:
                self.markers[row.marker.kind] = row.marker
            if index + 1 == len(rows) or not GOES_ON.decide(RowEnd(self, first, index)):
                found.append(range(first, index + 1))
                if not row.marker and not row.bold and row.start - rows[first].start > ALIGNED * row.size:
                    self.hanging.add(round(rows[first].start))
                first = index + 1
        return found


class RowEnd:
    """What is known of the end of the row at `index`, in the paragraph that starts at `first`."""

    def __init__(self, breaks: Breaks, first: int, index: int) -> None:
        self.column = column = breaks.column
        self.hanging, self.first, self.index, self.is_first = breaks.hanging, first, index, index == first
        self.opening, self.above, row, below = (column.rows[at] for at in (first, index - 1, index, index + 1))
        self.row, self.below, self.size, self.fill = row, below, row.size, column.fills[index]
        self.tagged = breaks.tagged
        self.sibling = breaks.markers.get(below.marker.kind) if below.marker else None
        self.step, self.shift, self.slack = below.baseline - row.baseline, below.start - row.start, ALIGNED * row.size
        self.is_far = self.step > WIDEST_PITCH * max(row.size, below.size)
        ended = is_sentence_end(row.text, below.text)
        self.runs_on = not (ended or self.is_far) and (reads_on(row.text, below.text) or self.is_in_a_sentence())
        self.ended = ended or (has_korean_ending(row.text) and not self.runs_on and self.fill < Fill.FLUSH)
        width = (row.end - row.start) / row.size
        self.wide = width > SURE_PROSE_WIDTH or (width > PROSE_WIDTH and (column.in_cell or column.is_prose))
        self.wide |= not self.is_first and " " in self.above.text
        self.looks_wrapped = not self.ended and self.fill == Fill.FLUSH and (self.wide or column.in_cell)
        self.hangs = self.opening.marker is not None and below.start > self.opening.start + ALIGNED * below.size

    def subject(self) -> tuple[Box, str]:
        return self.row.box, f"{self.row.text} ⏎ {self.below.text}"

    def is_in_a_sentence(self) -> bool:
        """Whether a Korean sentence has begun, and evenly set rows lead from this one to its end."""
        row, column, index = self.row, self.column, self.index
        if column.habits.hancom or row.text.isascii() or is_sentence(row.text[-3:]):
            return False
        if row.end - row.start < (column.right - column.left) / 2 and not row.ends_in_space:
            return False
        if not any(SUBJECT_OR_OBJECT.search(r.text) for r in column.rows[max(self.first, index - 2) : index + 1]):
            return False
        for above, below in pairwise(column.rows[index : index + SENTENCE_ROWS]):
            uneven = abs(below.baseline - above.baseline - self.step) >= EXTRA_PITCH * row.size
            if uneven or self.step >= USUAL_PITCH * row.size:
                return False
            if below.marker or abs(below.start - row.start) > self.slack or below.bold != row.bold:
                return False
            if "다." in below.text or (below.text[-1] == "다" and has_korean_ending(below.text)):
                return True
        return False

    def is_parted_by_tags(self) -> bool:
        """Authors also press Enter within a sentence, and some programs tag each line of justified prose."""
        is_justified = self.column.justified and self.fill == Fill.FLUSH
        is_finished_below = self.fill >= Fill.LONGEST and self.wide and is_sentence(self.below.text)
        is_cut = not self.ended and (is_justified or is_finished_below)
        return self.tagged[self.index] is False and not (self.runs_on or is_cut)

    def fills_its_tag(self) -> bool:
        """Whether the next word would not have fitted within the rows of the tagged paragraph."""
        if not self.tagged[self.index]:
            return False
        last = next((at for at in range(self.index, len(self.tagged)) if not self.tagged[at]), len(self.tagged))
        right = max(row.end for row in self.column.rows[self.first : last + 1])
        is_wordy = " " in self.row.text or self.row.ends_in_space
        return is_wordy and not self.ended and right - self.row.end < first_word_width(self.below) + self.size

    def hangs_exactly(self) -> bool:
        return self.hangs and abs(self.below.start - self.opening.text_start) < JUSTIFIED * self.size

    def opens_alike(self) -> bool:
        """Whether the next row opens as this paragraph does, as the entries of an unmarked list do."""
        first, second = self.opening.text, self.below.text
        if abs(self.below.start - self.opening.start) > self.slack:
            return False
        if FIELD.match(first) and FIELD.match(second) and not is_unfinished(self.row.text):
            return True
        openers = [OPENER.match(DIGITS.sub("0", text)) for text in (first, second)]
        return not self.runs_on and all(openers) and len({opener and opener[0] for opener in openers}) == 1

    def are_lone_letters(self) -> bool:
        both = self.row.text + self.below.text
        return len(both) == 2 and all(map(EAST_ASIAN.match, both))

    def are_figures(self) -> bool:
        return not any(map(str.isalpha, self.row.text)) and not any(map(str.isalpha, self.below.text))

    def cuts_a_figure(self) -> bool:
        before, after = self.row.text, self.below.text
        return bool(CUT_FIGURE.search(before) and after[0].isdigit()) or cuts_a_number(before, after)

    def changes_type(self) -> bool:
        """A change between whole rows. One inside a row that carries on over the wrap is only emphasis."""
        row, below, flush = self.row, self.below, self.looks_wrapped
        last, first = row.words[-1].span, below.words[0].span
        if abs(row.size - below.size) > SAME_SIZE * row.size:
            sizes = {word.span.size for word in row.words if not word.script}
            return not (flush and (self.runs_on or any(word.span.size in sizes for word in below.words)))
        if row.bold != below.bold and last.bold != first.bold and not _is_mostly_bold(below if row.bold else row):
            return not (flush and (self.runs_on or HANGUL.search(row.text)))
        if flush or (last.font, last.color) == (first.font, first.color) or len(below.words) <= 2 or first.link:
            return False
        upper, lower = ({(word.span.font, word.span.color) for word in each.words} for each in (row, below))
        return upper.isdisjoint(lower) and not reads_on(row.text, below.text)

    def has_space_below(self) -> bool:
        column, step, size = self.column, self.step, self.size
        usual = self.row.baseline - self.above.baseline
        if self.is_first:
            usual = min(column.pitch.get(round(size), step), step if self.looks_wrapped else USUAL_PITCH * size)
        is_tall_line = self.runs_on and self.fill >= Fill.FULL and step < TALL_LINE * usual + size / 2
        is_tall_line |= (
            self.runs_on and self.fill >= Fill.LONGEST and self.wide and bool(LOWER_CASE_WORD.match(self.below.text))
        )
        if step - usual <= EXTRA_PITCH * size or is_tall_line:
            return False
        # In Hancom Office, line spacing often changes from one paragraph to the next.
        own_pitch = self.is_first and self.fill == Fill.FLUSH and (self.looks_wrapped or self.hangs)
        ragged = self.fill == Fill.FULL and self.wide and not self.ended and not column.justified
        return not (column.habits.hancom and (own_pitch or ragged))

    def is_aligned(self) -> bool:
        """Whether the next row starts where a further row of this paragraph would."""
        row, below, shift, ended = self.row, self.below, self.shift, self.ended
        may_hang = bool(row.marker) or round(row.start) in self.hanging
        if abs(shift) < self.slack:
            return not (self.is_first and ended and may_hang and self.hanging)
        if below.start > row.end or below.end < row.start and not self.column.in_cell and not self.fill:
            return False
        if abs(below.end - row.end + shift) < 2 * self.slack and not (self.is_first and ended):
            return True  # centred
        deep = DEEPEST_INDENT * self.size
        if not self.is_first:
            return not ended and abs(below.end - row.end) < JUSTIFIED * self.size and abs(shift) > deep
        if shift < 0:
            return shift > -deep or self.fill == Fill.FLUSH and not ended
        # A hanging indent, or the indented first row of the next paragraph: that one is full, and then runs back.
        runs_back = any(after.start < below.start - self.slack for after in self.column.rows[self.index + 2 :][:1])
        return not ended or may_hang or not (runs_back and self.column.fills[self.index + 1] >= Fill.FULL)

    def flows_round_something(self) -> bool:
        return (
            self.looks_wrapped
            and self.wide
            and 0 < self.shift < self.row.end - self.row.start - self.size * PROSE_WIDTH
        )

    def was_broken_by_hand(self) -> bool:
        """For a short row: authors break lines by hand, and text flows around pictures."""
        row, below, above, column = self.row, self.below, self.above, self.column
        is_long = row.end - row.start > (column.right - column.left) * HAND_BROKEN_SHARE
        hangs_long = is_long and self.hangs and not FIELD.match(below.text)
        if self.runs_on and column.justified and self.has_own_margin():
            return True
        if not self.is_first and not column.justified and abs(above.start - row.start) < self.slack:
            return self.runs_on or above.end - row.end < first_word_width(below) or hangs_long
        is_wide = column.in_cell or row.end - row.start > min(PROSE_WIDTH * row.size, column.frame.width / 2)
        return hangs_long or (self.runs_on and (self.hangs or is_wide))

    def has_own_margin(self) -> bool:
        """Whether a short row is as full as its neighbour, like justified rows beside a picture."""
        if self.is_first:
            return " " in self.row.text and abs(self.below.end - self.row.end) < JUSTIFIED * self.size / 2
        return self.above.end - self.row.end < first_word_width(self.below) + self.slack

    def ends_sentence_at_wrap(self) -> bool:
        wraps = self.fill == Fill.FLUSH or (self.fill == Fill.FULL and not self.column.justified)
        return wraps and not (self.is_first and self.shift < self.size and self.column.has_a_sentence_a_row)

    def wrapped_in_cell(self) -> bool:
        """Where a wrap would have left its space, a row without one was ended by the author."""
        row, habits = self.row, self.column.habits
        leaves_space = habits.spaces_at_wraps and habits.writes_spaces(row.words[-1].span)
        return self.column.in_cell and (row.ends_in_space or not leaves_space or " " in row.text)

    def opens_citation(self) -> bool:
        if not CITATION.match(self.below.text) or self.below.start >= self.opening.start + self.slack:
            return False
        return bool(CITATION.match(self.opening.text)) or is_sentence_end(self.row.text) or not self.fill


class MarkedRow:
    """A row that starts like a list item, and may only go on with the sentence above it."""

    def __init__(self, end: RowEnd, marker: Marker) -> None:
        self.end, self.marker, self.before, self.row, self.wrapped = end, marker, end.row, end.below, end.looks_wrapped
        self.may_be_first = marker.number[-1:] in ((), (1,))
        hang = end.opening.text_start if end.is_first else end.row.start
        self.in_line = abs(self.row.start - hang) < end.slack or (end.is_first and self.row.start < hang)

    def subject(self) -> tuple[Box, str]:
        return self.row.box, self.row.text

    def joins_nouns(self) -> bool:
        dot = self.marker.text
        is_lone = dot in DOTS and self.wrapped and self.end.sibling is None
        return is_lone and (self.marker.end == 1 or dot in self.before.text + self.row.text[1:])

    def ends_a_verb(self) -> bool:
        """The "다." of "한다.", unless it stands out after an item "나."."""
        before, opening, sibling = self.before.text, self.end.opening, self.end.sibling
        if self.marker.text != "다." or not self.wrapped or not HANGUL.match(before[-1]):
            return False
        stands_out = opening.marker and self.row.start < opening.text_start - self.end.slack
        return space_odds(before, self.row.text) < 0 and not (sibling and sibling.number == (2,) and stands_out)

    def repeats_a_number(self) -> bool:
        """As contracts write "thirty (30) days"."""
        return self.marker.kind == "(1)" and not self.follows_sibling() and bool(NUMBER_WORD.search(self.before.text))

    def follows_sibling(self) -> bool:
        sibling, number = self.end.sibling, self.marker.number
        return sibling is not None and (not number or number[-1] == sibling.number[-1] + 1)

    def hangs_under_sibling(self) -> bool:
        opening = self.end.opening
        return opening.marker is self.end.sibling and self.row.start > opening.start + 2 * self.end.slack

    def has_sibling_below(self) -> bool:
        later = self.end.column.rows[self.end.index + 2 :][:SIBLING_ROWS]
        return any(r.marker and r.marker.kind == self.marker.kind and abs(r.start - self.row.start) < 2 for r in later)

    def finishes_a_phrase(self) -> bool:
        if not is_unfinished(self.before.text):
            return False
        return (self.wrapped and (self.in_line or not self.end.opening.marker)) or (
            self.in_line and not self.may_be_first
        )


def _is_mostly_bold(row: Row) -> bool:
    return 2 * sum([len(word.text) for word in row.words if word.span.bold]) > len(row.text.replace(" ", ""))


OPENS_ITEM = Rules[MarkedRow](
    "opens a list item",
    (NO, "the rest of a date", lambda m: m.end.fill >= Fill.FULL and cuts_a_date(m.before.text, m.row.text)),
    (NO, "a number repeated in figures", MarkedRow.repeats_a_number),
    (YES, "the row above has ended", lambda m: is_sentence_end(m.before.text) or m.end.fill < Fill.FULL),
    (YES, "a bullet that no sentence has", lambda m: not m.marker.number and m.marker.text not in WEAK_BULLETS),
    (NO, "a dot between nouns", MarkedRow.joins_nouns),
    (NO, "the end of a verb", MarkedRow.ends_a_verb),
    (NO, "hangs under its sibling", lambda m: m.follows_sibling() and m.wrapped and m.hangs_under_sibling()),
    (YES, "has a sibling", lambda m: m.follows_sibling() or m.has_sibling_below()),
    (NO, "finishes a phrase", MarkedRow.finishes_a_phrase),
    (YES, "may start a list", lambda m: m.may_be_first and not (m.end.column.justified and m.before.text.isascii())),
    (NO, "in line with wrapped text", lambda m: m.in_line and m.wrapped),
    otherwise=YES,
)
GOES_ON = Rules[RowEnd](
    "paragraph goes on",
    (NO, "far below", lambda e: e.is_far),
    (NO, "a contents entry or a check box", lambda e: is_contents_entry(e.row.text) or e.row.text[-1] in "☑☐"),
    (YES, "a label written downward", lambda e: e.are_lone_letters() and abs(e.shift) < e.slack),
    (NO, "lone letters", RowEnd.are_lone_letters),
    (NO, "the type changes", RowEnd.changes_type),
    (
        NO,
        "an item opens",
        lambda e: OPENS_ITEM.decide(MarkedRow(e, m)) if (m := e.below.marker) else e.opens_citation(),
    ),
    (NO, "the tags part them", RowEnd.is_parted_by_tags),
    (YES, "it fills its tagged paragraph", RowEnd.fills_its_tag),
    (NO, "the next row opens alike", RowEnd.opens_alike),
    (NO, "space between paragraphs", RowEnd.has_space_below),
    (YES, "a figure that is cut", lambda e: e.are_figures() and e.cuts_a_figure()),
    (NO, "figures under each other", RowEnd.are_figures),
    (NO, "a tabbed row", lambda e: e.row.widest_gap > TABULAR_GAP and not (e.runs_on or e.looks_wrapped and e.hangs)),
    (YES, "a full row whose words read on", lambda e: e.runs_on and e.fill >= Fill.FULL),
    (NO, "out of line", lambda e: not e.is_aligned() and not e.flows_round_something()),
    (YES, "broken by hand", lambda e: e.fill == Fill.SHORT and not e.ended and e.was_broken_by_hand()),
    (NO, "a short row", lambda e: e.fill == Fill.SHORT),
    (YES, "it looks wrapped, or reads on", lambda e: e.runs_on or e.looks_wrapped),
    (NO, "the next field of a form", lambda e: FIELD.match(e.below.text) and FIELD.match(e.opening.text)),
    (
        YES,
        "an unfinished caption or item",
        lambda e: not e.ended and (e.hangs_exactly() or CAPTION.match(e.opening.text)),
    ),
    (YES, "a sentence ends at the wrap", lambda e: e.ended and e.wide and (e.hangs or e.ends_sentence_at_wrap())),
    (YES, "a wide row, or one in a cell", lambda e: not e.ended and (e.wide or e.wrapped_in_cell())),
)
