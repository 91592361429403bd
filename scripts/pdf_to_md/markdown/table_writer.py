"""Writes a table: with pipes when it is a plain grid, else as HTML."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import chain

from pdf_to_md.core.document import (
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
from pdf_to_md.markdown.comments import as_reading
from pdf_to_md.markdown.inline_writer import InlineWriter

MATH = re.compile(r"(?<!\\)\$(?:\\.|[^$\\])+\$")
INDENT = "&emsp;"  # plain spaces at the start of a cell do not show


def write_table(table: Table, inlines: InlineWriter) -> str:
    if not table.cells:
        return ""
    rows = _rows(table)
    return (_pipe_table if _is_plain(rows) else _html_table)(rows, table.header_rows, inlines)


def _is_plain(rows: list[list[Cell]]) -> bool:
    for cell in chain.from_iterable(rows):
        if cell.row_span > 1 or cell.column_span > 1:
            return False
        for block in cell.blocks:
            if type(block) is Table or type(block) is Reading:
                return False
    return True


def _rows(table: Table) -> list[list[Cell]]:
    """A full rectangle: holes get empty cells, and a cell that lands on another gives it its content."""
    owners: defaultdict[int, dict[int, Cell]] = defaultdict(dict)  # of each slot, by row and then by column
    for cell in table.cells:
        slots = owners[cell.row]
        if cell.column in slots:
            corner = slots[cell.column]
            owner = owners[corner.row][corner.column]
            owners[corner.row][corner.column] = replace(owner, blocks=owner.blocks + cell.blocks)
        elif cell.row_span > 1 or cell.column_span > 1:
            _spread(cell, owners)
        else:
            slots[cell.column] = cell
    height = max([row + 1 for row, slots in owners.items() if slots], default=0)
    columns = range(max(chain.from_iterable(owners.values()), default=-1) + 1)
    return [
        [
            cell
            for column in columns
            if (cell := slots.get(column) or Cell(row, column, [])).row == row and cell.column == column
        ]
        for row in range(height)
        for slots in [owners[row]]
    ]


def _spread(cell: Cell, owners: defaultdict[int, dict[int, Cell]]) -> None:
    """A merged cell takes its slots, as far as they are free."""
    own = Cell(cell.row, cell.column, cell.blocks, row_span=0, indent=cell.indent)
    while own.column_span < cell.column_span and own.column + own.column_span not in owners[own.row]:
        own.column_span += 1
    taken = dict.fromkeys(range(own.column, own.column + own.column_span), own)
    while own.row_span < cell.row_span and (slots := owners[own.row + own.row_span]).keys().isdisjoint(taken):
        slots.update(taken)
        own.row_span += 1


def _as_line(blocks: list[Block]) -> list[Inline]:
    """A cell's blocks as one line, with a break between each two."""
    if len(blocks) == 1 and type(blocks[0]) is Paragraph:
        return blocks[0].inlines
    line: list[Inline] = []
    for block in blocks:
        match block:
            case Paragraph() | Heading():
                line += block.inlines
            case PageBreak():
                line.append(block)
                continue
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
    text = INDENT * cell.indent + inlines.write(_as_line(cell.blocks), unbold=header)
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
            blocks, header = cell.blocks, cell.row < header_rows
            if len(blocks) == 1 and type(only := blocks[0]) is Paragraph:
                text = inlines.write(only.inlines, html=True, unbold=header)
            else:
                text = _html_cell(blocks, inlines, header) if blocks else ""
            spans = f' rowspan="{cell.row_span}"' if cell.row_span > 1 else ""
            if cell.column_span > 1:
                spans += f' colspan="{cell.column_span}"'
            parts.append(f"<th{spans}>{text}</th>" if header else f"<td{spans}>{INDENT * cell.indent}{text}</td>")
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
            parts.append(as_reading(block.box, f" {_html_cell(block.blocks, inlines, header)} "))
            start = i + 1
    return "".join(parts) + inlines.write(_as_line(blocks[start:]), html=True, unbold=header)
