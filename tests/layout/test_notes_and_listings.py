"""Footnotes, code and tables of contents."""

from pdf_to_md.core.document import Code, Note, NoteRef, PageBreak, Paragraph, Text
from pdf_to_md.markdown.block_writer import write_markdown
from tests.layout.pages import Book


def cite(book, y, text, mark):
    book.put(book.put(72, y, text), y - 4, mark, 6)


def test_footnotes_are_tied_to_their_marks():
    book = Book()
    cite(book, 130, "The quay covers 900 m", "2")
    cite(book, 160, "It was rebuilt after the flood.", "1")
    cite(book, 190, "It now takes deep ships.", "2")
    book.prose(220, 30)
    book.page.draw_line((72, 720), (200, 720))
    book.put(72, 735, "1 The flood came in spring.", 8)
    book.put(72, 746, "2 Up to twelve metres.", 8)
    text = book.markdown()
    assert "900 m<sup>2</sup>" in text and "flood.[^1]" in text and "ships.[^2]" in text
    assert "[^1]: The flood came in spring.\n" in text and "[^2]: Up to twelve metres." in text


def test_a_paragraph_goes_on_past_a_footnote():
    book = Book()
    cite(book, 130, "It was rebuilt after the flood.", "1")
    book.prose(160, 42, tag="first")
    book.put(72, 770, "1 The flood came in spring.", 8)
    book.turn()
    book.prose(130, 3, tag="second")
    (whole,) = [line for line in book.markdown().splitlines() if "first41" in line]
    assert "second0" in whole


def test_a_numbered_list_at_the_foot_of_a_page_is_not_notes():
    book = Book()
    book.prose(130, 40)
    book.put(72, 700, "1. Moor the ship.")
    book.put(72, 714, "2. Open the hold.")
    assert "1. Moor the ship.\n2. Open the hold." in book.markdown()


def test_code_keeps_its_indents_and_blank_lines():
    source = "def depth(tide):\n    if tide > 2:\n        return  12\n\n    return 9"
    book = Book()
    book.prose(130, 5)
    for row, line in enumerate(source.splitlines()):
        book.put(90 + 6 * (len(line) - len(line.lstrip())), 220 + 12 * row, line.lstrip(), font="cour")
    assert [block.text for block in book.read().blocks if isinstance(block, Code)] == [source]


def test_a_typewritten_letter_is_not_code():
    book = Book()
    for row in range(6):
        book.put(72, 130 + 12 * row, "we write to say that the north quay will close for the winter and", font="cour")
    assert "```" not in book.markdown()


def test_contents_have_one_entry_a_line_and_no_leaders():
    entries = [("Preface", "iv"), ("The north quay", "1"), ("Tides and depths", "17"), ("Index", "120")]
    book = Book()
    for row, (title, page) in enumerate(entries):
        x = book.put(72, 200 + 14 * row, title)
        book.put(x + 3, 200 + 14 * row, "." * int((495 - x) / 2.78))
        book.put(502, 200 + 14 * row, page)
    lines = [line.removeprefix("- ") for line in book.markdown().splitlines()[1:] if line]
    assert lines == [f"{title} {page}" for title, page in entries]


def test_a_note_that_goes_on_to_the_next_page_is_whole():
    book = Book()
    cite(book, 130, "It was rebuilt after the flood.", "1")
    book.prose(160, 30)
    book.page.draw_line((72, 720), (200, 720))
    rising = "and the water rose over the quay " * 3
    book.justify(72, 520, 735, f"1 The flood came in spring {rising}", 8)
    book.justify(72, 520, 745, f"{rising}for a day and a night until the", 8)
    book.turn()
    book.prose(130, 30, tag="second")
    book.page.draw_line((72, 700), (200, 700))
    book.put(72, 715, "wall gave way.", 8)
    (note,) = [line for line in book.markdown().splitlines() if "wall gave way" in line]
    assert note.startswith("[^1]: The flood") and note.endswith("until the wall gave way.")


def test_drawn_bullets_make_a_list():
    book = Book()
    book.prose(100, 3)
    for y, x, text in ((160, 100, "Cranes"), (175, 130, "Old ones"), (190, 100, "Ferries")):
        book.page.draw_circle((x - 9, y - 3), 1.8, fill=(0, 0, 0) if x == 100 else None, width=0.5)
        book.put(x, y, text)
    book.page.draw_rect((60, 212, 68, 220))
    book.put(72, 220, "Tick here")
    assert book.markdown().endswith("- Cranes\n  - Old ones\n- Ferries\n\nTick here\n")


def test_a_note_stays_on_its_page_when_its_paragraph_runs_on():
    mark, note = NoteRef("1:1", "1"), Note("1:1", "1", [Paragraph([Text("At low water.")])])
    blocks = [PageBreak(1), note, Paragraph([Text("The depth"), mark, Text(" is "), PageBreak(2), Text("nine.")])]
    assert "[^1]: At low water.\n\nThe depth[^1] is <!-- page 2 -->nine." in write_markdown(blocks, "").text
