"""Limits on input, well above what users bring, and the heartbeat by which a step renews its time limit."""

import os
from collections.abc import Callable

MAX_FILE_BYTES = 1024**3  # a source is held in memory
MAX_PAGES = 10_000  # a company's longest filing has about 1,500
MAX_PAGE_SIDE = 14_400  # in points: 200 inches, the largest page that the PDF specification provides for
MAX_MEMORY_BYTES = 3 * 1024**3  # of one worker; a 600-page report takes a tenth of it
STEP_SECONDS = 60.0  # for one page, or one HWP file; either takes about a second at worst
SECONDS_PER_PAGE = 0.5  # more, for a step that works on a whole document

TIME_LIMIT_VARIABLE = "PDF_TO_MD_TIME_LIMIT"

listeners: list[Callable[[float, float | None], None]] = []


def seconds_allowed(pages: int = 0) -> float:
    return float(os.environ.get(TIME_LIMIT_VARIABLE) or STEP_SECONDS) + SECONDS_PER_PAGE * pages


def beat(*, pages: int = 0, done: float | None = None) -> None:
    """Starts the time limit anew, for a step over `pages` pages. `done` is the share of the task that is."""
    for listener in listeners:
        listener(seconds_allowed(pages), done)
