"""The text that a backend was given, which tells its markup from what the document itself says."""

import re
from bisect import bisect_left

from pdf_to_md.language.scripts import without_spaces

WINDOW = 48  # letters; few tags, links or formulas agree for longer


class SourceLetters:
    """A long document is asked for every tag and formula, so to search all of it each time would take minutes.

    What is sought starts with a sign of markup. The places of each such sign are sorted by what follows.
    """

    def __init__(self, text: str) -> None:
        self.letters = without_spaces(text)  # a backend changes white space
        self.windows: dict[str, list[str]] = {}

    def __contains__(self, text: str) -> bool:
        sought = without_spaces(text)
        if (sign := sought[:1]) not in self.windows:
            places = (found.start() for found in re.finditer(re.escape(sign), self.letters))
            self.windows[sign] = sorted({self.letters[at : at + WINDOW] for at in places})
        windows, start = self.windows[sign], sought[:WINDOW]
        at = bisect_left(windows, start)
        return at < len(windows) and windows[at].startswith(start) and (start == sought or sought in self.letters)
