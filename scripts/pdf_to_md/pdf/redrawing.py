"""Puts the page's own view of each image in the place of the one that an outside backend extracted."""

from contextlib import suppress

import pymupdf

from pdf_to_md.document import Picture
from pdf_to_md.pdf.layout.crops import image_picture
from pdf_to_md.pdf.model import Snapshot


def redraw(snapshot: Snapshot, pictures: list[Picture]) -> None:
    """A backend does not say where a picture stood. So each is the next image of its size, or else the next of all."""
    images = list(snapshot.images)
    for picture in pictures:
        size = _size(picture)
        image = next((image for image in images if (image.width, image.height) == size), images[0] if images else None)
        picture.data = b""
        if image:
            images.remove(image)
            if shown := image_picture(snapshot, [image], image.box):
                picture.data, picture.extension, picture.box = shown.data, shown.extension, shown.box


def _size(picture: Picture) -> tuple[int, int] | None:
    with suppress(pymupdf.mupdf.FzErrorBase):
        image = pymupdf.mupdf.fz_new_image_from_buffer(pymupdf.mupdf.fz_new_buffer_from_copied_data(picture.data))
        return image.w(), image.h()
    return None
