"""Tells running headers, footers and page numbers from the body, by place, type and repetition."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from pdf_to_md.verify import thresholds as limits
from pdf_to_md.verify.letters import LETTER, SCRIPT, readable
from pdf_to_md.verify.pdf.raw_page import Piece, SourcePage

NUMBER = re.compile(r"\d+")
PAGE_NUMBER = re.compile(
    r"\W*(?:page|p\.|페이지)?\W*(?:\w{1,2}\s?-\s?)?(?:\d{1,4}|[ivxlc]{1,6})(?:\s?(?:/|of)\s?\d{1,4})?\W*(?:쪽|면|페이지|page)?\W*",
    re.I,
)
FOLIO = re.compile(r"[-–—] ?\d{1,4} ?[-–—]")
NOTE = re.compile(rf"\d{{1,3}}(?:{SCRIPT}|\))")
LONE_NUMBER = re.compile(r"^\d{1,4} | \d{1,4}(?:/\d{1,4})?$")
OUTER_NUMBER = re.compile(r"^\W*(\d{1,4})\b|\b(\d{1,4})\W*$")
WORD = re.compile(r"[^\W\d_]{2,}")
RUNNING_TEXT = "running_text"
MARGIN_TEXT = "margin_text"  # looks like a header or a footer, though no other page confirms it


@dataclass
class Row:
    """Pieces side by side."""

    pieces: list[Piece]
    top: float
    bottom: float

    @cached_property
    def text(self) -> str:
        return readable(" ".join(piece.text for piece in sorted(self.pieces, key=lambda piece: piece.box.x0)))

    @cached_property
    def pattern(self) -> str:
        return NUMBER.sub("0", self.text).replace(" ", "")

    @cached_property
    def longest(self) -> Piece:
        return max(self.pieces, key=lambda piece: len(piece.text))

    @property
    def size(self) -> float:
        return self.longest.size


Found = list[tuple[Row, str]]  # rows of a header or a footer, each with the reason


class Margins:
    def __init__(self, pages: list[SourcePage]) -> None:
        self.pages = {page.number: page for page in pages}
        self.rows = {page.number: _rows(page) for page in pages}
        self._outermost: Counter[str] = Counter()
        self._found: dict[int, tuple[Found, Found]] = {}
        self._proven: dict[int, dict[str | int, list[Piece]]] = {}
        sizes: Counter[int] = Counter()
        for page in pages:
            for piece in page.pieces:
                sizes[round(piece.size)] += len(piece.text)
        self.body_size = max(sizes, key=sizes.__getitem__, default=0)

    def neighbours(self, page: SourcePage) -> list[SourcePage]:
        near = range(page.number - limits.NEIGHBOUR_PAGES, page.number + limits.NEIGHBOUR_PAGES + 1)
        return [self.pages[number] for number in near if number != page.number and number in self.pages]

    def head_and_foot(self, page: SourcePage) -> tuple[Found, Found]:
        if page.number not in self._found:
            rows = self.rows[page.number]
            head, foot = self._running(page, rows, top=True), self._running(page, rows[::-1], top=False)
            self._found[page.number] = head, foot
            proven = self._proven[page.number] = {}
            for piece in (piece for row, reason in head + foot if reason == RUNNING_TEXT for piece in row.pieces):
                proven.setdefault(_identity(piece), []).append(piece)
        return self._found[page.number]

    def running_nearby(self, page: SourcePage) -> list[Piece]:
        """Pieces that pages nearby prove to be running text, though here a note, a title or a stamp is beside them."""
        (head, foot), rows = self.head_and_foot(page), self.rows[page.number]
        outer = rows[len(head) : 2 * limits.MARGIN_LINES] + rows[::-1][len(foot) : 2 * limits.MARGIN_LINES]
        top, bottom = limits.MARGIN * page.height, (1 - limits.MARGIN) * page.height
        pieces = [piece for row in outer if row.top < top or row.bottom > bottom for piece in row.pieces]
        others = self.neighbours(page) if pieces else []
        for other in others:
            self.head_and_foot(other)
        proofs = [self._proven[other.number] for other in others]
        return [
            piece
            for piece, identity in zip(pieces, map(_identity, pieces), strict=True)
            if any(_stands_as(piece, twin) for proven in proofs for twin in proven.get(identity, ()))
        ]

    def _running(self, page: SourcePage, rows: list[Row], top: bool) -> Found:
        """The outermost rows that are a header or a footer, with the reason. `rows` run from that edge inward."""
        found: Found = []
        running = 0
        for count, row in enumerate(rows[: limits.MARGIN_LINES], 1):
            depth = _depth(row, page, top)
            if depth > limits.WIDE_MARGIN * page.height:
                return [(row, RUNNING_TEXT)] if count == 1 and self._counts_pages(page, row, top) else found[:running]
            inner = rows[count] if count < len(rows) else None
            gap = page.height if inner is None else inner.top - row.bottom if top else row.top - inner.bottom
            if count == 1 and PAGE_NUMBER.fullmatch(row.text) or FOLIO.fullmatch(row.text):
                found.append((row, RUNNING_TEXT))
                running = count
                continue
            in_margin = depth <= limits.MARGIN * page.height
            is_large = row.size > max(limits.DISPLAY_SIZE * self.body_size, limits.TEXT_SIZE)
            is_note = NOTE.match(row.pieces[0].text) or NOTE.match(row.longest.text)
            if (is_note or is_large and not self._tops_most(page, row)) and not self._is_paginated(page, row, top):
                break
            if self._repeats(page, row, top) and (in_margin or not self._is_form(page)):
                found.append((row, RUNNING_TEXT))
            elif in_margin and len(row.pieces) <= limits.MARGIN_LINES + 1 and self._is_clear(page, rows[:count], top):
                found.append((row, MARGIN_TEXT))
            else:
                break
            if gap >= (limits.UNPROVEN_GAP if found[-1][1] == MARGIN_TEXT else limits.HEADER_GAP) * row.size:
                running = count
        return found[:running]

    def _counts_pages(self, page: SourcePage, row: Row, top: bool) -> bool:
        """Whether a lone number far from the edge keeps step with one on a page nearby."""
        others = [(other, self.rows[other.number]) for other in self.neighbours(page)] if row.text.isdigit() else []
        outer = [(other, rows[0 if top else -1]) for other, rows in others if rows]
        return any(twin.text.isdigit() and _folios(row, page) == _folios(twin, other) for other, twin in outer)

    def _tops_most(self, page: SourcePage, row: Row) -> bool:
        """Whether large words open or close most pages of a document whose pages otherwise differ."""
        if not self._outermost:
            for rows in self.rows.values():
                outer = rows[: limits.MARGIN_LINES] + rows[-limits.MARGIN_LINES :]
                self._outermost.update({other.longest.text for other in outer})
        count = self._outermost[row.longest.text]
        return count >= limits.LONG_RUN and 2 * count >= len(self.pages) and not self._is_form(page)

    def _is_form(self, page: SourcePage) -> bool:
        """Whether most of the page is on a page nearby too, so that repeating proves nothing."""
        own = {piece.text for piece in page.pieces}
        return any(
            2 * len(own.intersection([p.text for p in other.pieces])) > len(own) for other in self.neighbours(page)
        )

    def _level_with(self, page: SourcePage, row: Row, top: bool) -> Iterator[tuple[SourcePage, Row]]:
        """The outer rows that pages nearby have at the same height."""
        depth = _depth(row, page, top)
        for other in self.neighbours(page):
            rows = self.rows[other.number]
            for twin in rows[: limits.MARGIN_LINES] if top else rows[-limits.MARGIN_LINES :]:
                if abs(_depth(twin, other, top) - depth) <= limits.SAME_PLACE:
                    yield other, twin

    def _repeats(self, page: SourcePage, row: Row, top: bool) -> bool:
        """Whether a page nearby has the same words at the same height, or the same count of pages."""
        for other, twin in self._level_with(page, row, top):
            if twin.pattern == row.pattern:
                numbers = zip(NUMBER.findall(row.text), NUMBER.findall(twin.text), strict=False)
                if sum(ours != theirs for ours, theirs in numbers) <= 1 + (len(row.pieces) == 1):
                    return True
            same_words = row.longest.text == twin.longest.text and WORD.search(row.longest.text)
            if len(row.pieces) <= limits.MARGIN_LINES and (same_words or _folios(row, page) & _folios(twin, other)):
                return True
        return False

    def has_running_peers(self, page: SourcePage, row: Row, top: bool) -> bool:
        """Whether pages nearby have running text at its height, as they have where it names a short chapter."""
        return any(self._repeats(other, twin, top) for other, twin in self._level_with(page, row, top))

    def _is_paginated(self, page: SourcePage, row: Row, top: bool) -> bool:
        """Whether other pages have these very words with a number that counts the pages, as no title or note has."""
        folios, words = _folios(row, page), WORD.findall(row.text)
        level = self._level_with(page, row, top)
        twins = [twin for other, twin in level if folios & _folios(twin, other) and WORD.findall(twin.text) == words]
        return len(twins) >= limits.LONG_RUN - 1

    def _is_clear(self, page: SourcePage, outer: list[Row], top: bool) -> bool:
        """Whether rows that do not repeat may still be a header: short, small, and where other pages have no body."""
        row, words = outer[-1], sum(len(WORD.findall(row.text)) for row in outer)
        if LONE_NUMBER.search(row.text):
            if row.size > limits.DISPLAY_SIZE * self.body_size or words > 2 * limits.PROSE_WORDS:
                return False
        elif row.size > self.body_size or words >= limits.PROSE_WORDS:
            return False
        if len(self.pages) == 1:
            return True
        depth = _depth(row, page, top)
        for other in self.neighbours(page):
            rows = self.rows[other.number] if top else self.rows[other.number][::-1]
            for twin, inner in zip(rows[: limits.MARGIN_LINES], rows[1:], strict=False):
                set_off = max(inner.top - twin.bottom, twin.top - inner.bottom) >= twin.size
                if _depth(twin, other, top) <= depth + row.size / 2 and not (
                    set_off or self._repeats(other, twin, top)
                ):
                    return False
        return row.size < self.body_size or bool(LONE_NUMBER.search(row.text))


def _identity(piece: Piece) -> str | int:
    """What stays the same from page to page: the words, or a number's distance from the page's place in the file."""
    return int(piece.text) - piece.page if len(piece.text) < limits.PHRASE and piece.text.isdecimal() else piece.text


def _stands_as(piece: Piece, twin: Piece) -> bool:
    """A cover's header may stand a little higher or lower than the others, but by less than a line."""
    across, down = (abs(ours - theirs) for ours, theirs in zip(piece.box.centre, twin.box.centre, strict=True))
    return abs(piece.size - twin.size) < 1 and across <= limits.SAME_PLACE and down < min(piece.size, limits.TEXT_SIZE)


def _rows(page: SourcePage) -> list[Row]:
    rows: list[Row] = []
    for piece in sorted(
        [piece for piece in page.pieces if piece.lefts and LETTER.search(piece.text)], key=lambda piece: piece.box.y0
    ):
        _, top, _, bottom = piece.box
        if rows and min(top + bottom, 2 * top + rows[-1].bottom - rows[-1].top) < 2 * rows[-1].bottom:
            rows[-1].pieces.append(piece)
            rows[-1].bottom = max(rows[-1].bottom, bottom)
        else:
            rows.append(Row([piece], top, bottom))
    return rows


def _depth(row: Row, page: SourcePage, top: bool) -> float:
    middle = (row.top + row.bottom) / 2
    return middle if top else page.height - middle


def _folios(row: Row, page: SourcePage) -> set[int]:
    """For a number at either end of the row, how far it is from the page's place in the file."""
    return {int(first or last) - page.number for first, last in OUTER_NUMBER.findall(row.text)}
