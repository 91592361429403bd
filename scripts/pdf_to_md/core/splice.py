"""Cuts a stream of blocks at page breaks, so that one page can come from another backend."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

from pdf_to_md.core.document import (
    Block,
    Cell,
    Heading,
    Inline,
    ListItem,
    Note,
    NoteRef,
    PageBreak,
    Paragraph,
    Picture,
    Table,
    walk,
)


def cut_at(blocks: list[Block], starts: Collection[int]) -> dict[int, list[Block]]:
    """The blocks from each page in `starts` up to the next such page, without that page's own break."""
    pieces: dict[int, list[Block]] = {}
    current: list[Block] = []
    before: list[Block] = []
    between_blocks = {block.page for block in blocks if type(block) is PageBreak}
    marked: set[str] = set()  # the notes of the page before a cut through a block
    for block in _with_breaks_between(blocks, starts):
        if type(block) is PageBreak and block.page in starts:
            marked = set() if block.page in between_blocks else _latest_notes(current)
            before, current = current, pieces.setdefault(block.page, [])
        elif type(block) is Note and block.key in marked:
            before.append(block)  # it stood behind a paragraph that went on past the cut
        else:
            current.append(block)
            if type(block) is PageBreak:
                marked = set()
    return pieces


def parts_of(blocks: Iterable[Block]) -> list[Block | Inline]:
    """In reading order, the inlines of each block that has them, and every other block."""
    return [part for block in walk(blocks) for part in getattr(block, "inlines", [block])]


def _latest_notes(blocks: list[Block]) -> set[str]:
    """Those marked in the last block, or before it on the page where it starts."""
    earlier = takewhile(lambda part: type(part) is not PageBreak, reversed(parts_of(blocks[:-1])))
    return {part.key for part in (*earlier, *parts_of(blocks[-1:])) if type(part) is NoteRef}


def _with_breaks_between(blocks: list[Block], starts: Collection[int]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Paragraph | Heading | ListItem):
            yield from _cut_line(block, starts)
        elif isinstance(block, Table):
            yield from _cut_table(block, starts)
        elif isinstance(block, Note):
            head, rest = _until_break(block.blocks, starts)
            yield replace(block, blocks=head)
            yield from rest
        else:
            yield block


def _until_break(blocks: list[Block], starts: Collection[int]) -> tuple[list[Block], list[Block]]:
    flat = list(_with_breaks_between(blocks, starts))
    at = next((i for i, block in enumerate(flat) if type(block) is PageBreak and block.page in starts), len(flat))
    return flat[:at], flat[at:]


def _cut_line(block: Paragraph | Heading | ListItem, starts: Collection[int]) -> Iterator[Block]:
    for at, inline in enumerate(block.inlines):
        if type(inline) is PageBreak and inline.page in starts:
            head, rest = block.inlines[:at], block.inlines[at + 1 :]
            if head:
                yield replace(block, inlines=head)
            yield inline
            yield from _cut_line(Paragraph(rest) if head else replace(block, inlines=rest), starts)
            return
    yield block


def _cut_table(table: Table, starts: Collection[int]) -> Iterator[Block]:
    cells, header_rows, top, at = list(table.cells), table.header_rows, 0, 0
    while at < len(cells):
        cell = cells[at]
        head, rest = _until_break(cell.blocks, starts)
        if not rest:
            at += 1
            continue
        upper = [*cells[:at], replace(cell, blocks=head)]
        bottom = cell.row + any(other.blocks for other in upper if other.row == cell.row)
        if upper := _rows_between(upper, top, bottom):
            yield Table(upper, header_rows)
        yield rest[0]
        cells, header_rows, top, at = [replace(cell, blocks=rest[1:]), *cells[at + 1 :]], 0, cell.row, 0
    yield Table([replace(cell, row=cell.row - top) for cell in cells], header_rows)


def _rows_between(cells: list[Cell], top: int, bottom: int) -> list[Cell]:
    return [
        replace(cell, row=cell.row - top, row_span=min(cell.row_span, bottom - cell.row))
        for cell in cells
        if cell.row < bottom
    ]


def without_empty_pictures(blocks: list[Block]) -> list[Block]:
    def shows(part: Block | Inline) -> bool:
        return type(part) is not Picture or bool(part.data)

    for block in walk(blocks):
        if isinstance(block, Paragraph | Heading | ListItem):
            block.inlines = list(filter(shows, block.inlines))
        for holder in block.cells if type(block) is Table else [block] if type(block) is Note else []:
            holder.blocks = list(filter(shows, holder.blocks))
    return list(filter(shows, blocks))
