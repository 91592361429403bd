"""A PDF page as VERIFY keeps it: the snapshot's text in pieces, or else an estimate of the letters in its ink."""

import re
from array import array
from bisect import bisect
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import median

from pdf_to_md.core.geometry import Box, Rect, union
from pdf_to_md.language.symbols import map_symbols
from pdf_to_md.observe.signals import PageSignals
from pdf_to_md.pdf.page_model import LEVEL, Snapshot, Span
from pdf_to_md.verify.letters import RIGHT_TO_LEFT, SCRIPT
from pdf_to_md.verify.thresholds import (
    COLUMN_GAP,
    INK_CONTRAST,
    INK_PIXELS,
    INK_STRIPS,
    LINE_PIXELS,
    PALE,
    SAME_LINE,
    SCRIPT_GAP,
    SCRIPT_SHIFT,
    STROKES_PER_LETTER,
    TRACKING,
    WORD,
    WORD_GAP,
)

STROKE = b"\0\1"  # paper, then ink
BAND = re.compile(rb"[^\0\1]+")  # rows with more strokes than a rule or a speck gives
PAPER_SAMPLE = 97  # a prime, so that the sampled pixels do not fall in one column

ODD_SPACE = re.compile(r"[^\S ]")
UNPRINTABLE = re.compile(r"[\x00-\x1f\ud800-\udfff]")
WHITE = 0xFFFFFF
WIDE = "\u3000"  # Hangul and the other East Asian scripts start here
LEFT_TO_RIGHT_RUN = re.compile(r"[A-Za-z]+(?: [A-Za-z]+)*|\d+(?:[.,:/]\d+)*")
WIDE_SPACE = re.compile(r"(?<=[^ ])  +(?=[^ ])")


@dataclass(slots=True)
class Ink:
    letters: int  # an estimate: photographs and drawings count for nothing
    most_letters: int  # what the page would hold if all its ink were small print


def measure_ink(snapshot: Snapshot) -> Ink:
    from pdf_to_md.pdf.engine.rendering import render  # an HWP must not pay for loading PyMuPDF

    image = render(snapshot, snapshot.box, INK_PIXELS / max(snapshot.width, snapshot.height, 1), grey=True)
    grey, width = image.samples, image.width
    if not grey:
        return Ink(0, 0)
    paper = Counter(grey[::PAPER_SAMPLE]).most_common(1)[0][0]
    ink = grey.translate(bytes(abs(level - paper) > INK_CONTRAST for level in range(256)))
    rows = [ink[start : start + width] for start in range(0, len(ink), width)]
    columns = [ink[x::width] for x in range(width)]  # a scan may lie on its side
    return Ink(max(_letters_in_lines(rows), _letters_in_lines(columns)), ink.count(STROKE) // STROKES_PER_LETTER)


def _letters_in_lines(rows: list[bytes]) -> int:
    """Print shows in a narrow strip as bands of ink with paper between them. Each is counted in square letters."""
    width = max(1, len(rows[0]) // INK_STRIPS)
    lowest, highest = LINE_PIXELS
    letters = 0.0
    for left in range(0, len(rows[0]), width):
        strokes = bytes(min(255, row.count(STROKE, left, left + width)) for row in rows)
        for band in BAND.finditer(strokes):
            if lowest <= len(band[0]) <= highest and not _is_ruling(band[0]):
                letters += min(width / len(band[0]), max(band[0]) / 2)
    return round(letters)


def _is_ruling(band: bytes) -> bool:
    """The sides of a form's empty boxes cross each row equally often, as letters never do."""
    return len(band) > 2 * LINE_PIXELS[0] and band.count(band[len(band) // 2]) >= len(band) - 2


@dataclass(slots=True)
class Piece:
    """Glyphs drawn in a row on one line, up to a wide gap."""

    text: str
    page: int
    box: Box
    size: float = 0.0
    lefts: bytes = b""  # each character's left edge, as packed floats; none for turned text
    slanted: bool = False
    pale: bool = False
    white: bool = False

    def part(self, start: float, end: float) -> Box:
        """The box of the characters between two shares of its length."""
        lefts = [*array("f", self.lefts), self.box.x1]
        count = len(lefts) - 1
        if not count:
            return self.box
        return Box(lefts[round(start * count)], self.box.y0, lefts[round(end * count)], self.box.y1)

    def cut(self, left: float, right: float) -> list["Piece"]:
        """Its characters before `left`, those up to `right`, and those after."""
        lefts = array("f", self.lefts)
        centres = [(x0 + x1) / 2 for x0, x1 in pairwise([*lefts, self.box.x1])]
        count = len(lefts)
        return [
            replace(self, text=self.text[a:b], box=self.part(a / count, b / count), lefts=lefts[a:b].tobytes())
            for a, b in pairwise([0, bisect(centres, left), bisect(centres, right), count])
        ]


@dataclass(slots=True)
class SourcePage:
    number: int
    width: float
    height: float
    pieces: list[Piece]  # in drawing order
    hidden: list[Piece] = field(default_factory=list)
    ink: Ink | None = None  # measured only where the text layer cannot be trusted
    pictured: bool = False  # it has pictures, in which a transcript may find more text

    @property
    def sound(self) -> bool:
        return self.ink is None

    @property
    def text(self) -> str:
        """The sound text layer in lines, as a draft for whoever transcribes the page."""
        if not self.sound:
            return ""
        parts = [self.pieces[0].text] if self.pieces else []
        for before, piece in pairwise(self.pieces):
            same_line = piece.box.x0 > before.box.x0 and before.box.y0 < piece.box.centre[1] < before.box.y1
            parts.append(("  " if same_line else "\n") + piece.text)
        return "".join(parts).replace(SCRIPT, "")


def pdf_source_page(snapshot: Snapshot, signals: PageSignals) -> SourcePage:
    number = snapshot.number
    pieces: list[Piece] = []
    row: list[Span] = []
    for span in snapshot.spans:
        if row and not _goes_on(row[-1], span):
            pieces += _pieces(row, number)
            row = []
        row.append(span)
    if row:
        pieces += _pieces(row, number)
    hidden = [Piece(_tidy(text.text), number, text.box) for text in snapshot.hidden]
    ink = None if signals.has_sound_text or signals.is_blank else measure_ink(snapshot)
    pictured = bool(snapshot.images) or signals.in_pictures
    return SourcePage(number, snapshot.width, snapshot.height, pieces, hidden, ink, pictured)


def _goes_on(before: Span, span: Span) -> bool:
    size = max(before.size, span.size)
    return (
        before.direction == span.direction == LEVEL
        and abs(span.baseline - before.baseline) < SAME_LINE * size
        and -SAME_LINE * size < span.box.x0 - before.box.x1 < COLUMN_GAP * size
    )


def _tidy(text: str) -> str:
    return text if text.isprintable() else UNPRINTABLE.sub("\ufffd", ODD_SPACE.sub(" ", text))


def _pieces(row: list[Span], page: int) -> list[Piece]:
    first = row[0]
    pale = first.color != 0 and min(first.color.to_bytes(3)) >= PALE
    if first.direction != LEVEL:
        slanted = min(map(abs, first.direction)) > SCRIPT_SHIFT
        return [Piece(_tidy(map_symbols(first.text, first.font)).strip(), page, first.box, first.size, b"", slanted)]
    text, boxes = _glyphs(row)
    size = first.size if len(row) == 1 else max(row, key=lambda span: len(span.text)).size
    box = first.box if len(row) == 1 else union([span.box for span in row])
    word_gap, column_gap = WORD_GAP * size, COLUMN_GAP * size
    gaps = [i for i, (left, right) in enumerate(pairwise(boxes), 1) if right[0] - left[2] > word_gap]
    if len(gaps) >= WORD and 2 * len(gaps) > len(boxes):
        gaps = _beyond_tracking(gaps, boxes, size)
    cuts = [i for i in gaps if boxes[i][0] - boxes[i - 1][2] > column_gap]
    if "  " in text:
        wide = WIDE_SPACE.finditer(text)
        cuts = sorted({*cuts, *(m.end() for m in wide if boxes[m.end()][0] - boxes[m.start()][0] > column_gap)})
    spaces = [
        i
        for i in gaps
        if text[i] != " " != text[i - 1]
        and ((text[i] < WIDE) == (text[i - 1] < WIDE) or boxes[i][0] - boxes[i - 1][2] > SCRIPT_GAP * size)
    ]
    pieces = []
    for start, end in pairwise([0, *cuts, len(text)]):
        words = text[start:end].lstrip()
        start = end - len(words)
        if not (words := words.rstrip()):
            continue
        end = start + len(words)
        lefts = [glyph[0] for glyph in boxes[start:end]]
        for i in reversed(spaces):
            if start < i < end:
                words = f"{words[: i - start]} {words[i - start :]}"
                lefts.insert(i - start, boxes[i - 1][2])
        own = Box(lefts[0], box.y0, boxes[end - 1][2], box.y1) if cuts else box
        if not words.isascii() and RIGHT_TO_LEFT.search(words):
            words = LEFT_TO_RIGHT_RUN.sub(lambda run: run[0][::-1], words[::-1])
        pieces.append(Piece(words, page, own, size, array("f", lefts).tobytes(), False, pale, first.color == WHITE))
    return pieces


def _beyond_tracking(gaps: list[int], boxes: list[Rect], size: float) -> list[int]:
    """Where most letters stand a hair apart, as small capitals do, only wider gaps are spaces."""
    widths = [boxes[i][0] - boxes[i - 1][2] for i in gaps]
    if median(widths) > TRACKING * size:
        return gaps
    return [i for i, width in zip(gaps, widths, strict=True) if width > TRACKING * size]


def _glyphs(row: list[Span]) -> tuple[str, list[Rect]]:
    """The row's characters with a box each, and a mark where the baseline shifts."""
    text = ""
    boxes: list[Rect] = []
    before = row[0]
    for span in row:
        if abs(span.baseline - before.baseline) > SCRIPT_SHIFT * max(span.size, before.size) > 0:
            text += SCRIPT
            boxes.append((boxes[-1][2], 0, boxes[-1][2], 0))
        mapped = _tidy(map_symbols(span.text, span.font))
        text += mapped
        if len(mapped) == len(span.boxes):
            boxes += span.boxes
        else:
            x0, step = span.box.x0, span.box.width / max(1, len(mapped))
            boxes += [(x0 + i * step, 0, x0 + (i + 1) * step, 0) for i in range(len(mapped))]
        before = span
    return text, boxes
