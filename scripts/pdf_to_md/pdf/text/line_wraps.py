"""What stands where a line wrapped: a space, nothing, or nothing in place of a hyphen."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property
from math import log

from pdf_to_md.core.document import Text, Wrap
from pdf_to_md.language.korean_spacing import space_odds
from pdf_to_md.language.scripts import HANGUL
from pdf_to_md.language.sentences import cuts_a_number
from pdf_to_md.pdf.page.words import IDEOGRAPHIC

HYPHENS = "-‐‑"
SIGNS = ("-", "−", "(-")  # a word processor may wrap between a minus and its number

# Log odds of a space, added to those of the letters.
HINTS = {Wrap.UNKNOWN: 1.5, Wrap.TIGHT: -3.5, Wrap.LOOSE: 4.0, Wrap.TYPED: 12.0, Wrap.GLYPH: 12.0}
OWN_WORDS = (((2, 2), 0.6), ((1, 2), 0.7), ((1, 1), 0.4))  # letters before and after, and the weight of their counts
BEYOND_DOUBT = 6.0  # the document's own words hardly ever overturn this
# Many documents wrap only between words. One that wraps anywhere soon shows it, by cutting a word beyond doubt.
NEIGHBOURS = 12  # wraps either side
CUT_WORD = -4.0  # log odds
CUTS_AT_GLYPHS = 2  # among those neighbours, show that a space glyph at a line's end says nothing
HYPHENATED_SHARE = 0.03  # of the wraps; a text that breaks only at its compounds has a third of that
NEARBY = 20_000  # characters either side in which those words are sought, so that the work stays linear
STRETCH = 16_000  # characters that share one search, since a table wraps the same words over and over
CONTEXT = 80  # characters either side that are read as the words at the wrap

ADDRESS = re.compile(r"(?:https?:|ftp:|www\.|doi:|\w@)\S*$|^10\.\d{4}/")
ADDRESS_GOES_ON = re.compile(r"[a-z\d/%#?&=_~.-]*[/=_%.-]\w|[a-z\d]+[/.)]*$(?<![a-z])|(?:com|org|net|html?|pdf|kr)\b")
WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
LAST_WORD = re.compile(r"[^\W\d_]+$")
FIRST_WORD = re.compile(r"[^\W\d_]+")
CONJUNCTIONS = {"and", "or", "to", "und", "oder", "bzw", "sowie", "en", "och", "og"}
JOINERS = {"of", "the", "to", "and", "or", "by", "on"}
# English that the document itself may give no example of.
COMPOUND_HEADS = {"self", "well", "non", "half", "cross", "long", "short", "high", "low", "fine", "full", "third"}
COMPOUND_HEADS |= {"two", "three", "four", "five", "six", "seven", "eight", "nine", "twelve", "twenty", "thirty"}
COMPOUND_TAILS = {"based", "specific", "related", "driven", "oriented", "level", "term", "scale", "free", "known"}
PREFIXES = {"under", "over", "inter", "super", "with", "there", "where", "some", "every", "through", "back", "down"}
SUFFIXES = {"able", "less", "ness", "ing", "ment", "ful", "ally", "ship", "ever", "fore", "out", "ward", "tion"}
STEM = 4  # letters after the hyphen that show a word to be a form of another in the document
LONG_TAIL = 7  # letters; what hyphenation leaves over is seldom so long and also the start of a word
NO_SPACES = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]")  # Thai, Lao, Burmese and Khmer


def settle_wraps(paragraphs: Sequence[Sequence[Text]]) -> None:
    """Decide every open wrap in the paragraphs of a document, given as their runs of text."""
    prose = Prose(paragraphs)
    places = iter(prose.wraps)
    for runs in paragraphs:
        for index, run in enumerate(runs):
            if run.wrap:
                joint = prose.joint(next(places))
                if joint is None:
                    runs[index - 1].text = runs[index - 1].text[:-1]
                run.text, run.wrap = joint or "", None


def _contexts(text: str, letters: str) -> list[tuple[str, str]]:
    """The character before and the one after each place where the letters stand."""
    found = []
    at = text.find(letters)
    while at >= 0:
        end = at + len(letters)
        found.append((text[at - 1 : at], text[end : end + 1]))
        at = text.find(letters, end)
    return found


class Prose:
    """A document's text, which shows how it spells its words. It is laid out in lines, with tabs between paragraphs."""

    def __init__(self, paragraphs: Sequence[Sequence[Text]]) -> None:
        self.text = "\t".join(["".join(["\n" if run.wrap else run.text for run in runs]) for runs in paragraphs])
        self.wraps: dict[int, Wrap] = {}  # by their place in the text
        at = 0
        for runs in paragraphs:
            for run in runs:
                if run.wrap:
                    self.wraps[at] = run.wrap
                at += len(run.text)
            at += 1
        self._own_odds = cache(self._count_own_words)

    @cached_property
    def words(self) -> Counter[str]:
        """Without the pieces at wraps."""
        whole = re.sub(rf"\b\w+[{HYPHENS}]\n\w+", " ", self.text).lower().replace("‐", "-").replace("‑", "-")
        return Counter(WORD.findall(whole))

    @cached_property
    def sorted_words(self) -> list[str]:
        return sorted(self.words)

    @cached_property
    def hyphenates(self) -> bool:
        """Whether the document breaks words at all. Word processors and browsers break only at a real hyphen."""
        pairs = [(a.lower(), b) for a, b in re.findall(rf"\b(\w+)[{HYPHENS}]\n([^\W\d_]+)", self.text) if b.islower()]
        broken = sum(a + b in self.words or b in SUFFIXES for a, b in pairs)
        compounds = sum(f"{a}-{b}" in self.words for a, b in pairs)
        return broken > compounds or (compounds < 2 and len(pairs) >= HYPHENATED_SHARE * len(self.wraps))

    def joint(self, at: int) -> str | None:
        """What stands at the wrap there. None takes away the hyphen before it too."""
        before, after = self._around(at)
        if not before or not after:
            return ""
        last, first = before[-1], after[0]
        left, right = before.rsplit(None, 1)[-1], after.split(None, 1)[0]
        if first in "0123456789," and cuts_a_number(before, after):
            return ""
        if at in self.korean_odds:
            return " " if self._is_korean_space(before, after, at) or (last.isdigit() and first.isdigit()) else ""
        if ADDRESS.search(left) and not IDEOGRAPHIC.match(first):
            return "" if last in "-_=?&#@:" or (last not in ",;)" and ADDRESS_GOES_ON.match(right)) else " "
        if left in SIGNS and first.isdigit() and not before[-3:-2].isdigit():
            return ""
        if last in HYPHENS and len(left) > 1:
            return self._after_hyphen(left[:-1], right)
        if IDEOGRAPHIC.match(last) or IDEOGRAPHIC.match(first) or NO_SPACES.match(last):
            return ""
        if (last in "–—/" and len(left) > 1) or (first == "—" and len(right) > 1):
            return ""
        return "" if left == before and first.islower() and self._is_one_word(left.lower(), right) else " "

    def _is_one_word(self, left: str, right: str) -> bool:
        """A word too long for its cell is cut without a hyphen."""
        tail = FIRST_WORD.match(right)
        if not tail or left + tail[0] not in self.words:
            return False
        return len(re.findall(rf"\b{tail[0]}\b", self.text[:NEARBY])) < 2 and len(left) > 2

    def _around(self, at: int) -> tuple[str, str]:
        before = self.text[max(0, at - CONTEXT) : at].rpartition("\t")[2].rstrip()
        return before, self.text[at + 1 : at + CONTEXT].partition("\t")[0].lstrip()

    @cached_property
    def korean_odds(self) -> dict[int, float]:
        """By the place of each wrap in Korean text: the log odds of a space, from its letters and the page's hint."""
        letters = {}
        for at in self.wraps:
            before, after = self._around(at)
            if HANGUL.search(before[-2:] + after[:2]):
                letters[at] = space_odds(before.replace("\n", ""), after.replace("\n", ""))
        odds = {at: value + HINTS[self.wraps[at]] for at, value in letters.items()}
        unhinted = [at for at in letters if self.wraps[at] is Wrap.UNKNOWN]
        for index, at in enumerate(unhinted):
            around = unhinted[max(0, index - NEIGHBOURS) : index + NEIGHBOURS + 1]
            if len(around) > NEIGHBOURS and all(letters[other] > CUT_WORD for other in around):
                odds[at] = letters[at] + HINTS[Wrap.LOOSE]
        spaced = [at for at in letters if self.wraps[at] is Wrap.GLYPH]
        for index, at in enumerate(spaced):
            around = spaced[max(0, index - NEIGHBOURS) : index + NEIGHBOURS + 1]
            if sum(letters[other] < CUT_WORD for other in around) >= CUTS_AT_GLYPHS:
                odds[at] = letters[at] + HINTS[Wrap.UNKNOWN]
        return odds

    def _is_korean_space(self, before: str, after: str, at: int) -> bool:
        odds = self.korean_odds[at]
        if abs(odds) < BEYOND_DOUBT:
            odds += self._own_odds(before[-2:], after[:2], at // STRETCH)
        return odds > 0

    def _count_own_words(self, before: str, after: str, stretch: int) -> float:
        """The log odds of a space, from how those letters are spaced around that stretch of the text."""
        middle, odds = stretch * STRETCH + STRETCH // 2, 0.0
        nearby = self.text[max(0, middle - NEARBY) : middle + NEARBY]
        apart, together = (_contexts(nearby, before[-1] + joint + after[0]) for joint in (" ", ""))
        for (left, right), weight in OWN_WORDS:
            head, tail = before[-left:-1], after[1:right]
            spaced, solid = (sum([head in a and tail in b for a, b in found]) for found in (apart, together))
            odds += weight * log((spaced + 0.1) / (solid + 0.1))
        return odds

    def _after_hyphen(self, left: str, right: str) -> str | None:
        found_head, found_tail = LAST_WORD.search(left), FIRST_WORD.match(right)
        if not found_head or not found_tail:
            return ""
        head, tail = found_head[0].lower(), found_tail[0].lower()
        if self.words[head + tail] > self.words[f"{head}-{tail}"]:
            return None
        if right in CONJUNCTIONS and (head in self.words or right not in ("to", "en", "or")):
            return " "  # "pre- and post-war"
        if f"{head}-{tail}" in self.words or found_head[0].isupper() != found_tail[0].isupper() and len(head) > 1:
            return ""
        if (right[0].isupper() and not found_tail[0].isupper()) or len(head) < 2 or len(tail) < 2:
            return ""
        if tail in COMPOUND_TAILS or (head in COMPOUND_HEADS and (tail in self.words or len(tail) >= LONG_TAIL)):
            return ""
        in_phrase = (
            right[len(tail) :].startswith("-") and tail in JOINERS or left.endswith(f"-{head}") and head in JOINERS
        )
        if in_phrase:
            return ""  # "state-of-the-art"
        if tail in SUFFIXES or self._starts_a_word(head + tail[:STEM]):
            return None
        is_word = (len(tail) > 2 and tail in self.words) or (len(tail) >= LONG_TAIL and self._starts_a_word(tail[:6]))
        compound = len(head) > 3 and head in self.words and head not in PREFIXES and is_word
        return "" if compound or (not self.hyphenates and (head in self.words or tail in self.words)) else None

    def _starts_a_word(self, start: str) -> bool:
        at = bisect_left(self.sorted_words, start)
        return at < len(self.sorted_words) and self.sorted_words[at].startswith(start)
