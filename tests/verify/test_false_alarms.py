"""Pages that are easily misjudged: each passes when it is written rightly, and still fails when it is not."""

import pytest

from tests.verify.pages import FIRST, SECOND, THIRD, flow, grid, new_pdf, paged, put, verify

BODIES = [FIRST, SECOND, THIRD]
HEADER = "Harbour Authority first quarter report"


def three_pages():
    pdf = new_pdf(3)
    for page, text in zip(pdf, BODIES, strict=True):
        flow(page, [text], top=250)
    return pdf


def ours(*pages):
    return f"<!-- native p1-{len(pages)} -->\n\n{paged(*pages)}"


@pytest.mark.parametrize(("printed", "signals"), [("2", []), ("7", ["number_changed"])])
def test_a_page_number_beside_a_note_may_be_absent_but_no_other_number(printed, signals):
    pdf, note = three_pages(), "1) Counted at the northern gate by the customs office"
    for page, number in zip(pdf, ["1", printed, "3"], strict=True):
        put(page, 540, 800, number)
    put(pdf[1], 72, 800, note)
    assert verify(ours(FIRST, f"{SECOND}\n\n{note}", THIRD), pdf).failed_signals == signals


@pytest.mark.parametrize(("height", "passes"), [(44, True), (80, False)])
def test_a_cover_may_have_its_header_a_little_out_of_place(height, passes):
    pdf = three_pages()
    for page, y in zip(pdf, [height, 51, 51], strict=True):
        put(page, 200, y, HEADER, 9)
    assert (not verify(ours(*BODIES), pdf).findings) == passes


def test_a_header_under_a_stamp_may_be_absent_but_not_the_stamp():
    pdf, stamp = three_pages(), "Received by the registry of the northern district court"
    for page in pdf:
        put(page, 200, 51, HEADER, 9)
    put(pdf[0], 20, 20, stamp, 14)
    assert not verify(ours(f"{stamp}\n\n{FIRST}", SECOND, THIRD), pdf).findings
    assert "text_lost" in verify(ours(*BODIES), pdf).failed_signals


def test_a_sigma_is_one_letter_wherever_it_stands():
    pdf = new_pdf()
    put(pdf[0], 72, 200, "집합 TΣ 의 원소")
    assert not verify(paged("집합 T<sub>Σ</sub> 의 원소"), pdf).findings


def test_letter_spacing_is_not_taken_for_spaces():
    pdf, x = new_pdf(), 72
    for letter in "PUSH CLOSURE":
        if letter != " ":
            pdf[0].insert_text((x, 200), letter, fontsize=10, fontname="cour")
        x += 4 if letter == " " else 6 if letter in "PC" else 7.5
    assert not verify(paged("PUSH CLOSURE"), pdf).findings


def test_a_header_drawn_line_by_line_is_found_in_its_own_column():
    pdf = new_pdf()
    rows = [
        ["", "Number of", "Average price"],
        ["", "outstanding", "of outstanding"],
        ["", "options, warrants", "options,"],
        ["", "and rights", "warrants and"],
        ["Plan", "", "rights"],
        ["Staff", "345", "138"],
        ["Board", "17", "96"],
    ]
    for r, row in enumerate(rows):
        for c, text in enumerate(row):
            put(pdf[0], 72 + 130 * c, 200 + 13 * r, text)
    number, price = (f"{start} of outstanding options, warrants and rights" for start in ("Number", "Average price"))
    table = "| Plan | {} | {} |\n| --- | --- | --- |\n| Staff | 345 | 138 |\n| Board | 17 | 96 |"
    assert not verify(paged(table.format(number, price)), pdf).findings
    assert "cell_moved" in verify(paged(table.format(price, number)), pdf).failed_signals


def test_a_row_like_one_far_down_the_page_before_is_no_repeated_header():
    pdf = new_pdf(3)
    rows = [[f"Pier {number}", f"Crane {number}"] for number in range(30)]
    rows[-1] = rows[24]
    for page, part in zip(pdf, (rows[:2], rows[2:28], rows[:27:-1]), strict=True):
        grid(page, part, 150)
    lines = [f"| {pier} | {crane} |" for pier, crane in rows[:28] + rows[:27:-1]]
    lines[0] += "\n| --- | --- |"
    lines[2] = lines[2].replace("Pier", "<!-- page 2 -->Pier")
    whole = [*lines[:28], lines[28].replace("Pier", "<!-- page 3 -->Pier"), lines[29]]
    short = [*lines[:28], lines[29].replace("Pier", "<!-- page 3 -->Pier")]
    assert not verify(paged("\n".join(whole)), pdf).findings
    assert verify(paged("\n".join(short)), pdf).failed_pages == [3]


def test_a_sign_may_stand_apart_from_its_figure_but_not_be_lost():
    pdf = new_pdf()
    put(pdf[0], 72, 200, "① -5")
    put(pdf[0], 300, 400, "5")
    picture = "![](files/a%20b.png)<!-- region 290,385,320,405 -->"
    assert not verify(paged(f"① - 5 {picture}"), pdf).findings
    assert verify(paged(f"① 5 {picture}"), pdf).failed_signals == ["number_changed"]


def test_marks_are_sought_in_their_own_table_where_two_tables_share_their_labels():
    def rows(first, second):
        return [["Kind", "Cost", "Value"], ["Gains", first, "-"], ["Interest", "-", second]]

    pdf, tables = new_pdf(), [rows("208", "339"), rows("99", "260")]
    for start, end in ((0, 1), (1, 3)):
        for table, top in list(zip(tables, (150, 400), strict=True))[:: 1 if start else -1]:
            grid(pdf[0], table[start:end], top + 20 * start)
    body = "\n\n".join("\n".join(f"| {' | '.join(row)} |" for row in [t[0], ["---"] * 3, *t[1:]]) for t in tables)
    assert not verify(paged(body), pdf).findings
    assert "cell_moved" in verify(paged(body.replace("| 99 | - |", "| - | 99 |")), pdf).failed_signals
