import pytest

from pdf_to_md.core.document import Cell, Note, NoteRef, PageBreak, Paragraph, Table, Text
from pdf_to_md.core.splice import cut_at
from pdf_to_md.markdown.block_writer import write_markdown


def pieces(blocks, starts):
    return {page: write_markdown(piece, "a").text.strip() for page, piece in cut_at(blocks, starts).items()}


def words(text):
    return Paragraph([Text(text)])


def test_a_paragraph_is_cut_only_at_the_pages_asked_for_and_its_note_stays_on_its_page():
    crossing = Paragraph([Text("one"), NoteRef("n", "1"), PageBreak(2), Text("two"), PageBreak(3), Text("three")])
    blocks = [PageBreak(1), crossing, Note("n", "1", [words("note")])]
    assert pieces(blocks, {1, 3}) == {1: "one[^1]<!-- page 2 -->two\n\n[^1]: note", 3: "three"}


def test_a_table_is_cut_between_rows_and_a_merged_cell_ends_at_the_cut():
    cells = [Cell(0, 0, [words("a")], row_span=2), Cell(0, 1, [words("b")]), Cell(1, 1, [PageBreak(2), words("c")])]
    assert pieces([PageBreak(1), Table(cells)], {1, 2}) == {
        1: "| a | b |\n| --- | --- |",
        2: "|  |  |\n| --- | --- |\n|  | c |",
    }
    assert cells[0].row_span == 2


@pytest.mark.parametrize("cut", [[PageBreak(3)], [Paragraph([Text("goes"), PageBreak(3), Text("on")])]])
def test_an_endnote_stays_on_the_page_that_prints_it(cut):
    note = Note("a", "1)", [Paragraph([Text("endnote")])])
    blocks = [PageBreak(1), Paragraph([Text("claim"), NoteRef("a", "1)")]), PageBreak(2), *cut, note]
    assert cut_at(blocks, {3})[3][-1] == note
