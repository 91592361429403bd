import pytest

from pdf_to_md.core.document import Cell, PageBreak, Paragraph, Table, plain_text
from pdf_to_md.structure.arrange import arrange
from tests.support.paragraphs import grid, korean_prose, para, sketch


def rows_of(table):
    rows = {}
    for cell in table.cells:
        rows.setdefault(cell.row, []).append("".join(plain_text(block.inlines) for block in cell.blocks))
    return list(rows.values())


def test_a_frame_gives_up_its_prose_lists_and_tables():
    frame = grid([[korean_prose(), para("○ 대상"), grid(["가", "나"], ["1", "2"])]])
    assert sketch(frame) == ["...", "[○] 대상", "table"]


@pytest.mark.parametrize("label", ["Ⅰ", "1", "제1장", "붙임 1", "참고"])
def test_a_banner_is_a_heading(label):
    banner = grid([para(label, size=14), "", para("추진 배경", size=14)])
    assert sketch(banner, korean_prose()) == [f"# {label} 추진 배경", "..."]


def test_a_sentence_in_a_box_is_no_heading():
    assert (
        sketch(grid([para("기한 안에 제출하시기 바랍니다.", bold=True)]), korean_prose())[0]
        == "기한 안에 제출하시기 바랍니다."
    )


@pytest.mark.parametrize(
    "rows",
    [
        [["접수", "심사", "발표"]],
        [["성명", "소속", "연락처"], ["", "", ""], ["", "", ""]],
        [["성명", ""], ["주소", ""]],
        [["품목"], ["쌀"], ["보리"], ["콩"]],
        [["1", "서울"], ["2", "부산"]],
    ],
)
def test_data_tables_and_blank_forms_stay_whole(rows):
    (table,) = arrange([grid(*rows)])
    assert rows_of(table) == rows


def test_thin_spacers_go_and_a_blank_row_to_write_in_stays():
    rows = ["성명", "", "소속"], ["", "", ""], ["김", "", "총무과"], ["", "", ""]
    (table,) = arrange([grid(*rows, column_edges=(0, 100, 104, 200), row_heights=(20, 3, 20, 20))])
    assert rows_of(table) == [["성명", "소속"], ["김", "총무과"], ["", ""]]


def test_a_span_shrinks_with_the_spacer_that_it_crossed():
    cells = [Cell(0, 0, [para("계")], 1, 3), Cell(1, 0, [para("1")]), Cell(1, 1, []), Cell(1, 2, [para("2")])]
    (table,) = arrange([Table(cells, column_edges=(0, 50, 52, 100))])
    assert [(cell.column, cell.column_span) for cell in table.cells] == [(0, 2), (0, 1), (1, 1)]


def test_an_empty_table_leaves_only_its_page_break():
    assert arrange([grid(["", ""], [PageBreak(2), " "])]) == [PageBreak(2)]


def test_cells_stay_plain():
    (table,) = arrange([grid([para("1. 개요", size=20, bold=True), "○ 내용"], ["가", "나"])])
    assert {type(block) for cell in table.cells for block in cell.blocks} == {Paragraph}
