"""Figures: images and drawings, with the words that label them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pdf_to_md.document import Picture
from pdf_to_md.geometry import Box, union
from pdf_to_md.pdf.layout.crops import drawn_picture, image_picture
from pdf_to_md.pdf.layout.roles import is_caption
from pdf_to_md.pdf.layout.shapes import Cluster, Shapes, clusters_of, shapes_of
from pdf_to_md.pdf.model import Line, Snapshot, Span
from pdf_to_md.pdf.text.lines import build_lines
from pdf_to_md.pdf.text.spans import partition

# Lengths are in ems of the page's body text.
SPECK = 1.6  # an image no larger is a bullet or an icon
SLIVER = 0.6  # and one no thicker is a rule or a shadow
MIN_DRAWING = 3.0  # a side
ART_GAP = 1.5  # the strokes of one drawing lie no further apart
LABEL_REACH = 1.6  # nor do its labels from it
PROSE_LINE = 14.0  # a longer line in the body's size is a sentence, not a label
TILE_GAP = 0.6  # points between the strips that one image was cut into
PAGE_SHARE = 0.8  # an image that covers this much of a page lies behind it
TEXT_SHARE = 0.25  # a shape with this much of it under text is a backdrop
AXES_GROWTH = 4.0  # axes, grid and frame are at most this many times the area of what they plot
MIN_STROKES = 3
BODY_TYPE = 0.95  # labels are smaller
SMALLEST_BODY = 8.5  # points; on a page with nothing larger, the labels outnumber the text
BACKDROP_LETTERS = 100  # an image under this much body text is its paper
BUSY_DRAWING = 40  # with fewer strokes, what lies under body text is an ornament
INK_SHARE = 0.01  # of a drawing's area lies within its strokes; stray marks on a page of text cover less
OUTLINED_LETTER = 2.0  # an intricate shape no higher is a letter
LETTER_GAP = 0.9
BAND_SHAPE = 2.5  # width to height
BAND_HEIGHT = 4.5
TITLE_TYPE = 1.25  # no label is as large
NUMBER = re.compile(r"[-−+(]?[$€£₩]?[\d.,/: ]+[%)]?")


@dataclass(slots=True)
class Figure:
    picture: Picture
    labels: list[Line] = field(default_factory=list)


def find_figures(snapshot: Snapshot, spans: list[Span], em: float) -> tuple[list[Figure], list[Span]]:
    """The images and charts, and the spans that are not their labels."""
    page = Box(0, 0, snapshot.width, snapshot.height)
    shapes = shapes_of(snapshot)
    images = _image_areas(snapshot, page, spans, em)
    em = max(em, SMALLEST_BODY)
    words = _outlined_words(shapes, spans, em)
    drawings = _drawing_areas(shapes, words, page, spans, em)
    figures = []
    for area in clusters_of(drawings + images, gap=0) if drawings else [Cluster(box, [box]) for box in images]:
        drawn = any(member in drawings for member in area.members)
        labels, box = _labels(snapshot, spans, area.box, em, drawn)
        if drawn or labels:
            picture = drawn_picture(snapshot, box.grown(1), may_hold_text=not labels)
        else:
            picture = image_picture(
                snapshot, [i for i in snapshot.images if box.grown(1).overlap(i.box) >= i.box.area > 0], box
            )
        if picture:
            _, spans = partition(spans, [line.box for line in labels]) if labels else ([], spans)
            figures.append(Figure(picture, labels))
    for box in (cluster.box.grown(em / 4) for cluster in words if cluster.box.width > MIN_DRAWING * em):
        if not any(f.picture.box and f.picture.box.holds(*box.centre) for f in figures) and (
            picture := drawn_picture(snapshot, box)
        ):
            figures.append(Figure(replace(picture, holds="text")))
    return figures, spans


def find_diagrams(
    snapshot: Snapshot, lines: list[Line], taken: Sequence[Box], em: float
) -> tuple[list[Figure], list[Line]]:
    """Boxes joined by arrows. They look much like tables, so they are sought in what the tables have left."""
    shapes = shapes_of(snapshot)
    limit = PAGE_SHARE * snapshot.width * snapshot.height

    def free(boxes: list[Box]) -> list[Box]:
        return [b for b in boxes if b.area < limit and not any(t.grown(1).holds(*b.centre) for t in taken)]

    arrows = set(free(shapes.art))
    if len(arrows) < 2:
        return [], lines
    prose = [line.box for line in lines if _is_prose(line, em)]
    panels = {box for box in free(shapes.panels) if not any(box.holds(*line.centre) for line in prose)}
    figures = []
    for cluster in clusters_of([*arrows, *panels, *free(shapes.rules)], gap=em / 2):
        box = cluster.box
        if (
            min(box.width, box.height) >= MIN_DRAWING * em
            and sum(member in arrows for member in cluster.members) >= 2
            and sum(member in panels for member in cluster.members) >= 2
            and not any(box.holds(*other.centre) for other in [*prose, *taken])
            and (picture := drawn_picture(snapshot, box.grown(1)))
        ):
            figures.append(Figure(picture, [line for line in lines if box.holds(*line.box.centre)]))
            lines = [line for line in lines if not box.holds(*line.box.centre)]
    return figures, lines


def _text_share(box: Box, spans: Sequence[Span]) -> float:
    return sum(box.overlap(span.box) for span in spans) / box.area if box.area else 1.0


def _image_areas(snapshot: Snapshot, page: Box, spans: list[Span], em: float) -> list[Box]:
    boxes = _joined_tiles([image.box for image in snapshot.images])
    kept = [
        box
        for box in boxes
        if min(box.width, box.height) < SPECK * em
        or not (
            spans
            and box.area >= PAGE_SHARE * page.area
            or _is_backdrop(box, spans, em)
            or _is_written_on(box, spans, em)
        )
    ]
    return [
        box
        for box in (cluster.box for cluster in clusters_of(kept, TILE_GAP))
        if max(box.width, box.height) > SPECK * em
        and min(box.width, box.height) > SLIVER * em
        and not (_is_backdrop(box, spans, em) or _is_written_on(box, spans, em))
    ]


def _joined_tiles(boxes: list[Box]) -> list[Box]:
    """Images that meet along a whole edge, first down and then across."""
    for start, end in ((0, 2), (1, 3)):
        lanes: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)
        for box in boxes:
            lanes[round(box[start]), round(box[end])].append(box)
        boxes = [cluster.box for lane in lanes.values() for cluster in clusters_of(lane, TILE_GAP)]
    return boxes


def _is_written_on(box: Box, spans: list[Span], em: float) -> bool:
    words = (s for s in spans if s.size >= BODY_TYPE * em and box.overlap(s.box) and not NUMBER.fullmatch(s.text))
    return sum(len(s.text) * box.overlap(s.box) / s.box.area for s in words) > BACKDROP_LETTERS


def _is_backdrop(box: Box, spans: list[Span], em: float) -> bool:
    """Whether it lies behind text. A band behind a title does, however short the title."""
    over = [span for span in spans if box.holds(*span.box.centre)]
    largest = max((span.size for span in over if any(map(str.isalpha, span.text))), default=0)
    if box.width > BAND_SHAPE * box.height and largest >= (em if box.height < BAND_HEIGHT * em else TITLE_TYPE * em):
        return True
    return bool(over) and _text_share(box, over) > TEXT_SHARE


def _drawing_areas(shapes: Shapes, words: list[Cluster], page: Box, spans: list[Span], em: float) -> list[Box]:
    intricate = set(shapes.intricate)
    letters = {member for word in words for member in word.members}
    art = [box for box in shapes.art if box.area < PAGE_SHARE * page.area and box not in letters]
    areas = []
    for cluster in clusters_of(art, ART_GAP * em):
        box, members = cluster.box, set(cluster.members)
        if (
            min(box.width, box.height) >= MIN_DRAWING * em
            and (len(members) >= MIN_STROKES or intricate & members)
            and sum(member.area for member in members) >= INK_SHARE * box.area
            and not _is_backdrop(box, spans, em)
            and (len(members) >= BUSY_DRAWING or not _is_written_on(box, spans, em))
        ):
            areas.append(_with_axes(box, shapes, spans, em))
    return areas


def _outlined_words(shapes: Shapes, spans: list[Span], em: float) -> list[Cluster]:
    """Words and formulas drawn as outlines, which no text layer holds."""
    letters = {box for box in shapes.intricate if box.height < OUTLINED_LETTER * em}
    if not letters:
        return []
    strokes = [box for box in shapes.art if max(box.width, box.height) < OUTLINED_LETTER * em and box not in letters]
    return [
        cluster
        for cluster in clusters_of([*letters, *strokes], LETTER_GAP * em)
        if cluster.box.height > SLIVER * em
        and 3 * (count := sum(member in letters for member in cluster.members)) >= len(cluster.members)
        and count >= 2
        and _text_share(cluster.box, spans) < TEXT_SHARE
    ]


def _with_axes(core: Box, shapes: Shapes, spans: list[Span], em: float) -> Box:
    """A plot with the rules and panels that touch it, unless they are those of a table or a box of prose."""
    box = core
    for _ in range(2):  # the second round reaches stacked bars and the ticks on an axis
        reach = box.grown(em / 4)
        for shape in shapes.rules + shapes.panels:
            if reach.overlap(shape.grown(0.1)):
                wider = union((box, shape))
                if wider != box and wider.area <= AXES_GROWTH * core.area and not _takes_in_text(box, wider, spans, em):
                    box = wider
    return box


def _takes_in_text(box: Box, wider: Box, spans: list[Span], em: float) -> bool:
    added = [s for s in spans if wider.overlap(s.box) and not box.overlap(s.box)]
    body = sum(s.box.area for s in added if s.size >= BODY_TYPE * em and not NUMBER.fullmatch(s.text.strip()))
    return body > PROSE_LINE * em * em or sum(s.box.area for s in added) > TEXT_SHARE * wider.area


def _is_prose(line: Line, em: float) -> bool:
    return line.size >= BODY_TYPE * em and line.box.width > PROSE_LINE * em and not NUMBER.fullmatch(line.text)


def _labels(snapshot: Snapshot, spans: list[Span], box: Box, em: float, drawn: bool) -> tuple[list[Line], Box]:
    """The lines in and around a figure that label it, and its bounds with them."""
    if not drawn and not any(box.holds(*span.box.centre) for span in spans):
        return [], box
    around = box.grown(4 * LABEL_REACH * em)
    lines = build_lines([s for s in spans if s.box.y1 > around.y0 and s.box.y0 < around.y1], snapshot)
    prose = [line for line in lines if is_caption(line.text) or _is_prose(line, em)]
    free = [line for line in lines if line.size < TITLE_TYPE * em and not _belongs_to(line, prose)]
    labels = [line for line in free if box.holds(*line.box.centre)]
    outside = [line for line in free if not box.holds(*line.box.centre) and _could_label(line, em)]
    box = union([box, *(line.box for line in labels)])
    while outside and (drawn or labels):
        reach = box.grown(LABEL_REACH * em)
        near = [
            line
            for line in outside
            if reach.overlap(line.box)
            and around.overlap(line.box)
            and not any(union((box, line.box)).holds(*p.box.centre) and not box.holds(*p.box.centre) for p in prose)
        ]
        if not near:
            break
        labels += near
        outside = [line for line in outside if not any(line is other for other in near)]
        box = union([box, *(line.box for line in near)])
    return labels, box


def _belongs_to(line: Line, prose: list[Line]) -> bool:
    """Whether it is one of those lines, or stands right under or after one in the same type."""
    return any(
        other is line
        or (
            abs(other.size - line.size) < 0.3
            and -0.3 * line.size < line.baseline - other.baseline < 1.7 * line.size
            and other.box.x0 - line.size < line.box.x1
            and line.box.x0 < other.box.x1 + 3 * line.size
            and not NUMBER.fullmatch(line.text)
        )
        for other in prose
    )


def _could_label(line: Line, em: float) -> bool:
    if line.words[0].span.direction[1] or NUMBER.fullmatch(line.text):
        return True
    return line.size < BODY_TYPE * em and line.box.width < 2 * PROSE_LINE * line.size
