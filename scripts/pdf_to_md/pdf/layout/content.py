"""One page as read, before it meets the others."""

from dataclasses import dataclass, field

from pdf_to_md.document import Block, Notice


@dataclass(slots=True)
class PageContent:
    number: int
    width: float
    height: float
    em: float  # the size of most of its text
    blocks: list[Block]
    apart: list[Block]  # those of the blocks that stand alone in a margin
    sides: list[Block]  # those of the blocks apart that stand to the left or the right
    watermark: str
    carried: list[Block]  # those of the blocks that open its footnotes and have no mark
    notices: list[Notice] = field(default_factory=list)
