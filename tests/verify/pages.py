"""Generated PDFs for the verifier's tests. The Markdown is written by each test, so that no reader is involved."""

import pymupdf

from pdf_to_md.observe.page_observation import observe_page
from pdf_to_md.pdf.page.snapshot import take_snapshot
from pdf_to_md.verify.audit import verify_pdf
from pdf_to_md.verify.pdf.raw_page import pdf_source_page

FIRST = (
    "The harbour authority dredged the northern channel during the spring, and the work let larger vessels "
    "reach the grain terminal for the first time in many years."
)
SECOND = (
    "Cargo rose by 12.5% to 4,870 tonnes, while passenger traffic changed by -3.2% against a year in which "
    "the ferry had run without a break."
)
THIRD = (
    "Next autumn the council will decide whether a second crane is worth its price, or whether the old one "
    "can be kept in service for another decade."
)
ROWS = [["Port", "Ships", "Tonnes"], ["North", "14", "0"], ["South", "0", "960"], ["East", "27", "0"]]
TABLE = "| Port | Ships | Tonnes |\n| --- | --- | --- |\n" + "\n".join(f"| {' | '.join(row)} |" for row in ROWS[1:])


def new_pdf(pages=1):
    pdf = pymupdf.open()
    for _ in range(pages):
        pdf.new_page()
    return pdf


def put(page, x, y, text, size=11, **paint):
    page.insert_text((x, y), text, fontsize=size, fontname="helv" if text.isascii() else "korea", **paint)


def flow(page, paragraphs, top=150, left=72, right=520):
    """Returns the height at which the next paragraph would start."""
    for text in paragraphs:
        room = page.insert_textbox(
            (left, top, right, 760), text, fontsize=11, fontname="helv" if text.isascii() else "korea"
        )
        assert room >= 0
        top = 760 - room + 12
    return top


def grid(page, rows, top):
    for r, row in enumerate(rows):
        for c, text in enumerate(row):
            page.draw_rect((72 + 120 * c, top + 20 * r, 192 + 120 * c, top + 20 * r + 20), width=0.5)
            put(page, 78 + 120 * c, top + 20 * r + 14, text)


def report():
    pdf = new_pdf()
    grid(pdf[0], ROWS, flow(pdf[0], [FIRST, SECOND, THIRD]))
    return pdf, "\n\n".join([FIRST, SECOND, THIRD, TABLE])


def scanned(pdf):
    scan = new_pdf(len(pdf))
    for page, original in zip(scan, pdf, strict=True):
        page.insert_image(page.rect, pixmap=original.get_pixmap(dpi=110, colorspace=pymupdf.csGRAY))
    return scan


def source_of(pdf):
    reopened = pymupdf.open("pdf", pdf.tobytes())
    return [pdf_source_page(snapshot, observe_page(snapshot)) for snapshot in map(take_snapshot, reopened)]


def verify(body, pdf, **options):
    source = pdf if isinstance(pdf, list) else source_of(pdf)
    return verify_pdf(body, source, picture_exists={"files/a b.png"}.__contains__, **options)


def paged(*pages):
    return "\n\n".join(f"<!-- page {number} -->\n\n{text}" for number, text in enumerate(pages, 1))


def reasons(verdict):
    return {(notice.page, notice.kind) for notice in verdict.left_out}
