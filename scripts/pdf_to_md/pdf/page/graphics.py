"""A page's paths, clips and images, as MuPDF gives them. No image is decoded."""

from collections import defaultdict

import pymupdf

from pdf_to_md.core.geometry import Box
from pdf_to_md.pdf.engine.recording import TYPE_3, Recording
from pdf_to_md.pdf.page.drawn_paths import LONGEST_DOT, Drawing
from pdf_to_md.pdf.page.producer import is_from_hancom
from pdf_to_md.pdf.page.spans import turn_drawings
from pdf_to_md.pdf.page_model import Image, Span

FEWEST_DOTS = 8

GLYPH_BITMAP = 1.6  # ems a side, at most
WHOLE_SHARE = 0.98  # producers clip an image to its own bounds, give or take a rounding


def read_drawings(page: pymupdf.Page, paints_only_text: bool) -> list[Drawing]:
    """MuPDF has to interpret the page again for these, so it is spared where it would find nothing of use."""
    if paints_only_text and not page.first_widget and not _may_clip_cells(page):
        return []
    drawings = join_dots(page.get_cdrawings(extended=True))
    if page.rotation:
        turn_drawings(drawings, page.rotation_matrix)
    return drawings


def _may_clip_cells(page: pymupdf.Page) -> bool:
    """In Hancom Office's files, clips alone show a table that has no borders. The first clip is the page."""
    if not is_from_hancom(page):
        return False
    content = page.read_contents()
    return bool(content.count(b"W") > 1 or b"Do" in content)  # the operators that clip, and that call other content


def join_dots(drawings: list[Drawing]) -> list[Drawing]:
    """Each dotted line as one stroke. Drawn dot by dot, the borders of one table are thousands of paths."""
    joined: list[Drawing] = []
    dots: list[Drawing] = []
    left = top = right = bottom = 0.0
    for drawing in drawings:
        if drawing["type"] == "s" and len(drawing["items"]) == 1:
            x0, y0, x1, y1 = drawing["rect"]
            if (
                dots
                and (
                    (y0 == y1 == top == bottom and right <= x0 <= right + LONGEST_DOT and x1 - x0 <= LONGEST_DOT)
                    or (x0 == x1 == left == right and bottom <= y0 <= bottom + LONGEST_DOT and y1 - y0 <= LONGEST_DOT)
                )
                and drawing["level"] == dots[0]["level"]
            ):
                dots.append(drawing)
                right, bottom = x1, y1
                continue
            if x1 - x0 + y1 - y0 <= LONGEST_DOT:
                joined += _as_line(dots)
                dots, left, top, right, bottom = [drawing], x0, y0, x1, y1
                continue
        if dots:
            joined += _as_line(dots)
            dots = []
        joined.append(drawing)
    return joined + _as_line(dots)


def _as_line(dots: list[Drawing]) -> list[Drawing]:
    if len(dots) < FEWEST_DOTS:
        return dots
    start, end = dots[0]["rect"][:2], dots[-1]["rect"][2:]
    return [dots[0] | {"items": [("l", start, end)], "rect": start + end}]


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
