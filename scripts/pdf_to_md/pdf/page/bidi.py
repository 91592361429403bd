"""Right-to-left text, from the order in which it stands on the page to the order in which it is read."""

import re
import unicodedata
from dataclasses import replace
from itertools import groupby

from pdf_to_md.pdf.page_model import Span, Word

LETTERS = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"  # without the Arabic digits
RIGHT_TO_LEFT = re.compile(f"[{LETTERS}]")
MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
LEFT_TO_RIGHT_SHARE = 0.75  # of a line's letters; Arabic prose quotes much Latin, and English prose little Arabic

# Over one class a letter: R and L for the two directions, D for a digit, S for a sign inside or beside a number,
# P for a per cent sign.
LEFT_TO_RIGHT_RUN = re.compile(r"(?:D+S?)*L(?:[^R]*L)?(?:[SD]*D)?(?: D+(?:SD+)*(?= L))?|D+(?:SD+)*P?")
RIGHT_TO_LEFT_RUN = re.compile(r"R(?:[^L]*R)?")

Unit = tuple[str, Word | None]  # a glyph's letters and their word; None for a space


def drawn_text(span: Span, start: int, end: int) -> str:
    """The letters of those glyphs. A ligature, or a letter with its mark, is already in reading order, so it is
    turned here, to be turned back with the rest."""
    glyphs: list[str] = []
    right = float("-inf")
    for char, box in zip(span.text[start:end], span.boxes[start:end], strict=True):
        belongs = box[0] < right if unicodedata.combining(char) else box[0] == right
        right = max(right, box[2])
        if box[0] == box[2] and belongs and RIGHT_TO_LEFT.match(char):
            glyphs[-1] = char + glyphs[-1]
        else:
            glyphs.append(unicodedata.normalize("NFKC", char)[::-1] if RIGHT_TO_LEFT.match(char) else char)
    return "".join(glyphs)


def is_right_to_left(text: str) -> bool:
    backward = len(RIGHT_TO_LEFT.findall(text))
    return backward > (1 - LEFT_TO_RIGHT_SHARE) * sum(map(str.isalpha, text))


def in_logical_order(words: list[Word]) -> list[Word]:
    units: list[Unit] = []
    for word in words:
        units += [(" ", None)] * word.space_before + [(char, word) for char in word.text]
    classes = "".join([_class_of(char) for char, _ in units])
    if is_right_to_left("".join([word.text for word in words])):
        units = _reversed(units, classes)
    else:
        for run in RIGHT_TO_LEFT_RUN.finditer(classes):
            units[run.start() : run.end()] = _reversed(units[run.start() : run.end()], run[0])
    ordered: list[Word] = []
    spaced = False
    for _, group in groupby(units, key=lambda unit: id(unit[1])):
        chars, (source, *_) = zip(*group, strict=True)
        if source is not None:
            ordered.append(replace(source, text="".join(chars), space_before=spaced and bool(ordered)))
        spaced = source is None
    return ordered


def _class_of(char: str) -> str:
    if RIGHT_TO_LEFT.match(char):
        return "R"
    if char == "%":
        return "P"
    return "D" if char.isdigit() else "L" if char.isalpha() else "S" if char in ".,:/-٫٬" else " "


def _reversed(units: list[Unit], classes: str) -> list[Unit]:
    """From the right, with Latin words and numbers still from the left."""
    runs: list[list[Unit]] = []
    end = 0
    for run in LEFT_TO_RIGHT_RUN.finditer(classes):
        runs += [[unit] for unit in units[end : run.start()]] + [units[run.start() : run.end()]]
        end = run.end()
    runs += [[unit] for unit in units[end:]]
    runs.reverse()
    # Producers differ on whether a bracket's text is its shape or its meaning. One that closes first is a shape.
    first = next((run[0][0] for run in runs if len(run) == 1 and run[0][0] in "()[]{}«»"), "(")
    if first in ")]}»":
        runs = [[(run[0][0].translate(MIRRORED), run[0][1])] if len(run) == 1 else run for run in runs]
    return [unit for run in runs for unit in run]
