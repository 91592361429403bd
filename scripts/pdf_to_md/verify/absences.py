"""Decides, from a PDF's own pages, which text a conversion may leave out."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from pdf_to_md.geometry import Box
from pdf_to_md.verify import thresholds as limits
from pdf_to_md.verify.comparison import Comparison
from pdf_to_md.verify.letters import LETTER, SCRIPT, key_of, readable
from pdf_to_md.verify.output import Output
from pdf_to_md.verify.source import Piece, SourcePage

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
MARGIN_TEXT = "margin_text"  # looks like a header or a footer, though no other page confirms it

Excused = tuple[Piece, str]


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


class Absences:
    def __init__(self, pages: list[SourcePage], output: Output) -> None:
        self.pages = {page.number: page for page in pages}
        self.output = output
        self.marked = set(output.marked_pages)
        self.rows = {page.number: _rows(page) for page in pages}
        self._outermost: Counter[str] = Counter()
        sizes: Counter[int] = Counter()
        for page in pages:
            for piece in page.pieces:
                sizes[round(piece.size)] += len(piece.text)
        self.body_size = max(sizes, key=sizes.__getitem__, default=0)

    def split(self, page: SourcePage) -> tuple[list[Piece], list[Excused]]:
        """The pieces that must be in the output, and the others with their reasons."""
        rows = self.rows[page.number]
        head, foot = self._running(page, rows, top=True), self._running(page, rows[::-1], top=False)
        reasons = {id(piece): reason for row, reason in head + foot for piece in row.pieces}
        for piece in self._repeated_header(page, rows[len(head) :]):
            reasons[id(piece)] = "repeated_table_header"
        inner = Box(
            *(share * side for share in (limits.MARGIN, 1 - limits.MARGIN) for side in (page.width, page.height))
        )
        for piece in page.pieces:
            x0, y0, x1, y1 = piece.box
            if (piece.slanted or piece.pale) and piece.size >= limits.WATERMARK_SIZE * self.body_size:
                reasons[id(piece)] = "watermark"
            elif x1 < inner.x0 or x0 > inner.x1:
                if (
                    not piece.lefts
                    or (x1 < inner.x0 / 2 or x0 > page.width - inner.x0 / 2)
                    and self._recurs(page, piece)
                ):
                    reasons.setdefault(id(piece), "running_text")
            elif (
                y0 > inner.y1
                and round(piece.size) < self.body_size
                and WORD.search(piece.text)
                and self._recurs(page, piece)
            ):
                reasons.setdefault(id(piece), "running_text")
        required = [piece for piece in page.pieces if id(piece) not in reasons]
        excused = [(piece, reasons[id(piece)]) for piece in page.pieces if id(piece) in reasons]
        for region in self.output.regions.get(page.number, ()):
            required, inside = _cut_out(required, region.grown(limits.TOUCH))
            excused += [(piece, "picture_text") for piece in inside]
        return required, excused

    def _neighbours(self, page: SourcePage) -> list[SourcePage]:
        near = range(page.number - limits.NEIGHBOUR_PAGES, page.number + limits.NEIGHBOUR_PAGES + 1)
        return [self.pages[number] for number in near if number != page.number and number in self.pages]

    def _running(self, page: SourcePage, rows: list[Row], top: bool) -> list[tuple[Row, str]]:
        """The outermost rows that are a header or a footer, with the reason. `rows` run from that edge inward."""
        found: list[tuple[Row, str]] = []
        running = 0
        for count, row in enumerate(rows[: limits.MARGIN_LINES], 1):
            depth = _depth(row, page, top)
            if depth > limits.WIDE_MARGIN * page.height:
                return [(row, "running_text")] if count == 1 and self._counts_pages(page, row, top) else found[:running]
            inner = rows[count] if count < len(rows) else None
            gap = page.height if inner is None else inner.top - row.bottom if top else row.top - inner.bottom
            if count == 1 and PAGE_NUMBER.fullmatch(row.text) or FOLIO.fullmatch(row.text):
                found.append((row, "running_text"))
                running = count
                continue
            if NOTE.match(row.pieces[0].text) or NOTE.match(row.longest.text):
                break
            in_margin = depth <= limits.MARGIN * page.height
            if row.size > max(limits.DISPLAY_SIZE * self.body_size, limits.TEXT_SIZE) and not self._tops_most(
                page, row
            ):
                break
            if self._repeats(page, row, top) and (in_margin or not self._is_form(page)):
                found.append((row, "running_text"))
            elif in_margin and len(row.pieces) <= limits.MARGIN_LINES + 1 and self._is_clear(page, rows[:count], top):
                found.append((row, MARGIN_TEXT))
            else:
                break
            if gap >= (limits.UNPROVEN_GAP if found[-1][1] == MARGIN_TEXT else limits.HEADER_GAP) * row.size:
                running = count
        return found[:running]

    def _counts_pages(self, page: SourcePage, row: Row, top: bool) -> bool:
        """Whether a lone number far from the edge keeps step with one on a page nearby."""
        others = [(other, self.rows[other.number]) for other in self._neighbours(page)] if row.text.isdigit() else []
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
            2 * len(own.intersection([p.text for p in other.pieces])) > len(own) for other in self._neighbours(page)
        )

    def _repeats(self, page: SourcePage, row: Row, top: bool) -> bool:
        """Whether a page nearby has the same words at the same height, or the same count of pages."""
        depth = _depth(row, page, top)
        for other in self._neighbours(page):
            rows = self.rows[other.number]
            for twin in rows[: limits.MARGIN_LINES] if top else rows[-limits.MARGIN_LINES :]:
                if abs(_depth(twin, other, top) - depth) > limits.SAME_PLACE:
                    continue
                if twin.pattern == row.pattern:
                    numbers = zip(NUMBER.findall(row.text), NUMBER.findall(twin.text), strict=True)
                    if sum(ours != theirs for ours, theirs in numbers) <= 1 + (len(row.pieces) == 1):
                        return True
                same_words = row.longest.text == twin.longest.text and WORD.search(row.longest.text)
                if len(row.pieces) <= limits.MARGIN_LINES and (same_words or _folios(row, page) & _folios(twin, other)):
                    return True
        return False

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
        for other in self._neighbours(page):
            rows = self.rows[other.number] if top else self.rows[other.number][::-1]
            for twin, inner in zip(rows[: limits.MARGIN_LINES], rows[1:], strict=False):
                set_off = max(inner.top - twin.bottom, twin.top - inner.bottom) >= twin.size
                if _depth(twin, other, top) <= depth + row.size / 2 and not (
                    set_off or self._repeats(other, twin, top)
                ):
                    return False
        return row.size < self.body_size or bool(LONE_NUMBER.search(row.text))

    def _recurs(self, page: SourcePage, piece: Piece) -> bool:
        """Whether a page nearby has the same words at the same spot, as with a thumb tab or a letterhead."""
        return any(
            twin.text == piece.text and abs(twin.box.y0 - piece.box.y0) + abs(twin.box.x0 - piece.box.x0) < limits.TOUCH
            for other in self._neighbours(page)
            for twin in other.pieces
        )

    def _repeated_header(self, page: SourcePage, rows: list[Row]) -> list[Piece]:
        """Where a table runs on, the top rows that the page before has too, laid out alike."""
        before = self.pages.get(page.number - 1)
        if not (before and rows) or (page.number in self.marked and not self.output.crossed.get(page.number)):
            return []
        twins: dict[str, list[Box]] = {}
        for piece in before.pieces:
            twins.setdefault(piece.text.replace(" ", ""), []).append(piece.box)

        def has_twin(piece: Piece, across: float, down: float) -> bool:
            return any(
                abs(box.x0 - piece.box.x0 - across) + abs(box.y0 - piece.box.y0 - down) <= 2 * limits.SAME_PLACE
                for box in twins.get(piece.text.replace(" ", ""), ())
            )

        best: list[Piece] = []
        first = rows[0].pieces[0]
        for box in twins.get(first.text.replace(" ", ""), ()):
            header: list[Piece] = []
            for row in rows:
                if not all(has_twin(piece, box.x0 - first.box.x0, box.y0 - first.box.y0) for piece in row.pieces):
                    break
                header += row.pieces
            best = max(best, header, key=len)
        return best if len(best) > 1 else []


def excuse_of(comparison: Comparison, index: int) -> str:
    """Text in the margin may be absent only as a whole: not half a line, nor one line of a paragraph."""
    excuse, piece, paired = comparison.excuse(index), comparison.pieces[index], comparison.alignment.shift
    if excuse not in ("running_text", MARGIN_TEXT) or PAGE_NUMBER.fullmatch(piece.text):
        return excuse
    source = comparison.source
    if index in paired:
        stretches = list(source.free_stretches(range(index, index + 1)))
        edges = [source.starts[index], *(at for _, *ends in stretches for at in ends), source.starts[index + 1]]
        present = max(end - start for start, end in zip(edges[::2], edges[1::2], strict=True))
        only_number = all(source.all[start:end].isdigit() for _, start, end in stretches)
        return excuse if only_number or present < max(limits.PHRASE, len(source.keys[index]) / 3) else ""
    for other in comparison.pieces_on(piece.page)[1] if excuse == MARGIN_TEXT else ():
        near = comparison.pieces[other].box.grown(limits.HEADER_GAP * piece.size)
        if other in paired and len(source.keys[other]) >= limits.SENTENCE and near.overlap(piece.box):
            return ""
    return excuse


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


def _cut_out(pieces: list[Piece], region: Box) -> tuple[list[Piece], list[Piece]]:
    """The pieces outside a picture, and the labels inside. Prose inside still has to be in the text."""
    outside: list[Piece] = []
    inside: list[Piece] = []
    for piece in pieces:
        box = piece.box
        if not region.y0 <= (box.y0 + box.y1) / 2 <= region.y1 or box.x1 <= region.x0 or box.x0 >= region.x1:
            outside.append(piece)
        elif not piece.lefts or (region.x0 <= box.x0 and box.x1 <= region.x1):
            inside.append(piece)
        else:
            before, within, after = piece.cut(region.x0, region.x1)
            outside += [part for part in (before, after) if key_of(part.text)]
            inside.append(within)
    prose = [piece for piece in inside if len(WORD.findall(piece.text)) >= limits.PROSE_WORDS]
    if len(prose) < limits.PROSE_LINES:
        return outside, inside
    return outside + prose, [piece for piece in inside if piece not in prose]
