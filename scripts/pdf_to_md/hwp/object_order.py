"""Where objects come in the reading order."""

import re

from pdf_to_md.hwp.hwp_model import UNITS_PER_POINT, Drawing, Part, Section, SourceParagraph, SourceTable

SAME_ROW = 8 * UNITS_PER_POINT  # hand-placed boxes in one row differ by less than a line
MAX_BLANK_CHARACTERS = 30  # a box in a sentence is a blank to fill, such as "(가)", or a short label
GENERATED_DESCRIPTION = re.compile(
    r"^\s*(?:[가-힣A-Z ]{1,8}입니다|This is \w+)\.|(?:개체 형식은|원본 그림의|Original picture).*", re.S
)

Floating = SourceTable | Drawing


def in_rows(corners: list[tuple[float, float]]) -> list[int]:
    """The indices of (top, left) corners: from the top down, and from the left within a row."""
    keys, row_top = {}, float("-inf")
    for index in sorted(range(len(corners)), key=corners.__getitem__):
        top, left = corners[index]
        row_top = top if top - row_top > SAME_ROW else row_top
        keys[index] = row_top, left
    return sorted(keys, key=keys.__getitem__)


def ordered_parts(drawing: Drawing) -> list[Part]:
    return [drawing.parts[index] for index in in_rows([(part.top, part.left) for part in drawing.parts])]


def has_content(block: Floating) -> bool:
    """False for a line, an arrow or an empty shape."""
    return isinstance(block, SourceTable) or bool(block.parts or block.caption)


def floating_objects(paragraph: SourceParagraph, section: Section) -> tuple[list[Floating], list[Floating]]:
    """Those that are read before the paragraph that anchors them, and those read after it."""
    objects = [
        c for _, _, c in paragraph.pieces if isinstance(c, Floating) and not c.placement.inline and has_content(c)
    ]
    if not objects:
        return [], []
    line_top, line_height = paragraph.lines[0][1:3] if paragraph.lines else (0, 1)
    corners = [(float(section.top_of(o.placement, line_top) - line_top), float(o.placement.left)) for o in objects]
    before: list[Floating] = []
    after: list[Floating] = []
    for index in in_rows(corners):
        top, placement = corners[index][0], objects[index].placement
        is_above = top < min(line_height, SAME_ROW) if placement.pushes_text else top + placement.height / 2 <= 0
        (before if is_above and not after else after).append(objects[index])
    return before, after


def blank_in_sentence(block: Floating) -> SourceParagraph | None:
    """The one short line of a box or a one-cell table, which can stand within a sentence."""
    lists = (
        [cell.paragraphs for cell in block.cells]
        if isinstance(block, SourceTable)
        else [p.content for p in block.parts]
    )
    if block.caption or len(lists) != 1 or not isinstance(paragraphs := lists[0], list) or len(paragraphs) != 1:
        return None
    line = paragraphs[0]
    length = sum(len(content.strip()) for _, _, content in line.pieces if isinstance(content, str))
    holds_objects = any(isinstance(content, Floating) for _, _, content in line.pieces)
    return line if length <= MAX_BLANK_CHARACTERS and not holds_objects and not line.page_starts else None


def alt_text(description: str) -> str:
    """What the author wrote about a picture, without the file name and size that Hancom Office fills in."""
    return " ".join(GENERATED_DESCRIPTION.sub("", description).split())
