"""Fonts whose glyphs are not the characters that the text layer gives.

Each font is judged alone, since one broken font among sound ones is the usual case. Its text says where to doubt,
and the shapes of its glyphs decide: that is what lets code, formulae, names and other languages pass.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import islice
from statistics import fmean, median
from typing import NamedTuple

from pdf_to_md.language import plausibility
from pdf_to_md.language.scripts import without_spaces
from pdf_to_md.language.symbols import map_symbols
from pdf_to_md.pdf.engine.glyph_images import Place, Shape, can_judge, likeness, shapes_at
from pdf_to_md.pdf.page_model import LEVEL, Snapshot, Span

DISPLAY_SIZE = 13.0  # points; headings are judged apart, as their font may be another with the same name
SAMPLE_GLYPHS = 12
MIN_GLYPHS = 4  # fewer cannot tell a broken font from an unusual one
MAX_UNMAPPED_SAMPLE = 40
SOUND_AGREEMENT = 0.72  # sound fonts reach 0.8 to 1, and chance gives 0.5
UNLIKE = 0.55  # the likeness of a right glyph is rarely lower, and that of a wrong one rarely higher
MIN_UNLIKE = 2
MANY_STRANGERS = 5  # of the sample: these are wrong even if the rest, such as the digits, are right
MIN_SHIFTED = 3
SHIFT_SAMPLE = 6
SHIFT_MARGIN = 0.05
SURE_LIKENESS = 0.75  # to call a glyph a digit whatever the text layer says
CLEAR_MARGIN = 0.15
MIN_WRONG_DIGITS = 2  # different ones
REPEATED_SHARE = 0.25  # of a sample; double letters come to about 0.05
MIN_STRAYS = 4  # rare syllables that make it worth looking for a broken part in a mostly sound font

SYMBOL_FONT = re.compile(
    r"symb|ding|math|hwpeq|icon|awesome|emoji|barcode|music|\bpi\b|extra$|^(.*[+_])?(cm(ex|sy|bsy|mi)|ms[ab]m|[tp]x(sy|ex))",
    re.I,
)
NO_TEXT = "\x00-\x08\x0e-\x1b\x7f-\x9f\ufffd-\uffff\ud800-\udfff"
PRIVATE = "\ue000-\uf8ff\U000f0000-\U0010ffff"
INVALID = re.compile(f"[{NO_TEXT}]")
UNMAPPED = re.compile(f"[{NO_TEXT}{PRIVATE}]")
# Glyphs that stand alone are bullets and operators, whose codes are often odd and do no harm.
UNMAPPED_WORD = re.compile(f"{UNMAPPED.pattern}(?: ?{UNMAPPED.pattern})+")
SYLLABLES = re.compile("[가-힣]+")
LETTER_SPACING = re.compile(r"(?<!\S)\S(?: +\S(?!\S)){2,}")
SAME_AGAIN = re.compile(r"([^\s\d.·…‥⋯∙・\-_=*~─━―—–])\1+")
CONSONANTS = bytes(b"c"[0] if code in b"bcdfghjklmnpqrstvwxz" else b" "[0] for code in range(256))
NO_VOWEL = b"cccccc"

NO_MAPPING = "a font draws glyphs that give no text"
WRONG_LETTERS = "a font gives wrong letters, which make no words"
WRONG_DIGITS = "a font draws digits that the text layer gives as other characters"


class Fault(NamedTuple):
    problem: str
    glyphs: int  # how many it spoils


def squeezed(match: re.Match[str]) -> str:
    return match[0].replace(" ", "")


class Face:
    """The text of one font on one page."""

    def __init__(self, snapshot: Snapshot, font: str, spans: list[Span]) -> None:
        self.snapshot = snapshot
        self.font = font
        self.spans = spans
        self.text = " ".join([span.text for span in spans])
        if len(self.text) <= plausibility.SAMPLE:
            self.text = " ".join([LETTER_SPACING.sub(squeezed, span.text) for span in spans])

    @cached_property
    def level(self) -> list[Span]:
        """The spans whose glyphs can be looked at. Those of an OCR layer are no evidence of anything."""
        return [span for span in self.spans if span.direction == LEVEL and not self.snapshot.ocr_layer]

    @cached_property
    def words(self) -> list[str]:
        """The Hangul words. Hancom Office moves rare syllables into a font of their own, where they stand alone."""
        return plausibility.HANGUL_WORD.findall(self.text)

    def claims(self, chars: Iterable[str]) -> dict[str, Shape]:
        """The shapes that are drawn for the first few of these characters."""
        first: dict[str, Place] = {}
        for char in chars:
            if char not in first and (span := next((span for span in self.level if char in span.text), None)):
                if can_judge(char):
                    first[char] = (span, span.text.index(char))
                if len(first) == SAMPLE_GLYPHS:
                    break
        shapes = shapes_at(self.snapshot, list(first.values()))
        return {char: shape for char, shape in zip(first, shapes, strict=True) if shape}

    def different_shapes(self, words: re.Pattern[str]) -> set[Shape]:
        """Of the glyphs in such words, whatever characters they give."""
        found = ((span, word.span()) for span in self.level for word in words.finditer(span.text))
        places = ((span, index) for span, bounds in found for index in range(*bounds))
        return {shape for shape in shapes_at(self.snapshot, list(islice(places, MAX_UNMAPPED_SAMPLE))) if shape}

    def part(self, holds: Callable[[str], object]) -> "Face":
        """Two fonts of a file can have one name, and only one of them be broken."""
        return Face(self.snapshot, self.font, [span for span in self.spans if holds(span.text)])


def disagree(claims: dict[str, Shape]) -> bool:
    """Glyphs look no more like their own characters than like each other's."""
    own = {char: likeness(shape, char) for char, shape in claims.items()}
    unlike = [char for char, value in own.items() if value < UNLIKE]
    if len(claims) < MIN_GLYPHS or len(unlike) < MIN_UNLIKE:
        return False
    wins = {
        char: fmean([own[char] > likeness(shape, other) for other in claims if other != char])
        for char, shape in claims.items()
    }
    strangers = [char for char in unlike if wins[char] < SOUND_AGREEMENT]
    return fmean(wins.values()) < SOUND_AGREEMENT or len(strangers) >= MANY_STRANGERS


def is_other_digit(shape: Shape, char: str) -> bool:
    best = max([likeness(shape, digit) for digit in "0123456789" if digit != char])
    return best >= SURE_LIKENESS and (bool(UNMAPPED.match(char)) or best > likeness(shape, char) + CLEAR_MARGIN)


def lacks_mapping(face: Face) -> bool:
    if not UNMAPPED.search(face.text) or len(UNMAPPED.findall(face.text)) < MIN_GLYPHS:
        return False
    if not UNMAPPED.search(map_symbols(face.text, face.font)) and has_hangul(face.snapshot):
        return False  # Hancom's symbols and old Hangul, which the reader maps
    if UNMAPPED_WORD.search(face.text) and len(face.different_shapes(UNMAPPED_WORD)) >= MIN_GLYPHS:
        return True
    return sum(is_other_digit(shape, "\ufffd") for shape in face.different_shapes(UNMAPPED)) >= MIN_WRONG_DIGITS


def has_hangul(snapshot: Snapshot) -> bool:
    return any(SYLLABLES.search(span.text) for span in snapshot.spans)


def gives_one_character(face: Face) -> bool:
    """Such as a question mark for every syllable."""
    runs = [run[0] for run in SAME_AGAIN.finditer(plausibility.sample_of(face.text))]
    repeated = len("".join(runs))
    if repeated < max(2 * MIN_GLYPHS, min(len(face.text), plausibility.SAMPLE) * REPEATED_SHARE):
        return False
    char = max(runs, key=len)[0]
    return len(face.different_shapes(re.compile(re.escape(char)))) >= 2 * MIN_GLYPHS


def consonants(text: str) -> bytes:
    return text.encode("ascii", "replace").translate(CONSONANTS)


def has_wrong_latin(face: Face) -> bool:
    if not plausibility.doubtful_ascii(face.text):
        if NO_VOWEL not in consonants(face.text):
            return False
        face = face.part(lambda text: NO_VOWEL in consonants(text))
        if not plausibility.doubtful_ascii(face.text):
            return False
    return disagree(face.claims(plausibility.ill_fitting(face.text))) or plausibility.senseless_latin(face.text)


def are_shifted(claims: dict[str, Shape], least: int = MIN_SHIFTED) -> bool:
    """A shifted syllable differs from the drawn one in one letter, so it still beats unrelated ones, but not that."""
    own = [likeness(shape, char) for char, shape in claims.items()]
    if len(own) < least or median(own) >= SURE_LIKENESS:
        return False
    few = list(claims.items())[:SHIFT_SAMPLE]
    rivals = [[likeness(shape, other) for other in plausibility.neighbours(char)] for char, shape in few]
    return max(map(fmean, zip(*rivals, strict=True))) > fmean(own[:SHIFT_SAMPLE]) + SHIFT_MARGIN


def has_wrong_hangul(face: Face) -> bool:
    rare = plausibility.rare_syllables(face.text)
    if not plausibility.doubtful_hangul(face.words):
        if len(rare) < MIN_STRAYS:
            return False
        face = face.part(lambda text: len(rare.intersection(text)) > 1)
        if not plausibility.doubtful_hangul(face.words):
            return False
    claims = face.claims(sorted("".join(face.words), key=rare.__contains__, reverse=True))
    return disagree(claims) or are_shifted(claims) or plausibility.senseless_hangul(face.words)


def has_wrong_foreign(face: Face) -> bool:
    if not plausibility.doubtful_foreign(face.text):
        return False
    claims = face.claims("".join(plausibility.FOREIGN_RUN.findall(face.text)))
    # Han characters are ordered by radical, so a shifted one still beats unrelated ones.
    han = [likeness(shape, char) for char, shape in claims.items() if "一" <= char <= "鿿"]
    return disagree(claims) or (
        len(han) == SAMPLE_GLYPHS and median(han) < UNLIKE and plausibility.hardly_used(face.text)
    )


def has_wrong_digits(face: Face) -> bool:
    if marks := plausibility.odd_punctuation(face.text):
        claims = face.claims(sorted(marks))
        return sum(is_other_digit(shape, char) for char, shape in claims.items()) >= MIN_WRONG_DIGITS
    return plausibility.doubtful_digits(face.text) and disagree(face.claims("0123456789"))


def problem_of_title(face: Face) -> str:
    """A Korean heading may be two or three syllables: too few to compare with each other."""
    if face.text.strip() in ("\ufffd" * 2, "\ufffd" * 3) and has_hangul(face.snapshot):
        return NO_MAPPING if len(face.different_shapes(UNMAPPED)) > 1 else ""
    if not plausibility.doubtful_title(face.text):
        return ""
    claims = face.claims("".join(SYLLABLES.findall(face.text)))
    return WRONG_LETTERS if are_shifted(claims, least=2) else ""


def problem_of(face: Face) -> str:
    if is_symbol_font(face.font):
        return ""
    if face.spans[0].size >= DISPLAY_SIZE and (problem := problem_of_title(face)):
        return problem
    if len(face.text) < MIN_GLYPHS:
        return ""
    if lacks_mapping(face) or gives_one_character(face):
        return NO_MAPPING
    if has_wrong_latin(face) or (not face.text.isascii() and (has_wrong_hangul(face) or has_wrong_foreign(face))):
        return WRONG_LETTERS
    return WRONG_DIGITS if has_wrong_digits(face) else ""


@lru_cache(maxsize=256)
def is_symbol_font(font: str) -> bool:
    return SYMBOL_FONT.search(font) is not None


def font_faults(snapshot: Snapshot) -> list[Fault]:
    by_font: dict[tuple[str, bool], list[Span]] = defaultdict(list)
    for span in snapshot.spans:
        by_font[span.font, span.size >= DISPLAY_SIZE].append(span)
    faces = [Face(snapshot, font, spans) for (font, _), spans in by_font.items()]
    return [Fault(problem, len(without_spaces(face.text))) for face in faces if (problem := problem_of(face))]
