"""Whatever the rules and the text do, every letter comes out once and every table is a whole grid."""

import random
from collections import Counter

import pymupdf
import pytest

from pdf_to_md.core.document import PageBreak, Paragraph, Table, plain_text, walk
from pdf_to_md.pdf.page.snapshot import take_snapshot
from pdf_to_md.pdf.tables import unruled
from pdf_to_md.pdf.tables.table_joining import join_tables
from pdf_to_md.pdf.tables.table_reader import find_tables
from tests.support import drawn_tables as draw

TEXTS = ["12", "3.5", "(40)", "$", "2021", "-", "Total", "and the", "Net sales of the year", "Table 1", "a\nb", "", ""]


def scribble(page, chance, is_hancom):
    xs = sorted({72, 500, *chance.sample(range(80, 490, 6), chance.randint(0, 5))})
    ys = sorted({60, 780, *chance.sample(range(66, 250, 6), chance.randint(1, 12))})
    ruled = chance.choice([0, 0.3, 0.8, 1])
    boxes = []
    for row, top in enumerate(ys[:-1]):
        for column, left in enumerate(xs[:-1]):
            right, bottom = xs[column + 1], ys[row + 1]
            if chance.random() < 0.85:
                boxes.append(((left, top, right, bottom), chance.choice(TEXTS)))
            if chance.random() < ruled:
                draw.upright_rules(page, [left, right], top, bottom)
        if chance.random() < max(ruled, 0.4):
            draw.level_rules(page, [top, ys[row + 1]], xs)
    if is_hancom:
        draw.clipped(page, boxes)
    else:
        for (left, top, _, _), text in boxes:
            draw.write(page, left + 2, top - 4, text)


def letters(texts):
    return Counter(char for text in texts for char in text if char.isalnum())


def cell_texts(blocks):
    return [plain_text(block.inlines) for block in walk(blocks) if isinstance(block, Paragraph)]


@pytest.mark.parametrize("seed", range(40))
def test_no_letter_is_lost_and_no_grid_is_torn(seed, monkeypatch):
    monkeypatch.setattr(unruled, "regions", lambda *_, **__: [])
    chance, is_hancom = random.Random(seed), seed % 4 == 0
    pdf = draw.new_pdf(3, "Hancom PDF" if is_hancom else "")
    blocks = []
    for page in pdf:
        scribble(page, random.Random(seed) if chance.random() < 0.5 else chance, is_hancom)
    for page in pymupdf.open(stream=pdf.tobytes()):
        snapshot = take_snapshot(page)
        tables, rest, _ = find_tables(snapshot, snapshot.spans, [])
        assert letters([*cell_texts(tables), *(s.text for s in rest)]) == letters(s.text for s in snapshot.spans)
        blocks += [PageBreak(snapshot.number), *tables]
    joined = join_tables(blocks)
    assert draw.pages_in(joined) == [1, 2, 3]
    for table in (block for block in walk(joined) if isinstance(block, Table)):
        places = [
            (cell.row + row, cell.column + column)
            for cell in table.cells
            for row in range(cell.row_span)
            for column in range(cell.column_span)
        ]
        rows, columns = len(table.row_heights), len(table.column_edges) - 1
        assert sorted(places) == [(row, column) for row in range(rows) for column in range(columns)]
