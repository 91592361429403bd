"""Page lists as people write them: 1-5,9."""

import re
from collections.abc import Iterable
from itertools import groupby

from pdf_to_md.core.limits import MAX_PAGES
from pdf_to_md.errors import ConversionError

RANGE = re.compile(r"(\d{1,9})(?:[-~–](\d{1,9}))?")


def parse_ranges(text: str) -> list[int]:
    pages: set[int] = set()
    for part in text.split(","):
        found = RANGE.fullmatch(re.sub(r"(?<!\d)\s+|\s+(?!\d)", "", part))
        if not found or not 1 <= int(found[1]) <= min(int(found[2] or found[1]), MAX_PAGES):
            raise ConversionError("bad_pages", f"{text!r} is not a list of pages.", "Write it like 1-5,9, from 1.")
        pages.update(range(int(found[1]), min(int(found[2] or found[1]), MAX_PAGES) + 1))
    return sorted(pages)


def runs_of(pages: Iterable[int]) -> list[list[int]]:
    """Ascending pages, in runs of neighbours."""
    return [[page for _, page in run] for _, run in groupby(enumerate(pages), lambda entry: entry[1] - entry[0])]


def format_ranges(pages: Iterable[int]) -> str:
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs_of(sorted(pages)))
