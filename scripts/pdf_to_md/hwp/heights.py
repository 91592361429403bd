"""Measures text and objects by the lines that Hancom Office saved."""

from collections.abc import Iterator
from dataclasses import dataclass

from pdf_to_md.hwp.model import Drawing, Line, SourceParagraph, SourceTable

SLACK = 300  # three points: borders and rounding
NEAR = 2000  # a paragraph's space above is rarely more than twenty points


@dataclass(slots=True)
class Cut:
    """A place where saved lines start again from the top, and the height of the part that starts there."""

    paragraph: SourceParagraph
    position: int
    height: int = 0


def text_height(paragraphs: list[SourceParagraph]) -> int:
    """Of a cell's content. Where it goes on to a new page, the saved lines start again from the top."""
    if len(paragraphs) == 1 and len(lines := paragraphs[0].lines) < 2 and not paragraphs[0].has_controls:
        return lines[0][1] + lines[0][2] if lines else 0
    total = bottom = 0
    last: Line | None = None
    for paragraph in paragraphs:
        for line in paragraph.lines:
            if last and line[1] <= last[1] + last[2] and restarts(last, line, line is not paragraph.lines[0]):
                total, bottom = total + bottom, 0
            last = line
            if line[1] + line[2] > bottom:
                bottom = line[1] + line[2]
        if paragraph.has_controls and paragraph.lines:
            for block in pushing_objects(paragraph):
                bottom = max(bottom, paragraph.lines[0][1] + max(block.placement.top, 0) + object_height(block))
    return total + bottom


def restarts(last: Line, line: Line, same_paragraph: bool) -> bool:
    """Whether a line is in a later column or page than the one before."""
    _, last_top, last_height, spacing, last_left, _ = last
    top = line[1]
    if top < last_top or top >= NEAR:  # empty lines that are hidden at the foot of a page share one top
        return top < last_top
    if same_paragraph:  # beside a picture a line has two pieces
        return top == last_top and last_height > NEAR and line[4] <= last_left
    return top < last_top + (last_height + min(spacing, 0)) // 2


def cuts_in(paragraphs: list[SourceParagraph]) -> list[Cut]:
    cuts: list[Cut] = []
    last: Line | None = None
    for paragraph in paragraphs:
        for index, line in enumerate(paragraph.lines):
            if last and restarts(last, line, same_paragraph=index > 0):
                cuts.append(Cut(paragraph, line[0]))
            if cuts:
                cuts[-1].height = line[1] + line[2]
            last = line
    return cuts


def pushing_objects(paragraph: SourceParagraph) -> Iterator[SourceTable | Drawing]:
    """The floating objects that take up room of their own below the paragraph's top."""
    for _, _, content in paragraph.pieces:
        if isinstance(content, SourceTable | Drawing):
            placement = content.placement
            if not placement.inline and placement.pushes_text and placement.anchor == "paragraph":
                yield content


def object_height(block: SourceTable | Drawing) -> int:
    body = sum(block.row_heights) if isinstance(block, SourceTable) else block.placement.height
    caption = text_height(block.caption.paragraphs) if block.caption else 0
    return block.placement.margin_above + body + caption + block.placement.margin_below
