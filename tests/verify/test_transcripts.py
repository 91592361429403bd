"""Pages that were read from their image: invented, repeated and "corrected" text must not pass unseen."""

import pymupdf
import pytest

from tests.verify.pages import FIRST, SECOND, THIRD, flow, new_pdf, paged, put, scanned, source_of, verify

TYPO = "The causal vistor signed the from at the gate, and then the clerk"
ROWS = [f"Locker {number} is rented until the end of March." for number in range(101, 131)]
LINES = [FIRST, *ROWS, TYPO]
TRANSCRIPT = "\n\n".join(LINES)


def typed():
    pdf = new_pdf()
    flow(pdf[0], ["\n".join(LINES)], top=110)
    return pdf


TYPED, SCAN = source_of(typed()), source_of(scanned(typed()))


@pytest.mark.parametrize(
    ("old", "new", "signal"),
    [
        ("causal vistor", "casual visitor", "text_invented"),
        ("the from", "the form", "text_lost"),
        ("then the clerk", "then the clerk let him in.", "text_invented"),
        (ROWS[17] + "\n\n", "", "text_lost"),
        (ROWS[17], ROWS[16], "number_changed"),
        (ROWS[17], f"{ROWS[17]}\n\n{ROWS[17]}", "text_doubled"),
    ],
)
def test_a_transcript_is_held_to_a_sound_layer(old, new, signal):
    verdict = verify(paged(TRANSCRIPT), TYPED, transcribed=[1])
    assert verdict.findings == verdict.uncompared_pages == []
    assert signal in verify(paged(TRANSCRIPT.replace(old, new)), TYPED, transcribed=[1]).failed_signals


def test_the_draft_is_the_sound_layer_in_lines():
    assert ROWS[3] in TYPED[0].text.splitlines()
    assert SCAN[0].text == ""


def test_a_faithful_transcript_of_a_scan_passes_as_uncompared():
    verdict = verify(paged(TRANSCRIPT), SCAN, transcribed=[1])
    assert verdict.findings == []
    assert verdict.uncompared_pages == [1]


@pytest.mark.parametrize(
    ("text", "signal"),
    [
        (FIRST, "reference_length_ratio"),
        ("[Blank page]", "reference_length_ratio"),
        ("[Figure: a list of lockers]", "reference_length_ratio"),
        (TRANSCRIPT[:520].rstrip(" ."), "transcript_cut_off"),
        (TRANSCRIPT[:1000] + "\n\n[remaining rows omitted for brevity]", "transcript_cut_off"),
        (TRANSCRIPT + "\n\n<table><tr><td>Locker", "transcript_cut_off"),
        (TRANSCRIPT + " and then the clerk" * 20, "transcript_loop"),
        ("I'm sorry, but I can't transcribe this document.", "transcript_refused"),
        ("죄송하지만 이 이미지는 전사할 수 없습니다.", "transcript_refused"),
        ("[Content filtered - see PDF page 1]", "transcript_refused"),
    ],
)
def test_a_bad_transcript_of_a_scan_fails(text, signal):
    assert signal in verify(paged(text), SCAN, transcribed=[1]).failed_signals


def test_a_nearly_blank_scan_takes_a_few_words_but_not_a_page_of_them():
    pdf = new_pdf()
    put(pdf[0], 220, 400, "Part Two: Harbours", size=14)
    source = source_of(scanned(pdf))
    assert verify(paged("# Part Two: Harbours"), source, transcribed=[1]).findings == []
    assert verify(paged(TRANSCRIPT), source, transcribed=[1]).failed_signals == ["text_invented"]


def test_a_scan_on_its_side_is_measured_alike():
    sideways = scanned(typed())
    sideways[0].set_rotation(90)
    assert source_of(sideways)[0].ink.letters == pytest.approx(SCAN[0].ink.letters, rel=0.1)


@pytest.mark.parametrize("body", ["", "![](files/a%20b.png)", "Received by the registry"])
def test_a_scan_that_nobody_transcribed_fails(body):
    pdf = scanned(typed())
    put(pdf[0], 72, 40, "Received by the registry")
    assert verify(paged(body), pdf).failed_pages == [1]


def test_a_copy_of_an_unsound_layer_fails_though_it_is_long_enough():
    pdf = scanned(typed())
    junk = "\n".join("".join(chr(ord(c) + 1) if "a" <= c < "z" else c for c in row) for row in ROWS)
    pdf[0].insert_textbox((72, 110, 520, 760), junk, render_mode=3)
    assert verify(paged(junk), pdf).failed_signals == ["unsound_text"]
    assert verify(paged(TRANSCRIPT), pdf).findings == []


def test_without_comments_text_between_sound_pages_is_the_scan_s():
    pdf = new_pdf(2)
    flow(pdf[0], [SECOND])
    flow(pdf[1], [THIRD])
    pdf.insert_pdf(scanned(typed()), start_at=1)
    source = source_of(pdf)
    verdict = verify(f"{SECOND}\n\n{TRANSCRIPT}\n\n{THIRD}", source)
    assert (verdict.findings, verdict.uncompared_pages) == ([], [2])
    assert verify(f"{SECOND}\n\n{THIRD}", source).failed_pages == [2]


def test_words_read_from_a_picture_on_a_sound_page_are_uncompared():
    pdf = new_pdf()
    flow(pdf[0], [FIRST, SECOND])
    pdf[0].insert_image((72, 400, 200, 500), pixmap=pymupdf.Pixmap(pymupdf.csGRAY, (0, 0, 8, 8)))
    body = paged(f"{FIRST}\n\n{SECOND}\n\n[Figure: a sign]\n\nNo mooring")
    verdict = verify(body, pdf, transcribed=[1])
    assert (verdict.findings, verdict.uncompared_pages) == ([], [1])
    assert verify(body, pdf).failed_signals == ["text_invented"]
    assert verify(body + " no mooring" * 30, pdf, transcribed=[1]).failed_signals == ["transcript_loop"]
