"""Pixels of a page, and of the images in it."""

from contextlib import suppress
from typing import cast

import pymupdf
from pymupdf import mupdf

from pdf_to_md.core.geometry import Box
from pdf_to_md.pdf.page_model import Image, Snapshot, once_a_page

MUPDF_ERRORS = (mupdf.FzErrorBase, RuntimeError, ValueError)


@once_a_page
def display_list(snapshot: Snapshot) -> pymupdf.DisplayList:
    return cast(pymupdf.DisplayList, snapshot.page.get_displaylist())


def shown_to_upright(snapshot: Snapshot) -> pymupdf.Matrix:
    return pymupdf.Matrix(snapshot.page.derotation_matrix * snapshot.to_upright)


def render(snapshot: Snapshot, box: Box, zoom: float, grey: bool = False, degrees: int = 0) -> pymupdf.Pixmap:
    """That part of the page, upright, and then turned clockwise by `degrees`."""
    turn = shown_to_upright(snapshot)
    pixels: pymupdf.Pixmap = display_list(snapshot).get_pixmap(
        matrix=turn * pymupdf.Matrix(zoom, zoom).prerotate(degrees),
        colorspace=pymupdf.csGRAY if grey else pymupdf.csRGB,
        alpha=False,
        clip=pymupdf.Rect(box) * ~turn,
    )
    return pixels


def is_image_alone(shown: pymupdf.Pixmap, snapshot: Snapshot, image: Image, zoom: float) -> bool:
    """Whether a rendering has just the pixels that the image would have on an empty page."""
    alone = mupdf.fz_new_pixmap_with_bbox(
        mupdf.fz_device_rgb(), mupdf.fz_pixmap_bbox(shown.this), mupdf.FzSeparations(), 0
    )
    mupdf.fz_clear_pixmap_with_value(alone, 255)
    pdf = mupdf.pdf_specifics(snapshot.page.parent.this)
    device = mupdf.fz_new_draw_device(mupdf.fz_scale(zoom, zoom), alone)
    try:
        stored = mupdf.pdf_load_image(pdf, mupdf.pdf_new_indirect(pdf, image.xref, 0))
        colours = mupdf.FzColorParams(mupdf.fz_default_color_params)
        mupdf.fz_fill_image(device, stored, mupdf.FzMatrix(*image.transform), 1, colours)
    except MUPDF_ERRORS:  # it is damaged, or a stencil that takes its colour from the page
        return False
    finally:
        mupdf.fz_close_device(device)
    return bool(shown.samples == pymupdf.Pixmap("raw", alone).samples)


def image_size(data: bytes) -> tuple[int, int]:
    """From the file's header; zeros if it cannot be read."""
    with suppress(*MUPDF_ERRORS):
        image = mupdf.fz_new_image_from_buffer(mupdf.fz_new_buffer_from_copied_data(data))
        return image.w(), image.h()
    return 0, 0


def image_page(data: bytes) -> pymupdf.Page:
    """An image file as a page, which takes care of transparency, colour spaces and a photo's orientation."""
    return pymupdf.open("pdf", pymupdf.open(stream=data, filetype="png").convert_to_pdf())[
        0
    ]  # it goes by the signature


def page_pixels(page: pymupdf.Page, long_side: int) -> pymupdf.Pixmap:
    zoom = long_side / max(page.rect.width, page.rect.height)
    return page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom))


def decoded(data: bytes) -> pymupdf.Pixmap:
    """An image file's own pixels, in colours that a screen shows."""
    pixels = pymupdf.Pixmap(data)
    return pymupdf.Pixmap(pymupdf.csRGB, pixels) if pixels.colorspace and pixels.colorspace.n > 3 else pixels
