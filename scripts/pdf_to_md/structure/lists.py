"""Nests marked paragraphs into lists, by the kind of marker and by indent."""

from dataclasses import dataclass

from pdf_to_md.core.document import Block, Heading, ListItem, Paragraph
from pdf_to_md.core.inline_runs import drop_start, upright
from pdf_to_md.language.captions import belongs_to_a_figure
from pdf_to_md.language.markers import DIVISIONS, Marker
from pdf_to_md.structure.entry import Entry, Stream
from pdf_to_md.structure.number_series import follows

# Indents that differ by less than this many em are one indent: Korean authors indent with typed spaces.
INDENT_STEP = 0.7
# A paragraph that stands further in than this, in em from its item's marker, is set apart and not part of it.
MAX_HANGING_INDENT = 5.0
# Korean outlines have eight levels. Deeper steps are a staircase of indents, and stay at this depth.
MAX_DEPTH = 9
DEFAULT_SIZE = 10.0
# The customary order of Korean outlines, from the top down. Each string is one rank.
BULLET_RANKS = {kind: rank for rank, kinds in enumerate(("□■▣", "○●◎", "-", "•")) for kind in kinds}
NUMBER_RANKS = {kind: rank for rank, kind in enumerate(("I.", "1.", "가.", "1)", "가)", "(1)", "(가)"))}
# A remark belongs to the item before it, and has no items of its own unless they are indented.
REMARKS = frozenset("※*☞⇒→")


@dataclass(slots=True)
class OpenItem:
    marker: Marker
    entry: Entry


def build_outline(stream: Stream) -> list[Block]:
    """Each entry as a heading, a list item or the paragraph that it was."""
    blocks: list[Block] = []
    # A frame has lists of its own, which hang under the item that is open around it. That list goes on after it.
    stacks: dict[int, list[OpenItem]] = {0: []}
    bases = {0: 0}
    for item in stream:
        if not isinstance(item, Entry):
            blocks.append(item)
            continue
        inlines, marker = item.paragraph.inlines, item.marker
        if item.frame not in stacks:
            stacks[item.frame], bases[item.frame] = [], frame_depth(marker, stacks[0])
        stack, base = stacks[item.frame], bases[item.frame]
        if item.heading:
            stack.clear()
            stacks[0].clear()
            blocks.append(Heading(upright(inlines) if item.is_italic() else inlines, item.level))
        elif marker and is_item(item, marker):
            del stack[min(depth_of(item, marker, stack), MAX_DEPTH) :]
            blocks.append(ListItem(drop_start(inlines, marker.end), marker.text, base + len(stack)))
            stack.append(OpenItem(marker, item))
        elif item.look.centred or item.look.role in ("caption", "label", "margin") or belongs_to_a_figure(item.words):
            blocks.append(item.paragraph)
        else:
            while stack and not INDENT_STEP <= shift(stack[-1].entry, item) <= MAX_HANGING_INDENT:
                stack.pop()
            is_further = stack and blocks and type(blocks[-1]) is not Paragraph
            blocks.append(ListItem(inlines, "", base + len(stack) - 1) if is_further else item.paragraph)
    return blocks


def frame_depth(first: Marker | None, around: list[OpenItem]) -> int:
    if first is None or BULLET_RANKS.get(first.kind) == 0:
        return 0
    return sum(item.marker.kind not in REMARKS for item in around)


def is_item(entry: Entry, marker: Marker) -> bool:
    if marker.kind in DIVISIONS or entry.is_marker_alone():
        return False
    if marker.number and entry.look.role in ("margin", "label"):
        return False
    if marker.kind == "-" and entry.words.endswith(marker.text):  # "- 3 -", or a subtitle between dashes
        return False
    return entry.in_series or len(marker.number) < 2


def shift(before: Entry, after: Entry) -> float:
    """How far the later paragraph stands to the right of the earlier, in em."""
    return (after.look.indent - before.look.indent) / (after.look.size or DEFAULT_SIZE)


def depth_of(entry: Entry, marker: Marker, stack: list[OpenItem]) -> int:
    siblings = [depth for depth, item in enumerate(stack) if item.marker.kind == marker.kind]
    for depth in reversed(siblings if marker.number else []):
        if follows(stack[depth].marker.number, marker.number):
            return depth
    if siblings:
        depth = min(siblings, key=lambda depth: abs(shift(stack[depth].entry, entry)))
        if not nests_in_own_kind(entry, marker, stack):
            return depth
    depth = len(stack)
    while depth and not is_parent(stack[depth - 1], entry, marker):
        depth -= 1
    return depth


def nests_in_own_kind(entry: Entry, marker: Marker, stack: list[OpenItem]) -> bool:
    """A bullet, or a new "1.", that stands clearly further in than every open item."""
    if marker.kind in REMARKS or marker.kind in ("□", "○") or marker.number not in ((), (1,)):
        return False
    return all(shift(item.entry, entry) >= INDENT_STEP * (1 + (item.marker.kind == marker.kind) / 2) for item in stack)


def is_parent(item: OpenItem, entry: Entry, marker: Marker) -> bool:
    moved = shift(item.entry, entry)
    if item.marker.kind in REMARKS:
        return moved >= INDENT_STEP and marker.kind not in REMARKS and BULLET_RANKS.get(marker.kind, 2) >= 2
    if len(marker.number) > 1 and marker.number[: len(item.marker.number)] == item.marker.number != ():
        return True
    for ranks in (BULLET_RANKS, NUMBER_RANKS):
        if item.marker.kind in ranks and marker.kind in ranks and moved < INDENT_STEP:
            return ranks[item.marker.kind] < ranks[marker.kind]
    return moved > -INDENT_STEP
