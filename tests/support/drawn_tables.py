"""Draws tables on PDF pages, and reads them back as rows of text."""

from itertools import pairwise

import pymupdf

from pdf_to_md.core.document import Heading, ListItem, PageBreak, Paragraph, Table, plain_text, walk
from pdf_to_md.pdf.page.snapshot import take_snapshot
from pdf_to_md.pdf.pdf_reader import assemble, read_page

SIZE = 10
ROW = 20
XS = (72, 200, 300, 400, 500)
PROSE = "The survey ran for two years in twelve towns, and every household was visited at least three times. "
FIGURES = [
    ["Region", "Spring", "Summer", "Autumn"],
    ["North", "1,204", "980", "77.5"],
    ["South", "310", "2,411", "12.0"],
    ["East", "95", "640", "8.25"],
    ["West", "4,002", "18", "101.3"],
]


def new_pdf(pages=1, producer="", width=595, height=842):
    pdf = pymupdf.open()
    for _ in range(pages):
        opened_by(producer, pdf.new_page(width=width, height=height))
    return pdf


def opened_by(producer, page):
    """Hancom Office starts each page with a clip of the whole sheet."""
    if "Hancom" in producer:
        page.draw_line((0, 0), (1, 1))
        _, _, width, height = page.rect
        clip = f"q\n0 {height} m {width} {height} l {width} 0 l 0 0 l h\nW* n\nQ\n"
        page.parent.update_stream(page.get_contents()[0], clip.encode())
    return page


def write(page, x, y, text, font="helv", right=False):
    """Text with its top near `y`; each further line goes under the last."""
    for number, line in enumerate(text.split("\n")):
        left = x - pymupdf.get_text_length(line, font, SIZE) if right else x
        page.insert_text((left, y + 14 + 12 * number), line, fontname=font, fontsize=SIZE)


def prose(page, rect, times=3):
    assert page.insert_textbox(rect, PROSE * times, fontsize=SIZE, align=pymupdf.TEXT_ALIGN_JUSTIFY) >= 0


def borderless(page, rows, top=100, xs=XS, right=True):
    """Returns the y of each line between rows."""
    ys = [top]
    for row in rows:
        for column, text in enumerate(row):
            flush = right and column > 0
            write(page, xs[column + 1] - 4 if flush else xs[column] + 4, ys[-1], text, right=flush)
        ys.append(ys[-1] + ROW + 12 * max(text.count("\n") for text in row))
    return ys


def in_doubt():
    """Columns of words with no rules, which the layout model is asked about."""
    pdf = new_pdf()
    rows = ["Town Road River Hill", "Seoul Wide Han Nam", "Busan Steep Nakdong Hwang", "Daegu Flat Geumho Ap"]
    borderless(pdf[0], [row.split() for row in [*rows, "Ulsan Long Taehwa Munsu"]], right=False)
    return pdf


def level_rules(page, ys, xs=XS):
    for y in ys:
        page.draw_line((xs[0], y), (xs[-1], y), width=0.5)


def upright_rules(page, xs, top, bottom):
    for x in xs:
        page.draw_line((x, top), (x, bottom), width=0.5)


def ruled(page, rows, top=100, xs=XS):
    ys = borderless(page, rows, top, xs, right=False)
    level_rules(page, ys, xs)
    upright_rules(page, xs, ys[0], ys[-1])
    return ys


def cells(rows, top=100, xs=XS):
    return [
        ((x0, top + ROW * number, x1, top + ROW * (number + 1)), text)
        for number, row in enumerate(rows)
        for (x0, x1), text in zip(pairwise(xs), row, strict=True)
    ]


def clipped(page, boxes):
    """Cells as Hancom Office writes them: each one's text inside a clip of its rectangle."""
    for (x0, y0, x1, y1), text in boxes:
        write(page, x0 + 4, y0, text or " ")
        xref, pdf = page.get_contents()[-1], page.parent
        clip = f"q {x0} {page.rect.height - y1} {x1 - x0} {y1 - y0} re W n\n".encode()
        pdf.update_stream(xref, clip + pdf.xref_stream(xref) + b"\nQ\n")


def blocks_of(pdf):
    saved = pymupdf.open(stream=pdf.tobytes())
    return assemble([read_page(take_snapshot(page)) for page in saved], saved).blocks


def tables_of(pdf):
    return [block for block in blocks_of(pdf) if isinstance(block, Table)]


def text_of(blocks):
    texts = (plain_text(block.inlines) for block in blocks if isinstance(block, Paragraph | Heading | ListItem))
    return " ".join(" ".join(texts).split())


def rows_of(table):
    rows = {}
    for cell in table.cells:
        rows.setdefault(cell.row, []).append(text_of(cell.blocks))
    return list(rows.values())


def spans_of(table):
    return {text_of(c.blocks): (c.row_span, c.column_span) for c in table.cells if c.row_span * c.column_span > 1}


def pages_in(blocks):
    found = []
    for block in walk(blocks):
        found += [part.page for part in getattr(block, "inlines", [block]) if isinstance(part, PageBreak)]
    return found
