"""The lines of one column or cell to paragraphs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter

from pdf_to_md.core.document import Inline, Look, Paragraph, Text
from pdf_to_md.core.geometry import Box, union
from pdf_to_md.pdf.page.producer import habits_of
from pdf_to_md.pdf.page_model import Line, Snapshot, Span
from pdf_to_md.pdf.text.column_measure import ALIGNED, JUSTIFIED, Column, Fill
from pdf_to_md.pdf.text.line_wraps import ADDRESS, HYPHENS, LOOSE, TIGHT, TYPED, WRAP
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
    """With what it takes to go on in another column."""

    wrap: str = WRAP  # stands for the end of its last line, if the paragraph goes on
    flush_end: bool = False  # not even a letter would fit on its last line
    hang: float = 0.0  # the indent of its last line
    in_indenting_column: bool = False  # paragraphs around it open with an indent


def build_paragraphs(lines: Sequence[Line], frame: Box, snapshot: Snapshot, in_cell: bool = False) -> list[Paragraph]:
    """A wrap that only the whole document can settle is left in the text as one of the marks of `wraps`."""
    paragraphs = []
    habits = habits_of(snapshot)
    for rows, measure in rows_by_direction(lines, frame):
        column = Column(rows, measure, habits, in_cell)
        for row in rows if in_cell else ():
            close_up(row, column.right - column.left)
        if len(rows) == 1:  # most cells
            paragraphs.append(Paragraph(_inlines(column, ONE_ROW), _look(column, ONE_ROW), rows[0].box))
            continue
        groups = Breaks(column).paragraphs()
        indents = any(len(g) > 1 and rows[g[0]].start - rows[g[1]].start > ALIGNED * rows[g[0]].size for g in groups)
        for group in groups:
            look = _look(column, group)
            look.in_indenting_column = indents
            box = rows[group[0]].box if len(group) == 1 else union([rows[index].box for index in group])
            paragraphs.append(Paragraph(_inlines(column, group), look, box))
    return paragraphs


def _wrap(column: Column, index: int) -> str:
    """What the page shows of the break after a row."""
    row = column.rows[index]
    if row.ends_in_space:
        # Some producers add a space to every line, even one that ends in the middle of a word or an address.
        return LOOSE if row.text[-1] in HYPHENS or (row.text[-1] == "/" and ADDRESS.search(row.text)) else " "
    fill, habits = column.fills[index], column.habits
    below = column.rows[index + 1] if index + 1 < len(column.rows) else None
    if below and column.in_cell and below.text[0] == "(" and row.end - row.start < PROSE_WIDTH * row.size:
        return " "  # a unit or a score under its label
    if below and row.words[-1].span.monospaced and below.words[0].span.monospaced and not habits.typewritten:
        return "" if CODE_BREAK.search(row.text) and below.text[0].isalpha() else LOOSE
    leaves_space = habits.spaces_at_wraps and habits.writes_spaces(row.words[-1].span)
    if len(row.text) == 1:
        return TIGHT if column.right - column.left < 2 * row.size else TYPED
    if not habits.hancom:
        return LOOSE if fill < Fill.FLUSH else TIGHT if leaves_space else WRAP
    # Hancom Office justifies by default, so a line that wrapped by itself mostly reaches the margin exactly.
    exact = column.right - row.end < JUSTIFIED * row.size or column.ends_with_neighbour(index)
    if fill < Fill.FLUSH:
        return TYPED
    if row.end - row.start < PROSE_WIDTH * row.size:
        return TYPED if not exact else LOOSE if leaves_space else WRAP
    if leaves_space:
        return TIGHT if exact and column.right - row.end < row.size else WRAP
    return LOOSE if _stretch(row) > WIDEST_SLACK else WRAP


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
    parts: list[str] = []
    for index in group:
        between = _wrap(column, index - 1) if index > group[0] else ""
        for word in column.rows[index].words:
            gap = " " if word.space_before else between
            between = ""
            if word.span is not span or word.script != script:
                span, script = word.span, word.script
                if style != (style := (span.bold, span.italic, span.strike, span.monospaced, script, span.link)):
                    if texts:
                        texts[-1].text = "".join(parts)
                        if gap:
                            texts.append(_space_between(texts[-1], span, gap))
                    texts.append(Text("", span.bold, span.italic, span.strike, span.monospaced, word.script, span.link))
                    parts, gap = [], ""
            parts.append(gap + word.text)
    texts[-1].text = "".join(parts)
    if column.habits.typewritten:
        for text in texts:
            text.code = False
    return _merged(texts) if len(texts) > 1 else [*texts]


def _space_between(before: Text, after: Span, gap: str) -> Text:
    """The space has the styles that both sides share."""
    link = before.link if before.link == after.link else ""
    return Text(
        gap, before.bold and after.bold, before.italic and after.italic, before.strike and after.strike, link=link
    )


def _merged(texts: list[Text]) -> list[Inline]:
    merged: list[Inline] = []
    last, style = texts[0], None
    for text in texts:
        if style == (style := (text.bold, text.italic, text.strike, text.code, text.script, text.link)):
            last.text += text.text
        else:
            merged.append(last := text)
    return merged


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
