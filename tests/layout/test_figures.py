"""Images, charts and diagrams."""

import pymupdf

from pdf_to_md.core.document import Table
from pdf_to_md.pdf.engine.layout_model import regions
from tests.layout.pages import Book, in_order, photograph


def with_prose():
    book = Book()
    book.prose(130, 6, tag="above")
    book.prose(520, 6, tag="below")
    return book


def test_a_jpeg_keeps_its_bytes_and_stands_by_its_caption():
    book, stored = with_prose(), photograph().tobytes("jpg")
    book.page.insert_image((150, 240, 450, 440), stream=stored)
    book.put(150, 460, "Figure 1. The north quay.", 9)
    assert [(p.data, p.extension, p.holds) for p in book.pictures()] == [(stored, "jpg", "")]
    assert "jpg)\n\nFigure 1. The north quay." in book.markdown()


def test_a_turned_image_is_drawn_as_it_shows():
    book = with_prose()
    book.page.insert_image((200, 240, 320, 420), stream=photograph().tobytes("jpg"), rotate=90)
    drawn = pymupdf.Pixmap(book.pictures()[0].data)
    assert drawn.height > drawn.width


def test_strips_are_one_picture():
    book = with_prose()
    for strip in range(10):
        book.page.insert_image((150, 240 + 10 * strip, 450, 250 + 10 * strip), pixmap=photograph(300, 10, strip))
    assert [tuple(map(round, picture.box)) for picture in book.pictures()] == [(150, 240, 450, 340)]


def test_backgrounds_and_specks_are_left_out():
    book = Book()
    paper = pymupdf.Pixmap(pymupdf.csGRAY, 2, 2, bytes([250, 240, 240, 250]), False)
    book.page.insert_image(book.page.rect, pixmap=paper, keep_proportion=False)
    book.page.insert_image((60, 124, 66, 130), pixmap=photograph(6, 6))
    book.prose(130, 6)
    assert book.pictures() == []


def test_a_picture_that_fills_the_page_is_kept():
    book = Book()
    book.page.insert_image(book.page.rect, pixmap=photograph(), keep_proportion=False)
    book.put(290, 820, "Plate 4")
    assert len(book.pictures()) == 1 and "Plate 4" in book.markdown()


def test_a_picture_of_writing_is_marked():
    source = Book()
    source.prose(130, 10)
    book = with_prose()
    book.page.insert_image((72, 260, 520, 400), pixmap=source.page.get_pixmap(clip=(72, 115, 520, 255), dpi=144))
    assert [picture.holds for picture in book.pictures()] == ["text"]


def test_a_chart_is_a_picture_with_its_labels_as_alt_text():
    book = with_prose()
    book.page.draw_line((150, 430), (420, 430))
    for index, height in enumerate((60, 140, 95, 170)):
        x = 170 + 60 * index
        book.page.draw_rect((x, 430 - height, x + 30, 430), color=None, fill=(0.2, 0.4, 0.8))
        book.put(x + 5, 425 - height, str(height + 1), 8)
        book.put(x + 5, 442, str(2020 + index), 8)
    book.put(150, 465, "Figure 2. Calls by year.", 9)
    (chart,) = book.pictures()
    assert chart.box.holds(180, 440) and not chart.box.holds(180, 462)
    assert chart.alt == "2020: 61; 2021: 141; 2022: 96; 2023: 171"
    marks = ("![2020", "Figure 2.")
    assert in_order(book.markdown(), *marks) == marks


def test_shaded_header_cells_are_not_bars():
    book = Book()
    for top, split in ((150, 200), (210, 260), (270, 320)):
        for row, cells in enumerate((("Berth", "Depth"), ("North", "12"))):
            for (x0, x1), text in zip(((72, split), (split, 500)), cells, strict=True):
                y = top + 20 * row
                book.page.draw_rect((x0, y, x1, y + 20), fill=None if row else (0.8,) * 3)
                book.put(x0 + 5, y + 14, text)
    assert book.pictures() == []
    assert sum(isinstance(block, Table) for block in book.read().blocks) == 3


def test_a_flow_chart_is_a_picture():
    book = with_prose()
    for index, word in enumerate(("Arrive", "Unload", "Depart")):
        y = 240 + 80 * index
        book.page.draw_rect((250, y, 350, y + 30))
        book.put(280, y + 19, word, 8)
        if index < 2:
            book.page.draw_line((300, y + 30), (300, y + 80))
            book.page.draw_polyline([(296, y + 72), (300, y + 80), (304, y + 72)], fill=(0, 0, 0))
    assert len(book.pictures()) == 1
    assert "![Arrive; Unload; Depart](" in book.markdown()


def test_the_model_sees_a_turned_page_upright(capfd):
    book = with_prose()
    upright = regions(book.snapshot())
    book.page.set_rotation(90)
    turned = regions(book.snapshot())
    assert upright and [tuple(map(round, r.box)) for r in turned] == [tuple(map(round, r.box)) for r in upright]
    assert capfd.readouterr().out == ""


def test_a_picture_one_line_high_stays_in_its_sentence():
    book = with_prose()
    x = book.put(72, 300, "To start the crane, press")
    book.page.insert_image((x + 3, 290, x + 33, 303), pixmap=photograph(30, 13))
    book.put(x + 36, 300, "and wait.")
    (sentence,) = [line for line in book.markdown().splitlines() if "press" in line]
    assert sentence.startswith("To start the crane, press ![](") and sentence.endswith(") and wait.")
