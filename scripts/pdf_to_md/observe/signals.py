"""The observation of a file, as ROUTE reads it and observe.py prints it."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Literal

Language = Literal["ko", "en", "mixed", "unknown"]
Layout = Literal["slide", "body"]

SOUND_HEALTH = 0.80  # below this, so much of a text layer is wrong that no text backend can use it

DOMINANCE = 2  # one script leads when it has more than twice the letters of the other

HANGUL_RUN = re.compile("[가-힣ᄀ-ᇿㄱ-ㆎ]+")
LATIN_RUN = re.compile("[A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ]+")

WIDE_SLIDE = 1.6
NARROW_SLIDE = 1.2
PORTRAIT = (0.6, 1.0)  # takes in Letter and Legal too


@dataclass(slots=True)
class PageSignals:
    idx: int  # from 1
    is_scan: bool = False
    cid_health: float = 1.0
    language: Language = "unknown"
    layout: Layout = "body"
    is_blank: bool = False
    in_pictures: bool = False  # a slide whose content is in its pictures, not its text
    ocr_layer: bool = False  # its text is what some OCR made of a scan, so it can be sound and still misread
    chars: int = 0
    width: float = 0.0
    height: float = 0.0
    problem: str = ""  # why the text layer cannot be used, in words for the user

    @property
    def has_sound_text(self) -> bool:
        return not self.is_scan and self.cid_health >= SOUND_HEALTH


def language_of(text: str) -> Language:
    """`en` stands for any language in Latin letters, and `unknown` for text with neither script."""
    hangul = len("".join(HANGUL_RUN.findall(text)))
    latin = len("".join(LATIN_RUN.findall(text)))
    if hangul > DOMINANCE * latin:
        return "ko"
    if latin > DOMINANCE * hangul:
        return "en"
    return "mixed" if hangul else "unknown"


def aspect_name(width: float, height: float) -> str:
    ratio = width / height if height else 0.0
    if ratio > WIDE_SLIDE:
        return "16:9"
    if ratio > NARROW_SLIDE:
        return "4:3"
    return "A4" if PORTRAIT[0] <= ratio <= PORTRAIT[1] else "other"


def commonest(values: list[str], default: str) -> str:
    return Counter(values).most_common(1)[0][0] if values else default


def doc_meta(pages: list[PageSignals]) -> dict[str, str]:
    """Each value is that of most pages. A page whose language is not known has no say in the language."""
    return {
        "primary_language": commonest([page.language for page in pages if page.language != "unknown"], "unknown"),
        "primary_layout": commonest([page.layout for page in pages], "body"),
        "aspect_ratio": commonest([aspect_name(page.width, page.height) for page in pages], "other"),
    }
