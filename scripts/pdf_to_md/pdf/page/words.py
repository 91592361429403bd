"""The spans of one line to words: where the spaces are, whether or not a glyph stands for them."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise

from pdf_to_md.core.geometry import Rect, as_box
from pdf_to_md.language.scripts import EAST_ASIAN
from pdf_to_md.language.symbols import dingbat_table, map_symbols
from pdf_to_md.pdf.engine.recording import TYPE_3
from pdf_to_md.pdf.page.bidi import RIGHT_TO_LEFT, drawn_text
from pdf_to_md.pdf.page_model import Span, Word

# Gaps are in ems, over and above the letter-spacing around them.
WORD_GAP = 0.115  # a justified line shrinks its spaces to 0.15 or so; kerning stays under 0.1
WORD_GAP_AMONG_SPACES = 0.19  # where spaces are glyphs, a gap must be about as wide as one
PUNCTUATION_GAP = 0.2  # italic corrections and side bearings open smaller gaps before ")" and ","
SCRIPT_CHANGE_GAP = 0.33  # word processors set a quarter em between East Asian letters and others
IDEOGRAPH_GAP = 0.7  # Chinese and Japanese have no spaces, and justify between any two letters
WIDEST_TRACKING = 0.42  # of type without space glyphs; wider even gaps are spaces between single letters
WIDEST_DISTRIBUTION = 3.0  # of Korean letters spread over a width (균등 배분), where spaces would be glyphs
WIDEST_TITLE_TRACKING = 1.05  # of a line of lone Korean syllables, where spaces would be gaps too
WIDEST_SPACE = 0.6
OVERWRITTEN = 0.8  # of overlap, which no kerning reaches
EVEN = 0.06  # the gaps of letter-spaced type differ by less than this
GAPS_AMONG_SPACES = 2  # that show a line with space glyphs to have spaces without them too
TRACKED_LETTERS = 4  # fewer Latin letters with even gaps are more likely symbols of a formula

ONE_SYLLABLE_WORDS = frozenset(
    "그이저중한두세네첫몇각온새명개번수것줄때곳뒤후전및등더또다안못잘꼭좀할될올갈볼둘셋쓸알살있없"
)
HANGUL_LABEL = re.compile("[가-힣]+")
NUMBER_AND_UNIT = re.compile("[0-9][가-힣]")
LATIN_SPACE = re.compile(r"(?<=[a-z\ufb00-\ufb06]) (?=\S)")
TOKEN = re.compile(r"\S+")
IDEOGRAPHIC = re.compile("[\u2e80-\u312f\u3190-\u31ff\u3400-\u9fff\uf900-\ufaff\ufe10-\ufe4f\uff00-\uffef]")
CLOSING, OPENING = ",.;:!?)]}’”%」』｣〉》】", "([{‘“「『｢〈《【"
UNUSUAL = re.compile("[\xad\u0300-\u036f\u1100-\u11ff\u200b\u2060\u2e80-\u2fdf\ue000-\ufeff\U000f0000-\U0010ffff]")
COMPATIBILITY = re.compile("[\u2f00-\u2fd5\ufb00-\ufdff\ufe70-\ufefc]+")  # radicals, ligatures, Arabic letter shapes
PLAIN = {0xAD: "-", 0x200B: "", 0x2060: "", 0xFEFF: ""}


def read_words(spans: Sequence[Span], writes_spaces: bool) -> list[Word]:
    """`spans` are level and sorted by x. `writes_spaces` says that their producer draws a glyph for a space."""
    text, boxes = spans[0].text, spans[0].boxes
    if len(spans) > 1:
        text, boxes = "".join([span.text for span in spans]), list(chain.from_iterable([s.boxes for s in spans]))
    gaps = [after[0] - before[2] for before, after in pairwise(boxes)]
    overlap = min(gaps) / spans[0].size if gaps else 0.0
    hollow = _hollow_spaces(text, boxes, spans[0].size) if overlap < -WORD_GAP else ()
    breaks = _gap_breaks(spans, text, gaps, writes_spaces) if gaps else {}
    if overlap < -OVERWRITTEN:  # one text over another: their digits must not read as one number
        breaks = dict(sorted((breaks | _overwritten(spans)).items()))
    words: list[Word] = []
    backward = not text.isascii() and RIGHT_TO_LEFT.search(text)
    unusual = UNUSUAL.search(text) is not None
    offset = end = 0
    for span in spans:
        stop = offset + len(span.text)
        _, top, _, bottom = span.box
        unusual = unusual or bool(dingbat_table(span.font))
        for edge in [at for at in breaks if offset < at < stop] + [stop] if breaks else (stop,):
            for token in TOKEN.finditer(text, offset, edge):
                start, after = token.span()
                gap = breaks.get(start, 0.0)
                spaced = (start > end and start not in hollow) or gap > 0
                end = after
                box = as_box((boxes[start][0], top, boxes[end - 1][2], bottom))
                words.append(Word(token[0], box, span, spaced, "", gap))
                if backward:
                    words[-1].text = drawn_text(span, start - stop + len(span.text), end - stop + len(span.text))
            offset = edge
    if unusual:
        for word in words:
            word.text = _plain(word.text, word.span.font)
        words = _without_blanks(words)
    if words:
        words[0].space_before = False
    return words


def _overwritten(spans: Sequence[Span]) -> dict[int, float]:
    starts = accumulate([len(span.text) for span in spans])
    return {
        start: OVERWRITTEN
        for start, before, span in zip(starts, spans, spans[1:], strict=False)
        if before.box.x1 - span.box.x0 > OVERWRITTEN * span.size and span.baseline == before.baseline
    }


def _hollow_spaces(text: str, boxes: list[Rect], size: float) -> set[int]:
    """The letters after a space glyph that takes no room, as InDesign draws after a ligature."""
    found = LATIN_SPACE.finditer(text)
    return {at.end() for at in found if abs(boxes[at.end()][0] - boxes[at.start() - 1][2]) < WORD_GAP / 3 * size}


def _gap_breaks(spans: Sequence[Span], text: str, gaps: list[float], writes_spaces: bool) -> dict[int, float]:
    """The letters before which a gap is a space, with that gap in ems."""
    sizes = [span.size for span in spans]
    smallest, widest = min(sizes), max(gaps)
    if widest <= EVEN * smallest:
        return {}
    if writes_spaces and widest - min(min(gaps), 0) > WORD_GAP * smallest and _has_bare_gaps(text, gaps, smallest):
        writes_spaces = not (_is_placed_word_by_word(text, gaps, smallest) or _is_short_words(text))
    tracking = _tracking(text, gaps, max(sizes), writes_spaces, spans[0].font)
    floor = tracking + (WORD_GAP_AMONG_SPACES if writes_spaces else WORD_GAP) * smallest
    if widest <= floor:
        return {}
    ends = list(accumulate([len(span.text) for span in spans]))
    # Justification widens the gap between a number and its Korean unit by as much as it widens the line's spaces.
    widened = sorted(gap for gap, char in zip(gaps, text, strict=False) if char == " ") if writes_spaces else []
    stretch = max(widened[len(widened) // 2] - tracking, 0) if widened else 0
    breaks = {}
    for at in [at for at, gap in enumerate(gaps) if gap > floor and text[at] != " " != text[at + 1]]:
        gap, size = gaps[at], max(sizes[bisect(ends, at)], sizes[bisect(ends, at + 1)])
        least = size * _least_space(text, at, writes_spaces) + stretch * bool(NUMBER_AND_UNIT.match(text, at))
        if gap - tracking > least and gap > size * EVEN and not _is_tracked_here(text, gaps, at, size, writes_spaces):
            breaks[at + 1] = gap / size
    return breaks


def _has_bare_gaps(text: str, gaps: list[float], size: float) -> bool:
    """A quick look that spares justified lines, whose wide gaps all follow their space glyphs."""
    return " " not in text or any(gap > EVEN * size and char != " " for gap, char in zip(gaps, text, strict=False))


def _is_placed_word_by_word(text: str, gaps: list[float], size: float) -> bool:
    """Whether neighbouring letters either touch or stand a space apart, though other spaces may be glyphs."""
    inner = [
        gap / size
        for gap, before, after in zip(gaps, text, text[1:], strict=False)
        if before.isalpha() and after.isalpha() and (before < "\u1100") == (after < "\u1100")
    ]
    tight = min(sorted(inner)[len(inner) // 3], 0) if inner else 0
    spaces = [gap - tight for gap in inner if WORD_GAP < gap - tight < WIDEST_SPACE]
    touching = sum([abs(gap - tight) < EVEN / 2 for gap in inner])
    widest = max(spaces, default=0.0)
    if " " in text:
        sure = len(spaces) >= GAPS_AMONG_SPACES and touching > len(spaces)
    else:
        sure = widest > WORD_GAP_AMONG_SPACES or (widest > 0 and sum([g / size - tight > WORD_GAP for g in gaps]) > 1)
    return sure and touching > 0 and touching + len(spaces) == len(inner)


def _tracking(text: str, gaps: list[float], size: float, writes_spaces: bool, font: str) -> float:
    """The usual gap between two letters of a word."""
    usual = sorted(gaps)[len(gaps) // 3]
    if usual < WORD_GAP / 2 * size:
        return max(usual, -WIDEST_TRACKING / 2 * size)
    even = sum(abs(gap - usual) < EVEN * size for gap in gaps)
    letters = sum(map(str.isalpha, text))
    if EAST_ASIAN.search(text):
        if " " not in text and usual < WIDEST_SPACE * size and _has_spaced_words(text, gaps, usual):
            return 0.0
        widest = WIDEST_DISTRIBUTION if writes_spaces else WIDEST_TRACKING
        if not writes_spaces and even == len(gaps) and HANGUL_LABEL.fullmatch(text) and not TYPE_3.match(font):
            widest = WIDEST_TITLE_TRACKING
        return usual if usual < widest * size and 2 * even >= len(gaps) and 2 * letters >= len(text) else 0.0
    tracked = letters >= TRACKED_LETTERS and 3 * letters >= 2 * len(text.replace(" ", "")) and 2 * even >= len(gaps)
    return usual if tracked and usual < (2 if writes_spaces else 1) * WIDEST_TRACKING * size else 0.0


def _has_spaced_words(text: str, gaps: list[float], usual: float) -> bool:
    """Even gaps in Korean are spaces where some syllables touch, or where each syllable is a word: 그 중 한 명."""
    touching = [gap < usual / 3 for at, gap in enumerate(gaps) if HANGUL_LABEL.fullmatch(text, at, at + 2)]
    return _is_short_words(text) or 0 < sum(touching) < len(touching) - 1


def _is_short_words(text: str) -> bool:
    return len(text) > 2 and ONE_SYLLABLE_WORDS.issuperset(text.rstrip(".,"))


def _is_tracked_here(text: str, gaps: list[float], at: int, size: float, writes_spaces: bool) -> bool:
    """Whether the gap lies in a stretch of letter-spaced type inside an ordinary line."""
    gap = gaps[at]
    if gap > WIDEST_TRACKING * size or (
        not (writes_spaces and " " in text) and EAST_ASIAN.match(text, at) and _has_spaced_words(text, gaps, gap)
    ):
        return False
    first = last = at
    while first > 0 and abs(gaps[first - 1] - gap) < EVEN * size and at - first < TRACKED_LETTERS:
        first -= 1
    while last + 1 < len(gaps) and abs(gaps[last + 1] - gap) < EVEN * size and last - at < TRACKED_LETTERS:
        last += 1
    if writes_spaces:
        return last - first >= 2
    return last - first >= TRACKED_LETTERS and sum(map(str.isalpha, text[first : last + 2])) > TRACKED_LETTERS


def _least_space(text: str, at: int, writes_spaces: bool) -> float:
    before, after = text[at], text[at + 1]
    if before > "\u10ff" or after > "\u10ff":
        if IDEOGRAPHIC.match(before) and IDEOGRAPHIC.match(after):
            return IDEOGRAPH_GAP if "\u3040" < before < "\u3100" or "\u3040" < after < "\u3100" else SCRIPT_CHANGE_GAP
        changes = bool(EAST_ASIAN.match(before)) != bool(EAST_ASIAN.match(after))
        if changes and (writes_spaces or IDEOGRAPHIC.search(before + after)):
            return SCRIPT_CHANGE_GAP
    if (
        (after in CLOSING and not text[at + 2 : at + 3].isalpha())
        or (after == "-" and before.isupper())
        or before in OPENING
    ):
        return PUNCTUATION_GAP
    return WORD_GAP_AMONG_SPACES if writes_spaces else WORD_GAP


def _plain(text: str, font: str) -> str:
    font = "" if TYPE_3.match(font) else font  # its name says nothing of its codes
    text = COMPATIBILITY.sub(lambda match: unicodedata.normalize("NFKC", match[0]), map_symbols(text, font))
    return unicodedata.normalize("NFC", text.translate(PLAIN))


def _without_blanks(words: list[Word]) -> list[Word]:
    for before, word in zip(words, words[1:], strict=False):
        if not before.text.strip():
            word.space_before = word.space_before or before.space_before or bool(before.text)
    return [word for word in words if word.text.strip()]


def text_of(words: Sequence[Word]) -> str:
    return "".join([" " + word.text if word.space_before else word.text for word in words])
