"""Which of MuPDF's warnings mean that content is lost."""

import zlib

import pymupdf
import pytest

from pdf_to_md.pdf.engine.pdf_file import ENDS_EARLY, Damage

CONTENT = b"".join(b"BT /helv 11 Tf 72 %d Td (Line %d) Tj ET\n" % (700 - 14 * n, n) for n in range(40))


@pytest.mark.parametrize(("missing", "lost"), [(2, False), (4, False), (60, True)])
def test_a_stream_that_lacks_only_its_checksum_has_lost_nothing(missing, lost):
    pdf = pymupdf.open()
    pdf.new_page().insert_text((72, 72), "Line")
    (xref,) = pdf[0].get_contents()
    pdf.update_stream(xref, zlib.compress(CONTENT)[:-missing], compress=False)
    pdf.xref_set_key(xref, "Filter", "/FlateDecode")
    pdf = pymupdf.open("pdf", pdf.tobytes())
    pymupdf.TOOLS.reset_mupdf_warnings()
    assert ("Line 39" not in pdf[0].get_text()) == lost
    warnings = pymupdf.TOOLS.mupdf_warnings()
    assert ENDS_EARLY in warnings
    assert bool(Damage(pdf).named_in(warnings)) == lost


def test_a_warning_that_no_stream_explains_stands():
    assert Damage(pymupdf.open()).named_in(ENDS_EARLY) == ENDS_EARLY
