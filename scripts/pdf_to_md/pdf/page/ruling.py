"""The straight lines that a reader sees on a page: strokes, thin fills and the edges of shaded areas."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from pdf_to_md.core.geometry import Box, Rect
from pdf_to_md.pdf.page.drawn_paths import (
    RULE_THICKNESS,
    Drawing,
    clipped,
    is_rounded_box,
    is_shade,
    parts_of,
    with_clips,
)
from pdf_to_md.pdf.page_model import Snapshot, once_a_page

SAME_LINE = 1.0  # pieces that lie this near across their length are one line
DASH_GAP = 2.6  # pieces of one line, such as dashes, lie at most this far apart along it
MIN_LENGTH = 5.0  # shorter strokes are ticks and parts of drawn letters
REACH = 3.0  # lines this near meet, and the two strokes of a double border count as one
MOSTLY = 0.7  # a line that covers this share of a cell's side is its border
BORDER_PARTS = 10  # four sides, four corners, and what closes the path; finer curves are decoration
MAX_SHADES = 1500  # more rectangles of one colour are a picture


class Rule(NamedTuple):
    at: float  # y of a horizontal line, x of a vertical one
    start: float
    end: float


@dataclass(slots=True)
class Parallels:
    """Parallel lines, sorted by position."""

    lines: list[Rule]

    def between(self, low: float, high: float) -> list[Rule]:
        return self.lines[bisect_left(self.lines, (low,)) : bisect_left(self.lines, (high,))]

    def cover(self, low: float, high: float, start: float, end: float) -> bool:
        """Whether the lines that lie from `low` to `high` run along most of the stretch from `start` to `end`."""
        length = 0.0
        for _, first, last in self.between(low, high):
            if first < end and start < last:
                length += (end if end < last else last) - (start if start > first else first)
        return length > 0 and length >= MOSTLY * (end - start)

    def border(self, at: float, start: float, end: float) -> bool:
        return self.cover(at - REACH, at + REACH + 0.1, start, end)


@dataclass(slots=True)
class Ruling:
    across: Parallels
    down: Parallels
    curves: list[Box]  # of the paths that bend or slant, as those of a chart do

    def encloses(self, box: Box) -> bool:
        return all(self.across.border(y, box.x0, box.x1) for y in (box.y0, box.y1)) and all(
            self.down.border(x, box.y0, box.y1) for x in (box.x0, box.x1)
        )


def read_ruling(snapshot: Snapshot, sides_of: Box | None = None) -> Ruling:
    """The page's lines; or, far sooner, just those that reach the sides of a box or lie beyond them."""
    across: list[tuple[float, float, float]] = []
    down: list[tuple[float, float, float]] = []
    curves = []
    shades = defaultdict(list)
    bars: list[Rect] = [image.box for image in snapshot.images]  # dotted borders are often thin pictures
    paths = _reaching_sides(snapshot.drawings, sides_of) if sides_of else snapshot.drawings
    for path, clip in with_clips(paths, snapshot.box):
        rects, segments, bends = parts_of(path["items"])
        if bends and _is_a_border(Box(*path["rect"]), segments, bends):
            rects, segments, bends = [path["rect"]], [], 0
        elif bends:
            curves.append(Box(*path["rect"]))
        if "s" in path["type"]:
            for x0, y0, x1, y1 in rects:
                segments += [(x0, y0, x1, y0), (x0, y1, x1, y1), (x0, y0, x0, y1), (x1, y0, x1, y1)]
            bars += [clipped(segment, clip, SAME_LINE) for segment in segments]
        if "f" in path["type"] and path.get("fill") and path.get("fill_opacity", 1):
            x0, y0, x1, y1 = path["rect"]
            if min(x1 - x0, y1 - y0) <= RULE_THICKNESS and len(rects) < 2:
                rects = [(x0, y0, x1, y1)]  # whatever its ends look like: browsers mitre their borders
            elif segments and not bends and "s" not in path["type"]:
                bars += [clipped(s, clip, SAME_LINE) for s in segments] if len(segments) > 4 else []
                rects += [(x0, y0, x1, y1)] if len(segments) <= 4 else []
            for rect in rects:
                x0, y0, x1, y1 = rect = clipped(rect, clip, SAME_LINE)
                if min(x1 - x0, y1 - y0) <= RULE_THICKNESS:
                    bars.append(rect)
                elif is_shade(path):
                    shades[tuple(path["fill"])].append(rect)
    for x0, y0, x1, y1 in bars:
        if 0 <= y1 - y0 <= RULE_THICKNESS and x1 - x0 >= (y1 - y0) / 2:
            across.append(((y0 + y1) / 2, x0, x1))
        if 0 <= x1 - x0 <= RULE_THICKNESS and y1 - y0 >= (x1 - x0) / 2:
            down.append(((x0 + x1) / 2, y0, y1))
    for rects in shades.values():
        if len(rects) <= MAX_SHADES:
            across += _outline(rects)
            down += _outline([(y0, x0, y1, x1) for x0, y0, x1, y1 in rects])
    return Ruling(_merged(across), _merged(down), curves)


def _is_a_border(box: Box, sides: list[Rect], bends: int) -> bool:
    """A rounded box rules a table only where it is mostly straight, as a button or a badge is not."""
    straight = sum(x1 - x0 + y1 - y0 for x0, y0, x1, y1 in sides)
    is_plain = len(sides) > 2 and bends + len(sides) <= BORDER_PARTS
    return is_plain and is_rounded_box(box, sides, bends) and straight > 2 * MOSTLY * (box.width + box.height)


def _reaching_sides(paths: list[Drawing], box: Box) -> list[Drawing]:
    left, _, right, _ = box.grown(-2 * REACH)
    _, top, _, foot = box.grown(2 * REACH)
    return [
        path
        for path in paths
        if not (r := path.get("rect")) or ((r[0] < left or r[2] > right) and r[3] > top and r[1] < foot)
    ]


def _outline(rects: list[Rect]) -> list[tuple[float, float, float]]:
    """The tops and bottoms where one colour ends. Word paints a shaded cell in many pieces that touch or overlap."""
    rects = sorted(set(rects), key=lambda rect: rect[1])
    tops = [rect[1] for rect in rects]
    tallest = max(rect[3] - rect[1] for rect in rects)
    edges = []
    for x0, y0, x1, y1 in rects:
        for y, beyond in ((y0, y0 - SAME_LINE / 2), (y1, y1 + SAME_LINE / 2)):
            near = rects[bisect_left(tops, beyond - tallest) : bisect_right(tops, beyond)]
            start = x0
            for left, right in sorted((r[0], r[2]) for r in near if r[3] >= beyond and r[0] < x1 and r[2] > x0):
                if left - start > SAME_LINE:
                    edges.append((y, start, left))
                start = max(start, right)
            if x1 - start > SAME_LINE:
                edges.append((y, start, x1))
    return edges


def _merged(pieces: list[tuple[float, float, float]]) -> Parallels:
    pieces.sort()
    rules = []
    first = 0
    while first < len(pieces):
        last = bisect_left(pieces, (pieces[first][0] + SAME_LINE,), first + 1)
        run = sorted((start, end, at) for at, start, end in pieces[first:last])
        low, high, position = run[0]
        for start, end, at in run:
            if start > high + DASH_GAP:
                rules.append(Rule(position, low, high))
                low, high, position = start, end, at
            elif end > high:
                high = end
        rules.append(Rule(position, low, high))
        first = last
    return Parallels(sorted(rule for rule in rules if rule.end - rule.start >= MIN_LENGTH))


@once_a_page
def ruling_of(snapshot: Snapshot) -> Ruling:
    return read_ruling(snapshot)
