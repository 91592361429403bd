"""A tagged PDF says where its paragraphs end."""

from tests.layout.pages import Book

ROWS = ["Berth fees for vessels over ninety metres Alpha", "Pilot fees for vessels under ninety metres Beta"]


def tagged(book, paragraphs):
    """Each paragraph lists the texts that were put on the page for it, by their order."""
    pdf, page = book.pdf, book.page
    for mark, xref in enumerate(page.get_contents()):
        pdf.update_stream(xref, b"/P <</MCID %d>> BDC\n%s\nEMC\n" % (mark, pdf.xref_stream(xref)))
    root, *elements = (pdf.get_new_xref() for _ in range(len(paragraphs) + 1))
    for xref, marks in zip(elements, paragraphs, strict=True):
        pdf.update_object(xref, f"<</S/P/P {root} 0 R/Pg {page.xref} 0 R/K[{' '.join(map(str, marks))}]>>")
    owners = " ".join(f"{xref} 0 R" for xref, marks in zip(elements, paragraphs, strict=True) for _ in marks)
    kids = " ".join(f"{xref} 0 R" for xref in elements)
    pdf.update_object(root, f"<</Type/StructTreeRoot/K[{kids}]/ParentTree<</Nums[0[{owners}]]>>>>")
    pdf.xref_set_key(pdf.pdf_catalog(), "StructTreeRoot", f"{root} 0 R")
    pdf.xref_set_key(page.xref, "StructParents", "0")
    return book.markdown().split("\n\n")[1:]


def with_rows(rows):
    book = Book()
    for index, row in enumerate(rows):
        book.put(72, 200 + 13 * index, row)
    return book


def test_tags_part_rows_that_look_wrapped():
    rows = [row + " " + row for row in ROWS]
    assert len(tagged(with_rows(rows), [[0], [1]])) == 2
    assert len(tagged(with_rows(rows), [[0, 1]])) == 1


def test_tags_join_the_rows_of_a_narrow_box():
    rows = ["Harbour Master", "Office Hours"]
    assert len(tagged(with_rows(rows), [[0], [1]])) == 2
    assert [text.strip("#\n ") for text in tagged(with_rows(rows), [[0, 1]])] == ["Harbour Master Office Hours"]
