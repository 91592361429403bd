"""Spans to lines."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter

from pdf_to_md.core.geometry import as_box
from pdf_to_md.language.symbols import map_symbols
from pdf_to_md.pdf.page.baselines import in_rows
from pdf_to_md.pdf.page.bidi import RIGHT_TO_LEFT, in_logical_order
from pdf_to_md.pdf.page.producer import Habits, habits_of
from pdf_to_md.pdf.page.spans import cut, onto_page, to_level
from pdf_to_md.pdf.page.words import read_words, text_of
from pdf_to_md.pdf.page_model import ASCENT, DESCENT, LEVEL, Line, Snapshot, Span, Word

GUTTER = 0.85  # ems; LaTeX leaves one between columns
GUTTER_IN_SEQUENCE = 1.4  # between spans drawn one after the other, where it is more likely a stretched space
DISTRIBUTED_GAP = 3.0  # between single Korean letters drawn one after the other
SHARED_HEIGHT = 0.45  # of the smaller type, for two spans to be of one line; an exponent shares more
DROP_CAP = 1.9  # times the size of the text beside it
BAND = 12.0  # points; lines are looked up by baseline in bands of this height
SCRIPT_SIZE = 0.92  # of the line's size, at most
RAISED, LOWERED = 0.2, 0.08  # ems of the line, for smaller type; type that is centred on the line is raised less
RAISED_DIGIT = 0.1  # a smaller digit after a digit is an exponent on less evidence, since a miss changes a number
RAISED_AT_FULL_SIZE = 0.25
BULLET_GAP = 0.4  # ems; more than a space
LEAST_ROOM = 0.15  # ems of gap that a glyph of another span can stand in
LONGEST_EXPONENT = 8  # glyphs

LONE_SYLLABLE = re.compile("[가-힣] ?")


@dataclass(slots=True, eq=False)
class Chain:
    """A line being gathered from left to right."""

    spans: list[Span]
    main: Span  # the one whose baseline is the line's
    right: float
    tangled: bool = False  # a span starts inside another


def build_lines(spans: Sequence[Span], snapshot: Snapshot) -> list[Line]:
    """Lines from the top down, and from left to right on one baseline; then those in other directions."""
    habits = habits_of(snapshot)
    if len(spans) == 1 and spans[0].direction == LEVEL:  # most cells
        line = _line(Chain([*spans], spans[0], spans[0].box[2]), habits)
        return [line] if line else []
    level = [span for span in spans if span.direction == LEVEL]
    lines = _level_lines(level, habits)
    if len(level) < len(spans):
        others = defaultdict(list)
        for span in spans:
            if span.direction != LEVEL:
                others[round(span.direction[0], 2), round(span.direction[1], 2)].append(to_level(span))
        for group in others.values():
            for turned in _level_lines(group, habits):
                turned.box = onto_page(turned.box, group[0].direction)
                for word in turned.words:
                    word.box = onto_page(word.box, group[0].direction)
                lines.append(turned)
    return lines


def _level_lines(spans: list[Span], habits: Habits) -> list[Line]:
    lines = [line for chain in _chains(spans) if (line := _line(chain, habits))]
    if len(lines) > 1:
        lines = [line for row in in_rows(lines) for line in sorted(row, key=attrgetter("box.x0"))]
        _attach_drop_caps(lines)
    return lines


def _chains(spans: list[Span]) -> list[Chain]:
    chains: list[Chain] = []
    bands: defaultdict[int, list[Chain]] = defaultdict(list)
    for span in sorted(spans, key=attrgetter("box")):
        band = int(span.baseline // BAND)
        best, least = None, float("inf")
        for chain in (*bands[band][-4:], *bands[band - 1][-4:], *bands[band + 1][-4:]):
            shift = abs(span.baseline - chain.main.baseline)
            if shift < least and (shift < span.size or shift < chain.main.size) and _goes_on(chain, span, shift):
                best, least = chain, shift
        if best is None:
            best = Chain([span], span, span.box[2])
            chains.append(best)
            bands[band].append(best)
            continue
        best.spans.append(span)
        best.tangled = best.tangled or best.right > span.box[2]
        best.right = max(best.right, span.box[2])
        if least and _outweighs(span, best.main):
            best.main = span
            if best not in bands[band][-4:]:
                bands[band].append(best)
    return chains


def _goes_on(chain: Chain, span: Span, shift: float) -> bool:
    main, last = chain.main, chain.spans[-1]
    small, large = (span.size, main.size) if span.size < main.size else (main.size, span.size)
    gap = span.box[0] - chain.right
    if gap > GUTTER * small:
        if not 0 <= span.order - last.order <= 2:
            return False
        spread = LONE_SYLLABLE.fullmatch(span.text) and LONE_SYLLABLE.fullmatch(last.text)
        if spread and last.text[-1] == " ":
            gap = span.box[0] - last.boxes[-1][2]
        if gap > (DISTRIBUTED_GAP if spread else GUTTER_IN_SEQUENCE) * max(small, min(span.size, last.size)):
            return False
    if large > DROP_CAP * small and main.size == large and len(chain.spans) == 1 and _is_initial(main.text):
        return False
    if shift < small / 10:
        return True
    top = max(span.baseline - ASCENT * span.size, main.baseline - ASCENT * main.size)
    bottom = min(span.baseline + DESCENT * span.size, main.baseline + DESCENT * main.size)
    if bottom - top < SHARED_HEIGHT * small:
        return False
    # Off the baseline, only a script may stand over or under what the line already has.
    return gap > -small / 2 or (span.size < SCRIPT_SIZE * main.size and len(span.text) <= LONGEST_EXPONENT)


def _outweighs(span: Span, main: Span) -> bool:
    """Whether `span` rather than `main` stands on the line's baseline: a script is small, and a bullet is no guide."""
    if not _has_letters(main):
        return True
    if span.size < SCRIPT_SIZE * main.size:
        return len(span.text) > LONGEST_EXPONENT * len(main.text)
    if main.size < SCRIPT_SIZE * span.size:
        return len(main.text) <= LONGEST_EXPONENT * len(span.text) and _has_letters(span)
    return len(span.text) > len(main.text)


def _has_letters(span: Span) -> bool:
    """Hancom's equation font has its letters and digits in the private use area."""
    return any(map(str.isalnum, span.text)) or any(map(str.isalnum, map_symbols(span.text, span.font)))


def _line(chain: Chain, habits: Habits) -> Line | None:
    spans = _untangled(chain.spans) if chain.tangled else chain.spans
    longest = spans[0] if len(spans) == 1 else _longest_in_main_size(spans)
    words = read_words(spans, all(map(habits.writes_spaces, spans)))
    if not words:
        return None
    if words[0].text == "\ufffd" and _is_bullet(words):
        words[0].text = "•"
    main, bold = chain.main, longest.bold
    _, top, _, bottom = longest.box
    if len(spans) > 1:
        bold = all(span.bold or not any(map(str.isalnum, span.text)) for span in spans) and bold
        top, bottom = min([span.box[1] for span in spans]), max([span.box[3] for span in spans])
        if any(abs(span.baseline - main.baseline) > LOWERED * main.size for span in spans):
            _mark_scripts(words, main)
        if abs(longest.baseline - main.baseline) <= LOWERED * main.size or longest.size > main.size:
            main = longest
    box = as_box((spans[0].box[0], top, chain.right, bottom))
    text = text_of(words)
    if not text.isascii() and RIGHT_TO_LEFT.search(text):
        words = in_logical_order(words)
        text = text_of(words)
    ends_in_space = spans[-1].text[-1].isspace()
    return Line(words, text, box, main.baseline, main.size, bold, main.font, spans[0].order, ends_in_space)


def _is_bullet(words: list[Word]) -> bool:
    """Whether the first word, which has no text, stands off before a word in a font of its own."""
    if len(words) < 2 or words[0].span.font == words[1].span.font or not words[1].text[:2].isalpha():
        return False
    return len(words[1].text) > 1 and words[1].box.x0 - words[0].box.x1 > BULLET_GAP * words[1].span.size


def _untangled(spans: list[Span]) -> list[Span]:
    """Printer drivers draw a line one font at a time, so its digits land in gaps that its letters left."""
    pieces = []
    for span in spans:
        centres = [(box[0] + box[2]) / 2 for box in span.boxes]
        cuts = {0, len(centres)}
        for other in spans:
            x0, _, x1, _ = other.box
            if span.box[0] < x0 and x1 < span.box[2]:
                at = bisect_left(centres, (x0 + x1) / 2)
                if 0 < at < len(centres) and span.boxes[at][0] - span.boxes[at - 1][2] > LEAST_ROOM * span.size:
                    cuts.add(at)
        pieces += [cut(span, start, end) for start, end in pairwise(sorted(cuts))] if len(cuts) > 2 else [span]
    return sorted(pieces, key=attrgetter("box"))


def _longest_in_main_size(spans: list[Span]) -> Span:
    widths: dict[float, float] = {}
    for span in spans:
        widths[span.size] = widths.get(span.size, 0.0) + len(span.text) * span.size
    return max(spans, key=lambda span: (widths[span.size], len(span.text)))


def _mark_scripts(words: list[Word], main: Span) -> None:
    before = None
    for word in words:
        rise = (main.baseline - word.span.baseline) / main.size
        attached = before is not None and not word.space_before
        after_digit = before is not None and attached and before.text[-1].isdigit() and not before.script
        if word.span.size < SCRIPT_SIZE * main.size:
            if rise > (RAISED_DIGIT if after_digit and word.text[0].isdigit() else RAISED):
                word.script = "sup"
            elif rise < -LOWERED:
                word.script = "sub"
        elif attached and word.text.lstrip("-−+").isdigit() and abs(rise) > RAISED_AT_FULL_SIZE:
            word.script = "sup" if rise > 0 else "sub"
        if (
            word.script
            and before is None
            and len(word.text) == 1
            and not word.text.isalnum()
            and word.text not in "*∗†‡§¶"
        ):
            word.script = ""  # a small bullet
        before = word


def _is_initial(text: str) -> bool:
    letter = text.strip().lstrip("“‘\"'«")
    return len(letter) == 1 and letter.isupper()


def _attach_drop_caps(lines: list[Line]) -> None:
    """A large initial opens the top line beside it. Its word keeps its own box, which the next lines flow around."""
    least = DROP_CAP * sorted([line.size for line in lines])[(len(lines) - 1) // 2]
    for cap in [line for line in lines if line.size > least and _is_initial(line.text)]:
        beside = [
            line
            for line in lines
            if cap.size > DROP_CAP * line.size
            and -line.size < line.box.x0 - cap.box.x1 < 1.5 * line.size
            and cap.box.y0 < line.baseline < cap.baseline + line.size / 2
        ]
        if beside:
            first = beside[0]
            spaced = cap.ends_in_space and cap.text in "AI"
            first.words[0].space_before = spaced
            first.words.insert(0, cap.words[0])
            first.text, first.box = text_of(first.words), first.box._replace(x0=cap.box.x0)
            lines.remove(cap)
