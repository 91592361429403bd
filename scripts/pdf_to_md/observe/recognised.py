"""How much of an OCR layer is junk. Its glyphs are not drawn, so only its spelling can tell."""

import re

from pdf_to_md.observe import sense
from pdf_to_md.pdf.model import Snapshot
from pdf_to_md.pdf.text.lines import build_lines

JUNK_LIMIT = 0.06  # of words; good OCR stays under 0.04, and above this most lines hold a wrong word
MIN_JUNK = 4
MIN_KNOWN_PAIRS = 0.5  # in one word of four letters or more

LETTER = r"[^\W\d_]"
OPENING = r"""[(\[{<"'“‘„«「『〈《【*$€£₩¥§#±+\-–—−~※•·○□]*"""
CLOSING = r"""[.,:;!?%)\]}>"'”’“»」』〉》】*°®™…。、，\-–—]*\d{0,2}"""
JOINT = r"""(?:[-–—/.,:'’&·~@_=+×()\[\]]{1,3})"""
PART = rf"(?:\d++{LETTER}*+|{LETTER}++\d*+[^\W\da-zA-Z]*+)"
WELL_FORMED = re.compile(rf"{OPENING}{PART}(?:{JOINT}{PART})*{CLOSING}")
UNSPACED_SCRIPT = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u4e00-\u9fff]")
ODD_CASE = re.compile(
    r"(?<![A-Za-z])[a-z]+[A-Z]{2}|[a-z][A-Z](?![a-z])|[A-Z]{2}[a-z]{2}|[ㄱ-ㅣ][가-힣ㄱ-ㅣ]|[가-힣][ㄱ-ㅣ]"
)
LATIN_WORD = re.compile("[A-Za-z][a-z]{3,}")
USUAL_SIGN = re.compile(r"(.)\1+|\W[.,]?|\(\W\)")


def is_junk(word: str) -> bool:
    if not WELL_FORMED.fullmatch(word):
        return not (USUAL_SIGN.fullmatch(word) or UNSPACED_SCRIPT.search(word))
    if ODD_CASE.search(word) or sense.rare_syllables(word):
        return True
    known, pairs = sense.known_pairs([part.lower() for part in LATIN_WORD.findall(word)], sense.common().ascii_pairs)
    return known < MIN_KNOWN_PAIRS * pairs


def junk_share(words: list[str]) -> float:
    junk = sum(map(is_junk, words))
    return junk / len(words) if words and junk >= min(MIN_JUNK, len(words) / 2) else 0.0


def ocr_junk(snapshot: Snapshot) -> float:
    """The share of the layer's words that no language spells so. Many layers hold no spaces, so lines supply them."""
    return junk_share([word for line in build_lines(snapshot.spans, snapshot) for word in line.text.split()])
