"""A formula is text where text is faithful, and otherwise a crop."""

from pdf_to_md.pdf.layout.formulas import find_formulas
from pdf_to_md.pdf.layout.sentence_objects import StandIns
from pdf_to_md.pdf.text.lines import build_lines
from tests.layout.pages import Book


def fraction(book, x, y, over, under, width):
    book.put(x + (width - 5.5 * len(over)) / 2, y - 7, over)
    book.page.draw_line((x, y - 3), (x + width, y - 3), width=0.5)
    book.put(x + (width - 5.5 * len(under)) / 2, y + 7, under)


def test_a_displayed_fraction_is_a_crop_and_keeps_its_number():
    book = Book()
    book.prose(130, 4, tag="above")
    book.put(250, 215, "z =")
    fraction(book, 268, 215, "71+a", "b+93", 26)
    book.put(505, 215, "(4)")
    book.prose(255, 4, tag="below")
    (crop,) = book.pictures()
    assert (crop.holds, crop.replaces_text) == ("formula", True)
    assert crop.box.holds(252, 212) and crop.box.holds(290, 222) and 172 < crop.box.y0 < crop.box.y1 < 246
    text = book.markdown()
    assert "71+a" not in text and "b+93" not in text and "(4)" in text


def test_a_plain_fraction_in_a_sentence_is_latex():
    book = Book()
    x = book.put(72, 200, "The share of the berths is s =")
    fraction(book, x + 4, 200, "3", "8", 8)
    book.put(x + 16, 200, "in every year.")
    assert r"The share of the berths is s = $\frac{3}{8}$ in every year." in book.markdown()


def test_a_formula_on_one_row_stays_text():
    book = Book()
    book.prose(130, 4)
    book.put(book.put(250, 215, "V = 10"), 211, "3", 7)
    assert "V = 10<sup>3</sup>" in book.markdown() and book.pictures() == []


def test_the_rule_over_a_sum_is_no_fraction_bar():
    book = Book()
    book.put(72, 150, "Total = fees and dues")
    for y, name, amount in ((200, "Fees", "120"), (214, "Total", "450")):
        book.put(250, y, name)
        book.put(285, y, amount)
    book.page.draw_line((284, 203), (303, 203), width=0.5)
    text = book.markdown()
    assert "120" in text and "450" in text and "frac" not in text and "![" not in text


def test_a_ruled_table_with_symbols_is_no_formula():
    book = Book()
    rows = [("Berth", "n", "Depth"), ("A1", "33", "12 = 2x6"), ("B2", "21", "10 = 2x5"), ("All", "54", "22 = 2x11")]
    for index, row in enumerate(rows):
        for x, text in zip((100, 180, 240), row, strict=True):
            book.put(x, 200 + 13 * index, text)
    for y in (190, 203, 229, 242):
        book.page.draw_line((98, y), (290, y), width=0.5)
    assert "| All | 54 | 22 = 2x11 |" in book.markdown()


def test_a_fraction_with_nothing_beside_it_is_a_crop():
    book = Book()
    book.prose(130, 4)
    fraction(book, 268, 215, "71+a", "b+93", 26)
    assert [picture.holds for picture in book.pictures()] == ["formula"]


def test_a_stray_rule_between_two_lines_is_no_fraction_bar():
    book = Book()
    for y in (200, 212):
        book.put(72, y, "so it is in 12 of 34 or so, as we do go on to see")
    book.page.draw_line((112, 203), (124, 203), width=0.5)
    book.put(126, 206, ".")
    assert "frac" not in book.markdown() and book.pictures() == []


def test_a_fraction_of_words_after_an_equals_sign_is_a_crop():
    book = Book()
    x = book.put(72, 200, "The ageing index of the harbour towns =")
    for y, words in ((193, "people over sixty"), (207, "people under ten")):
        book.put(x + 6, y, words)
    book.page.draw_line((x + 4, 197), (x + 82, 197), width=0.5)
    book.put(x + 86, 200, "x 100")
    assert "= ![formula]" in book.markdown() and "people" not in book.markdown()


def test_a_fraction_of_korean_words_stays_text():
    book = Book()
    x = book.put(72, 200, "이 지역의 부양비 =")
    book.put(x + 6, 193, "노년 인구")
    end = book.put(x + 6, 208, "청년 인구")
    book.page.draw_line((x + 4, 197), (end + 2, 197), width=0.5)
    assert r"= $\frac{\text{노년 인구}}{\text{청년 인구}}$" in book.markdown()


def hancom_equation(*parts):
    """The snapshot of a page with one equation, whose parts are glyphs, a size and a rise."""
    book, x = Book(), 72
    for glyphs, size, rise in parts:
        x = book.put(x, 200 - rise, "n" * len(glyphs), size)
    snapshot = book.snapshot()
    for span, (glyphs, _, _) in zip(snapshot.spans, parts, strict=True):
        span.text, span.font = glyphs, "HyhwpEQ"
    return snapshot


def test_an_exponent_in_hancoms_equation_font_stays_raised():
    snapshot = hancom_equation(("\ue0fc\ue047\ue037", 10, 0), ("\ue035", 6.8, 4))
    (line,) = build_lines(snapshot.spans, snapshot)
    assert [(word.text, word.script) for word in line.words] == [("x=4", ""), ("2", "sup")]


def test_the_script_of_a_script_in_a_hancom_equation_is_a_crop():
    snapshot = hancom_equation(("\ue0fd\ue047\ue037", 10, 0), ("\ue0fc", 6.8, 4), ("\ue035", 4.6, 7))
    stand_ins = StandIns(10)
    assert find_formulas(snapshot, snapshot.spans, 10, stand_ins) == ([], [])
    assert [span.inline.holds for span in stand_ins.spans] == ["formula"]


def test_a_header_of_two_levels_is_no_fraction():
    book = Book()
    x = book.put(72, 200, "발주기관")
    book.put(x + 16, 193, "당시")
    end = book.put(x + 6, 208, "소속회사")
    book.page.draw_line((x + 4, 197), (end + 2, 197), width=0.5)
    text = book.markdown()
    assert "소속회사" in text and "frac" not in text and "![" not in text
