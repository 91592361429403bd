"""The samples, and variants of them."""

import pymupdf

from tests.support.needs import ROOT

KOREAN = (ROOT / "samples/korean.pdf").read_bytes()
HWPX = (ROOT / "samples/report.hwpx").read_bytes()


def rewritten(change, **saving):
    pdf = pymupdf.open("pdf", KOREAN)
    change(pdf)
    return pdf.tobytes(**saving)


def with_photo(pdf):
    photo = pymupdf.Pixmap(pymupdf.csRGB, 60, 40, bytes(i * 7 % 251 for i in range(7200)), False)
    pdf[0].insert_image((100, 450, 280, 570), pixmap=photo)


def encrypted(**passwords):
    return rewritten(lambda pdf: None, encryption=pymupdf.PDF_ENCRYPT_AES_256, **passwords)
