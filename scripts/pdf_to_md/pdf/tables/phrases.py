"""A page's text as the table finder sees it: runs of words that no column boundary can lie within."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from pdf_to_md.core.geometry import Box, union
from pdf_to_md.language.captions import is_caption_or_credit
from pdf_to_md.language.leaders import LEADER
from pdf_to_md.language.markers import is_bullet
from pdf_to_md.pdf.page.baselines import SCRIPT_ROW, in_rows, is_mark_size
from pdf_to_md.pdf.page.ruling import Parallels
from pdf_to_md.pdf.page_model import ASCENT, DESCENT, Span

# Distances are in ems.
WORD_GAP = 0.15
SPACE = 0.36  # of a proportional font, at the most
CELL_GAP = 0.7  # wider than the space of a typewriter font
MARK_GAP = 0.45  # between a word and its note mark
INTERLEAVED = 0.85  # no leading is this tight: one of the lines is centred beside a taller cell
MAX_BULLET_GAP = 3.0
ALIGNED = 0.6  # by which the cells of a column may miss their common edge or middle

CURRENCY = "$€£¥₩￦"
NUMBER = re.compile(rf"[-–−+±<>≤≥~△▲▽▼(\[{CURRENCY} ]*[.,]?\d[-–−+±~/:%‰()\[\]*†‡§¶{CURRENCY}\d.,' ]*[a-zA-Z]?")
NO_VALUE = re.compile(rf"[{CURRENCY} (]*(?:[-–—−‡†#*]+|\.\.\.?|…|[nN][./]?[aA]\.?|X)[ )%]*")
THOUSANDS = re.compile(r"\d{3}(?:[.,]\d+)?\D*")
YEAR = re.compile(r"(?:19|20)\d\d(?:[-–/]\d{2,4})?\D{0,2}")
DATE = re.compile(r"\d{4}[.년](?: ?\d\d?[.월일]){1,2}")  # padded with spaces, so that months and days line up
FILLER = re.compile(rf"{LEADER.pattern}|^ *[-=]{{30,}} *$")  # leaders, and rules that are typed
OPENER = re.compile(rf"[{CURRENCY}(]+|US\$")
CLOSER = re.compile(r"[)%*†‡]+")


class Token(NamedTuple):
    x0: float
    x1: float
    text: str


@dataclass(slots=True, eq=False)
class Phrase:
    tokens: list[Token]
    y0: float
    y1: float
    size: float
    bold: bool
    monospaced: bool
    order: int  # its place in the drawing order, which mostly goes cell by cell
    x0: float = 0.0
    x1: float = 0.0
    text: str = ""

    def finished(self) -> "Phrase":
        self.x0, self.x1 = self.tokens[0].x0, max(self.tokens[0].x1, self.tokens[-1].x1)
        self.text = " ".join([token.text for token in self.tokens])
        return self

    def with_tokens(self, tokens: list[Token]) -> "Phrase":
        return Phrase(tokens, self.y0, self.y1, self.size, self.bold, self.monospaced, self.order).finished()

    def cut(self, parts: Callable[[Token, Token], bool]) -> list["Phrase"]:
        cuts = [i for i, (a, b) in enumerate(pairwise(self.tokens), 1) if parts(a, b)]
        if not cuts:
            return [self]
        return [self.with_tokens(self.tokens[a:b]) for a, b in pairwise([0, *cuts, len(self.tokens)])]

    @property
    def x(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def y(self) -> float:
        return (self.y0 + self.y1) / 2

    @property
    def baseline(self) -> float:
        return self.y + (ASCENT - DESCENT) / 2 * self.size

    @property
    def box(self) -> Box:
        return Box(self.x0, self.y0, self.x1, self.y1)

    @property
    def is_upright(self) -> bool:
        return self.y1 - self.y0 < 2 * self.size

    @property
    def is_value(self) -> bool:
        """A number, or a sign that stands for a missing one."""
        return bool(NUMBER.fullmatch(self.text) or NO_VALUE.fullmatch(self.text))


TextLine = list[Phrase]  # from left to right


def read_phrases(spans: list[Span]) -> list[Phrase]:
    phrases: list[Phrase] = []
    last = None
    for span in spans:
        size = span.size
        if span.direction[0] < 0.9:
            if text := span.text.strip():
                x0, y0, x1, y1 = span.box
                phrases.append(Phrase([Token(x0, x1, text)], y0, y1, size, span.bold, span.monospaced, len(phrases)))
            last = None
            continue
        y0, y1 = span.baseline - ASCENT * size, span.baseline + DESCENT * size
        if last and abs(y1 - last.y1) > SCRIPT_ROW * max(size, last.size):
            last = None
        wide_space = _space_width(span)
        for token in _tokens(span):
            if last:
                before = last.tokens[-1]
                gap = (token.x0 - before.x1) / max(size, last.size)
                if abs(gap - wide_space) < WORD_GAP < wide_space and token.x0 > span.box.x0:
                    gap = SPACE
                if -CELL_GAP < gap < CELL_GAP and not (gap > WORD_GAP and _are_two_numbers(before.text, token.text)):
                    if gap <= 0 or (gap < WORD_GAP and span.text[0] != " " and token.x0 == span.boxes[0][0]):
                        last.tokens[-1] = Token(before.x0, token.x1, before.text + token.text)
                    else:
                        last.tokens.append(token)
                    if size > last.size and len(last.tokens) < 3:
                        last.y0, last.y1, last.size = y0, y1, size
                    continue
            phrases.append(last := Phrase([token], y0, y1, size, span.bold, span.monospaced, len(phrases)))
    return [phrase.finished() for phrase in phrases]


def _space_width(span: Span) -> float:
    """In a font whose every sign is an em wide, a space is wider than the gap between two cells. 0 in any other."""
    index = span.text.find(" ")
    width = (span.boxes[index][2] - span.boxes[index][0]) / span.size if index > 0 and span.size else 0.0
    return width if abs(width - 1) < 0.01 else 0.0


def _tokens(span: Span) -> Iterator[Token]:
    text, boxes, gap = span.text, span.boxes, WORD_GAP * span.size
    if FILLER.search(text):
        text = FILLER.sub(lambda dots: " " * len(dots[0]), text)
    start, right = -1, 0.0
    for index, box in enumerate(boxes):
        blank = text[index].isspace()
        if start >= 0 and (blank or box[0] - right > gap):
            yield Token(boxes[start][0], right, text[start:index])
            start = -1
        if not blank:
            right = box[2]
            if start < 0:
                start = index
    if start >= 0:
        yield Token(boxes[start][0], right, text[start:])


def _are_two_numbers(left: str, right: str) -> bool:
    """Tight columns leave a mere space between figures, and so does the thousands separator of many countries."""
    if not (left[-1].isdigit() and (right[0].isdigit() or right[0] in CURRENCY)):
        return False
    grouped = THOUSANDS.fullmatch(right) and not left[-4:].isdigit() or len(left) < 4 and THOUSANDS.fullmatch(right)
    return bool(NUMBER.fullmatch(left) and NUMBER.fullmatch(right)) and not (grouped and not set(left) & set(".,"))


def are_aligned(a: Phrase, b: Phrase) -> bool:
    return min(abs(a.x0 - b.x0), abs(a.x1 - b.x1), abs(a.x - b.x)) <= ALIGNED * a.size


def inside(phrases: Iterable[Phrase], box: Box) -> list[Phrase]:
    x0, y0, x1, y1 = (2 * edge for edge in box)
    return [p for p in phrases if y0 <= p.y0 + p.y1 < y1 and x0 <= p.x0 + p.x1 < x1]


def cut_at_rules(phrases: list[Phrase], down: Parallels) -> list[Phrase]:
    pieces = []
    for phrase in phrases:
        y = phrase.y
        if xs := [rule.at for rule in down.between(phrase.x0, phrase.x1) if rule.start < y < rule.end]:
            pieces += cut_at(phrase, xs)
        else:
            pieces.append(phrase)
    return pieces


def cut_at(phrase: Phrase, xs: list[float]) -> list[Phrase]:
    slack = WORD_GAP * phrase.size
    return phrase.cut(lambda a, b: any(a.x1 - slack <= x <= b.x0 + slack for x in xs))


def text_lines(phrases: list[Phrase]) -> list[TextLine]:
    if len(phrases) == 1:  # as in most cells
        return [[*phrases]]
    return [_attached(sorted(line, key=lambda p: p.x0)) if len(line) > 1 else line for line in in_rows(phrases)]


def _attached(line: TextLine) -> TextLine:
    """Currency signs, brackets, bullets and note marks, however far they are set from what they belong to."""
    kept: TextLine = []
    for phrase in line:
        if kept and len(kept[-1].tokens) > 1 and kept[-1].tokens[-1].text in CURRENCY and phrase.is_value:
            last = kept.pop()
            kept += [last.with_tokens(last.tokens[:-1]), last.with_tokens(last.tokens[-1:])]
        if kept and _belong_together(last := kept[-1], phrase):
            main = phrase if len(phrase.text) > len(last.text) else last
            kept[-1] = main.with_tokens(sorted(last.tokens + phrase.tokens))
        else:
            kept.append(phrase)
    return kept


def _belong_together(left: Phrase, right: Phrase) -> bool:
    gap = (right.x0 - left.x1) / max(left.size, right.size)
    return bool(
        (gap < SPACE and left.order != right.order and not (left.is_value and right.is_value))
        or (gap < MARK_GAP and is_mark_size(right.size, left.size))
        or (OPENER.fullmatch(left.text) and right.is_value)
        or (CLOSER.fullmatch(right.tokens[0].text) and left.is_value and gap < 2 * CELL_GAP)
        or (left.text in "-–" and gap < 2 * CELL_GAP and right.text[:3].isalpha())
        or (gap < 2 * CELL_GAP and DATE.fullmatch(left.text + right.text))
        or (is_bullet(left.text) and gap < MAX_BULLET_GAP and len(right.text) > 2)
    )


def interleaved(lines: list[TextLine]) -> list[TextLine]:
    """The lines, with those that stand half a line apart in different columns taken as one."""
    kept: list[TextLine] = []
    for line in lines:
        close = kept and step(kept[-1], line) < INTERLEAVED * em(line)
        if close and not any(a.x0 < b.x1 and b.x0 < a.x1 for a in kept[-1] for b in line):
            kept[-1] = sorted(kept[-1] + line, key=lambda phrase: phrase.x0)
        else:
            kept.append(line)
    return kept


def step(upper: TextLine, lower: TextLine) -> float:
    """How far one line lies under the other, marks and scripts aside."""
    a, b = em(upper), em(lower)
    return min(p.y for p in lower if not is_mark_size(p.size, b)) - max(
        p.y for p in upper if not is_mark_size(p.size, a)
    )


def top(line: TextLine) -> float:
    return min(phrase.y0 for phrase in line)


def bottom(line: TextLine) -> float:
    return max(phrase.y1 for phrase in line)


def middle(line: TextLine) -> float:
    return max(line, key=lambda phrase: phrase.size).y


def em(line: TextLine) -> float:
    return max(phrase.size for phrase in line)


def is_data(line: TextLine) -> bool:
    """Whether figures stand beside the first cell. Years and bracketed numbers may well be column titles."""
    values = [p for p in line[1:] if p.is_value and not YEAR.fullmatch(p.text)]
    return 2 * len(values) >= len(line) - 1 > 0 or len(values) > 2


def box_of(lines: list[TextLine]) -> Box:
    return union(phrase.box for line in lines for phrase in line)


def is_caption_line(line: TextLine) -> bool:
    text = " ".join(phrase.text for phrase in line[:2])
    return is_caption_or_credit(text) and not (len(line) > 2 and is_data(line))


def outside(phrases: list[Phrase], boxes: list[Box]) -> list[Phrase]:
    taken = {phrase for box in boxes for phrase in inside(phrases, box)}
    return [phrase for phrase in phrases if phrase not in taken]


def joined(line: TextLine) -> Phrase:
    return line[0] if len(line) == 1 else line[0].with_tokens([token for phrase in line for token in phrase.tokens])
