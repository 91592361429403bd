"""Reading order."""

import pytest

from pdf_to_md.core.geometry import Box
from pdf_to_md.pdf.layout.reading_order import Item, columns_of
from pdf_to_md.pdf.page_model import Line
from tests.layout.pages import Book, filler, in_order


def columns_row_by_row(book, edges, top=130, rows=14):
    for row in range(rows):
        for name, (x0, x1) in edges.items():
            book.justify(x0, x1, top + 13 * row, filler(f"{name}{row:02}", x1 - x0))
    return tuple(f"{name}{row:02}" for name in edges for row in range(rows))


@pytest.mark.parametrize(
    "edges",
    [{"A": (72, 520)}, {"A": (72, 286), "B": (306, 520)}, {"A": (50, 205), "B": (220, 375), "C": (390, 545)}],
)
@pytest.mark.parametrize("rotation", [0, 90])
def test_columns_drawn_row_by_row_are_not_interleaved(edges, rotation):
    book = Book()
    book.put(110, 90, "A title that spans the whole page", 24)
    marks = ("A title", *columns_row_by_row(book, edges))
    book.page.set_rotation(rotation)
    assert in_order(book.markdown(), *marks) == marks


def test_a_box_stays_in_its_column():
    book = Book()
    columns_row_by_row(book, {"A": (72, 286), "B": (306, 520)}, rows=8)
    book.page.draw_rect((72, 235, 286, 275))
    book.put(80, 258, "Boxed remark.")
    book.prose(234, 4, 306, 520, tag="beside")
    columns_row_by_row(book, {"C": (72, 286), "D": (306, 520)}, top=295, rows=6)
    marks = ("A07", "Boxed", "C00", "C05", "B00", "beside3", "D05")
    assert in_order(book.markdown(), *marks) == marks


def test_full_width_text_parts_two_sets_of_columns():
    book = Book()
    upper = columns_row_by_row(book, {"A": (72, 286), "B": (306, 520)}, rows=6)
    book.prose(240, 2, tag="wide")
    lower = columns_row_by_row(book, {"C": (72, 286), "D": (306, 520)}, top=300, rows=6)
    marks = (*upper, "wide0", "wide1", *lower)
    assert in_order(book.markdown(), *marks) == marks


def test_an_overfull_line_does_not_close_the_gutter():
    book = Book()
    book.prose(130, 6, 72, 290, "A")
    book.put(74, 214, "https://example.org/an/address/too/long/for/its/column")
    book.prose(234, 6, 72, 290, "B")
    book.prose(130, 6, 302, 520, "C")
    book.prose(234, 6, 302, 520, "D")
    marks = ("A5", "too/long", "B5", "C0", "D0")
    assert in_order(book.markdown(), *marks) == marks


def test_tabbed_rows_are_not_columns():
    book = Book()
    for row, (name, value) in enumerate([("Applicant name", "Harbour Trust"), ("Date of filing", "Third of May")]):
        book.put(72, 200 + 16 * row, name)
        book.put(250, 200 + 16 * row, value)
    marks = ("Applicant", "Harbour", "Date", "Third")
    assert in_order(book.markdown(), *marks) == marks


def test_side_headings_stand_before_their_text():
    book = Book()
    for top, name in ((150, "First"), (260, "Second")):
        book.put(60, top, f"{name} topic", font="hebo")
    for top, name in ((150, "one"), (260, "two")):
        book.prose(top, 6, 180, 520, name)
    marks = ("First", "one0", "one5", "Second", "two0")
    assert in_order(book.markdown(), *marks) == marks


def test_a_slide_opens_with_its_title_and_goes_box_by_box():
    book = Book()
    book.page.set_mediabox((0, 0, 960, 540))
    for x, y, name in ((60, 160, "North"), (520, 160, "East"), (60, 340, "South"), (520, 340, "West")):
        for row, text in enumerate((f"{name} quay", f"Depth at {name.lower()} is sound", "Open all the year round")):
            book.put(x, y + 24 * row, text, 18)
    book.put(60, 70, "Four quays", 32)
    text = book.markdown()
    marks = ("# Four quays", "North", "at north", "East", "at east", "South", "at south", "West")
    assert in_order(text, *marks) == marks


def test_right_to_left_columns_start_on_the_right():
    def line(x, row):
        box = Box(x, 12 * row, x + 200, 12 * row + 10)
        return Item(box, Line([], "", box, box.y1, 10, False, "", row))

    items = [line(x, row) for row in range(5) for x in (0, 220)]
    assert [column.frame.x0 for column in columns_of(items, 10, right_to_left=True)] == [220, 0]
    assert [column.frame.x0 for column in columns_of(items, 10)] == [0, 220]
