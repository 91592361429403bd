import pytest

from pdf_to_md.language.markers import find_marker, split_marker
from pdf_to_md.structure.number_series import follows


@pytest.mark.parametrize(
    ("text", "marker", "kind", "number"),
    [
        ("□ 추진 배경", "□", "□", ()),
        ("❑추진 배경", "❑", "□", ()),
        ("ㅇ 대상", "ㅇ", "○", ()),
        ("o 대상", "o", "○", ()),
        ("– dash", "–", "-", ()),
        ("-세부 내용", "-", "-", ()),
        ("** 둘째 주석", "**", "*", ()),
        ("※ 참고", "※", "※", ()),
        ("12. 항목", "12.", "1.", (12,)),
        ("1.일시", "1.", "1.", (1,)),
        ("나. 항목", "나.", "가.", (2,)),
        ("3) item", "3)", "1)", (3,)),
        ("(다) 항목", "(다)", "(가)", (3,)),
        ("⑫ 항목", "⑫", "①", (12,)),
        ("(iv) item", "(iv)", "(i)", (4,)),
        ("Ⅲ. 계획", "Ⅲ.", "I.", (3,)),
        ("III. Plan", "III.", "I.", (3,)),
        ("2.10.1 Data", "2.10.1", "1.1.1", (2, 10, 1)),
        ("B.3 Prompts", "B.3", "1.1", (2, 3)),
        ("제 2 장 총칙", "제 2 장", "제1장", (2,)),
        ("제3조의2(정의) 이 법", "제3조의2", "제1조", (3, 2)),
        ("第十二条 定义", "第十二条", "제1조", (12,)),
        ("Chapter IV. Rivers", "Chapter IV.", "제1장", (4,)),
    ],
)
def test_a_marker_has_its_kind_and_number(text, marker, kind, number):
    assert find_marker(text)[:3] == (marker, kind, number)


@pytest.mark.parametrize(
    "text",
    [
        "2024. 3. 5. 시행",
        "24. 3. 5. 시행",
        "3. 5.(화) 개최",
        "-3.5% 감소",
        "△15.9억 달러",
        "3.5 million people",
        "1.5 배 증가",
        "J. R. Smith wrote",
        "○○시 공고",
        "①과 ②의 합",
        "①②③",
        "(가)는 옳다",
        "제3조에 따른 신고",
        "제3조 제1항에 따라",
        "o que significa",
        "Section 3 shows that",
        "",
    ],
)
def test_dates_amounts_initials_and_references_are_no_markers(text):
    assert split_marker(text) == ("", text)


def test_the_text_after_a_marker_loses_the_space():
    assert split_marker("  가.  목적") == ("가.", "목적")


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ((1,), (2,), True),
        ((1,), (1,), False),
        ((1,), (3,), False),
        ((2, 1), (2, 2), True),
        ((1, 4), (2, 1), True),
        ((2, 1), (2, 1, 1), True),
        ((2, 1, 3), (2, 2), True),
        ((2, 1), (2, 3), False),
        ((3,), (3, 2), True),
    ],
)
def test_which_number_follows_which(before, after, expected):
    assert follows(before, after) is expected
