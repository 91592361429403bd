from itertools import pairwise

import pymupdf
import pytest

from pdf_to_md.core.document import Picture, Table, walk
from tests.support import drawn_tables as draw
from tests.support.drawn_tables import FIGURES, XS, new_pdf, rows_of, spans_of, tables_of


def test_merged_and_empty_cells_keep_every_value_in_its_place():
    pdf = new_pdf()
    names = [[f"r{row}c{column}" for column in range(4)] for row in range(4)]
    names[3][2] = ""
    boxes = {text: pymupdf.Rect(box) for box, text in draw.cells(names)}
    boxes["r1c0"] |= boxes.pop("r2c0")
    boxes["r0c1"] |= boxes.pop("r0c2")
    for text, box in boxes.items():
        pdf[0].draw_rect(box, width=0.5)
        draw.write(pdf[0], box.x0 + 4, box.y0, text)
    (table,) = tables_of(pdf)
    assert {(c.row, c.column): draw.text_of(c.blocks) for c in table.cells} == {
        **{(int(name[1]), int(name[3])): name for name in boxes if name},
        (3, 2): "",
    }
    assert spans_of(table) == {"r1c0": (2, 1), "r0c1": (1, 2)}


def thin_fills(page, ys):
    for y in ys:
        page.draw_rect((XS[0], y - 0.25, XS[-1], y + 0.25), color=None, fill=(0, 0, 0))
    for x in XS:
        page.draw_rect((x - 0.25, ys[0], x + 0.25, ys[-1]), color=None, fill=(0, 0, 0))


def dashes(page, ys):
    shape = page.new_shape()
    for y in ys:
        for x in range(XS[0], XS[-1], 4):
            shape.draw_line((x, y), (x + 2, y))
    shape.finish(width=0.5, closePath=False)
    shape.commit()
    draw.upright_rules(page, XS, ys[0], ys[-1])


def open_sides(page, ys):
    draw.level_rules(page, ys)
    draw.upright_rules(page, XS[1:-1], ys[0], ys[-1])


def unruled_rows(page, ys):
    draw.level_rules(page, [ys[0], ys[1], ys[-1]])
    draw.upright_rules(page, XS, ys[0], ys[-1])


def unruled_columns(page, ys):
    draw.level_rules(page, ys)
    draw.upright_rules(page, [XS[0], XS[1], XS[-1]], ys[0], ys[-1])


def ruled_header(page, ys):
    draw.level_rules(page, ys)
    draw.upright_rules(page, XS, ys[0], ys[1])


def ruled_figures(page, ys):
    draw.level_rules(page, ys, XS[1:])
    draw.upright_rules(page, XS[1:], ys[0], ys[-1])


def stripes(page, ys):
    for top, bottom in list(pairwise(ys))[::2]:
        page.draw_rect((XS[0], top, XS[-1], bottom), color=None, fill=(0.9, 0.9, 1), overlay=False)


@pytest.mark.parametrize(
    "rules", [thin_fills, dashes, open_sides, unruled_rows, unruled_columns, ruled_header, ruled_figures, stripes]
)
def test_any_style_of_rules_gives_the_same_cells(rules):
    pdf = new_pdf()
    rules(pdf[0], draw.borderless(pdf[0], FIGURES, xs=(140, *XS[1:])))
    assert [rows_of(table) for table in tables_of(pdf)] == [FIGURES]


def test_lines_of_a_ruled_cell_stay_in_one_row():
    pdf = new_pdf()
    rows = [["Item", "Score", "Note", "Cost"], ["Green\napples", "12.5\n(0.4)", "Picked\nby hand", "3"], FIGURES[1]]
    draw.ruled(pdf[0], rows)
    assert rows_of(tables_of(pdf)[0])[1] == ["Green apples", "12.5 (0.4)", "Picked by hand", "3"]


def test_a_picture_and_a_table_stay_in_their_cells():
    pdf = new_pdf()
    page = pdf[0]
    draw.ruled(page, [["Photo", "Sizes"], ["Front" + "\n" * 6, ""]], xs=(72, 250, 500))
    pixmap = pymupdf.Pixmap(pymupdf.csRGB, 40, 40, bytes(range(240)) * 20, False)
    page.insert_image((90, 145, 150, 205), pixmap=pixmap)
    draw.ruled(page, [["Width", "12"], ["Height", "30"]], top=140, xs=(270, 370, 470))
    (table,) = tables_of(pdf)
    assert isinstance(table.cells[2].blocks[-1], Picture)
    assert [rows_of(inner) for inner in table.cells[3].blocks] == [[["Width", "12"], ["Height", "30"]]]


def test_title_box_and_page_frame_are_not_tables():
    pdf = new_pdf()
    page = pdf[0]
    page.draw_rect((40, 40, 555, 800))
    page.draw_rect((72, 70, 500, 100))
    page.insert_text((200, 91), "Annual survey", fontsize=16, fontname="hebo")
    draw.prose(page, (72, 120, 500, 200))
    draw.ruled(page, FIGURES, top=220)
    blocks = draw.blocks_of(pdf)
    assert [rows_of(block) for block in walk(blocks) if isinstance(block, Table)] == [FIGURES]
    assert draw.text_of(blocks) == "Annual survey " + (draw.PROSE * 3).strip()


def test_caption_and_source_inside_the_frame_stay_outside_the_table():
    pdf = new_pdf()
    ys = draw.ruled(pdf[0], FIGURES)
    for top, text in ((ys[0] - 20, "Table 1. Visits by season"), (ys[-1], "Source: town records")):
        pdf[0].draw_rect((XS[0], top, XS[-1], top + 20), width=0.5)
        draw.write(pdf[0], XS[0] + 4, top, text)
    blocks = draw.blocks_of(pdf)
    assert [rows_of(block) for block in blocks if isinstance(block, Table)] == [FIGURES]
    assert draw.text_of(blocks) == "Table 1. Visits by season Source: town records"


def test_a_turned_page_gives_the_same_cells():
    upright, pdf = new_pdf(), new_pdf(width=842, height=595)
    draw.ruled(upright[0], FIGURES)
    pdf[0].show_pdf_page(pdf[0].rect, upright, 0, rotate=90)
    assert [rows_of(table) for table in tables_of(pdf)] == [FIGURES]


def test_dates_padded_with_spaces_stay_in_their_cells():
    pdf = new_pdf()
    dates = ["2015.   3.   5.", "2015.   5.   6.", "2015.   7. 20.", "2016. 11. 19."]
    rows = [["Date", "Work"], *([date, "New filter"] for date in dates)]
    draw.ruled(pdf[0], rows, xs=XS[:3])
    assert [rows_of(table) for table in tables_of(pdf)] == [[[" ".join(text.split()) for text in row] for row in rows]]


def test_a_heading_and_a_unit_between_two_tables_belong_to_neither():
    pdf = new_pdf()
    bottom = draw.ruled(pdf[0], FIGURES)[-1]
    draw.write(pdf[0], XS[0], bottom + 10, "Second year")
    draw.write(pdf[0], XS[-1], bottom + 10, "(in visits)", right=True)
    draw.ruled(pdf[0], FIGURES[:2], bottom + 30)
    assert [rows_of(table) for table in tables_of(pdf)] == [FIGURES, FIGURES[:2]]


def test_a_word_that_runs_over_the_side_of_its_cell_stays_whole():
    pdf = new_pdf()
    rows = [
        ["Part", "Terms"],
        ["Maintenance", ""],
        ["Rent", "Paid each month beforehand"],
        *([[f"Flat {n}", "Let"] for n in range(4)]),
    ]
    draw.ruled(pdf[0], rows, xs=(72, 120, 235))
    assert [rows_of(table) for table in tables_of(pdf)] == [rows]


def test_a_date_that_wraps_makes_no_row_of_its_own():
    pdf = new_pdf()
    rows = [["Work", "Done"], *([f"Quay {name}\nrebuilt", "2024-08-\n26"] for name in "ABC")]
    draw.ruled(pdf[0], rows, xs=(72, 200, 300))
    assert len(rows_of(tables_of(pdf)[0])) == len(rows)


def test_a_header_left_at_the_foot_of_a_page_does_not_take_the_line_over_it():
    pdf, xs = new_pdf(), (50, 130, 210, 290, 370, 450, 545)
    draw.ruled(pdf[0], [["Term", *"ABCDE"], ["Public", *"12345"], ["Private", *"67890"]], 631, xs)
    draw.write(pdf[0], 50, 711, "- Harbour Industries and the companies that it owns")
    for x, text in ((52, "(As of :"), (112, "31 December )"), (476, "(In millions)")):
        draw.write(pdf[0], x, 741, text)
    header = ["Term", *(f"Over {years}\nto {years + 1} years" for years in range(1, 6))]
    draw.ruled(pdf[0], [header], 765, xs)
    assert rows_of(tables_of(pdf)[-1]) == [[title.replace("\n", " ") for title in header]]
