"""Cuts an equation script into tokens. Keywords need no space after them: `rmbarAB` is three tokens."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from pdf_to_md.hwp.equation.vocabulary import CAPITALS, KEYWORDS

Kind = Literal["keyword", "letters", "number", "text", "space", "sign", "end"]

TOKEN = re.compile(
    r"""(\s*)(?:([A-Za-z]+)|([0-9]+(?:\.[0-9]+)?)|("[^"]*"?|[^\W\x00-\x7f]+)|([`~]+)"""
    r"""|(<->|<<<|>>>|->|\+-|-\+|!=|==|<=|>=|<<|>>|\S))"""
)
KINDS: tuple[Kind, ...] = ("letters", "number", "text", "space", "sign")
LONGEST_KEYWORD = max(map(len, KEYWORDS))
MAX_VARIABLES = 2  # more small letters than this after a keyword make an ordinary word, such as "initial"
MAX_WORD = 40  # nobody runs this many keywords together
SURE_KEYWORD = 4  # one this long is a keyword even after a variable, as in "aoverb"


class Token(NamedTuple):
    kind: Kind
    text: str
    glued: bool  # no white space stands before it


def tokenize(script: str) -> list[Token]:
    tokens = []
    for match in TOKEN.finditer(script.rstrip()):
        group = match.lastindex or 0
        kind, text, glued = KINDS[group - 2], match[group], not match[1]
        for word in split_word(text) if kind == "letters" else (text,):
            tokens.append(Token("keyword" if kind == "letters" and is_keyword(word) else kind, word, glued))
            glued = True
    return [*tokens, Token("end", "", False)]


def is_keyword(word: str) -> bool:
    return word.lower() in KEYWORDS or word in CAPITALS


@lru_cache(maxsize=1024)
def split_word(word: str) -> tuple[str, ...]:
    if is_keyword(word) or len(word) > MAX_WORD:
        return (word,)
    for size in range(min(len(word) - 1, LONGEST_KEYWORD), 1, -1):
        start = word[:size]
        # Capitals name points, so "INC" and "TOP" are only keywords when they stand alone.
        if is_keyword(start) and (start.islower() or size >= SURE_KEYWORD):
            rest = split_word(word[size:])
            if all(is_keyword(part) or len(part) <= MAX_VARIABLES or part.isupper() for part in rest):
                return (start, *rest)
    if len(word) > SURE_KEYWORD:
        rest = split_word(word[1:])
        if len(rest[0]) >= SURE_KEYWORD and is_keyword(rest[0]):
            return (word[0], *rest)
    return (word,)
