"""Cells that hold only a mark, such as ○, × or a dash. Alignment pairs letters, so it cannot see them."""

import re
from collections import Counter, defaultdict
from functools import cache

from pdf_to_md.verify.comparison import Comparison

# Folded text to one spelling of each mark. A transcript writes ☑ or ☐ for any check box.
SPELLINGS = {"○": "◯⭕◦", "×": "✕✖✗✘☓╳❌", "☑": "✓✔√■▣☒", "☐": "□", "-": "─"}
ONE_SPELLING = str.maketrans({other: mark for mark, others in SPELLINGS.items() for other in others})
MARK = re.compile("[-○●◎×△▲▽▼☑☐◇◆☆★↑↓+]")
MARKUP = "*~ \x01"


@cache
def mark_of(folded: str) -> str:
    """The mark that a text without letters consists of, if it does."""
    text = folded.strip(MARKUP).translate(ONE_SPELLING)
    return text if MARK.fullmatch(text) else ""


def marks_in(folded: str) -> Counter[str]:
    return Counter(MARK.findall(folded.translate(ONE_SPELLING)))


def marked_cells(comparison: Comparison) -> dict[int, list[tuple[int, str]]]:
    """By table: each unit that is just a mark, with that mark."""
    tables: dict[int, list[tuple[int, str]]] = defaultdict(list)
    output = comparison.output
    for index in [index for index, key in enumerate(output.keys) if not key]:
        unit = comparison.units[index]
        if unit.place and not unit.read and (mark := mark_of(output.texts[index])):
            tables[unit.place[0]].append((index, mark))
    return tables


def row_of(comparison: Comparison, index: int) -> str:
    """A mark alone would not tell the user where to look."""
    units, place = comparison.units, comparison.units[index].place or ()
    start = index
    while start and (units[start - 1].place or ())[:2] == place[:2]:
        start -= 1
    return " | ".join(unit.text for unit in units[start : index + 1])
