"""Gives headings levels that hold across the document: by what it declares, else by number, else by type."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from pdf_to_md.structure.entry import Entry
from pdf_to_md.structure.evidence import is_capitals, is_italic
from pdf_to_md.structure.markers import DIVISIONS
from pdf_to_md.structure.wording import ATTACHMENT, SECTION_NAME

DEEPEST = 6
# Sizes closer than this share are one size.
SIZE_STEP = 0.045
# The title is among the first few headings: a masthead or a series name may stand above it.
TITLE_PLACES = 3
# A rank lies under another throughout when this share of its headings do.
USUAL_PARENT_SHARE = 0.25
NUMBER_ORDERS = (
    DIVISIONS,
    ("제1장", "1.1", "1.1.1", "1.1.1.1"),
    ("1", "1.1", "1.1.1", "1.1.1.1", "1.1.1.1.1"),
    ("1.", "1.1", "1.1.1", "1.1.1.1", "1.1.1.1.1"),
    ("I.", "A.", "1)", "a)"),
    ("붙임", "I.", "1.", "가.", "1)", "가)", "(1)", "(가)", "①"),
)


@dataclass(eq=False)
class Rank:
    """Headings that are numbered and set alike."""

    kind: str
    size: float
    emphasis: tuple[bool, bool, bool, bool]  # boxed, bold, capitals, upright: the more, the higher
    declared: int = 0
    members: list[Entry] = field(default_factory=list)
    parents: Counter["Rank"] = field(default_factory=Counter)


def assign_levels(headings: list[Entry]) -> None:
    title = find_title(headings)
    if title:
        title.level = 1
    sections = [entry for entry in headings if entry is not title]
    ranks = rank_headings(sections)
    parents: dict[Entry, Entry] = {}
    stack: list[Entry] = []
    for entry in sections:
        rank = ranks[entry]
        open_ranks = [ranks[above] for above in stack]
        if rank in open_ranks:
            del stack[open_ranks.index(rank) :]
        while stack and not is_above(ranks[stack[-1]], rank):
            stack.pop()
        if stack:
            parents[entry] = stack[-1]
            rank.parents[ranks[stack[-1]]] += 1
        stack.append(entry)
    depths: dict[Rank, int] = {}
    for entry in sections:
        level = depth_of(ranks[entry], depths) + bool(title)
        entry.level = min(max(level, parents[entry].level + 1 if entry in parents else 1), DEEPEST)
    lower_abstract(sections)


def find_title(headings: list[Entry]) -> Entry | None:
    """An early heading with no number that no section heading matches in size."""
    early = [entry for entry in headings[:TITLE_PLACES] if not entry.marker and not SECTION_NAME.match(entry.words)]
    title = max(early, key=lambda entry: entry.look.size, default=None)
    if title is None or any(entry.marker for entry in headings[: headings.index(title)]):
        return None
    size = title.look.size
    rivals = [entry for entry in headings if entry is not title and entry.look.size > size * (1 - SIZE_STEP)]
    return (
        title
        if all(entry.marker or SECTION_NAME.match(entry.words) for entry in rivals)
        or len(rivals) < 2 < len(headings) / 4
        else None
    )


def kind_of(entry: Entry) -> str:
    if entry.marker:
        return entry.marker.kind
    return "붙임" if ATTACHMENT.match(entry.words) and not SECTION_NAME.match(entry.words) else ""


def rank_headings(headings: list[Entry]) -> dict[Entry, Rank]:
    by_kind: dict[str, list[Rank]] = defaultdict(list)
    ranks: dict[Entry, Rank] = {}
    # Declared and numbered headings first: the others join the rank that they resemble.
    for entry in sorted(headings, key=lambda entry: (not entry.look.level, not entry.marker)):
        kind, look = kind_of(entry), entry.look
        emphasis = entry.banner, look.bold, is_capitals(entry), not is_italic(entry)
        own = Rank(kind, look.size, emphasis, look.level)
        rank = None if kind or look.level else section_rank(entry, own, by_kind)
        rank = rank or next((rank for rank in by_kind[kind] if is_same(rank, own)), own)
        if rank is own:
            by_kind[kind].append(own)
        rank.members.append(entry)
        ranks[entry] = rank
    return ranks


def same_size(first: Rank, second: Rank) -> bool:
    return abs(first.size - second.size) <= SIZE_STEP * first.size


def is_same(rank: Rank, other: Rank) -> bool:
    if other.declared:
        return rank.declared == other.declared
    if rank.kind in DIVISIONS or rank.kind.startswith("1.1") or rank.kind == "붙임":
        return True
    if rank.kind:
        return rank.emphasis[0] == other.emphasis[0] and abs(rank.size - other.size) <= 2 * SIZE_STEP * rank.size
    return same_size(rank, other) and rank.emphasis == other.emphasis


def section_rank(entry: Entry, own: Rank, by_kind: dict[str, list[Rank]]) -> Rank | None:
    """ "References" stands beside the numbered sections."""
    tops = [rank for kind in ("제1장", "I.", "I", "1", "1.") for rank in by_kind[kind]]
    alike = next((rank for rank in tops if same_size(rank, own) and rank.emphasis[:2] == own.emphasis[:2]), None)
    if SECTION_NAME.match(entry.words) and not entry.run_in:
        return alike or next(iter(tops or [rank for rank in by_kind[""] if rank.declared][:0]), None)
    return alike if alike and alike.emphasis == own.emphasis and entry.words.isascii() and not entry.run_in else None


def is_above(upper: Rank, lower: Rank) -> bool:
    """Whether `lower`, which comes later, is part of `upper`."""
    if upper.declared and lower.declared:
        return upper.declared < lower.declared
    if upper.members[0].run_in and not upper.kind:
        return False
    if lower.kind == "붙임":
        return False
    if upper.kind == "붙임":
        return True
    order = next((order for order in NUMBER_ORDERS if upper.kind in order and lower.kind in order), None)
    if order and upper.kind != lower.kind:
        is_before = order.index(upper.kind) < order.index(lower.kind)
        if is_before or order is not NUMBER_ORDERS[-1] or same_size(upper, lower):
            return is_before
    if not same_size(upper, lower):
        return upper.size > lower.size
    if upper.emphasis != lower.emphasis and not (upper.kind and lower.kind and upper.kind != lower.kind):
        return upper.emphasis > lower.emphasis
    return lower.kind not in DIVISIONS[:-1] and (bool(upper.kind) or not upper.declared or not lower.kind)


def depth_of(rank: Rank, depths: dict[Rank, int]) -> int:
    if rank not in depths:
        depths[rank] = 1  # two ranks may each stand under the other somewhere
        usual = [parent for parent, times in rank.parents.items() if times >= USUAL_PARENT_SHARE * len(rank.members)]
        depths[rank] = 1 + max((depth_of(parent, depths) for parent in usual), default=0)
    return depths[rank]


def lower_abstract(sections: list[Entry]) -> None:
    """An abstract whose heading is set smaller than the first section's is not a section."""
    if len(sections) > 1 and not sections[0].marker and SECTION_NAME.match(sections[0].words):
        abstract, first = sections[:2]
        if abstract.run_in or abstract.look.size < first.look.size * (1 - SIZE_STEP):
            abstract.level = min(first.level + 1, DEEPEST)
