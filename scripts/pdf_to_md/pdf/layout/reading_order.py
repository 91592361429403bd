"""Reading order by recursive XY-cut: the page is split at its gutters until every piece reads from the top down.

A white channel is not always a gutter: tabs, hanging numbers and the blanks of a form leave one too. Two kinds of
evidence tell them apart. Columns are filled with lines of prose, and most programs draw one column before the next.
"""

from bisect import insort
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from operator import attrgetter
from statistics import median_low

from pdf_to_md.core.document import Block, Table
from pdf_to_md.core.geometry import Box, union
from pdf_to_md.core.rules import NO, YES, Rules
from pdf_to_md.language.captions import CAPTION
from pdf_to_md.pdf.page_model import Line
from pdf_to_md.pdf.text.prose import FULL_COLUMN_WIDTH, PROSE_LINES, are_columns

# Lengths are in ems of the page's body text.
MIN_GUTTER = 0.6  # under the narrowest gutter in print, since a hyphen or a quotation mark may hang into it
MIN_COLUMN = 3.0  # anything narrower is a column of bullets, numbers or icons, which belong to their rows
OVERRUN = 1.5  # into the next column
SECTION_GAP = 1.0  # white across all columns that may start a new set of them
TIGHT_LEADING = 0.7  # with less white above it, a line goes on from the line before
SIDE_COLUMN = 0.5  # a column of side headings is under this share of the text, across and in the lines it fills
SIDEBAR_GAP = 3.0  # side headings stand further apart than the lines of a sidebar
FULL_LINE = 0.8  # the share of its column that a line of running prose covers

LINE_CORE = 0.2  # this share of a line's height, above and below, may overlap its neighbours
HEADING_LINES = 2  # so few over each column are its heading, not a box of their own
SAME_SIZE = 0.5  # points
MAX_DEPTH = 60  # of cuts within cuts; no page that a person can read needs more


@dataclass(slots=True)
class Item:
    """A line, or a finished block such as a table or a picture, or the column of lines in one box of a slide."""

    box: Box
    content: "Line | Block | Column | Abreast"
    order: int | None = None  # the place in the drawing order, where known
    top: float = field(init=False)  # of its core, which overlaps no neighbour above or below
    bottom: float = field(init=False)

    def __post_init__(self) -> None:
        _, y0, _, y1 = self.box
        content, height = self.content, y1 - y0
        slack = LINE_CORE * min(height, content.size) if isinstance(content, Line) else min(2, height / 4)
        self.top, self.bottom = y0 + slack, y1 - slack


@dataclass(slots=True)
class Column:
    """Items that read from the top down between two edges."""

    items: list[Item]
    frame: Box


@dataclass(slots=True)
class Abreast:
    """Columns that stand side by side, from left to right."""

    columns: list[Column]


@dataclass(slots=True)
class Band:
    """Items that no horizontal cut can part."""

    items: list[Item]
    top: float
    bottom: float


@dataclass(slots=True)
class Channel:
    """White that runs down through the bands from `start` up to `stop`."""

    x0: float
    x1: float
    start: int
    stop: int


def line_item(line: Line) -> Item:
    return Item(line.box, line, line.order)


def lines_of(items: Sequence[Item]) -> list[Line]:
    return [item.content for item in items if isinstance(item.content, Line)]


def bands_of(items: Sequence[Item]) -> list[Band]:
    bands: list[Band] = []
    floor = float("-inf")
    for item in sorted(items, key=attrgetter("top")):
        _, y0, _, y1 = item.box
        if item.top < floor:
            band = bands[-1]
            insort(band.items, item, key=attrgetter("box.x0"))
            band.top, band.bottom, floor = min(band.top, y0), max(band.bottom, y1), max(floor, item.bottom)
        else:
            bands.append(Band([item], y0, y1))
            floor = item.bottom
    return bands


def columns_of(items: Sequence[Item], em: float, right_to_left: bool = False) -> list[Column]:
    """The items as columns, in reading order."""
    if not items:
        return []
    return list(_Cutter(em, right_to_left).cut(bands_of(items), union(item.box for item in items), 0))


def _items(bands: Sequence[Band]) -> list[Item]:
    return [item for band in bands for item in band.items]


def _orders(items: Sequence[Item]) -> list[int]:
    return [item.order for item in items if item.order is not None]


def _drawn_before(first: Sequence[Item], second: Sequence[Item]) -> bool:
    early, late = _orders(first), _orders(second)
    return bool(early and late) and max(early) < min(late)


def _sides(bands: Sequence[Band], x: float) -> tuple[list[Item], list[Item]]:
    items = _items(bands)
    return [i for i in items if i.box.centre[0] < x], [i for i in items if i.box.centre[0] >= x]


def _are_separate(above: tuple[list[Item], list[Item]], below: tuple[list[Item], list[Item]]) -> bool:
    """Whether both columns above were drawn apart from both columns below, or are small print over the body."""
    upper, lower = above[0] + above[1], below[0] + below[1]
    if not all(map(_orders, (*above, *below))):
        return False
    headings = all(len(side) == len(lines_of(side)) <= HEADING_LINES for side in above)
    if not headings and _drawn_before(*above) and (_drawn_before(upper, lower) or _drawn_before(lower, upper)):
        return True
    small = lines_of(upper)
    body = min(median_low([line.size for line in lines_of(side)] or [0]) for side in below)
    return len(small) == len(upper) and max(line.size for line in small) < body - SAME_SIZE


def _gaps(band: Band) -> list[tuple[float, float]]:
    """The white of a band from left to right, that beyond its two ends included."""
    gaps, edge = [], float("-inf")
    for item in band.items:
        if item.box.x0 > edge:
            gaps.append((edge, item.box.x0))
        edge = max(edge, item.box.x1)
    return [*gaps, (edge, float("inf"))]


class Sides:
    """What stands to the left and to the right of a channel."""

    def __init__(self, bands: list[Band], channel: Channel, em: float) -> None:
        self.box = Box(channel.x0, bands[channel.start].top, channel.x1, bands[channel.stop - 1].bottom)
        self.x, self.em = self.box.centre[0], em
        self.left, self.right = self.both = _sides(bands[channel.start : channel.stop], self.x)

    def subject(self) -> tuple[Box, str]:
        return self.box, " | ".join(line.text for side in self.both for line in lines_of(side)[:1])

    def is_caption(self) -> bool:
        return len(self.left) == 1 and any(CAPTION.fullmatch(line.text) for line in lines_of(self.left))

    def read_as_columns(self) -> bool:
        return are_columns(*([line.text for line in lines_of(side)] for side in self.both))

    def is_narrow(self, side: list[Item]) -> bool:
        return max(item.box.width for item in side) < MIN_COLUMN * self.em

    def is_blocks(self, side: list[Item]) -> bool:
        blocks = sum(i.box.area for i in side if i.order is None and i.box.height > MIN_COLUMN * self.em)
        return 2 * blocks > sum(item.box.area for item in side)

    def is_prose(self, side: list[Item]) -> bool:
        widths = sorted(line.box.width for line in lines_of(side))
        if len(widths) < PROSE_LINES:
            return False
        full = sum(width >= FULL_LINE * widths[-2] for width in widths)
        return widths[-2] >= FULL_COLUMN_WIDTH * self.em and full >= max(PROSE_LINES, len(widths) / 3)

    def are_drawn_in_turn(self) -> bool:
        """Tabbed rows cross the channel twice a row; columns once, or twice for each set of them."""
        drawn = sorted((i.order, i.box.x0 < self.x) for i in self.left + self.right if i.order is not None)
        crossings = sum(a[1] != b[1] for a, b in pairwise(drawn))
        few, many = sorted(len(bands_of(side)) for side in self.both)
        return many > 1 and (crossings <= max(1, few - 1) or (crossings <= 2 and few > 1 and many > PROSE_LINES))


IS_GUTTER = Rules[Sides](
    "is a gutter",
    (NO, "one side is empty", lambda s: not all(s.both)),
    (NO, "a caption's number hangs before its words", Sides.is_caption),
    (YES, "the words read as two columns", Sides.read_as_columns),
    (NO, "one side is too narrow", lambda s: any(map(s.is_narrow, s.both))),
    (YES, "one side is mostly tables and pictures", lambda s: any(map(s.is_blocks, s.both))),
    (YES, "both sides are prose", lambda s: all(map(s.is_prose, s.both))),
    (YES, "one side is drawn before the other", Sides.are_drawn_in_turn),
)


@dataclass(slots=True)
class _Cutter:
    em: float
    right_to_left: bool

    def cut(self, bands: list[Band], frame: Box, depth: int) -> Iterator[Column]:
        if not bands:
            return
        gutter = self.best_gutter(bands) if depth < MAX_DEPTH else None
        if gutter is None:
            yield Column(_items(bands), Box(frame.x0, bands[0].top, frame.x1, bands[-1].bottom))
            return
        yield from self.cut(bands[: gutter.start], frame, depth + 1)
        middle = (gutter.x0 + gutter.x1) / 2
        for section in self.sections(bands[gutter.start : gutter.stop], middle):
            sides = _sides(section, middle)
            for side in reversed(sides) if self.right_to_left else sides:
                if side:
                    yield from self.cut(bands_of(side), union(item.box for item in side), depth + 1)
        yield from self.cut(bands[gutter.stop :], frame, depth + 1)

    def best_gutter(self, bands: list[Band]) -> Channel | None:
        channels = [self.trimmed(channel, bands) for channel in self.channels(bands)]
        channels.sort(key=lambda c: (round((bands[c.start].top - bands[c.stop - 1].bottom) / self.em), c.x0 - c.x1))
        return next((c for c in channels if IS_GUTTER.decide(Sides(bands, c, self.em))), None)

    def channels(self, bands: list[Band]) -> list[Channel]:
        """Every gap inside a band, followed down and up for as long as it stays open."""
        least = MIN_GUTTER * self.em
        gaps = [_gaps(band) for band in bands]
        found: list[Channel] = []
        open_here: list[Channel] = []
        for index, row in enumerate(gaps):
            open_here = [channel for channel in open_here if channel.stop > index]
            for x0, x1 in row[1:-1]:
                if x1 - x0 < least or any(x0 <= c.x0 and c.x1 <= x1 for c in open_here):
                    continue
                channel = Channel(x0, x1, index, index + 1)
                while channel.stop < len(bands) and (
                    self.narrow(channel, gaps[channel.stop]) or self.is_overrun(channel, bands[channel.stop])
                ):
                    channel.stop += 1
                while channel.start and self.narrow(channel, gaps[channel.start - 1]):
                    channel.start -= 1
                found.append(channel)
                open_here.append(channel)
        return found

    def narrow(self, channel: Channel, gaps: list[tuple[float, float]]) -> bool:
        """Fit the channel through the next band, if it can pass."""
        shared = ((max(x0, channel.x0), min(x1, channel.x1)) for x0, x1 in gaps)
        x0, x1 = max(shared, key=lambda gap: gap[1] - gap[0])
        if x1 - x0 < MIN_GUTTER * self.em:
            return False
        channel.x0, channel.x1 = x0, x1
        return True

    def is_overrun(self, channel: Channel, band: Band) -> bool:
        """Whether all that blocks a gutter is a formula or an address a little too wide for its column."""
        if channel.stop - channel.start < PROSE_LINES or channel.x1 - channel.x0 > MIN_COLUMN * self.em:
            return False
        overhangs = [
            sorted((channel.x0 - item.box.x0, item.box.x1 - channel.x1))
            for item in band.items
            if item.box.x0 < channel.x1 - 1 and channel.x0 + 1 < item.box.x1
        ]
        return all(little < OVERRUN * self.em and much > FULL_COLUMN_WIDTH * self.em for little, much in overhangs)

    def trimmed(self, channel: Channel, bands: list[Band]) -> Channel:
        """Without the short lines at either end that belong to the full-width text above or below."""
        middle = (channel.x0 + channel.x1) / 2
        start, stop = channel.start, channel.stop
        both = [i for i in range(start, stop) if bands[i].items[0].box.x0 < middle <= bands[i].items[-1].box.x0]
        if not both:
            return channel
        first, second = _sides(bands[both[0] : both[-1] + 1], middle)[:: -1 if self.right_to_left else 1]

        def drawn_late(band: Band) -> bool:
            return _drawn_before(second, band.items) and not _drawn_before(second, first)

        while start < both[0]:
            band = bands[start]
            in_second = (band.items[0].box.x0 >= middle) != self.right_to_left
            goes_on = start > 0 and band.top - bands[start - 1].bottom < TIGHT_LEADING * self.em
            if not (_drawn_before(band.items, first) if in_second else goes_on or drawn_late(band)):
                break
            start += 1
        while stop - 1 > both[-1]:
            band = bands[stop - 1]
            in_first = (band.items[0].box.x0 < middle) != self.right_to_left
            if not (in_first and drawn_late(band)):
                break
            stop -= 1
        if stop < channel.stop and bands[stop].top - bands[stop - 1].bottom < TIGHT_LEADING * self.em:
            stop = channel.stop
        return Channel(channel.x0, channel.x1, start, stop)

    def sections(self, bands: list[Band], x: float) -> Iterator[list[Band]]:
        """Sets of columns that stand one above the other, as the boxes of a slide do."""
        start = 0
        heads = self.side_heads(bands, x)
        for index in range(1, len(bands)):
            apart = bands[index].top - bands[index - 1].bottom >= SECTION_GAP * self.em
            if index in heads or (apart and _are_separate(_sides(bands[start:index], x), _sides(bands[index:], x))):
                yield bands[start:index]
                start = index
        yield bands[start:]

    def side_heads(self, bands: list[Band], x: float) -> set[int]:
        """The bands where a heading, a remark or a portrait starts in a narrow, mostly empty column before the text."""
        first, second = _sides(bands, x)[:: -1 if self.right_to_left else 1]
        margin, text = union(item.box for item in first), union(item.box for item in second)
        filled = sum(b.bottom - b.top for b in bands_of([item for item in first if isinstance(item.content, Line)]))
        if margin.width > SIDE_COLUMN * text.width or filled > SIDE_COLUMN * text.height:
            return set()
        own_rows = bands_of(first)
        unbroken = all(below.top - above.bottom < SIDEBAR_GAP * self.em for above, below in pairwise(own_rows))
        if unbroken and len(own_rows) > 2 * PROSE_LINES and _drawn_before(first, second):
            return set()  # a sidebar, with a text of its own
        if any(isinstance(item.content, Table) for item in first):
            return set()
        leading = median_low([below.top - above.bottom for above, below in pairwise(bands_of(second))] or [0])
        white = max(TIGHT_LEADING * self.em / 2, min(leading + SAME_SIZE, SECTION_GAP * self.em))
        size = max([self.em, *(line.size for line in lines_of(first))])
        heads, bottom = set(), float("-inf")
        for index, band in enumerate(bands):
            own = [item.box for item in band.items if (item.box.x0 < x) != self.right_to_left]
            if own:
                after_white = index > 0 and band.top - bands[index - 1].bottom > white
                if after_white and min(box.y0 for box in own) - bottom > SECTION_GAP * size:
                    heads.add(index)
                bottom = max(box.y1 for box in own)
        return heads
