"""Fonts whose glyphs are not the characters that the text layer gives.

Each font is judged alone, since one broken font among sound ones is the usual case. Its text says where to doubt,
and the shapes of its glyphs decide: that is what lets code, formulae, names and other languages pass.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from statistics import fmean, median
from typing import NamedTuple

from pdf_to_md.observe import sense
from pdf_to_md.observe.shapes import Place, Shape, likeness, shapes_at
from pdf_to_md.pdf.model import Snapshot, Span
from pdf_to_md.symbols import map_symbols

DISPLAY_SIZE = 13.0  # points; headings are judged apart, as their font may be another with the same name
SAMPLE_GLYPHS = 12
MIN_GLYPHS = 4  # fewer cannot tell a broken font from an unusual one
MIN_WORD = 2  # glyphs that stand alone are bullets and operators, whose codes are often odd and do no harm
MAX_UNMAPPED_SAMPLE = 40
SOUND_AGREEMENT = 0.72  # sound fonts reach 0.8 to 1, and chance gives 0.5
MIN_SHIFTED = 3
SHIFT_SAMPLE = 6
SHIFT_MARGIN = 0.05
SURE_LIKENESS = 0.75  # to call a glyph a digit whatever the text layer says
CLEAR_MARGIN = 0.15
MIN_WRONG_DIGITS = 2  # different ones
MIN_STRAYS = 4  # impossible spellings that make it worth looking for a broken part in a mostly sound font

SYMBOL_FONT = re.compile(
    r"symb|ding|math|hwpeq|icon|awesome|emoji|barcode|music|\bpi\b|extra$|^(.*[+_])?(cm(ex|sy|bsy)|ms[ab]m|[tp]x(sy|ex))",
    re.I,
)
NO_TEXT = "\x00-\x08\x0e-\x1b\x7f-\x9f\ufffd-\uffff\ud800-\udfff"
PRIVATE = "\ue000-\uf8ff\U000f0000-\U0010ffff"
INVALID = re.compile(f"[{NO_TEXT}]")
UNMAPPED = re.compile(f"[{NO_TEXT}{PRIVATE}]")
UNMAPPED_WORD = re.compile(f"[{NO_TEXT}{PRIVATE}]{{{MIN_WORD},}}")
ASCII_WORD = re.compile("[!-~]{3,}")
SYLLABLES = re.compile("[가-힣]+")
DIGITS = re.compile("[0-9]+")
SAME_AGAIN = re.compile(r"([^\s\d.·…‥⋯∙・\-_=*~─━―—–])\1+")
CONSONANTS = bytes(b"c"[0] if code in b"bcdfghjklmnpqrstvwxz" else b" "[0] for code in range(256))
NO_VOWEL = b"cccccc"

NO_MAPPING = "a font draws glyphs that give no text"
WRONG_LETTERS = "a font gives other letters than it draws"
WRONG_DIGITS = "a font draws digits that the text layer gives as other characters"
SENSELESS = "the text layer holds valid letters that make no words"


class Fault(NamedTuple):
    problem: str
    glyphs: int  # how many it spoils


class Face:
    """The text of one font on one page."""

    def __init__(self, snapshot: Snapshot, spans: list[Span]) -> None:
        self.snapshot = snapshot
        self.spans = spans
        self.font = spans[0].font
        self.text = " ".join([span.text for span in spans])

    def places(self, words: re.Pattern[str]) -> Iterator[Place]:
        for span in self.spans:
            if span.direction == (1, 0):
                for word in words.finditer(span.text):
                    yield from ((span, index) for index in range(*word.span()))

    def claims(self, words: re.Pattern[str], wanted: Callable[[str], bool] = bool) -> dict[str, Shape]:
        """The shapes drawn for the first few different characters of such words."""
        first: dict[str, Place] = {}
        for span, index in self.places(words):
            if wanted(span.text[index]):
                first.setdefault(span.text[index], (span, index))
                if len(first) == SAMPLE_GLYPHS:
                    break
        shapes = shapes_at(self.snapshot, list(first.values()))
        return {char: shape for char, shape in zip(first, shapes, strict=True) if shape}

    def different_shapes(self, words: re.Pattern[str]) -> set[Shape]:
        places = [place for place, _ in zip(self.places(words), range(MAX_UNMAPPED_SAMPLE), strict=False)]
        return {shape for shape in shapes_at(self.snapshot, places) if shape}

    def part(self, holds: Callable[[str], object]) -> "Face | None":
        spans = [span for span in self.spans if holds(span.text)]
        return Face(self.snapshot, spans) if spans else None


def disagree(claims: dict[str, Shape]) -> bool:
    """Glyphs look no more like their own characters than like each other's."""
    if len(claims) < MIN_GLYPHS:
        return False
    own = {char: likeness(shape, char) for char, shape in claims.items()}
    if median(own.values()) >= SURE_LIKENESS:
        return False
    wins = [own[char] > likeness(shape, other) for char, shape in claims.items() for other in claims if other != char]
    return fmean(wins) < SOUND_AGREEMENT


def is_other_digit(shape: Shape, char: str) -> bool:
    best = max([likeness(shape, digit) for digit in "0123456789" if digit != char])
    return best >= SURE_LIKENESS and (bool(UNMAPPED.match(char)) or best > likeness(shape, char) + CLEAR_MARGIN)


def lacks_mapping(face: Face) -> bool:
    if len("".join(UNMAPPED_WORD.findall(face.text))) < MIN_GLYPHS:
        return False
    if not UNMAPPED.search(map_symbols(face.text, face.font)) and has_hangul(face.snapshot):
        return False  # Hancom's symbols and old Hangul, which the reader maps
    shapes = face.different_shapes(UNMAPPED_WORD)
    return len(shapes) >= MIN_GLYPHS or sum(is_other_digit(shape, "\ufffd") for shape in shapes) >= MIN_WRONG_DIGITS


def has_hangul(snapshot: Snapshot) -> bool:
    return any(SYLLABLES.search(span.text) for span in snapshot.spans)


def gives_one_character(face: Face) -> bool:
    """Such as a question mark for every syllable."""
    text = face.text[: sense.SAMPLE]
    repeated = sum([len(run[0]) for run in SAME_AGAIN.finditer(text)])
    return repeated >= max(MIN_GLYPHS, len(text) / 2) and len(face.different_shapes(SAME_AGAIN)) >= 2 * MIN_GLYPHS


def has_wrong_latin(face: Face) -> bool:
    if sense.doubtful_ascii(face.text):
        return disagree(face.claims(ASCII_WORD))
    if face.text.encode("ascii", "replace").translate(CONSONANTS).count(NO_VOWEL) < MIN_STRAYS:
        return False
    part = face.part(lambda text: NO_VOWEL in text.encode("ascii", "replace").translate(CONSONANTS))
    return part is not None and sense.doubtful_ascii(part.text) and disagree(part.claims(ASCII_WORD))


def are_shifted(claims: dict[str, Shape]) -> bool:
    """A shifted syllable differs from the drawn one in one letter, so it still beats unrelated ones, but not that."""
    own = [likeness(shape, char) for char, shape in claims.items()]
    if len(own) < MIN_SHIFTED or median(own) >= SURE_LIKENESS:
        return False
    few = list(claims.items())[:SHIFT_SAMPLE]
    rivals = [[likeness(shape, other) for other in sense.neighbours(char)] for char, shape in few]
    return max(map(fmean, zip(*rivals, strict=True))) > fmean(own[:SHIFT_SAMPLE]) + SHIFT_MARGIN


def has_wrong_hangul(face: Face) -> bool:
    if face.text.isascii():
        return False
    suspect: Face | None = face
    if not sense.doubtful_hangul(face.text):
        rare = sense.rare_syllables(face.text)
        suspect = face.part(lambda text: len(rare.intersection(text)) > 1) if len(rare) >= MIN_STRAYS else None
        if suspect is None or not sense.doubtful_hangul(suspect.text):
            return False
    assert suspect
    claims = suspect.claims(sense.HANGUL_WORD)
    return disagree(claims) or (sense.full_of_rare_syllables(suspect.text) and are_shifted(claims))


def has_wrong_foreign(face: Face) -> bool:
    return not face.text.isascii() and sense.doubtful_foreign(face.text) and disagree(face.claims(sense.FOREIGN_RUN))


def has_wrong_digits(face: Face) -> bool:
    if odd := set("".join(sense.odd_punctuation(face.text))):
        claims = face.claims(sense.PUNCTUATION_RUN, odd.__contains__)
        return sum(is_other_digit(shape, char) for char, shape in claims.items()) >= MIN_WRONG_DIGITS
    return sense.doubtful_digits(face.text) and disagree(face.claims(DIGITS))


def problem_of(face: Face) -> str:
    if len(face.text) < MIN_WORD or SYMBOL_FONT.search(face.font):
        return ""
    if lacks_mapping(face) or gives_one_character(face):
        return NO_MAPPING
    if has_wrong_latin(face) or has_wrong_hangul(face) or has_wrong_foreign(face):
        return WRONG_LETTERS
    if has_wrong_digits(face):
        return WRONG_DIGITS
    if (sense.doubtful_ascii(face.text) and sense.senseless_latin(face.text)) or sense.senseless_hangul(face.text):
        return SENSELESS
    return ""


def font_faults(snapshot: Snapshot) -> list[Fault]:
    by_font: dict[tuple[str, bool], list[Span]] = defaultdict(list)
    for span in snapshot.spans:
        by_font[span.font, span.size >= DISPLAY_SIZE].append(span)
    faces = [Face(snapshot, spans) for spans in by_font.values()]
    return [Fault(problem, len("".join(face.text.split()))) for face in faces if (problem := problem_of(face))]
