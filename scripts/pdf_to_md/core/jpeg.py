"""Reads a JPEG's header, without decoding its pixels."""

from collections.abc import Iterator
from struct import pack

START, END = b"\xff\xd8", b"\xff\xd9"
PADDING, SCAN, JFIF, EXIF, COLOUR_PROFILE, COMMENT = 0xFF, 0xDA, 0xE0, 0xE1, 0xE2, 0xFE
FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
EXTRAS = {*range(0xE0, 0xF0), COMMENT} - {0xEE}  # Adobe's segment says how the colours are coded
PLAIN_JFIF_BYTES = 18  # with no thumbnail
ORIENTATION = {b"II": b"\x12\x01\x03\0\x01\0\0\0", b"MM": b"\x01\x12\0\x03\0\0\0\x01"}  # its tag, type and count


def _segments(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Each kind and its bytes. The last runs from the first scan to the end of the image."""
    at = len(START)
    while at + 1 < len(data) and (kind := data[at + 1]) != SCAN:
        end = at + 1 if kind == PADDING else at + 2 + int.from_bytes(data[at + 2 : at + 4])
        yield kind, data[at:end]
        at = end
    yield SCAN, b"".join(data[at:].partition(END)[:2])


def jpeg_size(data: bytes) -> tuple[int, int]:
    frame = next((segment for kind, segment in _segments(data) if kind in FRAMES), b"")
    return int.from_bytes(frame[7:9]), int.from_bytes(frame[5:7])


def without_extras(data: bytes, keep_orientation: bool) -> bytes:
    """A thumbnail may show the photo before it was edited, and a camera adds its place and further images."""
    kept = [START]
    for kind, segment in _segments(data):
        is_plain = kind == JFIF and len(segment) == PLAIN_JFIF_BYTES
        if kind not in EXTRAS or is_plain or (kind == COLOUR_PROFILE and segment.startswith(b"ICC_PROFILE", 4)):
            kept.append(segment)
        elif kind == EXIF and keep_orientation:
            kept.append(_orientation_alone(segment))
    return b"".join(kept)


def _orientation_alone(exif: bytes) -> bytes:
    order = exif[10:12]
    if order not in ORIENTATION or (at := exif.find(ORIENTATION[order])) < 0:
        return b""
    directory = pack(("<" if order == b"II" else ">") + "HIH12sI", 42, 8, 1, exif[at : at + 12], 0)
    return pack(">BBH6s2s", PADDING, EXIF, 10 + len(directory), b"Exif", order) + directory
