"""The gate on reading order in an HWP file: text keeps its stored order, but an object may float past its anchor."""

from bisect import bisect_left
from collections import Counter, defaultdict
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from typing import TYPE_CHECKING

from pdf_to_md.verify.comparison import Comparison
from pdf_to_md.verify.findings import Findings
from pdf_to_md.verify.letters import GENERATED, key_of
from pdf_to_md.verify.thresholds import PHRASE

if TYPE_CHECKING:
    from pdf_to_md.hwp.raw_text import FlatText

Step = tuple[int, int]  # a piece, and the unit that has it
Room = tuple[Step, int, Step]  # a unit between two steps
TWIN_REACH = 8  # copies on each side of the expected place that are tried


def check_order(comparison: Comparison, origins: "list[FlatText]", findings: Findings) -> None:
    order = StoredOrder(comparison, origins)
    text, notes = order.steps()
    for index in order.strays(text) + order.strays(notes) + order.split_notes(notes) + order.turned:
        findings.count(comparison.units[index].page, "reading_order", 1, comparison.units[index].text)


class StoredOrder:
    def __init__(self, comparison: Comparison, origins: "list[FlatText]") -> None:
        self.comparison = comparison
        self.origins = origins
        self.keys = comparison.source.keys
        self.counts = Counter(self.keys)
        self.turned: list[int] = []  # units that have a part of a piece after a later part of it

    @cached_property
    def body_before(self) -> list[int]:
        return [0, *accumulate([origin.role == "body" for origin in self.origins])]

    @cached_property
    def table_ends(self) -> dict[int, int]:
        return {origin.table: piece for piece, origin in enumerate(self.origins)}

    @cached_property
    def copies(self) -> dict[str, list[int]]:
        copies: dict[str, list[int]] = defaultdict(list)
        for piece in range(self.comparison.required):
            copies[self.keys[piece]].append(piece)
        return copies

    def steps(self) -> tuple[list[Step], list[Step]]:
        """The text and the notes, each in the order of the output."""
        text: list[Step] = []
        notes: list[Step] = []
        last_part = -1, 0
        keys, origins, required = self.keys, self.origins, self.comparison.required
        for index, links in enumerate(self.comparison.links):
            if len(links) > 1:
                unique = [link for link in links if self.counts[keys[link.piece]] == 1 and link.length >= PHRASE]
                links = unique or [max(links, key=lambda link: link.length)]
            for link in links:
                piece, length = link.piece, link.length  # quicker than unpacking a named tuple
                if piece >= required:
                    continue
                if length < len(keys[piece]):
                    if length < PHRASE and length < len(self.comparison.output.keys[index]):
                        continue
                    if last_part[0] == piece and link.source < last_part[1] and not self.is_twin(piece):
                        self.turned.append(index)
                    last_part = piece, link.source
                role = origins[piece].role
                if role == "equation" and self.counts[keys[piece]] == 1:
                    piece = self._wordless_holder(piece)
                    role = origins[piece].role
                if role == "note":
                    notes.append((piece, index))
                elif role not in ("inline", "equation", "chart"):
                    text.append((piece, index))
        return text, notes

    def _wordless_holder(self, equation: int) -> int:
        """Equations stand for the paragraph that holds them, if it has no words to stand for it."""
        holder = equation
        while holder and self.origins[holder].role == "equation":
            holder -= 1
        text = self.origins[holder].text
        return holder if text.count(GENERATED) >= equation - holder and not key_of(text) else equation

    def is_twin(self, piece: int) -> bool:
        return self.counts[self.keys[piece]] > 1 and bool(self.keys[piece])

    def split_notes(self, notes: list[Step]) -> list[int]:
        """The units that go on with a note after another has begun."""
        certain = [step for step in notes if not self.is_twin(step[0])]
        runs = [(flow, next(run)[1]) for flow, run in groupby(certain, lambda step: self.origins[step[0]].flow)]
        first = dict(reversed(runs))
        return [index for flow, index in runs if first[flow] != index]

    def strays(self, steps: list[Step]) -> list[int]:
        """The units that are out of order whichever copy of a repeated text they are taken for."""
        suspects = [at for at, (a, b) in enumerate(pairwise(steps)) if a[0] > b[0] and not self.allows(a, b)]
        steps = [(-1, -1), *steps, (len(self.keys), -1)]
        strays: list[int] = []
        rooms = self._rooms(steps) if suspects else {}
        end = 0
        for at in suspects:
            if at + 2 <= end:
                continue
            start, end = at + 1, at + 2
            while start > 0 and self.is_twin(steps[start][0]):
                start -= 1
            while end < len(steps) - 1 and self.is_twin(steps[end][0]):
                end += 1
            strays += self._strays_between(steps[start], steps[start + 1 : end], steps[end], rooms)
        return strays

    def _rooms(self, steps: list[Step]) -> dict[int, Room]:
        """For each repeated piece, the certain steps on either side of the unit that has it, and that unit."""
        rooms: dict[int, Room] = {}
        last, twins = steps[0], []
        for step in steps[1:]:
            if step[1] >= 0 and self.is_twin(step[0]):
                twins.append(step)
            else:
                rooms.update((piece, (last, index, step)) for piece, index in twins)
                last, twins = step, []
        return rooms

    def _has_taker(self, piece: int, rooms: dict[int, Room]) -> bool:
        """Whether another unit could be this piece, were its own unit taken for another copy."""
        others = [rooms.get(copy) for copy in self.copies[self.keys[piece]][: 2 * TWIN_REACH + 1] if copy != piece]
        return len(others) >= 2 * TWIN_REACH or any(
            room is None or self.allows(room[0], (piece, room[1])) and self.allows((piece, room[1]), room[2])
            for room in others
        )

    def _strays_between(self, last: Step, twins: list[Step], following: Step, rooms: dict[int, Room]) -> list[int]:
        if not self.allows(last, following):
            return [following[1]]
        strays = []
        for piece, index in twins:
            if self.comparison.units[index].place:
                continue
            options = self.copies[self.keys[piece]]
            at = bisect_left(options, last[0] + 1)
            near = [*options[at : at + TWIN_REACH], piece, *options[max(0, at - TWIN_REACH) : at][::-1]]
            if not self._has_taker(piece, rooms):
                near = [piece]
            elif len(self.comparison.links[index]) == 1:
                near = [copy for copy in near if not self._follows_its_label(copy)]
            if self.comparison.output.keys[index] == self.keys[piece]:
                near = [copy for copy in near if copy != last[0]]  # the unit before has that copy
            copy = next((p for p in near if self.allows(last, (p, index)) and self.allows((p, index), following)), None)
            if copy is None:
                strays.append(index)
            elif self.origins[copy].role == "body" or self.origins[copy].table == self.origins[last[0]].table >= 0:
                last = copy, index
        return strays

    def _follows_its_label(self, piece: int) -> bool:
        """The words of a caption after its number are no paragraph by themselves."""
        origin = self.origins[piece]
        return origin.role == "caption" and self.origins[piece - 1] is origin and GENERATED in origin.text

    def allows(self, first: Step, second: Step) -> bool:
        """Whether the output may have these two in this order."""
        if first[0] <= second[0]:
            return True
        later, earlier = self.origins[first[0]], self.origins[second[0]]  # as stored
        units = self.comparison.units
        if later is earlier or later.role == "body":
            return False
        if later.role == "note" or later.role == earlier.role == "box" and later.flow == earlier.flow:
            return later.flow != earlier.flow
        if later.role == earlier.role == "cell" and later.table == earlier.table:
            return units[first[1]].place != units[second[1]].place  # the gate on cells judges those
        in_one_cell = (later.table, later.row, later.column) == (earlier.table, earlier.row, earlier.column)
        if later.role == "cell" and earlier.role == "box" and in_one_cell:
            return False  # it is a later paragraph than the box's anchor
        end = second[0] + 1
        while self.origins[end] is earlier:
            end += 1
        if self.body_before[first[0]] > self.body_before[end]:
            return False
        holds_later = earlier.role == "body"
        if earlier.role == "cell":
            between = {origin.table for origin in self.origins[end : first[0] + 1] if origin.role == "cell"}
            holds_later = self.table_ends[earlier.table] > first[0] or later.table == earlier.table
            if min(between, default=earlier.table) < earlier.table or holds_later and earlier.table in between:
                return False
        return not holds_later or GENERATED in earlier.text
