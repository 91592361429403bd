"""Generated pages, and what the reader makes of them."""

import random

import pymupdf

from pdf_to_md.core.document import Picture, walk
from pdf_to_md.markdown.block_writer import write_markdown
from pdf_to_md.pdf.page.snapshot import take_snapshot
from pdf_to_md.pdf.pdf_reader import assemble, read_page
from tests.support.typeset import Sheet

NOUNS = ["harbour", "pilot", "cargo", "tide", "ferry", "crane", "berth", "channel", "vessel", "quay", "anchor", "buoy"]


class Book(Sheet):
    def turn(self, **size):
        self.page = self.pdf.new_page(**size)

    def prose(self, top, lines, x0=72, x1=520, tag="line"):
        """Justified lines that each open with the tag and their number. Gives the y under the last."""
        for number in range(lines):
            self.justify(x0, x1, top + 13 * number, filler(f"{tag}{number}", x1 - x0))
        return top + 13 * lines

    def read(self, pages=None, **options):
        self.saved = pymupdf.open("pdf", self.pdf.tobytes())
        contents = [read_page(take_snapshot(page)) for page in self.saved if not pages or page.number + 1 in pages]
        return assemble(contents, self.saved, **options)

    def markdown(self, **options):
        return write_markdown(self.read(**options).blocks, "assets").text

    def pictures(self):
        return [block for block in walk(self.read().blocks) if isinstance(block, Picture)]


def filler(opening, width):
    words, chance = [opening], random.Random(opening)
    while pymupdf.get_text_length(" ".join([*words, word := chance.choice(NOUNS)]), fontsize=10) < width:
        words.append(word)
    return " ".join(words)


def photograph(width=120, height=80, seed=0):
    return pymupdf.Pixmap(pymupdf.csRGB, width, height, random.Random(seed).randbytes(3 * width * height), False)


def in_order(text, *marks):
    """The marks as they stand in the text; each must be there once."""
    assert [mark for mark in marks if text.count(mark) != 1] == []
    return tuple(sorted(marks, key=text.index))


def notices(document, kind):
    return [(notice.page, notice.text) for notice in document.notices if notice.kind == kind]
