"""Tables of wrapped cells, drawn cell by cell as word processors and browsers do."""

import pytest

from pdf_to_md.core.document import Table
from tests.layout.pages import Book, in_order
from tests.support.drawn_tables import rows_of, spans_of

XS = (72, 170, 380)
TASKS = [
    ["Task", "What is done", "Who"],
    [
        "Pilot\nservice",
        "Ships are met at the outer buoy and\nGuided through the channel to their\nBerth",
        "Port\nOffice",
    ],
    ["Cranes", "Each crane is tested once a year by\nAn engineer from the maker", "Works"],
    ["Ferry\nlanding", "The ramp is cleared of weed", "Town\nCouncil"],
    ["Lights", "Lamps are changed in spring and in\nAutumn whether they burn or not", "Keeper"],
]


def set_table(book, rows, top=150, middle=False, rules=False):
    for number, row in enumerate(rows):
        height = max(cell.count("\n") for cell in row)
        for x, cell in zip(XS, row, strict=True):
            lines = cell.split("\n")
            for index, line in enumerate(lines):
                y = top + 12 * (index + middle * (height + 1 - len(lines)) / 2)
                book.put(x, y, line, font="helv" if number else "hebo")
        top += 12 * height + 16
        if rules:
            book.page.draw_line((68, top - 11), (480, top - 11))
    return top


def tables(book):
    return [block for block in book.read().blocks if isinstance(block, Table)]


def flat(rows):
    return [[" ".join(cell.split()) for cell in row] for row in rows]


@pytest.mark.parametrize("rules", [False, True])
@pytest.mark.parametrize("middle", [False, True])
def test_wrapped_cells_keep_to_their_rows(middle, rules):
    book = Book()
    book.prose(100, 3)
    book.prose(set_table(book, TASKS, middle=middle, rules=rules) + 10, 3, tag="after")
    assert [flat(rows_of(table)) for table in tables(book)] == [flat(TASKS)]


def test_a_label_beside_two_rows_spans_them():
    book = Book()
    top = set_table(book, TASKS)
    book.put(XS[0], top + 8, "Quays")
    for offset, (work, who) in enumerate([("Swept daily", "Crew"), ("Painted yearly", "Firm")]):
        book.put(XS[1], top + 16 * offset, work)
        book.put(XS[2], top + 16 * offset, who)
    assert spans_of(tables(book)[0]) == {"Quays": (2, 1)}


def test_a_heading_between_two_ruled_headers_parts_the_tables():
    book = Book()
    for top, name in ((120, "Spring"), (260, "Autumn")):
        book.put(72, top - 25, name, 16, font="hebo")
        book.page.draw_line((68, top + 4), (480, top + 4))
        rows = [
            ["Port", "Ships", "Tons"],
            *([f"Quay {letter}", str(top + n), f"{n},500"] for n, letter in enumerate("ABCDE", 1)),
        ]
        set_table(book, rows, top)
    assert [len(rows_of(table)) for table in tables(book)] == [6, 6]


def test_a_sentence_and_a_new_header_part_two_statements():
    book = Book()
    for top, title in ((100, "Quarter"), (200, "Year")):
        book.put(72, top, f"The charges of the {title.lower()} were as follows:")
        for index, (label, value) in enumerate(
            [("(Millions)", title), ("Sales", "86"), ("Research", "5"), ("Total", "91")]
        ):
            book.page.draw_line((72, top + 25 + 14 * index), (520, top + 25 + 14 * index))
            book.put(74, top + 22 + 14 * index, label)
            book.put(470, top + 22 + 14 * index, value)
    assert [rows_of(table)[0] for table in tables(book)] == [["(Millions)", "Quarter"], ["(Millions)", "Year"]]


def test_rows_of_figures_may_stand_far_apart():
    book = Book()
    rows = [["Port", "Ships", "Tons"], ["North", "12", "3,400"], ["South", "7", "950"], ["East", "31", "8,020"]]
    for index, row in enumerate(rows):
        for x, cell in zip(XS, row, strict=True):
            book.put(x, 150 + 42 * index, cell)
    assert [rows_of(table) for table in tables(book)] == [rows]


def test_the_figures_of_a_sheet_may_touch_the_next_column():
    book = Book()
    rows = [[str(n), name, f"{n}.5"] for n, name in enumerate(["Pilots", "Cranes", "Ferries", "Lights", "Quays"], 1)]
    for index, (number, name, value) in enumerate(rows):
        book.put(book.put(80, 150 + 13 * index, number) + 2, 150 + 13 * index, name)
        book.put(200, 150 + 13 * index, value)
    assert [rows_of(table) for table in tables(book)] == [rows]


def test_numbered_equations_beside_a_column_of_prose_are_no_table():
    book = Book()
    book.prose(100, 20, x1=290, tag="left")
    for index in range(6):
        book.put(350, 100 + 13 * index, f"y{index} + {index}x")
        book.put(500, 100 + 13 * index, f"({index + 1})")
    book.prose(178, 14, x0=310, tag="right")
    assert in_order(book.markdown(), "y0", "left19", "right0 ") == ("left19", "y0", "right0 ")


def test_the_date_and_the_unit_over_a_statement_are_not_its_header():
    book = Book()
    book.put(72, 133, "Port Ltd")
    book.put(380, 133, "In pounds")
    for y in (139, 154):
        book.page.draw_line((68, y), (480, y))
    rows = [["Item", "Note", "Amount"], ["Cash", "4", "1,200"], ["Stock", "5", "310"], ["Land", "7", "9,050"]]
    set_table(book, rows)
    assert [rows_of(table) for table in tables(book)] == [rows]


def test_a_space_one_em_wide_parts_no_columns():
    book = Book()
    book.page.draw_rect((60, 130, 400, 230))
    lines = [f"{number}번째 문장입니다." for number in range(11, 16)]
    for index, line in enumerate(lines):
        book.page.insert_text((72, 150 + 16 * index), line, fontname="korea")
    assert tables(book) == [] and in_order(book.markdown(), *lines) == tuple(lines)


def test_figures_above_a_centred_label_are_no_header():
    book = Book()
    book.put(XS[0], 177, "Quays")
    rows = [["12", "3,400"], ["7", "950"], ["31", "8,020"], ["5", "610"], ["44", "72"], ["9", "1,100"]]
    for index, row in enumerate(rows):
        if index > 3:
            book.put(XS[0], 150 + 18 * index, f"Dock {'AB'[index - 4]}")
        for x, cell in zip(XS[1:], row, strict=True):
            book.put(x, 150 + 18 * index, cell)
    assert [row[-2:] for row in rows_of(tables(book)[0]) if row[-1]] == rows
