"""Cells that hold only a mark carry the meaning of many tables."""

import pytest

from pdf_to_md.hwp.raw_text import FlatText
from pdf_to_md.verify.audit import verify_hwp
from tests.verify.pages import grid, new_pdf, paged, source_of, verify

ROWS = [
    ["구분", "서울", "부산", "대구"],
    ["주차", "○", "×", "○"],
    ["식당", "×", "", "△"],
    ["증감", "-", "-0.6", "○"],
]
TABLE = "\n".join(f"| {' | '.join(row)} |" for row in [ROWS[0], ["---"] * 4, *ROWS[1:]])
STORED = [FlatText(text, "cell", 0, r, c) for r, row in enumerate(ROWS) for c, text in enumerate(row) if text]


def printed():
    pdf = new_pdf()
    grid(pdf[0], ROWS, 200)
    return source_of(pdf)


PRINTED = printed()
formats = pytest.mark.parametrize(
    "check",
    [lambda body: verify(paged(body), PRINTED), lambda body: verify_hwp(body, STORED, picture_exists=bool)],
    ids=["pdf", "hwp"],
)


@formats
def test_marks_pass_in_any_spelling(check):
    assert check(TABLE).findings == []
    assert check(TABLE.replace("○", "**◯**").replace("×", "✕").replace("| - |", "| – |")).findings == []


@formats
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("| ○ | × | ○ |", "| ○ | ○ | ○ |"),
        ("| ○ | × | ○ |", "| × | ○ | ○ |"),
        ("| ○ | × | ○ |", "| ○ |  | ○ |"),
        ("| × |  | △ |", "| × | △ |  |"),
        ("| × |  | △ |", "| × | ○ | △ |"),
        ("| - |", "|  |"),
        ("-0.6", "0.6"),
    ],
)
def test_a_mark_changed_moved_lost_or_added_fails(check, old, new):
    assert check(TABLE.replace(old, new)).failed_pages == [1]


@formats
def test_a_finding_names_the_row(check):
    findings = check(TABLE.replace("| × |  | △ |", "| ○ |  | △ |")).findings
    assert any("식당" in finding.quote for finding in findings)


def test_a_mark_on_a_line_of_its_own_may_join_the_words_of_its_cell():
    source = [FlatText("구분", "cell", 0), FlatText("□", "cell", 0, 0, 1), FlatText("동의", "cell", 0, 0, 1)]
    assert verify_hwp("| 구분 | □ 동의 |\n|-|-|", source, picture_exists=bool).findings == []
    assert verify_hwp("| 구분 | 동의 |\n|-|-|", source, picture_exists=bool).failed_signals == ["text_lost"]
