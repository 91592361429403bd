"""A page's paths and clips."""

from typing import Any

import pymupdf

from pdf_to_md.pdf.text.upright import turn_drawings

Drawing = dict[str, Any]

LONGEST_DOT = 2.5  # points, and so is the widest gap between two dots of a line
FEWEST_DOTS = 8


def read_drawings(page: pymupdf.Page, paints_only_text: bool) -> list[Drawing]:
    """MuPDF has to interpret the page again for these, so it is spared where it would find nothing of use."""
    if paints_only_text and not page.first_widget and not _may_clip_cells(page):
        return []
    drawings = join_dots(page.get_cdrawings(extended=True))
    if page.rotation:
        turn_drawings(drawings, page.rotation_matrix)
    return drawings


def hancom_signs(page: pymupdf.Page) -> tuple[bool, bool]:
    """Whether Hancom's exporter wrote the file, and whether its word processor made the document."""
    about = page.parent.metadata or {}
    return "Hancom" in (about.get("producer") or ""), (about.get("creator") or "").startswith("Hwp")


def _may_clip_cells(page: pymupdf.Page) -> bool:
    """In Hancom Office's files, clips alone show a table that has no borders. The first clip is the page."""
    if not any(hancom_signs(page)):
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
