"""Which program made a PDF, and how it writes spaces, which decides what their absence means."""

from dataclasses import dataclass

import pymupdf

from pdf_to_md.pdf.engine.recording import TYPE_3
from pdf_to_md.pdf.page_model import Snapshot, Span, once_a_page

SPACE_SHARE = 0.03  # of the glyphs; prose has five times as many, and a stray space in a figure far fewer
WRAP_SHARE = 0.15  # of long lines that end in a space glyph; where producers keep it, half or more do
TYPEWRITTEN_SHARE = 0.85
LONG_SPAN = 12  # glyphs
HANCOM_CLIP = b" l h\nW* n\n"  # how Hancom Office's exporter ends a clip, of which each page has one
HANCOM_SUBSET = "INPILL+"  # it gives this tag to every font, where other programs make one up


@dataclass(slots=True)
class Habits:
    spaces: bool  # a space is a glyph
    spaces_at_wraps: bool  # also the one at which a line wraps
    hancom: bool
    typewritten: bool = False  # most of the page is in a fixed-pitch font, which then does not mean code

    def writes_spaces(self, span: Span) -> bool:
        """Hancom Office draws spaces in every font but its Type 3 ones."""
        return not TYPE_3.match(span.font) if self.hancom else self.spaces


@once_a_page
def habits_of(snapshot: Snapshot) -> Habits:
    if is_from_hancom(snapshot.page):
        return Habits(spaces=True, spaces_at_wraps=True, hancom=True)
    spans = snapshot.spans
    text = "".join([span.text for span in spans])
    ends = [
        span.text[-1].isspace()
        for span, after in zip(spans, spans[1:], strict=False)
        if after.baseline - span.baseline > span.size and after.box.x0 < span.box.x1 - LONG_SPAN * span.size / 2
    ]
    spaces = text.count(" ") > SPACE_SHARE * len(text)
    typewritten = sum([len(span.text) for span in spans if span.monospaced]) > TYPEWRITTEN_SHARE * len(text)
    return Habits(spaces, spaces and sum(ends) > WRAP_SHARE * len(ends), hancom=False, typewritten=typewritten)


def is_from_hancom(page: pymupdf.Page) -> bool:
    """Told by the page itself, as a tool that merges, splits or signs a file writes its own name in the metadata."""
    return has_hancom_clips(page) or any(font[3].startswith(HANCOM_SUBSET) for font in page.get_fonts())


def has_hancom_clips(page: pymupdf.Page) -> bool:
    """Whether its content is still as Hancom Office wrote it."""
    return HANCOM_CLIP in page.read_contents()
