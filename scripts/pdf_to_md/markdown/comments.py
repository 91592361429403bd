"""What our Markdown says of itself: its comments and placeholders, as format 1 stores them."""

import re

from pdf_to_md.core.geometry import Box

PAGE = r"page (\d{1,9})"
BOX = r"-?[\d.]+(?:,-?[\d.]+){3}"
PAGE_COMMENT = re.compile(f"<!-- {PAGE} -->")
GROUP_COMMENT = re.compile(r"^<!-- (\w+) p[\d-]+ -->$", re.M)
READING = re.compile(f"<!-- reading ({BOX}) -->(.*?)<!-- end reading -->", re.S)
# What stands within any of them, for a reader that finds comments by itself.
ANY_COMMENT = re.compile(rf"{PAGE}|(region|reading) ({BOX})|end reading|native p(\d{{1,9}}(?:-\d{{1,9}})?)")
PENDING = re.compile(r"\[Page \d+ is not converted yet\]")
BLOCKED = re.compile(r"\[Content filtered - see PDF page \w+\]")
UNEVEN_ROW = "[uneven row]"  # ends a transcribed row that had more or fewer cells than the others


def comment(words: str, box: Box | None = None) -> str:
    return f"<!-- {words} {','.join(str(round(edge)) for edge in box)} -->" if box else f"<!-- {words} -->"


def page_comment(page: int) -> str:
    return comment(f"page {page}")


def as_reading(box: Box, text: str) -> str:
    return comment("reading", box) + text + comment("end reading")


def pending_line(page: int) -> str:
    return f"[Page {page} is not converted yet]"


def blocked_line(page: int) -> str:
    return f"[Content filtered - see PDF page {page}]"


def split_at_pages(body: str) -> list[tuple[int, str]]:
    parts = PAGE_COMMENT.split(body)
    return list(zip(map(int, parts[1::2]), parts[2::2], strict=True))


def pages_by_backend(body: str, backends: tuple[str, ...]) -> dict[int, str]:
    """The Markdown of each page in the groups of these backends."""
    groups = GROUP_COMMENT.split(body)
    texts = (text for backend, text in zip(groups[1::2], groups[2::2], strict=True) if backend in backends)
    return {page: own.strip() for text in texts for page, own in split_at_pages(text)}
