"""Puts the page's own view of each image in the place of the one that an outside backend extracted."""

from contextlib import suppress

import pymupdf

from pdf_to_md.document import Block, Heading, ListItem, Note, Paragraph, Picture, Table, walk
from pdf_to_md.pdf.layout.crops import image_picture
from pdf_to_md.pdf.model import Snapshot
from pdf_to_md.splice import parts_of


def with_pictures_redrawn(snapshot: Snapshot, blocks: list[Block]) -> list[Block]:
    """A backend does not say where a picture stood. So each is the next image of its size, or else the next of all."""
    images = list(snapshot.images)
    for picture in [part for part in parts_of(blocks) if type(part) is Picture]:
        size = _size(picture)
        image = next((image for image in images if (image.width, image.height) == size), images[0] if images else None)
        picture.data = b""
        if image:
            images.remove(image)
            if shown := image_picture(snapshot, [image], image.box):
                picture.data, picture.extension, picture.box = shown.data, shown.extension, shown.box
    for block in walk(blocks):
        if isinstance(block, Paragraph | Heading | ListItem):
            block.inlines = [inline for inline in block.inlines if _shows(inline)]
        for holder in block.cells if type(block) is Table else [block] if type(block) is Note else []:
            holder.blocks = list(filter(_shows, holder.blocks))
    return list(filter(_shows, blocks))


def _shows(part: object) -> bool:
    return type(part) is not Picture or bool(part.data)


def _size(picture: Picture) -> tuple[int, int] | None:
    with suppress(pymupdf.mupdf.FzErrorBase):
        image = pymupdf.mupdf.fz_new_image_from_buffer(pymupdf.mupdf.fz_new_buffer_from_copied_data(picture.data))
        return image.w(), image.h()
    return None
