"""The gates against an HWP file's stored text."""

import pytest

from pdf_to_md.hwp.raw_text import OBJECT, FlatText
from pdf_to_md.verify.audit import verify_hwp

ROWS = [["구분", "", "금액"], ["수입", "", "1,200"], ["지출", "", "△350"]]
SOURCE = [
    FlatText("항만 공사 연차 보고", "header"),
    *(FlatText(title, numbered=True) for title in ("추진 배경", "추진 경과", "주요 성과")),
    FlatText(f"물동량은 12.5% 늘었고{OBJECT} 여객은 조금 줄었다."),
    FlatText(f"{OBJECT} 잠정치로 계산한 값이다.", "note", flow=1),
    FlatText("검토 의견은 밖으로 내지 않는다", "comment"),
    FlatText(OBJECT),
    FlatText(f"표 {OBJECT} 수지 현황", "caption", flow=2),
    *(FlatText(text, "cell", 0, r, c) for r, row in enumerate(ROWS) for c, text in enumerate(row) if text),
    FlatText(f"증가율은 {OBJECT} 로 구한다."),
    FlatText("{a - 1} over {2.5}", "equation"),
    FlatText("앞으로의 계획", numbered=True),
]
GOOD = """<!-- page 1 -->

# 1. 추진 배경

# 2. 추진 경과

# 3. 주요 성과

물동량은 12.5% 늘었고[^1] 여객은 조금 줄었다.

[^1]: 잠정치로 계산한 값이다.

<!-- page 2 -->

| 구분 | 금액 |
| --- | --- |
| 수입 | 1,200 |
| 지출 | △350 |

표 1 수지 현황

증가율은 $\\frac{a-1}{2.5}$ 로 구한다.

# 4. 앞으로의 계획
"""


def verify(body, source=SOURCE):
    return verify_hwp(body, source, picture_exists=lambda link: False)


def test_generated_numbers_and_left_out_text_are_accounted_for():
    verdict = verify(GOOD)
    assert verdict.findings == verdict.uncompared_pages == []
    assert {notice.kind for notice in verdict.left_out} == {"running_text", "hidden_text"}


@pytest.mark.parametrize(
    ("old", "new", "signal", "page"),
    [
        (" 여객은 조금 줄었다.", "", "text_lost", 1),
        ("[^1]: 잠정치로 계산한 값이다.", "", "text_lost", 1),
        ("| 지출 | △350 |\n", "", "text_lost", 2),
        ("$\\frac{a-1}{2.5}$", "", "text_lost", 2),
        ("{a-1}", "{a+1}", "text_invented", 2),
        ("12.5", "12.6", "number_changed", 1),
        ("△350", "350", "number_changed", 2),
        ("2. 추진 경과", "7. 추진 경과", "number_changed", 1),
        ("물동량은", "2. 물동량은", "number_changed", 1),
        ("표 1 수지 현황", "표 1 수지 현황\n\n검토 의견은 밖으로 내지 않는다", "hidden_text", 2),
        ("표 1 수지 현황", "표 1 수지 현황\n\n여객은 조금 줄었다.", "text_doubled", 2),
        ("잠정치로 계산한 값이다", "잠정치로계산한값이다", "word_spacing", 1),
        ("배경\n\n# 2. 추진 경과", "경과\n\n# 2. 추진 배경", "reading_order", 1),
        ("| 수입 | 1,200 |", "| 1,200 | 수입 |", "cell_moved", 2),
        ("1,200 |\n| 지출 | △350", "△350 |\n| 지출 | 1,200", "cell_moved", 2),
        ("표 1", "![](gone.png) 표 1", "dead_picture", 2),
    ],
)
def test_a_fault_is_named_on_its_page(old, new, signal, page):
    assert (signal, page) in {(finding.signal, finding.page) for finding in verify(GOOD.replace(old, new)).findings}


def test_an_object_may_float_past_its_anchor_but_no_further():
    source = [
        FlatText("앞 문단이다."),
        FlatText(f"{OBJECT}닻이 되는 문단이다."),
        FlatText("글상자 내용", "box", flow=1),
    ]
    assert verify("앞 문단이다.\n\n글상자 내용\n\n닻이 되는 문단이다.", source).findings == []
    assert verify("글상자 내용\n\n앞 문단이다.\n\n닻이 되는 문단이다.", source).failed_signals == ["reading_order"]


def test_a_viewer_s_notice_in_place_of_the_text_fails():
    assert "reference_length_ratio" in verify("최신 뷰어가 필요합니다.").failed_signals


def test_with_no_source_only_the_markdown_is_checked():
    verdict = verify(GOOD, None)
    assert (verdict.findings, verdict.uncompared_pages) == ([], [1, 2])
    assert verify("\ue123\ue456 " * 30, None).failed_signals == ["valid_char_ratio"]
    assert verify("", None).failed_signals == ["reference_length_ratio"]


def signals_of(paragraphs, source):
    return verify_hwp("\n\n".join(paragraphs), source, picture_exists=bool).failed_signals


def test_words_do_not_pass_for_the_number_of_an_empty_paragraph():
    source = [FlatText("", numbered=True), FlatText("물동량은 늘었다.")]
    assert signals_of(["가.", "물동량은 늘었다."], source) == []
    assert signals_of(["환불은 불가하다.", "물동량은 늘었다."], source) == ["text_invented"]


def test_two_equal_answers_cannot_both_follow_one_question():
    texts = ["고용 영향", "해당없음", "시장 영향", "해당없음", "일몰 여부"]
    swapped = [texts[index] for index in (0, 2, 1, 3, 4)]
    assert signals_of(swapped, [FlatText(text) for text in texts]) == ["reading_order"]


def test_a_box_stays_before_the_paragraph_after_its_anchor():
    source = [
        FlatText(OBJECT, "cell", 0),
        FlatText("작성 요령", "box", 0, flow=1),
        FlatText("빠짐없이 적는다.", "cell", 0),
    ]
    assert signals_of(["작성 요령", "빠짐없이 적는다."], source) == []
    assert signals_of(["빠짐없이 적는다.", "작성 요령"], source) == ["reading_order"]


def test_a_paragraph_of_equations_keeps_its_place():
    source = [
        FlatText("따라서 값은"),
        FlatText(f"{OBJECT} {OBJECT}"),
        *(FlatText(s, "equation") for s in ("a=2", "b=3")),
    ]
    assert signals_of(["따라서 값은", "$a=2$ $b=3$"], source) == []
    assert signals_of(["$a=2$ $b=3$", "따라서 값은"], source) == ["reading_order"]


def test_the_data_of_a_chart_keeps_its_rows_and_columns():
    rows = [["연도", "수입", "지출"], ["2020년", "812", "70"], ["2030년", "1702", "189"]]
    source = [FlatText(text, "chart", 0, r, c) for r, row in enumerate(rows) for c, text in enumerate(row)]
    table = "| 연도 | 수입 | 지출 |\n|-|-|-|\n| 2020년 | 812 | 70 |\n| 2030년 | 1702 | 189 |"
    assert signals_of([table], source) == []
    assert signals_of([table.replace("1702 | 189", "189 | 1702")], source) == ["cell_moved"]
