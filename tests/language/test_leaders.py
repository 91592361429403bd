import pytest

from pdf_to_md.core.document import Cell, Paragraph, Table, Text, plain_text
from pdf_to_md.language.leaders import is_contents_entry
from pdf_to_md.pdf.layout.listings import drop_leaders


@pytest.mark.parametrize("text", ["개요 ······ 3", "Preface . . . . . iv", "부록……12", "Wiring ------ A-3"])
def test_a_leader_and_a_page_make_an_entry(text):
    assert is_contents_entry(text)


@pytest.mark.parametrize("text", ["-r--------", "제2항 ----------------", "Wait... 3", "Name ________"])
def test_signs_that_lead_to_no_page_stay_in_their_cell(text):
    paragraph = Paragraph([Text(text)])
    drop_leaders(Table([Cell(0, 0, [paragraph])]))
    assert plain_text(paragraph.inlines) == text
