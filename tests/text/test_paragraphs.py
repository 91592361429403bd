import re

import pytest

from pdf_to_md.core.document import Note, PageBreak, Paragraph, Picture, Text, Wrap, plain_text
from pdf_to_md.pdf.text.line_wraps import settle_wraps
from pdf_to_md.pdf.text.paragraph_joining import join_paragraphs
from tests.support.typeset import Sheet

LEFT, RIGHT = 50, 300
FRAME = (LEFT, RIGHT)


def set_rows(rows, producer="", top=100):
    """Rows of (indent, text), justified to the margin unless they end in "¶"."""
    sheet = Sheet(producer)
    for index, (indent, text) in enumerate(rows):
        if text.endswith("¶"):
            sheet.put(LEFT + indent, top + 14 * index, text[:-1])
        else:
            sheet.justify(LEFT + indent, RIGHT, top + 14 * index, text)
    return sheet


def settled(*texts):
    pieces = [re.split("(\n)", text) for text in texts]
    runs = [[Text(" ", wrap=Wrap.UNKNOWN) if piece == "\n" else Text(piece) for piece in text] for text in pieces]
    settle_wraps(runs)
    return plain_text(runs[0])


@pytest.mark.parametrize("producer", ["", "Hancom PDF 1.3"])
def test_korean_wraps_without_space_glyphs(producer):
    rows = [
        "정부는 지역 경제를 살리기 위한 여러 가지 대책을 마련하",
        "였으며 내년부터 전국에서 차례로 시행할 새로운 계획을",
        "발표하였다.¶",
    ]
    assert set_rows([(0, row) for row in rows], producer).texts(FRAME) == [
        "정부는 지역 경제를 살리기 위한 여러 가지 대책을 마련하였으며 "
        "내년부터 전국에서 차례로 시행할 새로운 계획을 발표하였다."
    ]


@pytest.mark.parametrize("space", ["", " "])
def test_a_space_glyph_decides_where_the_words_cannot(space):
    sheet = Sheet("Hancom PDF 1.3")
    first = "이 사업은 시민 모두가 쉽게 이용할 수 있는 새로운 의료"
    right = Sheet().put(LEFT, 100, first)
    sheet.put(LEFT, 100, first + space)
    sheet.put(LEFT, 116, "서비스를 만든다.")
    assert sheet.texts((LEFT, right)) == [f"{first}{space}서비스를 만든다."]


@pytest.mark.parametrize("space", ["", " "])
def test_korean_wraps_in_a_narrow_cell(space):
    sheet = Sheet()
    right = sheet.put(55, 100, "신청서를 제출")
    sheet.put(55, 114, "하는 사람에게" + space)
    sheet.put(55, 128, "지급")
    assert sheet.texts((50, right + 5), in_cell=True) == ["신청서를 제출하는 사람에게 지급"]


def test_a_label_written_downward_in_a_cell():
    sheet = Sheet()
    for row, letter in enumerate("작성자"):
        sheet.put(55, 100 + 14 * row, letter)
    assert sheet.texts((50, 70), in_cell=True) == ["작성자"]


def test_the_documents_own_spelling_settles_a_doubtful_wrap():
    assert settled("새로운 재활\n치료 사업", "재활 치료를 받는다", "재활 치료가 끝났다") == "새로운 재활 치료 사업"
    assert settled("새로운 재활\n치료 사업", "재활치료를 받는다", "재활치료가 끝났다") == "새로운 재활치료 사업"


@pytest.mark.parametrize(
    ("text", "elsewhere", "wanted"),
    [
        ("an exam-\nple of it", "", "an example of it"),
        ("a well-\nknown case", "", "a well-known case"),
        ("to co-\noperate", "they co-operate", "to co-operate"),
        ("to co-\noperate", "they cooperate", "to cooperate"),
        ("the frame-\nwork", "a frame for the work, a framework", "the framework"),
        ("a decision-\nmaking body", "making a decision", "a decision-making body"),
        ("state-of-\nthe-art", "", "state-of-the-art"),
        ("pre-\nand post-war", "", "pre- and post-war"),
        ("the Anglo-\nSaxon era", "", "the Anglo-Saxon era"),
        ("COVID-\n19 cases", "", "COVID-19 cases"),
        ("pages 10-\n12", "", "pages 10-12"),
        ("see https://example.org/a-\nb/\nindex.html now", "", "see https://example.org/a-b/index.html now"),
        ("see https://example.org/\nand more", "", "see https://example.org/ and more"),
        ("a dash -\nthen more", "", "a dash - then more"),
        ("これは日本\n語です", "", "これは日本語です"),
        ("금액 100\n200원", "", "금액 100 200원"),
    ],
)
def test_hyphens_and_other_wraps(text, elsewhere, wanted):
    assert settled(text, elsewhere) == wanted


def test_an_indent_opens_a_paragraph_even_after_a_full_line():
    rows = [
        (15, "The first paragraph opens with an indent and it"),
        (0, "then runs on until it fills its last line to the end."),
        (15, "The second paragraph has an indent as well, and"),
        (0, "is short.¶"),
    ]
    first, second = set_rows(rows).paragraphs(FRAME)
    assert plain_text(second.inlines).startswith("The second")
    assert (first.look.lines, round(first.look.indent), first.look.open_end, second.look.open_end) == (
        2,
        15,
        True,
        False,
    )


def test_references_with_hanging_indents():
    rows = [
        (0, "Alpha, A. (2001). A study of the things that were."),
        (15, "Journal of Things, 1-10.¶"),
        (0, "Beta, B. (2002). One more study on just one line."),
        (0, "Gamma, C. (2003). The third study, as edited by"),
        (15, "D. Delta. Things Press.¶"),
    ]
    assert [text[:4] for text in set_rows(rows).texts(FRAME)] == ["Alph", "Beta", "Gamm"]


def test_outline_items_and_wraps_that_only_look_like_them():
    rows = [
        (0, "□ 지역 경제를 살리기 위한 여러 가지 대책을 새로 마련"),
        (10, "○ 위원회는 이 계획을 다음 회의에서 심의하여 정한"),
        (22, "다. 그 회의를 여는 날은 특별한 일이 없으면 2024."),
        (22, "3. 5. 오전으로 함¶"),
        (10, "○ 예산 확보¶"),
    ]
    texts = set_rows(rows).texts(FRAME)
    assert [text[0] for text in texts] == ["□", "○", "○"]
    assert "정한다. 그 회의" in texts[1] and "2024. 3. 5." in texts[1]


def test_a_heading_is_apart_from_its_text_and_has_its_look():
    sheet = set_rows([(0, "The body starts right under it and fills the line"), (0, "to the end.¶")], top=114)
    sheet.put(150, 100, "Methods", size=13, font="hebo")
    heading, body = sheet.paragraphs(FRAME)
    assert (heading.look.size, heading.look.bold, heading.look.centred) == (13, True, True)
    assert (body.look.size, body.look.bold, body.look.centred) == (10, False, False)


def test_the_lines_of_an_address_stay_apart():
    lines = ["Department of Applied Examples", "University of Somewhere Else", "Main Street 1"]
    assert set_rows([(0, line + "¶") for line in lines]).texts() == lines


def test_a_drop_cap_opens_its_paragraph():
    sheet = set_rows(
        [
            (24, "nce there was a page that began with a very"),
            (24, "large letter, and its text flowed around it and"),
            (0, "London was next.¶"),
        ]
    )
    sheet.put(LEFT, 114, "O", size=30)
    (text,) = sheet.texts(FRAME)
    assert text.startswith("Once there was") and text.endswith("and London was next.")


def test_a_paragraph_stays_whole_over_a_page_and_past_a_note():
    first = set_rows(
        [(0, "This sentence is long enough to reach the bottom"), (0, "of the page, where it is cut in the mid-")],
        top=780,
    )
    second = set_rows([(0, "dle of a word.¶"), (15, "A new paragraph.¶")])
    note = Note("1", "1", [Paragraph([Text("A foot-"), Text(" ", wrap=Wrap.UNKNOWN), Text("note.")])])
    blocks = join_paragraphs([PageBreak(1), *first.unjoined(FRAME), note, PageBreak(2), *second.unjoined(FRAME)])
    assert [type(block) for block in blocks] == [PageBreak, Note, Paragraph, Paragraph]
    assert blocks[2].inlines[1] == PageBreak(2)
    assert plain_text(blocks[2].inlines).endswith("in the middle of a word.")
    assert plain_text(note.blocks[0].inlines) == "A footnote."


@pytest.mark.parametrize("opening", ["1. An item¶", "Another paragraph starts here.¶"])
def test_a_finished_paragraph_is_not_joined_to_the_next_page(opening):
    first = set_rows(
        [
            (0, "This sentence is long enough to reach the bottom"),
            (0, "of the page, and there it comes to its own end."),
        ],
        top=780,
    )
    blocks = join_paragraphs(
        [PageBreak(1), *first.unjoined(FRAME), PageBreak(2), *set_rows([(0, opening)]).unjoined(FRAME)]
    )
    assert [type(block) for block in blocks] == [PageBreak, Paragraph, PageBreak, Paragraph]


def test_a_paragraph_stays_whole_over_columns():
    first = set_rows(
        [(0, "This sentence is long enough to reach the bottom"), (0, "of its column, where it names the city of New")],
        top=780,
    )
    second = Sheet()
    second.put(320, 100, "York.")
    (_, whole) = join_paragraphs([PageBreak(1), *first.unjoined(FRAME), *second.unjoined((320, 570))])
    assert plain_text(whole.inlines).endswith("the city of New York.")


def test_a_korean_sentence_in_narrow_ragged_rows():
    rows = ["정부는 지역", "경제를 활성화", "하기 위하여", "중소기업 지원", "사업을 올해", "추진한다."]
    sheet = Sheet()
    for index, row in enumerate(rows):
        sheet.put(LEFT, 100 + 14 * index, row)
    assert sheet.texts() == ["정부는 지역 경제를 활성화하기 위하여 중소기업 지원 사업을 올해 추진한다."]


def test_korean_sentences_without_full_stops_stay_apart():
    rows = ["당사는 이 자료를 미리 제공한 사실이 없습니다", "담당자는 이 종목을 보유하지 않았습니다."]
    sheet = Sheet()
    for index, row in enumerate(rows):
        sheet.put(LEFT, 100 + 14 * index, row)
    assert sheet.texts((LEFT, 400)) == rows


def test_justified_rows_that_a_picture_narrows():
    sheet = set_rows([(0, "rows that run to the margin of the column as they should")] * 4, top=142)
    for index, row in enumerate(["Beside the", "picture are", "short and"]):
        sheet.justify(LEFT, LEFT + 52, 100 + 14 * index, row)
    assert len(sheet.texts(FRAME)) == 1


def test_a_sentence_is_not_joined_past_its_formula():
    first = set_rows([(0, "This sentence is long enough to reach the bottom of")] * 2, top=780).unjoined(FRAME)
    second = set_rows([(0, "where the letters are named.¶")]).unjoined(FRAME)
    blocks = join_paragraphs([PageBreak(1), *first, Picture(b"", "png", holds="formula"), PageBreak(2), *second])
    assert [type(block) for block in blocks] == [PageBreak, Paragraph, Picture, PageBreak, Paragraph]


def test_the_bold_title_of_the_next_column_is_not_joined():
    first = set_rows([(0, "This item is long enough to reach the right margin of")] * 2, top=780)
    second = Sheet()
    second.put(320, 100, "Next Topic", font="hebo")
    assert len(join_paragraphs([PageBreak(1), *first.unjoined(FRAME), *second.unjoined((320, 570))])) == 3


@pytest.mark.parametrize(
    ("wrapped", "whole"),
    [
        ("일자리 12\n,000개", "일자리 12,000개"),
        ("일자리 12,0\n00개", "일자리 12,000개"),
        ("a sum of 1,250,\n000 won", "a sum of 1,250,000 won"),
        ("on pages 12,\n345 and 400", "on pages 12, 345 and 400"),
        ("either 1,250\n300 or more", "either 1,250 300 or more"),
    ],
)
def test_a_number_cut_by_a_wrap(wrapped, whole):
    assert settled(wrapped) == whole


@pytest.mark.parametrize(
    ("rows", "texts"),
    [(["2024-09-", "20"], ["2024-09-20"]), (["1,250,0", "00"], ["1,250,000"]), (["1,250", "300"], ["1,250", "300"])],
)
def test_figures_in_a_narrow_cell(rows, texts):
    sheet = Sheet()
    ends = [sheet.put(LEFT, 100 + 12 * index, row) for index, row in enumerate(rows)]
    assert sheet.texts((LEFT - 3, ends[0] + 3), in_cell=True) == texts


def test_a_text_that_seldom_ends_a_line_in_a_hyphen_keeps_it():
    wraps = "the class of one\nyear and the business of\nthe next " * 30
    assert settled("for business-\nclass servers", wraps) == "for business-class servers"


def test_a_minus_that_a_wrap_parts_from_its_number_stays_with_it():
    assert settled("sales fell (YoY -\n56%)") == "sales fell (YoY -56%)"


def test_a_space_glyph_says_nothing_where_every_line_ends_in_one():
    halves = [
        ("계약을 해지할 수 있습니", "다. 이때 수수료는 없습니다"),
        ("자동으로 차감되", "었습니다"),
        ("보유한 포인트", "에서 뺍니다"),
    ]
    runs = [[Text(before), Text(" ", wrap=Wrap.GLYPH), Text(after)] for before, after in halves]
    settle_wraps(runs)
    assert list(map(plain_text, runs)) == ["".join(pair) for pair in halves]


def test_a_number_repeated_in_figures_opens_no_item():
    rows = [(0, "The period shall in no case exceed one hundred eighty"), (0, "(180) days.¶")]
    assert len(set_rows(rows).texts(FRAME)) == 1
