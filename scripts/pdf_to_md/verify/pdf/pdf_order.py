"""The gate on reading order in a PDF, from where the words stand on the page."""

import re
from collections import Counter, defaultdict
from collections.abc import Container
from dataclasses import dataclass, field, replace

from pdf_to_md.verify import thresholds as limits
from pdf_to_md.verify.align import Link
from pdf_to_md.verify.comparison import Comparison
from pdf_to_md.verify.findings import Findings
from pdf_to_md.verify.letters import MATH_OPEN, RIGHT_TO_LEFT
from pdf_to_md.verify.markdown_units import Output, Unit
from pdf_to_md.verify.pdf.running_rows import MARGIN_TEXT

LABELLED = re.compile(r"\W*[^\W\d]+(?:\.? ?\d| ?:)")  # as a caption or a credit opens
JAPANESE_OR_CHINESE = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")


@dataclass(slots=True)
class Block:
    """A table, or the lines of one paragraph in one column."""

    unit: Unit
    links: list[Link]
    x0: float
    y0: float
    x1: float
    y1: float
    size: float
    letters: int
    leaves_page: bool = field(default=False, kw_only=True)  # so floats and notes come before it, to stay on theirs
    goes_on: bool  # its paragraph or table began in another column or page, so floats may have made way for it

    @property
    def is_column(self) -> bool:
        return self.letters >= limits.COLUMN_LETTERS and self.y1 - self.y0 > 2 * self.size and not self.unit.place


def check_order(comparison: Comparison, output: Output, findings: Findings) -> None:
    marked = set(output.marked_pages)
    for page, blocks in _blocks(comparison).items():
        if not _reads_across(comparison, page):
            continue
        for i, block in enumerate(blocks):
            later = range(i + 1, min(len(blocks), i + limits.ORDER_REACH))
            early = (j for j in later if _belongs_before(blocks[j], block, blocks))
            other = next((j for j in early if not _may_be_copies(comparison, blocks, i, j)), None)
            if other is not None:
                _report(comparison, findings, page, blocks[other])
            elif page in marked and _on_wrong_page(block, page, output) and not _copies(comparison, block):
                _report(comparison, findings, page, block)
        _check_interleaving(comparison, findings, page, blocks)


def _reads_across(comparison: Comparison, page: int) -> bool:
    """The rules here are for lines that run from left to right: not for Arabic, nor for vertical Japanese."""
    pieces = comparison.pieces_on(page)[0]
    keys = comparison.source.keys[pieces.start : pieces.stop]
    letters = "".join(keys)
    upright = "".join([key for key in keys if len(key) == 1])
    return 2 * (len(RIGHT_TO_LEFT.findall(letters)) + len(JAPANESE_OR_CHINESE.findall(upright))) <= len(letters)


def _report(comparison: Comparison, findings: Findings, page: int, block: Block) -> None:
    findings.count(page, "reading_order", 1, block.unit.text, comparison.link_boxes(block.links))


def _blocks(comparison: Comparison) -> dict[int, list[Block]]:
    pages: dict[int, list[Block]] = defaultdict(list)
    pieces, keys, required = comparison.pieces, comparison.source.keys, comparison.required
    copies = Counter(zip(comparison.pages, keys, strict=True))
    last: Block | None = None
    last_page = 0
    for unit, links in zip(comparison.units, comparison.links, strict=True):
        if unit.kind in ("note", "math") or unit.read:
            continue
        few = len(links) == 1 or max((link.length for link in links), default=0) < limits.PHRASE
        for link in links:
            piece = pieces[link.piece]
            if not piece.lefts or link.piece >= required and not _is_margin_prose(comparison, link):
                continue
            if link.length == len(keys[link.piece]) and (link.length >= limits.PHRASE or few):
                x0, y0, x1, y1 = piece.box
            elif link.length >= limits.PHRASE or (link is links[0] and link.length > 1 and few):
                x0, y0, x1, y1 = comparison.link_boxes([link])[0]
            else:
                continue
            if unit.place and (
                copies[piece.page, keys[link.piece]] > 1 or len(links) > 1 and link.length < len(keys[link.piece])
            ):
                continue  # it may be another table's
            if few and len(links) > 1 and MATH_OPEN in unit.text and copies[piece.page, keys[link.piece]] > 1:
                continue  # a fraction's figures are drawn apart from their line, and this may be another's
            same = last is not None and last.unit.block == unit.block
            if last and same and piece.page == last_page and (unit.place or y1 > last.y1 - piece.size and x1 > last.x0):
                last.links.append(link)
                last.letters += link.length
                last.x0, last.y0, last.x1, last.y1 = (
                    min(last.x0, x0),
                    min(last.y0, y0),
                    max(last.x1, x1),
                    max(last.y1, y1),
                )
            else:
                if same and piece.page != last_page:
                    for part in pages[last_page]:
                        part.leaves_page |= part.unit.block == unit.block
                last, last_page = Block(unit, [link], x0, y0, x1, y1, piece.size, link.length, same), piece.page
                pages[piece.page].append(last)
    return pages


def _is_margin_prose(comparison: Comparison, link: Link) -> bool:
    """Labels, stamps and headers have no place in the order. A sentence that merely stands in the margin has."""
    return link.length >= limits.SENTENCE and comparison.excuse(link.piece) == MARGIN_TEXT


def _belongs_before(later: Block, earlier: Block, blocks: list[Block], drawn: bool = True) -> bool:
    """Whether the page puts `later` first, though the output has it second. `drawn`: the drawing order may tell."""
    above = later.y1 - later.size / 2 < earlier.y0
    if not above and later.x1 > earlier.x0:
        return False
    if later.unit.block == earlier.unit.block:
        if min(later.letters, earlier.letters) < limits.SENTENCE:
            return False
    elif earlier.goes_on or (later.leaves_page and _is_float(earlier, later)):
        return False
    # A short label in small type, off to one side, may be read with its figure.
    is_label = earlier.letters < limits.SENTENCE and earlier.size <= max(later.size / 2, limits.SMALL_PRINT)
    drawn_first = drawn and not is_label and later.links[0].source < earlier.links[0].source
    if above:
        if later.x0 < earlier.x1 - limits.TOUCH and earlier.x0 < later.x1 - limits.TOUCH:
            return not _floats_beside(later, earlier, blocks)
        if later.y1 > earlier.y0 + limits.TOUCH and later.x1 > earlier.x0:
            return False
        on_the_left = later.x1 <= earlier.x0
        width = max(block.x1 for block in blocks) - min(block.x0 for block in blocks)
        telling = (
            drawn_first or drawn and not is_label and (on_the_left or later.x1 - later.x0 > limits.SHORT_LINE * width)
        )
        return drawn_first and on_the_left or telling and not _has_columns(blocks, later.y0, earlier.y1)
    # It stands to the left. Notes, captions and labels, in other type than the prose, have no fixed place.
    alike = abs(later.size - earlier.size) < 1
    if not (alike or _heads(later, earlier) or _heads(earlier, later)):
        return False
    if later.y0 + later.size / 2 < earlier.y1:
        return drawn_first or (later.is_column and earlier.is_column and alike)
    return drawn_first and _ends_left_column(later, earlier, blocks)


def _is_float(block: Block, prose: Block) -> bool:
    """A table, or a caption or a note in another size than the prose."""
    return bool(block.unit.place or abs(block.size - prose.size) >= limits.SAME_SIZE or LABELLED.match(block.unit.text))


def _heads(heading: Block, prose: Block) -> bool:
    return heading.unit.kind == "heading" and heading.size > prose.size and prose.is_column


def _ends_left_column(later: Block, earlier: Block, blocks: list[Block]) -> bool:
    """Whether a column of prose runs from beside `earlier` down to `later`, with nothing across both in between."""
    between = [block for block in blocks if block.y1 > earlier.y0 and block.y0 <= later.y0 and block.x0 < later.x1]
    beside = any(block.y0 < earlier.y1 and block.letters >= limits.SENTENCE for block in between)
    if not beside or any(block.x1 > earlier.x0 for block in between):
        return False
    return any(block.is_column and block.x1 > later.x0 for block in between)


def _floats_beside(later: Block, earlier: Block, blocks: list[Block]) -> bool:
    """Whether `later` is a box or a table that prose flows around, down to `earlier`. It may wait for that prose.

    A caption in small type waits only for the paragraph that is beside it.
    """
    with_table = any(block.unit.place and block.x0 < later.x1 and later.x0 < block.x1 for block in blocks)
    return any(
        block.is_column
        and (with_table or block.unit.block == earlier.unit.block or later.size >= block.size)
        and block.y0 < later.y1
        and later.y0 < block.y1
        and max(block.x0, earlier.x0) < later.x0 - limits.NARROWEST_COLUMN * later.size
        for block in blocks
    )


def _has_columns(blocks: list[Block], top: float, bottom: float) -> bool:
    """Whether any two blocks stand side by side between these heights."""
    reach = top
    for block in sorted((block for block in blocks if block.y1 > top and block.y0 < bottom), key=lambda b: b.y0):
        if block.y0 + block.size / 2 < reach > top + block.size / 2:
            return True
        reach = max(reach, block.y1)
    return False


def _on_wrong_page(block: Block, page: int, output: Output) -> bool:
    """Floats and notes may follow a block that crosses to the next page, and a table may be kept whole."""
    written = block.unit.marked_page
    if written == page or block.unit.place or block.goes_on or block.letters < limits.PHRASE:
        return False
    return written < page or any(later not in output.crossed for later in range(page + 1, written + 1))


def _may_be_copies(comparison: Comparison, blocks: list[Block], *indices: int) -> bool:
    """Whether the page has one of these blocks again, at a place that suits its neighbours in the output."""
    # A block that is drawn just between its neighbours in the output is surely the copy that it was taken for.
    trios = zip(blocks, blocks[1:], blocks[2:], strict=False)
    settled = {one.links[0].source for before, one, after in trios if _adjoin(before, one) and _adjoin(one, after)}
    for i in indices:
        for copy in _copies(comparison, blocks[i], settled):
            too_high = i > 0 and _belongs_before(copy, blocks[i - 1], blocks, drawn=False)
            if not too_high and not (i + 1 < len(blocks) and _belongs_before(blocks[i + 1], copy, blocks, drawn=False)):
                return True
    return False


def _adjoin(first: Block, second: Block) -> bool:
    return first.links[-1].source + first.links[-1].length == second.links[0].source


def _copies(comparison: Comparison, block: Block, settled: Container[int] = ()) -> list[Block]:
    """The block as it would stand at each other place where the page has all its words."""
    link, letters = block.links[0], block.letters
    in_a_row = block.links[-1].source + block.links[-1].length - link.source == letters
    parts = [link._replace(length=letters)] if in_a_row else block.links[: limits.ORDER_REACH]
    places = [comparison.other_places(part) for part in parts]
    if not all(places):
        return []
    own = comparison.link_boxes([link])[0]
    return [
        replace(block, x0=box.x0, y0=box.y0, x1=box.x0 + block.x1 - own.x0, y1=box.y0 + block.y1 - own.y0)
        for at, box in places[0]
        if at not in settled
    ]


def _check_interleaving(comparison: Comparison, findings: Findings, page: int, blocks: list[Block]) -> None:
    """Finds lines of prose that run on across a gutter, row after row."""
    pieces = comparison.pieces
    lines = [link for block in blocks if block.unit.kind in ("prose", "item") for link in block.links]
    crossings = [
        right
        for left, right in zip(lines, lines[1:], strict=False)
        if left.length >= limits.SENTENCE <= right.length
        and pieces[left.piece].box.x1 < pieces[right.piece].box.x0
        and abs(pieces[left.piece].box.y0 - pieces[right.piece].box.y0) < pieces[left.piece].size
    ]
    gutters = Counter(round(pieces[link.piece].box.x0 / limits.SAME_PLACE) for link in crossings)
    if gutters and max(gutters.values()) > limits.PROSE_LINES:
        quote = " ".join(pieces[link.piece].text for link in crossings)
        findings.count(page, "reading_order", len(crossings), quote, comparison.link_boxes(crossings))
