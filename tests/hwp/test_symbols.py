import pytest

from pdf_to_md.hwp.generated_text import NUMERAL_CODES, numeral
from pdf_to_md.language.symbols import map_symbols, unknown_symbols


@pytest.mark.parametrize(
    ("text", "font", "expected"),
    [
        ("\uf09f \uf0fe", "", "• ☑"),
        ("\U000f02ba\U000f02c5 \U000f0289\U000f0298", "", "⑫ ⑯"),
        ("\uf53a글", "", "\u1112\u119e\u11ab글"),
        ("\uf53a", "ABCDEF+HCRBatang", "\u1112\u119e\u11ab"),
        ("\uf53a", "FontAwesome", "\uf53a"),
        ("\uf061\uf0b1", "SymbolMT", "α±"),
        ("Ÿ§ü", "ABCDEF+Wingdings-Regular", "•▪✔"),
        ("\uf052", "Wingdings 2", "☑"),
        ("\ue0fc\ue047\ue035", "HyhwpEQ", "x=2"),
        ("plain 글", "Batang", "plain 글"),
    ],
)
def test_symbols_are_mapped_by_their_font(text, font, expected):
    assert map_symbols(text, font) == expected


def test_unknown_symbols_are_listed_once():
    assert unknown_symbols("\U000f0fff\U000f02b1\ue001\U000f0fff") == ["\U000f0fff", "\ue001"]


@pytest.mark.parametrize(
    ("number", "name", "expected"),
    [
        (49, "ROMAN_CAPITAL", "XLIX"),
        (15, "HANGUL_SYLLABLE", "거"),
        (21, "HANGUL_PHONETIC", "이십일"),
        (36, "CIRCLED_DIGIT", "㊱"),
        (51, "CIRCLED_DIGIT", "(51)"),
        (3, "CIRCLED_HANGUL_JAMO", "㉢"),
        (2, "SYMBOL", "†"),
    ],
)
def test_numerals(number, name, expected):
    assert numeral(number, NUMERAL_CODES[name]) == expected
