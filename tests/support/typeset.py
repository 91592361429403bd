"""Pages made by placing text, for the tests of the text layer."""

import pymupdf

from pdf_to_md.core.document import PageBreak, plain_text
from pdf_to_md.core.geometry import Box
from pdf_to_md.pdf.page.snapshot import take_snapshot
from pdf_to_md.pdf.text.lines import build_lines
from pdf_to_md.pdf.text.paragraph_joining import join_paragraphs
from pdf_to_md.pdf.text.paragraphs import build_paragraphs
from tests.support.drawn_tables import opened_by

KOREAN = pymupdf.Font("cjk")


class Sheet:
    def __init__(self, producer=""):
        self.pdf = pymupdf.open()
        self.page = opened_by(producer, self.pdf.new_page())

    def put(self, x, y, text, size=10, font=None, **paint):
        """Draw the text in one piece, and give the x at which it ends."""
        if isinstance(font, str) or (font is None and text.isascii()):
            self.page.insert_text((x, y), text, fontsize=size, fontname=font or "helv", **paint)
            return x + pymupdf.Font(font or "helv").text_length(text, size)
        writer = pymupdf.TextWriter(self.page.rect)
        _, end = writer.append((x, y), text, font=font or KOREAN, fontsize=size)
        writer.write_text(self.page, **paint)
        return end.x

    def place(self, x, y, pieces, gap, size=10):
        """Draw the pieces `gap` ems apart, with no space glyphs."""
        for piece in pieces:
            x = self.put(x, y, piece, size) + gap * size
        return x - gap * size

    def justify(self, x0, x1, y, text, size=10):
        words = text.split()
        width = sum((pymupdf.Font("helv") if w.isascii() else KOREAN).text_length(w, size) for w in words)
        self.place(x0, y, words, (x1 - x0 - width) / (len(words) - 1) / size, size)

    def wrap_last(self, before, after=b""):
        """Put operators around what was drawn last."""
        xref = self.page.get_contents()[-1]
        self.pdf.update_stream(xref, before + b"\n" + self.pdf.xref_stream(xref) + b"\n" + after)

    def snapshot(self):
        self.reopened = pymupdf.open("pdf", self.pdf.tobytes())
        return take_snapshot(self.reopened[0])

    def lines(self):
        snapshot = self.snapshot()
        return [line.text for line in build_lines(snapshot.spans, snapshot)]

    def unjoined(self, frame=None, in_cell=False):
        snapshot = self.snapshot()
        lines = build_lines(snapshot.spans, snapshot)
        frame = frame or (min(line.box.x0 for line in lines), max(line.box.x1 for line in lines))
        return build_paragraphs(lines, Box(frame[0], 0, frame[1], snapshot.height), snapshot, in_cell)

    def paragraphs(self, frame=None, in_cell=False):
        return join_paragraphs([PageBreak(1), *self.unjoined(frame, in_cell)])[1:]

    def texts(self, frame=None, in_cell=False):
        return [plain_text(paragraph.inlines) for paragraph in self.paragraphs(frame, in_cell)]
