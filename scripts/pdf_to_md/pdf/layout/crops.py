"""The bytes of a picture: as the file stores them where they show that way, else drawn from the page."""

import struct
import zlib

import pymupdf

from pdf_to_md.document import Picture
from pdf_to_md.geometry import Box
from pdf_to_md.pdf.model import Image, Snapshot

DRAWING_ZOOM = 2.0  # 144 pixels an inch keep the smallest labels legible
MAX_PIXELS = 1600  # a side; more shows no better in a reader, and costs time


def image_picture(snapshot: Snapshot, image: Image) -> Picture | None:
    return drawn_picture(snapshot, image.box, min(DRAWING_ZOOM, max(1.0, image.width / image.box.width)))


def drawn_picture(snapshot: Snapshot, box: Box, zoom: float = DRAWING_ZOOM) -> Picture | None:
    """That part of the page as a reader sees it."""
    page = snapshot.page
    if "display_list" not in snapshot.memo:
        snapshot.memo["display_list"] = page.get_displaylist()
    zoom = min(zoom, MAX_PIXELS / max(box.width, box.height))
    to_upright = ~page.rotation_matrix * snapshot.to_upright
    pixmap = snapshot.memo["display_list"].get_pixmap(
        matrix=to_upright * pymupdf.Matrix(zoom, zoom), alpha=False, clip=pymupdf.Rect(box) * ~to_upright
    )
    return Picture(_png(pixmap), "png", box=box) if pixmap.width and pixmap.height else None


def _png(pixmap: pymupdf.Pixmap) -> bytes:
    """PyMuPDF's own encoder has no quick setting, and takes several times as long."""
    samples, stride = pixmap.samples_mv, pixmap.stride
    rows = b"\0" + b"\0".join([samples[start : start + stride] for start in range(0, len(samples), stride)])
    header = struct.pack(">IIBBBBB", pixmap.width, pixmap.height, 8, 2 if pixmap.n == 3 else 0, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows, 1), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
