"""Paragraphs made whole across columns and pages."""

from pdf_to_md.core.document import (
    Block,
    Heading,
    ListItem,
    Note,
    PageBreak,
    Paragraph,
    Picture,
    Table,
    Text,
    Wrap,
    plain_text,
    walk,
)
from pdf_to_md.core.geometry import NO_BOX, Box
from pdf_to_md.core.inline_runs import at_wrap, merged
from pdf_to_md.core.rules import NO, YES, Rules
from pdf_to_md.language.korean_spacing import space_odds
from pdf_to_md.language.leaders import is_contents_entry
from pdf_to_md.language.markers import find_marker
from pdf_to_md.language.scripts import HANGUL
from pdf_to_md.language.sentences import CITATION, cuts_a_date, is_sentence_end, reads_on
from pdf_to_md.pdf.text.column_measure import ALIGNED
from pdf_to_md.pdf.text.line_wraps import settle_wraps
from pdf_to_md.pdf.text.paragraph_breaks import SAME_SIZE
from pdf_to_md.pdf.text.paragraphs import SetLook
from pdf_to_md.pdf.text.prose import PROSE_WIDTH

HOLDERS = (Paragraph, Heading, ListItem)
FLOATING_ROLES = ("caption", "label", "margin")
UNJOINED_ROLES = ("title", "heading", "contents", *FLOATING_ROLES)
MOST_FLOATS = 12  # blocks that may stand between the two halves of a paragraph


def join_paragraphs(blocks: list[Block]) -> list[Block]:
    """Join the halves of paragraphs, and then settle every wrap. What stood between them stays on its own page."""
    blocks = _joined(blocks)
    holders = []
    for block in walk(blocks):  # it enters a table only after we have been through its cells
        if isinstance(block, HOLDERS):
            holders.append(block)
        elif isinstance(block, Table):
            for cell in block.cells:
                if len(cell.blocks) > 2 and any(type(inner) is PageBreak for inner in cell.blocks):
                    cell.blocks = _joined(cell.blocks)
    settle_wraps([[inline for inline in holder.inlines if type(inline) is Text] for holder in holders])
    for holder in holders:
        if len(holder.inlines) > 1:
            holder.inlines = merged(holder.inlines)
    return blocks


def _joined(blocks: list[Block]) -> list[Block]:
    result: list[Block] = []
    tail: Paragraph | None = None  # the latest piece of the paragraph that may go on
    head = 0  # where that paragraph stands in the result
    for block in blocks:
        if tail and isinstance(look := tail.look, SetLook) and look.open_end and isinstance(block, Paragraph):
            between = result[head + 1 :]
            if (
                tail.box
                and block.box
                and CROSSES.decide(Seam(tail, look, block, between, _crosses_a_page(result[head])))
            ):
                whole = result[head]
                before, after = _parted(whole, between)
                _join(whole, tail, between, block)
                result[head:] = [*before, whole, *after]
                tail, head = block, head + len(before)
                continue
        result.append(block)
        if tail is None or len(result) - head > MOST_FLOATS or not _floats(block, tail):
            tail, head = block if isinstance(block, Paragraph) else None, len(result) - 1
    return result


def _floats(block: Block, past: Paragraph) -> bool:
    if not isinstance(block, Paragraph):
        is_formula = isinstance(block, Picture) and block.holds == "formula"  # a part of its sentence
        return isinstance(block, PageBreak | Note | Picture | Table) and not is_formula
    if block.look.role in FLOATING_ROLES:
        return past.look.role not in FLOATING_ROLES
    # Small print after a sentence that is cut off is a footnote or a caption, though nothing named it so.
    smaller = block.look.size < (1 - SAME_SIZE) * past.look.size
    return smaller and past.look.open_end and past.look.lines > 1 and not is_sentence_end(plain_text(past.inlines))


class Seam:
    """A paragraph whose last line is full, and the next one, with what floats between them."""

    def __init__(
        self, first: Paragraph, look: SetLook, second: Paragraph, between: list[Block], began_earlier: bool
    ) -> None:
        self.began_earlier = began_earlier  # on a page before that of its first piece
        self.first, self.look, self.next_look, self.between = first, look, second.look, between
        self.upper, self.lower = first.box or NO_BOX, second.box or NO_BOX
        self.before, self.after = plain_text(first.inlines).rstrip(), plain_text(second.inlines).lstrip()
        self.has_words = bool(self.before and self.after)
        self.ended = not self.has_words or is_sentence_end(self.before, self.after)
        self.runs_on = not self.ended and reads_on(self.before, self.after)
        self.wide = self.upper.width > PROSE_WIDTH * look.size
        self.marker = find_marker(self.after)

    def subject(self) -> tuple[Box, str]:
        return self.lower, f"{self.before} ⏎ {self.after}"

    def strands_a_float(self) -> bool:
        """What stands on a page that both begins and ends within the paragraph can go neither before nor after it."""
        turns = [index for index, block in enumerate(self.between) if isinstance(block, PageBreak)]
        enclosed = self.between[0 if self.began_earlier else turns[0] : turns[-1]] if turns else []
        return not all(isinstance(block, PageBreak) or _is_margin(block) for block in enclosed)

    def is_in_one_column(self) -> bool:
        is_lower = self.lower.y0 > self.upper.y1 - self.look.size or self.lower.x0 < self.upper.x1 < self.lower.x1
        return is_lower and not any(type(block) is PageBreak for block in self.between)

    def is_cut(self) -> bool:
        """Within one column, only a picture or a change of measure can have cut a sentence."""
        is_close = bool(self.between) or self.lower.y0 - self.upper.y1 < self.look.size
        return is_close and self.wide and self.runs_on and not self.marker

    def ends_a_verb(self) -> bool:
        """As the "다." of "한다." does."""
        is_ending = self.marker and self.marker.text == "다." and HANGUL.match(self.before[-1]) and not self.ended
        return (
            bool(is_ending)
            and self.look.flush_end
            and self.look.wrap is not Wrap.SPACE
            and space_odds(self.before, self.after) < 0
        )

    def is_title_of_next_column(self) -> bool:
        ends_in_bold = next(inline.bold for inline in reversed(self.first.inlines) if type(inline) is Text)
        return self.next_look.bold and not ends_in_bold and not self.after[0].islower()

    def cuts_a_korean_word(self) -> bool:
        is_tight = self.wide and not self.ended and self.look.wrap is Wrap.TIGHT
        return is_tight and bool(HANGUL.match(self.after)) and not self.next_look.centred

    def is_parted_by_table(self) -> bool:
        return (self.ended or self.next_look.lines == 1) and any(type(block) is Table for block in self.between)

    def is_set_as_continuation(self) -> bool:
        look, next_look, slack = self.look, self.next_look, ALIGNED * self.look.size
        if not isinstance(next_look, SetLook) or next_look.lines > 1 and abs(next_look.indent - next_look.hang) > slack:
            return False
        in_line = abs(next_look.indent - look.hang) < slack
        if not self.ended:
            return look.flush_end or (look.lines > 1 and in_line)
        # After a full stop, only the lack of the indent that opens other paragraphs tells.
        marks_starts = look.in_indenting_column or next_look.in_indenting_column or look.hang > look.indent + slack
        return look.flush_end and marks_starts and in_line and look.font == next_look.font


CROSSES = Rules[Seam](
    "paragraph crosses a column or page",
    (NO, "not running text", lambda s: s.look.role in UNJOINED_ROLES or s.next_look.role in UNJOINED_ROLES),
    (NO, "the size changes", lambda s: abs(s.look.size - s.next_look.size) > SAME_SIZE * s.look.size),
    (NO, "an entry of its own", lambda s: not s.has_words or is_contents_entry(s.before) or CITATION.match(s.after)),
    (NO, "a float would leave its page", Seam.strands_a_float),
    (YES, "cut within one column", lambda s: s.is_in_one_column() and s.is_cut()),
    (NO, "further down one column", Seam.is_in_one_column),
    (YES, "the end of a verb", Seam.ends_a_verb),
    (NO, "an item opens", lambda s: s.marker and not cuts_a_date(s.before, s.after)),
    (NO, "the title of the next column", Seam.is_title_of_next_column),
    (YES, "its words read on", lambda s: s.runs_on or s.cuts_a_korean_word()),
    (NO, "narrow or centred", lambda s: not s.wide or s.look.centred or s.next_look.centred),
    (NO, "the weight changes", lambda s: s.look.bold != s.next_look.bold),
    (NO, "a table stands between", Seam.is_parted_by_table),
    (YES, "set as its continuation", Seam.is_set_as_continuation),
)


def _join(whole: Block, tail: Paragraph, between: list[Block], second: Paragraph) -> None:
    assert isinstance(whole, Paragraph) and isinstance(tail.look, SetLook)
    last = next(inline for inline in reversed(whole.inlines) if type(inline) is Text)
    whole.inlines.append(at_wrap(last if last is whole.inlines[-1] and not last.script else Text(""), tail.look.wrap))
    whole.inlines += [block for block in between if isinstance(block, PageBreak)] + second.inlines
    whole.look.lines += second.look.lines
    whole.look.open_end = second.look.open_end


def _parted(whole: Block, between: list[Block]) -> tuple[list[Block], list[Block]]:
    """The floats and notes that go before the paragraph, as their page ends within it, and those that follow it."""
    turn = next((index for index, block in enumerate(between) if isinstance(block, PageBreak)), 0)
    turn = 0 if _crosses_a_page(whole) else turn
    return between[:turn], [block for block in between[turn:] if not isinstance(block, PageBreak)]


def _crosses_a_page(block: Block) -> bool:
    return isinstance(block, Paragraph) and any(type(inline) is PageBreak for inline in block.inlines)


def _is_margin(block: Block) -> bool:
    return isinstance(block, Paragraph) and block.look.role == "margin"
