"""The one definition of a caption, and of the credit under a figure or a table."""

import re

TABLE_WORDS = r"tab(?:le|la|elle|leau|ella)?|표|表"
FIGURE_WORDS = (
    r"fig(?:ure|ura)?s?|abb(?:ildung)?|chart|graph|diagram|exhibit|map|photo|plate|scheme|listing|algorithm"
    r"|그\s?림|도\s?표|사\s?진|차트|그래프|[图圖図]"
)
NUMBER = r"(?:\b[A-Z]{1,3}[-.]?\s?)?\d+(?:[-.–]\d+)*+[a-z]?|(?-i:[IVXⅠ-Ⅻ]++)(?:[-.–]?\d+)*+"
# After the number comes a mark, a word that is not in lower case, or nothing. So "Table 2 shows" opens a sentence,
# and so does "<표 2>는", with its particle. A caption without a number needs its colon or its bracket.
LABEL = rf"""[<\[(〈《【]?\s*(?:WORDS)
    (?: \.?\s*[-.]?(?:{NUMBER})(?:\s*[>\])〉》】:：.|–—]|\s*$|\s+(?-i:[^a-z\s])|(?=[一-鿿])) | \s*[:：>\]〉] )
    (?![은는이가을를과와의에]\s|에서|에는)"""
TABLE_CAPTION = re.compile(LABEL.replace("WORDS", TABLE_WORDS), re.VERBOSE | re.IGNORECASE)
CAPTION = re.compile(LABEL.replace("WORDS", f"{TABLE_WORDS}|{FIGURE_WORDS}"), re.VERBOSE | re.IGNORECASE)
CREDIT = re.compile(
    r"""(?!\(주\))  # which marks a company
    [*※<\[(]?\s*(?:(?:other\s|data\s)?sources?|notes?|자\s?료(?:\s?출처)?|출\s?처|주|注|资料来源)\s?\d?\s*[:：)]""",
    re.VERBOSE | re.IGNORECASE,
)
UNITS = re.compile(r"[<\[(]?\s*단\s?위\s*[:：]")  # over a table, and often inside its first row


def is_caption_or_credit(text: str) -> bool:
    return bool(CAPTION.match(text) or CREDIT.match(text))


def belongs_to_a_figure(text: str) -> bool:
    return is_caption_or_credit(text) or bool(UNITS.match(text))
