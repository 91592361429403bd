"""Renders the pages and crops that the agent reads."""

from pathlib import Path
from typing import cast

import pymupdf

from pdf_to_md.observe.page_observation import observe_page
from pdf_to_md.options import Options
from pdf_to_md.output.readings import WantedReading, box_of, is_crop, pixels_per_point
from pdf_to_md.output.work_folder import WorkFolder
from pdf_to_md.pdf.engine.rendering import render
from pdf_to_md.sources.opening import open_source
from pdf_to_md.sources.pdf_source import PdfSource
from pdf_to_md.verify.pdf.raw_page import pdf_source_page

MAX_IMAGE_BYTES = 500_000  # Claude Code encodes a larger image again, at a quality that we do not choose
JPEG_QUALITIES = (85, 70, 50)
CROP_MARGIN = 2.0  # in points; a name holds its box rounded


def render_readings(
    path: Path, sha256: str, options: Options, work: WorkFolder, readings: list[WantedReading], degrees: int
) -> list[dict[str, str]]:
    """For each reading its image and, where the page has sound text, that text to copy digits from."""
    rendered = []
    with open_source(path, options, sha256=sha256) as source:
        for reading in readings:
            name = reading["name"]
            snapshot = cast(PdfSource, source).snapshot(reading["page"])
            box = box_of(name).grown(CROP_MARGIN) if is_crop(name) else snapshot.box
            extension, data = _encode(render(snapshot, box, pixels_per_point(box.width, box.height), degrees=degrees))
            files = {"image": str(work.write(f"{name}.{extension}", data))}
            if not is_crop(name) and (signals := observe_page(snapshot)).has_sound_text:
                draft = pdf_source_page(snapshot, signals).text
                files["draft"] = str(work.write(f"{name}.txt", draft.encode(errors="replace")))
            rendered.append(files)
    return rendered


def _encode(pixels: pymupdf.Pixmap) -> tuple[str, bytes]:
    extension, data = "png", pixels.tobytes("png")
    for quality in JPEG_QUALITIES:
        if len(data) > MAX_IMAGE_BYTES:
            extension, data = "jpg", pixels.tobytes("jpg", jpg_quality=quality)
    return extension, data
