"""The axes of charts: numbers at equal distances that differ by equal steps."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import isclose
from typing import TypeVar

from pdf_to_md.pdf.page_model import Line, Span

MIN_TICKS = 4
SPACING_SLACK = 0.1  # of the distance between two ticks
EDGE_STEP = 3.0  # points; ticks that end within one such step stand in a column
TICK = re.compile(r"[$€£₩]?(?P<minus>[-−–(△])?[$€£₩]?(?P<digits>\d[\d,]*(?:\.\d+)?)\)? ?[%xXkKM배]?")

Piece = TypeVar("Piece", Span, Line)


def tick_value(text: str) -> float | None:
    tick = TICK.fullmatch(text.strip())
    return float(tick["digits"].replace(",", "")) * (-1 if tick["minus"] else 1) if tick else None


def upright_axes(pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    """Each from the top down. Its numbers fall, which those of a list or of a table's rows seldom do."""
    columns: defaultdict[tuple[int, int], list[tuple[float, float, Piece]]] = defaultdict(list)
    for piece in pieces:
        if (value := tick_value(piece.text)) is not None:
            for side in (0, 2):  # a left axis is set flush right, and a right one flush left
                for shift in (0, 1):
                    place = (piece.box[side] / EDGE_STEP + shift / 2) // 1
                    columns[side + shift, int(place)].append((piece.baseline, value, piece))
    taken: set[int] = set()
    for column in sorted(columns.values(), key=len, reverse=True):
        if len(column) < MIN_TICKS:
            break
        column.sort(key=lambda tick: tick[0])
        steps = (round(upper[1] - lower[1], 6) for upper, lower in pairwise(column))
        start = 0
        for falls, same in groupby(steps):
            end = start + len(list(same))
            ticks, start = [piece for _, _, piece in column[start : end + 1]], end
            gaps = [lower.baseline - upper.baseline for upper, lower in pairwise(ticks)]
            is_even = min(gaps) > 0 and isclose(min(gaps), max(gaps), rel_tol=SPACING_SLACK)
            if falls > 0 and len(ticks) >= MIN_TICKS and is_even and taken.isdisjoint(map(id, ticks)):
                taken.update(map(id, ticks))
                yield ticks
