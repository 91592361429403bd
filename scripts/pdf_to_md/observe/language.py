"""The language signal: Hangul against Latin letters."""

import re

from pdf_to_md.observe.signals import Language

DOMINANCE = 2  # one script leads when it has more than twice the letters of the other

HANGUL_RUN = re.compile("[가-힣ᄀ-ᇿㄱ-ㆎ]+")
LATIN_RUN = re.compile("[A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ]+")


def language_of(text: str) -> Language:
    """`en` stands for any language in Latin letters, and `unknown` for text with neither script."""
    hangul = len("".join(HANGUL_RUN.findall(text)))
    latin = len("".join(LATIN_RUN.findall(text)))
    if hangul > DOMINANCE * latin:
        return "ko"
    if latin > DOMINANCE * hangul:
        return "en"
    return "mixed" if hangul else "unknown"
