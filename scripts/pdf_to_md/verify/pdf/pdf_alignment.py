"""Aligns an output with the pages of a PDF: by its page comments, or else by a first pairing over the whole."""

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

from pdf_to_md.verify.align import Alignment, Search
from pdf_to_md.verify.comparison import Comparison
from pdf_to_md.verify.letters import Letters
from pdf_to_md.verify.markdown_units import Output, Unit
from pdf_to_md.verify.pdf.absences import Absences, Excused
from pdf_to_md.verify.pdf.raw_page import Piece, SourcePage
from pdf_to_md.verify.pdf.transcript_gates import REMARK
from pdf_to_md.verify.thresholds import JOINED_PAGES, PHRASE, SENTENCE, WORD


@dataclass(slots=True)
class Section:
    """The units after a page comment, with that page and the following ones that have no comment."""

    pages: list[SourcePage] = field(default_factory=list)
    units: list[Unit] = field(default_factory=list)
    indices: range = range(0)  # of its units in the comparison


def sections_of(output: Output, pages: list[SourcePage]) -> list[Section]:
    # A row that is kept whole over three pages has its cells' text on any of them, so those pages are pooled.
    rows = {page: place[:2] for page, place in output.crossed.items() if place}
    pooled = {page for page, row in rows.items() if row in (rows.get(page - 1), rows.get(page + 1))}
    marks = sorted({0} | set(output.marked_pages) - pooled)
    sections: dict[int, Section] = {}
    for page in sorted(pages, key=lambda page: page.number):
        sections.setdefault(marks[bisect_right(marks, page.number) - 1], Section()).pages.append(page)
    for unit in output.units:
        mark = marks[bisect_right(marks, unit.page) - 1] if unit.page in pooled else unit.page
        if not mark and 0 not in sections and len(marks) > 1:
            mark = marks[1]
        section = sections.get(mark)
        if section and mark in (0, section.pages[0].number):
            unit.marked_page, unit.page = unit.page or mark, section.pages[0].number
            section.units.append(unit)
    return list(sections.values())


def compare_pdf(sections: list[Section], output: Output) -> Comparison:
    """Each of `sections` has a page with sound text."""
    if output.marked_pages or not sections or len(sections[0].pages) == 1:
        for section in sections[:1]:
            output.regions.setdefault(section.pages[0].number, []).extend(box for _, box in output.loose_regions)
        return _compare(sections, output)
    # Over a whole document, repeated text is easily paired with another page's. So it is paired again, page by page.
    comparison = _compare(sections, output)
    if comparison.alignment.is_of_another_document():
        return comparison
    assign_pages(comparison)
    note_fresh_pages(comparison, output)
    place_regions(comparison, output)
    paged = {page.number: Section([page]) for page in sections[0].pages}
    for unit in comparison.units:
        paged[unit.page].units.append(unit)
    return _compare([section for section in paged.values() if section.pages[0].sound], output)


def _compare(sections: list[Section], output: Output) -> Comparison:
    sound = [page for section in sections for page in section.pages if page.sound]
    absences = Absences(sound, output)
    required: list[Piece] = []
    excused: list[Excused] = []
    units: list[Unit] = []
    for page in sound:
        kept, others = absences.split(page)
        required += kept
        excused += others
    for section in sections:
        section.indices = range(len(units), len(units) + len(section.units))
        units += section.units
    pieces = required + [piece for piece, _ in excused]
    texts = [REMARK.sub("", unit.text) if "[" in unit.text else unit.text for unit in units]
    alignment = Alignment(Letters([piece.text for piece in pieces]), Letters(texts))
    comparison = Comparison(
        alignment, units, len(required), [why for _, why in excused], [p.page for p in pieces], pieces
    )
    _align(comparison, sections, output)
    for section in sections:
        if len(section.pages) > 1:
            _infer_pages(comparison, section)
    return comparison


def _align(comparison: Comparison, sections: list[Section], output: Output) -> None:
    """Long text is sought first, and on its own page first, so that no scrap takes the place of a better match."""
    alignment, pages = comparison.alignment, comparison.pages

    def pieces_of(section: Section, low: int, high: int) -> range:
        first, last = section.pages[0].number, section.pages[-1].number
        return range(bisect_left(pages, first, low, high), bisect_right(pages, last, low, high))

    own = [section.indices for section in sections]
    joined = [section.pages[0].number in output.crossed for section in sections]
    wider = [range(own[first].start, own[last].stop) for first, last in map(partial(_reach, joined), range(len(own)))]
    required = [pieces_of(section, 0, comparison.required) for section in sections]
    excused = [pieces_of(section, comparison.required, len(pages)) for section in sections]
    for pieces, spare, units in zip(required, excused, own, strict=True):
        alignment.pair_whole(pieces, units)
        long = [unit for unit in units if not alignment.links[unit] and len(comparison.output.keys[unit]) >= SENTENCE]
        if spare and long:
            alignment.pair_whole(spare, long)
    if alignment.is_of_another_document():
        return
    everywhere = [range(len(comparison.units))] * len(own)
    rounds: list[tuple[list[range], list[range], int, Search]] = [
        (required, own, PHRASE, "whole"),
        (excused, own, SENTENCE, "whole"),
        (required, wider, PHRASE, "whole"),
        (excused, own, PHRASE, "whole"),
        (excused, wider, 2 * PHRASE, "whole"),
        (required, own, SENTENCE, "halved"),
        (required, everywhere, SENTENCE, "whole"),
        (required, everywhere, 1, "beside"),
        (required, own, PHRASE, "halved"),
        (required, wider, PHRASE, "halved"),
        (required, own, WORD, "whole"),
        (required, wider, WORD, "whole"),
        (excused, own, WORD, "whole"),
        (excused, wider, WORD, "whole"),
        (required, own, 1, "whole"),
        (required, wider, 1, "whole"),
        (required, own, 1, "halved"),
        (excused, own, 1, "whole"),
        (required, everywhere, 1, "beside"),
        (excused, own, 2 * PHRASE, "halved"),
        (excused, own, 1, "beside"),
        (excused, wider, 1, "whole"),
        (required, own, 1, "lax"),
        (required, wider, 1, "lax"),
    ]
    for sources, windows, shortest, search in rounds:
        for pieces, units in zip(sources, windows, strict=True):
            alignment.pair_rest(pieces, units, shortest, search)
    alignment.finish()


def _reach(joined: list[bool], section: int) -> tuple[int, int]:
    """The sections that may hold its text: those beside it, and those to which a table or a paragraph runs on."""
    first, last = max(0, section - 1), min(section + 1, len(joined) - 1)
    while first > max(0, section - JOINED_PAGES) and joined[first]:
        first -= 1
    while last < min(section + JOINED_PAGES, len(joined) - 1) and joined[last + 1]:
        last += 1
    return first, last


def _infer_pages(comparison: Comparison, section: Section) -> None:
    """Gives each unit the page of its letters. One without a source goes to the unsound page at that place, if any."""
    numbers = [page.number for page in section.pages]
    unsound = [page.number for page in section.pages if not page.sound]
    page = 0
    adrift: list[Unit] = []

    def settle(following: int) -> None:
        between = unsound[bisect_right(unsound, page) : bisect_left(unsound, following)]
        for unit in adrift:
            unit.page = between[0] if between else page or numbers[0]
        adrift.clear()

    for index in section.indices:
        unit, links = comparison.units[index], comparison.links[index]
        if 2 * sum(link.length for link in links) > len(comparison.output.keys[index]):
            unit.page = comparison.pages[max(links, key=lambda link: link.length).piece]
            settle(unit.page)
            page = unit.page
        else:
            adrift.append(unit)
    settle(numbers[-1] + 1)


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
