"""Opens a PDF, refuses one that would convert to something other than the document, and names what a page has lost."""

import re
import zlib
from functools import cached_property

import pymupdf

from pdf_to_md.core.limits import MAX_PAGE_SIDE, MAX_PAGES
from pdf_to_md.errors import DOWNLOAD_AGAIN, ConversionError, password_error
from pdf_to_md.pdf.engine.rendering import MUPDF_ERRORS

PRINT_TO_PDF = "Open it in Adobe Reader, print it to a new PDF, and convert that."
# MuPDF keeps decoded pictures and fonts until its store has 256 MB. Emptying it this often bounds a long file's
# memory, and costs a few font loads.
PAGES_BETWEEN_RELEASES = 50

ENDS_EARLY = "premature end of data in flate"
# MuPDF reads on past these and gives the page without what they cost it, so text and reference would agree.
LOST_CONTENT = re.compile(rf"zlib error|read error|{ENDS_EARLY}|content stream is not a stream")
ZLIB_HEADER, ZLIB_CHECKSUM = 2, 4  # bytes before and after the packed data
CHUNK = 4096  # packed bytes, which unpack to 4 MB at most


def open_pdf(data: bytes, password: str) -> pymupdf.Document:
    pymupdf.TOOLS.mupdf_display_errors(False)
    try:
        pdf = pymupdf.open(stream=data, filetype="pdf")
        if pdf.needs_pass and not pdf.authenticate(password):
            raise password_error(password)
        page_count = pdf.page_count
    except MUPDF_ERRORS as error:
        if "encryption" in f"{error} {error.__cause__}":
            message = "The PDF is locked by a certificate or by document security (DRM) software."
            raise ConversionError("drm", message, "Ask its owner for an unlocked copy.") from error
        raise _broken(data, f"It cannot be opened: {error}") from error
    if pdf.is_repaired and _is_cut_off(data):
        raise _broken(data, "")
    if not page_count:
        raise _broken(data, "It has no pages")
    if page_count > MAX_PAGES:
        message = f"The PDF has {page_count} pages, and the limit is {MAX_PAGES}."
        raise ConversionError("too_large", message, "Split it, and convert the parts.")
    catalog = pdf.pdf_catalog()
    if pdf.xref_get_key(catalog, "NeedsRendering")[1] == "true":
        raise ConversionError("xfa_form", "The PDF is a dynamic XFA form; its pages hold only a notice.", PRINT_TO_PDF)
    if pdf.xref_get_key(catalog, "Collection")[0] != "null" and pdf.embfile_count():
        fix = "Save the documents inside it from Adobe Reader, and convert those."
        raise ConversionError("portfolio", "The PDF is a portfolio; its pages are only a cover.", fix)
    return pdf


def load_page(pdf: pymupdf.Document, number: int) -> pymupdf.Page:
    if number % PAGES_BETWEEN_RELEASES == 0:
        pymupdf.TOOLS.store_shrink(100)
    try:
        page = pdf[number - 1]
    except (IndexError, *MUPDF_ERRORS) as error:
        fix = f"{DOWNLOAD_AGAIN} Or leave that page out with --pages."
        raise ConversionError("damaged", f"Page {number} of the PDF is damaged: {error}.", fix) from error
    if max(page.rect.width, page.rect.height) > MAX_PAGE_SIDE:
        message = f"Page {number} is more than {MAX_PAGE_SIDE // 72} inches long, which is the limit."
        raise ConversionError("too_large", message, "Print it to a smaller page, or leave it out with --pages.")
    return page


def _is_cut_off(data: bytes) -> bool:
    """MuPDF rebuilds a file that has lost its end, and says nothing of the pages and fonts that went with it."""
    end = data.rfind(b"%%EOF")
    return end < 0 or data.find(b" obj", end) > 0


def _broken(data: bytes, detail: str) -> ConversionError:
    if _is_cut_off(data):
        return ConversionError("truncated", "The PDF is cut off: its download or copy did not finish.", DOWNLOAD_AGAIN)
    return ConversionError("damaged", f"The PDF is damaged. {detail}.", DOWNLOAD_AGAIN)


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
        except (zlib.error, *MUPDF_ERRORS):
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
