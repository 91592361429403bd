"""The review page on the disk. Its last line holds its hash, which tells our unedited page from any other file."""

import hashlib
from contextlib import suppress
from pathlib import Path

from pdf_to_md.output.atomic import delete, patiently

SEAL = b"\n<!-- pdf-to-md "


def review_path(markdown: Path) -> Path:
    return markdown.with_suffix(".review.html")


def sealed(page: bytes) -> bytes:
    return page + SEAL + f"{hashlib.sha256(page).hexdigest()} -->\n".encode()


def is_sealed(path: Path) -> bool:
    page = patiently(path.read_bytes)
    return page == sealed(page.rpartition(SEAL)[0])


def remove_review(markdown: Path) -> None:
    """It shows a text that has been replaced."""
    with suppress(OSError):
        if is_sealed(review_path(markdown)):
            delete(review_path(markdown))
