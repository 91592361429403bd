"""Finds a cell's text on its page as lines that stand one under another."""

from collections.abc import Iterator

from pdf_to_md.geometry import Box
from pdf_to_md.verify.comparison import Comparison
from pdf_to_md.verify.thresholds import HEADER_LINES


def stacks_of(comparison: Comparison, unit: int, page: int) -> Iterator[list[int]]:
    """Each run of whole pieces that spells the unit from the top down."""
    key, keys, pieces = comparison.output.keys[unit], comparison.source.keys, comparison.pieces
    parts = [piece for own in comparison.pieces_on(page) for piece in own if keys[piece] and keys[piece] in key]
    for first in parts:
        stack, spelt = [first], keys[first]
        while key.startswith(spelt) and spelt != key and len(stack) < HEADER_LINES:
            last = pieces[stack[-1]].box
            below = (p for p in parts if key.startswith(keys[p], len(spelt)) and _is_next_line(last, pieces[p].box))
            if (following := next(below, None)) is None:
                break
            stack.append(following)
            spelt += keys[following]
        if spelt == key:
            yield stack


def _is_next_line(line: Box, other: Box) -> bool:
    return line.centre[1] < other.y0 < line.y1 + line.height and other.x0 < line.x1 and line.x0 < other.x1
