"""The one definition of a leader: the row of dots that leads the eye from a label to its figure or page number."""

import re

DOTS = ".·․‥…⋯ㆍ・･∙_"
LEADER = re.compile(rf"(?:[{DOTS}] ?){{4,}}|[…⋯]{{2,}}")
# Dashes lead only to a page number. In a table, a row of them stands for missing values.
CONTENTS_LEADER = re.compile(rf"\s*(?:(?:[{DOTS}\-–─]\s?){{4,}}|[…⋯]{{2,}})\s*")
LISTED_PAGE = re.compile(r"\d{1,4}|[ivxlc]{1,6}|[IVX]{1,6}|[A-Z\d]{1,2}-\d{1,3}")
LED_TO_A_PAGE = re.compile(rf"{CONTENTS_LEADER.pattern}(?:{LISTED_PAGE.pattern})\s*$")
CUT_LEADERS = ("....", "····", "……")  # the page number was pushed off the row
ENTRY_END = 24  # characters that hold the end of a leader and a page number


def is_contents_entry(text: str) -> bool:
    """Whether a leader and a page number end the text."""
    return bool(LED_TO_A_PAGE.search(text[-ENTRY_END:]))
