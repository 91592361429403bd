"""The file that already stands under an output's name: whether it may go, and what must be kept of it."""

import hashlib
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pdf_to_md.errors import ConversionError
from pdf_to_md.markdown.pictures import PICTURE_NAME
from pdf_to_md.options import Options
from pdf_to_md.output import frontmatter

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


def placeholder(page: int) -> str:
    return f"[Page {page} is not converted yet]"


def is_placeholder(text: str) -> bool:
    return re.sub(r"\d+", "0", text) == placeholder(0)


def claim_output(output: Path, source_sha256: str, options: Options) -> Previous:
    """Refuses to go on where writing `output` would lose someone's work."""
    try:
        fields, body = frontmatter.split(frontmatter.read_markdown(output))
    except (FileNotFoundError, NotADirectoryError):
        return Previous()
    except ConversionError:
        fields, body = {}, ""
    previous = Previous(fields, body)
    if "body_sha256" not in fields:
        problem = "exists, and pdf-to-md did not write it"
    elif fields.get("format") != frontmatter.FORMAT:
        problem = "was written by a newer version of pdf-to-md"
    elif fields["body_sha256"] != body_digest(body) or not set(fields) <= set(frontmatter.KEYS):
        problem = "was edited after it was converted"
    elif fields.get("source_sha256") != source_sha256:
        problem = "holds pages that were read from images of another file" if previous.transcripts() else ""
    elif options.pages and set(previous.transcripts()) - set(options.select(fields["pages"])):
        problem = "holds pages that were read from images, and --pages leaves them out"
        if options.force:
            return previous
    else:
        return previous
    if problem and not options.force:
        raise ConversionError("output_exists", f"{output} {problem}.", USE_ANOTHER_FOLDER)
    return Previous()
