"""Text as the gates compare it: a run of letters and digits, and the gaps between them."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

# Control characters carry what markup said. They are not letters, so they fall into the gaps.
SCRIPT = "\x01"  # the baseline shifts here
MATH_OPEN, MATH_CLOSE = "\x02", "\x03"
LABEL_OPEN, LABEL_CLOSE = "\x04", "\x05"  # around a note's label, which a converter may make up
GENERATED = "\ufffc"  # a word processor puts an automatic number or an object here

SIGNS = frozenset("-+±△▲▽▼")
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
MARKS = re.compile(r"[\x01-\x05\ufffc]|\*\*")
LETTER = re.compile(r"[^\W_]")
NO_LETTERS = re.compile(r"[^\n0-9a-z\w][^\n0-9a-z\w]*")  # spelt so that the search can skip ahead
UNUSUAL = re.compile(r"([^\x00-\x7f가-힣][^\x00-\x7f가-힣]*)")
RIGHT_TO_LEFT = re.compile("[\u05d0-\u05f2\u0620-\u065f\u066e-\u06ef\u06fa-\u06ff\ufb1d-\ufdff\ufe70-\ufefc]")
ACCENT = re.compile("[\u0300-\u036f]")
# Unicode calls the dots and loose accents letters, but documents use them as punctuation.
LOOKALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—―−－﹣", "-") | dict.fromkeys("ㆍᆞˆˇˉˊˋːʼʻʹ", "·") | {"ı": "i", "ȷ": "j", "∆": "Δ", "▵": "△"}
)


@cache
def _plain(run: str) -> str:
    decomposed = unicodedata.normalize("NFKD", run.translate(LOOKALIKES))
    return unicodedata.normalize("NFC", ACCENT.sub("", decomposed))


def fold(text: str) -> str:
    """One spelling for ligatures, widths, accents, dashes and case."""
    parts = UNUSUAL.split(text)
    parts[1::2] = map(_plain, parts[1::2])
    return "".join(parts).lower().replace("ς", "σ")  # lower() chooses between these by what follows


def only_letters(folded: str) -> str:
    return NO_LETTERS.sub("", folded.replace(" ", "").replace("_", ""))


def key_of(text: str) -> str:
    return only_letters(fold(text))


def readable(text: str) -> str:
    return " ".join(MARKS.sub("", text).split())


class Letters:
    """The letters of many one-line texts, end to end, and which of them are matched so far."""

    def __init__(self, texts: list[str], originals: list[str] | None = None) -> None:
        """`originals` are for quoting, where some of `texts` only stand in for them."""
        folded = fold("\n".join(texts))
        self.originals = originals or texts
        self.texts = folded.split("\n") if texts else []
        self.keys = only_letters(folded).split("\n") if texts else []
        self.all = "".join(self.keys)
        self.starts = [0, *accumulate(map(len, self.keys))]
        self.taken = bytearray(len(self.all))
        self._gaps: dict[int, list[str]] = {}

    def owner(self, position: int) -> int:
        return bisect_right(self.starts, position) - 1

    def gaps(self, index: int) -> list[str]:
        """What stands before each letter of a text, and after its last."""
        if index not in self._gaps:
            self._gaps[index] = LETTER.split(self.texts[index])
        return self._gaps[index]

    def between(self, index: int, step: int) -> str:
        """What stands between a text and the nearest letter before it, or after it."""
        between = ""
        while 0 <= (index := index + step) < len(self.keys):
            between += self.gaps(index)[-1 if step < 0 else 0]
            if self.keys[index]:
                break
        return between

    def gap_before(self, position: int) -> str:
        """The gap before a letter, without emphasis. The start of a text counts as a space."""
        if position == len(self.all):
            return " "
        index = self.owner(position)
        gap = self.gaps(index)[position - self.starts[index]]
        return " " * (position == self.starts[index]) + (gap.strip("*" + SCRIPT) or gap)

    def are_words(self, start: int, end: int) -> bool:
        return " " in self.gap_before(start) and " " in self.gap_before(end)

    def within_number(self, position: int) -> bool:
        digits = self.all[position - 1 : position + 1]
        return len(digits) == 2 and digits.isdigit() and self.gap_before(position) in ("", ".", ",")

    def shape(self, start: int, end: int) -> list[str]:
        """Whether these letters start or end within a number; and for figures alone, their signs and points too."""
        if not self.all[start:end].isdigit():
            return ["0" * self.within_number(start), "0" * self.within_number(end)]
        index = self.owner(end - 1)
        is_share = self.gaps(index)[end - self.starts[index]].startswith("%")
        marks = [
            "0" + self.gap_before(at) if self.within_number(at) else self._sign_before(at, at > start)
            for at in range(start, end)
        ]
        return [mark if mark[:1] == "0" or mark in SIGNS else "" for mark in marks] + [
            "0" * self.within_number(end) + "%" * is_share
        ]

    def _sign_before(self, position: int, inner: bool) -> str:
        """Between two figures the room after a sign is typesetting. Before the first, a dash may be a bullet."""
        gap = self.gap_before(position)
        return (gap.rstrip() if inner else gap)[-1:]

    def free_stretches(self, texts: range) -> Iterator[tuple[int, int, int]]:
        """The text, start and end of each run of letters that nothing has matched."""
        end, stop = self.starts[texts.start], self.starts[texts.stop]
        while (start := self.taken.find(0, end, stop)) >= 0:
            index = self.owner(start)
            end = self.taken.find(1, start, self.starts[index + 1])
            if end < 0:
                end = self.starts[index + 1]
            yield index, start, end

    def offsets(self, index: int, start: int, end: int) -> tuple[int, int]:
        """Where the letters from `start` to `end` stand in their folded text."""
        gaps, first, last = self.gaps(index), start - self.starts[index], end - self.starts[index]
        left = first + sum(map(len, gaps[: first + 1]))
        return left, left + last - first + sum(map(len, gaps[first + 1 : last]))

    def quote(self, index: int, start: int, end: int, context: int = 0) -> str:
        """The whole words that hold these letters, and `context` characters to each side."""
        text = self.texts[index]
        left, right = self.offsets(index, start, end)
        left = text.rfind(" ", 0, max(0, left - context)) + 1
        right = text.find(" ", right + context)
        original = self.originals[index]
        if len(text) == 1:
            return original
        if len(original) == len(text):
            return original[left : right if right >= 0 else None]
        words = original.split(" ")
        first = text.count(" ", 0, left)
        return " ".join(words[first : text.count(" ", 0, right) + 1 if right >= 0 else None])
