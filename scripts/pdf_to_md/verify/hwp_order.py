"""The gate on reading order in an HWP file: text keeps its stored order, but an object may float past its anchor."""

from bisect import bisect_left
from collections import defaultdict
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from pdf_to_md.verify.comparison import Comparison
from pdf_to_md.verify.findings import Findings
from pdf_to_md.verify.letters import GENERATED
from pdf_to_md.verify.thresholds import PHRASE

if TYPE_CHECKING:
    from pdf_to_md.hwp.flat_text import FlatText

Step = tuple[int, int]  # a piece, and the unit that has it
TWIN_REACH = 8  # copies on each side of the expected place that are tried


def check_order(comparison: Comparison, origins: "list[FlatText]", findings: Findings) -> None:
    keys, required = comparison.source.keys, comparison.required
    steps = [
        (link.piece, index)
        for index, links in enumerate(comparison.links)
        for link in links
        if link.piece < required and (link.length >= PHRASE or link.length == len(keys[link.piece]))
    ]
    order = StoredOrder(comparison, origins)
    notes = [step for step in steps if origins[step[0]].role == "note"]
    text = [step for step in steps if origins[step[0]].role not in ("note", "inline", "equation")]
    for stream in (text, notes):
        if any(first[0] > second[0] and not order.allows(first, second) for first, second in pairwise(stream)):
            for index in order.strays(stream):
                findings.count(comparison.units[index].page, "reading_order", 1, comparison.units[index].text)


class StoredOrder:
    def __init__(self, comparison: Comparison, origins: "list[FlatText]") -> None:
        self.comparison = comparison
        self.origins = origins
        self.body_before = [0, *accumulate([origin.role == "body" for origin in origins])]
        self.table_ends = {origin.table: piece for piece, origin in enumerate(origins)}

    def allows(self, first: Step, second: Step) -> bool:
        """Whether the output may have these two in this order."""
        if first[0] <= second[0]:
            return True
        later, earlier = self.origins[first[0]], self.origins[second[0]]  # as stored
        units = self.comparison.units
        if later is earlier or later.role == "body":
            return False
        if later.role == "note":
            return later.flow != earlier.flow
        if later.role == earlier.role == "cell" and later.table == earlier.table:
            return units[first[1]].place != units[second[1]].place  # the gate on cells judges those
        if later.role == earlier.role == "box" and later.flow == earlier.flow:
            return False
        if self.body_before[first[0]] > self.body_before[second[0] + 1] + self._rest_of(second[0]):
            return False
        holds_later = earlier.role == "body"
        if earlier.role == "cell":
            between = [origin for origin in self.origins[second[0] : first[0] + 1] if origin.role == "cell"]
            if any(origin.table < earlier.table for origin in between):
                return False
            holds_later = self._goes_on(earlier.table, first[0])
            if holds_later and any(origin.table == earlier.table and origin is not earlier for origin in between):
                return False
        return not holds_later or GENERATED in earlier.text

    def _rest_of(self, piece: int) -> int:
        """How many more pieces a paragraph of the body has."""
        end = piece + 1
        while self.origins[piece].role == "body" and self.origins[end] is self.origins[piece]:
            end += 1
        return end - piece - 1

    def _goes_on(self, table: int, piece: int) -> bool:
        """Whether a table has text after this piece, which is then within it."""
        return self.table_ends[table] > piece or self.origins[piece].table == table

    def strays(self, steps: list[Step]) -> list[int]:
        """The units that are out of order whichever copy of a repeated text they are taken for."""
        source = self.comparison.source
        copies: dict[str, list[int]] = defaultdict(list)
        for piece in range(self.comparison.required):
            copies[source.keys[piece]].append(piece)
        strays: list[int] = []
        last, twins = (-1, 0), []
        for step in [*steps, (self.comparison.required - 1, -1)]:
            if step[1] >= 0 and len(copies[source.keys[step[0]]]) > 1:
                twins.append(step)
                continue
            if not self.allows(last, step):
                strays.append(step[1])
            elif not all(self.allows(*pair) for pair in pairwise([last, *twins, step])):
                for piece, index in twins:
                    options = copies[source.keys[piece]]
                    at = bisect_left(options, last[0] + 1)
                    near = [*options[at : at + TWIN_REACH], piece, *options[max(0, at - TWIN_REACH) : at][::-1]]
                    fitting = (p for p in near if self.allows(last, (p, index)) and self.allows((p, index), step))
                    copy = next(fitting, None)
                    if self.comparison.units[index].place or len(self.comparison.links[index]) > 1:
                        continue
                    if copy is None:
                        strays.append(index)
                    elif (
                        self.origins[copy].role == "body"
                        or self.origins[copy].table == self.origins[last[0]].table >= 0
                    ):
                        last = copy, index
            last, twins = step, []
        return strays
