"""The lines of one column or cell to paragraphs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter

from pdf_to_md.core.document import Inline, Look, Paragraph, Text, Wrap
from pdf_to_md.core.geometry import Box, union
from pdf_to_md.core.inline_runs import at_wrap, merged, with_text
from pdf_to_md.language.scripts import HANGUL
from pdf_to_md.pdf.page.producer import habits_of
from pdf_to_md.pdf.page.tagged_paragraphs import tagged_paragraphs
from pdf_to_md.pdf.page_model import STAND_IN, Line, Snapshot, Span
from pdf_to_md.pdf.text.column_measure import ALIGNED, JUSTIFIED, Column, Fill
from pdf_to_md.pdf.text.line_wraps import ADDRESS, HYPHENS
from pdf_to_md.pdf.text.paragraph_breaks import Breaks
from pdf_to_md.pdf.text.prose import PROSE_WIDTH
from pdf_to_md.pdf.text.rows import Row, close_up, rows_by_direction

WIDEST_SLACK = 1.2  # ems; a line that may wrap inside a word is never short by more than a letter
START = attrgetter("start")
CODE_BREAK = re.compile(r"\w(?:[./_(]|::)$")  # where a typesetter cuts a long name
ONE_ROW = range(1)
BOLD_SHARE = 0.9  # of the letters after the marker, for a paragraph to count as bold


@dataclass(slots=True)
class SetLook(Look):
    """A look, with what decides whether the paragraph goes on in another column."""

    wrap: Wrap = Wrap.UNKNOWN  # at the end of its last line, should the paragraph go on
    flush_end: bool = False  # not even a letter would fit on its last line
    hang: float = 0.0  # the indent of its last line
    in_indenting_column: bool = False  # paragraphs around it open with an indent


def build_paragraphs(lines: Sequence[Line], frame: Box, snapshot: Snapshot, in_cell: bool = False) -> list[Paragraph]:
    """A wrap that only the whole document can settle is left open, for `line_wraps`."""
    paragraphs = []
    habits = habits_of(snapshot)
    for rows, measure in rows_by_direction(lines, frame):
        column = Column(rows, measure, habits, in_cell)
        for row in rows if in_cell else ():
            close_up(row, column.right - column.left)
        if len(rows) == 1:  # most cells
            paragraphs.append(
                Paragraph(with_objects(_inlines(column, ONE_ROW), rows), _look(column, ONE_ROW), rows[0].box)
            )
            continue
        groups = Breaks(column, None if habits.hancom else tagged_paragraphs(snapshot)).paragraphs()
        indents = any(len(g) > 1 and rows[g[0]].start - rows[g[1]].start > ALIGNED * rows[g[0]].size for g in groups)
        for group in groups:
            look = _look(column, group)
            look.in_indenting_column = indents
            box = rows[group[0]].box if len(group) == 1 else union([rows[index].box for index in group])
            paragraphs.append(
                Paragraph(with_objects(_inlines(column, group), rows[group[0] : group[-1] + 1]), look, box)
            )
    return paragraphs


def with_objects(inlines: list[Inline], lines: Sequence[Line | Row]) -> list[Inline]:
    """The text of those lines, with each formula or picture in the place of its stand-in."""
    words = [word for line in lines if STAND_IN in line.text for word in line.words]
    if not words:
        return inlines
    objects = (word.span.inline for word in words for _ in range(word.text.count(STAND_IN)))
    swapped: list[Inline] = []
    for run in inlines:
        if type(run) is Text and STAND_IN in run.text:
            first, *rest = run.text.split(STAND_IN)
            swapped.append(with_text(run, first))
            for text in rest:
                swapped += [next(objects) or with_text(run, STAND_IN), with_text(run, text)]
        else:
            swapped.append(run)
    return merged(swapped)


def _wrap(column: Column, index: int) -> Wrap:
    """What the page shows of the break after a row."""
    row = column.rows[index]
    if row.ends_in_space:
        # Some producers add a space to every line, even one that ends in the middle of a word or an address.
        if not column.habits.hancom and column.fills[index] == Fill.FLUSH and HANGUL.match(row.text[-1]):
            return Wrap.GLYPH
        return (
            Wrap.LOOSE if row.text[-1] in HYPHENS or (row.text[-1] == "/" and ADDRESS.search(row.text)) else Wrap.SPACE
        )
    fill, habits = column.fills[index], column.habits
    below = column.rows[index + 1] if index + 1 < len(column.rows) else None
    if below and column.in_cell and below.text[0] == "(" and row.end - row.start < PROSE_WIDTH * row.size:
        return Wrap.SPACE  # a unit or a score under its label
    if below and row.words[-1].span.monospaced and below.words[0].span.monospaced and not habits.typewritten:
        return Wrap.NOTHING if CODE_BREAK.search(row.text) and below.text[0].isalpha() else Wrap.LOOSE
    leaves_space = habits.spaces_at_wraps and habits.writes_spaces(row.words[-1].span)
    if len(row.text) == 1:
        return Wrap.TIGHT if column.right - column.left < 2 * row.size else Wrap.TYPED
    if not habits.hancom:
        return Wrap.LOOSE if fill < Fill.FLUSH else Wrap.TIGHT if leaves_space else Wrap.UNKNOWN
    # Hancom Office justifies by default, so a line that wrapped by itself mostly reaches the margin exactly.
    exact = column.right - row.end < JUSTIFIED * row.size or column.ends_with_neighbour(index)
    if fill < Fill.FLUSH:
        return Wrap.TYPED
    if row.end - row.start < PROSE_WIDTH * row.size:
        return Wrap.TYPED if not exact else Wrap.LOOSE if leaves_space else Wrap.UNKNOWN
    if leaves_space:
        return Wrap.TIGHT if exact and column.right - row.end < row.size else Wrap.UNKNOWN
    return Wrap.LOOSE if _stretch(row) > WIDEST_SLACK else Wrap.UNKNOWN


def _stretch(row: Row) -> float:
    """The ems by which justification widened a row's spaces, which Hancom Office sets half a letter wide."""
    gaps = sorted([word.gap for word in row.words if word.gap])
    return len(gaps) * (gaps[len(gaps) // 2] - 0.5) if gaps else 0.0


def _inlines(column: Column, group: range) -> list[Inline]:
    row = column.rows[group[0]]
    if len(group) == 1 and len(row.words) == 1:
        only, script = row.words[0].span, row.words[0].script
        code = only.monospaced and not column.habits.typewritten
        return [Text(row.words[0].text, only.bold, only.italic, only.strike, code, script, only.link)]
    texts: list[Text] = []
    span: Span | None = None
    style: tuple[object, ...] = ()
    script = ""
    for index in group:
        between = _wrap(column, index - 1) if index > group[0] else Wrap.NOTHING
        for word in column.rows[index].words:
            gap, between = Wrap.SPACE if word.space_before else between, Wrap.NOTHING
            if word.span is not span or word.script != script:
                span, script = word.span, word.script
                if style != (style := (span.bold, span.italic, span.strike, span.monospaced, script, span.link)):
                    texts += [at_wrap(_shared_style(texts[-1], span), gap)] if texts else []
                    texts.append(Text(word.text, span.bold, span.italic, span.strike, span.monospaced, word.script))
                    texts[-1].link = span.link
                    continue
            if gap is Wrap.SPACE or gap is Wrap.NOTHING:
                texts[-1].text += " " + word.text if gap is Wrap.SPACE else word.text
            else:
                texts += [at_wrap(texts[-1], gap), with_text(texts[-1], word.text)]
    if column.habits.typewritten:
        for text in texts:
            text.code = False
    return merged(texts)


def _shared_style(before: Text, after: Span) -> Text:
    bold, italic, strike = before.bold and after.bold, before.italic and after.italic, before.strike and after.strike
    return Text("", bold, italic, strike, link=before.link if before.link == after.link else "")


def _look(column: Column, group: range) -> SetLook:
    rows = column.rows[group[0] : group[-1] + 1]
    first, last, frame = rows[0], rows[-1], column.frame
    span, bold = _main_type(rows)
    above = column.rows[group[0] - 1] if group[0] else None
    centred = all(map(column.is_centred, rows)) and max(map(START, rows)) - column.left > first.size
    fill = column.fills[group[-1]]
    return SetLook(
        size=span.size,
        bold=bold,
        font=span.font,
        color=span.color,
        indent=first.start - frame.x0,
        centred=centred,
        lines=len(rows),
        space_above=max(0.0, first.box.y0 - (above.box.y1 if above else frame.y0)),
        open_end=fill >= Fill.FULL,
        wrap=_wrap(column, group[-1]),
        flush_end=fill == Fill.FLUSH,
        hang=last.start - frame.x0,
    )


def _main_type(rows: list[Row]) -> tuple[Span, bool]:
    """A span in the type that most letters have, and whether nearly all of them are bold."""
    words = rows[0].words
    if len(rows) == 1 and words[0].span is words[-1].span:
        return words[0].span, words[0].span.bold
    if rows[0].marker and len(words) > 1 and words[0].text == rows[0].marker.text:
        words = words[1:]
    letters: dict[tuple[str, float, int], int] = {}
    examples = {}
    bold = total = 0
    span, key = None, ("", 0.0, 0)
    for word in chain(words, *[row.words for row in rows[1:]]):
        if word.span is not span:
            span = word.span
            examples[key := (span.font, span.size, span.color)] = span
            letters.setdefault(key, 0)
        if (count := len(word.text)) > 1 or word.text.isalnum():
            letters[key] += count
            total += count
            bold += count * word.span.bold
    span = examples[max(letters, key=letters.__getitem__)]
    return span, bold >= BOLD_SHARE * total if total else span.bold
