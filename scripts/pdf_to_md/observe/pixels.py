"""What a rendering of the page shows that the text layer does not."""

from typing import TYPE_CHECKING, NamedTuple

import pymupdf

from pdf_to_md.geometry import Box
from pdf_to_md.pdf.model import Snapshot
from pdf_to_md.pdf.text.pixels import display_list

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


class Print(NamedTuple):
    letters: int  # an estimate
    in_long_lines: int
    share_of_ink: float  # of all the edges in the image, those that belong to lines of print


NO_PRINT = Print(0, 0, 0.0)


def shown_to_upright(snapshot: Snapshot) -> pymupdf.Matrix:
    return pymupdf.Matrix(snapshot.page.derotation_matrix * snapshot.to_upright)


def rendered(snapshot: Snapshot, area: Box) -> "NDArray[np.int16]":
    """In grey, with the place of every span of the text layer smoothed over."""
    import numpy as np

    zoom = PAGE_SIDE / max(snapshot.width, snapshot.height)
    turn = shown_to_upright(snapshot)
    pixmap = display_list(snapshot).get_pixmap(
        matrix=turn * pymupdf.Matrix(zoom, zoom), colorspace=pymupdf.csGRAY, clip=pymupdf.Rect(area) * ~turn
    )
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
    grey = rendered(snapshot, Box(0, 0, snapshot.width, snapshot.height))[1:-1, 1:-1]  # the rim is partly off the page
    return not grey.size or int((off_the_ground(grey) > FAINT).sum()) <= DUST
