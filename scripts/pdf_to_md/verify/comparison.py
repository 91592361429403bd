"""An output beside its source, letter by letter: what every gate reads."""

from dataclasses import dataclass, field

from pdf_to_md.geometry import Box
from pdf_to_md.verify.align import Alignment, Link
from pdf_to_md.verify.letters import Letters
from pdf_to_md.verify.output import Unit
from pdf_to_md.verify.source import Piece


@dataclass(slots=True)
class Comparison:
    alignment: Alignment
    units: list[Unit]
    required: int  # the source's texts before this one must be in the output
    excuses: list[str]  # why each of the others may be absent
    pages: list[int]  # of each of the source's texts
    pieces: list[Piece] = field(default_factory=list)  # the same texts with their boxes, for a PDF

    @property
    def source(self) -> Letters:
        return self.alignment.source

    @property
    def output(self) -> Letters:
        return self.alignment.output

    @property
    def links(self) -> list[list[Link]]:
        return self.alignment.links

    def boxes(self, piece: int, start: int, end: int) -> list[Box]:
        """Where these letters of the source stand on their page, if it has one."""
        if not self.pieces:
            return []
        source = self.alignment.source
        if end - start == len(source.keys[piece]):
            return [self.pieces[piece].box]
        left, right = source.offsets(piece, start, end)
        length = len(source.texts[piece])
        return [self.pieces[piece].part(left / length, right / length)]

    def link_boxes(self, links: list[Link]) -> list[Box]:
        return [box for link in links for box in self.boxes(link.piece, link.source, link.source + link.length)]
