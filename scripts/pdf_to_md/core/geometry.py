"""Rectangles on a page, in points, with y growing downward."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

Rect = tuple[float, float, float, float]
BAND = 16.0  # points; boxes are indexed by bands about a line high, so that a span meets only its own row of cells
LAST_BAND = 1000  # a PDF page is at most 14,400 points high; a box may be unbounded

Matrix = tuple[float, ...]


class Box(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def area(self) -> float:
        return max(0.0, self.x1 - self.x0) * max(0.0, self.y1 - self.y0)

    @property
    def centre(self) -> tuple[float, float]:
        return (self.x0 + self.x1) / 2, (self.y0 + self.y1) / 2

    def holds(self, x: float, y: float) -> bool:
        return self.x0 <= x <= self.x1 and self.y0 <= y <= self.y1

    def holds_centre(self, other: Rect) -> bool:
        return self.x0 <= (other[0] + other[2]) / 2 <= self.x1 and self.y0 <= (other[1] + other[3]) / 2 <= self.y1

    def gap_across(self, other: "Box") -> float:
        """The white between the two from left to right; negative where one stands over the other."""
        return max(other.x0 - self.x1, self.x0 - other.x1)

    def overlap(self, other: "Box") -> float:
        """The area that the two share."""
        x0, y0, x1, y1 = self
        left, top, right, bottom = other
        if top >= y1 or bottom <= y0 or left >= x1 or right <= x0:
            return 0.0
        width, height = min(x1, right) - max(x0, left), min(y1, bottom) - max(y0, top)
        return width * height if width > 0 and height > 0 else 0.0

    def within(self, room: "Box") -> "Box":
        """The part of it that lies there, which has no area if none does."""
        return Box(max(self.x0, room.x0), max(self.y0, room.y0), min(self.x1, room.x1), min(self.y1, room.y1))

    def grown(self, margin: float) -> "Box":
        return Box(self.x0 - margin, self.y0 - margin, self.x1 + margin, self.y1 + margin)


NO_BOX = Box(0, 0, 0, 0)
# For the loops that meet every word: this runs no Python code, and takes half the time of Box(...).
as_box: Callable[[Rect], Box] = partial(tuple.__new__, Box)


def union(boxes: Iterable[Rect]) -> Box:
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return as_box((min(x0), min(y0), max(x1), max(y1)))


class BoxIndex:
    """Boxes by the bands that they cross, so that a search meets only its own rows."""

    def __init__(self, boxes: Sequence[Rect]) -> None:
        self.boxes = boxes
        self.bands: defaultdict[int, list[int]] = defaultdict(list)
        for index, box in enumerate(boxes):
            for band in range(band_of(box[1]), band_of(box[3]) + 1):
                self.bands[band].append(index)

    def across(self, top: float, bottom: float) -> list[int]:
        return sorted({index for band in range(band_of(top), band_of(bottom) + 1) for index in self.bands[band]})

    def overlapping(self, box: Box) -> list[int]:
        x0, y0, x1, y1 = box
        near = self.across(y0, y1)
        return [i for i in near if (b := self.boxes[i])[0] < x1 and b[2] > x0 and b[1] < y1 and b[3] > y0]


def band_of(y: float) -> int:
    return 0 if y < 0 else int(y / BAND) if y < BAND * LAST_BAND else LAST_BAND


def turned(box: Rect, matrix: Matrix) -> Box:
    a, b, c, d, e, f = matrix
    x0, y0, x1, y1 = box
    left, right = (x0 * a, x1 * a) if a > 0 else (x1 * a, x0 * a)
    left, right = (left + y0 * c, right + y1 * c) if c > 0 else (left + y1 * c, right + y0 * c)
    top, bottom = (x0 * b, x1 * b) if b > 0 else (x1 * b, x0 * b)
    top, bottom = (top + y0 * d, bottom + y1 * d) if d > 0 else (top + y1 * d, bottom + y0 * d)
    return Box(left + e, top + f, right + e, bottom + f)


@dataclass(slots=True)
class Cluster:
    box: Box
    members: list[Box]


def clusters_of(boxes: Sequence[Box], gap: float) -> list[Cluster]:
    """Boxes gathered until no two gatherings come within `gap` of each other."""
    clusters = [Cluster(box, [box]) for box in boxes]
    while True:
        merged = _sweep(clusters, gap)
        if len(merged) == len(clusters):
            return merged
        clusters = merged


def _sweep(clusters: list[Cluster], gap: float) -> list[Cluster]:
    passed: list[Cluster] = []
    active: list[Cluster] = []
    for cluster in sorted(clusters, key=lambda c: c.box.y0):
        x0, y0, x1, y1 = cluster.box
        apart = []
        for other in active:
            left, top, right, bottom = other.box
            if bottom + gap < y0:
                passed.append(other)
            elif left - gap <= x1 and x0 <= right + gap:
                x0, x1, y1 = min(x0, left), max(x1, right), max(y1, bottom)
                other.box = Box(x0, min(top, cluster.box.y0), x1, y1)
                other.members += cluster.members
                cluster = other
            else:
                apart.append(other)
        active = [*apart, cluster]
    return passed + active
