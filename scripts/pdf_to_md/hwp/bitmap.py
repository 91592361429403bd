"""BMP as PNG. Hancom Office stores every pasted screenshot as a BMP, and Markdown viewers do not all show one."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from struct import Struct

from pdf_to_md.hwp.limits import MAX_PICTURE_BYTES
from pdf_to_md.png import png

HEADER = Struct("<10xIIii2xHI12xI")  # pixel offset, header size, width, height, bits, compression, colours
FILE_HEADER_BYTES = 14
INFO_HEADER_BYTES = 40


def bmp_to_png(data: bytes) -> bytes | None:
    """Plain bitmaps are repacked here, since loading PyMuPDF takes longer than converting most documents."""
    if len(data) < HEADER.size:
        return None
    start, header_size, width, signed_height, bits, compression, colours = HEADER.unpack_from(data)
    height, stride = abs(signed_height), (width * bits + 31) // 32 * 4
    if header_size >= INFO_HEADER_BYTES and not 0 < width * height <= MAX_PICTURE_BYTES // 4:
        return None
    if header_size < INFO_HEADER_BYTES or compression or bits not in (1, 4, 8, 24, 32):
        return decode_to_png(data)
    if width <= 0 or len(data) < start + stride * height:
        return None
    tops, row_bytes = range(start, start + stride * height, stride), (width * bits + 7) // 8
    rows = (data[top : top + row_bytes] for top in (reversed(tops) if signed_height > 0 else tops))
    if bits <= 8:
        table = data[FILE_HEADER_BYTES + header_size :][: 4 * min(colours or 256, 1 << bits)].ljust(4 << bits, b"\0")
        return png(width, height, bits, rows, bytes(to_rgb(table, 4)))
    return png(width, height, 8, rgb_rows(rows, bits // 8))


def rgb_rows(rows: Iterable[bytes], pixel_bytes: int) -> Iterator[bytes | bytearray]:
    """A screenshot has long runs of equal rows, and each run is converted once."""
    for row, run in groupby(rows):
        rgb = to_rgb(row, pixel_bytes)
        yield from (rgb for _ in run)


def to_rgb(pixels: bytes, size: int) -> bytes | bytearray:
    """From blue, green, red and perhaps a fourth byte, which a plain BMP does not use."""
    blue, red = pixels[0::size], pixels[2::size]
    if size == 3 and blue == red:
        return pixels
    if size == 3:
        rgb = bytearray(pixels)
    else:
        rgb = bytearray(3 * len(red))
        rgb[1::3] = pixels[1::4]
    rgb[0::3], rgb[2::3] = red, blue
    return rgb


def decode_to_png(data: bytes) -> bytes | None:
    import pymupdf

    try:
        pixmap = pymupdf.Pixmap(data)
        if pixmap.colorspace and pixmap.colorspace.n > 3:
            pixmap = pymupdf.Pixmap(pymupdf.csRGB, pixmap)
        return bytes(pixmap.tobytes("png"))
    except (pymupdf.mupdf.FzErrorBase, RuntimeError, ValueError):
        return None
