"""Text that Hancom Office shows and does not store as such: numbers, bullets, ruby, form fields and link addresses."""

import re
from collections.abc import Callable

from pdf_to_md.hwp.hwp_model import NumberLevel, ParaShape, Styles
from pdf_to_md.language.symbols import PRIVATE_USE, circled, map_symbols

LEVELS = 10
MAX_ROMAN = 3999
ROMAN_DIGITS = ("", "a", "aa", "aaa", "ab", "b", "ba", "baa", "baaa", "ac")  # with a, b, c for one, five and ten
PLACEHOLDER = re.compile(r"\^(10|[1-9nN])")
PLAIN_BULLET = "•"
DEFAULT_OUTLINE = [NumberLevel("^N", 0, 1)] * LEVELS  # for a section that names no numbering

SAFE_LINK = re.compile(r"(?:https?|ftp)://|mailto:", re.I)
BARE_HOST = re.compile(r"(?:[\w-]+\.)+(?:com|net|org|gov|edu|kr|io)(?:[/:?]|$)|www\.", re.I)
BARE_ADDRESS = re.compile(r"[\w.+-]+@[\w-]+\.[\w.]+")


def roman(number: int) -> str:
    if number > MAX_ROMAN:
        return str(number)
    places = zip(f"{number:04}", ("M??", "CDM", "XLC", "IVX"), strict=True)
    return "".join(ROMAN_DIGITS[int(digit)].translate(str.maketrans("abc", letters)) for digit, letters in places)


def cycle(letters: str) -> Callable[[int], str]:
    return lambda number: letters[(number - 1) % len(letters)]


def spelt(digits: str, ten: str) -> Callable[[int], str]:
    def spell(number: int) -> str:
        if number > 99:
            return str(number)
        tens, units = divmod(number, 10)
        return (digits[tens - 1] if tens > 1 else "") + (ten if tens else "") + (digits[units - 1] if units else "")

    return spell


def code_run(first: str, count: int) -> str:
    return "".join(chr(ord(first) + offset) for offset in range(count))


# In the order of HWP 5's codes, under HWPX's names.
NUMERALS: dict[str, Callable[[int], str]] = {
    "DIGIT": str,
    "CIRCLED_DIGIT": circled,
    "ROMAN_CAPITAL": roman,
    "ROMAN_SMALL": lambda number: roman(number).lower(),
    "LATIN_CAPITAL": cycle(code_run("A", 26)),
    "LATIN_SMALL": cycle(code_run("a", 26)),
    "CIRCLED_LATIN_CAPITAL": cycle(code_run("Ⓐ", 26)),
    "CIRCLED_LATIN_SMALL": cycle(code_run("ⓐ", 26)),
    "HANGUL_SYLLABLE": cycle(
        "가나다라마바사아자차카타파하거너더러머버서어저처커터퍼허고노도로모보소오조초코토포호"
        "구누두루무부수우주추쿠투푸후그느드르므브스으즈츠크트프흐기니디리미비시이지치키티피히"
    ),
    "CIRCLED_HANGUL_SYLLABLE": cycle(code_run("㉮", 14)),
    "HANGUL_JAMO": cycle("ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"),
    "CIRCLED_HANGUL_JAMO": cycle(code_run("㉠", 14)),
    "HANGUL_PHONETIC": spelt("일이삼사오육칠팔구", "십"),
    "IDEOGRAPH": spelt("一二三四五六七八九", "十"),
    "CIRCLED_IDEOGRAPH": cycle(code_run("㊀", 10)),
    "DECAGON_CIRCLE": cycle("갑을병정무기경신임계"),
    "DECAGON_CIRCLE_HANJA": cycle("甲乙丙丁戊己庚辛壬癸"),
}
SPELLERS = list(NUMERALS.values())
FOUR_SYMBOLS, OWN_SYMBOL = 0x80, 0x81  # for notes alone
NUMERAL_CODES = {name: code for code, name in enumerate(NUMERALS)} | {"SYMBOL": FOUR_SYMBOLS, "USER_CHAR": OWN_SYMBOL}


def numeral(number: int, numerals: int, symbol: str = "") -> str:
    if numerals == FOUR_SYMBOLS:
        return cycle("*†‡§")(number)
    if numerals == OWN_SYMBOL:
        return symbol or "*"
    return SPELLERS[numerals](number) if number > 0 and numerals < len(SPELLERS) else str(number)


class Counter:
    """Gives each paragraph, in document order, its number or bullet."""

    def __init__(self, styles: Styles) -> None:
        self.styles = styles
        self.outline_numbering = 0
        self.counts: dict[tuple[str, int], list[int | None]] = {}
        self.latest: dict[str, list[int | None]] = {}
        # Nobody types a number that is already there: such a list showed none in the version it was written in.
        self.unseen: set[tuple[str, int]] = set()

    def marker(self, shape: ParaShape, typed: str) -> str:
        """`typed` is how the paragraph's own text starts."""
        if shape.head == "bullet":
            bullet = map_symbols(self.styles.bullets.get(shape.head_id, PLAIN_BULLET))
            return PLAIN_BULLET if PRIVATE_USE.search(bullet) else bullet.replace("\xad", "-").strip()
        key = self.outline_numbering if shape.head == "outline" else shape.head_id
        numbering = self.styles.numberings.get(key)
        levels = numbering.levels if numbering else DEFAULT_OUTLINE
        if shape.level >= len(levels) or (shape.head, key) in self.unseen:
            return ""
        counts = self.counts.get((shape.head, key))
        is_first = counts is None
        if counts is None:
            before = self.latest.get(shape.head)
            counts = before if before and numbering and numbering.continues else [None] * LEVELS
        self.counts[shape.head, key] = self.latest[shape.head] = counts
        for depth, count in enumerate(counts):
            if depth > shape.level:
                counts[depth] = None
            elif count is None:
                counts[depth] = levels[depth].start
            elif depth == shape.level:
                counts[depth] = count + 1

        def fill(placeholder: re.Match[str]) -> str:
            if placeholder[1] in "nN":
                return ".".join(map(str, counts[: shape.level + 1])) + "." * (placeholder[1] == "N")
            depth = min(int(placeholder[1]), len(levels)) - 1
            count = counts[depth]
            return numeral(levels[depth].start if count is None else count, levels[depth].numerals)

        marker = map_symbols(PLACEHOLDER.sub(fill, levels[shape.level].pattern)).strip()
        if is_first and marker and typed.lstrip().startswith(marker + " "):
            self.unseen.add((shape.head, key))
            return ""
        return marker


def overlapped(characters: str, framed: bool) -> str:
    text = map_symbols(characters)
    return circled(int(text)) if framed and text.isascii() and text.isdecimal() and len(text) < 3 else text


def ruby(base: str, gloss: str) -> str:
    return f"{base}({gloss})" if gloss.strip() else base


def shown_caption(caption: str) -> str:
    """As on any Windows button, an ampersand is stored doubled."""
    return caption.replace("&&", "&")


def form_field(kind: str, caption: str, value: str, checked: bool) -> str:
    """Spaces stand for the box in which the field is drawn."""
    caption = shown_caption(caption)
    if kind in ("check", "radio"):
        return f" {('☐☑' if kind == 'check' else '○●')[checked]} {caption} "
    return f" [{caption}] " if kind == "button" else f" {value} "


def link_address(command: str) -> str:
    """The address in a link field's command; empty for a bookmark or a file on the author's computer."""
    address = re.sub(r"\\(.)", r"\1", re.split(r"(?<!\\)[;|]", command, maxsplit=1)[0]).strip()
    if SAFE_LINK.match(address):
        return address
    if BARE_ADDRESS.fullmatch(address):
        return f"mailto:{address}"
    return f"http://{address}" if BARE_HOST.match(address) else ""
