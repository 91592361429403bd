"""Private-use code points as Unicode, for the PDF reader and the HWP readers alike.

A code that no table knows stays as it is, so that it can be reported.
"""

import re
from functools import cache
from pathlib import Path

from pdf_to_md.language.scripts import HANGUL

PRIVATE_USE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")
SYMBOL_AREA = 0xF000  # Windows puts the 256 codes of a symbol font here
KOREAN_FONT = re.compile(
    r"[^\x00-\x7f]|batang|dotum|gulim|gungs|myeongjo|myungjo|haansoft|malgun|nanum|(?:^|\+)(?:hcr|hy|h2|un[a-z])", re.I
)


def circled(number: int) -> str:
    """The number in a circle, or in brackets where Unicode has no circle for it."""
    for first, last, code in ((0, 0, 0x24EA), (1, 20, 0x2460), (21, 35, 0x3251), (36, 50, 0x32B1)):
        if first <= number <= last:
            return chr(code + number - first)
    return f"({number})"


def runs(starts: dict[int, str], base: int = 0) -> dict[int, str]:
    """A table from runs of consecutive codes, each given by its first code."""
    return {base + start + offset: glyph for start, glyphs in starts.items() for offset, glyph in enumerate(glyphs)}


# Where Unicode's exact twin of a shape is missing from common fonts, these tables give the nearest everyday one.
WINGDINGS = runs(
    {
        0x20: " ✏✂✁👓🔔📖🕯☎✆✉✉📪📫📬📭📁📂📄📄📄🗄⌛⌨🖱🖲💻🖴💾💾✇✍✍✌👌👍👎☜☞☝☟🖐☺😐☹💣☠⚐⚐✈☼💧❄✝✞✝✠✡☪☯ॐ☸",
        0x5E: "♈♉♊♋♌♍♎♏♐♑♒♓&&●❍■□□❑❒⬧⧫◆❖⬥⌧⌂⌘❀✿❝❞",
        0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
        0x9E: "·•·○○○◉◎○▪□▲✦★✶✴✹✵⌖⌖⟡⌑",
        0xB5: "✪✰•",  # 0xB7 is a clock here, but with no font named it is always the Symbol font's bullet
        0xD5: "⌫⌦◀➢▲▼⮈➲⮉⮋←→↑↓↖↗↙↘←➔↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳⬀⬁⬃⬂▭▫✗✔☒☑",
        0xC3: "↵↳↰↱⬑⬏⬐⬎",
    },
    SYMBOL_AREA,
)
WINGDINGS_2 = runs(
    {0x4F: "✗✓☒☑☒☒", 0x69: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿", 0x95: "·•●●○○○○◉⦿▪▪■■□□□□", 0xAE: "◆◆◇"}, SYMBOL_AREA
)
WINGDINGS_3 = runs({0x21: "←→↑↓↖↗↙↘", 0x70: "▲▼△▽◀▶◁▷◣◢◤◥◀▶▲▼▲▼◀▶"}, SYMBOL_AREA)
SYMBOL = runs(
    {
        0x20: " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
        0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪",
        0xF1: "⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
    },
    SYMBOL_AREA,
)
# Adobe's own private-use codes: old-style digits, small capitals, and the pieces of tall brackets.
ADOBE = runs(
    {
        0xF6D9: "©®™",
        0xF730: "0123456789",
        0xF761: "abcdefghijklmnopqrstuvwxyz",
        0xF8E5: "‾⏐⎯®©™⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭",
    }
)
# The font in which Hancom Office sets equations. Its codes overlap those of old Hangul.
HANCOM_EQUATION = runs(
    {
        0xE000: "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
        0xE034: "1234567890!",
        0xE042: "%",
        0xE044: "()−=+[]{}|",
        0xE04F: ":",
        0xE052: ",./<>",
        0xE05B: "∫√",
        0xE067: "∑",
        0xE06E: "→",
        0xE078: "⎧⎨⎩⎪",
        0xE085: "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩαβγδεζηθικλμνξοπρστυφχψω",
        0xE0E5: "abcdefghijklmnopqrstuvwxyz",
    }
)
HANCOM = runs(
    {
        0xF003B: "↓",
        0xF0090: "✺",
        0xF0288: "⓪①②③④⑤⑥⑦⑧⑨0123456789",
        0xF02B0: "⓪①②③④⑤⑥⑦⑧⑨①②③④⑤⑥⑦⑧⑨0123456789",
        0xF02CE: "❶❷❸❹❺❻❼❽❾",
        0xF02EC: "◇",
        0xF02EF: "·",
        0xF02FB: "▸►",
        0xF031C: "■",
        0xF03A0: "↵",
        0xF03A7: "⊟⊞",
        0xF03C5: "□",
        0xF03DA: "□",
        0xF03EF: "한글과컴퓨터",
        0xF03FF: "□",
        0xF0806: "┌┬┐├┼┤└┴┘━│┌",
        0xF0817: "└",
        0xF081A: "─",
        0xF081C: "┈",
        0xF0827: "■",
        0xF0832: "═",
        0xF0848: "━",
        0xF0854: "《》",
    }
) | {0xF00DA: "[예]", 0xF00E1: "(인)", 0xF012B: "(인)"}
# Hancom draws a framed number above 9 as two glyphs: the left half with the tens, the right half with the units.
FRAMED_HALVES = re.compile(
    "[\U000f0289-\U000f0291][\U000f0292-\U000f029b]|[\U000f02ba-\U000f02c2][\U000f02c3-\U000f02cc]"
)


def map_symbols(text: str, font: str = "") -> str:
    """`text` with the private-use codes of `font`, or of Hancom's fonts if none is named, as Unicode."""
    if font and (dingbats := dingbat_table(font)):
        return text.translate(dingbats)
    if text.isascii() or not PRIVATE_USE.search(text):
        return text
    name = font.lower()
    if "hwpeq" in name:
        return text.translate(HANCOM_EQUATION)
    if "symbol" in name and "segoe" not in name:
        return text.translate(SYMBOL | ADOBE)
    if font and not KOREAN_FONT.search(font) and not HANGUL.search(text):
        # An icon font or a broken one also has codes where old Hangul lies.
        return text.translate(ADOBE | HANCOM | WINGDINGS)
    text = FRAMED_HALVES.sub(joined_halves, text).translate(HANCOM | WINGDINGS)
    return text.translate(old_hangul()) if PRIVATE_USE.search(text) else text


def unknown_symbols(text: str) -> list[str]:
    """The private-use characters of `text` that no table maps, each once."""
    return list(dict.fromkeys(PRIVATE_USE.findall(map_symbols(text))))


def joined_halves(match: re.Match[str]) -> str:
    halves = match[0].translate(HANCOM)
    return circled(10 * (ord(halves[0]) - ord("①") + 1) + int(halves[1]))


@cache
def dingbat_table(font: str) -> dict[int, str]:
    """A Wingdings font has no letters, so its shapes are also found under their plain one-byte codes."""
    name = re.search(r"wingdings\W?([23]?)", font, re.I)
    if not name:
        return {}
    table = {"": WINGDINGS, "2": WINGDINGS_2, "3": WINGDINGS_3}[name[1]]
    plain = {code - SYMBOL_AREA: shape for code, shape in table.items()}
    windows = {ord(bytes([code]).decode("cp1252", "ignore") or chr(code)): shape for code, shape in plain.items()}
    windows.pop(ord("•"), None)  # a bullet that the file has already mapped
    plain.pop(ord("·"), None)
    windows.pop(ord("·"), None)
    return table | plain | windows


@cache
def old_hangul() -> dict[int, str]:
    table: dict[int, str] = {}
    for line in Path(__file__).with_name("old_hangul.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            start, *syllables = line.split(" ")
            table.update(enumerate(syllables, int(start, 16)))
    return table
