"""Pages whose words are pixels or outlines, told from what a rendering shows and the text layer lacks."""

from typing import TYPE_CHECKING, NamedTuple

from pdf_to_md.core.geometry import Box, union
from pdf_to_md.pdf.engine.rendering import render
from pdf_to_md.pdf.page.outlined_text import MAX_HEIGHT, MAX_IMAGE_HEIGHT, MIN_SEGMENTS, outlined_text
from pdf_to_md.pdf.page_model import Snapshot

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


PAGE_SIDE = 1200  # pixels: 8-point print on A4 still has separate strokes
EDGE = 28  # grey levels between neighbouring pixels; paper grain and show-through stay below it
STRIP = 48  # pixels; so narrow that a line of a skewed scan stays level in it
MIN_EDGES = 5  # in one row of a strip; an upright rule makes up to 4
MIN_LINE, MAX_LINE = 4, 48  # pixels high
NEAR = 3  # rows
QUIET = 0.3  # beside a line of print lies a row with at most this share of its edges; in a photo none does
LETTER_WIDTH = 0.8  # of the line's height, between Latin letters and Hangul
EDGES_A_LETTER = 3  # in one row; bounds the count where a line fills only part of a strip
LONG_LINE = 4  # strips; the labels of a chart or a map are shorter
PROSE = 0.25  # share of the letters that stand in long lines
PLAIN_GROUND = 0.5  # share of the pixels
FAINT = 16  # grey levels off the paper: pencil is darker
DUST = 24  # pixels; one printed word has more

MAX_FRAME_PATHS = 8  # a border, a rule or a tint on an otherwise empty page

FEW_OUTLINES = 12  # letters; a logo has fewer
MANY_OUTLINES = 120  # two lines of prose; a running head or a few formulae have fewer
LINE_OF_OUTLINES = 30

MIN_COVER = 0.2  # of the page; a smaller picture is a figure, and is kept as one
MIN_COVER_ALONE = 0.05  # where it is all that stands between the header and the footer
MANY_SCRAPS = 20  # images one line high; Word saves text in a font that it may not embed so
HALF_PAGE, WHOLE_PAGE = 0.5, 0.7
FULL_PAGE_LETTERS = 2500  # typed text beyond this, in proportion, outweighs whatever a picture can hold
TYPED_OVER = 400  # letters over a picture make it a background
BLOCK_OF_OUTLINES = 400  # segments in one path

MOST_OF_A_SLIDE = 0.45  # what is left for a picture under a title and within margins
TITLE = 80  # letters, with a page number and a footer

MARGIN = 0.15  # of the page's height, for a header or a footer

FEW_WORDS = 8  # letters
FEW_LINES = 50
PARAGRAPH = 150
MUCH_PRINT = 400
PAGE_OF_PRINT = 900  # more than the labels of a busy chart
MOSTLY_PRINT = 0.75  # share of a picture's ink; charts and maps stay under 0.7, scans are at 0.8 to 0.98
PARTLY_PRINT = 0.6


class Print(NamedTuple):
    letters: int  # an estimate
    in_long_lines: int
    share_of_ink: float  # of all the edges in the image, those that belong to lines of print


NO_PRINT = Print(0, 0, 0.0)


def rendered(snapshot: Snapshot, area: Box) -> "NDArray[np.int16]":
    """In grey, with the place of every span of the text layer smoothed over."""
    import numpy as np

    zoom = PAGE_SIDE / max(snapshot.width, snapshot.height)
    pixmap = render(snapshot, area, zoom, grey=True)
    grey = np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, pixmap.width).astype(np.int16)
    for span in snapshot.spans:
        x0, y0, x1, y1 = (
            max(0, round(zoom * edge) - origin)
            for edge, origin in zip(span.box.grown(1), (pixmap.x, pixmap.y) * 2, strict=True)
        )
        covered = grey[y0:y1, x0:x1]
        covered[:] = covered[:1, :1]
    return grey


def print_in_rows(grey: "NDArray[np.int16]") -> Print:
    """Cuts the image into upright strips. A line of print is a band of busy rows between quiet ones."""
    import numpy as np

    edges = np.abs(np.diff(grey, axis=1)) > EDGE
    strips = edges.shape[1] // STRIP
    if not strips or not edges.any():
        return NO_PRINT
    counts = edges[:, : strips * STRIP].reshape(len(edges), strips, STRIP).sum(axis=2)
    counts = np.pad(counts, ((NEAR, NEAR), (0, 0))).T.ravel()  # one strip after another
    turns = np.flatnonzero(np.diff(counts >= MIN_EDGES)) + 1
    tops, ends = turns[::2], turns[1::2]
    heights = ends - tops
    totals = np.cumsum(counts)
    means = (totals[ends - 1] - totals[tops - 1]) / heights
    above = np.minimum.reduce([counts[tops - 1 - step] for step in range(NEAR)])
    below = np.minimum.reduce([counts[ends + step] for step in range(NEAR)])
    is_line = (heights >= MIN_LINE) & (heights <= MAX_LINE) & (np.maximum(above, below) <= QUIET * means)
    tops, ends, heights, means = tops[is_line], ends[is_line], heights[is_line], means[is_line]
    letters = np.minimum(STRIP / (LETTER_WIDTH * heights), means / EDGES_A_LETTER)

    next_strip = len(edges) + 2 * NEAR
    steps = np.zeros(len(counts) + LONG_LINE * next_strip, np.int8)
    steps[tops], steps[ends] = 1, -1
    in_line = np.cumsum(steps) > 0
    goes_on = np.all([in_line[(tops + ends) // 2 + step * next_strip] for step in range(1, LONG_LINE)], axis=0)
    share = float((means * heights).sum() / max(1, totals[-1]))
    return Print(round(letters.sum()), round(letters[goes_on].sum()), share)


def untyped_print(snapshot: Snapshot, area: Box) -> Print:
    """The print that shows inside `area`, level or sideways, where the text layer has none."""
    grey = rendered(snapshot, area)
    # Rows that are much alike make columns of letters too, but short ones.
    readings = print_in_rows(grey), print_in_rows(grey.T)
    found = max(readings, key=lambda found: (found.letters + found.in_long_lines) * found.share_of_ink)
    # Foliage and crowds have bands of edges too, but not long ones, and no plain ground between them.
    if not found.letters or found.in_long_lines >= PROSE * found.letters:
        return found
    return found if (off_the_ground(grey) <= EDGE).mean() >= PLAIN_GROUND else NO_PRINT


def off_the_ground(grey: "NDArray[np.int16]") -> "NDArray[np.int16]":
    """How far each pixel is from the grey of most of the image."""
    ground = sorted(grey[::16, ::16].ravel().tolist())
    return abs(grey - int(ground[len(ground) // 2]))


def looks_empty(snapshot: Snapshot) -> bool:
    grey = rendered(snapshot, snapshot.box)[1:-1, 1:-1]  # the rim is partly off the page
    return not grey.size or int((off_the_ground(grey) > FAINT).sum()) <= DUST


def is_blank(snapshot: Snapshot) -> bool:
    """For a page with no text: whether it shows nothing, or nothing but a few plain lines."""
    paths = [path["items"] for path in snapshot.drawings if path["type"] in ("f", "s", "fs")]
    plain = all(len(items) < MIN_SEGMENTS and all(item[0] != "c" for item in items) for items in paths)
    if paths and plain and len(paths) <= MAX_FRAME_PATHS and not snapshot.images:
        return not untyped_print(snapshot, snapshot.box).letters
    return looks_empty(snapshot)


def has_outlined_text(snapshot: Snapshot, typed: int) -> bool:
    """Labels of charts, logos and formulae are often outlines, so it takes prose, or most of the page's letters."""
    letters, in_long_lines = outlined_text(snapshot)
    return (
        letters >= max(FEW_OUTLINES, 3 * typed)
        or letters >= max(MANY_OUTLINES, typed / 2)
        or in_long_lines >= min(MANY_OUTLINES, max(LINE_OF_OUTLINES, typed / 10))
    )


def picture_boxes(snapshot: Snapshot) -> list[Box]:
    """Images, and paths that are large and intricate enough to be a whole block of outlined text."""
    boxes = [image.box for image in snapshot.images]
    for path in snapshot.drawings:
        if len(path.get("items", ())) >= BLOCK_OF_OUTLINES and path["type"] in ("f", "fs"):
            boxes += [box for box in [Box(*path["rect"])] if box.height > MAX_HEIGHT]
    return boxes


def print_in_pictures(snapshot: Snapshot, typed: int) -> tuple[Print, float]:
    """And the share of the page that they cover. The page is drawn only where the answer could matter."""
    page = snapshot.box
    boxes = picture_boxes(snapshot)
    if not snapshot.ocr_layer and typed > TYPED_OVER:
        boxes = [box for box in boxes if box.area < MIN_COVER * page.area or typed_over(box, snapshot) <= TYPED_OVER]
    cover = min(1.0, sum([box.overlap(page) for box in boxes]) / page.area) if page.area else 0.0
    is_in_scraps = sum(box.height <= MAX_IMAGE_HEIGHT < box.width for box in boxes) >= MANY_SCRAPS
    least = MIN_COVER_ALONE if cover and (is_in_scraps or is_typed_only_in_margins(snapshot)) else MIN_COVER
    if cover < least or (typed > cover * FULL_PAGE_LETTERS and not snapshot.ocr_layer):
        return NO_PRINT, cover
    return untyped_print(snapshot, union(boxes)), cover


def typed_over(box: Box, snapshot: Snapshot) -> int:
    return sum([len(span.text) for span in snapshot.spans if box.holds_centre(span.box)])


def is_in_pictures(snapshot: Snapshot, found: Print, typed: int) -> bool:
    """For a slide: its pictures hold more words than its text, or it is a large picture with little but a title."""
    if found.letters >= max(FEW_LINES, typed):
        return True
    if typed > TITLE:
        return False
    shown = sum([image.box.area for image in snapshot.images if not typed_over(image.box, snapshot)])
    return shown >= MOST_OF_A_SLIDE * snapshot.box.area


def is_typed_only_in_margins(snapshot: Snapshot) -> bool:
    top, bottom = MARGIN * snapshot.height, (1 - MARGIN) * snapshot.height
    return not any(top < span.baseline < bottom for span in snapshot.spans)


def is_scanned(snapshot: Snapshot, found: Print, cover: float, typed: int) -> bool:
    # Under a typed header, a scan is all that the page says, however little that is.
    is_page = cover >= HALF_PAGE or found.in_long_lines > PROSE * found.letters
    least_share = PARTLY_PRINT if found.letters < PARAGRAPH else MOSTLY_PRINT  # the ends of a lone line count for much
    is_print = found.letters >= FEW_WORDS and found.share_of_ink >= least_share
    if is_page and is_print and is_typed_only_in_margins(snapshot):
        return True
    if found.in_long_lines >= max(PARAGRAPH, typed / 2):
        return found.share_of_ink >= MOSTLY_PRINT or found.in_long_lines >= MUCH_PRINT or cover >= WHOLE_PAGE
    if cover >= WHOLE_PAGE and found.letters >= max(FEW_LINES, typed / 2) and found.share_of_ink >= PARTLY_PRINT:
        return True
    # A table or a form has short lines.
    enough = MUCH_PRINT if found.share_of_ink >= MOSTLY_PRINT or cover >= WHOLE_PAGE else PAGE_OF_PRINT
    return found.letters >= max(enough, 2 * typed)
