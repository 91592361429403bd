"""The one definition of a row: the text that shares a baseline."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Protocol, TypeVar

SAME_ROW = 0.5  # ems between two baselines; a cell centred beside two lines lies further off
SCRIPT_ROW = 0.6  # a raised or lowered mark may lie this far off
MARK_SIZE = 0.8  # of the type beside it, at most


class Printed(Protocol):
    @property
    def baseline(self) -> float: ...
    @property
    def size(self) -> float: ...


P = TypeVar("P", bound=Printed)


def is_mark_size(size: float, beside: float) -> bool:
    return size < MARK_SIZE * beside


def share_a_row(a: Printed, b: Printed) -> bool:
    small, large = (a.size, b.size) if a.size < b.size else (b.size, a.size)
    return abs(a.baseline - b.baseline) < (SCRIPT_ROW if is_mark_size(small, large) else SAME_ROW) * large


def in_rows(texts: Iterable[P], fits: Callable[[list[P], P], bool] | None = None) -> list[list[P]]:
    """From the top down. The largest type of a row gives its baseline. `fits` may keep a text out of a row."""
    rows: list[list[P]] = []
    main = None
    for text in sorted(texts, key=attrgetter("baseline")):
        if main and share_a_row(main, text) and (not fits or fits(rows[-1], text)):
            rows[-1].append(text)
            main = text if text.size > main.size else main
        else:
            rows.append([main := text])
    return rows
