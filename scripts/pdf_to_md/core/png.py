"""Writes PNG. PyMuPDF's own encoder has no quick setting, and an HWP should not have to load it."""

import zlib
from collections.abc import Iterable
from struct import pack

from pdf_to_md.core.deflate import compress

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
TRUE_COLOUR, PALETTE = 2, 3


def png(
    width: int, height: int, bits: int, rows: Iterable[bytes | bytearray | memoryview], palette: bytes = b""
) -> bytes:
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
