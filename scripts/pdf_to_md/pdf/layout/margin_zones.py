"""What stands around the body of one page. Whether it is running text, only the other pages can tell."""

from dataclasses import dataclass, field
from itertools import pairwise

from pdf_to_md.core.geometry import Box, union
from pdf_to_md.pdf.layout.reading_order import Band, Item, bands_of, lines_of
from pdf_to_md.pdf.page.shapes import shapes_of
from pdf_to_md.pdf.page_model import Line, Snapshot, Span
from pdf_to_md.pdf.text.lines import build_lines

MARGIN_SHARE = 0.14  # of the page, at each edge
MARGIN_ROWS = 3
EDGE_SHARE = 0.045  # of the page's height: half an inch, which printers leave free of all but a header
EDGE_PIECES = 3  # at the left, in the middle and at the right
MARGIN_GAP = 0.8  # ems of white between a margin's text and the body, at the least
GAP_RATIO = 1.5  # that white is also at least this many times the white between the body's lines
RULE_SHARE = 0.6  # of the page's width; a rule this long stands in for half of that white
TAB_SHARE = 0.11  # of the page's width
TAB_WIDTH = 3.0  # ems; a thumb tab holds a letter or two a line
WATERMARK_SIZE = 2.0  # ems; the slanted labels of a chart are smaller
FAINT, PALE = 0.5, 170  # the most opacity, or the least of red, green and blue, that lets the body be read through it
CROSSED_LINES = 3  # a pale chapter number may lie behind a title of two
SLANT = 0.2  # the sine of the least angle at which text counts as slanted


@dataclass(slots=True)
class Zones:
    body: list[Item]
    head: list[Item] = field(default_factory=list)
    foot: list[Item] = field(default_factory=list)
    sides: list[Item] = field(default_factory=list)


def split_watermark(spans: list[Span], em: float) -> tuple[list[Span], list[Span]]:
    """Large words that are slanted, or pale and laid across the body text, and the rest."""

    def is_stamped(span: Span) -> bool:
        if min(map(abs, span.direction)) > SLANT:
            return True
        pale = 0 < span.opacity <= FAINT or min(span.color.to_bytes(3)) >= PALE
        crossed = (
            s
            for s in spans
            if s.size < WATERMARK_SIZE * em and s.color != span.color and span.box.overlap(s.box) > s.box.area / 10
        )
        return pale and len({round(s.baseline) for s in crossed}) >= CROSSED_LINES

    return _split(spans, [span for span in spans if span.size >= WATERMARK_SIZE * em and is_stamped(span)])


def split_stamps(spans: list[Span], snapshot: Snapshot) -> tuple[list[Span], list[Span]]:
    """Text that runs up or down a side margin, clear of the body and of any table, and the rest."""
    left, right = MARGIN_SHARE * snapshot.width, (1 - MARGIN_SHARE) * snapshot.width
    turned = [s for s in spans if s.direction[1] and (s.box.x1 < left or s.box.x0 > right)]
    level = [s.box for s in spans if not s.direction[1] and left <= s.box.x1 and s.box.x0 <= right] if turned else []
    rules = shapes_of(snapshot).rules

    def is_clear(box: Box) -> bool:
        beside = [
            other for other in (*level, *rules) if other.y0 - box.width < box.y1 and box.y0 < other.y1 + box.width
        ]
        return not any(other.gap_across(box) < 0 for other in beside)

    return _split(spans, [span for span in turned if level and is_clear(span.box) and not _is_boxed(span.box, rules)])


def split_edge_rows(spans: list[Span], snapshot: Snapshot) -> tuple[list[Span], list[Span]]:
    """A short row by itself at the very top or foot, which no table may take for one of its own, and the rest."""
    chosen: list[Span] = []
    edge = EDGE_SHARE * snapshot.height
    for outer in ([s for s in spans if s.box.y1 < edge], [s for s in spans if s.box.y0 > snapshot.height - edge]):
        if outer and len(build_lines(outer, snapshot)) <= EDGE_PIECES:
            near = union(span.box for span in outer).grown(outer[0].size / 2)._replace(x0=0, x1=snapshot.width)
            is_walled = any(
                rule.height > rule.width and rule.y0 < near.centre[1] < rule.y1 for rule in shapes_of(snapshot).rules
            )
            if not is_walled and sum(near.overlap(span.box) > 0 for span in spans) <= len(outer):
                chosen += outer
    return _split(spans, chosen)


def _is_boxed(box: Box, rules: list[Box]) -> bool:
    near = box.grown(2 * box.width)
    return len({rule.x0 < box.x0 for rule in rules if rule.height > box.height and near.holds(rule.x0, box.y0)}) == 2


def _split(spans: list[Span], chosen: list[Span]) -> tuple[list[Span], list[Span]]:
    taken = set(map(id, chosen))
    return chosen, [span for span in spans if id(span) not in taken] if chosen else spans


def zones_of(items: list[Item], snapshot: Snapshot, em: float) -> Zones:
    """Setting the margins aside keeps their words out of the columns that they happen to stand over."""
    sides = _thumb_tabs(items, snapshot.width, em)
    aside = set(map(id, sides))
    bands = bands_of([item for item in items if id(item) not in aside])
    gaps = [below.top - above.bottom for above, below in pairwise(bands)]
    least = max(MARGIN_GAP * em, GAP_RATIO * sorted(gaps)[len(gaps) // 3] if len(gaps) > 2 * MARGIN_ROWS else 0)
    ruled = [rule.y0 for rule in shapes_of(snapshot).rules if rule.width > RULE_SHARE * snapshot.width]
    for index in {0, len(gaps) - 1} if gaps else ():
        if any(bands[index].bottom - 1 <= y <= bands[index + 1].top for y in ruled) and gaps[index] > least / 2:
            gaps[index] = least
    margin = MARGIN_SHARE * snapshot.height
    head = _rows_apart([band.bottom < margin for band in bands], gaps, least)
    if head == 1 < len(bands) and _heads_columns(bands[0], bands[1], em):
        head = 0
    low = [band.top > snapshot.height - margin for band in reversed(bands[head:])]
    foot = len(bands) - _rows_apart(low, gaps[::-1], least)
    return Zones(_flat(bands[head:foot]), _flat(bands[:head]), _flat(bands[foot:]), sides)


def _flat(bands: list[Band]) -> list[Item]:
    return [item for band in bands for item in band.items]


def _heads_columns(row: Band, below: Band, em: float) -> bool:
    """Whether the top row is one heading over each column, and so no header."""
    lines = lines_of(row.items)
    return (
        len(lines) > 1
        and len({(line.font, line.size) for line in lines}) == 1
        and all((line.bold or line.size > em) and any(map(str.isalpha, line.text)) for line in lines)
        and all(any(abs(item.box.x0 - line.box.x0) < em for item in below.items) for line in lines)
    )


def _rows_apart(in_margin: list[bool], gaps: list[float], least: float) -> int:
    """How many rows, counted from the edge, come before the first wide gap."""
    for row, inside in enumerate(in_margin[:MARGIN_ROWS]):
        if not inside:
            break
        if row >= len(gaps) or gaps[row] >= least:
            return row + 1
    return 0


def _thumb_tabs(items: list[Item], width: float, em: float) -> list[Item]:
    """Stacked letters at the very edge of the page, clear of everything else."""
    edge = TAB_SHARE * width
    inner = [item.box for item in items if item.box.x1 >= edge and item.box.x0 <= width - edge]
    if not inner or len(inner) == len(items):
        return []
    body = union(inner).grown(em / 2)
    return [
        item
        for item in items
        if isinstance(item.content, Line)
        and (item.box.x1 < body.x0 or item.box.x0 > body.x1)
        and item.box.width <= TAB_WIDTH * em
        and not _has_row(item.content, items)
    ]


def _has_row(line: Line, items: list[Item]) -> bool:
    """Whether it opens or ends a row of the body, as a hanging number or an entry's page number does."""
    return any(
        isinstance(other := item.content, Line)
        and other is not line
        and abs(other.baseline - line.baseline) < 1
        and other.box.width > line.box.width
        for item in items
    )
