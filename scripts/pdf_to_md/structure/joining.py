"""Joins what the reader found in pieces: a number and its title, or the lines of a wrapped heading."""

from collections.abc import Callable
from dataclasses import replace

from pdf_to_md.document import Paragraph, Text
from pdf_to_md.geometry import union
from pdf_to_md.structure.entry import Entry, Stream
from pdf_to_md.structure.evidence import MAX_WIDTH, NEVER
from pdf_to_md.structure.inlines import joined
from pdf_to_md.structure.markers import DIVISIONS, find_bare_number
from pdf_to_md.structure.wording import (
    ASIDE,
    ATTACHMENT,
    ATTACHMENT_LABEL,
    CONTINUATION,
    LINE_WIDTH,
    PAGE_NUMBER,
    SECTION_NAME,
    UNFINISHED,
    could_be_title,
)

# Gaps are in em. The lines of one heading stand closer than this.
MAX_LINE_GAP = 0.9
# Two paragraphs that overlap by more stand side by side, and by more than the next, in different columns.
SIDE_BY_SIDE = -0.5
OTHER_COLUMN = -2.0
# A chapter's number may stand this far above its title.
MAX_NUMBER_GAP = 3.0
# A number much smaller than the title under it is a page number or a note's mark.
MIN_NUMBER_RATIO = 0.6


def join_numbers(stream: Stream) -> Stream:
    return join_pairs(stream, numbers)


def join_wrapped_headings(stream: Stream) -> Stream:
    return join_pairs(join_pairs(stream, wraps_into), labels)


def join_pairs(stream: Stream, belongs: Callable[[Entry, Entry], bool]) -> Stream:
    result: Stream = []
    for item in stream:
        last = result[-1] if result else None
        if type(last) is Entry and type(item) is Entry and belongs(last, item):
            result[-1] = merged(last, item)
        else:
            result.append(item)
    return result


def merged(first: Entry, second: Entry) -> Entry:
    boxes = [entry.paragraph.box for entry in (first, second) if entry.paragraph.box]
    look = replace(
        second.look,
        level=first.look.level or second.look.level,
        indent=first.look.indent,
        space_above=first.look.space_above,
    )
    inlines = joined(first.paragraph.inlines, second.paragraph.inlines)
    entry = Entry(Paragraph(inlines, look, union(boxes) if boxes else None), first.frame)
    entry.banner, entry.in_series = first.banner or second.banner, first.in_series
    if first.heading:
        entry.set_marker(first.marker)
        entry.points = first.points
        entry.heading = entry.width <= MAX_WIDTH
    return entry


def gap_between(first: Entry, second: Entry) -> float:
    above, below = first.paragraph.box, second.paragraph.box
    gap = below.y0 - above.y1 if above and below else second.look.space_above
    return gap / (max(first.look.size, second.look.size) or 1.0)


def numbers(first: Entry, second: Entry) -> bool:
    """Whether the first is only a number or a bullet, and the second its text."""
    if first.width > 12 or any(type(inline) is not Text for inline in first.paragraph.inlines):
        return False
    if (
        second.marker
        or first.frame != second.frame
        or not second.words
        or first.look.role in ("contents", "label", "margin")
    ):
        return False
    gap = gap_between(first, second)
    if first.marker and not first.words and OTHER_COLUMN < gap < SIDE_BY_SIDE:
        return True
    if not OTHER_COLUMN < gap < MAX_NUMBER_GAP or second.prose or not could_be_title(second.words):
        return False
    if first.marker and first.marker.kind in DIVISIONS[:-1]:
        return not first.words and (second.heavy or second.look.size >= first.look.size)
    marker = first.marker or find_bare_number(first.text)
    if not marker or not marker.number or first.text[marker.end :].strip():
        return False
    is_title = second.heavy or second.look.role in ("title", "heading") or second.look.level or gap < SIDE_BY_SIDE
    return bool(is_title) and first.look.size >= MIN_NUMBER_RATIO * second.look.size


def wraps_into(first: Entry, second: Entry) -> bool:
    if not first.heading or first.run_in or second.marker or second.look.level or SECTION_NAME.match(first.words):
        return False
    if second.points == NEVER or second.width > LINE_WIDTH or not (second.heading or second.points > 0):
        return False
    if PAGE_NUMBER.search(first.words) and PAGE_NUMBER.search(second.words):
        return False
    if first.frame != second.frame or not SIDE_BY_SIDE < gap_between(first, second) < MAX_LINE_GAP:
        return False
    goes_on = second.words[:1].islower() or UNFINISHED.search(first.words[-5:]) or CONTINUATION.match(second.words)
    if first.face != second.face:  # a display title may change its size from line to line
        shares_box = first.frame and not first.marker and second.look.size >= first.look.size
        return bool(goes_on or shares_box) and second.heading and first.look.font == second.look.font
    if goes_on:
        return True
    if not second.heading and (second.sentence or not first.heavy) and not ASIDE.match(second.words):
        return False
    # Flush left, a line wraps only when the next word has no room.
    is_full = first.look.open_end or first.width > LINE_WIDTH / 2
    return is_full or (second.heading and not first.marker) or first.look.centred or first.banner


def labels(first: Entry, second: Entry) -> bool:
    """Whether the first is only an attachment's label, "[붙임 1]", and the second its title."""
    is_label = first.heading and not first.marker and ATTACHMENT_LABEL.fullmatch(first.words)
    return bool(is_label) and second.heading and not second.marker and not ATTACHMENT.match(second.words)
