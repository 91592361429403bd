"""The drawn boxes of a slide. Each is read whole, whatever stands level with its lines."""

from pdf_to_md.pdf.layout.order import Column, Item, lines_of
from pdf_to_md.pdf.layout.roles import SLIDE_RATIO, SLIDE_TYPE
from pdf_to_md.pdf.layout.shapes import shapes_of
from pdf_to_md.pdf.model import Snapshot

CARD_SHARE = 0.4  # of the page; a larger box is its background
MAX_PANELS = 200  # more are the bars or the cells of something else


def with_cards(items: list[Item], snapshot: Snapshot, em: float) -> list[Item]:
    """The items, with the lines of each box that has text beside it as one."""
    panels = shapes_of(snapshot).panels
    if snapshot.width < SLIDE_RATIO * snapshot.height or em < SLIDE_TYPE * snapshot.height or len(panels) > MAX_PANELS:
        return items
    for panel in sorted(set(panels), key=lambda box: box.area):
        around = panel.grown(em / 2)
        held = [item for item in items if panel.holds(*item.box.centre)]
        rest = [item for item in items if not panel.holds(*item.box.centre)]
        if (
            0 < len(lines := lines_of(held)) == len(held)
            and panel.area < CARD_SHARE * snapshot.width * snapshot.height
            and panel.width > 2 * em  # a number in a badge belongs to its row
            and all(around.overlap(line.box) > 0.99 * line.box.area for line in lines)
            and any(panel.y0 < item.box.centre[1] < panel.y1 and item.order is not None for item in rest)
        ):
            items = [*rest, Item(panel, Column(held, panel), min(line.order for line in lines))]
    return items
