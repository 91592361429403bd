"""Page images and the document's pictures as `data:` addresses, within a size that a browser opens with ease."""

import base64
import re
from collections.abc import Callable
from dataclasses import dataclass
from html import unescape
from urllib.parse import unquote

import pymupdf

from pdf_to_md.pdf.engine.rendering import MUPDF_ERRORS, image_page, image_size, page_pixels, render
from pdf_to_md.pdf.page.snapshot import take_snapshot
from pdf_to_md.review.inert_html import PICTURE_SLOT

SHARP_SIDE = 1500  # pixels on the long side: footnotes can be read
PLAIN_SIDE = 900  # body text can still be read
MAX_SHARP_PAGES = 60  # in a longer document only the failed pages are sharp
JPEG_QUALITY = 55
FOUR_GREYS = bytes(85 * round(grey / 85) for grey in range(256))
PAGE_BYTES = 30_000_000  # for all page images; the pages that come later go without
PICTURE_BYTES = 12_000_000  # for all pictures; those that come later are left out
SMALL_PICTURE = 60_000  # bytes; such a picture goes in as it is
PICTURE_SIDE = 1000

BROWSER_FORMATS = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpeg", b"GIF8": "gif", b"BM": "bmp", b"RIFF": "webp"}


def data_address(data: bytes) -> str:
    """Empty for a format that browsers do not show."""
    kind = next((name for magic, name in BROWSER_FORMATS.items() if data.startswith(magic)), "")
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}" if kind else ""


def smallest_encoding(pixmap: pymupdf.Pixmap) -> bytes:
    encodings: list[bytes] = [pixmap.tobytes("png"), pixmap.tobytes("jpeg", jpg_quality=JPEG_QUALITY)]
    return min(encodings, key=len)


def in_four_greys(pixmap: pymupdf.Pixmap) -> bytes:
    """Print stays crisp, at under half the bytes of a JPEG."""
    greys = pixmap.samples.translate(FOUR_GREYS)
    png: bytes = pymupdf.Pixmap(pymupdf.csGRAY, pixmap.width, pixmap.height, greys, False).tobytes("png")
    return png


def shrunk(data: bytes) -> bytes:
    try:
        return smallest_encoding(page_pixels(image_page(data), min(PICTURE_SIDE, max(image_size(data)))))
    except MUPDF_ERRORS:
        return data


class Pictures:
    def __init__(self, picture_bytes: Callable[[str], bytes | None], absent_label: str) -> None:
        self.picture_bytes = picture_bytes
        self.absent_label = absent_label
        self.room = PICTURE_BYTES
        self.addresses: dict[str, str] = {}

    def address(self, link: str) -> str:
        if link not in self.addresses:
            data = self.picture_bytes(link) or b""
            as_it_is = data_address(data) if len(data) <= SMALL_PICTURE else ""
            self.addresses[link] = as_it_is or (data_address(shrunk(data)) if data else "")
        return self.addresses[link]

    def embed(self, html: str) -> str:
        def fill(slot: re.Match[str]) -> str:
            address = self.address(unquote(unescape(slot[1]))) if self.room > 0 else ""
            self.room -= len(address)
            if address:
                return f'<img src="{address}" alt="{slot[2]}" loading="lazy">'
            return f'<span class="absent" title="{slot[1]}">{self.absent_label} {slot[2]}</span>'

        return PICTURE_SLOT.sub(fill, html)


@dataclass(slots=True)
class PageImage:
    address: str
    width: float  # in points, upright, as the boxes of findings are
    height: float


class PageImages:
    def __init__(self, pdf: pymupdf.Document, page_count: int) -> None:
        self.pdf = pdf
        self.all_sharp = page_count <= MAX_SHARP_PAGES
        self.room = PAGE_BYTES
        self.sharp_left = MAX_SHARP_PAGES

    def render(self, number: int, failed: bool) -> PageImage | None:
        if self.room <= 0 or not 1 <= number <= len(self.pdf):
            return None
        sharp = (failed or self.all_sharp) and self.sharp_left > 0
        self.sharp_left -= sharp
        try:
            snapshot = take_snapshot(self.pdf[number - 1])
            zoom = (SHARP_SIDE if sharp else PLAIN_SIDE) / max(snapshot.width, snapshot.height)
            pixmap = render(snapshot, snapshot.box, zoom, grey=not sharp)
            address = data_address(smallest_encoding(pixmap) if sharp else in_four_greys(pixmap))
        except MUPDF_ERRORS:
            return None
        self.room -= len(address)
        return PageImage(address, snapshot.width, snapshot.height)
