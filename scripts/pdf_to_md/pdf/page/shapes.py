"""A page's vector drawings, sorted into those that make a figure and those that only rule or shade it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median_low
from typing import Any

from pdf_to_md.core.geometry import Box, union
from pdf_to_md.pdf.page.drawn_paths import (
    LONGEST_DOT,
    MAX_SLANT,
    RULE_THICKNESS,
    clipped,
    is_rounded_box,
    is_shade,
    parts_of,
    with_clips,
)
from pdf_to_md.pdf.page_model import Snapshot, Span, once_a_page

SQUARISH = 1.5  # a mark that is no longer than this many times its thickness is a bullet, not a rule
MIN_BARS = 3
BAR_SPREAD = 3.5  # widths from one bar to the next; the header rows of several tables lie further apart
INTRICATE_PARTS = 12  # more segments than any arrow, bracket or rounded box has


@dataclass(slots=True)
class Shapes:
    art: list[Box] = field(default_factory=list)  # curves, slanted lines and the bars of charts
    intricate: list[Box] = field(default_factory=list)  # the art that is a figure on its own, such as a plotted line
    panels: list[Box] = field(default_factory=list)  # boxes, square or rounded
    rules: list[Box] = field(default_factory=list)


@once_a_page
def shapes_of(snapshot: Snapshot) -> Shapes:
    shapes = Shapes()
    filled: dict[Box, object] = {}
    for drawing, clip in with_clips(snapshot.drawings, snapshot.box):
        kind, (x0, y0, x1, y1) = drawing["type"], clipped(drawing["rect"], clip)
        if x0 <= x1 and y0 <= y1 and (kind != "f" or is_shade(drawing)):
            box, parts = Box(x0, y0, x1, y1), drawing["items"]
            thickness, length = sorted((x1 - x0, y1 - y0))
            if thickness <= RULE_THICKNESS and length > max(LONGEST_DOT, SQUARISH * thickness):
                shapes.rules.append(box)
            elif length <= LONGEST_DOT and (not thickness or parts[0][0] == "re"):
                continue  # one dash of a dotted rule
            elif _is_art(parts, box):
                shapes.art.append(box)
                if len(parts) > INTRICATE_PARTS:
                    shapes.intricate.append(box)
            elif thickness > LONGEST_DOT:
                shapes.panels.append(box)
                if kind != "s":
                    several = len(parts) > 1 and all(part[0] == "re" for part in parts)
                    filled |= dict.fromkeys(
                        [Box(*part[1]) for part in parts] if several else [box], drawing.get("fill")
                    )
    shapes.rules += [i.box for i in snapshot.images if i.box.height < 1 < i.box.width]  # as dvips draws them
    level_bars = ([*map(_transposed, row)] for row in _bars(map(_transposed, filled)))
    for row in (*_bars(filled), *level_bars):
        if not _are_cells(row, filled, snapshot.spans):
            shapes.art += [*row, union(row)]
    return shapes


def _are_cells(row: list[Box], filled: dict[Box, object], spans: list[Span]) -> bool:
    """Shaded cells hold words, or touch more shade of their colour."""
    words = [span.box.centre for span in spans if any(map(str.isalpha, span.text))]

    def is_cell(box: Box) -> bool:
        colour, around = filled[box], box.grown(0.5)
        touches = (other for other, fill in filled.items() if fill == colour and around.overlap(other))
        return any(box.holds(*word) for word in words) or any(not box.holds_centre(other) for other in touches)

    sample = row[: MIN_BARS + 2]
    return 2 * sum(map(is_cell, sample)) >= len(sample)


def _transposed(box: Box) -> Box:
    return Box(box.y0, box.x0, box.y1, box.x1)


def _is_art(parts: list[Any], box: Box) -> bool:
    # A plotted line may move in tiny steps, each of which would pass for level.
    _, sides, bends = parts_of(parts, MAX_SLANT if len(parts) <= INTRICATE_PARTS else MAX_SLANT / 100)
    return bends > 0 and not is_rounded_box(box, sides, bends)


def _bars(boxes: Iterable[Box]) -> Iterator[list[Box]]:
    """Upright bars: equally wide, apart, on one base and of several heights, as the cells of a table never are."""
    bases: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)
    for box in boxes:
        bases[0, round(box.y0)].append(box)
        bases[1, round(box.y1)].append(box)
    for row in bases.values():
        if len(row) < MIN_BARS:
            continue
        width = median_low(box.width for box in row)
        row = [box for box in row if abs(box.width - width) <= 1]
        heights = len({round(box.height) for box in row})
        steps = sorted(b - a for a, b in pairwise(sorted({round(box.x0) for box in row})))
        if min(heights, len(steps) + 1) >= MIN_BARS and steps[-1] > width + 2:
            even = heights > 2 * MIN_BARS and median_low(steps) - steps[0] <= 2
            if steps[0] >= width - 2 and (even or sum(steps) < BAR_SPREAD * width * len(steps)):
                yield row
