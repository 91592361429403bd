"""Where a figure ends: the area of its images or strokes, without backgrounds, and the words that label it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from pdf_to_md.core.geometry import Box, Cluster, clusters_of, union
from pdf_to_md.language.captions import is_caption_or_credit
from pdf_to_md.language.sentences import word_count
from pdf_to_md.pdf.layout.margin_zones import MARGIN_SHARE
from pdf_to_md.pdf.layout.reading_order import SAME_SIZE
from pdf_to_md.pdf.page.axes import upright_axes
from pdf_to_md.pdf.page.baselines import in_rows
from pdf_to_md.pdf.page.outlined_text import outlined_lines
from pdf_to_md.pdf.page.shapes import Shapes, shapes_of
from pdf_to_md.pdf.page_model import Line, Snapshot, Span
from pdf_to_md.pdf.text.lines import build_lines
from pdf_to_md.pdf.text.prose import LONE_LINE_WIDTH

# Lengths are in ems of the page's body text.
BODY_TYPE = 0.95  # labels are smaller, if they stand outside the drawing
TITLE_TYPE = 1.25  # no label is as large
LABEL_REACH = 1.6  # between a drawing and its labels, or one label and the next
SENTENCE_WORDS = 6  # outside a figure, so many words are a sentence in any size
ROW_CELLS = 4  # more than the ticks and the titles of two neighbouring axes
TABLE_ROWS = 4
NEXT_LINE = 1.7  # from one baseline of a paragraph to the next, at most
NUMBER = re.compile(r"[-−+(]?[$€£₩]?[\d.,/: ]+[%)]?")

SPECK = 1.6  # an image no larger is a bullet or an icon
SLIVER = 0.6  # an image no thicker is a rule or a shadow
MIN_DRAWING = 3.0  # a side
ART_GAP = 1.5  # the strokes of one drawing lie no further apart
OUTLINED_LETTER = 2.0  # an intricate shape no higher is a letter
LETTER_GAP = 0.9  # between the lines of an outlined paragraph, or the terms of an outlined formula
BAND_HEIGHT = 4.5  # a lower band holds one line, which may be a heading in the body's size
BAND_SHAPE = 2.5  # width to height
TILE_GAP = 0.6  # points between the strips that one image was cut into
PAGE_SHARE = 0.8  # what covers this much of a page lies behind it
NOTICED_SHARE = 0.1  # of a page; a reader would miss a picture this large
SHADE_PIXELS = 32  # a side; a coarser image is a shade or a gradient
TEXT_SHARE = 0.25  # a shape with this much of it under text is a backdrop
BACKDROP_LETTERS = 100  # a shape under this many letters of body text is a backdrop
AXES_GROWTH = 4.0  # axes, grid and frame are at most this many times the area of what they plot
MIN_STROKES = 3
MOSAIC = 200  # more images than this are the pieces of a few pictures, such as the symbols of a map
BUSY_DRAWING = 40  # with fewer strokes, what lies under body text is an ornament
INK_SHARE = 0.01  # of a drawing's area lies within its strokes; stray marks on a page of text cover less


class Area(NamedTuple):
    box: Box
    is_drawn: bool  # not just images
    room: Box  # that its labels keep within


def labels_of(
    snapshot: Snapshot, spans: list[Span], area: Area, em: float, fences: Sequence[Box]
) -> tuple[list[Line], Box]:
    """The lines in and around a figure that label it, and its bounds with them. None lies in one of the `fences`."""
    box, drawn, room = area
    if not drawn and not any(box.holds_centre(span.box) for span in spans):
        return [], box
    around = box.grown(4 * LABEL_REACH * em)
    lines = build_lines([s for s in spans if s.box.y1 > around.y0 and s.box.y0 < around.y1], snapshot)
    prose = _with_followers([line for line in lines if _opens_prose(line, box, em)], lines)
    fences = [fence for fence in fences if box.overlap(fence) < fence.area / 2]
    prose += [line for line in lines if any(fence.holds_centre(line.box) for fence in fences)]
    prose += table_rows(lines)
    free = [line for line in lines if line.size < TITLE_TYPE * em and not any(line is other for other in prose)]
    free = [line for line in free if room.holds_centre(line.box)]
    labels = [line for line in free if box.holds_centre(line.box)]
    outside = [line for line in free if not box.holds_centre(line.box) and _could_label(line, em)]
    outside = [line for line in outside if not _is_in_a_row_beside(line, box, lines)]
    box = union([box, *(line.box for line in labels)])
    while outside and (drawn or labels):
        reach = box.grown(LABEL_REACH * em)
        near = [
            line
            for line in outside
            if reach.overlap(line.box)
            and around.overlap(line.box)
            and not any(union((box, line.box)).overlap(p.box) > box.overlap(p.box) + p.box.area / 4 for p in prose)
        ]
        if not near:
            break
        labels += near
        outside = [line for line in outside if not any(line is other for other in near)]
        box = union([box, *(line.box for line in near)])
    return labels, box


def table_rows(lines: list[Line]) -> list[Line]:
    """Rows of a table: names that start at one edge, with numbers that end at another and are no ticks."""
    ticks = {id(tick) for axis in upright_axes(lines) for tick in axis}
    tables: defaultdict[tuple[int, int], list[list[Line]]] = defaultdict(list)
    for row in in_rows(lines):
        name, *values = sorted(row, key=lambda line: line.box.x0)
        numbers = list(takewhile(lambda line: NUMBER.fullmatch(line.text) and id(line) not in ticks, values))
        if numbers and not NUMBER.fullmatch(name.text):
            tables[round(name.box.x0 / name.size), round(numbers[-1].box.x1)].append([name, *numbers])
    return [line for rows in tables.values() if len(rows) >= TABLE_ROWS for row in rows for line in row]


def _is_in_a_row_beside(line: Line, figure: Box, lines: list[Line]) -> bool:
    """Whether it is a cell of a table to one side of the figure."""
    if line.box.gap_across(figure) <= 0:
        return False
    beside = (other for other in lines if other.box.gap_across(figure) > 0 and abs(other.baseline - line.baseline) < 1)
    same_side = sum((other.box.x0 > figure.x0) == (line.box.x0 > figure.x0) for other in beside)
    return same_side >= ROW_CELLS


def is_prose(line: Line, em: float) -> bool:
    return line.size >= BODY_TYPE * em and line.box.width > LONE_LINE_WIDTH * em and not NUMBER.fullmatch(line.text)


def has_sentence(text: str) -> bool:
    return word_count(text) >= SENTENCE_WORDS


def _opens_prose(line: Line, figure: Box, em: float) -> bool:
    if is_caption_or_credit(line.text) or is_prose(line, em):
        return True
    return has_sentence(line.text) and not line.words[0].span.direction[1] and not figure.overlap(line.box)


def _with_followers(prose: list[Line], lines: list[Line]) -> list[Line]:
    """Those lines, and the rest of their paragraphs: what stands right under or after them in the same type."""
    found = {id(line): line for line in prose}
    for line in lines:
        if id(line) not in found and not NUMBER.fullmatch(line.text) and any(_follows(line, p) for p in found.values()):
            found[id(line)] = line
    return list(found.values())


def _follows(line: Line, other: Line) -> bool:
    return (
        abs(other.size - line.size) < SAME_SIZE
        and -line.size / 2 < line.baseline - other.baseline < NEXT_LINE * line.size
        and other.box.x0 - line.size < line.box.x1
        and line.box.x0 < other.box.x1 + NEXT_LINE * line.size
    )


def _could_label(line: Line, em: float) -> bool:
    if line.words[0].span.direction[1] or NUMBER.fullmatch(line.text):
        return True
    return line.size < BODY_TYPE * em and line.box.width < 2 * LONE_LINE_WIDTH * line.size


def image_areas(snapshot: Snapshot, page: Box, spans: list[Span], em: float) -> list[Box]:
    def is_behind_text(box: Box) -> bool:
        if box.area >= PAGE_SHARE * page.area:
            return any(page.grown(-MARGIN_SHARE * min(page.width, page.height)).overlap(span.box) for span in spans)
        return _is_backdrop(box, spans, em) or _is_written_on(box, spans, em)

    tiles = _joined_tiles([image.box for image in snapshot.images])
    if len(tiles) > MOSAIC:
        tiles = [cluster.box for cluster in clusters_of(tiles, ART_GAP * em)]
    kept = [box for box in tiles if min(box.width, box.height) < SPECK * em or not is_behind_text(box)]
    return [
        box
        for box in (cluster.box for cluster in clusters_of(kept, TILE_GAP))
        if max(box.width, box.height) > SPECK * em
        and min(box.width, box.height) > SLIVER * em
        and not is_behind_text(box)
    ]


def has_unkept_image(snapshot: Snapshot, kept: Sequence[Box]) -> bool:
    """Whether a large image, other than the page's paper, was taken for a background."""
    page = snapshot.width * snapshot.height
    return any(
        NOTICED_SHARE * page < image.box.area < PAGE_SHARE * page
        and min(image.width, image.height) > SHADE_PIXELS
        and not any(box.holds_centre(image.box) for box in kept)
        for image in snapshot.images
    )


def outlined_words(snapshot: Snapshot, spans: list[Span], em: float) -> list[Cluster]:
    """Words and formulas drawn as shapes, which no text layer holds. A short formula makes no line."""
    shapes = shapes_of(snapshot)
    lines, intricate = {line.box for line in outlined_lines(snapshot)}, set(shapes.intricate)
    if not lines and not intricate:
        return []
    strokes = [box for box in shapes.art if max(box.width, box.height) < OUTLINED_LETTER * em]
    return [
        cluster
        for cluster in clusters_of([*lines, *strokes], LETTER_GAP * em)
        if not lines.isdisjoint(cluster.members)
        or (
            len({round(box.area) for box in intricate.intersection(cluster.members)}) >= MIN_STROKES
            and cluster.box.width > SPECK * em
            and _text_share(cluster.box, spans) < TEXT_SHARE
        )
    ]


def _joined_tiles(boxes: list[Box]) -> list[Box]:
    """Images that meet along a whole edge, first down and then across."""
    for start, end in ((0, 2), (1, 3)):
        lanes: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)
        for box in boxes:
            lanes[round(box[start]), round(box[end])].append(box)
        boxes = [cluster.box for lane in lanes.values() for cluster in clusters_of(lane, TILE_GAP)]
    return boxes


def drawing_areas(shapes: Shapes, words: list[Cluster], page: Box, spans: list[Span], em: float) -> list[Box]:
    intricate = set(shapes.intricate)
    letters = {member for word in words for member in word.members}
    letters.update(box for box in intricate if box.height < OUTLINED_LETTER * em)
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
    return body > LONE_LINE_WIDTH * em * em or sum(s.box.area for s in added) > TEXT_SHARE * wider.area


def _is_written_on(box: Box, spans: list[Span], em: float) -> bool:
    words = (s for s in spans if s.size >= BODY_TYPE * em and box.overlap(s.box) and not NUMBER.fullmatch(s.text))
    return sum(len(s.text) * box.overlap(s.box) / s.box.area for s in words) > BACKDROP_LETTERS


def _is_backdrop(box: Box, spans: list[Span], em: float) -> bool:
    """Whether it lies behind text. A band behind a title does, however short the title."""
    over = [span for span in spans if box.holds_centre(span.box)]
    largest = max((span.size for span in over if any(map(str.isalpha, span.text))), default=0)
    if box.width > BAND_SHAPE * box.height and largest >= (em if box.height < BAND_HEIGHT * em else TITLE_TYPE * em):
        return True
    return bool(over) and _text_share(box, over) > TEXT_SHARE


def _text_share(box: Box, spans: Sequence[Span]) -> float:
    return sum(box.overlap(span.box) for span in spans) / box.area if box.area else 1.0
