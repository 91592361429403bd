"""What tells prose from labels and values: the width of its lines, and where they are short, their words."""

import re
from itertools import pairwise

# Widths are in ems. The less else speaks for prose, the wider a line has to be.
FULL_COLUMN_WIDTH = 9.0  # of several full lines beside a gutter; a narrower column holds labels or values
TABLE_COLUMN_WIDTH = 11.0  # of the lines in a column of a possible table; newspapers set none narrower
PROSE_WIDTH = 12.0  # of a line that reaches its margin; a narrower one may only be the longest of several labels
LONE_LINE_WIDTH = 14.0  # of one line in the body's size, with no margin to judge by
SURE_PROSE_WIDTH = 22.0  # of a line around which nothing reads on
PROSE_LINES = 3  # this many full lines do not come about by tabbing
MIN_LINES = 4
MOST = 0.8  # of the lines
FIRST_NUMBER = re.compile(r"(?<![\d.,:/-])\d{1,3}(?![.,:/-]?\d)")
SENTENCE = re.compile(r"\S \S.*[.!?。]$")
WORD = re.compile(r"[^\W\d_]{2}")


def are_columns(left: list[str], right: list[str]) -> bool:
    """Two columns of short lines, drawn row by row, have the shape of tabbed rows.

    They are columns if a count goes on from the foot of the left side to the top of the right, or both are sentences.
    """
    if min(len(left), len(right)) < MIN_LINES or not all(_mostly(WORD, side) for side in (left, right)):
        return False
    numbers = [[int(m[0]) for text in side if (m := FIRST_NUMBER.search(text))] for side in (left, right)]
    counted = numbers[0] + numbers[1]
    if min(map(len, numbers)) >= MIN_LINES and all(b == a + 1 for a, b in pairwise(counted)):
        return True
    asks = any(text.endswith("?") for text in left)  # a question and its answer are one row
    return not asks and all(_mostly(SENTENCE, side) for side in (left, right))


def _mostly(pattern: re.Pattern[str], lines: list[str]) -> bool:
    return sum(bool(pattern.search(text)) for text in lines) >= MOST * len(lines)
