import pytest

from pdf_to_md.language.captions import CAPTION, CREDIT, TABLE_CAPTION


@pytest.mark.parametrize(
    "text",
    [
        "<사진 1> 현장",
        "차트 2. 추이",
        "[그림 Ⅱ-3] 구조",
        "Figure 3: Vessels",
        "Fig. S2 Overview",
        "图1系统结构",
    ],
)
def test_a_figure_has_a_caption(text):
    assert CAPTION.match(text)
    assert not TABLE_CAPTION.match(text)


@pytest.mark.parametrize(
    "text", ["<표> 현황", "표 3 연도별 추이", "표 1 가구 수", "TABLE IV", "Table: Results", "Tabelle 2.1. Werte"]
)
def test_a_table_has_a_caption(text):
    assert CAPTION.match(text)
    assert TABLE_CAPTION.match(text)


@pytest.mark.parametrize(
    "text",
    [
        "Table 2 shows that",
        "<표 2>는 결과를",
        "그림 3에서 보듯",
        "표준 1",
        "Example 2",
        "Tablet 10",
        "Table of contents",
    ],
)
def test_a_mention_is_no_caption(text):
    assert not CAPTION.match(text)


@pytest.mark.parametrize("text", ["Source: survey", "※ 자료 : 통계청", "주1) 잠정치", "(주: 잠정치)", "资料来源：年报"])
def test_a_credit(text):
    assert CREDIT.match(text)


def test_a_company_is_no_credit():
    assert not CREDIT.match("(주)가나다")
