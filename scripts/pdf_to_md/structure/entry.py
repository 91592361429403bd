"""A paragraph with what the rules have found out about it."""

from dataclasses import dataclass

from pdf_to_md.document import Block, Look, Paragraph, plain_text
from pdf_to_md.structure.markers import Marker, find_marker


@dataclass(slots=True, eq=False)
class Entry:
    paragraph: Paragraph
    look: Look
    text: str
    marker: Marker | None
    words: str  # the text after the marker
    page: int = 0
    frame: int = 0  # tells the frames apart; 0 outside any
    banner: bool = False  # it stood alone in a box, as a title does
    run_in: bool = False  # it was cut from the start of the next paragraph
    in_series: bool = False  # its number follows or leads a sibling's
    heading: bool = False
    level: int = 0

    def unmark(self) -> None:
        self.marker, self.words = None, self.text.strip()


Stream = list[Entry | Block]


def entry_of(paragraph: Paragraph, frame: int = 0) -> Entry:
    text = plain_text(paragraph.inlines)
    marker = find_marker(text)
    return Entry(paragraph, paragraph.look, text, marker, (text[marker.end :] if marker else text).strip(), frame=frame)
