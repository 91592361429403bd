"""Rows that must stay rows: program code, and the entries of a table of contents."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from pdf_to_md.core.document import Block, Code, Look, Paragraph, Table, Text, plain_text, walk
from pdf_to_md.core.geometry import Box, union
from pdf_to_md.language.leaders import CONTENTS_LEADER, CUT_LEADERS, LISTED_PAGE, is_contents_entry
from pdf_to_md.language.scripts import EAST_ASIAN
from pdf_to_md.pdf.page.producer import habits_of
from pdf_to_md.pdf.page_model import Line, Snapshot
from pdf_to_md.pdf.text.paragraphs import build_paragraphs, with_objects

Row = list[Line]

ADDRESS = re.compile(r"\S*(?:@\w+\.\w|https?://|www\.)\S*")
CODE_SIGN = re.compile(r"[{};=]\s*$|^\s*(?:[$#>]|//)|\w\(.*\)|[=<>]=|\w_\w|\s=\s|\s--?[a-z]")
MAX_BLANK_LINES = 2
ENTRY = re.compile(rf"(?:(?P<title>.*?\S)\s+)?(?P<page>{LISTED_PAGE.pattern})")
MIN_ENTRIES = 4  # without leaders, fewer rows that end in rising numbers may be chance
ENTRY_GAP = 1.5  # ems of white between an entry and its page number, where no leader fills it


def read_rows(rows: list[Row], frame: Box, snapshot: Snapshot) -> Iterator[Block]:
    """The rows of one column as paragraphs, code and entries."""
    entries = _entries(rows)
    if entries:
        first, last = min(entries), max(entries)
        yield from _prose_and_code(rows[:first], frame, snapshot)
        yield from _contents(rows[first : last + 1], {i - first: text for i, text in entries.items()}, frame)
        rows = rows[last + 1 :]
    yield from _prose_and_code(rows, frame, snapshot)


def drop_leaders(table: Table) -> None:
    """A table of contents may stand in a frame, whose paragraphs are not read as rows."""
    for block in walk([table]):
        if isinstance(block, Paragraph) and is_contents_entry(plain_text(block.inlines)):
            block.look.role = "contents"
            for inline in block.inlines:
                if isinstance(inline, Text):
                    inline.text = CONTENTS_LEADER.sub(" ", inline.text)


def _prose_and_code(rows: list[Row], frame: Box, snapshot: Snapshot) -> Iterator[Block]:
    prose: list[Line] = []
    for fixed, group in groupby(rows, _is_fixed_width):
        run = list(group)
        if fixed and _is_code(run, prose, frame, snapshot):
            yield from build_paragraphs(prose, frame, snapshot) if prose else ()
            prose = []
            yield _code(run)
        else:
            prose += [line for row in run for line in row]
    yield from build_paragraphs(prose, frame, snapshot) if prose else ()


def _is_fixed_width(row: Row) -> bool:
    return all(word.span.monospaced for line in row for word in line.words)


def _is_code(rows: list[Row], before: list[Line], frame: Box, snapshot: Snapshot) -> bool:
    texts = [_text(row) for row in rows]
    whole = "".join(texts)
    if 4 * len(EAST_ASIAN.findall(whole)) > len(whole) or sum(map(str.isalpha, whole)) < 2 or snapshot.ocr_layer:
        return False
    signs = sum(bool(CODE_SIGN.search(text)) for text in texts)
    if all(map(ADDRESS.fullmatch, texts)):
        return False
    if habits_of(snapshot).typewritten:
        return len(rows) > 1 and 4 * signs >= len(rows)
    if len(rows) == 1 and before:  # an address or a name that a sentence wrapped onto a line of its own
        line, above = rows[0][0], before[-1]
        wrapped = frame.x1 - above.box.x1 < line.words[0].box.width + line.size and not above.text.endswith(":")
        return not (wrapped and line.baseline - above.baseline < 1.5 * above.size)
    return len(rows) > 1 or signs > 0


def _code(rows: list[Row]) -> Code:
    """Indents, runs of spaces and blank lines come back from the places of the words."""
    words = [word for row in rows for line in row for word in line.words]
    pitch = sorted(word.box.width / len(word.text) for word in words)[len(words) // 2] or 1.0
    box = union(word.box for word in words)
    steps = [below[0].baseline - above[0].baseline for above, below in pairwise(rows)]
    leading = max(min(steps, default=0), rows[0][0].size)
    text = ""
    for row, step in zip(rows, [0.0, *steps], strict=True):
        text += "\n" * min(MAX_BLANK_LINES + 1, max(round(step / leading), step > 0))
        edge = box.x0
        for index, line in enumerate(row):
            for word in line.words:
                spaced = word.space_before or (index > 0 and word is line.words[0])
                text += " " * max(spaced, round((word.box.x0 - edge) / pitch)) + word.text
                edge = word.box.x1
    return Code(text, box)


def _text(row: Row) -> str:
    return " ".join(line.text for line in row)


def _entries(rows: list[Row]) -> dict[int, str]:
    """The rows that end in a page number, with their leaders taken out."""
    led: dict[int, str] = {}
    bare: dict[int, str] = {}
    cut: dict[int, str] = {}
    pages = []
    for index, row in enumerate(rows):
        last = row[-1]
        if last.text.endswith(CUT_LEADERS):
            cut[index] = CONTENTS_LEADER.sub(" ", _text(row)).strip()
        if not (last.text[-1].isdigit() or last.text[-1] in "ivxlc"):
            continue
        text, leaders = CONTENTS_LEADER.subn(" ", _text(row))
        if (match := ENTRY.fullmatch(text.strip())) and (leaders or any(map(str.isalpha, match["title"] or ""))):
            if leaders:
                led[index] = match[0]
            elif len(row) > 1 and last.text == match["page"] and last.box.x0 - row[-2].box.x1 > ENTRY_GAP * last.size:
                bare[index] = match[0]
                pages += [int(last.text)] if last.text.isdecimal() else []
    rising = len(pages) >= MIN_ENTRIES and pages == sorted(pages) and 2 * len(bare) > max(bare) - min(bare)
    return cut | led | bare if len(led) > 1 else led | bare if rising else led


def _contents(rows: list[Row], entries: dict[int, str], frame: Box) -> Iterator[Paragraph]:
    """A row with no page number is the start of a long entry, or else the name of a part."""
    held: list[Line] = []
    for index, row in enumerate(rows):
        first = row[0]
        long = frame.x1 - row[-1].box.x1 < frame.width / 4
        led_only = entries.get(index + 1, "").isdecimal()
        if (
            index not in entries
            and (long or led_only)
            and rows[index + 1][0].baseline - first.baseline < 1.7 * first.size
        ):
            held += row
            continue
        text = " ".join([*(line.text for line in held), entries.get(index) or _text(row)])
        box = union(line.box for line in held + row)
        look = Look(first.size, first.bold, first.font, indent=box.x0 - frame.x0, role="contents")
        yield Paragraph(with_objects([Text(text)], held + row), look, box)
        held = []
