"""Gives headings levels that hold across the document: by what it declares, else by number, else by type."""

from collections import Counter, defaultdict
from itertools import pairwise

from pdf_to_md.structure.entry import Entry
from pdf_to_md.structure.markers import DIVISIONS
from pdf_to_md.structure.ranks import ATTACHED, Rank, is_above, kind_of, rank_headings, same_size
from pdf_to_md.structure.series import follows
from pdf_to_md.structure.wording import ABSTRACT_TITLE, SECTION_NAME

DEEPEST = 6
# The title is among the first few headings: a masthead or a series name may stand above it.
TITLE_PLACES = 4
# Of the opening headings that are nearly the largest, the first is the title.
MIN_TITLE_RATIO = 0.85
# A rank lies under another throughout when this share of its headings do.
USUAL_PARENT_SHARE = 0.25


def assign_levels(headings: list[Entry]) -> None:
    title = find_title(headings)
    sections = [entry for entry in headings if entry is not title]
    ranks = rank_headings(sections)
    parents = find_parents(sections, ranks)
    depths = rank_depths(sections, ranks, parents)
    if title:
        title.level = 1
    for entry in sections:
        parent, level = parents.get(entry), depths[ranks[entry]] + bool(title)
        if parent:
            is_next_down = parent.marker and entry.marker and entry.marker.kind not in DIVISIONS
            level = parent.level + 1 if is_next_down else max(level, parent.level + 1)
        entry.level = min(level, DEEPEST)
    # An abstract is front matter, and no section of the paper.
    for abstract, first in pairwise(sections[:3]):
        if ABSTRACT_TITLE.match(abstract.words) and not abstract.look.level and first.marker and first not in parents:
            abstract.level = min(first.level + 1, DEEPEST)


def find_title(headings: list[Entry]) -> Entry | None:
    """One of the unnumbered headings that open the document, unless it is one of many that are set alike."""
    opening: list[Entry] = []
    for entry in headings[:TITLE_PLACES]:
        if (
            entry.marker
            or ABSTRACT_TITLE.match(entry.words)
            or (opening and (kind_of(entry) or SECTION_NAME.match(entry.words)))
        ):
            break
        if not kind_of(entry) and not SECTION_NAME.match(entry.words):
            opening.append(entry)
    largest = max((entry.look.size for entry in opening), default=0.0)
    title = next((entry for entry in opening if entry.look.size >= MIN_TITLE_RATIO * largest), None)
    if title is None or any(0 < entry.look.level < title.look.level for entry in headings):
        return None
    peers = [
        entry
        for entry in headings
        if not entry.marker and entry.words != title.words and entry.face[1:] == title.face[1:]
        if same_size(entry.look.size, title.look.size) and entry.look.level == title.look.level
        if not SECTION_NAME.match(entry.words)
    ]
    is_numbered = 2 * sum(entry.marker is not None for entry in headings) > len(headings)
    return title if is_numbered or not peers else None


def find_parents(sections: list[Entry], ranks: dict[Entry, Rank]) -> dict[Entry, Entry]:
    first_numbered = next((entry for entry in sections if entry.marker and entry.marker.number), None)
    unattached: set[Rank] = set()
    outermost: set[Rank] = set()  # those whose latest heading had no parent
    parents: dict[Entry, Entry] = {}
    stack: list[Entry] = []
    for entry in sections:
        rank = ranks[entry]
        if entry is first_numbered:
            stack = [above for above in stack if holds_sections(above, sections, ranks)]
        sibling = find_sibling(entry, stack, ranks)
        if sibling is not None:
            ranks[entry] = ranks[stack[sibling]]
            del stack[sibling:]
        elif rank in unattached and rank.kind in ("I.", "제1장") and stack and ranks[stack[0]].kind == ATTACHED:
            stack.clear()  # the body goes on after an attachment
        elif rank in outermost and rank.kind == "I." and entry.marker and entry.marker.number > (1,):
            stack.clear()  # or after a quoted chapter
        else:
            while stack and not is_above(ranks[stack[-1]], rank):
                stack.pop()
        if stack:
            parents[entry] = stack[-1]
            outermost.discard(rank)
        else:
            outermost.add(rank)
        stack.append(entry)
        if ranks[stack[0]].kind != ATTACHED:
            unattached.add(rank)
    return parents


def holds_sections(entry: Entry, sections: list[Entry], ranks: dict[Entry, Rank]) -> bool:
    """A heading of the preamble does not. One does whose rank recurs with the numbering started again under it."""
    rank = ranks[entry]
    return (
        bool(rank.declared)
        or rank.kind == ATTACHED
        or any(
            ranks[above] is rank and above is not entry and below.marker and below.marker.number[-1:] == (1,)
            for above, below in pairwise(sections)
        )
    )


def find_sibling(entry: Entry, stack: list[Entry], ranks: dict[Entry, Rank]) -> int | None:
    """The place in the stack of the heading that this one's number follows, or else of one of its rank."""
    rank, marker = ranks[entry], entry.marker
    if marker and marker.number and not rank.declared:
        before = [
            place
            for place, above in enumerate(stack)
            if above.marker and above.marker.kind == marker.kind and follows(above.marker.number, marker.number)
        ]
        if before:
            return max(before, key=lambda place: (ranks[stack[place]] is rank, place))
    return next((place for place, above in enumerate(stack) if ranks[above] is rank), None)


def rank_depths(sections: list[Entry], ranks: dict[Entry, Rank], parents: dict[Entry, Entry]) -> dict[Rank, int]:
    """One more than that of the deepest rank that it usually stands under."""
    above: dict[Rank, Counter[Rank | None]] = defaultdict(Counter)
    for entry in sections:
        parent = ranks[parents[entry]] if entry in parents else None
        # An attachment pushes down what it holds, and not the like headings of the body.
        above[ranks[entry]][None if parent and parent.kind == ATTACHED else parent] += 1
    depths: dict[Rank, int] = {}

    def depth_of(rank: Rank) -> int:
        if rank not in depths:
            depths[rank] = 1  # two ranks may each stand under the other somewhere
            least = USUAL_PARENT_SHARE * above[rank].total()
            usual = [parent for parent, times in above[rank].items() if parent and times >= least]
            if not rank.declared and rank.run_in and not rank.kind:
                usual += [other for other in above if other.declared]
            elif rank.kind:
                usual = [parent for parent in usual if parent.kind or above[rank][parent] > 2 * least]
            depths[rank] = 1 + max(map(depth_of, usual), default=0)
        return depths[rank]

    return {rank: depth_of(rank) for rank in above}
