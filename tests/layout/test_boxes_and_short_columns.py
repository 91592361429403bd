"""Reading order where the lines are too short to be prose."""

import pytest

from pdf_to_md.core.document import Look, Paragraph, Picture, Text
from pdf_to_md.core.geometry import Box
from pdf_to_md.pdf.layout.roles import lead_with_captions
from tests.layout.pages import Book, in_order, notices, photograph


@pytest.mark.parametrize("form", ["Sentence {} is here.", "{}. A short line", "Item {}"])
def test_two_short_columns_drawn_row_by_row_read_down(form):
    book = Book()
    book.put(120, 70, "A Title Over Both of the Columns", 20)
    lines = [form.format(number) for number in range(11, 23)]
    for row in range(6):
        book.put(60, 120 + 20 * row, lines[row])
        book.put(320, 120 + 20 * row, lines[row + 6])
    assert in_order(book.markdown().replace("\\", ""), *lines) == tuple(lines)


def test_questions_stay_with_their_answers():
    book = Book()
    marks = []
    for row, name in enumerate(["quay", "crane", "ferry", "buoy"]):
        marks += [f"Is the {name} sound?", f"Yes, the {name} is."]
        book.put(60, 120 + 20 * row, marks[-2])
        book.put(320, 120 + 20 * row, marks[-1])
    assert in_order(book.markdown(), *marks) == tuple(marks)


def test_each_box_of_a_slide_is_read_whole():
    book = Book()
    book.pdf.delete_page(0)
    book.turn(width=720, height=405)
    book.put(30, 40, "Goals", 26)
    marks = []
    for top, name in ((80, "Safety"), (180, "Speed"), (280, "Thrift")):
        marks += [f"{name} first", *(f"{name} step {word}" for word in ("one", "two", "three"))]
        book.page.draw_rect((30, top, 160, top + 80), fill=(0.6, 0.7, 0.9), color=None)
        book.page.draw_rect((175, top, 690, top + 80), fill=(0.9, 0.9, 0.9), color=None)
        book.put(45, top + 45, marks[-4], 16)
        for row, text in enumerate(marks[-3:]):
            book.put(185, top + 23 + 22 * row, text, 16)
    assert in_order(book.markdown(), *marks) == tuple(marks)


def test_a_caption_stays_with_its_hanging_number():
    book = Book()
    book.prose(100, 4)
    book.put(72, 180, "Table 3:")
    book.justify(135, 520, 180, "Ships that called at the harbour in each of the years, by flag and by")
    book.put(135, 192, "kind of cargo")
    book.prose(220, 4, tag="after")
    assert "Table 3: Ships that called" in book.markdown()


@pytest.mark.parametrize(("top", "first"), [(115, True), (135, True), (335, False)])
def test_a_caption_over_a_picture_is_moved_before_it(top, first):
    caption = Paragraph([Text("Figure 1: The quay")], Look(10, role="caption"), Box(200, top, 400, top + 10))
    blocks = [Picture(b"", "png", box=Box(72, 130, 372, 330)), caption]
    lead_with_captions(blocks)
    assert (blocks[0] is caption) == first


@pytest.mark.parametrize(("top", "expected"), [(120, [(1, "")]), (400, [])])
def test_a_picture_that_is_left_out_as_a_background_is_reported(top, expected):
    book = Book()
    book.page.insert_image((72, 100, 520, 380), pixmap=photograph(), keep_proportion=False)
    book.prose(top, 15)
    assert notices(book.read(), "background_picture") == expected


def test_a_sidebar_is_read_before_the_text_beside_it():
    book = Book()
    side = ["Contact", "Leeds", "Skills", "Rigging", "Sailing", "Languages", "Welsh", "French"]
    for index, text in enumerate(side):
        book.put(60, 150 + 26 * index, text)
    for index in range(8):
        book.prose(150 + 52 * index, 3, x0=200, tag=f"job{index}x")
    assert in_order(book.markdown(), "job0x0", *side) == (*side, "job0x0")


def test_the_last_word_of_a_stretched_line_is_no_column():
    book = Book()
    book.prose(100, 3)
    book.put(72, 160, "The keeper runs this")
    book.put(470, 160, "command:")
    rows = [f"step {word} of the run" for word in ("one", "two", "three", "four")]
    for index, text in enumerate(rows):
        book.put(72, 173 + 13 * index, text)
    assert in_order(book.markdown(), *rows, "command:") == ("command:", *rows)
