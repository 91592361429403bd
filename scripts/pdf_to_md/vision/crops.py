"""Formulas and pictures that the agent can read on their own, for a fraction of a page's tokens."""

import re
from collections.abc import Iterator

from pdf_to_md.document import Block, Heading, ListItem, PageBreak, Paragraph, Picture, walk
from pdf_to_md.geometry import Box

PAGE_OR_READING = re.compile(r"<!-- page (\d+) -->|<!-- reading ([-\d,]+) -->(.*?)<!-- end reading -->", re.S)


def crop_name(page: int, box: Box) -> str:
    return f"crop-{page:04}-" + "_".join(str(round(edge)) for edge in box)


def box_of(name: str) -> Box:
    return Box(*map(float, name.split("-", 2)[2].split("_")))


class PageCounter:
    """Knows which page a walk over the blocks is on."""

    page = 1

    def pass_over(self, block: Block) -> None:
        if type(block) is PageBreak:
            self.page = block.page
        elif isinstance(block, Paragraph | Heading | ListItem):
            for inline in block.inlines:
                if type(inline) is PageBreak:
                    self.page = inline.page


def unread_crops(blocks: list[Block]) -> Iterator[tuple[int, str, Box]]:
    """Each one's page, what it holds, and where."""
    counter = PageCounter()
    for block in walk(blocks):
        if type(block) is Picture and block.holds and block.box:
            yield counter.page, block.holds, block.box
        counter.pass_over(block)


def readings_in(body: str) -> dict[str, str]:
    """The crops that an output has already had read, by name."""
    readings, page = {}, 1
    for number, box, text in PAGE_OR_READING.findall(body):
        if number:
            page = int(number)
        else:
            readings[crop_name(page, Box(*map(float, box.split(","))))] = text.strip()
    return readings
