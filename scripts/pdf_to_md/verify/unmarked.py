"""Finds the pages of an output that has no page comments, from a first pairing over the whole document."""

from bisect import bisect_right
from collections import Counter
from itertools import pairwise

from pdf_to_md.verify.comparison import Comparison
from pdf_to_md.verify.output import Output
from pdf_to_md.verify.thresholds import JOINED_PAGES, PHRASE


def assign_pages(comparison: Comparison) -> None:
    """Text that the source has only once says where the pages start. Repeated text takes the next unused copy."""
    keys, pages, units = comparison.source.keys, comparison.pages, comparison.units
    sure = _sure_pages(comparison)
    limits, limit = [], max((unit.page for unit in units), default=0)
    for own in reversed(sure):
        limits.append(limit := own or limit)
    unused = Counter(zip(pages, keys, strict=True))
    filled = {page for piece, page in enumerate(pages) if comparison.excuse(piece) in ("", "repeated_table_header")}
    following = dict(pairwise(sorted(filled)))
    page = min([*pages[:1], *(unit.page for unit in units[:1])], default=0)
    for unit, links, own, limit in zip(units, comparison.links, sure, reversed(limits), strict=True):
        reach = max(page, min(limit, following.get(page, limit)))
        whole = [keys[link.piece] for link in links if link.length == len(keys[link.piece])]
        if not own and whole and 2 * sum(map(len, whole)) > sum(link.length for link in links):
            longest = max(whole, key=len)
            own = next((number for number in (page, reach) if unused[number, longest] > 0), 0)
        if own or page <= unit.page <= (reach if links else limit):
            page = own or unit.page
        unit.page = page
        for key in whole:
            unused[page if unused[page, key] > 0 else page + 1, key] -= 1


def _sure_pages(comparison: Comparison) -> list[int]:
    """For each unit with text that the source has once, its page; but 0 where that is far from its neighbours."""
    keys, pages = comparison.source.keys, comparison.pages
    copies = Counter(keys)
    found = [
        next((pages[link.piece] for link in links if link.length >= PHRASE and copies[keys[link.piece]] == 1), 0)
        for links in comparison.links
    ]
    # The longest series of pages that never goes back.
    ends: list[int] = []
    ranks: dict[int, int] = {}
    for index, page in enumerate(found):
        if page:
            ranks[index] = rank = bisect_right(ends, page)
            ends[rank : rank + 1] = [page]
    wanted, following = len(ends) - 1, max(ends, default=0)
    for index in reversed(ranks):
        if ranks[index] == wanted:
            following, wanted = found[index], wanted - 1
        elif abs(found[index] - following) > JOINED_PAGES:
            found[index] = 0
    return found


def note_fresh_pages(comparison: Comparison, output: Output) -> None:
    tables = {(unit.place[0], unit.page) for unit in comparison.units if unit.place}
    output.fresh_pages = set(comparison.pages) - {page for table, page in tables if (table, page - 1) in tables}


def place_regions(comparison: Comparison, output: Output) -> None:
    """A region is on the page, from the text before it to the text after it, that has the most unpaired text there."""
    units, source = comparison.units, comparison.source
    for before, box in output.loose_regions if units else ():
        around = [unit.page for unit in units[max(0, before - 1) : before + 1]]
        unpaired: Counter[int] = Counter()
        for page in range(min(around) - (before == 0), max(around) + 1 + (before == len(units))):
            for piece, start, end in source.free_stretches(comparison.pieces_on(page)[0]):
                if box.overlap(comparison.pieces[piece].box):
                    unpaired[page] += end - start
        output.regions.setdefault(max(unpaired, key=unpaired.__getitem__, default=around[0]), []).append(box)
