"""How much of an OCR layer is junk. Its glyphs are not what the page shows, so only its spelling can tell.

The tests are strict, since a scan that fails them by mistake only goes where a scan without a layer goes.
"""

import re

from pdf_to_md.language import plausibility
from pdf_to_md.pdf.page_model import Snapshot
from pdf_to_md.pdf.text.lines import build_lines

JUNK_LIMIT = 0.04  # of words; OCR of clean print stays under 0.03, and spelling shows only some of the errors
MIN_JUNK = 4  # words
MIN_KNOWN_PAIRS = 0.3  # in one word of four letters or more
MIN_WORDS = 30  # for a share of them to mean something
SHORT_WORDS = 0.4  # prose has up to a third of its words under three letters, or of one syllable; junk has more
KNOWN_SYLLABLE_PAIRS = 0.25  # Korean prose has about 0.5

LETTER = r"[^\W\d_]"
OPENING = r"""[(\[<"'“‘„«»「『〈《【*$€£₩¥§#±+\-–—−~※•·○□¿¡]{0,2}"""
CLOSING = r"""[%°®™*†‡\-–—]?[.,:;!?…。、，]?[)\]>"'”’“»«」』〉》】]{0,2}[.,:;]?\d{0,2}"""
JOINT = r"""(?:[-–—/'’&·․~=+×()「」]{1,2}|[.,:](?=\d)|\.(?=[A-Za-z]\.))"""
PART = rf"(?:\d++|{LETTER}++){{1,5}}+"
WELL_FORMED = re.compile(rf"{OPENING}{PART}(?:{JOINT}{PART})*{CLOSING}")
ADDRESS = re.compile(r"://|www\.|\w@\w+\.\w")
UNSPACED_SCRIPT = re.compile("[\u0900-\u0eff\u3040-\u30ff\u4e00-\u9fff]")
USUAL_SIGN = re.compile(r"\.{2,}\d*|[-_]{2,}|[-–—•·&%§:/=+×$€£※○□■●◦ㅇ①-⑳]")
MISSPELT = re.compile(
    r"^[b-df-hj-np-tB-DF-HJ-NP-T]$|[a-z][A-Z](?![a-z])|[A-Z]{2}[a-z]{2}|[a-z]\d+[a-z]|[ㄱ-ㅣ][가-힣ㄱ-ㅣ]|[가-힣][ㄱ-ㅣ]"
)
LATIN_WORD = re.compile("[A-Za-z][a-z]{3,}")
SHORT_WORD = re.compile(r"\W*(?:[A-Za-z]{1,2}|[가-힣])\W*")


def is_junk(word: str) -> bool:
    if USUAL_SIGN.fullmatch(word) or ADDRESS.search(word) or UNSPACED_SCRIPT.search(word):
        return False
    if not WELL_FORMED.fullmatch(word) or MISSPELT.search(word):
        return True
    known, pairs = plausibility.known_pairs(
        [part.lower() for part in LATIN_WORD.findall(word)], plausibility.common().ascii_pairs
    )
    return known < MIN_KNOWN_PAIRS * pairs


def junk_share(words: list[str]) -> float:
    """The largest of: misspelt words, short words beyond the usual, and common syllable pairs short of the usual."""
    misspelt = sum(map(is_junk, words))
    shares = [misspelt / len(words) if words and misspelt >= min(MIN_JUNK, len(words) / 2) else 0.0]
    if len(words) >= MIN_WORDS:
        shares.append(sum(bool(SHORT_WORD.fullmatch(word)) for word in words) / len(words) - SHORT_WORDS)
    known, pairs = plausibility.known_pairs(
        plausibility.HANGUL_WORD.findall(" ".join(words)), plausibility.common().syllable_pairs
    )
    if pairs >= MIN_WORDS:
        shares.append(1 - known / pairs / KNOWN_SYLLABLE_PAIRS)
    return max(shares)


def ocr_junk(snapshot: Snapshot) -> float:
    """Many layers hold no spaces, so the words come from the lines."""
    return junk_share([word for line in build_lines(snapshot.spans, snapshot) for word in line.text.split()])
