"""Writes a table: with pipes when it is a plain grid, else as HTML."""

import re

from pdf_to_md.document import (
    Block,
    Cell,
    Code,
    Formula,
    Heading,
    Inline,
    LineBreak,
    ListItem,
    Math,
    Note,
    PageBreak,
    Paragraph,
    Picture,
    Reading,
    Table,
    Text,
)
from pdf_to_md.markdown.inlines import InlineWriter, box_text

MATH = re.compile(r"(?<!\\)\$(?:\\.|[^$\\])+\$")


def write_table(table: Table, inlines: InlineWriter) -> str:
    rows = _rows(table)
    if not rows:
        return ""
    plain = all(
        cell.row_span == cell.column_span == 1 and not any(type(b) in (Table, Reading) for b in cell.blocks)
        for row in rows
        for cell in row
    )
    return _pipe_table(rows, table.header_rows, inlines) if plain else _html_table(rows, table.header_rows, inlines)


def _rows(table: Table) -> list[list[Cell]]:
    """A full rectangle: holes get empty cells, and a cell that lands on another gives it its content."""
    owners: dict[tuple[int, int], Cell] = {}
    for cell in table.cells:
        top, left = cell.row, cell.column
        if owner := owners.get((top, left)):
            owner.blocks = owner.blocks + cell.blocks
            continue
        own = owners[top, left] = Cell(top, left, cell.blocks)
        if cell.row_span > 1 or cell.column_span > 1:
            while own.column_span < cell.column_span and (top, left + own.column_span) not in owners:
                own.column_span += 1
            columns = range(left, left + own.column_span)
            while own.row_span < cell.row_span and not any((top + own.row_span, c) in owners for c in columns):
                own.row_span += 1
            owners.update(((row, column), own) for row in range(top, top + own.row_span) for column in columns)
    if not owners:
        return []
    height, width = (max(axis) + 1 for axis in zip(*owners, strict=True))
    return [
        [
            cell
            for column in range(width)
            if (cell := owners.get((row, column)) or Cell(row, column, [])).row == row and cell.column == column
        ]
        for row in range(height)
    ]


def _as_line(blocks: list[Block]) -> list[Inline]:
    """A cell's blocks as one line, with a break between each two."""
    if len(blocks) == 1 and type(blocks[0]) is Paragraph:
        return blocks[0].inlines
    line: list[Inline] = []
    for block in blocks:
        match block:
            case PageBreak():
                line.append(block)
                continue
            case Paragraph() | Heading():
                line += block.inlines
            case ListItem():
                line += [Text(block.marker + " "), *block.inlines]
            case Picture():
                line.append(block)
            case Formula():
                line.append(Math(block.latex))
            case Code():
                for code in block.text.splitlines():
                    line += [Text(code, code=True), LineBreak()]
            case Note():
                line += [Text(block.mark + " "), *_as_line(block.blocks)]
            case Reading():
                line += _as_line(block.blocks)
            case Table():
                line += _as_line([inner for cell in block.cells for inner in cell.blocks])
        line.append(LineBreak())
    return line


def _pipe_table(rows: list[list[Cell]], header_rows: int, inlines: InlineWriter) -> str:
    lines = [
        "| " + " | ".join([_pipe_cell(cell, inlines, cell.row == 0 < header_rows) for cell in row]) + " |"
        for row in rows
    ]
    if not header_rows:
        lines.insert(0, "|" + "  |" * len(rows[0]))
    lines.insert(1, "|" + " --- |" * len(rows[0]))
    return "\n".join(lines)


def _pipe_cell(cell: Cell, inlines: InlineWriter, header: bool) -> str:
    if not cell.blocks:
        return ""
    text = inlines.write(_as_line(cell.blocks), unbold=header)
    if "|" not in text:
        return text
    # In LaTeX an escaped pipe is a double bar, so a formula's bars are spelt out.
    text = MATH.sub(lambda math: math[0].replace("\\|", "{\\Vert}").replace("|", "{\\vert}"), text)
    return text.replace("|", "\\|")


def _html_table(rows: list[list[Cell]], header_rows: int, inlines: InlineWriter) -> str:
    lines = ["<table>"]
    for row in rows:
        parts = ["<tr>"]
        for cell in row:
            tag = "th" if cell.row < header_rows else "td"
            spans = f' rowspan="{cell.row_span}"' if cell.row_span > 1 else ""
            spans += f' colspan="{cell.column_span}"' if cell.column_span > 1 else ""
            parts.append(f"<{tag}{spans}>{_html_cell(cell.blocks, inlines, tag == 'th')}</{tag}>")
        lines.append("".join(parts) + "</tr>")
    return "\n".join([*lines, "</table>"])


def _html_cell(blocks: list[Block], inlines: InlineWriter, header: bool) -> str:
    parts, start = [], 0
    for i, block in enumerate(blocks):
        if type(block) is Table:
            parts.append(inlines.write(_as_line(blocks[start:i]), html=True, unbold=header))
            parts.append(_html_table(_rows(block), block.header_rows, inlines))
            start = i + 1
        elif type(block) is Reading:
            parts.append(inlines.write(_as_line(blocks[start:i]), html=True, unbold=header))
            parts.append(as_reading(block, f" {_html_cell(block.blocks, inlines, header)} "))
            start = i + 1
    return "".join(parts) + inlines.write(_as_line(blocks[start:]), html=True, unbold=header)


def as_reading(reading: Reading, text: str) -> str:
    return f"<!-- reading {box_text(reading.box)} -->{text}<!-- end reading -->"
