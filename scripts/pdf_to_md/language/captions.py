"""The one definition of a caption, and of the credit under a figure or a table."""

import re

CAPTION = re.compile(
    r"""[<\[〈【(]?\s*(?:fig(?:ure)?s?|table|tab|chart|graph|diagram|exhibit|plate|scheme|listing|abbildung|abb|tabelle
        |그\s?림|도\s?표|사\s?진|표|图|圖|図|表)\.?\s*(?:[A-Z]|[IVXⅠ-Ⅻ]+)?[-.]?(?:\d+(?:[-.–]\d+)*+[a-z]?|(?<=[IVXⅠ-Ⅻ]))
        (?:\s*[>\]〉】):.|–—]|\s*$|\s+(?-i:[^a-z\s]))(?![은는이가을를과와의에])""",
    re.VERBOSE | re.IGNORECASE,
)
SOURCE = re.compile(r"[*※(]?\s*(?:sources?|notes?|자\s?료|출\s?처|주)\s*[:：]", re.IGNORECASE)


def is_caption(text: str) -> bool:
    """Whether the text opens a caption, or the credit under a figure or a table."""
    return bool(CAPTION.match(text) or SOURCE.match(text))
