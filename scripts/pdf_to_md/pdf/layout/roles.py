"""What a part of the page is for, as far as its place tells: a caption, a slide's title, or a box on a slide."""

from collections.abc import Sequence

from pdf_to_md.core.document import Block, Paragraph, Picture, plain_text
from pdf_to_md.core.geometry import Box
from pdf_to_md.language.captions import CAPTION
from pdf_to_md.pdf.layout.reading_order import Column, Item, lines_of
from pdf_to_md.pdf.page.shapes import shapes_of
from pdf_to_md.pdf.page_model import SLIDE_RATIO, SLIDE_TYPE, Snapshot

CAPTION_GAP = 3.0  # ems between a caption and its figure
TITLE_ZONE = 0.3  # a slide's title starts within this share of its height from the top
TITLE_LETTERS = 120

CARD_SHARE = 0.4  # of the page; a larger box is its background
MAX_PANELS = 200  # more are the bars or the cells of something else


def mark_captions(blocks: Sequence[Block]) -> None:
    for block in blocks:
        if isinstance(block, Paragraph) and not block.look.role and CAPTION.match(plain_text(block.inlines)):
            block.look.role = "caption"


def lead_with_captions(blocks: list[Block]) -> None:
    """A caption over a figure comes before it, even where it lies within the frame or a legend stands beside it."""
    for index, block in enumerate(blocks):
        if isinstance(block, Paragraph) and block.look.role == "caption" and (box := block.box):
            under = Box(box.x0, box.y1, box.x1, box.y1 + CAPTION_GAP * block.look.size)
            for place, other in enumerate(blocks[:index]):
                shown = other.box if isinstance(other, Picture) else None
                if shown and box.y1 < shown.centre[1] and under.overlap(shown):
                    if not any(_is_over(earlier, box) for earlier in blocks[:index]):
                        blocks.insert(place, blocks.pop(index))
                    break


def _is_over(block: Block, caption: Box) -> bool:
    """Whether the caption may be that of a picture just above it."""
    return isinstance(block, Picture) and bool(
        block.box and block.box.centre[1] < caption.y0 and block.box.overlap(caption.grown(caption.height))
    )


def lead_with_slide_title(blocks: list[Block], snapshot: Snapshot) -> None:
    """On a slide, the largest words near the top are its title, and come first."""
    if snapshot.width < SLIDE_RATIO * snapshot.height:
        return
    worded = [
        (index, block)
        for index, block in enumerate(blocks)
        if isinstance(block, Paragraph) and not block.look.role and any(map(str.isalpha, plain_text(block.inlines)))
    ]
    high = [(i, p) for i, p in worded if p.box and p.box.y0 < TITLE_ZONE * snapshot.height]
    if not high:
        return
    index, title = max(high, key=lambda entry: round(entry[1].look.size))
    rivals = sum(p.look.size >= title.look.size - 0.5 and p.look.bold >= title.look.bold for _, p in worded)
    if (
        title.look.size >= SLIDE_TYPE * snapshot.height
        and rivals == 1
        and len(plain_text(title.inlines)) <= TITLE_LETTERS
    ):
        title.look.role = "heading"
        above = [i for i, p in worded if p.box and title.box and p.box.y1 <= title.box.y0 + 1 and i < index]
        blocks.insert(max(above, default=-1) + 1, blocks.pop(index))


def with_cards(items: list[Item], snapshot: Snapshot, em: float) -> list[Item]:
    """The items, with the lines of each box that has text beside it as one."""
    panels = shapes_of(snapshot).panels
    if snapshot.width < SLIDE_RATIO * snapshot.height or em < SLIDE_TYPE * snapshot.height or len(panels) > MAX_PANELS:
        return items
    for panel in sorted(set(panels), key=lambda box: box.area):
        around = panel.grown(em / 2)
        held = [item for item in items if panel.holds_centre(item.box)]
        rest = [item for item in items if not panel.holds_centre(item.box)]
        if (
            0 < len(lines := lines_of(held)) == len(held)
            and panel.area < CARD_SHARE * snapshot.box.area
            and panel.width > 2 * em  # a number in a badge belongs to its row
            and all(around.overlap(line.box) > 0.99 * line.box.area for line in lines)
            and any(panel.y0 < item.box.centre[1] < panel.y1 and item.order is not None for item in rest)
        ):
            items = [*rest, Item(panel, Column(held, panel), min(line.order for line in lines))]
    return items
