"""Whether a piece of text reads like language. These tests are cheap, and mostly say only where to look closer."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

SAMPLE = 160  # characters; more would not change the answer, and every font of every page is sampled

CHUNKS = 4

MIN_PAIRS = 6
DOUBTFUL_PAIRS = 0.62  # share of plausible pairs: European prose has 0.75 to 0.97, shifted letters under 0.55
SHORT_TEXT = 40  # characters
MIN_ODD_PAIRS = 2
DOUBTFUL_IN_SHORT = 0.3  # share of implausible pairs
SENSELESS_PAIRS = 0.45
MIN_SENSELESS_LETTERS = 120
MIN_ALPHABET = 16  # a genetic sequence or a hexadecimal dump has fewer letters
WORD_LENGTH = (2.5, 10.0)  # on average; keys, hashes and addresses are longer

SAMPLE_WORDS = 40
MIN_UNKNOWN_PAIRS = 4
MIN_RARE = 2
DOUBTFUL_RARE = 0.25  # share of rare syllables: Korean prose has about 0.01, shifted syllables over 0.5
SENSELESS_RARE = 0.45
MIN_SENSELESS_SYLLABLES = 20  # different rare ones
MIN_SYLLABLE_PAIRS = 12
DOUBTFUL_SYLLABLE_PAIRS = 0.15  # share of common pairs: Korean prose has about 0.5, shuffled syllables 0.05

SHIFTS = (-1, 1, -2, 2, -3, 3, -28, 28)  # the final consonant, or the vowel

MIN_FOREIGN = 4  # different characters
ONE_SCRIPT = 0.7  # of them; the rest may be its punctuation and digits
ONE_CODEC = 0.92
HARDLY_USED = 0.8  # Han characters taken at random reach 0.6 to 0.7
CJK_CODECS = ("euc_kr", "gb2312", "shift_jis", "big5")  # each holds the characters in daily use in one country
# A letter of these takes its form from its neighbours, so it cannot be compared with a model.
JOINING_SCRIPTS = frozenset(
    "ARABIC SYRIAC DEVANAGARI BENGALI GURMUKHI GUJARATI ORIYA TAMIL TELUGU KANNADA MALAYALAM SINHALA THAI LAO "  # noqa: SIM905
    "TIBETAN MYANMAR KHMER MONGOLIAN HANGUL".split()
)

MIN_DIGITS = 24  # so many digits without a 0, or with more slashes than dates have, may have been shifted
MIN_BROKEN_DIGITS = 6  # enough where the signs among them are odd too
MAX_DIGIT_KINDS = 3
MIN_ODD_MARKS = 3  # different ones

USUAL_SIGNS = frozenset("·‧․•‘’“”«»–—…°±×§©®™€£")
ASCII_RUN = re.compile("[!-~]{2,}")
PLAIN_WORD = re.compile("[A-Za-z][a-z]{2,}")
ADDRESS = re.compile(r"(?:https?:|www\.)\S*")
HANGUL_WORD = re.compile("[가-힣]{2,}")
SHIFTED_SPACE = re.compile('[가-힣][!"#$][가-힣]')
FOREIGN_RUN = re.compile(r"[^\s!-~가-힣\ufffd\ue000-\uf8ff\U000f0000-\U0010ffff]{2,}")
PUNCTUATION_RUN = re.compile(r"[!-/:-@\[-`{-~]{2,}")
USUAL_PUNCTUATION = re.compile(
    r"""[-.%+*]?[)\]}>"']*[.,:;!?/]*[)\]"']?|[-:,]?[(\[{<"']+[-+$%*]?[)\]]?[.,]?|[)\]],?[-=(\[]|://|(.)\1+|-+>|<-+"""
)
SLASH_FOR_ZERO = re.compile(r"\d/(?![\d가-힣A-Za-z])|\d/\d\d(?![/\d])")
# What a shift makes of commas, full stops and the digits at either end of the ten.
BROKEN_NUMBER = re.compile(
    r"\d[;<=>?@+*]\d|[:;<=>]{2}|\d[:;</](?!\w)|(?<!\w)[:;][-\d]|(?<![\d-])\d\d?[-/]\d{3}(?![\d-])"
)
LOWER_WORD = re.compile(r"(?<!\S)[!-~]?[a-z`{]{2,}\S*")


class Common(NamedTuple):
    ascii_pairs: frozenset[tuple[str, str]]
    syllables: frozenset[str]
    syllable_pairs: frozenset[tuple[str, str]]


@cache
def common() -> Common:
    lines = Path(__file__).with_name("common.txt").read_text("utf-8").splitlines()
    entries = " ".join([line for line in lines if not line.startswith("#")]).split()
    pairs = [(entry[0], entry[1]) for entry in entries if len(entry) == 2]
    letters, digits = "abcdefghijklmnopqrstuvwxyz", "0123456789"
    ascii_pairs = {pair for pair in pairs if pair[0] in letters}
    ascii_pairs.update((digit, after) for digit in digits for after in digits + ".,-)]%:/~")
    ascii_pairs.update((before, digit) for digit in digits for before in ".,-([$:/~+")
    ascii_pairs.update((letter, after) for letter in letters for after in ".,)")
    ascii_pairs.update(("(", letter) for letter in letters)
    ascii_pairs.update((pair[0], pair[1]) for pair in ("..", "--", "__", "**", ").", "),", ".)", ".,", "%)", "()"))
    return Common(
        frozenset(ascii_pairs),
        frozenset(entry for entry in entries if len(entry) == 1),
        frozenset(pair for pair in pairs if pair[0] not in letters),
    )


def sample_of(text: str) -> str:
    """Stretches from all over the text."""
    if len(text) <= SAMPLE + CHUNKS:
        return text
    return " ".join([text[start : start + SAMPLE // CHUNKS] for start in range(0, len(text), len(text) // CHUNKS + 1)])


def known_pairs(words: list[str], known: frozenset[tuple[str, str]]) -> tuple[int, int]:
    """How many of the pairs of neighbours inside words are known, and how many there are."""
    text = " ".join(words)
    return sum(map(known.__contains__, pairwise(text))), len(text) - 1 - 2 * text.count(" ")


def doubtful_ascii(text: str) -> bool:
    words = ASCII_RUN.findall(ADDRESS.sub("", sample_of(text).lower()))
    known, pairs = known_pairs(words, common().ascii_pairs)
    if pairs >= MIN_PAIRS and known < DOUBTFUL_PAIRS * pairs and len(set("".join(words))) >= MIN_PAIRS:
        return True
    if pairs - known < MIN_ODD_PAIRS or len(text) > SHORT_TEXT:
        return False
    # In a heading or a short line, chance and its digits can lift the share.
    known, pairs = known_pairs([word.lower() for word in PLAIN_WORD.findall(text)], common().ascii_pairs)
    return pairs - known >= max(MIN_ODD_PAIRS, pairs * DOUBTFUL_IN_SHORT)


def ill_fitting(text: str) -> list[str]:
    """The ASCII characters that most often stand in an implausible pair, the worst first."""
    counts: Counter[str] = Counter()
    for word in ASCII_RUN.findall(text[: CHUNKS * SAMPLE]):
        for pair in pairwise(word):
            if (pair[0].lower(), pair[1].lower()) not in common().ascii_pairs:
                counts.update(pair)
    return [char for char, _ in counts.most_common()]


def senseless_latin(text: str) -> bool:
    """Set like prose, in small letters and short words, yet spelt like no language."""
    words = LOWER_WORD.findall(text)
    letters = "".join(words)
    if len(letters) < max(MIN_SENSELESS_LETTERS, len(text) / 2) or len(set(letters.lower())) < MIN_ALPHABET:
        return False
    known, pairs = known_pairs([word.lower() for word in words if word.isascii()], common().ascii_pairs)
    return WORD_LENGTH[0] <= len(letters) / len(words) <= WORD_LENGTH[1] and known < SENSELESS_PAIRS * pairs


def rare_syllables(text: str) -> set[str]:
    return {char for char in set(text) - common().syllables if "가" <= char <= "힣"}


def full_of_rare_syllables(words: list[str], least: int, share: float) -> bool:
    syllables = "".join(words)
    rare = set(syllables) - common().syllables
    return len(rare) >= least and sum(map(rare.__contains__, syllables)) >= share * len(syllables)


def neighbours(syllable: str) -> list[str]:
    """What the syllable may have been before a shift, in the order of Unicode or of the Korean standard."""
    standard = standard_syllables()
    place = bisect_left(standard, syllable)
    by_unicode = [chr(min(max(ord(syllable) + step, ord("가")), ord("힣"))) for step in SHIFTS]
    return by_unicode + [standard[(place + step) % len(standard)] for step in (-1, 1)]


@cache
def standard_syllables() -> str:
    """The 2,350 of KS X 1001, in whose order most Korean fonts keep their glyphs."""
    return bytes(byte for row in range(0xB0, 0xC9) for cell in range(0xA1, 0xFF) for byte in (row, cell)).decode(
        "euc_kr"
    )


def senseless_hangul(words: list[str]) -> bool:
    return full_of_rare_syllables(words, MIN_SENSELESS_SYLLABLES, SENSELESS_RARE)


def doubtful_hangul(words: list[str]) -> bool:
    sample = words[:: len(words) // SAMPLE_WORDS + 1]
    known, pairs = known_pairs(sample, common().syllable_pairs)
    if pairs >= MIN_SYLLABLE_PAIRS:
        return known < DOUBTFUL_SYLLABLE_PAIRS * pairs
    return (pairs >= MIN_UNKNOWN_PAIRS and not known) or full_of_rare_syllables(sample, MIN_RARE, DOUBTFUL_RARE)


def doubtful_title(text: str) -> bool:
    """A Korean heading has too few pairs to judge by. A shift leaves rare syllables, and a sign for each space."""
    if len(text) > SHORT_TEXT or not HANGUL_WORD.search(text):
        return False
    rare = rare_syllables(text)
    if len(rare) < MIN_RARE and all(map(standard_syllables().__contains__, rare)) and not SHIFTED_SPACE.search(text):
        return False
    return not known_pairs(HANGUL_WORD.findall(text), common().syllable_pairs)[0]


def in_daily_use(chars: set[str]) -> float:
    """The largest share of the characters that one country's standard code holds."""
    wide = "".join([char for char in chars if char >= "\u2000"])
    return max([len(wide.encode(codec, "ignore")) for codec in CJK_CODECS]) / 2 / len(chars)


def hardly_used(text: str) -> bool:
    return in_daily_use(set("".join(FOREIGN_RUN.findall(text))) - USUAL_SIGNS) < HARDLY_USED


def doubtful_foreign(text: str) -> bool:
    """Words that are neither ASCII nor Hangul, and not plainly Chinese, Japanese or in a joining script."""
    kinds = set("".join(FOREIGN_RUN.findall(text))) - USUAL_SIGNS
    if len(kinds) < MIN_FOREIGN or in_daily_use(kinds) >= ONE_CODEC:
        return False
    script, count = Counter(unicodedata.name(char, "?").split()[0] for char in kinds).most_common(1)[0]
    return script not in JOINING_SCRIPTS or count < ONE_SCRIPT * len(kinds)


def odd_punctuation(text: str) -> set[str]:
    """The marks in runs of punctuation that may be numbers, in a font that gives next to no digits."""
    if sum(map(text.__contains__, "0123456789")) > MAX_DIGIT_KINDS:
        return set()
    marks = set("".join([run for run in PUNCTUATION_RUN.findall(text) if not USUAL_PUNCTUATION.fullmatch(run)]))
    return marks if len(marks) >= MIN_ODD_MARKS else set()


def doubtful_digits(text: str) -> bool:
    """A shift upward leaves no 0. One downward leaves no 9, and turns each 0 into a slash."""
    if "0" in text and ("9" in text or "/" not in text):
        return False
    digits = sum(map(text.count, "0123456789"))
    enough = digits >= MIN_DIGITS or (digits >= MIN_BROKEN_DIGITS and BROKEN_NUMBER.search(text) is not None)
    return enough and ("0" not in text or SLASH_FOR_ZERO.search(text) is not None)
