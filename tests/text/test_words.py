import pymupdf
import pytest

from pdf_to_md.pdf.page.font_names import read_font
from pdf_to_md.pdf.page.spans import partition
from pdf_to_md.pdf.text.lines import build_lines
from tests.support.typeset import KOREAN, Sheet


@pytest.mark.parametrize("gap", [0.15, 0.25, 0.4])
@pytest.mark.parametrize("text", ["The quick fox is a jumper", "정부는 올해 예산을 더 늘렸다"])
def test_words_placed_without_space_glyphs(text, gap):
    sheet = Sheet()
    sheet.place(50, 100, text.split(), gap)
    assert sheet.lines() == [text]


def test_numbers_drawn_apart_from_their_sentence_stay_in_place():
    sheet = Sheet()
    first = sheet.put(50, 100, "규칙 제")
    second = sheet.put(first + 5.6, 100, "조 제")
    sheet.put(second + 5.6, 100, "항에 따라")
    sheet.put(first, 100, "3")
    sheet.put(second, 100, "2")
    assert sheet.lines() == ["규칙 제3조 제2항에 따라"]


def test_a_bullet_touching_a_digit_and_a_lone_year_keep_their_numbers():
    sheet = Sheet()
    sheet.place(50, 100, ["•", "10%"], 0)
    sheet.put(50, 130, "2024")
    assert sheet.texts((50, 500)) == ["•10%", "2024"]


def test_stacked_numbers_in_a_cell_stay_two():
    sheet = Sheet()
    end = sheet.put(50, 100, "1,234")
    sheet.put(50, 112, "5,678")
    assert sheet.texts((48, end + 2), in_cell=True) == ["1,234", "5,678"]


def test_one_number_written_over_another_is_not_one_number():
    sheet = Sheet()
    sheet.put(50, 100, "1234")
    sheet.put(53, 100, "5678")
    assert sheet.lines() == ["1234 5678"]


@pytest.mark.parametrize(("title", "tracking"), [("사업개요", 0.3), ("사업개요", 1.0), ("OVERVIEW", 0.3)])
def test_letter_spacing_makes_no_spaces(title, tracking):
    sheet = Sheet()
    sheet.place(50, 100, title, tracking)
    sheet.put(50, 130, "그 중 한 명")
    assert sheet.lines() == [title, "그 중 한 명"]


def test_letter_spaced_words_keep_the_space_between_them():
    sheet = Sheet()
    sheet.place(sheet.place(50, 100, "ANNUAL", 0.25) + 7, 100, "REPORT", 0.25)
    assert sheet.lines() == ["ANNUAL REPORT"]


def test_one_syllable_words_in_a_type_3_font_beside_a_formula():
    sheet = Sheet("Hancom PDF 1.3")
    sheet.place(sheet.put(50, 100, "f(x)=x+1, g(x)=x-1") + 4, 100, ["의", "값", "중", "열린구간"], 0.4)
    snapshot = sheet.snapshot()
    for span in snapshot.spans[1:]:
        span.font = "T4"
    assert build_lines(snapshot.spans, snapshot)[0].text.endswith(" 의 값 중 열린구간")


def test_typed_spaces_stay():
    sheet = Sheet()
    sheet.put(50, 100, "사 업 개 요")
    assert sheet.lines() == ["사 업 개 요"]


def test_a_label_spread_over_its_cell_is_one_word():
    sheet = Sheet()
    end = sheet.place(55, 100, "아시아", 2.0)
    assert sheet.texts((50, end + 5), in_cell=True) == ["아시아"]


def test_the_gap_between_korean_and_digits_is_no_space():
    sheet = Sheet()
    sheet.place(50, 100, ["올해 예산은 모두 ", "30", "억 원이다"], 0.25)
    assert sheet.lines() == ["올해 예산은 모두 30억 원이다"]


@pytest.mark.parametrize("offset", [0, 0.3])
@pytest.mark.parametrize("by_glyph", [False, True])
@pytest.mark.parametrize("text", ["1100", "하하", "bookkeeper", "illicit"])
def test_overprinted_text_stands_once_and_is_bold(text, by_glyph, offset):
    sheet = Sheet()
    x = 50
    for piece in text if by_glyph else [text]:
        end = sheet.put(x, 100, piece)
        sheet.put(x + offset, 100, piece)
        x = end
    sheet.put(50, 200, text)
    doubled, single = sheet.paragraphs((50, 500))
    assert [(run.text, run.bold) for run in doubled.inlines + single.inlines] == [(text, True), (text, False)]


def test_filled_and_stroked_text_is_bold():
    sheet = Sheet()
    sheet.put(50, 100, "Heavy", render_mode=2)
    assert [(span.text, span.bold) for span in sheet.snapshot().spans] == [("Heavy", True)]


def test_ligatures_become_letters():
    sheet = Sheet()
    sheet.put(50, 100, "the \ufb01rst \ufb02oor", font=pymupdf.Font("tiro"))
    assert sheet.lines() == ["the first floor"]


def test_an_accent_drawn_over_its_letter_joins_it():
    sheet = Sheet()
    end = sheet.put(50, 100, "caf")
    sheet.put(end + 1, 100, "´", font="helv")
    sheet.put(end, 100, "e noir")
    assert sheet.lines() == ["café noir"]


def with_actual_text(text):
    sheet = Sheet()
    end = sheet.put(50, 100, "A")
    after = sheet.put(end, 100, "x")
    sheet.wrap_last(b"/Span <</ActualText <FEFF%s>>> BDC" % text.encode("utf-16-be").hex().encode(), b"EMC")
    sheet.put(after, 100, "B")
    return sheet


@pytest.mark.parametrize(
    ("given", "read"),
    [("é", "é"), ("ffi", "ffi"), ("\U000f02b1", "①"), ("\U000f02ef", "·"), ("\U000f0fff", "\U000f0fff"), ("\x08", "x")],
)
def test_actual_text_and_private_use_symbols(given, read):
    assert with_actual_text(given).lines() == [f"A{read}B"]


def test_old_hangul_in_private_use_becomes_jamo():
    (line,) = with_actual_text("가\ue1a7").lines()
    assert "\ue1a7" not in line and any("\u1100" <= char <= "\u11ff" for char in line)


def test_glyphs_without_text_stay_visible_and_their_spaces_are_spaces():
    sheet = Sheet()
    sheet.put(50, 100, "ab cd", font=pymupdf.Font("tiro"))
    sheet.pdf.xref_set_key(sheet.page.get_fonts()[0][0], "ToUnicode", "null")
    assert sheet.lines() == ["\ufffd\ufffd \ufffd\ufffd"]


@pytest.mark.parametrize(
    ("size", "rise", "script"), [(7, 4, "sup"), (7, 1.5, "sup"), (10, 3.5, "sup"), (7, -2, "sub"), (10, 0, "")]
)
def test_a_script_never_changes_a_number(size, rise, script):
    sheet = Sheet()
    end = sheet.put(sheet.put(50, 100, "about 10"), 100 - rise, "3", size)
    sheet.put(end, 100, " cells")
    (paragraph,) = sheet.paragraphs()
    wanted = [("about 10", ""), ("3", script), (" cells", "")] if script else [("about 103 cells", "")]
    assert [(run.text, run.script) for run in paragraph.inlines] == wanted


def test_stacked_scripts_do_not_mix():
    sheet = Sheet()
    end = sheet.put(50, 100, "0.046")
    sheet.put(end, 96, "+0.019", 7)
    sheet.put(end + 0.5, 102.5, "-0.01", 7)
    runs = [(run.text, run.script) for run in sheet.paragraphs()[0].inlines]
    assert runs == [("0.046", ""), ("+0.019", "sup"), ("-0.01", "sub")]


def test_an_exponent_longer_than_its_base():
    sheet = Sheet()
    sheet.put(sheet.put(50, 100, "2"), 96, "1024", 7)
    assert [(run.text, run.script) for run in sheet.paragraphs()[0].inlines] == [("2", ""), ("1024", "sup")]


def test_styles_and_links():
    sheet = Sheet()
    x, edges = 50, {}
    for text, font in [("bold ", "hebo"), ("italic ", "heit"), ("code ", "cour"), ("old ", "helv"), ("site", "helv")]:
        edges[text] = x, (x := sheet.put(x, 100, text, font=font))
    sheet.page.draw_line((edges["old "][0], 97), (edges["old "][1] - 2, 97), width=0.5)
    sheet.page.draw_line((50, 101.5), (x, 101.5), width=0.5)
    area = pymupdf.Rect(edges["site"][0], 90, x, 103)
    sheet.page.insert_link({"kind": pymupdf.LINK_URI, "from": area, "uri": "https://example.org/"})
    runs = sheet.paragraphs()[0].inlines
    assert [
        [run.text for run in runs if getattr(run, style)] for style in ("bold", "italic", "code", "strike", "link")
    ] == [
        ["bold"],
        ["italic"],
        ["code"],
        ["old"],
        ["site"],
    ]


def test_a_grid_line_through_a_label_is_no_strike():
    sheet = Sheet()
    sheet.put(100, 100, "42")
    sheet.page.draw_line((50, 97), (400, 97), width=0.5)
    assert not sheet.snapshot().spans[0].strike


@pytest.mark.parametrize(
    ("name", "bold", "monospaced"),
    [
        ("ABCDEF+CMBX12", True, False),
        ("NimbusRomNo9L-Medi", True, False),
        ("HY헤드라인M".encode("cp949").decode("latin-1"), True, False),
        ("Inter-Medium", False, False),
        ("GulimChe", False, False),
        ("MonotypeCorsiva", False, False),
        ("DejaVuSansMono", False, True),
    ],
)
def test_font_names(name, bold, monospaced):
    font = read_font(name, 0)
    assert (font.bold, font.monospaced) == (bold, monospaced)


def test_partition_cuts_by_glyph_and_the_first_box_wins():
    sheet = Sheet()
    sheet.put(50, 100, "left right rest", font="cour")
    parts, rest = partition(sheet.snapshot().spans, [(50, 90, 75, 105), (50, 90, 112, 105)])
    assert [[span.text for span in part] for part in (*parts, rest)] == [["left "], ["right "], ["rest"]]


@pytest.mark.parametrize("font", ["korea", "korea-s"])
@pytest.mark.parametrize("copies", [1, 2])
def test_a_font_that_is_not_embedded_has_the_widths_of_the_file(font, copies):
    sheet = Sheet()
    for at, char in enumerate("제1조(목적) 예산 1,100억원"):
        for copy in range(copies):
            sheet.page.insert_text((50 + 10 * at + 0.3 * copy, 100), char, fontname=font, fontsize=10)
    assert sheet.lines() == ["제1조(목적) 예산 1,100억원"]


@pytest.mark.parametrize("gap", [0.15, 0.25, 0.4])
@pytest.mark.parametrize(
    "text", ["the quick brown fox", "그 중 한 명", "이 법 제3조 및 그 밖의 것", "정부는 올해 AI 예산을 30% 늘린다"]
)
def test_words_placed_one_by_one_on_a_page_that_has_space_glyphs(text, gap):
    sheet = Sheet()
    sheet.place(50, 100, text.split(), gap)
    sheet.put(50, 200, "This line has its spaces as glyphs.")
    assert sheet.lines()[0] == text


@pytest.mark.parametrize("gap", [0.2, 0.5, 1.0])
def test_a_tracked_korean_title_alone_on_its_page(gap):
    sheet = Sheet()
    sheet.place(50, 100, "사업개요", gap, size=16)
    assert sheet.lines() == ["사업개요"]


def test_words_of_tight_type_are_parted_among_space_glyphs():
    sheet = Sheet()
    x = sheet.put(72, 100, "※ ")
    for word in ("반드시", "아래", "사항을", "확인"):
        x = sheet.place(x, 100, word, -0.08) + 0.9
    sheet.put(72, 130, "Other text on the page has its spaces as glyphs.")
    assert "반드시 아래 사항을 확인" in sheet.texts()[0]


def test_justification_opens_no_space_between_a_number_and_its_unit():
    sheet, x = Sheet(), 72
    for word, gap in (("이는 ", 0.16), ("2023", 0.41), ("년 ", 0.16), ("12", 0.41), ("월 ", 0.16), ("합병", 0)):
        x = sheet.put(x, 100, word, font=KOREAN) + 10 * gap
    assert sheet.lines() == ["이는 2023년 12월 합병"]
