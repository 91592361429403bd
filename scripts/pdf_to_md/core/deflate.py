"""Packing and unpacking, which is most of the time that a document with bitmaps takes."""

import zlib
from types import ModuleType

FAST_LEVEL = 1

engine: ModuleType
try:
    from isal import isal_zlib as engine  # four times as fast, where there is a wheel for the processor
except ImportError:
    engine = zlib


def inflate(stream: bytes, limit: int) -> bytes | None:
    """Raw deflate data, or None if it is broken. Stops one byte past `limit`, which is enough to refuse it."""
    inflater = engine.decompressobj(-zlib.MAX_WBITS)
    try:
        data: bytes = inflater.decompress(stream, limit + 1)
    except engine.error:
        return None
    return data if inflater.eof or len(data) > limit else None


def compress(data: bytes) -> bytes:
    return bytes(engine.compress(data, FAST_LEVEL))
