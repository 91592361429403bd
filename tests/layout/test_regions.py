"""Pages on which charts, tables and text stand side by side."""

import pytest

import pdf_to_md
from pdf_to_md.core.document import Table, walk
from pdf_to_md.options import Options
from pdf_to_md.pdf.layout import regions
from pdf_to_md.pdf.layout.figure_labels import alt_text
from pdf_to_md.pdf.text.lines import build_lines
from pdf_to_md.run.inspection import audit_file
from tests.layout.pages import Book, in_order

RECORDS = [("Fuel", "1,250"), ("Wages", "310"), ("Dredging", "9,050"), ("Repairs", "77"), ("Pilots", "4,002")]


def line_chart(book, x, top, step, title, credit):
    book.put(x, top, title, 9, "hebo")
    for row in range(5):
        book.put(x, top + 25 + 25 * row, str(step * (9 - row)), 7)
    book.page.draw_line((x + 20, top + 125), (x + 200, top + 125))
    book.page.draw_polyline([(x + 25 + 10 * at, top + 40 + 37 * at % 70) for at in range(17)])
    book.put(x, top + 150, credit, 7)


def two_charts():
    book = Book()
    book.prose(100, 5)
    line_chart(book, 72, 200, 10, "Figure 1. Calls by month", "Source: the pilots")
    line_chart(book, 310, 200, 11, "Figure 2. Dues by month", "Source: the treasurer")
    book.prose(400, 5, tag="after")
    return book


def test_charts_side_by_side_each_keep_their_title_and_source():
    marks = ("line4", "Figure 1.", "![90 80 70 60 50]", "the pilots", "Figure 2.", "![99 88 77 66 55]", "treasurer")
    assert in_order(two_charts().markdown(), *marks) == marks


def test_a_label_that_the_alt_text_lacks_fails_its_page(tmp_path):
    two_charts().pdf.save(tmp_path / "a.pdf")
    assert pdf_to_md.convert(tmp_path / "a.pdf").status == "verified"
    output = tmp_path / "a.md"
    output.write_text(output.read_text("utf-8").replace("![99 88 77 ", "![99 88 "), "utf-8")

    assert audit_file(output, tmp_path / "a.pdf", Options())["failed_signals"] == ["number_changed"]


def test_a_chart_leaves_the_table_under_it_alone():
    book = Book()
    line_chart(book, 72, 100, 10, "Calls by month", "")
    book.prose(400, 8)
    for row, (name, amount) in enumerate(RECORDS):
        y = 245 + 12 * row
        book.page.draw_line((72, y - 9), (272, y - 9))
        book.put(72, y, name, 7)
        book.put(260 - 3.9 * len(amount), y, amount, 7)
    (chart,) = book.pictures()
    assert chart.alt == "90 80 70 60 50" and "| Dredging | 9,050 |" in book.markdown()


def test_a_plain_page_does_not_ask_the_model(monkeypatch):
    monkeypatch.setattr(regions, "regions", lambda _: pytest.fail("the layout model was asked"))
    book = Book()
    book.page.draw_rect((60, 80, 540, 300))
    book.prose(100, 12)
    assert "line11" in book.markdown()


@pytest.mark.parametrize(
    ("labels", "alt"),
    [
        ([(100, 100, "North"), (100, 130, "South"), (200, 100, "12"), (260, 130, "30")], "North: 12; South: 30"),
        ([(100, 100, "7"), (160, 100, "9"), (100, 130, "41"), (160, 130, "18")], "7 9 41 18"),
        ([(100, 100, "Grain"), (100, 110, "13%"), (200, 150, "Oil"), (200, 160, "87%")], "Grain 13%; Oil 87%"),
        (
            [(100, 130, "Storm"), (200, 130, "Calm"), (102, 80, "31"), (202, 90, "18"), (300, 60, "7")],
            "Storm; Calm; 31 18 7",
        ),
    ],
    ids=["level bars", "values alone", "a pie", "annotations"],
)
def test_a_value_is_paired_only_with_a_name(labels, alt):
    book = Book()
    for x, y, text in labels:
        book.put(x, y, text, 8)
    snapshot = book.snapshot()
    assert alt_text(build_lines(snapshot.spans, snapshot)) == alt


def statement(rows, title=""):
    book = Book()
    book.page.draw_line((68, 105 if title else 120), (480, 105 if title else 120))
    book.put(72, 116, title, font="hebo")
    for row, (indent, *cells) in enumerate(rows):
        book.page.draw_line((68, 120 + 16 * row), (480, 120 + 16 * row))
        for x, text in zip((72 + 10 * indent, 280, 320, 420), cells, strict=True):
            book.put(x, 132 + 16 * row, text)
    book.page.draw_line((68, 120 + 16 * len(rows)), (480, 120 + 16 * len(rows)))
    return book


STATEMENT = [
    (0, "Item", "", "2023", "2024"),
    (0, "Revenue", "", "900", "950"),
    (1, "Dues on cargo and on passengers", "", "600", "640"),
    (2, "Grain", "-", "120", "110"),
    (0, "Costs of dredging", "-", "300", "310"),
]


def test_a_statement_keeps_its_indents_and_its_signs():
    text = statement(STATEMENT).markdown()
    assert "| Revenue | 900 | 950 |" in text and "| &emsp;&emsp;Grain | - 120 | 110 |" in text


def test_a_title_between_a_tables_rules_stands_before_it():
    blocks = statement(STATEMENT, "Income of the harbour").read().blocks
    assert [len(table.row_heights) for table in walk(blocks) if isinstance(table, Table)] == [len(STATEMENT)]
