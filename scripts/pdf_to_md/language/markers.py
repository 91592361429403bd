"""The one definition of the bullets and numbers that open a list item or a heading."""

import re
import unicodedata
from typing import NamedTuple


class Marker(NamedTuple):
    text: str  # as printed
    kind: str  # equal for siblings: "□", "1.", "(가)", "①", "1.1.1", "제1장"
    number: tuple[int, ...]  # empty for a bullet; (2, 1) for "2.1"
    end: int  # where the text after it starts

    @property
    def is_bare(self) -> bool:
        """Whether nothing but a space parts its number from the text."""
        return bool(self.number) and self.text.isascii() and self.text.isalnum()


SYLLABLES = "가나다라마바사아자차카타파하거너더러머버서어저처커터퍼허"
CONSONANTS = "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"
ROMAN = {
    tens + units: 10 * t + u
    for t, tens in enumerate(("", "x", "xx", "xxx"))
    for u, units in enumerate(("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"))
    if t or u
}

# Authors mix glyphs that look alike, so each of these groups is one kind.
LOOKALIKES = ("□☐❑❒❏◻ㅁ", "○ㅇᄋ◯❍〇⚪oOｏ◦∘", "-–−‐‑―—－⁃", "•·∙ㆍ・･‧⋅․⦁", "*∗＊⁎")
BULLET_KINDS = {glyph: group[0] for group in LOOKALIKES for glyph in group}
# As ranges of a regular expression. The upright triangles are left out: they mark a rise or a fall.
SHAPES = "▀-▱▶-▻◆-◿✓-❧➔-➾⬀-⯿☐-☒￭⚪⚫⊙•‣⦁♦⇨☞★☆♣♠※"

# Runs of enclosed numbers: first glyph, last glyph, kind, the value of the first.
ENCLOSED = {
    chr(code): (kind, value + code - ord(first))
    for first, last, kind, value in (
        ("①", "⑳", "①", 1),
        ("㉑", "㉟", "①", 21),
        ("㊱", "㊿", "①", 36),
        ("➀", "➉", "①", 1),
        ("❶", "❿", "❶", 1),
        ("➊", "➓", "❶", 1),
        ("⓫", "⓴", "❶", 11),
        ("⑴", "⒇", "(1)", 1),
        ("⒈", "⒛", "1.", 1),
        ("㉠", "㉭", "㉠", 1),
        ("㉮", "㉻", "㉮", 1),
        ("㈀", "㈍", "(ㄱ)", 1),
        ("㈎", "㈛", "(가)", 1),
        ("ⓐ", "ⓩ", "ⓐ", 1),
        ("Ⓐ", "Ⓩ", "Ⓐ", 1),
        ("⒜", "⒵", "(a)", 1),
    )
    for code in range(ord(first), ord(last) + 1)
}

# The divisions of laws and books, from the largest down.
DIVISIONS = ("제1편", "제1부", "제1장", "제1절", "제1관", "제1조")
DIVISION_KINDS = {
    **{kind[-1]: kind for kind in DIVISIONS},
    **dict(zip("編编部章節节款条條", [f"제1{unit}" for unit in "편편부장절절관조조"], strict=True)),
    "title": "제1편",
    "part": "제1부",
    "chapter": "제1장",
    "section": "제1절",
    "item": "제1절",
    "article": "제1조",
}
HAN_DIGITS = "一二三四五六七八九"

SYMBOL = rf"\d{{1,3}}|[{SYLLABLES}{CONSONANTS}]|[ivx]{{2,6}}|[IVX]{{2,6}}|[A-Za-z]"
PATTERN = re.compile(
    rf"""\s*(?P<marker>
        # A shape may touch its text, but a row of them masks a name: ○○시.
        (?P<shape>[{SHAPES}])(?![{SHAPES}]|(?<=[○□])\s[○□]\s)
      | (?P<spaced>[-–−‐‑―—－⁃·∙ㆍ・･‧⋅․ㅇᄋㅁ〇∘ｏ⇒→▲△▴▼▽\ue000-\uf8ff\U000f0000-\U000fffff]|[*∗＊⁎]{{1,4}})(?=\s)
        # Before a digit, a dash is a minus sign.
      | (?P<touching>[-–·∙ㆍ・･‧․ㅇᄋ]|[*∗＊]{{1,3}}(?!.*\*))(?=[가-힣「『‘“(\[])
      | (?P<letter_o>[oO])(?=\s+[가-힣「『‘“(\[]|(?<=o)\s+[A-Z])
      | (?P<enclosed>[{"".join(ENCLOSED)}])(?![{"".join(ENCLOSED)}~∼,]|(?:[은는가을를과와의에]|에서|으?로)\s)
      | (?P<numeral>[Ⅰ-Ⅻⅰ-ⅻ])(?:\s?[.．)]|(?=\s))
      | [제第]\s?(?P<ordinal>\d{{1,4}}|[{HAN_DIGITS}十]{{1,3}})\s?(?P<unit>[편부장절관조編编部章節节款条條])
        (?:의\s?(?P<branch>\d{{1,2}}))?\.?(?=[\s(（【\[]|$)(?!\s*제\s?\d)
      | (?P<word>(?=[A-Z])(?i:title|part|chapter|section|item|article))[.\s]\s?(?P<count>\d{{1,3}}|[IVX]{{1,6}})
        (?:[A-C](?=\.))?[.:]?(?=\s+[^a-z\s]|\s*$|—)
      | (?P<dotted>(?:[1-9]\d?|[A-Z])(?:\.\d{{1,2}}){{1,5}})(?:\.(?=\s|[가-힣])|(?=\s))(?!\s*[a-z\d%~∼(-])
      | (?P<dashed>[1-9]\d?(?:-\d{{1,2}}){{1,3}})[.)](?=\s)
      | (?P<han>[{HAN_DIGITS}十]{{1,3}})、
      | [(（](?P<bracketed>{SYMBOL})[)）](?![,.~∼]|(?:[은는이가을를과와의에도]|에서|으?로)\s)
      | (?P<closed>{SYMBOL})[)）](?=\s|[가-힣一-鿿A-Z「『‘“])
        # Neither "3. 5.(화)", a date, nor "J. R. Smith".
      | (?P<stopped>{SYMBOL})[.．、](?=\s|[가-힣一-鿿「『‘“])(?!\s*\d{{1,2}}\s?\.(?!\d)|\s*[A-Z]\.)
    )\s*""",
    re.VERBOSE,
)
BARE_NUMBER = re.compile(r"\s*(\d{1,2}|[IVX]{2,5}|I(?=\s+[A-Z가-힣]))(?:\s+(?=[^\W\da-z]|[「‘“(])|\.?\s*$)")
# "3.5 억원" and "1.5 배" are amounts.
UNIT = re.compile(
    r"(?:[조억만천]\s?(?:원|달러|명)|[배원명개건년톤점]|시간|이상|이하|미만|초과|[KMGT](?:B|Hz|W))(?![가-힣A-Za-z])"
)


def find_marker(text: str) -> Marker | None:
    """The marker that opens the text, judged by that text alone."""
    match = PATTERN.match(text)
    if match is None:
        return None
    printed, end = match["marker"], match.end()
    if glyphs := match["shape"] or match["spaced"] or match["touching"] or match["letter_o"]:
        return Marker(printed, BULLET_KINDS.get(glyphs[0], glyphs[0]), (), end)
    if match["dotted"] and UNIT.match(text, end):
        return None
    kind, number = read_number(match)
    return Marker(printed, kind, number, end)


def split_marker(text: str) -> tuple[str, str]:
    """The marker as printed, or "", and the text after it."""
    marker = find_marker(text)
    return (marker.text, text[marker.end :]) if marker else ("", text)


def read_number(match: re.Match[str]) -> tuple[str, tuple[int, ...]]:
    if glyph := match["enclosed"]:
        kind, value = ENCLOSED[glyph]
        return kind, (value,)
    if glyph := match["numeral"]:
        kind, value = read_symbol(unicodedata.normalize("NFKC", glyph), roman=True)
        return kind + ".", (value,)
    if ordinal := match["ordinal"]:
        value = int(ordinal) if ordinal.isdecimal() else read_han(ordinal)
        return DIVISION_KINDS[match["unit"]], (value, int(match["branch"])) if match["branch"] else (value,)
    if word := match["word"]:
        return DIVISION_KINDS[word.lower()], (read_symbol(match["count"], roman=True)[1],)
    if parts := match["dotted"] or match["dashed"]:
        number = tuple(read_symbol(part, roman=False)[1] for part in re.split("[.-]", parts))
        return ".".join("1" * len(number)), number
    if han := match["han"]:
        return "一、", (read_han(han),)
    symbol = match["bracketed"] or match["closed"] or match["stopped"]
    kind, value = read_symbol(symbol, roman=len(symbol) > 1 or symbol in "iI")
    return f"({kind})" if match["bracketed"] else f"{kind})" if match["closed"] else f"{kind}.", (value,)


def read_symbol(symbol: str, roman: bool) -> tuple[str, int]:
    """The first symbol of its series, and its place there."""
    if symbol.isdecimal():
        return "1", int(symbol)
    for series in (SYLLABLES, CONSONANTS):
        if symbol in series:
            return series[0], series.index(symbol) + 1
    if roman:
        return "I" if symbol.isupper() else "i", ROMAN.get(symbol.lower(), 0)
    return "A" if symbol.isupper() else "a", ord(symbol.lower()) - ord("a") + 1


def read_han(numeral: str) -> int:
    tens, ten, units = numeral.rpartition("十")
    value = HAN_DIGITS.find(units[-1]) + 1 if units else 0
    return value + (10 * (HAN_DIGITS.find(tens[-1]) + 1 if tens else 1) if ten else 0)


def find_bare_number(text: str) -> Marker | None:
    """The "2" of "2 Methods": a number that only a heading's look tells from the start of a sentence."""
    match = BARE_NUMBER.match(text)
    if match is None:
        return None
    kind, value = read_symbol(match[1], roman=match[1][0] in "IVX")
    return Marker(match[1], kind + ".", (value,), match.end())


def is_bullet(text: str) -> bool:
    """A sign that can only be a bullet, as a dash or a letter cannot. A symbol font gives private codes, or none."""
    return bool(re.fullmatch(f"[{SHAPES}⁃·\ue000-\uf8ff\ufffd]", text))
