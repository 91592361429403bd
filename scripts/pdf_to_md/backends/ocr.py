"""The ocr backend: PyMuPDF renders the page, Tesseract reads it, and our reader lays out the words.

Tesseract runs as a program. The copy inside PyMuPDF takes each Hangul syllable for a word, and loses the spacing.
"""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby, pairwise
from pathlib import Path
from statistics import fmean, median
from typing import cast

import pymupdf

from pdf_to_md.backends.exchange import stopped
from pdf_to_md.core.document import Block, PageBreak
from pdf_to_md.core.geometry import Box, union
from pdf_to_md.core.limits import beat, seconds_allowed
from pdf_to_md.errors import ConversionError
from pdf_to_md.pdf.engine.rendering import render
from pdf_to_md.pdf.page.snapshot import take_snapshot
from pdf_to_md.pdf.pdf_reader import assemble, read_page
from pdf_to_md.sources.pdf_source import PdfSource
from pdf_to_md.sources.source import Source
from pdf_to_md.verify.verdict import Finding

LARGER_TYPE = 1.35  # a line's height varies this much with its letters alone
BASELINE_DROP = 0.35  # in ems, from the middle of a line
SMALLEST_TYPE = 4.0  # in points; the reader would take anything smaller for hidden text
NARROWEST, WIDEST = 0.5, 1.5  # a phrase that must be stretched further has a wrong box
COLUMN_GAP = 1.3  # in ems, where a neighbouring line has the gap too
LONE_GAP = 5.0  # in ems; a narrower one may be a word that was missed
GHOST_OVERLAP = 0.7  # of its area, inside another line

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


@dataclass(slots=True)
class ReadWord:
    text: str
    box: Box
    confidence: float


def _typeset(lines: list[list[ReadWord]], width: float, height: float) -> pymupdf.Document:
    """Sets recognised words on a new page, from which our reader makes columns, paragraphs and tables."""
    pdf, font = pymupdf.open(), pymupdf.Font("cjk")
    page = pdf.new_page(width=width, height=height)
    lines = _without_ghosts(lines)
    if not lines:
        return pdf
    heights = [median(word.box.height for word in line) for line in lines]
    usual = median(own for own, line in zip(heights, lines, strict=True) for _ in line)
    body = median(union(word.box for word in line).height for line in lines)
    for at, (line, own) in enumerate(zip(lines, heights, strict=True)):
        size = max(body * own / usual if own > LARGER_TYPE * usual else body, SMALLEST_TYPE)
        baseline = median(word.box.centre[1] for word in line) + BASELINE_DROP * size
        for phrase in _phrases(line, [*lines[max(at - 1, 0) : at], *lines[at + 1 : at + 2]], size):
            text, box = " ".join(word.text for word in phrase), union(word.box for word in phrase)
            origin = pymupdf.Point(box.x0, baseline)
            writer = pymupdf.TextWriter(page.rect)
            writer.append(origin, text, font=font, fontsize=size)
            stretch = min(max(box.width / font.text_length(text, size), NARROWEST), WIDEST)
            writer.write_text(page, morph=(origin, pymupdf.Matrix(stretch, 1)))
    return pdf


def _without_ghosts(lines: list[list[ReadWord]]) -> list[list[ReadWord]]:
    """Tesseract sometimes reads the upper strokes of large Hangul a second time, as a line of their own."""
    boxes = [union(word.box for word in line) for line in lines]
    trust = [median(word.confidence for word in line) for line in lines]

    def is_ghost(at: int) -> bool:
        over = (i for i, box in enumerate(boxes) if i != at and box.overlap(boxes[at]) > GHOST_OVERLAP * boxes[at].area)
        return any(trust[i] > trust[at] and len(lines[i]) >= len(lines[at]) for i in over)

    return [line for at, line in enumerate(lines) if not is_ghost(at)]


def _phrases(line: list[ReadWord], neighbours: list[list[ReadWord]], size: float) -> list[list[ReadWord]]:
    """Tesseract's word boxes are too rough to give the spaces, so only the gaps between columns are kept."""
    beside = [(a.box.x1, b.box.x0) for other in neighbours for a, b in pairwise(other)]
    phrases = [[line[0]]]
    for before, word in pairwise(line):
        left, right = before.box.x1, word.box.x0
        shared = max((min(right, end) - max(left, start) for start, end in beside), default=0.0)
        if right - left > LONE_GAP * size or shared > COLUMN_GAP * size:
            phrases.append([])
        phrases[-1].append(word)
    return phrases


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


def recognise_page(source: Source, page: int) -> tuple[list[Block], list[Finding]]:
    """The page's blocks, and a finding if Tesseract doubts them. A page that reads badly is tried each way up."""
    snapshot = cast(PdfSource, source).snapshot(page)
    scale = min(DPI / 72, MAX_SIDE_PIXELS / max(snapshot.width, snapshot.height))
    attempts = []
    for degrees in (0, 90, 270, 180):
        pixels = render(snapshot, snapshot.box, scale, degrees=degrees)
        lines = list(_lines(*_run(pixels, round(scale * 72)), scale))
        words = [word for line in lines for word in line]
        confidence = fmean([w.confidence for w in words], [len(w.text) for w in words]) if words else 0.0
        # Tesseract reads sideways text too, and gives it boxes that stand on end.
        level = sum(w.box.width for w in words) >= sum(w.box.height for w in words)
        attempts.append((level, confidence, lines, pixels.width / scale, pixels.height / scale))
        if level and confidence >= TRUSTED_CONFIDENCE:
            break
    _, confidence, lines, width, height = max(attempts, key=lambda attempt: attempt[:2])
    pdf = _typeset(lines, width, height)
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


def _lines(text: str, table: str, scale: float) -> Iterator[list[ReadWord]]:
    rows = [row for line in table.split("\n")[1:] if len(row := line.split("\t")) == 12 and row[11].strip()]
    at = 0
    for _, line in groupby(rows, lambda row: row[2:5]):
        words: list[ReadWord] = []
        for row in line:
            left, top, width, height = (int(value) / scale for value in row[6:10])
            word = ReadWord(row[11].strip(), Box(left, top, left + width, top + height), float(row[10]) / 100)
            found = text.find(word.text, at)
            if words and found == at:
                before = words.pop()
                confidence = fmean([before.confidence, word.confidence], [len(before.text), len(word.text)])
                word = ReadWord(before.text + word.text, union([before.box, word.box]), confidence)
            words.append(word)
            at = max(at, found + len(row[11].strip()))
        if words := [word for word in words if word.text.strip(RULE_MARKS)]:
            yield words
