"""Names of the files that pass between the scripts and the agent. They are ASCII, which every shell can pass."""

import re

BLOCKED = re.compile(r"\[Content filtered - see PDF page \w+\]")


def page_name(page: int) -> str:
    return f"page-{page:04}"


def retry_name(page: int) -> str:
    return f"retry-{page:04}"


def is_routed_page(name: str) -> bool:
    return name.startswith("page-")


def page_of(name: str) -> int:
    return int(name.split("-")[1])


def is_crop(name: str) -> bool:
    return name.startswith("crop-")


def blocked_line(page: int | str) -> str:
    return f"[Content filtered - see PDF page {page}]"
