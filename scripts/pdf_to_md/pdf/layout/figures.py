"""Figures: images and drawings as pictures, each with the words that label it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pdf_to_md.core.document import Picture
from pdf_to_md.core.geometry import Box, Cluster, clusters_of
from pdf_to_md.pdf.layout.figure_bounds import (
    MIN_DRAWING,
    PAGE_SHARE,
    drawing_areas,
    image_areas,
    is_prose,
    labels_of,
    outlined_words,
)
from pdf_to_md.pdf.layout.page_pictures import drawn_picture, image_picture
from pdf_to_md.pdf.page.shapes import shapes_of
from pdf_to_md.pdf.page.spans import partition
from pdf_to_md.pdf.page_model import Line, Snapshot, Span

SMALLEST_BODY = 8.5  # points; on a page with nothing larger, the labels outnumber the text
COVER_TYPE = 16.0  # points; words this large on an image are the text of a cover or a slide


@dataclass(slots=True)
class Figure:
    picture: Picture
    labels: list[Line] = field(default_factory=list)


def find_figures(snapshot: Snapshot, spans: list[Span], em: float) -> tuple[list[Figure], list[Span]]:
    """The images and charts, and the spans that are not their labels."""
    page = snapshot.box
    shapes = shapes_of(snapshot)
    images = image_areas(snapshot, page, spans, em)
    em = max(em, SMALLEST_BODY)
    words = outlined_words(snapshot, spans, em)
    drawings = drawing_areas(shapes, words, page, spans, em)
    figures = []
    for area in clusters_of(drawings + images, gap=0) if drawings else [Cluster(box, [box]) for box in images]:
        drawn = any(member in drawings for member in area.members)
        labels, box = labels_of(snapshot, spans, area.box, em, drawn)
        if not drawn and labels and max(line.size for line in labels) >= COVER_TYPE:
            labels, box = [], area.box
        if drawn or labels:
            picture = drawn_picture(snapshot, box.grown(1), may_hold_text=True)
        else:
            picture = image_picture(
                snapshot, [i for i in snapshot.images if box.grown(1).overlap(i.box) >= i.box.area > 0], box
            )
        if picture:
            if picture.holds and any(box.holds_centre(span.box) for span in spans):
                picture.holds = ""  # the writing in its pixels is the page's own text
            _, spans = partition(spans, [line.box for line in labels]) if labels else ([], spans)
            figures.append(Figure(picture, labels))
    for box in (cluster.box.grown(em / 4) for cluster in words):
        if not any(f.picture.box and f.picture.box.holds_centre(box) for f in figures) and (
            picture := drawn_picture(snapshot, box)
        ):
            figures.append(Figure(replace(picture, holds="text")))
    return figures, spans


def find_diagrams(
    snapshot: Snapshot, lines: list[Line], taken: Sequence[Box], em: float
) -> tuple[list[Figure], list[Line]]:
    """Boxes joined by arrows. They look much like tables, so they are sought in what the tables have left."""
    shapes = shapes_of(snapshot)
    limit = PAGE_SHARE * snapshot.box.area

    def free(boxes: list[Box]) -> list[Box]:
        return [b for b in boxes if b.area < limit and not any(t.grown(1).holds_centre(b) for t in taken)]

    arrows = set(free(shapes.art))
    if len(arrows) < 2:
        return [], lines
    prose = [line.box for line in lines if is_prose(line, em)]
    panels = {box for box in free(shapes.panels) if not any(box.holds_centre(line) for line in prose)}
    figures = []
    for cluster in clusters_of([*arrows, *panels, *free(shapes.rules)], gap=em / 2):
        box = cluster.box
        if (
            min(box.width, box.height) >= MIN_DRAWING * em
            and sum(member in arrows for member in cluster.members) >= 2
            and sum(member in panels for member in cluster.members) >= 2
            and not any(box.holds_centre(other) for other in [*prose, *taken])
            and (picture := drawn_picture(snapshot, box.grown(1)))
        ):
            figures.append(Figure(picture, [line for line in lines if box.holds_centre(line.box)]))
            lines = [line for line in lines if not box.holds_centre(line.box)]
    return figures, lines
