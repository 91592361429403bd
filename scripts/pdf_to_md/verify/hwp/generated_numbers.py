"""Accounts for the numbers that Hancom Office generates, and so does not store in the text."""

import re
from collections import defaultdict

from pdf_to_md.verify.comparison import Comparison
from pdf_to_md.verify.findings import Findings
from pdf_to_md.verify.letters import GENERATED, Letters, only_letters, readable
from pdf_to_md.verify.thresholds import GENERATED_LETTERS, SERIES_REACH

FIRST_WORD = re.compile(r"[^\w ]*\w\S* ")
NUMERAL = re.compile(r"\d+(?:\W+\d+)*|[ivxlcdm]+|\w")
COUNTS = re.compile(r"\d|\b(?:[ivxlcdm]+|\w\w?)$")  # words without any of this are no number
SIGNED = re.compile(r" [-+]$")
FIGURES = re.compile(r"\d+(?:[.,]\d+)*")

Number = tuple[int, ...]


def head_lengths(source: Letters, output: Letters, numbered: list[int]) -> dict[int, int]:
    """For each unit that is one of the `numbered` pieces with a word before it, the letters of that word."""
    keys = {source.keys[piece] for piece in numbered} - {""}
    stored = set(source.texts if keys else ())
    heads = {}
    for index, text in enumerate(output.texts if keys else ()):
        if text not in stored and (word := FIRST_WORD.match(text)):
            length = len(only_letters(word[0]))
            if length <= GENERATED_LETTERS and output.keys[index][length:] in keys:
                heads[index] = length
    return heads


class GeneratedNumbers:
    """The source cannot say what such a number is, but its neighbours in the series can."""

    def __init__(self, comparison: Comparison, numbered: list[bool]) -> None:
        self.comparison = comparison
        self.numbered = numbered  # of each piece
        self.bare = sum(flag and not key for flag, key in zip(numbered, comparison.source.keys, strict=True))
        self.series: dict[str, list[tuple[Number, int]]] = defaultdict(list)

    def accepts(self, index: int, start: int, end: int) -> bool:
        """Whether these unmatched letters of a unit are an automatic number."""
        output = self.comparison.output
        left, right = output.offsets(index, start, end)
        text = output.texts[index]
        if end - start > GENERATED_LETTERS or text.count(" ", left, right) > 1:
            return False
        if not (COUNTS.search(text[left:right]) or self.comparison.links[index] and " " not in text[left:right]):
            return False
        if start == output.starts[index] and self._opens(index, end):
            label = ""
        elif self._stands_for_object(index, start, end) and NUMERAL.fullmatch(text, left, right):
            if SIGNED.search(text, 0, left):
                return False
            label = only_letters(text[:left])
        else:
            return False
        if figures := FIGURES.fullmatch(text, left, right):
            number = tuple(map(int, figures[0].replace(",", "").split(".")))
            self.series[label].append((number, index))
        return True

    def check_series(self, findings: Findings) -> None:
        """Reports a number that fits nothing near it, in a series whose other numbers do."""
        for series in self.series.values():
            numbers = [number for number, _ in series]
            fits = [_fits(numbers, at) for at in range(len(numbers))]
            for at, (_, index) in enumerate(series):
                if not fits[at] and at > 0 and fits[at - 1] and any(fits[at + 1 : at + 3] or fits[at - 2 : at - 1]):
                    unit = self.comparison.units[index]
                    findings.count(unit.page, "number_changed", 1, unit.text)

    def _opens(self, index: int, end: int) -> bool:
        """Whether the letters up to `end` stand apart before a numbered paragraph, or for an empty one."""
        output, links = self.comparison.output, self.comparison.links[index]
        if not links:
            self.bare -= 1
            return self.bare >= 0
        apart = output.gaps(index)[end - output.starts[index]] or not readable(output.originals[index])[0].isascii()
        return bool(apart) and self.numbered[links[0].piece]

    def _stands_for_object(self, index: int, start: int, end: int) -> bool:
        source = self.comparison.source
        for link in self.comparison.links[index]:
            offset = link.source - source.starts[link.piece]
            if link.output + link.length == start and GENERATED in source.gaps(link.piece)[offset + link.length]:
                return True
            if link.output == end and not offset and GENERATED in source.between(link.piece, -1):
                return True
        return False


def _fits(numbers: list[Number], at: int) -> bool:
    number = numbers[at]
    before, after = numbers[max(0, at - SERIES_REACH) : at], numbers[at + 1 : at + 1 + SERIES_REACH]
    if len(number) > 1:
        dotted = [other for other in before if len(other) > 1][-1:] + [other for other in before if len(other) == 1]
        return max(number) <= 1 or any(_follows(other, number) for other in dotted) or _leads(number, after)
    earlier = before + after[:1]  # a floating table may stand before the one that is numbered before it
    return number[0] <= 1 or any(other[0] + 1 == number[0] for other in earlier) or _leads(number, after)


def _leads(number: Number, after: list[Number]) -> bool:
    alike = next((other for other in after if len(other) > 1 or len(number) == 1), None)
    return alike is not None and _follows(number, alike) and (len(number) == 1 or len(alike) >= len(number))


def _follows(before: Number, number: Number) -> bool:
    """Whether `number` is the next at some level, or the first below."""
    depth = next((i for i, (old, new) in enumerate(zip(before, number, strict=False)) if old != new), len(before))
    if depth >= len(number):
        return False
    return number[depth] == (before[depth] + 1 if depth < len(before) else 1) and set(number[depth + 1 :]) <= {1}
