"""Stored pictures as files that a Markdown viewer shows. Hancom Office stores every pasted screenshot as a BMP."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from struct import Struct, pack
from typing import NamedTuple

from pdf_to_md.core.jpeg import without_extras
from pdf_to_md.core.png import PNG_SIGNATURE, png
from pdf_to_md.hwp.allowance import MAX_PICTURE_BYTES

# The name that a picture is stored under is often wrong, so its first bytes decide.
SIGNATURES = (
    (0, PNG_SIGNATURE, "png"),
    (0, b"\xff\xd8", "jpg"),
    (0, b"GIF8", "gif"),
    (8, b"WEBP", "webp"),
    (0, b"BM", "bmp"),
    (0, b"II*\0", "tif"),
    (0, b"MM\0*", "tif"),
    (4, b"jP  ", "jp2"),
    (40, b" EMF", "emf"),
    (0, b"\xd7\xcd\xc6\x9a", "wmf"),
    (0, b"\x01\x00\x09\x00", "wmf"),
    (0, b"\x02\x00\x09\x00", "wmf"),
    (0, b"%!PS", "eps"),
    (0, b"\xc5\xd0\xd3\xc6", "eps"),
    (0, b"\x0a\x05\x01", "pcx"),
)
SHOWN = ("png", "jpg", "gif", "webp")

METAFILE_RECORD = Struct("<IH")  # its size in words, and its function
DIB_HEADER = Struct("<I10xH16xI")  # header size, bits, colours
BITMAP_AT = {0x0940: 22, 0x0B41: 26, 0x0F43: 28}  # in each record that paints one
# Lines, curves, polygons, rectangles and text: a metafile with any of these is more than its bitmap.
DRAWING_FUNCTIONS = {0x0213, 0x0324, 0x0325, 0x0418, 0x041B, 0x0521, 0x0538, 0x061C, 0x0817, 0x081A, 0x0830, 0x0A32}

HEADER = Struct("<10xIIii2xHI12xI")  # pixel offset, header size, width, height, bits, compression, colours
FILE_HEADER_BYTES = 14
INFO_HEADER_BYTES = 40


class PictureFile(NamedTuple):
    data: bytes
    extension: str

    @property
    def is_shown(self) -> bool:
        return self.extension in SHOWN


def picture_file(data: bytes) -> PictureFile:
    extension = next((name for at, magic, name in SIGNATURES if data.startswith(magic, at)), "bin")
    converted = None
    if extension == "jpg":
        data = without_extras(data, keep_orientation=True)
    elif extension == "bmp":
        converted = bmp_to_png(data)
    elif extension in ("tif", "jp2"):
        converted = decode_to_png(data)
    elif extension == "wmf" and (bitmap := wrapped_bitmap(data)):
        converted = bmp_to_png(bitmap)
    return PictureFile(converted, "png") if converted else PictureFile(data, extension)


def wrapped_bitmap(metafile: bytes) -> bytes | None:
    """The one bitmap of a Windows metafile that draws nothing else, as a BMP file."""
    position = 40 if metafile.startswith(b"\xd7") else 18
    bitmaps = []
    while position + METAFILE_RECORD.size <= len(metafile):
        words, function = METAFILE_RECORD.unpack_from(metafile, position)
        if function in DRAWING_FUNCTIONS:
            return None
        end = position + max(2 * words, METAFILE_RECORD.size)
        if function in BITMAP_AT and end - position > BITMAP_AT[function] + DIB_HEADER.size:
            bitmaps.append(metafile[position + BITMAP_AT[function] : end])
        position = end if function else len(metafile)
    return with_file_header(bitmaps[0]) if len(bitmaps) == 1 else None


def with_file_header(dib: bytes) -> bytes | None:
    if len(dib) < DIB_HEADER.size:
        return None
    header_size, bits, colours = DIB_HEADER.unpack_from(dib)
    start = FILE_HEADER_BYTES + header_size + 4 * (colours or (1 << bits if bits <= 8 else 0))
    return b"BM" + pack("<I4xI", FILE_HEADER_BYTES + len(dib), start) + dib if start < len(dib) else None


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
    from pdf_to_md.pdf.engine.rendering import MUPDF_ERRORS, decoded

    with suppress(*MUPDF_ERRORS):
        return bytes(decoded(data).tobytes("png"))
    return None
