"""Text that is drawn as shapes or as tiny images, and so is in no text layer."""

from dataclasses import dataclass
from typing import NamedTuple

from pdf_to_md.core.geometry import Box, BoxIndex, union
from pdf_to_md.pdf.page_model import Snapshot

MIN_HEIGHT, MAX_HEIGHT = 2.5, 60.0  # points, of a letter or of a path that holds a whole line
MAX_IMAGE_HEIGHT = 24.0  # a taller image is a picture, not a letter
MIN_SEGMENTS = 6  # a bar, an arrow head or a dot has fewer
SEGMENTS_A_LETTER = 14
LETTER_WIDTH = 0.7  # of its height
WORD_GAP = 3.0  # in line heights; pieces further apart belong to different lines
MAX_SPREAD = 2.0  # a line is at most this much taller than its tallest piece; the marks of a plot wander further
MIN_LINE_LETTERS = 4
MIN_FORMS = 3  # the markers of a chart and the dots of a border repeat one or two forms
LETTERS_A_FORM, MANY_FORMS = 10, 8  # a long border has a few more, at its corners and seams, but far fewer than a line
WHOLE_WORD = 0  # the form of a curved path that holds several letters, and so is varied in itself
LONG_LINE = 14  # in heights; a label or a logo is shorter


class Piece(NamedTuple):
    box: Box
    letters: int
    form: int  # equal for pieces that look alike


@dataclass(slots=True)
class Run:
    """Pieces drawn one after another along a line."""

    box: Box
    tallest: float
    letters: int
    forms: set[int]

    def takes(self, box: Box) -> bool:
        height = max(self.tallest, box.height)
        return (
            -self.box.width - height < box.x0 - self.box.x1 < WORD_GAP * height
            and max(self.box.y1, box.y1) - min(self.box.y0, box.y0) < MAX_SPREAD * height
            and box.y0 < self.box.y1
            and box.y1 > self.box.y0
        )

    @property
    def is_text(self) -> bool:
        forms = max(MIN_FORMS, min(self.letters / LETTERS_A_FORM, MANY_FORMS))
        varied = len(self.forms) >= forms or (WHOLE_WORD in self.forms and self.letters >= 2 * MIN_LINE_LETTERS)
        return varied and self.letters >= MIN_LINE_LETTERS and self.box.width > 2 * self.box.height


class Outlined(NamedTuple):
    letters: int
    in_long_lines: int


def letter_sized(snapshot: Snapshot) -> list[Piece]:
    pieces = []
    for path in snapshot.drawings:
        if (segments := len(path.get("items", ()))) >= MIN_SEGMENTS and path["type"] in ("f", "fs"):
            box = Box(*path["rect"])
            if MIN_HEIGHT <= box.height <= MAX_HEIGHT:
                letters = max(1, round(min(box.width / (LETTER_WIDTH * box.height), segments / SEGMENTS_A_LETTER)))
                curved = letters >= MIN_LINE_LETTERS and any(item[0] == "c" for item in path["items"])
                pieces.append(Piece(box, letters, WHOLE_WORD if curved else segments))
    for image in snapshot.images:
        if MIN_HEIGHT <= image.box.height <= MAX_IMAGE_HEIGHT:
            pieces.append(Piece(image.box, 1, hash((image.width, image.height))))
    return pieces


def without_typed(pieces: list[Piece], snapshot: Snapshot) -> list[Piece]:
    """Some programs draw bold or shadowed letters as shapes, and lay real text over them."""
    typed = BoxIndex([span.box for span in snapshot.spans])
    return [piece for piece in pieces if not typed.overlapping(Box(*piece.box.centre * 2))]


def outlined_lines(snapshot: Snapshot) -> list[Run]:
    pieces = letter_sized(snapshot)
    if sum([piece.letters for piece in pieces]) < MIN_LINE_LETTERS:
        return []
    runs: list[Run] = []
    for box, letters, form in without_typed(pieces, snapshot):
        if runs and (run := runs[-1]).takes(box):
            run.box, run.tallest = union((run.box, box)), max(run.tallest, box.height)
            run.letters += letters
            run.forms.add(form)
        else:
            runs.append(Run(box, box.height, letters, {form}))
    return [run for run in runs if run.is_text]


def outlined_text(snapshot: Snapshot) -> Outlined:
    lines = outlined_lines(snapshot)
    long_lines = [line for line in lines if line.box.width > LONG_LINE * line.box.height]
    return Outlined(sum([line.letters for line in lines]), sum([line.letters for line in long_lines]))
