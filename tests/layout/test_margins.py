"""Running text goes and is reported; whatever else stands near an edge stays."""

import pymupdf
import pytest

from pdf_to_md.core.document import PageBreak
from tests.layout.pages import Book, notices, photograph


def report(pages=5, dress=lambda book, number: None):
    book = Book()
    for number in range(1, pages + 1):
        if number > 1:
            book.turn()
        book.prose(130, 8, tag=f"p{number}x")
        dress(book, number)
    return book


def header_and_number(book, number):
    book.put(72, 40, "Harbour Trust annual report", 8)
    book.put(290, 810, str(number + 10), 9)


def test_no_text_is_lost_near_a_margin_or_on_a_rectangle():
    book = Book()
    book.put(72, 400, "MIDDLE marker")
    book.put(72, 822, "BOTTOM marker")
    book.page.draw_rect((60, 480, 300, 520), color=None, fill=(1, 1, 1))
    book.put(72, 505, "OVER marker")
    text = book.markdown()
    assert [word for word in ("MIDDLE", "BOTTOM", "OVER") if word not in text] == []


def test_running_text_goes_but_a_title_and_a_last_row_in_the_margin_stay():
    book = report(dress=header_and_number)
    book.page = book.pdf[2]
    book.put(72, 75, "Dredging in winter", 16)
    book.put(72, 775, "Total")
    book.put(400, 775, "4821")
    document, text = book.read(), book.markdown()
    assert "Harbour Trust" not in text and "\n13\n" not in text
    assert "Dredging in winter" in text and "Total" in text and "4821" in text
    assert [entry for entry in notices(document, "running_text") if entry[0] == 2] == [
        (2, "Harbour Trust annual report"),
        (2, "12"),
    ]


def test_running_text_can_be_kept():
    book = report(dress=header_and_number)
    assert book.markdown(keep_running_text=True).count("Harbour Trust annual report") == 5
    assert notices(book.read(keep_running_text=True), "running_text") == []


@pytest.mark.parametrize("form", ["- {} -", "Page {} of 5", "{} / 5", "Annual report | {}"])
def test_forms_of_page_number(form):
    book = report(dress=lambda book, number: book.put(260, 810, form.format(number), 8))
    assert [text for _, text in notices(book.read(), "running_text")] == [form.format(n) for n in range(1, 6)]


@pytest.mark.parametrize(
    ("y", "size", "texts"),
    [
        (810, 10, ["2019", "340", "77", "1250", "8"]),
        (60, 20, ["Results", "Results", "", "", "", "", ""]),
        (80, 10, [f"Invoice {number}" for number in range(1001, 1009)]),
        (60, 10, ["Annex 1", "Annex 2", "", "", ""]),
        (60, 10, ["Summary", "", "", "", "Summary", "", "", "", "Summary"]),
    ],
)
def test_what_only_looks_like_running_text_stays(y, size, texts):
    book = report(len(texts), lambda book, number: texts[number - 1] and book.put(72, y, texts[number - 1], size))
    assert notices(book.read(), "running_text") == []


def test_a_large_name_that_tops_every_page_stays_once():
    book = report(5, lambda book, number: book.put(72, 60, "Model 620", 20))
    assert book.markdown().count("Model 620") == 1


def test_a_single_page_keeps_its_margins():
    text = report(1, header_and_number).markdown()
    assert "Harbour Trust annual report" in text and "11" in text and "#" not in text


@pytest.mark.parametrize("angle", [0, 40])
def test_a_watermark_is_reported_and_leaves_the_lines_whole(angle):
    def stamp(book, _):
        book.put(150, 210, "DRAFT", 70, color=(0.8,) * 3, morph=(pymupdf.Point(150, 210), pymupdf.Matrix(angle)))

    book = report(1, stamp)
    assert notices(book.read(), "running_text") == [(1, "DRAFT")]
    assert book.markdown() == report(1).markdown()
    assert "DRAFT" in book.markdown(keep_running_text=True)


def test_a_logo_stands_once():
    logo = photograph().tobytes("jpg")
    book = report(4, lambda book, _: book.page.insert_image((460, 20, 520, 60), stream=logo))
    assert len(book.pictures()) == 1


def test_a_logo_stands_once_though_each_page_draws_something_else_over_it():
    logo = photograph().tobytes("jpg")

    def dress(book, number):
        book.page.insert_image((460, 20, 520, 60), stream=logo)
        book.page.draw_rect((470, 30, 475 + 5 * number, 40), color=None, fill=0)

    assert len(report(4, dress).pictures()) == 1


def test_hidden_text_is_reported():
    book = report(1)
    book.put(72, 400, "unseen words", color=(1, 1, 1))
    assert notices(book.read(), "hidden_text") == [(1, "unseen words")]
    assert "unseen" not in book.markdown()


def test_nothing_is_joined_over_a_missing_page():
    blocks = report(3).read(pages=(1, 3)).blocks
    assert [block.page for block in blocks if isinstance(block, PageBreak)] == [1, 3]


def test_a_line_of_its_own_beside_the_page_number_stays():
    def dress(book, number):
        book.put(500, 810, str(number), 8)
        if number == 3:
            book.put(72, 810, "Survey of the pilots, winter season", 8)

    assert "Survey of the pilots" in report(dress=dress).markdown()


def test_pages_of_one_line_keep_it():
    book = Book()
    for number in range(1, 9):
        book.put(72, 50, f"This is sheet {number}")
        book.turn()
    assert book.markdown().count("This is sheet") == 8


def test_a_header_over_pages_of_small_print_is_no_title():
    book = report(3)
    for number in range(4):
        book.turn()
        book.put(72, 45, "Harbour statistics", 9.5)
        for row in range(20):
            book.put(72, 120 + 14 * row, f"Row {row} of sheet {number}, in small print.", 6)
    assert book.markdown().count("Harbour statistics") <= 1
