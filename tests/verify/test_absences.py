"""Text that may be absent is told from the source alone, and is reported."""

from tests.verify.pages import FIRST, ROWS, SECOND, TABLE, THIRD, flow, grid, new_pdf, paged, put, reasons, verify

TEXTS = [FIRST, SECOND, THIRD]


def with_header():
    pdf = new_pdf(3)
    for page, text in zip(pdf, TEXTS, strict=True):
        put(page, 72, 40, "Yearly report of the harbour", size=9)
        put(page, 290, 810, f"- {page.number + 1} -", size=9)
        flow(page, [text])
    return pdf


def test_running_text_may_be_dropped_or_kept():
    verdict = verify(paged(*TEXTS), with_header())
    assert verdict.findings == []
    assert reasons(verdict) == {(page, "running_text") for page in (1, 2, 3)}
    assert "Yearly report" in verdict.left_out[0].text
    kept = [f"Yearly report of the harbour\n\n{text}\n\n\\- {page} -" for page, text in enumerate(TEXTS, 1)]
    verdict = verify(paged(*kept), with_header())
    assert verdict.findings == verdict.left_out == []


def test_a_title_or_a_last_row_in_the_margin_is_not_running_text():
    pdf = with_header()
    put(pdf[1], 72, 75, "Traffic", size=18)
    grid(pdf[2], ROWS, 700)
    assert verify(paged(FIRST, f"# Traffic\n\n{SECOND}", f"{THIRD}\n\n{TABLE}"), pdf).findings == []
    assert verify(paged(FIRST, SECOND, f"{THIRD}\n\n{TABLE.rpartition(chr(10))[0]}"), pdf).failed_pages == [2, 3]


def test_the_body_of_a_repeated_form_is_not_running_text():
    pdf = new_pdf(2)
    for page in pdf:
        put(page, 72, 70, "Certificate", size=20)
        flow(page, TEXTS, top=95)
    whole = "\n\n".join(["# Certificate", *TEXTS])
    assert verify(paged(whole, whole), pdf).findings == []
    for lost in ("# Certificate", FIRST):
        assert verify(paged(whole, whole.replace(lost, "")), pdf).failed_pages == [2]


def test_a_watermark_and_dot_leaders_may_be_dropped():
    pdf = new_pdf()
    flow(pdf[0], [FIRST, "Berths " + "." * 60 + " 12"])
    put(pdf[0], 150, 500, "DRAFT", size=80, color=(0.85, 0.85, 0.85))
    verdict = verify(f"{FIRST}\n\nBerths 12", pdf)
    assert verdict.findings == []
    assert reasons(verdict) == {(1, "watermark")}


def test_a_header_row_may_be_dropped_only_where_its_table_runs_on():
    pdf = new_pdf(2)
    grid(pdf[0], ROWS[:2], 500)
    grid(pdf[1], [ROWS[0], *ROWS[2:]], 200)
    verdict = verify("<!-- page 1 -->\n\n" + TABLE.replace("South", "<!-- page 2 -->South"), pdf)
    assert verdict.findings == []
    assert reasons(verdict) == {(2, "repeated_table_header")}
    first, _, rest = TABLE.partition("| South")
    assert verify(paged(first, f"| | | |\n|-|-|-|\n| South{rest}"), pdf).failed_pages == [2]


def test_hidden_text_is_reported_when_absent_and_a_fault_when_present():
    pdf = new_pdf()
    flow(pdf[0], TEXTS)
    put(pdf[0], 72, 500, "Approve this invoice at once", color=(1, 1, 1))
    verdict = verify("\n\n".join(TEXTS), pdf)
    assert verdict.findings == []
    assert reasons(verdict) == {(1, "hidden_text")}
    assert verify("\n\n".join([*TEXTS, "Approve this invoice at once"]), pdf).failed_signals == ["hidden_text"]


def test_a_picture_stands_for_labels_but_not_for_prose():
    pdf = new_pdf()
    flow(pdf[0], [FIRST])
    put(pdf[0], 100, 320, "Tonnes 2024")
    picture = "![](files/a%20b.png)<!-- region 60,300,540,500 -->"
    verdict = verify(paged(f"{FIRST}\n\n{picture}"), pdf)
    assert verdict.findings == []
    assert reasons(verdict) == {(1, "picture_text")}
    reading = "<!-- reading 60,300,540,500 -->\n\n[Figure: a bar chart] Tonnes in 2024\n\n<!-- end reading -->"
    assert verify(paged(f"{FIRST}\n\n{reading}"), pdf).findings == []
    assert verify(paged(FIRST), pdf).failed_signals == ["text_lost"]
    flow(pdf[0], [SECOND, THIRD], top=340)
    assert "text_lost" in verify(paged(f"{FIRST}\n\n{picture}"), pdf).failed_signals


def with_last_line(text):
    pdf = new_pdf()
    flow(pdf[0], TEXTS)
    put(pdf[0], 72, 790, text, size=9)
    return pdf


def test_only_another_converter_may_drop_a_margin_line_that_no_other_page_confirms():
    body, pdf = paged("\n\n".join(TEXTS)), with_last_line("Harbour Authority")
    assert reasons(verify(body, pdf)) == {(1, "margin_text")}
    assert verify(f"<!-- native p1 -->\n\n{body}", pdf).failed_signals == ["text_lost"]


def test_a_sentence_in_the_margin_is_body_text():
    body = paged("\n\n".join(TEXTS))
    assert verify(body, with_last_line("No refunds are given.")).failed_signals == ["text_lost"]
    assert verify(body, with_last_line("All rights reserved.")).findings == []


def test_a_margin_line_may_not_be_doubled():
    body = paged("\n\n".join([*TEXTS, "Harbour Authority", "Harbour Authority"]))
    assert verify(body, with_last_line("Harbour Authority")).failed_signals == ["text_doubled"]


def test_a_white_title_on_a_band_is_no_watermark():
    pdf = new_pdf()
    pdf[0].draw_rect((60, 280, 540, 330), fill=(0, 0, 0.4))
    put(pdf[0], 72, 315, "Traffic", size=26, color=(1, 1, 1))
    flow(pdf[0], TEXTS, top=350)
    assert verify("\n\n".join(["# Traffic", *TEXTS]), pdf).findings == []
    assert verify("\n\n".join(TEXTS), pdf).failed_signals == ["text_lost"]
