"""What a picture's pixels show: a scene, or rows of writing such as a scanned notice or a table."""

from itertools import groupby

import pymupdf

MIN_WIDTH = 120  # pixels; a smaller picture holds a word or two at most
SAMPLED_ROWS = 300
INK = bytes(value < 150 for value in range(256))
PAPER = bytes(value > 200 for value in range(256))
PAPER_SHARE = 0.6  # writing leaves most of its sheet light
STROKES_A_ROW = 12  # a row of pixels through a line of writing meets at least this many strokes
SAMPLE_STEP = 499  # a prime, so that the samples do not fall in one column
FLAT_SHARE = 0.5
MIN_LINES = 3
WRITTEN_SHARE = 0.12  # of the height; the labels of a chart take less


def is_photograph(pixmap: pymupdf.Pixmap) -> bool:
    """In a drawing most pixels repeat the one before."""
    sample = bytes(pixmap.samples_mv[:: pixmap.n * SAMPLE_STEP])
    following = bytes(pixmap.samples_mv[pixmap.n :: pixmap.n * SAMPLE_STEP])
    return sum(a == b for a, b in zip(sample, following, strict=False)) < FLAT_SHARE * len(sample)


def shows_writing(pixmap: pymupdf.Pixmap) -> bool:
    if pixmap.width < MIN_WIDTH:
        return False
    samples, stride, channels = pixmap.samples_mv, pixmap.stride, pixmap.n
    step = stride * max(1, pixmap.height // SAMPLED_ROWS)
    rows = [bytes(samples[start : start + stride])[channels // 2 :: channels] for start in range(0, len(samples), step)]
    if sum(row.translate(PAPER).count(1) for row in rows[::8]) < PAPER_SHARE * pixmap.width * len(rows[::8]):
        return False
    written = [row.translate(INK).count(b"\0\1") >= STROKES_A_ROW for row in rows]
    lines = [height for is_line, run in groupby(written) if is_line and 2 <= (height := len(list(run))) < len(rows) / 4]
    return len(lines) >= MIN_LINES and sum(lines) >= WRITTEN_SHARE * len(rows)
