"""The writing systems that the rules tell apart, and measures of text that hold across them."""

import re

HANGUL = re.compile("[가-힣]")
EAST_ASIAN = re.compile("[\u1100-\u11ff\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef]")  # each is an em wide


def without_spaces(text: str) -> str:
    return "".join(text.split())


def width_of(text: str) -> int:
    """In Latin letters: a Hangul syllable or a Chinese character says about as much as two."""
    return (len(text) + len(text.encode("utf-8", "replace"))) // 2
