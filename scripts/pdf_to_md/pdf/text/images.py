"""Where a page shows its images, found without decoding any."""

from collections import defaultdict

import pymupdf

from pdf_to_md.geometry import Box
from pdf_to_md.pdf.model import Image, Span
from pdf_to_md.pdf.text.fonts import TYPE_3
from pdf_to_md.pdf.text.recording import Recording

GLYPH_BITMAP = 1.6  # ems a side, at most
WHOLE_SHARE = 0.98  # producers clip an image to its own bounds, give or take a rounding


def read_images(page: pymupdf.Page, recording: Recording, spans: list[Span]) -> tuple[list[Image], list[Box]]:
    """The images, and the areas in which one is drawn over earlier text."""
    if not any(block[6] for block in recording.blocks):
        return [], []
    xrefs: defaultdict[tuple[int, int], set[int]] = defaultdict(set)
    for xref, _, width, height, *_ in page.get_images():
        xrefs[width, height].add(xref)
    images = []
    type_3 = [span for span in spans if TYPE_3.match(span.font)]
    for info in recording.shown.extractIMGINFO():
        box = Box(*info["bbox"])
        if box.area and not _is_glyph(box, type_3):
            a, b, c, d, _, _ = info["transform"]
            level = a > 0 and d > 0 and abs(b) + abs(c) < 0.01
            whole = level and not info["has-mask"] and box.area > WHOLE_SHARE * a * d
            same_size = xrefs[info["width"], info["height"]]
            xref = min(same_size) if len(same_size) == 1 else 0
            images.append(Image(box, xref, info["width"], info["height"], whole, info["transform"]))
    texts: list[Box] = []
    over_text = []
    pictures = {image.box for image in images}
    for block in recording.blocks:
        box = Box(*block[:4])
        if not block[6]:
            texts.append(box)
        elif box in pictures and any(map(box.overlap, texts)):
            over_text.append(box)
    return images, over_text


def _is_glyph(box: Box, type_3: list[Span]) -> bool:
    """Hancom Office draws some symbols as small bitmaps, and gives their text as blank Type 3 glyphs."""
    side = max(box.width, box.height)
    return any(side < GLYPH_BITMAP * span.size and box.overlap(span.box) for span in type_3)
