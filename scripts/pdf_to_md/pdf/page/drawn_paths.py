"""The paths that a page draws, as far as they show, and what makes one of them a rule or a box."""

from collections.abc import Iterable, Iterator
from typing import Any

from pdf_to_md.core.geometry import Box, Rect

Drawing = dict[str, Any]  # as MuPDF's get_cdrawings gives it

RULE_THICKNESS = 3.2  # points; a thicker fill is a shaded area, since the heaviest usual border is 3 pt
LONGEST_DOT = 2.5  # points, and so is the widest gap between two dots of a line
MAX_SLANT = 0.8  # points by which the ends of a level line may differ
WHITE = 0.985  # paler than any shade that a reader can see
CORNER_CURVES = 8  # at most two to a corner
STRAIGHT_SHARE = 0.5  # of its width, along which a rounded box has a straight side


def with_clips(drawings: Iterable[Drawing], page: Rect) -> Iterator[tuple[Drawing, Rect]]:
    """Each painted path, and the area in which it shows."""
    clips = [page]
    for path in drawings:
        del clips[path["level"] + 1 :]
        if path["type"] == "clip":
            clips.append(clipped(path["scissor"], clips[-1]))
        elif path["type"] == "group":
            clips.append(clips[-1])
        else:
            yield path, clips[-1]


def clipped(rect: Rect, clip: Rect, slack: float = 0.0) -> Rect:
    """The part inside the clip; inside out when there is none."""
    x0, y0, x1, y1 = rect
    left, top, right, bottom = clip
    if left <= x0 and top <= y0 and x1 <= right and y1 <= bottom:
        return rect
    return max(x0, left - slack), max(y0, top - slack), min(x1, right + slack), min(y1, bottom + slack)


def is_shade(path: Drawing) -> bool:
    """Whether its fill shows on white paper."""
    return path.get("fill_opacity") != 0 and min(path.get("fill") or (0,)) < WHITE


def parts_of(items: list[tuple[Any, ...]], slant: float = MAX_SLANT) -> tuple[list[Rect], list[Rect], int]:
    """A path's rectangles, its level and upright segments, and how many parts bend or slant."""
    rects, segments, bends = [], [], 0
    for item in items:
        if item[0] == "l":
            (x0, y0), (x1, y1) = item[1:3]
            if -slant < y1 - y0 < slant or -slant < x1 - x0 < slant:
                segments.append(_ordered(x0, y0, x1, y1))
            else:
                bends += 1
        elif item[0] == "re":
            rects.append(_ordered(*item[1]))
        elif item[0] == "qu" and min(abs(item[1][0][axis] - item[1][1][axis]) for axis in (0, 1)) < slant:
            rects.append(_ordered(*item[1][0], *item[1][3]))
        else:
            bends += 1
    return rects, segments, bends


def is_rounded_box(box: Box, sides: list[Rect], bends: int) -> bool:
    level = [x1 - x0 for x0, y0, x1, y1 in sides if y1 - y0 < MAX_SLANT]
    return bends <= CORNER_CURVES and bends + len(sides) > 4 and max(level, default=0) >= STRAIGHT_SHARE * box.width


def _ordered(x0: float, y0: float, x1: float, y1: float) -> Rect:
    if x1 < x0:
        x0, x1 = x1, x0
    return (x0, y0, x1, y1) if y0 <= y1 else (x0, y1, x1, y0)
