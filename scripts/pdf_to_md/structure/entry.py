"""A paragraph with what the rules have found out about it."""

import re

from pdf_to_md.core.document import Block, Paragraph, Text, plain_text
from pdf_to_md.core.inline_runs import opens_with_text
from pdf_to_md.language.markers import Marker, find_marker
from pdf_to_md.language.scripts import EAST_ASIAN, width_of
from pdf_to_md.language.sentences import is_sentence
from pdf_to_md.language.titles import LINE_WIDTH

# Korean display faces are heavy without being bold. A PDF knows them by their Latin names.
HEAVY_FONT = re.compile(r"헤드라인|견고딕|견명조|울릉도|수평선|태고딕|H2hdr|H2gtrE|H2mjrE|HeadLine|Black|Heavy|-Extra$")


class Entry:
    def __init__(self, paragraph: Paragraph, frame: int = 0) -> None:
        self.paragraph = paragraph
        self.look = look = paragraph.look
        self.text = plain_text(paragraph.inlines)
        self.frame = frame  # tells the frames apart; 0 outside any
        self.heavy = look.bold or bool(HEAVY_FONT.search(look.font))
        self.face = round(look.size * 2) / 2, look.bold, look.font, look.color
        self.banner = False  # it stood alone in a box, as a title does
        self.run_in = False  # it was cut from the start of the next paragraph
        self.in_series = False  # its number follows or leads a sibling's
        self.points = 0.0  # the evidence that it is a heading
        self.heading = False
        self.level = 0
        self.set_marker(find_marker(self.text))

    def set_marker(self, marker: Marker | None) -> None:
        if marker and not opens_with_text(self.paragraph.inlines, marker.end):
            marker = None  # the "-" of "x - 1", where x is a formula
        self.marker = marker
        self.words = (self.text[marker.end :] if marker else self.text).strip()
        self.width = width_of(self.words)
        self.sentence = is_sentence(self.words)
        reads_as_prose = self.sentence or self.width > LINE_WIDTH or (marker is not None and not marker.number)
        self.prose = reads_as_prose and self.look.role in ("", "body", "item")

    def is_marker_alone(self) -> bool:
        return not self.words and all(type(inline) is Text for inline in self.paragraph.inlines)

    def is_east_asian(self) -> bool:
        return EAST_ASIAN.search(self.words) is not None

    def is_italic(self) -> bool:
        texts = [inline for inline in self.paragraph.inlines if type(inline) is Text and inline.italic]
        return 2 * sum([len(text.text) for text in texts]) > len(self.text)

    def is_capitals(self) -> bool:
        return self.words.isupper() and sum(map(str.isupper, self.words)) > max(4, len(self.words) // 2)


Stream = list[Entry | Block]
