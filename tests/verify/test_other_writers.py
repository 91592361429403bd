"""Markdown that was transcribed, edited, or stripped of its comments, or that is of another document."""

import random
import textwrap
from dataclasses import replace

import pytest

from pdf_to_md.markdown.block_writer import write_markdown
from pdf_to_md.markdown.foreign.parsing import read_blocks
from tests.verify.pages import (
    FIRST,
    ROWS,
    SECOND,
    TABLE,
    THIRD,
    flow,
    grid,
    new_pdf,
    paged,
    put,
    report,
    scanned,
    source_of,
    verify,
)


@pytest.mark.parametrize("row", ["| South | 960 |", "| South | 0 | 0 | 960 |"])
def test_an_uneven_row_of_a_transcript_fails_though_the_writer_fills_it(row):
    pdf, text = report()
    scan = scanned(pdf)

    def verdict(transcript):
        return verify(
            paged(write_markdown(read_blocks(transcript, 1, "transcript", {}), "a").text), scan, transcribed=[1]
        )

    assert verdict(text).findings == []
    (finding,) = verdict(text.replace("| South | 0 | 960 |", row)).findings
    assert (finding.signal, finding.quote) == ("ragged_table", row.strip("| "))


def test_the_empty_boxes_of_a_scanned_form_are_not_print():
    pdf = new_pdf()
    put(pdf[0], 100, 200, "Annex 3", size=16)
    for y in range(300, 700, 18):
        for x in range(60, 520, 30):
            pdf[0].draw_rect((x, y, x + 30, y + 18))
    assert verify(paged("# Annex 3"), scanned(pdf), transcribed=[1]).findings == []


def test_a_wrapped_paragraph_may_run_past_a_caption_into_the_next_column():
    pdf = new_pdf()
    flow(pdf[0], [FIRST], top=400, right=280)
    flow(pdf[0], ["Figure 1. The grain terminal from the north"], top=150, left=310)
    flow(pdf[0], [THIRD.lower()], top=400, left=310)
    text = textwrap.fill(f"{FIRST} {THIRD.lower()}", 60)
    assert verify(paged(f"{text}\n\nFigure 1. The grain terminal from the north"), pdf).findings == []


def test_a_note_within_a_list_does_not_make_notes_of_the_items_after_it():
    pdf = new_pdf()
    flow(pdf[0], [FIRST, SECOND, THIRD])
    put(pdf[0], 72, 700, "1 By tonnage.", size=8)
    body = "- {}[^1]\n\n    [^1]: By tonnage.\n\n    - {}\n    - {}"
    assert verify(paged(body.format(FIRST, SECOND, THIRD)), pdf).findings == []
    assert verify(paged(body.format(FIRST, THIRD, SECOND)), pdf).failed_signals == ["reading_order"]


def test_a_region_finds_its_page_without_page_comments():
    pdf = new_pdf(2)
    flow(pdf[0], [FIRST])
    put(pdf[1], 100, 320, "Tonnes 2024")
    flow(pdf[1], [SECOND], top=520)
    body = f"{FIRST}\n\n![](files/a%20b.png)<!-- region 60,300,540,500 -->\n\n{SECOND}"
    assert verify(body, pdf).findings == []


def test_like_tables_find_their_pages_without_page_comments():
    pdf = new_pdf(5)
    for page in pdf:
        grid(page, ROWS, 200 + 30 * page.number)
    assert verify("\n\n".join([TABLE] * 5), pdf).findings == []
    assert verify("\n\n".join([TABLE] * 3 + [TABLE.replace("960", "690"), TABLE]), pdf).failed_pages == [4]


def test_another_document_fails_every_page_but_an_excerpt_only_those_it_lacks():
    rng = random.Random(1)
    texts = [" ".join("".join(rng.choices("abcdefghilmnoprstu", k=6)) for _ in range(300)) for _ in range(24)]
    pdf = new_pdf(12)
    for page, text in zip(pdf, texts, strict=False):
        flow(page, [text])
    source = [replace(page, ink=None) for page in source_of(pdf)]
    assert verify(paged(*texts[12:]), source).failed_pages == list(range(1, 13))
    assert verify("\n\n".join(texts[:3]), source).failed_pages == list(range(4, 13))
