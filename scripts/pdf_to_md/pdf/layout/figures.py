"""Figures: images and drawings as pictures, each with the words that label it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pdf_to_md.core.document import Picture
from pdf_to_md.core.geometry import Box, clusters_of
from pdf_to_md.pdf.layout.figure_bounds import (
    BODY_TYPE,
    MIN_DRAWING,
    PAGE_SHARE,
    drawing_areas,
    has_sentence,
    image_areas,
    is_prose,
    labels_of,
    outlined_words,
    table_rows,
)
from pdf_to_md.pdf.layout.figure_labels import Label, alt_text, labels_in
from pdf_to_md.pdf.layout.page_pictures import drawn_picture, image_picture
from pdf_to_md.pdf.layout.regions import Segments
from pdf_to_md.pdf.page.axes import tick_value, upright_axes
from pdf_to_md.pdf.page.shapes import shapes_of
from pdf_to_md.pdf.page.spans import partition
from pdf_to_md.pdf.page_model import STAND_IN, Line, Snapshot, Span

SMALLEST_BODY = 8.5  # points; on a page with nothing larger, the labels outnumber the text
COVER_TYPE = 16.0  # points; words this large on an image are the text of a cover or a slide


@dataclass(slots=True)
class Figure:
    picture: Picture
    labels: list[Label] = field(default_factory=list)  # words on it that stay text


def find_figures(snapshot: Snapshot, spans: list[Span], em: float) -> tuple[list[Figure], list[Span]]:
    """The images and charts, and the spans that are not their labels."""
    page = snapshot.box
    shapes = shapes_of(snapshot)
    images = image_areas(snapshot, page, spans, em)
    em = max(em, SMALLEST_BODY)
    words = outlined_words(snapshot, spans, em)
    drawings = drawing_areas(shapes, words, page, spans, em)
    segments = Segments(snapshot, spans, drawings, em)
    areas = list(segments.figures(images))
    figures = []
    for area in areas:
        drawn = area.is_drawn
        fences = [*segments.titles, *segments.tables, *(o.box for o in areas if o is not area)]
        labels, box = labels_of(snapshot, spans, area, em, fences)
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
            figures.append(
                labelled(picture, labels, em, segments.titles) if drawn else Figure(picture, labels_in(labels))
            )
    for box in (cluster.box.grown(em / 4) for cluster in words):
        if not any(f.picture.box and f.picture.box.holds_centre(box) for f in figures) and (
            picture := drawn_picture(snapshot, box)
        ):
            figures.append(Figure(replace(picture, holds="text")))
    return figures, spans


def labelled(picture: Picture, lines: list[Line], em: float, titles: Sequence[Box] = ()) -> Figure:
    """Labels become the alt text. Boxes of words in the body's type are the text of their page, as on a slide."""
    is_chart = any(upright_axes(lines)) or 2 * sum(tick_value(line.text) is not None for line in lines) >= len(lines)
    texts = [
        label
        for label in labels_in(lines)
        if STAND_IN in label.text
        or any(title.holds_centre(label.box) for title in titles)
        or any(has_sentence(line.text) and not line.words[0].span.direction[1] for line in label.lines)
        or (not is_chart and (has_sentence(label.text) or label.lines[0].size >= BODY_TYPE * em))
    ]
    kept = {id(line) for label in texts for line in label.lines}
    if alt := alt_text([line for line in lines if id(line) not in kept]):
        picture = replace(picture, alt=alt, replaces_text=True)
    return Figure(picture, texts)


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
        held = [line for line in lines if box.holds_centre(line.box)]
        if (
            min(box.width, box.height) >= MIN_DRAWING * em
            and sum(member in arrows for member in cluster.members) >= 2
            and sum(member in panels for member in cluster.members) >= 2
            and not any(box.holds_centre(other) for other in [*prose, *taken])
            and not table_rows(held)
            and (picture := drawn_picture(snapshot, box.grown(1)))
        ):
            figures.append(labelled(picture, held, em))
            lines = [line for line in lines if not box.holds_centre(line.box)]
    return figures, lines
