"""What a paragraph is for, as far as its place on the page tells."""

import re
from collections.abc import Sequence

from pdf_to_md.document import Block, Paragraph, Picture, plain_text
from pdf_to_md.geometry import Box
from pdf_to_md.pdf.model import Snapshot

CAPTION = re.compile(
    r"""[<\[〈【(]?\s*(?:fig(?:ure)?s?|table|tab|chart|graph|diagram|exhibit|plate|scheme|listing|abbildung|abb|tabelle
        |그\s?림|도\s?표|사\s?진|표|图|圖|図|表)\.?\s*(?:[A-Z]|[IVXⅠ-Ⅻ]+)?[-.]?(?:\d+(?:[-.–]\d+)*+[a-z]?|(?<=[IVXⅠ-Ⅻ]))
        (?:\s*[>\]〉】):.|–—]|\s*$|\s+(?-i:[^a-z\s]))(?![은는이가을를과와의에])""",
    re.VERBOSE | re.IGNORECASE,
)
SOURCE = re.compile(r"[*※(]?\s*(?:sources?|notes?|자\s?료|출\s?처|주)\s*[:：]", re.IGNORECASE)
CAPTION_GAP = 3.0  # ems between a caption and its figure
SLIDE_RATIO = 1.3  # 4:3 and wider
SLIDE_TYPE = 1 / 40  # a slide's title is at least this share of its height; a landscape report's is less
TITLE_ZONE = 0.3  # and starts in this share of it from the top
TITLE_LETTERS = 120


def is_caption(text: str) -> bool:
    """Whether the text opens a caption, or the credit under a figure or a table."""
    return bool(CAPTION.match(text) or SOURCE.match(text))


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
