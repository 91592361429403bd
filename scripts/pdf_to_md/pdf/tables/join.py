"""Join the parts of a table that crosses pages."""

from pdf_to_md.document import Block, PageBreak, Table


def join_tables(blocks: list[Block]) -> list[Block]:
    joined: list[Block] = []
    for block in blocks:
        match joined[-2:], block:
            case [Table() as upper, PageBreak() as page], Table() if upper.column_edges == block.column_edges:
                rows = max(cell.row + cell.row_span for cell in upper.cells)
                for cell in block.cells:
                    cell.row += rows
                block.cells[0].blocks.insert(0, page)
                upper.cells += block.cells
                joined.pop()
            case _:
                joined.append(block)
    return joined
