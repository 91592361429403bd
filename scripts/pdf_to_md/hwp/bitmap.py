"""BMP as PNG. Hancom Office stores every pasted screenshot as a BMP, and Markdown viewers do not all show one."""

import zlib
from struct import Struct, pack

from pdf_to_md.hwp.deflate import compress
from pdf_to_md.hwp.limits import MAX_PICTURE_BYTES

HEADER = Struct("<10xIIii2xHI12xI")  # pixel offset, header size, width, height, bits, compression, colours
FILE_HEADER_BYTES = 14
INFO_HEADER_BYTES = 40
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
TRUE_COLOUR, PALETTE = 2, 3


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
    view, row_bytes = memoryview(data), (width * bits + 7) // 8
    tops = range(start, start + stride * height, stride)
    rows = [view[top : top + row_bytes] for top in (reversed(tops) if signed_height > 0 else tops)]
    if bits <= 8:
        table = data[FILE_HEADER_BYTES + header_size :][: 4 * min(colours or 256, 1 << bits)].ljust(4 << bits, b"\0")
        return png(width, height, bits, rows, bytes(to_rgb(bytearray(table), 4)))
    pixels = memoryview(to_rgb(bytearray().join(rows), bits // 8))
    return png(width, height, 8, [pixels[top : top + 3 * width] for top in range(0, len(pixels), 3 * width)])


def to_rgb(pixels: bytearray, size: int) -> bytearray:
    """From blue, green, red and perhaps a fourth byte, which a plain BMP does not use."""
    if size == 3:
        pixels[0::3], pixels[2::3] = pixels[2::3], pixels[0::3]
        return pixels
    rgb = bytearray(len(pixels) // 4 * 3)
    for channel in range(3):
        rgb[channel::3] = pixels[2 - channel :: 4]
    return rgb


def png(width: int, height: int, bits: int, rows: list[memoryview], palette: bytes = b"") -> bytes:
    def chunk(name: bytes, body: bytes) -> bytes:
        return pack(">I", len(body)) + name + body + pack(">I", zlib.crc32(body, zlib.crc32(name)))

    header = pack(">IIBB3x", width, height, bits, PALETTE if palette else TRUE_COLOUR)
    scanlines = b"\0".join([b"", *rows])  # each starts with the number of its filter: none
    return (
        PNG_SIGNATURE
        + chunk(b"IHDR", header)
        + (chunk(b"PLTE", palette) if palette else b"")
        + chunk(b"IDAT", compress(scanlines))
        + chunk(b"IEND", b"")
    )


def decode_to_png(data: bytes) -> bytes | None:
    import pymupdf

    try:
        pixmap = pymupdf.Pixmap(data)
        if pixmap.colorspace and pixmap.colorspace.n > 3:
            pixmap = pymupdf.Pixmap(pymupdf.csRGB, pixmap)
        return bytes(pixmap.tobytes("png"))
    except (pymupdf.mupdf.FzErrorBase, RuntimeError, ValueError):
        return None
