"""Rectangles on a page, in points, with y growing downward."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple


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

    def overlap(self, other: "Box") -> float:
        """The area that the two share."""
        x0, y0, x1, y1 = self
        left, top, right, bottom = other
        if top >= y1 or bottom <= y0 or left >= x1 or right <= x0:
            return 0.0
        width, height = min(x1, right) - max(x0, left), min(y1, bottom) - max(y0, top)
        return width * height if width > 0 and height > 0 else 0.0

    def grown(self, margin: float) -> "Box":
        return Box(self.x0 - margin, self.y0 - margin, self.x1 + margin, self.y1 + margin)


# For the loops that meet every word: this runs no Python code, and takes half the time of Box(...).
as_box: Callable[[tuple[float, float, float, float]], Box] = partial(tuple.__new__, Box)


def union(boxes: Iterable[tuple[float, float, float, float]]) -> Box:
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return as_box((min(x0), min(y0), max(x1), max(y1)))
