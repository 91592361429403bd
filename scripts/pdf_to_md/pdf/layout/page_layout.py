"""One page, from spans and drawings to blocks in reading order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from pdf_to_md.core.document import Block, Note, Notice, Paragraph, Picture, Table, walk
from pdf_to_md.core.geometry import Box, union
from pdf_to_md.core.rules import report
from pdf_to_md.pdf.layout.drawn_bullets import with_bullets
from pdf_to_md.pdf.layout.figure_bounds import has_unkept_image
from pdf_to_md.pdf.layout.figure_labels import Label
from pdf_to_md.pdf.layout.figures import Figure, find_diagrams, find_figures
from pdf_to_md.pdf.layout.floats import with_rows_of_floats
from pdf_to_md.pdf.layout.footnotes import Footnotes
from pdf_to_md.pdf.layout.formulas import find_formulas
from pdf_to_md.pdf.layout.listings import drop_leaders, read_rows
from pdf_to_md.pdf.layout.margin_zones import split_edge_rows, split_stamps, split_watermark, zones_of
from pdf_to_md.pdf.layout.reading_order import Abreast, Column, Item, bands_of, columns_of, line_item, lines_of
from pdf_to_md.pdf.layout.roles import lead_with_captions, lead_with_slide_title, mark_captions, with_cards
from pdf_to_md.pdf.layout.sentence_objects import StandIns
from pdf_to_md.pdf.page.bidi import RIGHT_TO_LEFT
from pdf_to_md.pdf.page_model import Line, PageContent, Snapshot, Span
from pdf_to_md.pdf.tables.table_reader import find_tables
from pdf_to_md.pdf.text.lines import build_lines
from pdf_to_md.pdf.text.paragraphs import build_paragraphs

REGION = "is a region"
DEFAULT_EM = 10.0
HANGING_GAP, SPREAD_GAP = 3.0, 12.0  # ems


def _body_size(spans: Sequence[Span]) -> float:
    """The size of most of the page's letters."""
    letters: Counter[float] = Counter()
    for span in spans:
        letters[round(span.size, 1)] += len(span.text)
    return max(1.0, letters.most_common(1)[0][0]) if letters else DEFAULT_EM


def lay_out(snapshot: Snapshot) -> PageContent:
    em = _body_size(snapshot.spans)
    watermark, spans = split_watermark(snapshot.spans, em)
    figures, spans = find_figures(snapshot, spans, em)
    stamps, spans = split_stamps(spans, snapshot)
    spans = with_bullets(spans, snapshot)
    stand_ins = StandIns(em)
    pictures, spans = find_formulas(snapshot, spans, em, stand_ins)
    pictures += [
        f.picture for f in figures if f.labels or f.picture.alt or not stand_ins.take_if_inline(f.picture, spans)
    ]
    edge_rows, spans = split_edge_rows(stand_ins.among(spans), snapshot)
    tables, spans, pictures = find_tables(snapshot, spans, pictures)
    spans += edge_rows
    for table in tables:
        drop_leaders(table)
    placed: list[Table | Picture] = [*tables, *pictures]
    diagrams, lines = find_diagrams(snapshot, build_lines(spans, snapshot), [b.box for b in placed if b.box], em)
    placed += [diagram.picture for diagram in diagrams]
    items = [*map(line_item, lines), *(_block_item(block, block.box, lines) for block in placed if block.box)]
    zones = zones_of(items, snapshot, em)
    zones.sides += map(line_item, build_lines(stamps, snapshot))

    text = "".join(line.text for line in lines)
    right_to_left = not text.isascii() and 2 * len(RIGHT_TO_LEFT.findall(text)) > sum(map(str.isalpha, text))
    footnotes = Footnotes(snapshot, zones, em)
    body: list[Block] = []
    for column in columns_of(with_cards(with_rows_of_floats(zones.body, em), snapshot, em), em, right_to_left):
        report(REGION, "column", column.frame)
        footnotes.take(column)
        body += _read_column(column, snapshot)
    footnotes.link(body)

    for name, zone in (("head", zones.head), ("foot", zones.foot), ("sides", zones.sides)):
        if zone:
            report(REGION, name, union(item.box for item in zone))
    frame = union(item.box for item in items) if items else snapshot.box
    head, foot, sides = (_read_margin(zone, frame, snapshot) for zone in (zones.head, zones.foot, zones.sides))
    blocks = head + body
    mark_captions(blocks)
    lead_with_captions(blocks)
    lead_with_slide_title(blocks, snapshot)
    blocks += footnotes.blocks + sides + foot
    _insert_labels(blocks, figures + diagrams, snapshot)
    stamp = " ".join(line.text for line in build_lines(watermark, snapshot))
    carried = list(takewhile(lambda block: not isinstance(block, Note), footnotes.blocks))
    apart = head + sides + foot
    page = PageContent(snapshot.number, snapshot.width, snapshot.height, em, blocks, apart, sides, stamp, carried)
    if has_unkept_image(snapshot, [box for figure in figures + diagrams if (box := figure.picture.box)]):
        page.notices.append(Notice("background_picture", page.number))
    return page


def _block_item(block: Table | Picture, box: Box, lines: list[Line]) -> Item:
    """A picture under text gives way to it: only its top left corner has a place in the order."""
    if isinstance(block, Picture) and any(box.holds_centre(line.box) for line in lines):
        box = Box(box.x0, box.y0, box.x0 + 1, box.y0 + 1)
    return Item(box, block)


def _read_column(column: Column, snapshot: Snapshot) -> Iterator[Block]:
    """A block in a band of its own parts the text. One beside text waits for the end of the paragraph."""
    rows: list[list[Line]] = []
    beside: list[Item] = []
    for band in bands_of(column.items):
        lines = [item for item in band.items if isinstance(item.content, Line)]
        blocks = [item for item in band.items if not isinstance(item.content, Line)]
        if lines:
            beside += sorted(blocks, key=lambda item: round(item.box.y0))
            rows += [lines_of(row.items) for row in bands_of(lines)] if blocks else [lines_of(lines)]
        else:
            yield from _interleave(list(read_rows(rows, column.frame, snapshot)), beside, snapshot)
            stacked = any(a.box.x1 > b.box.x0 + 1 for a, b in pairwise(blocks))
            yield from _interleave([], sorted(blocks, key=lambda item: item.box.y0) if stacked else blocks, snapshot)
            rows, beside = [], []
    yield from _interleave(list(read_rows(rows, column.frame, snapshot)), beside, snapshot)


def _interleave(text: list[Block], beside: list[Item], snapshot: Snapshot) -> Iterator[Block]:
    waiting = [(item.box, block) for item in beside for block in _blocks_of(item, snapshot)]
    for block in text:
        if waiting and (box := getattr(block, "box", None)):
            while waiting and _comes_before(waiting[0][0], box):
                yield waiting.pop(0)[1]
        yield block
    yield from (block for _, block in waiting)


def _comes_before(block: Box, text: Box) -> bool:
    """A block leads the text that starts under it, or to its right and not far above."""
    is_to_the_right = text.x0 > block.x0 and text.y1 > block.y0
    return block.y0 < text.y0 + is_to_the_right * block.height / 2


def _blocks_of(item: Item, snapshot: Snapshot) -> Iterator[Block]:
    if isinstance(item.content, Column):
        columns = columns_of(item.content.items, lines_of(item.content.items)[0].size)
        blocks = [block for column in columns for block in _read_column(column, snapshot)]
        if blocks and isinstance(last := blocks[-1], Paragraph):
            last.look.open_end = False  # nothing flows out of a box
        yield from blocks
    elif isinstance(item.content, Abreast):
        for column in item.content.columns:
            yield from _blocks_of(Item(column.frame, column), snapshot)
    elif not isinstance(item.content, Line):
        yield item.content


def _read_margin(items: list[Item], frame: Box, snapshot: Snapshot) -> list[Block]:
    """What stands side by side in a margin is not one sentence, and may not be running text alike."""
    blocks: list[Block] = []
    pieces: list[list[Item]] = []
    for item in sorted(items, key=lambda item: item.box.x0):
        if pieces and item.box.x0 < max(other.box.x1 for other in pieces[-1]) + _hanging_room(pieces[-1]):
            pieces[-1].append(item)
        else:
            pieces.append([item])
    for piece in pieces:
        blocks += _read_column(Column(piece, frame), snapshot)
    return blocks


def _hanging_room(piece: list[Item]) -> float:
    """A heading's number or an item's bullet stays with the words after it, as a spread title's letters do."""
    last = piece[-1].content
    if not isinstance(last, Line) or len(last.words) > 1 or last.text.isdecimal():
        return 0.0
    return last.size * (SPREAD_GAP if len(last.text) == 1 and last.text.isalpha() else HANGING_GAP)


def _insert_labels(blocks: list[Block], figures: list[Figure], snapshot: Snapshot) -> None:
    """Put each figure's labels after its picture, on the page or in the cell that took it."""
    labels = {id(figure.picture): _label_paragraphs(figure.labels, snapshot) for figure in figures if figure.labels}
    if not labels:
        return
    for run in [blocks, *(cell.blocks for b in walk(blocks) if isinstance(b, Table) for cell in b.cells)]:
        run[:] = [b for block in run for b in (block, *labels.pop(id(block), ()))]
    blocks += [paragraph for paragraphs in labels.values() for paragraph in paragraphs]


def _label_paragraphs(labels: list[Label], snapshot: Snapshot) -> list[Paragraph]:
    by_line = {id(label.lines[0]): label for label in labels}
    items = [Item(label.box, label.lines[0], label.lines[0].order) for label in labels]
    ordered = [
        by_line[id(line)] for column in columns_of(items, labels[0].lines[0].size) for line in lines_of(column.items)
    ]
    paragraphs = [paragraph for label in ordered for paragraph in build_paragraphs(label.lines, label.box, snapshot)]
    for paragraph in paragraphs:
        paragraph.look.role = "label"
    return paragraphs
