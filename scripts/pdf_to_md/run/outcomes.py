"""What became of one document: its result, or work that is better done for the whole batch."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pdf_to_md.output.caching import Cache
from pdf_to_md.output.readings import WantedReading


@dataclass(slots=True)
class Result:
    """It holds JSON's types alone, because a job's file stores it."""

    source: str
    output: str
    status: str = "unfinished"  # or error, verify_failed, pending_vision, kept, verified
    pages: int = 0  # of the source
    selected_pages: list[int] = field(default_factory=list)  # those in the output, if --pages left any out
    method: str = ""
    pending_pages: list[int] = field(default_factory=list)
    failed_pages: list[int] = field(default_factory=list)
    failed_signals: list[str] = field(default_factory=list)
    transcribed_pages: list[int] = field(default_factory=list)
    ocr_pages: list[int] = field(default_factory=list)
    unchecked_pages: list[int] = field(default_factory=list)
    blocked_pages: list[int] = field(default_factory=list)
    findings: list[dict[str, Any]] = field(default_factory=list)
    notices: dict[str, dict[str, Any]] = field(default_factory=dict)
    crops: list[dict[str, Any]] = field(default_factory=list)
    kept_by_user: str = ""  # the date of a no to the fallback
    skipped: bool = False  # it was finished and unchanged
    stands_beside: str = ""  # the output that keeps the name which this one would have had
    review: str = ""
    error: dict[str, str] = field(default_factory=dict)

    # What the next step of an unfinished job works from.
    file_type: str = ""
    source_sha256: str = ""
    wanted: list[WantedReading] = field(default_factory=list)
    needs_vision_answer: bool = False  # the user has said nothing yet about the pages routed to vision
    fallback_pages: list[int] = field(default_factory=list)  # failed pages that the user has not been asked about
    all_fallback_pages: list[int] = field(default_factory=list)  # if the user prefers to redo all
    tokens_per_page: int = 0

    @property
    def markdown(self) -> str:
        return Path(self.output).read_text("utf-8")

    @property
    def is_open(self) -> bool:
        """Whether a further step can change it."""
        return self.status == "unfinished" or bool(self.wanted or self.fallback_pages)


@dataclass(frozen=True, slots=True)
class NeedsParts:
    """A long PDF's pages, in parts for every core to take from."""

    parts: list[list[int]]
    sha256: str
    cache: Cache


@dataclass(frozen=True, slots=True)
class NeedsBackends:
    """Pages for outside backends, each of which starts once for all documents."""

    cache: Cache
    file_type: str
    pages: dict[str, list[int]]


# After either need is met, the document's steps start again, and find that work in its folder.
Outcome = Result | NeedsParts | NeedsBackends
