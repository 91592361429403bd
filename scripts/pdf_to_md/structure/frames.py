"""Undoes what tables do for layout alone: frames around prose, banners around titles, and rows that only space."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, count, pairwise
from operator import attrgetter, itemgetter, sub

from pdf_to_md.core.document import Block, Cell, LineBreak, PageBreak, Paragraph, Picture, Table, Text, cell_text, walk
from pdf_to_md.core.inline_runs import joined
from pdf_to_md.language.markers import find_bare_number, find_marker
from pdf_to_md.language.scripts import width_of
from pdf_to_md.language.titles import ATTACHMENT_LABEL
from pdf_to_md.structure.entry import Entry, Stream

# A cell with more text than this, in Latin letters, holds prose and not a value.
MAX_VALUE_WIDTH = 120
# So many short cells under each other are a table of one column.
MIN_COLUMN_ROWS = 4
# A title in a box is typed as this many paragraphs at most.
MAX_BANNER_PARAGRAPHS = 2
# A blank beside a label is a field to fill in when it takes this share of the table's width.
MIN_FIELD_SHARE = 0.4
BANNER_LABEL = re.compile(r"\d{1,2}(?:[-.]\d{1,2})*\.?|[A-Z가-하]\.?|[가-힣A-Z]{1,4}\s?\d{1,2}|[^\w\s]")

# Nobody can write in a row or a column that is narrower, in points.
MIN_FIELD_HEIGHT = 11.0
MIN_FIELD_WIDTH = 16.0

Extent = Callable[[Cell], tuple[int, int]]
ROWS: Extent = attrgetter("row", "row_span")
COLUMNS: Extent = attrgetter("column", "column_span")


def open_frames(blocks: list[Block]) -> Stream:
    """The blocks with frames and banners unwrapped, and each paragraph as an entry."""
    return list(unwrapped(blocks, 0, count(1)))


def unwrapped(blocks: list[Block], frame: int, frames: Iterator[int]) -> Iterator[Entry | Block]:
    for block in blocks:
        if type(block) is Paragraph:
            if is_blank(block):
                yield from page_breaks([block])
                continue
            while type(block.inlines[0]) is PageBreak:
                yield block.inlines[0]
                block = replace(block, inlines=block.inlines[1:])
            yield Entry(block, frame)
        elif type(block) is not Table:
            yield block
        elif not (filled := [cell for cell in block.cells if cell.blocks and is_filled(cell)]):
            yield from page_breaks([block])
        elif is_frame(block, filled):
            content = [inner for cell in block.cells for inner in cell.blocks]
            yield from with_banner(list(unwrapped(content, next(frames), frames)), filled)
        else:
            yield without_spacers(block, filled)


def is_frame(table: Table, filled: list[Cell]) -> bool:
    if len(filled) == 1 or all(map(holds_only_pictures, filled)):
        return True
    if len({cell.row for cell in filled}) == 1:
        return has_label(filled) or (all(map(holds_prose, filled)) and len({cell.row for cell in table.cells}) == 1)
    if len({cell.column for cell in filled}) == 1:
        is_column = len(filled) >= MIN_COLUMN_ROWS and all(is_value(cell) for cell in filled)
        return not is_column and not has_fields(table, filled)
    return False


def holds_only_pictures(cell: Cell) -> bool:
    parts = (part for block in cell.blocks for part in (block.inlines if type(block) is Paragraph else [block]))
    return all(type(part) is Picture or (type(part) is Text and not part.text.strip()) for part in parts)


def holds_prose(cell: Cell) -> bool:
    return any(type(block) is Table for block in cell.blocks) or width_of(cell_text(cell)) > MAX_VALUE_WIDTH


def is_value(cell: Cell) -> bool:
    return not holds_prose(cell) and sum(not is_blank(block) for block in cell.blocks) == 1


def has_label(filled: list[Cell]) -> bool:
    """Whether the cells read "Ⅰ | title" or "붙임 1 | title"."""
    texts = [text for cell in filled if (text := cell_text(cell))]
    if len(texts) != 2:
        return len(texts) == 1 and len(filled) > 1 and not any(map(holds_prose, filled))
    label, title = texts
    marker = find_marker(label + " ")
    is_label = (marker and marker.end > len(label)) or BANNER_LABEL.fullmatch(label) or find_bare_number(label)
    return (
        bool(is_label or ATTACHMENT_LABEL.fullmatch(label))
        and any(map(str.isalpha, title))
        and len(label) < len(title) + 4
    )


def has_fields(table: Table, filled: list[Cell]) -> bool:
    """Whether blanks stand beside the labels, as in a form."""
    widths = column_widths(table)
    labels = {cell.row: cell for cell in filled if not holds_prose(cell)}
    fields = [
        cell
        for cell in table.cells
        if cell.row in labels and cell.column > labels[cell.row].column
        if not widths or sum(widths[cell.column : cell.column + cell.column_span]) >= MIN_FIELD_SHARE * sum(widths)
    ]
    return len({cell.row for cell in fields}) > 1


def with_banner(content: Stream, filled: list[Cell]) -> Stream:
    """A frame's content, with a label joined to its title, and a title that fills the frame marked as a banner."""
    places = [index for index, item in enumerate(content) if type(item) is Entry]
    entries = [item for item in content if type(item) is Entry]
    if len(entries) > 1 and places[1] == places[0] + 1 and filled[0].row == filled[-1].row and has_label(filled):
        whole = entries[0].paragraph.inlines
        together = 2
        # The label may be typed as two paragraphs, "붙임" over "1".
        label = next(text for cell in filled if (text := cell_text(cell)))
        if len(entries) > 2 and places[2] == places[0] + 2 and entries[0].text.strip() != label:
            together = 3
        for entry in entries[1:together]:
            whole = joined(whole, entry.paragraph.inlines)
        title = entries[together - 1]
        entries[:together] = [Entry(Paragraph(whole, title.look, title.paragraph.box), title.frame)]
        content[places[0] : places[0] + together] = entries[:1]
        entries[0].banner = True
    elif len(entries) <= MAX_BANNER_PARAGRAPHS and not any(type(item) is Table for item in content):
        for entry in entries[:1]:
            entry.banner = len(entries) == 1 or entry.look.size >= entries[1].look.size
    return content


def is_blank(block: Block) -> bool:
    """Whether it shows nothing."""
    if type(block) is Paragraph:
        for inline in block.inlines:
            if inline.text.strip() if type(inline) is Text else type(inline) not in (LineBreak, PageBreak):
                return False
        return True
    if type(block) is Table:
        return not any(map(is_filled, block.cells))
    return type(block) is PageBreak


def is_filled(cell: Cell) -> bool:
    for block in cell.blocks:
        # Most cells open with a word, and a document may have a hundred thousand.
        if (
            type(block) is Paragraph
            and block.inlines
            and type(first := block.inlines[0]) is Text
            and first.text.strip()
        ):
            return True
        if not is_blank(block):
            return True
    return False


def page_breaks(blocks: Iterable[Block]) -> list[Block]:
    found: list[Block] = []
    for block in walk(blocks):
        if type(block) is Paragraph:
            found += [inline for inline in block.inlines if type(inline) is PageBreak]
        elif type(block) is PageBreak:
            found.append(block)
    return found


def column_widths(table: Table) -> list[float]:
    """Empty where the reader does not know them."""
    widths = [right - left for left, right in pairwise(table.column_edges)]
    return widths if len(widths) == max(cell.column + cell.column_span for cell in table.cells) else []


def without_spacers(table: Table, filled_cells: list[Cell]) -> Table:
    """The table, which must have a filled cell, and those nested in it."""
    nesting = {id(cell): cell for cell in table.cells for block in cell.blocks if type(block) is Table}
    for cell in nesting.values():
        cell.blocks = [tidy for block in cell.blocks for tidy in tidy_nested(block)]
    if len(filled_cells) == len(table.cells):
        return table
    has_rows = {cell.row for cell in table.cells} == {cell.row for cell in filled_cells}
    if has_rows and {cell.column for cell in table.cells} == {cell.column for cell in filled_cells}:
        return table
    # A cell that holds a page break is kept, so that the break keeps its place.
    known = set(map(id, filled_cells))
    filled = [cell for cell in table.cells if cell.blocks and (id(cell) in known or page_breaks(cell.blocks))]
    rows = kept_lines(table.cells, filled, ROWS, table.row_heights, MIN_FIELD_HEIGHT)
    widths = [right - left for left, right in pairwise(table.column_edges)]
    columns = kept_lines(table.cells, filled, COLUMNS, widths, MIN_FIELD_WIDTH)
    if all(rows) and all(columns):
        return table
    row_at, column_at = list(accumulate(rows, initial=0)), list(accumulate(columns, initial=0))
    for cell in table.cells:
        cell.row_span = row_at[cell.row + cell.row_span] - row_at[cell.row]
        cell.column_span = column_at[cell.column + cell.column_span] - column_at[cell.column]
        cell.row, cell.column = row_at[cell.row], column_at[cell.column]
    cells = [cell for cell in table.cells if cell.row_span and cell.column_span]
    cells.sort(key=attrgetter("row", "column"))
    header_rows = max(row_at[min(table.header_rows, len(rows))], min(table.header_rows, 1))
    return replace(table, cells=cells, header_rows=header_rows, column_edges=(), row_heights=())


def tidy_nested(block: Block) -> list[Block]:
    if type(block) is not Table:
        return [block]
    filled = list(filter(is_filled, block.cells))
    return [without_spacers(block, filled)] if filled else page_breaks([block])


def kept_lines(
    cells: list[Cell], filled: list[Cell], extent: Extent, sizes: Sequence[float], least: float
) -> list[bool]:
    """For each row (or column), whether it shows something that the one before does not."""
    spans = set(map(extent, cells))
    count = max(map(sum, spans))
    starts, ends = [0] * (count + 1), [0] * (count + 1)
    for (start, span), cells_there in Counter(map(extent, filled)).items():
        starts[start] += cells_there
        ends[start + span] += cells_there
    crossing = accumulate(map(sub, starts[:count], ends))
    # Where one cell ends and others go on, those become neighbours.
    kept = [bool(starts[line] or (ends[line] and others > 1)) for line, others in enumerate(crossing)]
    for start, span in sorted(spans, key=itemgetter(1)):
        if not any(kept[start : start + span]) and (len(sizes) != count or sum(sizes[start : start + span]) >= least):
            kept[start] = True
    return kept
