from pdf_to_md.core.document import Table
from tests.support import drawn_tables as draw
from tests.support.drawn_tables import new_pdf, rows_of, spans_of, tables_of

HANCOM = "Hancom PDF 1.3.0.550"
XS = (72, 200, 500)


def test_clips_give_borderless_merged_and_nested_cells():
    pdf = new_pdf(producer=HANCOM)
    outer = [((72, 100, 500, 120), "Plan"), ((72, 120, 200, 220), "Staff"), ((200, 120, 500, 200), "By grade")]
    inner = draw.cells([["Senior", "two"], ["Junior", "five"]], top=150, xs=(210, 300, 400))
    draw.clipped(pdf[0], [*outer, *inner, ((200, 200, 500, 220), "No change")])
    (table,) = tables_of(pdf)
    assert rows_of(table) == [["Plan"], ["Staff", "By grade"], ["No change"]]
    assert spans_of(table) == {"Plan": (1, 2), "Staff": (2, 1)}
    assert rows_of(table.cells[2].blocks[-1]) == [["Senior", "two"], ["Junior", "five"]]


def test_tables_that_nearly_touch_stay_apart():
    pdf = new_pdf(producer=HANCOM)
    first, second = [["a", "b"], ["c", "d"]], [["e", "f"], ["g", "h"]]
    draw.clipped(pdf[0], draw.cells(first, 100, XS) + draw.cells(second, 142.8, XS))
    assert [rows_of(table) for table in tables_of(pdf)] == [first, second]


def test_spaced_cells_are_one_table():
    pdf = new_pdf(producer=HANCOM)
    rows = [["a", "b"], ["c", "d"]]
    draw.clipped(pdf[0], [((x0, y0, x1 - 3, y1 - 3), text) for (x0, y0, x1, y1), text in draw.cells(rows, 200, XS)])
    assert [rows_of(table) for table in tables_of(pdf)] == [rows]


def test_a_frame_around_the_page_leaves_prose_as_prose():
    pdf = new_pdf(producer=HANCOM)
    pdf[0].draw_rect((40, 40, 555, 800))
    draw.clipped(pdf[0], [((40, 40, 555, 800), ""), *draw.cells(draw.FIGURES, 220)])
    draw.prose(pdf[0], (72, 120, 500, 200))
    blocks = draw.blocks_of(pdf)
    assert [rows_of(block) for block in blocks if isinstance(block, Table)] == [draw.FIGURES]
    assert draw.text_of(blocks) == (draw.PROSE * 3).strip()


def test_a_cell_that_runs_over_three_pages_is_whole():
    pdf = new_pdf(3, HANCOM)
    draw.clipped(pdf[0], draw.cells([["Part", "Terms"], ["Rent", "It is due monthly and"]], 740, XS))
    draw.clipped(pdf[1], [((200, 60, 500, 780), "may be paid by post or")])
    draw.upright_rules(pdf[1], XS, 60, 780)
    draw.clipped(pdf[2], [((200, 60, 500, 80), "at the desk."), *draw.cells([["Keys", "Two are given."]], 80, XS)])
    blocks = draw.blocks_of(pdf)
    assert rows_of(blocks[-1]) == [
        ["Part", "Terms"],
        ["Rent", "It is due monthly and may be paid by post or at the desk."],
        ["Keys", "Two are given."],
    ]
    assert draw.pages_in(blocks) == [1, 2, 3]


def test_a_merged_cell_goes_on_beside_new_rows():
    pdf = new_pdf(2, HANCOM)
    first = [((72, 740, 200, 780), "Fruit"), *draw.cells([["Apples", "4"], ["Pears", "7"]], 740, (200, 400, 500))]
    second = draw.cells([["Plums", "1"]], 60, (200, 400, 500)) + draw.cells(
        [["Nuts", "Pecans", "9"]], 80, (72, 200, 400, 500)
    )
    draw.clipped(pdf[0], first)
    draw.clipped(pdf[1], second)
    (table,) = tables_of(pdf)
    assert rows_of(table) == [["Fruit", "Apples", "4"], ["Pears", "7"], ["Plums", "1"], ["Nuts", "Pecans", "9"]]
    assert spans_of(table) == {"Fruit": (3, 1)}


def test_of_two_boxes_that_overlap_the_later_keeps_its_lines_whole():
    pdf = new_pdf(producer=HANCOM)
    texts = ["The small box", "The large box has a line that starts under the small one"]
    boxes = [(72, 200, 300, 260), (220, 235, 540, 400)]
    for box in boxes:
        pdf[0].draw_rect(box)
    draw.clipped(pdf[0], list(zip(boxes, texts, strict=True)))
    assert draw.text_of(draw.blocks_of(pdf)) == " ".join(texts)


def test_a_boxed_word_stays_in_its_sentence():
    pdf = new_pdf(producer=HANCOM)
    draw.write(pdf[0], 72, 100, "Compare the view of")
    draw.level_rules(pdf[0], (100, 120), (168, 200))
    draw.upright_rules(pdf[0], (168, 200), 100, 120)
    draw.clipped(pdf[0], [((168, 100, 200, 120), "Lefort")])
    draw.write(pdf[0], 201, 100, "'s school with the others.", font="tiro")
    blocks = draw.blocks_of(pdf)
    assert not any(isinstance(block, Table) for block in blocks)
    assert draw.text_of(blocks) == "Compare the view of Lefort's school with the others."
