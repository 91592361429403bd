"""Puts the review page beside the Markdown."""

from collections.abc import Collection
from pathlib import Path

from pdf_to_md.errors import ConversionError
from pdf_to_md.jobs.heartbeat import beat
from pdf_to_md.output.atomic import write_atomically
from pdf_to_md.output.claim import USE_ANOTHER_FOLDER
from pdf_to_md.output.files import picture_reader
from pdf_to_md.output.review_file import is_sealed, review_path, sealed
from pdf_to_md.review.page import build_review
from pdf_to_md.sources.base import Source
from pdf_to_md.sources.pdf import PdfSource
from pdf_to_md.verify.verdict import Verdict


def write_review(source: Source, markdown: Path, body: str, verdict: Verdict, pending: Collection[int]) -> Path:
    path = review_path(markdown)
    if path.exists() and not source.options.force and not is_sealed(path):
        raise ConversionError("output_exists", f"{path} is not our own unedited page.", USE_ANOTHER_FOLDER)
    pdf = source.pdf if isinstance(source, PdfSource) else None
    beat(pages=pdf.page_count if pdf else 0)
    page = build_review(source.path.name, body, verdict, pdf, picture_reader(markdown), pending)
    write_atomically(path, sealed(page.encode(errors="replace")))
    return path
