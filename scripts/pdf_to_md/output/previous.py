"""The file that already stands under an output's name: whether it may go, and what must be kept of it."""

import hashlib
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pdf_to_md.errors import ConversionError
from pdf_to_md.jobs.work import WorkFolder
from pdf_to_md.markdown.pictures import PICTURE_NAME
from pdf_to_md.options import Options
from pdf_to_md.output import frontmatter
from pdf_to_md.page_ranges import parse_ranges
from pdf_to_md.vision.crops import readings_in
from pdf_to_md.vision.names import page_of

USE_ANOTHER_FOLDER = "Write to another folder with -o DIR, or replace it with --force."
FINISHED = ("verified", "kept")
GROUP_COMMENT = re.compile(r"^<!-- (\w+) p[\d-]+ -->$", re.M)
PAGE_COMMENT = re.compile(r"<!-- page (\d+) -->")


def body_digest(body: str) -> str:
    return hashlib.sha256(body.encode()).hexdigest()


def assets_folder(output: Path) -> Path:
    return output.with_suffix(".assets")


def pages_by_backend(body: str, backends: tuple[str, ...]) -> dict[int, str]:
    """The Markdown of each page in the groups of these backends."""
    pages: dict[int, str] = {}
    groups = GROUP_COMMENT.split(body)
    for backend, text in zip(groups[1::2], groups[2::2], strict=True):
        if backend in backends:
            parts = PAGE_COMMENT.split(text)
            pages.update(zip(map(int, parts[1::2]), map(str.strip, parts[2::2]), strict=True))
    return pages


@dataclass(slots=True)
class Previous:
    """Our own unedited output for the same source. Empty if there is none."""

    fields: dict[str, Any] = field(default_factory=dict)
    body: str = ""

    def is_finished(self, output: Path, options: Options) -> bool:
        if options.force or options.review or options.read_crops or self.fields.get("status") not in FINISHED:
            return False
        pictures = {name[0] for name in PICTURE_NAME.finditer(self.body)}
        whole = all((assets_folder(output) / name).is_file() for name in pictures)
        return whole and self.fields.get("options", "") == options.shaping()

    def transcripts(self) -> dict[int, str]:
        """They cost the user tokens, and once a job is finished its output is their only copy."""
        pages = pages_by_backend(self.body, ("vision",))
        return {page: text for page, text in pages.items() if text and not is_placeholder(text)}

    def pages_paid_for(self) -> set[int]:
        return {*self.transcripts(), *map(page_of, readings_in(self.body))}


def placeholder(page: int) -> str:
    return f"[Page {page} is not converted yet]"


def is_placeholder(text: str) -> bool:
    return re.sub(r"\d+", "0", text) == placeholder(0)


def claim_output(output: Path, source_sha256: str, options: Options, work: WorkFolder) -> Previous:
    """Refuses to go on where writing `output` would lose someone's work, or transcripts that were paid for."""
    previous, problem = _standing_at(output)
    if previous.fields and previous.fields.get("source_sha256") != source_sha256:
        if previous.pages_paid_for() or any(folder.paid_work() for folder in work.of_earlier_sources()):
            problem = "holds pages that were read from images of another file"
        previous = Previous()
    if options.pages and not problem:
        paid_for = previous.pages_paid_for().union(map(page_of, work.paid_work()))
        if not paid_for.issubset(parse_ranges(options.pages)):
            problem = "holds pages that were read from images, and --pages leaves them out"
    if problem and not options.force:
        raise ConversionError("output_exists", f"{output} {problem}.", USE_ANOTHER_FOLDER)
    return previous


def _standing_at(output: Path) -> tuple[Previous, str]:
    """Our own unedited output, or else what is wrong with the file."""
    try:
        fields, body = frontmatter.split(frontmatter.read_markdown(output))
    except (FileNotFoundError, NotADirectoryError):
        return Previous(), ""
    except ConversionError:
        fields, body = {}, ""
    if "body_sha256" not in fields:
        return Previous(), "exists, and pdf-to-md did not write it"
    if fields.get("format") != frontmatter.FORMAT:
        return Previous(), "was written by a newer version of pdf-to-md"
    if fields["body_sha256"] != body_digest(body) or not set(fields) <= set(frontmatter.KEYS):
        return Previous(), "was edited after it was converted"
    return Previous(fields, body), ""
