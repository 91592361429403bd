"""Footnotes: the small lines at the foot of a column, and the raised marks that point to them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pdf_to_md.core.document import Block, Inline, Note, NoteRef, Paragraph, Text, Wrap, plain_text, walk
from pdf_to_md.core.geometry import Box, union
from pdf_to_md.core.inline_runs import drop_start
from pdf_to_md.language.sentences import is_sentence_end
from pdf_to_md.pdf.layout.margin_zones import Zones
from pdf_to_md.pdf.layout.reading_order import Column, bands_of, lines_of
from pdf_to_md.pdf.page.shapes import shapes_of
from pdf_to_md.pdf.page_model import Line, PageContent, Snapshot
from pdf_to_md.pdf.text.paragraphs import build_paragraphs

SMALL = 0.95  # of the body's size; notes are set at least half a point smaller
RULE_REACH = 2.0  # ems between a separator and the first note
RULE_SHARE = 0.7  # a separator is shorter than this share of its column
HIGHEST = 0.3  # of the page's height: notes start no higher
MARK = r"\d{1,3}|[*∗†‡§¶]{1,3}"
OPENING = re.compile(rf"\s*(?P<printed>\(?(?P<mark>{MARK})\)|(?P<bare>{MARK})(?:\.(?=\s))?(?![\d.,%]))\s*")
REFERENCE = re.compile(rf"{MARK}|\b[a-h]\b")
LETTER_MARK = re.compile(r"\s*(?P<printed>[a-h])\s*")  # opens a note where it is raised, but stays as printed


class Footnotes:
    """Takes the notes from the columns of one page, and then ties them to their marks."""

    def __init__(self, snapshot: Snapshot, zones: Zones, em: float) -> None:
        self.snapshot, self.items, self.em = snapshot, zones.body, em
        self.blocks: list[Block] = []
        lines = lines_of(zones.head + zones.body)
        raised = [
            (mark, line)
            for line in lines
            for word in line.words[1:]
            if word.script == "sup"
            for mark in REFERENCE.findall(word.text)
        ]
        self.marks = {mark for mark, _ in raised}
        sizes = sorted(line.size for _, line in raised)
        self.body_size = max(em, sizes[len(sizes) // 2]) if sizes else em  # notes may outweigh the text they hang on
        self._claim(zones)

    def _claim(self, zones: Zones) -> None:
        """One short note stands in the bottom margin much like a footer, but belongs with the body."""
        rows = [lines_of(band.items) for band in bands_of(zones.foot)]
        if any(row and _opening_mark(row) in self.marks and len(row[-1].words) > 1 for row in rows):
            zones.body += zones.foot
            zones.foot = []

    def take(self, column: Column) -> None:
        """Move the notes at the foot of the column, if it has any, out of it."""
        last = column.items[-1].content
        if not isinstance(last, Line) or last.box.y0 < HIGHEST * self.snapshot.height:
            return
        rows = self._foot_rows(column)
        start = self._first_row(rows, column.frame)
        if start is None or self._has_text_below(union(line.box for line in rows[-1])):
            return
        rows = rows[start:]
        del column.items[-sum(map(len, rows)) :]
        frame = union([column.frame._replace(y0=rows[0][0].box.y0), rows[0][0].box])
        for mark, lines in self._notes(rows):
            paragraphs = build_paragraphs(lines, frame, self.snapshot)
            for paragraph in paragraphs:
                paragraph.look.role = "margin"
            opening = OPENING.match(_first_words(paragraphs[0].inlines)) if mark and paragraphs else None
            if opening:
                paragraphs[0].inlines = drop_start(paragraphs[0].inlines, opening.end())
                key = f"{self.snapshot.number}-{len(self.blocks)}"
                self.blocks.append(Note(key, opening["printed"], [*paragraphs]))
            else:
                self.blocks += paragraphs

    def link(self, blocks: Sequence[Block]) -> None:
        """Put a reference in place of each note's raised mark."""
        notes = {_core(note.mark): note for note in self.blocks if isinstance(note, Note)}
        if not notes:
            return
        paragraphs = [block for block in walk(blocks) if isinstance(block, Paragraph)]
        for after_word in (True, False):  # a mark after a lone letter or a digit is more often a power
            for paragraph in paragraphs:
                paragraph.inlines = list(_with_references(paragraph.inlines, notes, after_word))

    def _foot_rows(self, column: Column) -> list[list[Line]]:
        """The rows of text at the end of the column, up to the first block or large line."""
        count = 0
        for item in reversed(column.items):
            if not isinstance(item.content, Line) or item.box.y0 < HIGHEST * self.snapshot.height:
                break
            count += 1
        bands = bands_of(column.items[-count:])
        return [lines_of(band.items) for band in bands]

    def _first_row(self, rows: list[list[Line]], frame: Box) -> int | None:
        small = len(rows)
        while small and max(rows[small - 1], key=lambda line: len(line.text)).size < SMALL * self.body_size:
            small -= 1
        if small == len(rows) and not self.marks:
            return None
        marks = [_opening_mark(row) for row in rows]
        for index in range(len(rows)):
            cited = marks[index] in self.marks
            if (cited and index >= small) or ((cited or index >= small) and self._under_separator(rows, index, frame)):
                return index
        return None

    def _under_separator(self, rows: list[list[Line]], index: int, frame: Box) -> bool:
        first = rows[index][0].box
        top = max(first.y0 - RULE_REACH * self.em, rows[index - 1][0].box.y1 + 1 if index else 0)
        return any(
            top < rule.y1 < first.y0 + 2
            and abs(rule.x0 - first.x0) < 3 * self.em
            and 2 * self.em < rule.width < RULE_SHARE * frame.width
            for rule in shapes_of(self.snapshot).rules
        )

    def _has_text_below(self, box: Box) -> bool:
        return any(
            item.box.y0 > box.y1
            and item.box.x0 < box.x1
            and box.x0 < item.box.x1
            and not (isinstance(item.content, Line) and item.content.size < SMALL * self.body_size)
            for item in self.items
        )

    def _notes(self, rows: list[list[Line]]) -> list[tuple[str, list[Line]]]:
        """Each note's mark and lines. Those that go on from the page before have no mark."""
        notes: list[tuple[str, list[Line]]] = []
        for row in rows:
            mark, before = _opening_mark(row), notes[-1][0] if notes else ""
            if mark.isdecimal() and before.isdecimal():
                opens = int(mark) == int(before) + 1 or (mark in self.marks and int(mark) > int(before))
            else:
                opens = mark in self.marks or (mark.isdecimal() and (not notes or row[0].words[0].script == "sup"))
            if opens or not notes:
                notes.append((mark if opens else "", []))
            notes[-1][1].extend(row)
        return notes


def join_notes(pages: Sequence[PageContent]) -> None:
    """Give a note that the page's end cut short the unmarked lines that open the next page's notes."""
    note: Note | None = None
    for before, page in pairwise(pages):
        note = next((block for block in reversed(before.blocks) if isinstance(block, Note)), note)
        end = note.blocks[-1] if note and page.number == before.number + 1 else None
        match end, page.carried:
            case Paragraph() as end, [Paragraph() as start, *rest] if note and _is_cut_short(end):
                end.inlines += [Text(" ", wrap=Wrap.UNKNOWN), *start.inlines]
                end.look.open_end = start.look.open_end
                note.blocks += rest
                page.blocks = [block for block in page.blocks if not any(block is other for other in page.carried)]
            case _:
                note = None


def _is_cut_short(paragraph: Paragraph) -> bool:
    return paragraph.look.open_end and not is_sentence_end(plain_text(paragraph.inlines))


def _core(mark: str) -> str:
    return mark.strip("(). ").replace("∗", "*")


def _opening_mark(row: list[Line]) -> str:
    first = row[0].words[0]
    if first.script == "sup" and LETTER_MARK.fullmatch(first.text):
        return first.text
    match = OPENING.match(first.text if first.script == "sup" else row[0].text)
    return (match["mark"] or match["bare"]) if match else ""


def _first_words(inlines: list[Inline]) -> str:
    """A raised mark ends where it comes down, even before a digit."""
    first = inlines[0]
    return first.text if isinstance(first, Text) and first.script else plain_text(inlines)


def _with_references(inlines: list[Inline], notes: dict[str, Note], after_word: bool) -> Iterator[Inline]:
    before = ""
    for inline in inlines:
        if isinstance(inline, Text) and inline.script == "sup" and before:
            marks = [_core(mark) for mark in inline.text.split(",")]
            worded = not re.search(r"(?<![^\W\d_])[A-Za-z]{1,2}$|\d$", before)
            if len(set(marks)) == len(marks) and all(mark in notes for mark in marks) and worded >= after_word:
                yield from (NoteRef(note.key, note.mark) for note in map(notes.pop, marks))
                if space := inline.text[len(inline.text.rstrip()) :]:
                    yield Text(space)
                continue
        if isinstance(inline, Text):
            before = inline.text
        yield inline
