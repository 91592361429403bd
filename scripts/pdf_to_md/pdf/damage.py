"""Tells from MuPDF's warnings whether a page has lost content."""

import re
import zlib
from functools import cached_property

import pymupdf

ENDS_EARLY = "premature end of data in flate"
# MuPDF reads on past these and gives the page without what they cost it, so text and reference would agree.
LOST_CONTENT = re.compile(rf"zlib error|read error|{ENDS_EARLY}|content stream is not a stream")
ZLIB_HEADER, ZLIB_CHECKSUM = 2, 4  # bytes before and after the packed data
CHUNK = 4096  # packed bytes, which unpack to 4 MB at most


class Damage:
    def __init__(self, pdf: pymupdf.Document) -> None:
        self.pdf = pdf

    def named_in(self, warnings: str) -> str:
        """The first warning that means a loss, if any."""
        found: list[str] = LOST_CONTENT.findall(warnings)
        return next((warning for warning in found if warning != ENDS_EARLY or not self._lacks_only_checksums), "")

    @cached_property
    def _lacks_only_checksums(self) -> bool:
        """Whether each stream that ends early has all its data. The warning does not say which stream it means."""
        explained = False
        try:
            for xref in range(1, self.pdf.xref_length()):
                filters = re.findall(r"\w+", self.pdf.xref_get_key(xref, "Filter")[1])
                if not self.pdf.xref_is_stream(xref) or "FlateDecode" not in filters:
                    continue
                spare = _bytes_after_data(self.pdf.xref_stream_raw(xref)) if filters[0] == "FlateDecode" else None
                if spare is None:
                    return False
                explained = explained or spare < ZLIB_CHECKSUM
        except (zlib.error, RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase):
            return False
        return explained


def _bytes_after_data(packed: bytes) -> int | None:
    """None if the data has no end."""
    unpacker = zlib.decompressobj(-zlib.MAX_WBITS)
    for start in range(ZLIB_HEADER, len(packed), CHUNK):
        unpacker.decompress(packed[start : start + CHUNK])
        if unpacker.eof:
            return len(unpacker.unused_data) + max(0, len(packed) - start - CHUNK)
    return None
