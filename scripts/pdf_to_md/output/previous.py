"""The file that already stands under an output's name: whether it may go, and what must be kept of it."""

import hashlib
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pdf_to_md.core.limits import MAX_PAGES
from pdf_to_md.core.page_ranges import parse_ranges
from pdf_to_md.errors import ConversionError
from pdf_to_md.markdown.comments import PENDING, pages_by_backend
from pdf_to_md.options import Options
from pdf_to_md.output import frontmatter
from pdf_to_md.output.readings import page_of, readings_in

FINISHED = ("verified", "kept")


def body_digest(body: str) -> str:
    return hashlib.sha256(body.encode()).hexdigest()


@dataclass(slots=True)
class Previous:
    """Empty if there is no file."""

    fields: dict[str, Any] = field(default_factory=dict)  # empty unless we wrote it
    body: str = ""
    problem: str = ""  # why it is not ours to replace

    @classmethod
    def at(cls, output: Path) -> "Previous":
        try:
            fields, body = frontmatter.split(frontmatter.read_markdown(output))
        except OSError as error:
            exists = os.path.exists(output)  # noqa: PTH110 - unlike Path.exists, it never raises
            return cls(problem=f"exists, and cannot be read: {error.strerror}" if exists else "")
        except ConversionError:
            fields, body = {}, ""
        if "body_sha256" not in fields:
            return cls({}, body, "exists, and pdf-to-md did not write it")
        if fields.get("format") != frontmatter.FORMAT:
            return cls(fields, body, "was written by a newer version of pdf-to-md")
        if fields["body_sha256"] != body_digest(body) or not frontmatter.is_as_written(fields):
            return cls(fields, body, "was edited after it was converted")
        return cls(fields, body)

    @property
    def exists(self) -> bool:
        return bool(self.fields or self.problem)

    @property
    def lacks_records(self) -> bool:
        """Release 1.0.0 recorded neither which file the source was, nor the notices."""
        return "source_path_sha256" not in self.fields

    def pages(self) -> set[int]:
        count = self.fields.get("pages")
        every_page = set(range(1, min(count, MAX_PAGES) + 1)) if isinstance(count, int) else set()
        chosen = frontmatter.chosen_pages(self.fields)
        return every_page.intersection(parse_ranges(chosen)) if chosen else every_page

    def satisfies(self, options: Options) -> bool:
        """Whether it is the finished result that these options ask for."""
        if options.force or options.review or options.read_crops or self.fields.get("status") not in FINISHED:
            return False
        if options.ask_again and "kept_by_user" in self.fields:
            return False
        return bool(self.fields.get("options", "") == options.shaping())

    def transcripts(self) -> dict[int, str]:
        """They cost the user tokens, and once a job is finished its output is their only copy."""
        pages = pages_by_backend(self.body, ("vision",))
        return {page: text for page, text in pages.items() if text and not PENDING.fullmatch(text)}

    def pages_paid_for(self) -> set[int]:
        return {*self.transcripts(), *map(page_of, readings_in(self.body))}
