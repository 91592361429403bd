"""Whatever the paragraphs look like, arranging them loses, doubles and reorders nothing."""

import random

import pytest

from pdf_to_md.core.document import (
    Cell,
    Heading,
    LineBreak,
    ListItem,
    Look,
    Math,
    Note,
    NoteRef,
    PageBreak,
    Paragraph,
    Picture,
    Table,
    Text,
    walk,
)
from pdf_to_md.core.geometry import Box
from pdf_to_md.structure.arrange import arrange
from tests.support.paragraphs import KOREAN_PROSE, PROSE

OPENINGS = "||||□ |○|- |※ |* |1. |2. |3. |가. |나. |1) |①|Ⅰ|Ⅱ. |1.1 |1.2 |A. |B. |2 |"
OPENINGS += "제1장 |제1조(목적) |제2조(정의)|제3조(범위) |붙임 1|Abstract. "
ENDINGS = ["", " ", "개요", "Methods", "목 차", "References", "Scope ..... 3", "2024. 3. 5.", PROSE * 2, KOREAN_PROSE]
ROLES = ["", "", "", "", "heading", "title", "caption", "contents", "label", "body"]


class Maker:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.count = 0

    def unique(self):
        self.count += 1
        return self.count

    def paragraph(self):
        pick = self.random.choice
        inlines = []
        for line in range(pick([1, 1, 1, 2])):
            text = pick(OPENINGS.split("|")) + pick(ENDINGS)
            at = self.random.randint(0, len(text))
            inlines += [LineBreak()] * line + [Text(text[:at], bold=pick([True, False])), Text(text[at:])]
        if self.random.random() < 0.2:
            number = self.unique()
            extra = pick([PageBreak(number), Math(f"x{number}"), NoteRef(str(number), "*")])
            inlines.insert(self.random.randint(0, len(inlines)), extra)
        look = Look(pick([0, 10, 10, 14, 20]), pick([True, False]), indent=pick([0, 10, 30]), role=pick(ROLES))
        look.level, look.centred, look.space_above = pick([0, 0, 0, 1, 9]), pick([True, False]), pick([0, 2, 20])
        top = pick([0, 12])
        return Paragraph(inlines, look, pick([None, Box(0, top, 100, top + 10)]))

    def table(self, depth):
        rows, columns = self.random.randint(1, 3), self.random.randint(1, 3)
        cells = []
        for row in range(rows):
            span = columns if self.random.random() < 0.3 else 1
            for column in range(0, columns, span):
                cells.append(Cell(row, column, self.blocks(self.random.choice([0, 0, 1, 1, 2]), depth + 1), 1, span))
        edges = tuple(sorted(self.random.uniform(0, 80) for _ in range(columns + 1)))
        return Table(cells, column_edges=edges, row_heights=tuple(self.random.choice([2, 20]) for _ in range(rows)))

    def blocks(self, count, depth=0):
        makers = [self.paragraph] * 8 + [
            lambda: PageBreak(self.unique()),
            lambda: Picture(b"%d" % self.unique(), "png"),
        ]
        if depth < 2:
            makers += [lambda: self.table(depth)] * 2 + [lambda: Note("n", "1", [self.paragraph()])]
        return [self.random.choice(makers)() for _ in range(count)]


def content(blocks):
    """Every character and object in order, but for the stop that parts a run-in heading from its text."""
    found = []
    for block in walk(blocks):
        if isinstance(block, Paragraph | Heading | ListItem):
            for inline in [Text(getattr(block, "marker", "")), *block.inlines]:
                if isinstance(inline, Text):
                    found += [character for character in inline.text if character not in " ."]
                elif not isinstance(inline, LineBreak):
                    found.append(inline)
        elif isinstance(block, PageBreak | Picture):
            found.append(block)
    return found


@pytest.mark.parametrize("seed", range(20))
def test_text_and_page_breaks_keep_their_order(seed):
    maker = Maker(seed)
    for _ in range(40):
        blocks = maker.blocks(maker.random.randint(0, 25))
        before = content(blocks)
        arranged = arrange(blocks)
        assert content(arranged) == before
        assert all(1 <= block.level <= 6 for block in arranged if isinstance(block, Heading))
        assert all(block.depth >= 0 for block in arranged if isinstance(block, ListItem))
