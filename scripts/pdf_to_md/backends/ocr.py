"""The ocr backend: Tesseract, through PyMuPDF."""

from functools import cache
from pathlib import Path

import pymupdf

from pdf_to_md.document import Block, PageBreak, Picture
from pdf_to_md.errors import ConversionError
from pdf_to_md.geometry import Box
from pdf_to_md.pdf.model import Snapshot
from pdf_to_md.pdf.reader import assemble, read_page
from pdf_to_md.pdf.snapshot import take_snapshot
from pdf_to_md.vision.images import upright_pixels

LANGUAGES = ("kor", "eng")
DPI = 300  # what Tesseract's models were made for
MAX_SIDE_PIXELS = 5000  # A3 at that resolution
INSTALL = (
    "Install Tesseract with its Korean data (Debian: apt install tesseract-ocr tesseract-ocr-kor; macOS: brew install "
    "tesseract tesseract-lang; Windows: winget install UB-Mannheim.TesseractOCR), or set TESSDATA_PREFIX."
)


@cache
def language_data() -> str:
    """Without the Korean data, Hangul would come out as Latin junk, so both languages are required."""
    try:
        folder = str(pymupdf.get_tessdata())
    except RuntimeError as error:
        raise ConversionError("backend_missing", "OCR needs Tesseract, which is not installed.", INSTALL) from error
    for language in LANGUAGES:
        if not Path(folder, f"{language}.traineddata").is_file():
            raise ConversionError("backend_missing", f"Tesseract has no {language}.traineddata in {folder}.", INSTALL)
    return folder


def recognise(snapshot: Snapshot) -> list[Block]:
    scale = min(DPI / 72, MAX_SIDE_PIXELS / max(snapshot.width, snapshot.height))
    pixels = upright_pixels(snapshot, Box(0, 0, snapshot.width, snapshot.height), scale)
    pixels.set_dpi(round(scale * 72), round(scale * 72))
    recognised = pymupdf.open("pdf", pixels.pdfocr_tobytes(False, "+".join(LANGUAGES), language_data()))
    document = assemble([read_page(take_snapshot(recognised[0]))], recognised, keep_running_text=True)
    return [block for block in document.blocks if not isinstance(block, PageBreak | Picture)]
