"""Pairs each letter of the source with one of the output, whatever order the two are in.

Whole paragraphs are paired first, which settles nearly everything. What is left is sought longest first, and halved
until it is found. What then remains on either side was lost or added.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from pdf_to_md.verify.letters import Letters
from pdf_to_md.verify.thresholds import NEARBY, PHRASE, SENTENCE

MOST_CANDIDATES = 40  # bounds the work on a page of one value repeated; equal texts serve equally well
HINT_REACH = 30  # pieces to look back over for one that is paired
FAR_SEARCHES = 2000  # fruitless ones, after which the output is taken to be of another document


class Link(NamedTuple):
    """Equal letters, within one piece of the source and one unit of the output."""

    output: int
    source: int
    length: int
    piece: int


class Alignment:
    def __init__(self, source: Letters, output: Letters) -> None:
        self.source = source
        self.output = output
        self.links: list[list[Link]] = [[] for _ in output.keys]  # of each unit
        self.shift: dict[int, int] = {}  # for a paired piece, from its letters' positions to the output's
        self._piece_edges = set(source.starts)
        self._unit_edges = set(output.starts)
        self._far_searches = FAR_SEARCHES

    def pair_whole(self, pieces: range, units: range) -> None:
        """Pairs units with runs of whole pieces. Where a text repeats, its neighbours say which copy it is."""
        source, keys = self.source, self.output.keys
        low, high = source.starts[pieces.start], source.starts[pieces.stop]
        placed: dict[int, int] = {}
        filled = [unit for unit in units if keys[unit]]
        copies = Counter([keys[unit] for unit in filled])
        openings: dict[str, list[int]] = {}

        def place(unit: int, start: int) -> bool:
            end = start + len(keys[unit])
            if not (low <= start and source.all.startswith(keys[unit], start, high) and self._fits(start, end)):
                return False
            self._link_unit(unit, start, end)
            placed[unit] = start
            return True

        def starts_for(key: str) -> list[int]:
            if not openings:
                openings.update(self._openings(pieces))
            return openings.get(key) or openings.get(key[:PHRASE] + "…", [])

        cursor = low
        for unit in filled:
            key = keys[unit]
            if not place(unit, cursor) and copies[key] == 1:
                starts = starts_for(key)
                if len(starts) > 1:
                    starts = [start for start in starts[:NEARBY] if source.all.startswith(key, start)]
                if len(starts) == 1:
                    place(unit, starts[0])
            if unit in placed:
                cursor = placed[unit] + len(key)
        if len(placed) == len(filled):
            return
        cursor = high
        for unit in reversed(filled):
            if unit in placed or place(unit, cursor - len(keys[unit])):
                cursor = placed[unit]
        cursor = low
        for unit in filled:
            if unit not in placed and not place(unit, cursor):
                starts = starts_for(keys[unit])
                at = bisect_left(starts, cursor)
                nearest = starts[at : at + MOST_CANDIDATES] + starts[max(0, at - MOST_CANDIDATES) : at][::-1]
                any(place(unit, start) for start in nearest)
            if unit in placed:
                cursor = placed[unit] + len(keys[unit])

    def pair_rest(self, pieces: range, units: range, shortest: int, *, halve: bool = True) -> None:
        """Seeks what is left of `pieces` in what is left of `units`, down to `shortest` letters."""
        source, output = self.source, self.output
        low, high = output.starts[units.start], output.starts[units.stop]
        wanted = [(start - end, start, piece) for piece, start, end in source.free_stretches(pieces)]
        spare = output.taken.count(0, low, high) if wanted else 0
        heapify(wanted)
        while wanted and spare and -wanted[0][0] >= shortest:
            negative_length, start, piece = heappop(wanted)
            end = start - negative_length
            if not source.is_free(start, end):
                rest = [(max(a, start), min(b, end)) for _, a, b in source.free_stretches(range(piece, piece + 1))]
            elif end - start <= spare and (found := self._seek(piece, start, end, low, high)) >= 0:
                spare -= self._grow_and_link(piece, start, end, found, low, high)
                continue
            else:
                middle = self._middle(piece, start, end) if halve else start
                rest = [(start, middle), (middle, end)] if middle > start else []
            for a, b in rest:
                if a < b:
                    heappush(wanted, (a - b, a, piece))

    def finish(self) -> None:
        for links in self.links:
            if len(links) > 1:
                links.sort()

    def _openings(self, pieces: range) -> dict[str, list[int]]:
        """Where pieces start, by their whole text and by the first letters from there on."""
        source = self.source
        openings: dict[str, list[int]] = {"": []}
        for piece in pieces:
            if key := source.keys[piece]:
                start = source.starts[piece]
                openings.setdefault(key, []).append(start)
                openings.setdefault(source.all[start : start + PHRASE] + "…", []).append(start)
        return openings

    def _fits(self, start: int, end: int) -> bool:
        return start in self._piece_edges and end in self._piece_edges and self.source.taken.find(1, start, end) < 0

    def _link_unit(self, unit: int, start: int, end: int) -> None:
        starts, links = self.source.starts, self.links[unit]
        shift = self.output.starts[unit] - start
        self.source.taken[start:end] = self.output.taken[start + shift : end + shift] = b"\1" * (end - start)
        piece = self.source.owner(start)
        while start < end:
            if (following := starts[piece + 1]) > start:
                links.append(Link(start + shift, start, following - start, piece))
                self.shift[piece] = shift
            start, piece = following, piece + 1

    def _seek(self, piece: int, start: int, end: int, low: int, high: int) -> int:
        """The best free place for these letters: beside their neighbours, else filling a hole, else the nearest."""
        output, text = self.output, self.source.all[start:end]
        near = (self.shift.get(other) for other in (piece, piece - 1, piece + 1))
        hints = [start + shift for shift in near if shift is not None]
        for hint in hints:
            if low <= hint and output.all.startswith(text, hint, high) and output.is_free(hint, hint + len(text)):
                return hint
        if not hints:
            earlier = (self.shift.get(other) for other in range(piece - 2, piece - HINT_REACH, -1))
            hints = [next((start + shift for shift in earlier if shift is not None), low)]
        hint = min(max(hints[0], low), high)
        wide = high - low > 4 * NEARBY
        found = self._free_places(text, *((max(low, hint - NEARBY), min(high, hint + NEARBY)) if wide else (low, high)))
        if not found and wide and self._far_searches > 0:
            found = self._free_places(text, low, high)
            self._far_searches -= not found and len(text) >= SENTENCE or len(text) < PHRASE
        if len(found) < 2:
            return found[0] if found else -1
        return min(found, key=self._rank(len(text), hint))

    def _rank(self, length: int, hint: int) -> Callable[[int], tuple[int, int]]:
        taken, edges = self.output.taken, self._unit_edges

        def rank(at: int) -> tuple[int, int]:
            closed = (at in edges or taken[at - 1]) + (at + length in edges or taken[at + length])
            return -closed, abs(at - hint)

        return rank

    def _free_places(self, text: str, low: int, high: int) -> list[int]:
        letters, taken = self.output.all, self.output.taken
        found: list[int] = []
        while len(found) < MOST_CANDIDATES and (low := taken.find(0, low, high)) >= 0:
            if (low := letters.find(text, low, high)) < 0:
                break
            if taken.find(1, low, low + len(text)) < 0:
                found.append(low)
            low += 1
        return found

    def _middle(self, piece: int, start: int, end: int) -> int:
        """Where to halve: between words if possible, and never inside a number, whose digits have an order."""
        gaps, base, letters = self.source.gaps(piece), self.source.starts[piece], self.source.all
        middle = (start + end) // 2
        inside_word = start
        for distance in range((end - start + 1) // 2):
            for at in (middle - distance, middle + distance + 1):
                if start < at < end:
                    if gaps[at - base]:
                        return at
                    if inside_word == start and not letters[at - 1 : at + 1].isdigit():
                        inside_word = at
        return inside_word

    def _grow_and_link(self, piece: int, start: int, end: int, found: int, low: int, high: int) -> int:
        source, output, shift = self.source, self.output, found - start
        first, last = max(source.starts[piece], low - shift), min(source.starts[piece + 1], high - shift)

        def pairs(at: int) -> bool:
            return source.all[at] == output.all[at + shift] and not (source.taken[at] or output.taken[at + shift])

        def splits_number(at: int) -> bool:
            base = source.starts[piece]
            inside = base < at < source.starts[piece + 1] and source.all[at - 1 : at + 1].isdigit()
            return inside and not source.gaps(piece)[at - base]

        left, right = start, end
        while left > first and pairs(left - 1):
            left -= 1
        while right < last and pairs(right):
            right += 1
        while left < start and splits_number(left):
            left += 1
        while right > end and splits_number(right):
            right -= 1
        source.taken[left:right] = output.taken[left + shift : right + shift] = b"\1" * (right - left)
        self.shift[piece] = shift
        at = left
        while at < right:
            unit = output.owner(at + shift)
            length = min(right, output.starts[unit + 1] - shift) - at
            self.links[unit].append(Link(at + shift, at, length, piece))
            at += length
        return right - left
