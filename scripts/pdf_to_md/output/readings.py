"""What the agent reads from images, a page or a crop: its file's name, which is ASCII for every shell, and its cost."""

from math import ceil
from typing import TypedDict

from pdf_to_md.core.geometry import Box
from pdf_to_md.markdown.comments import READING, split_at_pages

MAX_SIDE_PIXELS = 2000  # Claude Code shrinks anything larger
MAX_PIXELS_PER_POINT = 3.0  # 216 dpi shows the smallest print; more only costs tokens
PATCH_PIXELS = 28  # an image costs one token for each square of this side
TRANSCRIPT_SHARE = 0.4  # a full page of text writes about 1,500 tokens, against 3,700 for its image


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


def pixels_per_point(width: float, height: float) -> float:
    """One pixel is spared for rounding."""
    return min(MAX_PIXELS_PER_POINT, (MAX_SIDE_PIXELS - 1) / max(width, height, 1.0))


def tokens_to_read(width: float, height: float) -> int:
    scale = pixels_per_point(width, height) / PATCH_PIXELS
    return round(ceil(width * scale) * ceil(height * scale) * (1 + TRANSCRIPT_SHARE))


def crop_name(page: int, box: Box) -> str:
    return f"crop-{page:04}-" + "_".join(str(round(edge)) for edge in box)


def box_of(name: str) -> Box:
    return Box(*map(float, name.split("-", 2)[2].split("_")))


def readings_in(body: str) -> dict[str, str]:
    """The crops that an output has already had read, by name."""
    found = ((page, box, text) for page, own in split_at_pages(body) for box, text in READING.findall(own))
    return {crop_name(page, Box(*map(float, box.split(",")))): text.strip() for page, box, text in found}


class WantedReading(TypedDict):
    """A page or a crop that waits for the agent."""

    name: str  # the stem of its image and its transcript in the work folder
    page: int
    tokens: int
