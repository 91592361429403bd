"""Gives a picture as its page shows it: cut to its crop, and with what lies over it. The file keeps all of it."""

from collections.abc import Sequence
from struct import Struct, error
from typing import TYPE_CHECKING

from pdf_to_md.core.geometry import union
from pdf_to_md.core.jpeg import jpeg_size
from pdf_to_md.hwp.hwp_model import Crop, Point
from pdf_to_md.hwp.picture_formats import PictureFile

if TYPE_CHECKING:
    from pymupdf import Pixmap

UNITS_PER_PIXEL = 75  # Hancom Office takes every picture for 96 pixels an inch
JPEG_QUALITY = 92  # it has been through one loss already
SIZES = {"png": Struct(">16xII"), "gif": Struct("<6xHH")}


def cropped(picture: PictureFile, crop: Crop) -> PictureFile | None:
    """None where a part is hidden and the picture cannot be cut, as a metafile cannot."""
    pixels = _pixel_size(picture)
    if not all(pixels) and not all(crop.whole):
        return None
    width, height = crop.whole if all(crop.whole) else (side * UNITS_PER_PIXEL for side in pixels)
    left, top, right, bottom = crop.edges
    if max(left, top, width - right, height - bottom) < UNITS_PER_PIXEL:
        return picture
    if not all(pixels):
        return None
    return _cut(picture, (left / width, top / height, right / width, bottom / height), width > height)


def _pixel_size(picture: PictureFile) -> tuple[int, ...]:
    """From the header, as most crops hide nothing, and PyMuPDF takes longer to load than a document to convert."""
    try:
        return (
            jpeg_size(picture.data)
            if picture.extension == "jpg"
            else SIZES[picture.extension].unpack_from(picture.data)
        )
    except (KeyError, error):
        return 0, 0


def _cut(picture: PictureFile, shares: tuple[float, float, float, float], is_wide: bool) -> PictureFile | None:
    import pymupdf

    from pdf_to_md.pdf.engine.rendering import MUPDF_ERRORS, decoded, image_page, page_pixels

    try:
        whole = decoded(picture.data)
        # A phone stores a photo on its side, and its EXIF data stand it upright.
        if picture.extension == "jpg" and (whole.width > whole.height) != is_wide:
            whole = page_pixels(image_page(picture.data), max(whole.width, whole.height))
        sides = (whole.width, whole.height) * 2
        shown = pymupdf.IRect([round(share * side) for share, side in zip(shares, sides, strict=True)]) & whole.irect
        if shown.is_empty:
            return None
        part = pymupdf.Pixmap(whole.colorspace, shown, whole.alpha)
        part.copy(whole, shown)
        return _saved(part, picture)
    except MUPDF_ERRORS:
        return None


def covered(picture: PictureFile, layers: Sequence[tuple[Sequence[Point], int | PictureFile]]) -> PictureFile | None:
    """Each layer is an outline within a square of 1, and its colour or picture. None if it cannot be drawn."""
    from pdf_to_md.pdf.engine.rendering import MUPDF_ERRORS, image_page, page_pixels

    if not all(pixels := _pixel_size(picture)):
        return None
    try:
        page = image_page(picture.data)
        width, height = page.rect.width, page.rect.height
        for outline, paint in layers:
            points = [(x * width, y * height) for x, y in outline]
            if isinstance(paint, int):
                page.draw_polyline(
                    points, color=None, fill=[level / 255 for level in paint.to_bytes(3)], closePath=True
                )
            else:
                page.insert_image(union(point * 2 for point in points), stream=paint.data, keep_proportion=False)
        return _saved(page_pixels(page, max(pixels)), picture)
    except MUPDF_ERRORS:
        return None


def _saved(pixels: "Pixmap", like: PictureFile) -> PictureFile:
    if like.extension == "jpg":
        return PictureFile(pixels.tobytes("jpg", jpg_quality=JPEG_QUALITY), "jpg")
    return PictureFile(pixels.tobytes("png"), "png")
