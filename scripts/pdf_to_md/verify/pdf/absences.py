"""Decides, from a PDF's own pages, which text a conversion may leave out."""

import re

from pdf_to_md.core.geometry import Box
from pdf_to_md.verify import thresholds as limits
from pdf_to_md.verify.comparison import Comparison
from pdf_to_md.verify.letters import key_of
from pdf_to_md.verify.markdown_units import Output
from pdf_to_md.verify.pdf.raw_page import Piece, SourcePage
from pdf_to_md.verify.pdf.running_rows import MARGIN_TEXT, PAGE_NUMBER, RUNNING_TEXT, WORD, Margins, Row

PAGE_COUNT = re.compile(r"(?:page )?(\d+)(?: of | ?/ ?)\d+", re.I)
KOREAN_WORD = re.compile(r"\b[가-힣]{2}")
Excused = tuple[Piece, str]
PICTURE_TEXT = "picture_text"
ALT_TEXT = "alt_text"  # it is in no paragraph, and yet not left out
# A header is a name. A sentence, an item or a note that stands so far out is still the body; a copyright line is not.
BODY_TEXT = re.compile(r"(?!.*(?:©|ⓒ|copyright|rights reserved))(?:[■□○※*•]|(?:\S+ ){2,}\S*\w[\w%)][.?!]$)", re.I)


class Absences:
    def __init__(self, pages: list[SourcePage], output: Output) -> None:
        self.margins = Margins(pages)
        self.output = output
        self.marked = {*output.marked_pages, *output.fresh_pages}
        self._boxes: dict[int, dict[str, list[Box]]] = {}

    def split(self, page: SourcePage) -> tuple[list[Piece], list[Excused]]:
        """The pieces that must be in the output, and the others with their reasons."""
        rows, body_size = self.margins.rows[page.number], self.margins.body_size
        head, foot = self.margins.head_and_foot(page)
        reasons = {id(piece): RUNNING_TEXT for piece in self.margins.running_nearby(page)}
        for found, top in ((head, True), (foot, False)):
            for row, reason in found:
                whole = reason == RUNNING_TEXT or self._may_be_header(page, row, top)
                for piece in row.pieces:
                    if PAGE_NUMBER.fullmatch(piece.text) or whole and not self._is_swept_in(page, row, piece):
                        reasons[id(piece)] = reason
        for piece in self._repeated_header(page, rows[len(head) :]):
            reasons[id(piece)] = "repeated_table_header"
        left, right = limits.MARGIN * page.width, (1 - limits.MARGIN) * page.width
        bottom = (1 - limits.MARGIN) * page.height
        for piece in page.pieces:
            x0, y0, x1, _ = piece.box
            if piece.size >= limits.WATERMARK_SIZE * body_size and (piece.slanted or _lies_behind(page, piece)):
                reasons[id(piece)] = "watermark"
            elif y0 > bottom and (count := PAGE_COUNT.fullmatch(piece.text.strip())) and count[1] == str(page.number):
                reasons[id(piece)] = RUNNING_TEXT
            elif x1 < left or x0 > right:  # a turned stamp, or a thumb tab
                if not piece.lefts or self._recurs(page, piece) and _is_beside_body(page, piece, left, right):
                    reasons.setdefault(id(piece), RUNNING_TEXT)
            elif (
                y0 > bottom and round(piece.size) < body_size and WORD.search(piece.text) and self._recurs(page, piece)
            ):
                reasons.setdefault(id(piece), RUNNING_TEXT)  # the small print of a letterhead
        required = [piece for piece in page.pieces if id(piece) not in reasons]
        excused = [(piece, reasons[id(piece)]) for piece in page.pieces if id(piece) in reasons]
        for region in self.output.regions.get(page.number, ()):
            required, inside = _cut_out(required, region.grown(limits.TOUCH))
            alt = self.output.alt_texts.get((page.number, region), self.output.alt_texts.get((0, region)))
            letters = key_of(alt or "")
            for piece in inside:
                if alt is None:
                    excused.append((piece, PICTURE_TEXT))
                elif all(key_of(word) in letters for word in piece.text.split()):
                    excused.append((piece, ALT_TEXT))
                else:
                    required.append(piece)
        return required, excused

    def _may_be_header(self, page: SourcePage, row: Row, top: bool) -> bool:
        """For a row that does not repeat. Our reader keeps such rows, so on its pages their looks excuse nothing."""
        is_ours = any(page.number in pages for pages in self.output.native)
        return not (is_ours or BODY_TEXT.match(row.text)) or self.margins.has_running_peers(page, row, top)

    def _is_swept_in(self, page: SourcePage, row: Row, piece: Piece) -> bool:
        """Whether it is a line of the body that only the tall type of a header draws into its row."""
        is_tall = row.bottom - row.top > limits.MARGIN_LINES * piece.size
        return is_tall and len(WORD.findall(piece.text)) >= limits.WORD and not self._recurs(page, piece)

    def _twins(self, piece: Piece, page: SourcePage) -> list[Box]:
        """Where another page has the same text."""
        if page.number not in self._boxes:
            boxes = self._boxes[page.number] = {}
            for other in page.pieces:
                boxes.setdefault(other.text.replace(" ", ""), []).append(other.box)
        return self._boxes[page.number].get(piece.text.replace(" ", ""), [])

    def _has_twin(self, piece: Piece, page: SourcePage, drift: float, across: float = 0, down: float = 0) -> bool:
        x, y = piece.box.x0 + across, piece.box.y0 + down
        return any(abs(box.x0 - x) + abs(box.y0 - y) <= drift for box in self._twins(piece, page))

    def _recurs(self, page: SourcePage, piece: Piece) -> bool:
        return any(self._has_twin(piece, other, limits.TOUCH) for other in self.margins.neighbours(page))

    def _repeated_header(self, page: SourcePage, rows: list[Row]) -> list[Piece]:
        """Where a table runs on, the top rows that the page before has too, laid out alike."""
        before = self.margins.pages.get(page.number - 1)
        if not (before and rows) or (page.number in self.marked and not self.output.crossed.get(page.number)):
            return []
        best: list[Piece] = []
        first = rows[0].pieces[0]
        tables = [self.output.crossed.get(number) for number in (before.number, page.number)]
        # A table that runs through the whole page before has its header at the top there. Rows further down are data.
        through = tables[0] and tables[1] and tables[0][0] == tables[1][0]
        upper = self.margins.rows[before.number][: limits.MARGIN_LINES + limits.HEADER_LINES]
        for box in self._twins(first, before):
            if through and upper and box.y0 > upper[-1].bottom:
                continue
            header: list[Piece] = []
            shift = box.x0 - first.box.x0, box.y0 - first.box.y0
            for row in rows[: limits.HEADER_LINES]:
                if not all(self._has_twin(piece, before, 2 * limits.SAME_PLACE, *shift) for piece in row.pieces):
                    break
                header += row.pieces
            best = max(best, header, key=len)
        return best if len(best) > 1 else []


def excuse_of(comparison: Comparison, index: int) -> str:
    """Text in the margin may be absent only as a whole: not half a line, nor one line of a paragraph."""
    excuse, piece, paired = comparison.excuse(index), comparison.pieces[index], comparison.alignment.shift
    if excuse not in (RUNNING_TEXT, MARGIN_TEXT) or PAGE_NUMBER.fullmatch(piece.text):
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


def _lies_behind(page: SourcePage, piece: Piece) -> bool:
    """A title on a dark band is pale too. But it is near the top, and no text runs over it."""
    if not piece.pale:
        return False
    crossed = any(not other.pale and piece.box.holds_centre(other.box) for other in page.pieces)
    return crossed or not piece.white and piece.box.y0 > limits.WIDE_MARGIN * page.height


def _is_beside_body(page: SourcePage, piece: Piece, left: float, right: float) -> bool:
    body = [other.box for other in page.pieces if other.box.x1 >= left and other.box.x0 <= right]
    return not any(box.x0 < piece.box.x1 and piece.box.x0 < box.x1 for box in body)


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
    prose = [piece for piece in inside if _is_prose(piece.text)]
    if len(prose) < limits.PROSE_LINES:
        return outside, inside
    return outside + prose, [piece for piece in inside if piece not in prose]


def _is_prose(text: str) -> bool:
    return len(WORD.findall(text)) >= limits.PROSE_WORDS or len(KOREAN_WORD.findall(text)) >= limits.KOREAN_PROSE_WORDS
