"""Groups headings that are numbered and set alike, and says which group stands above which."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from heapq import nlargest
from typing import NamedTuple

from pdf_to_md.structure.entry import Entry
from pdf_to_md.structure.markers import DIVISIONS
from pdf_to_md.structure.wording import ATTACHMENT, SECTION_NAME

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
