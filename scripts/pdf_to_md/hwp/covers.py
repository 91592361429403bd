"""Finds what lies over each picture, by placing both on their page from the layout that Hancom Office saved."""

from collections import defaultdict
from itertools import accumulate, pairwise
from math import cos, sin, tau
from operator import add
from sys import maxsize
from typing import NamedTuple

from pdf_to_md.core.geometry import Box, union
from pdf_to_md.hwp import hwp_model as model
from pdf_to_md.hwp.measuring import SLACK, object_height, pushing_objects, text_height
from pdf_to_md.hwp.object_order import Floating
from pdf_to_md.hwp.paragraph_draft import text_width

OUTLINES = {
    "box": [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)],
    "ellipse": [(0.5 + cos(tau * step / 32) / 2, 0.5 + sin(tau * step / 32) / 2) for step in range(32)],
}
TOUCHING = 3 * model.UNITS_PER_POINT  # objects that stand side by side overlap by their borders and margins
ABOVE_BASELINE = 0.85  # of a line's height, and of an object that stands in it

# How far a calculated place may be from the true one, as measured against Hancom Office's own PDFs.
DOUBT_IN_ONE_TEXT = 3 * model.UNITS_PER_POINT
DOUBT_ACROSS_TEXTS = 20 * model.UNITS_PER_POINT


class Within(NamedTuple):
    """Where a thing belongs in the document. Objects and texts are named by their `id`."""

    depth: tuple[int, ...] = ()  # that of each object which holds it, then its own
    text: int = 0  # the body, cell or text box in which its object is anchored
    owner: int = 0  # its object
    floating: int = 0  # the innermost object around it that makes no room for itself

    def deeper(self, order: int) -> "Within":
        return self._replace(depth=(*self.depth, order))


class Placed(NamedTuple):
    within: Within
    frame: model.Matrix  # from a square with sides of 1 to the page
    outline: list[model.Point]
    box: Box
    fill: int | model.Attached
    holder: model.Part | model.SourceCell | None  # of a picture


def find_covers(section: model.Section, styles: model.Styles) -> None:
    """Sets `covers` on each picture of the section that a shape, a shaded cell or another picture lies over."""
    placer = Placer(section, styles)
    placer.place_text(section.paragraphs, 0, 0, section.text_width, Within())
    for page in placer.pages.values():
        page.sort(key=lambda placed: placed.within.depth)
        for at, picture in enumerate(page):
            if picture.holder and (inward := inverse(picture.frame)):
                picture.holder.covers = tuple(
                    model.Cover(tuple(moved(point, inward) for point in outline), above.fill)
                    for above in page[at + 1 :]
                    for outline in hidden_areas(picture, above)
                )


def hidden_areas(picture: Placed, above: Placed) -> list[list[model.Point]]:
    """A cover is widened by the doubt of its place, so that nothing shows which it hides on the page."""
    ours, theirs = picture.within, above.within
    if not picture.box.grown(-TOUCHING).overlap(above.box):
        return []
    if ours.owner == theirs.owner:
        return [above.outline]
    if ours.floating == theirs.floating and not isinstance(picture.holder, model.SourceCell):
        return []  # the text makes room for both
    doubt = DOUBT_IN_ONE_TEXT if ours.text == theirs.text else DOUBT_ACROSS_TEXTS
    if isinstance(above.fill, int):
        return [above.outline, *stroked([*above.outline, above.outline[0]], 2 * doubt)]
    left, top, right, bottom = above.box.grown(doubt)
    return [[(left, top), (right, bottom)]]


def stroked(points: list[model.Point], width: float) -> list[list[model.Point]]:
    """A rectangle around each stretch of a line, with square ends."""
    rectangles = []
    for start, end in pairwise(complex(*point) for point in points):
        if start != end:
            along = (end - start) / abs(end - start) * width / 2
            corners = start - along * (1 + 1j), end + along * (1 - 1j), end + along * (1 + 1j), start - along * (1 - 1j)
            rectangles.append([(corner.real, corner.imag) for corner in corners])
    return rectangles


class Placer:
    """Walks a section in reading order. Lengths are from the top left of the page's text."""

    def __init__(self, section: model.Section, styles: model.Styles) -> None:
        self.section, self.styles = section, styles
        self.page = 0
        self.pages: dict[int, list[Placed]] = defaultdict(list)

    def place_text(
        self, paragraphs: list[model.SourceParagraph], left: int, top: int, width: int, within: Within
    ) -> None:
        bottom = 0  # of the last line so far
        for paragraph in paragraphs:
            # Without saved lines, only the objects of one paragraph are known to share a page.
            self.page += not (paragraph.lines or within.depth)
            turns = sorted(paragraph.page_starts)
            pieces = paragraph.pieces if paragraph.has_controls else ()
            objects = [(at * block.placement.inline, block) for at, _, block in pieces if isinstance(block, Floating)]
            # A table may go on to other pages, so it comes last among the objects of its place.
            for position, block in sorted(objects, key=lambda pair: (pair[0], type(pair[1]) is model.SourceTable)):
                while turns and turns[0] <= position:
                    self.page, top, bottom, turns = self.page + 1, 0, 0, turns[1:]
                column_left, column_width, column_top = paragraph.zone or (0, width, 0)
                x, y = left + column_left, top + column_top
                if block.placement.inline:
                    x, y = map(add, (x, y), self.corner_in_line(block, position, paragraph))
                else:
                    x = self.section.left_of(block.placement, x, column_width)
                    y = self.section.top_of(block.placement, y + anchor_top(paragraph, bottom))
                floating = id(block) if block.placement.may_overlap else within.floating
                self.place(
                    block, x, y, Within(within.depth + block.placement.depth, id(paragraphs), id(block), floating)
                )
            if turns:
                self.page, top = self.page + len(turns), 0
            bottom = sum(paragraph.lines[-1][1:4]) if paragraph.lines else bottom

    def corner_in_line(self, block: Floating, position: int, paragraph: model.SourceParagraph) -> tuple[int, int]:
        """The file does not say where in its line an object stands, so the letters beside it are estimated."""
        reached = [line for line in paragraph.lines if line[0] <= position]
        start, top, height, _, left, width = reached[-1] if reached else (0, 0, 0, 0, 0, 0)
        end = next((line[0] for line in paragraph.lines if line[0] > position), maxsize)
        before = used = 0.0
        for at, chars, content in paragraph.pieces:
            if isinstance(content, str) and at < end:
                used += (
                    text_width(content[max(start - at, 0) : end - at], self.styles.chars(chars)) * model.UNITS_PER_POINT
                )
            elif isinstance(content, Floating) and content.placement.inline and start <= at < end:
                before = used if content is block else before
                used += content.placement.margin_left + content.placement.width + content.placement.margin_right
        spare = max(width - used, 0) * self.styles.paragraph(paragraph.shape).alignment
        return int(left + spare + before), top + int(max(height - object_height(block), 0) * ABOVE_BASELINE)

    def place(self, block: Floating, x: int, y: int, within: Within) -> None:
        x, y = x + block.placement.margin_left, y + block.placement.margin_above
        y += text_height(block.caption.paragraphs) if block.caption and block.caption.comes_first else 0
        if isinstance(block, model.SourceTable):
            self.place_table(block, x, y, within)
            return
        for order, patch in enumerate(block.patches):
            self.add_patch(patch, x, y, within.deeper(order))
        for part in block.parts:
            if isinstance(part.content, list):
                left, top = x + int(part.left), y + int(part.top)
                self.place_text(part.content, left, top, block.placement.width, within.deeper(len(block.patches)))

    def place_table(self, table: model.SourceTable, x: int, y: int, within: Within) -> None:
        tops, edges = [0, *accumulate(table.row_heights)], table.column_edges
        for cell in table.cells:
            if opens_page := 0 in cell.paragraphs[0].page_starts:
                y = -tops[cell.row]
            left, top, page = x + edges[cell.column], y + tops[cell.row], self.page + opens_page
            height = tops[cell.row + cell.row_span] - tops[cell.row]
            if (fill := self.styles.fills.get(cell.fill)) is not None:
                frame = (cell.width, 0, left, 0, height, top)
                self.put(page, within, frame, OUTLINES["box"], fill, None if isinstance(fill, int) else cell)
            if any(paragraph.has_controls or paragraph.page_starts for paragraph in cell.paragraphs):
                spare = max(height - table.padding - text_height(cell.paragraphs), 0)
                is_cut = any(paragraph.page_starts for paragraph in cell.paragraphs[1:])
                top += table.padding // 2 + (0 if is_cut else int(spare * cell.alignment))
                self.place_text(
                    cell.paragraphs, left + table.padding_left, top, cell.width - 2 * table.padding_left, within
                )

    def add_patch(self, patch: model.Patch, x: int, y: int, within: Within) -> None:
        (width, height), fill = (max(side, 1) for side in patch.size), patch.fill  # a level line has no height
        if not patch.outline:
            return
        frame = model.product([(1, 0, x, 0, 1, y), patch.matrix, (width, 0, 0, 0, height, 0)])
        outline = patch.outline
        points = OUTLINES[outline] if isinstance(outline, str) else [(a / width, b / height) for a, b in outline]
        if isinstance(fill, int):
            path = [moved(point, frame) for point in points]
            for area in stroked(path, patch.stroke) if patch.stroke else [path]:
                self.put(self.page, within, (1, 0, 0, 0, 1, 0), area, fill, None)
        elif isinstance(fill.content, model.Attached):
            self.put(self.page, within, frame, points, fill.content, fill)

    def put(
        self,
        page: int,
        within: Within,
        frame: model.Matrix,
        points: list[model.Point],
        fill: int | model.Attached,
        holder: model.Part | model.SourceCell | None,
    ) -> None:
        outline = [moved(point, frame) for point in points]
        self.pages[page].append(Placed(within, frame, outline, union(point * 2 for point in outline), fill, holder))


def anchor_top(paragraph: model.SourceParagraph, bottom_before: int) -> int:
    """Where its first line would be, had none of its own objects pushed it down."""
    top = paragraph.lines[0][1] if paragraph.lines else 0
    is_pushed = any(top - bottom_before >= object_height(block) - SLACK for block in pushing_objects(paragraph))
    return bottom_before if is_pushed else top


def moved(point: model.Point, matrix: model.Matrix) -> model.Point:
    (x, y), (a, b, c, d, e, f) = point, matrix
    return a * x + b * y + c, d * x + e * y + f


def inverse(matrix: model.Matrix) -> model.Matrix | None:
    a, b, c, d, e, f = matrix
    if not (area := a * e - b * d):
        return None
    return e / area, -b / area, (b * f - c * e) / area, -d / area, a / area, (c * d - a * f) / area
