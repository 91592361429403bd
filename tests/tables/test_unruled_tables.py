import pytest

from pdf_to_md.core.document import Table
from pdf_to_md.pdf.tables import unruled
from tests.support import drawn_tables as draw
from tests.support.drawn_tables import FIGURES, XS, new_pdf, rows_of, spans_of, tables_of


@pytest.fixture
def no_model(monkeypatch):
    monkeypatch.setattr(unruled, "regions", lambda *_, **__: pytest.fail("the layout model was asked"))


@pytest.mark.parametrize("right", [True, False])
@pytest.mark.parametrize("rules", [(), (0, 1, -1)])
def test_aligned_figures_between_paragraphs_are_a_table(rules, right, no_model):
    pdf = new_pdf()
    draw.prose(pdf[0], (72, 85, 500, 150))
    ys = draw.borderless(pdf[0], FIGURES, top=150, right=right)
    draw.level_rules(pdf[0], [ys[index] for index in rules])
    draw.prose(pdf[0], (72, ys[-1] + 10, 500, 400))
    blocks = draw.blocks_of(pdf)
    assert [rows_of(block) for block in blocks if isinstance(block, Table)] == [FIGURES]
    assert draw.text_of(blocks) == (draw.PROSE * 6).strip()


def test_a_title_spans_the_columns_that_its_rule_covers(no_model):
    pdf = new_pdf()
    draw.write(pdf[0], 300, 80, "Warm months")
    draw.level_rules(pdf[0], [99], (240, 398))
    ys = draw.borderless(pdf[0], FIGURES)
    draw.level_rules(pdf[0], [80, ys[1], ys[-1]])
    (table,) = tables_of(pdf)
    assert rows_of(table) == [["Region", "Warm months", "Autumn"], ["Spring", "Summer"], *FIGURES[1:]]
    assert spans_of(table) == {"Region": (2, 1), "Warm months": (1, 2), "Autumn": (2, 1)}
    assert table.header_rows == 2


def test_currency_signs_and_brackets_stay_with_their_numbers(no_model):
    pdf = new_pdf()
    rows = [["", "2023", "2024"], ["Sales", "1,204", "980"], ["Costs", "(310)", "(2,411)"], ["Net", "894", "(1,431)"]]
    ys = draw.borderless(pdf[0], rows)
    for y in (ys[1], ys[3]):
        for x in XS[1:3]:
            draw.write(pdf[0], x + 2, y, "$")
    found = [[text.replace(" ", "") for text in row] for row in rows_of(tables_of(pdf)[0])]
    assert found == [rows[0], ["Sales", "$1,204", "$980"], rows[2], ["Net", "$894", "$(1,431)"]]


def test_a_wrapped_label_is_one_row_and_the_title_of_a_group_its_own(no_model):
    pdf = new_pdf()
    rows = [*FIGURES[:3], ["Islands:", "", "", ""], ["Outer isles and\nthe far coast", "5", "6", "7"], FIGURES[4]]
    draw.borderless(pdf[0], rows)
    assert rows_of(tables_of(pdf)[0]) == [[text.replace("\n", " ") for text in row] for row in rows]


def test_wrapped_cells_of_words_between_three_rules(no_model):
    pdf, xs = new_pdf(), (72, 170, 330, 500)
    rows = [
        ["Step", "What happens", "Who decides"],
        ["Intake", "The clerk reads the form and\nstamps each of its pages", "Front office"],
        ["Review", "Two readers score it", "The panel that sits in the\nfirst week of the month"],
        ["Award", "A letter goes out", "Director"],
    ]
    ys = draw.borderless(pdf[0], rows, xs=xs, right=False)
    draw.level_rules(pdf[0], [ys[0], ys[1], ys[-1]], xs)
    assert rows_of(tables_of(pdf)[0]) == [[text.replace("\n", " ") for text in row] for row in rows]


def test_a_second_header_starts_a_second_table(no_model):
    pdf = new_pdf()
    other = [["Crop", "Sown", "Reaped", "Sold"], ["Rye", "40", "31", "9"], ["Oats", "12", "11", "2"]]
    draw.borderless(pdf[0], other, top=draw.borderless(pdf[0], FIGURES)[-1] + 10)
    assert [rows_of(table) for table in tables_of(pdf)] == [FIGURES, other]


def test_leaders_between_label_and_figures_are_left_out(no_model):
    pdf = new_pdf()
    draw.borderless(pdf[0], [FIGURES[0], *([row[0] + " " + "." * 30, *row[1:]] for row in FIGURES[1:])])
    assert rows_of(tables_of(pdf)[0]) == FIGURES


def test_a_table_in_one_column_leaves_the_prose_beside_it_alone():
    pdf = new_pdf()
    draw.prose(pdf[0], (50, 80, 285, 700), 16)
    draw.prose(pdf[0], (310, 80, 545, 200), 4)
    ys = draw.borderless(pdf[0], FIGURES, top=200, xs=(310, 380, 435, 490, 545))
    draw.prose(pdf[0], (310, ys[-1] + 20, 545, 700), 6)
    assert [rows_of(table) for table in tables_of(pdf)] == [FIGURES]


def contents(page):
    titles = ["Preface", "The first survey", "Methods", "What the towns said", "Index"]
    draw.borderless(page, [[title, str(3 + 9 * number)] for number, title in enumerate(titles)], xs=(72, 400, 500))


def columns_of_prose(page):
    draw.level_rules(page, [70, 500], (50, 545))
    draw.prose(page, (50, 80, 285, 500), 10)
    draw.prose(page, (310, 80, 545, 500), 10)


def numbered_list(page):
    items = ["Open the lid", "Pour in the water", "Wait for the light", "Serve"]
    draw.borderless(page, [[f"{n}.", item] for n, item in enumerate(items, 1)], xs=(72, 100, 500), right=False)


def listing(page):
    draw.prose(page, (72, 60, 500, 200), 6)
    for number, name in enumerate(["width ", "height", "depth ", "weight"]):
        draw.write(page, 72, 200 + 12 * number, f"{name}    {number * 7 % 5}     {number * 3 % 4}", font="cour")


def chart(page):
    draw.level_rules(page, range(100, 300, 40), (100, 470))
    for number in range(5):
        draw.write(page, 95, 90 + 40 * number, str(80 - 20 * number), right=True)
        draw.write(page, 475, 90 + 40 * number, str(8 - 2 * number))
        page.draw_rect((120 + 70 * number, 230 - 25 * number, 150 + 70 * number, 260), fill=(0.2, 0.4, 0.8))
        draw.write(page, 125 + 70 * number, 262, str(2020 + number))
    page.draw_polyline([(135 + 70 * number, 120 + 37 * (number % 3)) for number in range(5)])


@pytest.mark.parametrize("lookalike", [contents, columns_of_prose, numbered_list, listing, chart])
def test_what_only_lines_up_is_not_a_table(lookalike, no_model):
    pdf = new_pdf()
    lookalike(pdf[0])
    assert tables_of(pdf) == []


def test_a_chronology_is_a_table(no_model):
    pdf = new_pdf()
    rows = [
        [f"199{n}.0{n}.15", f"The {name} is opened"] for n, name in enumerate(["quay", "new lock", "yard", "mole"], 1)
    ]
    draw.borderless(pdf[0], rows, xs=(72, 160, 400), right=False)
    assert [rows_of(table) for table in tables_of(pdf)] == [rows]
