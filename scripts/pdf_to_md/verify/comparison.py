"""An output beside its source, letter by letter: what every gate reads."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field

from pdf_to_md.core.geometry import Box
from pdf_to_md.verify.align import Alignment, Link
from pdf_to_md.verify.letters import Letters
from pdf_to_md.verify.markdown_units import Unit
from pdf_to_md.verify.pdf.raw_page import Piece
from pdf_to_md.verify.thresholds import PHRASE, SENTENCE


@dataclass(slots=True)
class Comparison:
    alignment: Alignment
    units: list[Unit]
    required: int  # the source's texts before this one must be in the output
    excuses: list[str]  # why each of the others may be absent
    pages: list[int]  # of each of the source's texts
    pieces: list[Piece] = field(default_factory=list)  # the same texts with their boxes, for a PDF
    _edges: set[int] = field(default_factory=set)  # of pieces and links, in the source
    _prose: set[int] = field(default_factory=set)  # pieces that are surely no table's

    @property
    def source(self) -> Letters:
        return self.alignment.source

    @property
    def output(self) -> Letters:
        return self.alignment.output

    @property
    def links(self) -> list[list[Link]]:
        return self.alignment.links

    def excuse(self, piece: int) -> str:
        return self.excuses[piece - self.required] if piece >= self.required else ""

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

    def pieces_on(self, page: int) -> list[range]:
        """A PDF page's required pieces, and its excused ones."""
        parts = (0, self.required), (self.required, len(self.pages))
        return [range(bisect_left(self.pages, page, *part), bisect_right(self.pages, page, *part)) for part in parts]

    def other_places(self, link: Link, within_text: bool = False) -> list[tuple[int, Box]]:
        """Where else its page has a link's letters, as a text of their own or, if asked, as words within one."""
        source, places = self.source, []
        if not self._edges:
            self._edges.update(source.starts)
            self._edges.update(at for own in self.links for k in own for at in (k.source, k.source + k.length))
            prose = (own for unit, own in zip(self.units, self.links, strict=True) if not unit.place)
            self._prose.update(k.piece for own in prose for k in own if k.length >= SENTENCE)
        letters = source.all[link.source : link.source + link.length]
        shape = source.shape(link.source, link.source + link.length)
        for pieces in self.pieces_on(self.pages[link.piece]):
            at = source.starts[pieces.start] - 1
            while (at := source.all.find(letters, at + 1, source.starts[pieces.stop])) >= 0:
                piece, end = source.owner(at), at + link.length
                alone = at in self._edges and end in self._edges
                words = (
                    within_text and piece not in self._prose and (link.length >= PHRASE or source.are_words(at, end))
                )
                if at != link.source and (alone or words) and source.shape(at, end) == shape:
                    places.append((at, self.boxes(piece, at, min(end, source.starts[piece + 1]))[0]))
        return places
