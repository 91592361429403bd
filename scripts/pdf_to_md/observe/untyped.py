"""Pages whose words are pixels or outlines, though they may have some typed text too."""

from pdf_to_md.geometry import Box, union
from pdf_to_md.observe.outlines import MAX_HEIGHT, MIN_SEGMENTS, outlined_text
from pdf_to_md.observe.pixels import NO_PRINT, PROSE, Print, looks_empty, untyped_print
from pdf_to_md.pdf.model import Snapshot

MAX_FRAME_PATHS = 8  # a border, a rule or a tint on an otherwise empty page

FEW_OUTLINES = 12  # letters; a logo has fewer
MANY_OUTLINES = 120  # two lines of prose; a running head or a few formulae have fewer
LINE_OF_OUTLINES = 30

MIN_COVER = 0.2  # of the page; a smaller picture is a figure, and is kept as one
MIN_COVER_ALONE = 0.05  # where it is all that stands between the header and the footer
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


def is_blank(snapshot: Snapshot) -> bool:
    """For a page with no text: whether it shows nothing, or nothing but a few plain lines."""
    paths = [path["items"] for path in snapshot.drawings if path["type"] in ("f", "s", "fs")]
    plain = all(len(items) < MIN_SEGMENTS and all(item[0] != "c" for item in items) for items in paths)
    if paths and plain and len(paths) <= MAX_FRAME_PATHS and not snapshot.images:
        return not untyped_print(snapshot, Box(0, 0, snapshot.width, snapshot.height)).letters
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
    page = Box(0, 0, snapshot.width, snapshot.height)
    boxes = picture_boxes(snapshot)
    if not snapshot.ocr_layer and typed > TYPED_OVER:
        boxes = [box for box in boxes if box.area < MIN_COVER * page.area or typed_over(box, snapshot) <= TYPED_OVER]
    cover = min(1.0, sum([box.overlap(page) for box in boxes]) / page.area) if page.area else 0.0
    least = MIN_COVER_ALONE if cover and is_typed_only_in_margins(snapshot) else MIN_COVER
    if cover < least or (typed > cover * FULL_PAGE_LETTERS and not snapshot.ocr_layer):
        return NO_PRINT, cover
    return untyped_print(snapshot, union(boxes)), cover


def typed_over(box: Box, snapshot: Snapshot) -> int:
    return sum([len(span.text) for span in snapshot.spans if box.holds(*span.box.centre)])


def is_in_pictures(snapshot: Snapshot, found: Print, typed: int) -> bool:
    """For a slide: its pictures hold more words than its text, or it is a large picture with little but a title."""
    if found.letters >= max(FEW_LINES, typed):
        return True
    if typed > TITLE:
        return False
    shown = sum([image.box.area for image in snapshot.images if not typed_over(image.box, snapshot)])
    return shown >= MOST_OF_A_SLIDE * snapshot.width * snapshot.height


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
