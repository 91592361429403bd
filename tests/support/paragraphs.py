"""Short ways to write the blocks that the structure rules take, and to read what they give."""

from pdf_to_md.core.document import Cell, Heading, ListItem, Look, PageBreak, Paragraph, Table, Text, plain_text
from pdf_to_md.structure.arrange import arrange

PROSE = "The survey ran for two years in twelve towns, and every household was visited at least three times."
KOREAN_PROSE = "이 사업은 지역 주민의 생활 여건을 개선하기 위하여 열두 개 마을에서 두 해 동안 추진하였다."


def para(text, **look):
    return Paragraph([Text(text, bold=look.get("bold", False))], Look(**{"size": 10, "space_above": 8, **look}))


def prose():
    return para(PROSE, lines=2)


def korean_prose():
    return para(KOREAN_PROSE, lines=2)


def grid(*rows, **options):
    """A cell is a string, a block or a list of blocks."""

    def blocks(value):
        return value if isinstance(value, list) else [para(value)] if isinstance(value, str) else [value]

    return Table([Cell(r, c, blocks(value)) for r, row in enumerate(rows) for c, value in enumerate(row)], **options)


def sketch(*blocks):
    """One line for each arranged block, with the filler prose as "..."."""
    lines = []
    for block in arrange([PageBreak(1), *blocks]):
        match block:
            case Heading():
                lines.append(f"{'#' * block.level} {plain_text(block.inlines)}")
            case ListItem():
                lines.append(f"{'  ' * block.depth}[{block.marker}] {plain_text(block.inlines)}")
            case Paragraph():
                lines.append(plain_text(block.inlines))
            case Table():
                lines.append("table")
    return [line.replace(KOREAN_PROSE, "...").replace(PROSE, "...") for line in lines]


def headings(*blocks):
    return [line for line in sketch(*blocks) if line.startswith("#")]
