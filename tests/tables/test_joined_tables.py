import pytest

from pdf_to_md.core.document import PageBreak
from tests.support import drawn_tables as draw
from tests.support.drawn_tables import FIGURES, new_pdf, rows_of, tables_of

HEADER = FIGURES[0]
MORE = [["Coast", "7", "8,100", "3.5"], ["Hills", "62", "41", "0.9"], ["Plain", "5", "77", "6.1"]]


@pytest.mark.parametrize("style", [draw.ruled, draw.borderless])
@pytest.mark.parametrize("header", [[HEADER], []])
def test_a_table_over_two_pages_is_one_with_its_header_once(style, header):
    pdf = new_pdf(2)
    style(pdf[0], FIGURES, top=670)
    style(pdf[1], header + MORE, top=72)
    (table,) = tables_of(pdf)
    assert rows_of(table) == FIGURES + MORE
    assert [(cell.row, cell.column) for cell in table.cells if cell.blocks[0] == PageBreak(2)] == [(5, 0)]


@pytest.mark.parametrize("top", [100, 400])
def test_different_tables_of_one_width_on_two_slides_stay_apart(top):
    pdf = new_pdf(2, width=960, height=540)
    other = [["Crop", "Sown", "Reaped", "Sold"], *MORE]
    draw.ruled(pdf[0], FIGURES, top)
    draw.ruled(pdf[1], other, top)
    assert [rows_of(table) for table in tables_of(pdf)] == [FIGURES, other]


def test_text_between_two_tables_keeps_them_apart():
    pdf = new_pdf(2)
    draw.ruled(pdf[0], FIGURES, top=670)
    draw.prose(pdf[1], (72, 72, 500, 130))
    draw.ruled(pdf[1], [HEADER, *MORE], top=130)
    assert len(tables_of(pdf)) == 2


def test_a_row_that_the_break_splits_is_made_whole():
    pdf, xs = new_pdf(2), (72, 200, 400)
    start = "The tenant pays the rent on the first day of\neach month, by post or at the desk, and the"
    draw.ruled(pdf[0], [["Part", "Terms"], ["Keys", "Two are given."], ["Rent", start]], 700, xs)
    draw.ruled(pdf[1], [["", "clerk gives a receipt."], ["Pets", "None."]], 72, xs)
    (table,) = tables_of(pdf)
    assert rows_of(table)[2:] == [["Rent", start.replace("\n", " ") + " clerk gives a receipt."], ["Pets", "None."]]


def test_a_table_goes_on_in_the_next_column():
    pdf = new_pdf()
    draw.prose(pdf[0], (50, 72, 285, 660), 19)
    draw.ruled(pdf[0], FIGURES, 670, (50, 120, 175, 230, 285))
    draw.ruled(pdf[0], [HEADER, *MORE], 72, (310, 380, 435, 490, 545))
    draw.prose(pdf[0], (310, 170, 545, 770), 19)
    assert [rows_of(table) for table in tables_of(pdf)] == [FIGURES + MORE]


def test_a_table_that_fills_its_slide_does_not_go_on():
    pdf = new_pdf(2, width=480, height=270)
    tables = [[[f"{name}{row}{column}" for column in "abcd"] for row in "uvwxy"] for name in ("one", "two")]
    for page, rows in zip(pdf, tables, strict=True):
        draw.ruled(page, rows, 140)
    assert [rows_of(table) for table in tables_of(pdf)] == tables


@pytest.mark.parametrize("label", ["Notice of leaving", "notice of leaving"])
def test_a_full_last_line_does_not_pull_in_the_next_row(label):
    pdf, xs = new_pdf(2), (72, 200, 400)
    start = "The tenant pays the rent on the first day of\neach month, by post or at the desk in the hall"
    draw.ruled(pdf[0], [["Part", "Terms"], ["Keys", "Two are given."], ["Payment of rent", start]], 700, xs)
    draw.ruled(pdf[1], [[label, "One month before the day"], ["Pets", "None."]], 72, xs)
    assert [row[0] for row in rows_of(tables_of(pdf)[0])] == ["Part", "Keys", "Payment of rent", label, "Pets"]
