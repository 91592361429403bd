"""What a worker can be asked to do. Each loads its code only there, so that the command itself starts quickly."""

from pathlib import Path
from typing import Any

from pdf_to_md.options import Options
from pdf_to_md.output.caching import Cache
from pdf_to_md.output.readings import WantedReading
from pdf_to_md.output.work_folder import WorkFolder
from pdf_to_md.run.outcomes import Outcome


def convert_document(path: Path, sha256: str, options: Options, planned: Path, split_above: float) -> Outcome:
    from pdf_to_md.run import pipeline

    return pipeline.convert_document(path, sha256, options, planned, split_above)


def study_part(path: Path, sha256: str, options: Options, cache: Cache, pages: list[int]) -> None:
    from pdf_to_md.run import pipeline

    pipeline.study_part(path, sha256, options, cache, pages)


def render(
    path: Path, sha256: str, options: Options, work: WorkFolder, readings: list[WantedReading], degrees: int
) -> list[dict[str, str]]:
    from pdf_to_md.backends import vision

    return vision.render_readings(path, sha256, options, work, readings, degrees)


def observe_file(path: Path, options: Options) -> dict[str, Any]:
    from pdf_to_md.run import inspection

    return inspection.observe_file(path, options)


def audit_file(markdown: Path, path: Path, options: Options) -> dict[str, Any]:
    from pdf_to_md.run import inspection

    return inspection.audit_file(markdown, path, options)
