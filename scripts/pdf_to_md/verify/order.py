"""The gate on reading order in a PDF, from where the words stand on the page."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from pdf_to_md.verify import thresholds as limits
from pdf_to_md.verify.align import Link
from pdf_to_md.verify.comparison import Comparison
from pdf_to_md.verify.findings import Findings
from pdf_to_md.verify.output import Output, Unit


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
    goes_on: bool  # its paragraph or table began in another column or page, so floats may have made way for it

    @property
    def is_column(self) -> bool:
        return self.letters >= limits.COLUMN_LETTERS and self.y1 - self.y0 > 2 * self.size and not self.unit.place


def check_order(comparison: Comparison, output: Output, findings: Findings) -> None:
    marked = set(output.marked_pages)
    for page, blocks in _blocks(comparison).items():
        for i, block in enumerate(blocks):
            later = (other for other in blocks[i + 1 : i + limits.ORDER_REACH] if _belongs_before(other, block, blocks))
            other = next((other for other in later if _is_certain(comparison, block, other)), None)
            if other:
                _report(comparison, findings, page, other)
            elif page in marked and _on_wrong_page(block, page, output) and _is_certain(comparison, block):
                _report(comparison, findings, page, block)
        _check_interleaving(comparison, findings, page, blocks)


def _report(comparison: Comparison, findings: Findings, page: int, block: Block) -> None:
    findings.count(page, "reading_order", 1, block.unit.text, comparison.link_boxes(block.links))


def _blocks(comparison: Comparison) -> dict[int, list[Block]]:
    pages: dict[int, list[Block]] = defaultdict(list)
    pieces, keys, required = comparison.pieces, comparison.source.keys, comparison.required
    last: Block | None = None
    last_page = 0
    for unit, links in zip(comparison.units, comparison.links, strict=True):
        if unit.kind in ("note", "math") or unit.read:
            continue
        for link in links:
            piece = pieces[link.piece]
            if link.piece >= required or not piece.lefts:
                continue
            if link.length == len(keys[link.piece]) and (link.length >= limits.PHRASE or len(links) == 1):
                x0, y0, x1, y1 = piece.box
            elif link.length >= limits.PHRASE or (link is links[0] and link.length > 1 and len(links) < limits.PHRASE):
                x0, y0, x1, y1 = comparison.link_boxes([link])[0]
            else:
                continue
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
                last, last_page = Block(unit, [link], x0, y0, x1, y1, piece.size, link.length, same), piece.page
                pages[piece.page].append(last)
    return pages


def _belongs_before(later: Block, earlier: Block, blocks: list[Block]) -> bool:
    """Whether the page puts `later` first, though the output has it second."""
    above = later.y1 - later.size / 2 < earlier.y0
    if not above and later.x1 > earlier.x0:
        return False
    if later.unit.block == earlier.unit.block:
        if min(later.letters, earlier.letters) < limits.SENTENCE:
            return False
    elif earlier.goes_on:
        return False
    drawn_first = later.links[0].source < earlier.links[0].source
    if above:
        if later.x0 < earlier.x1 - limits.TOUCH and earlier.x0 < later.x1 - limits.TOUCH:
            return True
        return drawn_first and (later.x1 <= earlier.x0 or not _has_columns(blocks, later.y0, earlier.y1))
    # It stands to the left. A note or a caption in smaller type may wait for the end of the page.
    if later.size < earlier.size - limits.TOUCH / 2:
        return False
    if later.y0 + later.size / 2 < earlier.y1:
        return drawn_first or (later.is_column and earlier.is_column and abs(later.size - earlier.size) < 1)
    return (
        drawn_first
        and not any(
            earlier.y1 <= block.y1 and block.y0 <= later.y0 and block.x0 < later.x1 and block.x1 > earlier.x0
            for block in blocks
        )
        and _has_columns(blocks, earlier.y0, later.y1)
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


def _is_certain(comparison: Comparison, *blocks: Block) -> bool:
    """Whether each block has words that stand once on its page, so that alignment cannot have taken a copy."""
    source, pages = comparison.source, comparison.pages

    def is_unique(link: Link) -> bool:
        letters = source.all[link.source : link.source + link.length]
        at = max(0, link.source - limits.NEARBY) - 1
        while (at := source.all.find(letters, at + 1, link.source + limits.NEARBY)) >= 0:
            piece = source.owner(at)
            whole = link.length >= limits.PHRASE or source.keys[piece] == letters
            if at != link.source and whole and pages[piece] == pages[link.piece]:
                return False
        return True

    return all(any(map(is_unique, block.links)) for block in blocks)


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
