"""A picture's bytes, as stored or else drawn from the page, and whether it holds writing."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import pymupdf

from pdf_to_md.core.document import Picture
from pdf_to_md.core.geometry import Box
from pdf_to_md.core.jpeg import without_extras
from pdf_to_md.core.png import png
from pdf_to_md.pdf.engine.rendering import image_size, is_image_alone, render
from pdf_to_md.pdf.page_model import Image, Snapshot

DRAWING_ZOOM = 2.0  # 144 pixels an inch keep the smallest labels legible
MAX_PIXELS = 1600  # a side; more shows no better in a reader, and costs time
JPEG_QUALITY = 85
# Browsers show the colours of print wrongly or not at all.
SCREEN_COLOURS = ("DeviceRGB", "DeviceGray", "ICCBased(RGB", "ICCBased(Gray", "CalRGB", "CalGray")
PHOTO_BYTES = 0.35  # a pixel; a JPEG of writing on paper is smaller, so a larger one need not be decoded to know
FRAME = 2.0  # points; a frame's line or a rounded clip may take this much of an image's edge, which holds no word
LOGO_BYTES = 200_000  # a larger picture is not kept in memory in case it comes again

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


def image_picture(snapshot: Snapshot, images: Sequence[Image], box: Box) -> Picture | None:
    """One image, or several that make one picture."""
    first = images[0]
    alone = len(images) == 1 and shows_as_stored(snapshot, first)
    # A document takes no weak reference, so what should live just as long is kept on it.
    seen: dict[int, Picture] = vars(snapshot.page.parent).setdefault("pictures_seen", {})
    if alone and first.xref in seen:
        return replace(seen[first.xref], box=box)
    zoom = min(DRAWING_ZOOM, max(1.0, *(image.width / image.box.width for image in images if image.box.width)))
    picture = (alone and _stored_jpeg(snapshot, first)) or drawn_picture(snapshot, box, zoom, may_hold_text=True)
    if picture and len(images) == 1 and first.whole:
        picture.image = first.xref
    if alone and picture and len(picture.data) <= LOGO_BYTES:
        seen[first.xref] = replace(picture)
    return picture


def shows_as_stored(snapshot: Snapshot, image: Image) -> bool:
    """Whether the page there looks just like the image drawn alone. A bar, a stamp or a clip makes it differ."""
    if not image.whole or not image.xref:
        return False
    placed = Box(*pymupdf.Rect(0, 0, 1, 1) * pymupdf.Matrix(image.transform))
    inner = placed.grown(-FRAME)
    if min(inner.width, inner.height) < 1 or not snapshot.page.rect.contains(pymupdf.Rect(inner)):
        return False
    zoom = min(1.0, MAX_PIXELS / max(inner.width, inner.height))
    return is_image_alone(_draw(snapshot, inner, zoom), snapshot, image, zoom)


def drawn_picture(
    snapshot: Snapshot, box: Box, zoom: float = DRAWING_ZOOM, may_hold_text: bool = False
) -> Picture | None:
    """That part of the page as a reader sees it; None where it is all one colour."""
    pixmap = _draw(snapshot, box, zoom)
    if not pixmap.width or not pixmap.height or _is_one_colour(pixmap):
        return None
    if is_photograph(pixmap):
        return Picture(pixmap.tobytes("jpg", jpg_quality=JPEG_QUALITY), "jpg", box=box)
    return Picture(_png(pixmap), "png", box=box, holds="text" if may_hold_text and shows_writing(pixmap) else "")


def _stored_jpeg(snapshot: Snapshot, image: Image) -> Picture | None:
    pdf = snapshot.page.parent
    if pdf.xref_get_key(image.xref, "Filter")[1].strip("[ ]") != "/DCTDecode":
        return None
    if pdf.xref_get_key(image.xref, "Decode")[0] != "null":
        return None
    stored = pdf.extract_image(image.xref)
    if stored["ext"] != "jpeg" or not stored["cs-name"].startswith(SCREEN_COLOURS):
        return None
    data = without_extras(stored["image"], keep_orientation=False)  # a PDF shows the pixels as they are stored
    written = len(data) < PHOTO_BYTES * image.width * image.height and shows_writing(_draw(snapshot, image.box, 1.0))
    return Picture(data, "jpg", box=image.box, holds="text" if written else "")


def _draw(snapshot: Snapshot, box: Box, zoom: float) -> pymupdf.Pixmap:
    return render(snapshot, box, min(zoom, MAX_PIXELS / max(box.width, box.height, 1)))


def _is_one_colour(pixmap: pymupdf.Pixmap) -> bool:
    samples: bytes = pixmap.samples
    return samples[pixmap.n :] == samples[: -pixmap.n]


def _png(pixmap: pymupdf.Pixmap) -> bytes:
    samples, stride = pixmap.samples_mv, pixmap.stride
    rows = [samples[start : start + stride] for start in range(0, len(samples), stride)]
    return png(pixmap.width, pixmap.height, 8, rows)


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


def redraw(snapshot: Snapshot, pictures: list[Picture]) -> None:
    """A backend does not say where a picture stood. So each is the next image of its size, or else the next of all."""
    images = list(snapshot.images)
    for picture in pictures:
        size = image_size(picture.data)
        image = next((image for image in images if (image.width, image.height) == size), images[0] if images else None)
        picture.data = b""
        if image:
            images.remove(image)
            if shown := image_picture(snapshot, [image], image.box):
                picture.data, picture.extension, picture.box = shown.data, shown.extension, shown.box
