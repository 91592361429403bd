import re

import pymupdf
import pytest

from tests.hwp import parts
from tests.hwp.files import lines, markdown, read
from tests.hwp.parts import PAGE_HEIGHT, p, table
from tests.support.needs import corpus_file

PAGE = re.compile(r"<!-- page \d+ -->")


def opening(*items):
    return p(parts.page_setup(), *items, lines=[0])


def words_by_page(data):
    return [re.findall(r"[가-힣]+\d*", page) for page in PAGE.split(markdown(data))[1:]]


def test_a_paragraph_that_crosses_a_page_stays_whole(make):
    data = make([opening("처음"), p("앞쪽\t글 뒤쪽 글", lines=[68000, (12, 0)])])
    assert lines(data) == ["처음", "앞쪽 글 <!-- page 2 -->뒤쪽 글"]
    assert not read(data).paged_by_section


def test_a_new_column_is_not_a_new_page(make):
    data = make([opening(parts.columns(2), "왼쪽"), *(p(text, lines=[0, (9, 9000)]) for text in ("오른쪽", "다음"))])
    assert words_by_page(data) == [["왼쪽", "오른쪽"], ["다음"]]


def test_hidden_empty_lines_at_the_foot_make_no_page(make):
    data = make([opening("처음"), *[p(lines=[69500])] * 3, p("다음", lines=[0])])
    assert words_by_page(data) == [["처음"], ["다음"]]


def test_a_table_breaks_at_the_first_row_of_each_page(make):
    rows = [[f"행{row}", "값"] for row in range(6)]
    anchor = p(table(rows, row_height=35000, top=0, height=35000), lines=[2000])
    pages = words_by_page(make([opening("처음"), anchor, p("끝", lines=[35000])]))
    assert [[word for word in page if word != "값"] for page in pages] == [
        ["처음", "행0"],
        ["행1", "행2"],
        ["행3", "행4"],
        ["행5", "끝"],
    ]


def test_a_tall_cell_breaks_where_its_lines_start_again(make):
    cell = [p("위", lines=[0, (9, 60000)]), p("아래", lines=[0, (9, 30000)])]
    anchor = p(table([["머리", "글"], ["칸", cell]], top=0, height=PAGE_HEIGHT - 2000), lines=[2000])
    assert words_by_page(make([opening(), anchor, p("끝", lines=[31000])])) == [
        ["머리", "글", "칸", "위"],
        ["아래", "끝"],
    ]


def test_a_paragraph_without_lines_does_not_misplace_the_table_after_it(make):
    anchor = p(table([["가", "나"], ["다", "라"]], row_height=5000, top=0, height=10000), lines=[5000])
    assert read(make([opening("처음"), p("제목"), anchor, p("끝", lines=[15000])])).page_count == 1


def test_without_a_layout_each_section_is_a_page(make):
    data = make([p(parts.page_setup(), "하나"), p("둘", new_page=True)], [p(parts.page_setup(), "셋")])
    assert words_by_page(data) == [["하나", "둘"], ["셋"]]
    assert read(data).paged_by_section


@pytest.mark.parametrize(
    "name",
    ["notice-mcst-recruitment.hwp", "notice-lh-rental-gyeongju.hwpx", "exam-leet-language.hwp", "press-hira.hwp"],
)
def test_page_counts_match_the_pdf_saved_from_the_file(name):
    source = corpus_file(f"hwp/{name}")
    with pymupdf.open(corpus_file(f"korean/{source.stem}.pdf")) as pdf:
        assert read(source.read_bytes()).page_count == pdf.page_count
