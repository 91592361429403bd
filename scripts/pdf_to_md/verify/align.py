"""Pairs each letter of the source with one of the output, whatever order the two are in.

Whole paragraphs are paired first, which settles nearly everything. What is left is sought longest first, and halved
until it is found. What then remains on either side was lost or added.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from heapq import heapify, heappop, heappush
from typing import Literal, NamedTuple

from pdf_to_md.verify.letters import RIGHT_TO_LEFT, Letters
from pdf_to_md.verify.thresholds import NEARBY, PHRASE, SENTENCE

# How text is sought: "whole"; "halved" until it is found; or halved, but only "beside" its paired neighbours.
# Figures pair only where signs and points agree, so that 60 does not take the place of 6.0, except in a "lax" search.
Search = Literal["beside", "whole", "halved", "lax"]

MOST_CANDIDATES = 40  # bounds the work on a page of one value repeated; equal texts serve equally well
HINT_REACH = 30  # pieces to look back over for one that is paired
FAR_SEARCHES = 20_000  # fruitless ones, after which the output is taken to be of another document

SAMPLES = 200  # phrases from all over one side that are sought in the other
SHARED_SAMPLES = 20  # stock phrases give two documents of one language fewer than this in common


class Link(NamedTuple):
    """Equal letters, within one piece of the source and one unit of the output."""

    output: int
    source: int
    length: int
    piece: int


new_link = partial(tuple.__new__, Link)  # twice as fast as Link(...), and there is one for each line


class Alignment:
    def __init__(self, source: Letters, output: Letters) -> None:
        self.source = source
        self.output = output
        self.links: list[list[Link]] = [[] for _ in output.keys]  # of each unit
        self.shift: dict[int, int] = {}  # for a paired piece, from its letters' positions to the output's
        self._piece_edges = set(source.starts)
        self._unit_edges = set(output.starts)
        self._far_searches = FAR_SEARCHES
        self._in_parts: set[int] = set()

    def pair_whole(self, pieces: range, units: Sequence[int], heads: dict[int, int] | None = None) -> None:
        """Pairs units with runs of whole pieces. Where a text repeats, its neighbours say which copy it is.

        `heads` gives the units that open with letters which the source does not store, and how many.
        """
        source, keys = self.source, self.output.keys
        if heads:
            keys = keys.copy()
            for unit, length in heads.items():
                keys[unit] = keys[unit][length:]
        low, high = source.starts[pieces.start], source.starts[pieces.stop]
        letters, taken, edges = source.all, source.taken, self._piece_edges
        placed: dict[int, int] = {}
        filled = [unit for unit in units if keys[unit]]
        copies = Counter([keys[unit] for unit in filled])
        openings: dict[str, list[int]] = {}

        def place(unit: int, start: int, opens: bool = False, following: str = "") -> bool:
            """A unit may start inside a piece if the one before `opens` it, and end there if `following` goes on."""
            key = keys[unit]
            end = start + len(key)
            if not (low <= start and letters.startswith(key, start, high) and (opens or start in edges)):
                return False
            if not (end in edges or following and letters.startswith(following, end)) or taken.find(1, start, end) >= 0:
                return False
            if key.isdigit() and not self._same_figures(unit, start, end):
                return False
            self._link_unit(unit, start, end)
            placed[unit] = start
            return True

        def starts_for(key: str) -> list[int]:
            if not openings:
                openings.update(self._openings(pieces))
            return openings.get(key) or openings.get(key[:PHRASE] + "…", [])

        cursor, at = low, 0
        while at < len(filled):
            cursor, at = self._pair_in_step(cursor, pieces.stop, filled, at, placed)
            if at == len(filled):
                break
            unit, at = filled[at], at + 1
            key = keys[unit]
            if not place(unit, cursor, True, keys[filled[at]] if at < len(filled) else "") and copies[key] == 1:
                starts = starts_for(key)
                if len(starts) > 1:
                    starts = [start for start in starts[:NEARBY] if letters.startswith(key, start)]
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

    def pair_rest(self, pieces: range, units: range, shortest: int, search: Search) -> None:
        """Seeks what is left of `pieces` in what is left of `units`, down to `shortest` letters."""
        source, output = self.source, self.output
        low, high = output.starts[units.start], output.starts[units.stop]
        if source.taken.find(0, source.starts[pieces.start], source.starts[pieces.stop]) < 0:
            return
        if output.taken.find(0, low, high) < 0:
            return
        wanted = [(start - end, start, piece) for piece, start, end in source.free_stretches(pieces)]
        heapify(wanted)
        while wanted and -wanted[0][0] >= shortest:
            negative_length, start, piece = heappop(wanted)
            end = start - negative_length
            if self._link_best(piece, start, end, range(low, high), search):
                if output.taken.find(0, low, high) < 0:
                    return
            elif search == "beside" and self.shift.keys().isdisjoint((piece - 1, piece, piece + 1)):
                continue
            elif (
                search != "whole"
                and (middle := self._middle(piece, start, end)) > start
                and not self._is_anagram(piece, start, end)
            ):
                heappush(wanted, (start - middle, start, piece))
                heappush(wanted, (middle - end, middle, piece))

    def is_of_another_document(self) -> bool:
        """Whether both sides are long and share next to nothing. To seek each scrap would then take minutes."""
        source, output = self.source, self.output
        if min(len(source.all), len(output.all)) < SAMPLES * SENTENCE or 2 * output.taken.count(1) > len(output.all):
            return False
        for ours, theirs in ((source.all, output.all), (output.all, source.all)):
            starts = range(0, len(ours) - SENTENCE, len(ours) // SAMPLES)
            if sum(ours[start : start + 2 * PHRASE] in theirs for start in starts) > SHARED_SAMPLES:
                return False
        return True

    def finish(self) -> None:
        """Puts each unit's links in its order, and joins the halves that were found side by side."""
        for unit in self._in_parts:
            links: list[Link] = []
            for link in sorted(self.links[unit]):
                last = links[-1] if links else link
                if last.piece == link.piece and link.output - last.output == link.source - last.source == last.length:
                    links[-1] = last._replace(length=last.length + link.length)
                else:
                    links.append(link)
            self.links[unit] = links

    def _pair_in_step(
        self, cursor: int, stop: int, units: list[int], at: int, placed: dict[int, int]
    ) -> tuple[int, int]:
        """The quick way while each unit is the next piece and no more. Returns where it got to on both sides."""
        source, output = self.source, self.output
        ours, theirs, starts, taken = source.keys, output.keys, source.starts, source.taken
        first, piece, opening = cursor, source.owner(cursor), output.starts[units[at]]
        limit, shift = min(starts[stop], cursor + NEARBY), opening - cursor
        if (paired := taken.find(1, cursor, limit)) >= 0:
            limit = paired
        while at < len(units) and cursor < limit and starts[piece] == cursor:
            unit, key = units[at], ours[piece]
            if key:
                if theirs[unit] != key or starts[piece + 1] > limit or output.starts[unit] != cursor + shift:
                    break
                if output.texts[unit] != source.texts[piece] and key.isdigit():
                    break
                self.links[unit].append(new_link((cursor + shift, cursor, len(key), piece)))
                self.shift[piece], placed[unit] = shift, cursor
                cursor, at = starts[piece + 1], at + 1
            piece += 1
        if cursor > first:
            taken[first:cursor] = output.taken[opening : cursor + shift] = b"\1" * (cursor - first)
        return cursor, at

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

    def _same_figures(self, unit: int, start: int, end: int) -> bool:
        source, output = self.source, self.output
        if output.texts[unit] == source.texts[source.owner(start)]:
            return True
        return source.shape(start, end) == output.shape(output.starts[unit + 1] - end + start, output.starts[unit + 1])

    def _link_unit(self, unit: int, start: int, end: int) -> None:
        starts, links = self.source.starts, self.links[unit]
        shift = self.output.starts[unit + 1] - end
        self.source.taken[start:end] = self.output.taken[start + shift : end + shift] = b"\1" * (end - start)
        piece = self.source.owner(start)
        while start < end:
            if (following := min(starts[piece + 1], end)) > start:
                links.append(new_link((start + shift, start, following - start, piece)))
                self.shift[piece] = shift
            start, piece = following, piece + 1

    def _seek(self, piece: int, start: int, end: int, window: range, search: Search) -> int:
        """The best free place for these letters: beside their neighbours, else filling a hole, else the nearest."""
        text, low, high = self.source.all[start:end], window.start, window.stop
        shape = self.source.shape(start, end) if search != "lax" and (text[0].isdigit() or text[-1].isdigit()) else []
        near = (self.shift.get(other) for other in (piece, piece - 1, piece + 1))
        hints = [start + shift for shift in near if shift is not None]
        for hint in hints:
            if low <= hint and self._free_places(text, shape, hint, min(high, hint + len(text))):
                return hint
        if search == "beside":
            return -1
        if not hints:
            earlier = (self.shift.get(other) for other in range(piece - 2, piece - HINT_REACH, -1))
            hints = [next((start + shift for shift in earlier if shift is not None), low)]
        hint = min(max(hints[0], low), high)
        if len(window) <= 4 * NEARBY:
            found = self._free_places(text, shape, low, high)
        else:
            found = self._free_places(text, shape, max(low, hint - NEARBY), min(high, hint + NEARBY))
            if not found and self._far_searches > 0:
                found = self._free_places(text, shape, low, high)
                self._far_searches -= not found
        if len(found) < 2:
            return found[0] if found else -1
        return min(found, key=self._rank(len(text), hint))

    def _rank(self, length: int, hint: int) -> Callable[[int], tuple[int, int]]:
        taken, edges = self.output.taken, self._unit_edges

        def rank(at: int) -> tuple[int, int]:
            closed = (at in edges or taken[at - 1]) + (at + length in edges or taken[at + length])
            return -closed, abs(at - hint)

        return rank

    def _free_places(self, text: str, shape: list[str], low: int, high: int) -> list[int]:
        letters, taken = self.output.all, self.output.taken
        found: list[int] = []
        while len(found) < MOST_CANDIDATES and (low := taken.find(0, low, high)) >= 0:
            if (low := letters.find(text, low, high)) < 0:
                break
            end = low + len(text)
            if taken.find(1, low, end) < 0 and (not shape or shape == self.output.shape(low, end)):
                found.append(low)
            low += 1
        return found

    def _middle(self, piece: int, start: int, end: int) -> int:
        """Where to halve: between words if possible, and never inside a number, whose digits have an order."""
        gaps, base = self.source.gaps(piece), self.source.starts[piece]
        middle = (start + end) // 2
        inside_word = start
        for distance in range((end - start + 1) // 2):
            for at in (middle - distance, middle + distance + 1):
                if start < at < end:
                    if self.source.within_number(at):
                        continue
                    if gaps[at - base]:
                        return at
                    if inside_word == start:
                        inside_word = at
        return inside_word

    def _is_anagram(self, piece: int, start: int, end: int) -> bool:
        """Whether a word stands in its place with its letters turned round. Halving would pair "from" with "form"."""
        if end - start > 2 * PHRASE or piece not in self.shift or RIGHT_TO_LEFT.match(self.source.all, start):
            return False
        source, output, at = self.source, self.output, start + self.shift[piece]
        if at < 0 or sorted(source.all[start:end]) != sorted(output.all[at : at + end - start]):
            return False
        plain = not any(source.gap_before(start + i) + output.gap_before(at + i) for i in range(1, end - start))
        return plain and source.all[start:end].isalpha() and output.taken.find(1, at, at + end - start) < 0

    def _link_best(self, piece: int, start: int, end: int, window: range, search: Search) -> bool:
        if (found := self._seek(piece, start, end, window, search)) < 0:
            return False
        output, shift = self.output, found - start
        self.source.taken[start:end] = output.taken[start + shift : end + shift] = b"\1" * (end - start)
        self.shift[piece] = shift
        while start < end:
            unit = output.owner(start + shift)
            length = min(end, output.starts[unit + 1] - shift) - start
            self.links[unit].append(Link(start + shift, start, length, piece))
            self._in_parts.add(unit)
            start += length
        return True
