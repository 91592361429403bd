"""Each gate against a PDF: what it must catch, and the honest differences that it must let pass."""

import pytest

from tests.verify.pages import FIRST, SECOND, TABLE, THIRD, flow, grid, new_pdf, paged, put, report, source_of, verify

PDF, GOOD = report()
SOURCE = source_of(PDF)
HTML = (
    "<table>\n<tr><th>Port</th><th>Ships</th><th>Tonnes</th></tr>\n<tr><td>North</td><td>14</td><td>0</td></tr>\n"
    "<tr><td>South</td><td>0</td><td>960</td></tr>\n<tr><td>East</td><td>27</td><td>0</td></tr>\n</table>"
)


@pytest.mark.parametrize(
    ("old", "new", "signal", "quoted"),
    [
        (THIRD, "", "text_lost", "Next autumn"),
        (", and the work let larger vessels", "", "text_lost", "larger vessels"),
        ("| East | 27 | 0 |", "", "text_lost", "East"),
        ("northern", "southern", "text_lost", "northern"),
        ("4,870", "4,370", "number_changed", "4,870"),
        ("4,870", "4,780", "number_changed", "4,870"),
        ("4,870", "4.870", "number_changed", "4.870"),
        ("12.5%", "125%", "number_changed", "12.5%"),
        ("12.5%", "1.25%", "number_changed", "12.5%"),
        ("12.5%", "12.5", "number_changed", "12.5%"),
        ("-3.2", "3.2", "number_changed", "-3.2"),
        ("| 960", "| -960", "number_changed", "-960"),
        (THIRD, f"{THIRD}\n\n{THIRD}", "text_doubled", "Next autumn"),
        (THIRD, f"{THIRD} Experts welcomed this.", "text_invented", "Experts welcomed"),
        (THIRD, THIRD.replace(" ", ""), "word_spacing", "Nextautumn"),
        (THIRD, THIRD.replace(" ", ""), "long_token_ratio", "Nextautumn"),
        (THIRD, " ".join(THIRD), "word_spacing", "N e x t"),
        (f"{SECOND}\n\n{THIRD}", f"{THIRD}\n\n{SECOND}", "reading_order", "Cargo rose"),
        ("| 0 | 960", "| 960 | 0", "cell_moved", "960"),
        ("14 | 0 |\n| South | 0 |", "0 | 0 |\n| South | 14 |", "cell_moved", "14"),
        ("| 27 | 0 |", "| 27 0 |", "ragged_table", "East"),
        (TABLE, HTML.replace("<td>27</td>", "<td>27</td><td></td>"), "ragged_table", "East"),
        (TABLE, HTML.replace("</table>", ""), "ragged_table", "table"),
        (THIRD, f"{THIRD}\n\n![](files/gone.png)", "dead_picture", "gone.png"),
        (THIRD, "\ufffd" * 140, "valid_char_ratio", "\ufffd"),
        (GOOD, FIRST[:40], "reference_length_ratio", "harbour"),
    ],
)
@pytest.mark.parametrize("comments", [True, False])
def test_a_fault_is_named_and_quoted(old, new, signal, quoted, comments):
    body = GOOD.replace(old, new)
    findings = {finding.signal: finding for finding in verify(paged(body) if comments else body, SOURCE).findings}
    assert findings[signal].page == 1
    assert quoted in findings[signal].quote


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (TABLE, HTML),
        (TABLE, TABLE.replace("| ", "").replace(" |\n", "\n").replace(" ", "|").replace("---|---|---", "-|-|-")[:-2]),
        ("harbour authority", "**harbour** <i>authority</i>"),
        ("grain terminal", "[grain terminal](https://example.org/a_(b) 'title')"),
        ("-3.2%", "**\u22123.2**%"),
        ("-3.2%", "$-3.2\\%$"),
        ("first", "\ufb01rst"),
        ("Cargo rose", "- CARGO&nbsp;rose"),
        ("Next autumn the", "> Next autumn\n> the"),
        ("Next autumn", "1. Next autumn"),
        (THIRD, f"{THIRD}\n\n![a crane](files/a%20b.png) <img src='https://example.org/b.png'>"),
        (THIRD, f"<!-- checked\nby me -->\n\n{THIRD}"),
    ],
)
def test_another_spelling_of_the_same_text_passes(old, new):
    assert verify(GOOD.replace(old, new), SOURCE).findings == []


def test_a_finding_boxes_just_the_changed_number():
    (finding,) = verify(GOOD.replace("4,870", "4.870"), SOURCE).findings
    (printed,) = PDF[0].search_for("4,870")
    assert finding.boxes and all(abs(box.x0 - printed.x0) < 2 and abs(box.x1 - printed.x1) < 2 for box in finding.boxes)


def test_a_power_must_not_run_into_its_base():
    pdf = new_pdf()
    put(pdf[0], 72, flow(pdf[0], [FIRST]) + 20, "10")
    put(pdf[0], 84.3, pdf[0].search_for("10")[0].y0 + 7, "3", size=7)
    assert verify(f"{FIRST}\n\n10<sup>3</sup>", pdf).findings == []
    assert verify(f"{FIRST}\n\n$10^{{3}}$", pdf).findings == []
    assert verify(f"{FIRST}\n\n103", pdf).failed_signals == ["number_changed"]


def test_columns_are_read_down_whatever_order_they_are_drawn_in():
    pdf = new_pdf()
    flow(pdf[0], [THIRD], left=310)
    flow(pdf[0], [FIRST], right=280)
    assert verify(f"{FIRST}\n\n{THIRD}", pdf).findings == []
    assert verify(f"{THIRD}\n\n{FIRST}", pdf).failed_signals == ["reading_order"]
    lines = sorted(source_of(pdf)[0].pieces, key=lambda piece: (round(piece.box.y0), piece.box.x0))
    assert "reading_order" in verify(" ".join(piece.text for piece in lines), pdf).failed_signals


def test_a_long_line_counts_only_where_it_swallowed_breaks():
    pdf = new_pdf()
    lines = ["Berths", FIRST[:79], "Cranes", SECOND[:75], "Sheds", THIRD[:78], "Rails", FIRST[80:]]
    flow(pdf[0], lines)
    assert verify("\n\n".join(lines), pdf).findings == []
    assert verify(" ".join(lines), pdf).failed_signals == ["line_length_p99"]
    prose = new_pdf()
    flow(prose[0], [f"{FIRST} {SECOND} {THIRD}"])
    assert verify(f"{FIRST} {SECOND} {THIRD}", prose).findings == []


def test_korean_spacing_is_judged_within_lines_and_not_in_spaced_titles():
    pdf = new_pdf()
    text = "올해 항만 물동량은 지난해보다 크게 늘었고 여객 수송은 조금 줄었다"
    put(pdf[0], 200, 150, "사 업 개 요", size=16)
    put(pdf[0], 72, 200, text)
    assert verify(f"# 사업개요\n\n{text}", pdf).findings == []
    assert "word_spacing" in verify(f"# 사업개요\n\n{text.replace(' ', '')}", pdf).failed_signals


def test_equal_values_are_taken_for_the_copy_that_fits():
    pdf = new_pdf()
    rows = [["Port", "Ships", "Tonnes"], ["North", "6.0", "60"], ["South", "60", "6.0"], ["East", "60", "60"]]
    for column in (2, 1, 0):
        for row, values in enumerate(rows):
            put(pdf[0], 72 + 120 * column, 200 + 20 * row, values[column])
    table = "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["-"] * 3, *rows[1:]])
    assert verify(table, pdf).findings == []
    assert verify(table.replace("| 6.0 | 60", "| 60 | 6.0"), pdf).failed_pages == [1]


def test_text_may_cross_a_page_comment_only_with_its_block():
    pdf = new_pdf(2)
    flow(pdf[0], [FIRST, SECOND[:60]])
    put(pdf[0], 72, 700, "1 Figures are from the yearly return.", size=8)
    flow(pdf[1], [SECOND[60:], THIRD])
    note = "[^1]: Figures are from the yearly return."
    crossing = f"<!-- page 1 -->\n\n{FIRST}[^1]\n\n{SECOND[:60]}<!-- page 2 -->{SECOND[60:]}\n\n{note}\n\n{THIRD}"
    assert verify(crossing, pdf).findings == []
    strayed = paged(f"{SECOND[:60]}\n\n{note}", f"{FIRST}\n\n{SECOND[60:]}\n\n{THIRD}")
    assert verify(strayed, pdf).failed_signals == ["reading_order"]


def test_the_rest_of_a_split_row_may_stand_before_the_comment():
    pdf = new_pdf(2)
    grid(pdf[0], [["Port", "Remark"], ["North", "closed for"]], 600)
    grid(pdf[1], [["", "dredging"], ["South", "open all year"]], 150)
    table = "| Port | Remark |\n|-|-|\n| North | closed for dredging |\n| <!-- page 2 -->South | open all year |"
    assert verify(paged(table), pdf).findings == []


@pytest.mark.parametrize("omit", ["its text", "its comment too", "every comment"])
def test_one_omitted_page_of_five_hundred_is_named(omit, five_hundred_pages):
    source, lines = five_hundred_pages
    parts = [
        (f"<!-- page {number} -->\n\n" if omit == "its text" or omit == "its comment too" and number != 317 else "")
        + (line if number != 317 else "")
        for number, line in enumerate(lines, 1)
    ]
    assert verify("\n\n".join(parts), source).failed_pages == [317]


@pytest.fixture(scope="module")
def five_hundred_pages():
    pdf = new_pdf(500)
    lines = [f"This is line number {number} of the register, and it stands alone on its page." for number in range(500)]
    for page, line in zip(pdf, lines, strict=True):
        put(page, 72, 300, line)
    return source_of(pdf), lines


def test_only_the_given_pages_are_checked():
    pdf = new_pdf(3)
    for page, text in zip(pdf, [FIRST, SECOND, THIRD], strict=True):
        flow(page, [text])
    source = source_of(pdf)
    body = paged(FIRST, "[Page 2 is not converted yet]", THIRD)
    assert verify(body, [source[0], source[2]]).findings == []
    assert verify(body, source).failed_pages == [2]
