"""Gives headings levels that hold across the document: by what it declares, else by number, else by type.

Headings that are numbered and set alike form a rank, and the ranks are then ordered.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from pdf_to_md.language.markers import DIVISIONS
from pdf_to_md.language.titles import ABSTRACT_TITLE, ATTACHMENT, SECTION_NAME
from pdf_to_md.structure.entry import Entry
from pdf_to_md.structure.number_series import follows

# Sizes closer than this share are one size.
SIZE_STEP = 0.045
# Type so many times larger outranks a number or a bookmark.
MUCH_LARGER = 1.3
# An outline in Hancom Office goes this deep.
DEEPEST_DECLARED = 10
ATTACHED = "붙임"
TOP_KINDS = ("제1장", "I.", "1.")
# Orders that hold whatever the type.
FIXED_ORDERS = (
    DIVISIONS,
    *((top, "1.1", "1.1.1", "1.1.1.1", "1.1.1.1.1") for top in TOP_KINDS),
    ("I.", "A.", "1)", "a)"),
)
# Orders that hold where the type does not say otherwise.
CUSTOMARY_ORDER = (*DIVISIONS[:-1], "I.", "1.", "가.", "1)", "가)", "(1)", "(가)", "①")

DEEPEST = 6
# The title is among the first few headings: a masthead or a series name may stand above it.
TITLE_PLACES = 4
# Of the opening headings that are nearly the largest, the first is the title.
MIN_TITLE_RATIO = 0.85
# A rank lies under another throughout when this share of its headings do.
USUAL_PARENT_SHARE = 0.25


class Emphasis(NamedTuple):
    """Of two headings of one size, the one with more stands above."""

    heavy: bool
    capitals: bool
    centred: bool
    upright: bool


@dataclass(eq=False)
class Rank:
    kind: str  # of its markers
    size: float
    boxed: bool
    emphasis: Emphasis
    declared: int
    run_in: bool


def rank_headings(headings: list[Entry]) -> dict[Entry, Rank]:
    by_kind: dict[str, list[Rank]] = defaultdict(list)
    ranks: dict[Entry, Rank] = {}
    declared = declared_levels(headings)
    # Numbered headings are the document's sections unless a few others are larger.
    section_size = min(nlargest(3, (entry.look.size for entry in headings)), default=0.0)
    # Declared and numbered headings go first, and the others join the rank that they resemble.
    for entry in sorted(headings, key=lambda entry: (not entry.look.level, not entry.marker)):
        look = entry.look
        emphasis = Emphasis(entry.heavy, entry.is_capitals(), look.centred, not entry.is_italic())
        own = Rank(kind_of(entry), look.size, entry.banner, emphasis, declared.get(entry, 0), entry.run_in)
        rank = None
        if not (own.kind or own.declared or own.run_in):
            tops = [top for kind in TOP_KINDS for top in by_kind[kind] if top.size * (1 + SIZE_STEP) >= section_size]
            rank = section_rank(entry, own, tops)
        ranks[entry] = rank or next((rank for rank in by_kind[own.kind] if is_same(rank, own)), own)
        if ranks[entry] is own:
            by_kind[own.kind].append(own)
    return ranks


def declared_levels(headings: list[Entry]) -> dict[Entry, int]:
    """Bookmarks cannot skip a level, so a heading in the usual type of a deeper level belongs to that one."""
    levels = {entry: min(entry.look.level, DEEPEST_DECLARED) for entry in headings if entry.look.level}
    usual = {}
    for (level, face), _ in reversed(Counter((level, entry.face) for entry, level in levels.items()).most_common()):
        usual[level] = face
    for entry, level in levels.items():
        if not entry.marker and entry.face != usual[level] and entry.face == usual.get(level + 1):
            levels[entry] += 1
    return levels


def kind_of(entry: Entry) -> str:
    if entry.marker:
        return entry.marker.kind
    return ATTACHED if ATTACHMENT.match(entry.words) and not SECTION_NAME.match(entry.words) else ""


def same_size(first: float, second: float) -> bool:
    return abs(first - second) <= SIZE_STEP * first


def is_same(rank: Rank, other: Rank) -> bool:
    if other.declared:
        return rank.declared == other.declared
    if rank.kind in (*DIVISIONS, ATTACHED) or rank.kind.startswith("1.1"):
        return True
    if rank.kind:  # the number says more than a point of size does
        return rank.boxed == other.boxed and abs(rank.size - other.size) <= 2 * SIZE_STEP * rank.size
    is_set_alike = rank.emphasis._replace(centred=False) == other.emphasis._replace(centred=False)
    return same_size(rank.size, other.size) and is_set_alike and rank.run_in == other.run_in


def section_rank(entry: Entry, own: Rank, tops: list[Rank]) -> Rank | None:
    """The numbered sections that an unnumbered one, such as the references, stands beside."""
    alike = [rank for rank in tops if same_size(rank.size, own.size) and rank.emphasis[:2] == own.emphasis[:2]]
    if SECTION_NAME.match(entry.words):
        return next(iter(alike or tops), None)
    if entry.is_east_asian():  # there one type often serves several levels
        return None
    return next((rank for rank in alike if rank.emphasis.upright == own.emphasis.upright), None)


def is_above(upper: Rank, lower: Rank) -> bool:
    """Whether a heading of `lower` is part of an earlier one of `upper`."""
    if upper.declared and lower.declared:
        return upper.declared < lower.declared
    if lower.declared and upper.kind not in DIVISIONS:
        return upper.size > MUCH_LARGER * lower.size
    if ATTACHED in (upper.kind, lower.kind):
        return lower.kind != ATTACHED
    if upper.run_in != lower.run_in and not (upper.kind and lower.kind):
        return lower.run_in
    if upper.kind != lower.kind:
        for order in FIXED_ORDERS:
            if upper.kind in order and lower.kind in order:
                return order.index(upper.kind) < order.index(lower.kind)
        if upper.kind in CUSTOMARY_ORDER and lower.kind in CUSTOMARY_ORDER:
            is_customary = CUSTOMARY_ORDER.index(upper.kind) < CUSTOMARY_ORDER.index(lower.kind)
            return is_customary or (upper.size > lower.size * (1 + 2 * SIZE_STEP) and lower.kind not in DIVISIONS)
    if upper.kind in DIVISIONS[:-1] and not lower.kind:
        return lower.size < MUCH_LARGER * upper.size and upper.emphasis[:2] >= lower.emphasis[:2]
    if upper.boxed != lower.boxed and (upper if upper.boxed else lower).kind:
        return upper.boxed
    if not same_size(upper.size, lower.size):
        return upper.size > lower.size
    if upper.emphasis != lower.emphasis and not (upper.kind and lower.kind):
        return upper.emphasis > lower.emphasis
    return lower.kind not in (*DIVISIONS[:-1], "I.")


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
