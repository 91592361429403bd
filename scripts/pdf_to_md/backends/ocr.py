"""The ocr backend: PyMuPDF renders the page, Tesseract reads it, and our reader lays out the words.

Tesseract runs as a program. The copy inside PyMuPDF takes each Hangul syllable for a word, and loses the spacing.
"""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from statistics import fmean

import pymupdf

from pdf_to_md.backends.answer import stopped
from pdf_to_md.backends.typesetting import Word, typeset
from pdf_to_md.document import Block, PageBreak
from pdf_to_md.errors import ConversionError
from pdf_to_md.geometry import Box, union
from pdf_to_md.jobs.heartbeat import beat
from pdf_to_md.limits import seconds_allowed
from pdf_to_md.pdf.model import Snapshot
from pdf_to_md.pdf.reader import assemble, read_page
from pdf_to_md.pdf.snapshot import take_snapshot
from pdf_to_md.verify.verdict import Finding
from pdf_to_md.vision.images import upright_pixels

LANGUAGES = ("kor", "eng")
DPI = 300  # what Tesseract's models were made for
MAX_SIDE_PIXELS = 5000  # A3 at that resolution
# Line by line. Its automatic layout takes stacked Hangul for vertical text, and can lose most of a clean page.
SEGMENTATION = ("--psm", "4")
OUTPUTS = ("-c", "tessedit_create_txt=1", "-c", "tessedit_create_tsv=1")
RULE_MARKS = "_|ㅣ"  # what it makes of ruling lines and specks; they would bridge the gaps between columns
TRUSTED_CONFIDENCE = 0.70  # print scores above 0.85; a page that is sideways or in another script, about 0.4
# Its Windows installer leaves PATH alone, and without an administrator's rights installs for one user.
WINDOWS_FOLDERS = (("PROGRAMFILES", ""), ("PROGRAMFILES(X86)", ""), ("LOCALAPPDATA", "Programs"), ("LOCALAPPDATA", ""))
INSTALL = (
    "Install Tesseract with its Korean data (Debian: apt install tesseract-ocr tesseract-ocr-kor; macOS: brew install "
    "tesseract tesseract-lang; Windows: winget install UB-Mannheim.TesseractOCR, and add kor.traineddata)."
)


@cache
def tesseract() -> str:
    """Without the Korean data, Hangul would come out as Latin junk, so both languages are required."""
    folders = (Path(os.environ[root], under, "Tesseract-OCR") for root, under in WINDOWS_FOLDERS if root in os.environ)
    program = shutil.which("tesseract") or shutil.which("tesseract", path=os.pathsep.join(map(str, folders)))
    if not program:
        raise ConversionError("backend_missing", "OCR needs Tesseract, which is not installed.", INSTALL)
    installed = subprocess.run([program, "--list-langs"], capture_output=True, stdin=subprocess.DEVNULL).stdout.split()
    for language in LANGUAGES:
        if language.encode() not in installed:
            raise ConversionError("backend_missing", f"Tesseract has no {language}.traineddata.", INSTALL)
    return program


def recognise(snapshot: Snapshot) -> tuple[list[Block], list[Finding]]:
    """The page's blocks, and a finding if Tesseract doubts them. A page that reads badly is tried each way up."""
    scale = min(DPI / 72, MAX_SIDE_PIXELS / max(snapshot.width, snapshot.height))
    attempts = []
    for degrees in (0, 90, 270, 180):
        pixels = upright_pixels(snapshot, Box(0, 0, snapshot.width, snapshot.height), scale, degrees)
        lines = list(_lines(*_run(pixels, round(scale * 72)), scale))
        words = [word for line in lines for word in line]
        confidence = fmean([w.confidence for w in words], [len(w.text) for w in words]) if words else 0.0
        # Tesseract reads sideways text too, and gives it boxes that stand on end.
        level = sum(w.box.width for w in words) >= sum(w.box.height for w in words)
        attempts.append((level, confidence, lines, pixels.width / scale, pixels.height / scale))
        if level and confidence >= TRUSTED_CONFIDENCE:
            break
    _, confidence, lines, width, height = max(attempts, key=lambda attempt: attempt[:2])
    pdf = typeset(lines, width, height)
    document = assemble([read_page(take_snapshot(pdf[0]))], pdf, keep_running_text=True)
    blocks: list[Block] = [block for block in document.blocks if not isinstance(block, PageBreak)]
    if not lines or confidence >= TRUSTED_CONFIDENCE:
        return blocks, []
    quote = " ".join(word.text for word in max(lines, key=len))
    return blocks, [
        Finding(snapshot.number, "ocr_confidence", confidence, TRUSTED_CONFIDENCE, "letters misread", quote)
    ]


def _run(pixels: pymupdf.Pixmap, dpi: int) -> tuple[str, str]:
    """Its text, which has the spacing, and its table of words, which has the places."""
    seconds = seconds_allowed()
    beat(pages=2)  # the worker's own limit must fall just after this one
    settings = ["-l", "+".join(LANGUAGES), "--dpi", str(dpi), *SEGMENTATION, *OUTPUTS]
    with tempfile.TemporaryDirectory(prefix="pdf-to-md-") as folder:
        try:
            arguments = [tesseract(), "stdin", "page", *settings]
            subprocess.run(
                arguments, input=pixels.tobytes("pnm"), cwd=folder, capture_output=True, timeout=seconds, check=True
            )
        except subprocess.TimeoutExpired as error:
            raise stopped("Tesseract", seconds) from error
        except subprocess.CalledProcessError as error:
            raise stopped("Tesseract", None, error.stderr.decode(errors="replace")) from error
        return Path(folder, "page.txt").read_text("utf-8"), Path(folder, "page.tsv").read_text("utf-8")


def _lines(text: str, table: str, scale: float) -> Iterator[list[Word]]:
    rows = [row for line in table.split("\n")[1:] if len(row := line.split("\t")) == 12 and row[11].strip()]
    at = 0
    for _, line in groupby(rows, lambda row: row[2:5]):
        words: list[Word] = []
        for row in line:
            left, top, width, height = (int(value) / scale for value in row[6:10])
            word = Word(row[11].strip(), Box(left, top, left + width, top + height), float(row[10]) / 100)
            found = text.find(word.text, at)
            if words and found == at:
                before = words.pop()
                confidence = fmean([before.confidence, word.confidence], [len(before.text), len(word.text)])
                word = Word(before.text + word.text, union([before.box, word.box]), confidence)
            words.append(word)
            at = max(at, found + len(row[11].strip()))
        if words := [word for word in words if word.text.strip(RULE_MARKS)]:
            yield words
