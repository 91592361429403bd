"""A page's vector drawings, sorted into those that make a figure and those that only rule or shade it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median_low
from typing import Any

from pdf_to_md.core.geometry import Box, union
from pdf_to_md.pdf.page_model import Snapshot, Span, once_a_page

RULE_THICKNESS = 2.5  # points; a thicker rectangle is a panel or a bar
SLANT = 1.0  # a line that runs this many points both across and down is neither a rule nor a rounding error
CORNER_SHARE = 0.5  # a rounded box has straight sides along at least this share of its width
MIN_BARS = 3
BAR_SPREAD = 3.5  # widths from one bar to the next; the header rows of several tables lie further apart
INTRICATE_PARTS = 12  # more segments than any arrow, bracket or rounded box has
WHITE = 0.97  # a fill as light as this does not show on paper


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
    clips = [(-1, (0.0, 0.0, snapshot.width, snapshot.height))]
    for drawing in snapshot.drawings:
        kind, level = drawing["type"], drawing.get("level", 0)
        while clips[-1][0] >= level:
            clips.pop()
        if kind == "group":
            continue
        x0, y0, x1, y1 = drawing["scissor" if kind == "clip" else "rect"]
        left, top, right, bottom = clips[-1][1]
        x0, y0, x1, y1 = max(x0, left), max(y0, top), min(x1, right), min(y1, bottom)
        if kind == "clip":
            clips.append((level, (x0, y0, x1, y1)))
        elif x0 <= x1 and y0 <= y1 and (kind != "f" or _shows(drawing)):
            box, parts = Box(x0, y0, x1, y1), drawing["items"]
            if x1 - x0 <= RULE_THICKNESS < y1 - y0 or y1 - y0 <= RULE_THICKNESS < x1 - x0:
                shapes.rules.append(box)
            elif x1 - x0 <= RULE_THICKNESS and (x0 == x1 or y0 == y1 or parts[0][0] == "re"):
                continue  # one dash of a dotted rule
            elif _is_art(parts, box):
                shapes.art.append(box)
                if len(parts) > INTRICATE_PARTS:
                    shapes.intricate.append(box)
            elif min(x1 - x0, y1 - y0) > RULE_THICKNESS:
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


def _shows(drawing: dict[str, Any]) -> bool:
    return drawing.get("fill_opacity") != 0 and min(drawing.get("fill") or (0,)) < WHITE


def _is_art(parts: list[Any], box: Box) -> bool:
    curves, straight = 0, 0.0
    slant = SLANT if len(parts) <= INTRICATE_PARTS else SLANT / 100  # a plotted line may move in tiny steps
    for part in parts:
        if part[0] == "c":
            curves += 1
        elif part[0] == "l":
            across, down = abs(part[1][0] - part[2][0]), abs(part[1][1] - part[2][1])
            if across > slant and down > slant:
                curves += 1
            elif down <= slant:
                straight = max(straight, across)
    rounded_box = curves <= 8 and straight >= CORNER_SHARE * box.width and len(parts) > 4
    return curves > 0 and not rounded_box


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
