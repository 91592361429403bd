"""Cuts paragraphs that hold two things, such as a heading and its text, and joins a heading that came in pieces."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from pdf_to_md.core.document import Inline, LineBreak, Paragraph, Text, plain_text
from pdf_to_md.core.geometry import union
from pdf_to_md.core.inline_runs import cut, drop_start, joined
from pdf_to_md.language.leaders import is_contents_entry
from pdf_to_md.language.markers import DIVISIONS, find_bare_number, find_marker
from pdf_to_md.language.sentences import is_unfinished
from pdf_to_md.language.titles import (
    ABSTRACT,
    ASIDE,
    ATTACHMENT,
    ATTACHMENT_LABEL,
    CONTINUATION,
    LINE_WIDTH,
    PAGE_NUMBER,
    SECTION_NAME,
    could_be_title,
)
from pdf_to_md.structure.entry import Entry, Stream
from pdf_to_md.structure.heading_score import MAX_WIDTH, NEVER

ABSTRACT_LEAD = re.compile(rf"\s*({ABSTRACT})(?:\s*[.:：—–]+\s*|\s+(?=(?-i:[A-Z])))(?=.{{100}})", re.IGNORECASE)
ARTICLE_TITLE = re.compile(r"[(（【\[](?:[^()（）]|\([^()]*\)){1,50}?[)）】\]]")
ENCLOSURES = re.compile(r"\s*(?:붙\s*임|첨\s*부)\s*:?\s+(?=1\.\s.*\d\s?부\.?\s*$)")
TITLE_END = re.compile(r"[.:]?\s*[—–]?\s*")
# Fewer articles than this are quoted from a law, and are not the document's own.
MIN_ARTICLES = 3
# A run-in heading is at most this many characters.
RUN_IN_LENGTH = 80
# Where a document has them, some have this much space above, in em, and all a third of it.
RUN_IN_SPACE = 1.2

Lead = tuple[int, int]  # where a run-in heading ends, and where its text starts

# Gaps are in em. The lines of one heading stand closer than this.
MAX_LINE_GAP = 0.9
# Two paragraphs that overlap by more stand side by side, and by more than the next, in different columns.
SIDE_BY_SIDE = -0.5
OTHER_COLUMN = -2.0
# A chapter's number may stand this far above its title.
MAX_NUMBER_GAP = 3.0
# A number much smaller than the title under it is a page number or a note's mark.
MIN_NUMBER_RATIO = 0.6


def split_enclosures(stream: Stream) -> Stream:
    """An official letter ends "붙임 1. ...", with the first item of the list on its label's line."""
    result: Stream = []
    for item in stream:
        if type(item) is Entry and (label := ENCLOSURES.match(item.text)):
            head, tail = cut(item.paragraph.inlines, label.end())
            look = replace(item.look, role="item")
            result += [Paragraph(head, item.look), Entry(Paragraph(tail, look, item.paragraph.box), item.frame)]
        else:
            result.append(item)
    return result


def split_typed_lines(stream: Stream) -> Stream:
    """An author may start the next item with a line break in place of a new paragraph."""
    result: Stream = []
    for item in stream:
        if type(item) is Entry and LineBreak in map(type, item.paragraph.inlines):
            parts = list(marked_lines(item.paragraph.inlines))
            if len(parts) > 1:
                result += [Entry(line_paragraph(part, item), item.frame) for part in parts]
                continue
        result.append(item)
    return result


def marked_lines(inlines: list[Inline]) -> Iterator[list[Inline]]:
    breaks = [index for index, inline in enumerate(inlines) if type(inline) is LineBreak]
    start = 0
    for index, end in zip(breaks, [*breaks[1:], len(inlines)], strict=True):
        if find_marker(plain_text(inlines[index + 1 : end])) and plain_text(inlines[start:index]).strip():
            yield inlines[start:index]
            start = index + 1
    yield inlines[start:]


def line_paragraph(inlines: list[Inline], whole: Entry) -> Paragraph:
    bold = all(inline.bold for inline in inlines if type(inline) is Text and inline.text.strip())
    level = whole.look.level if inlines[0] is whole.paragraph.inlines[0] else 0
    return Paragraph(inlines, replace(whole.look, bold=bold, level=level), whole.paragraph.box)


def split_run_in_headings(stream: Stream) -> Stream:
    entries = [item for item in stream if type(item) is Entry and item.look.role in ("", "body", "item", "heading")]
    leads = {entry: lead for entry in entries if (lead := marked_lead(entry))}
    articles = {entry: lead for entry in entries if (lead := article_lead(entry))}
    if sum(entry.in_series for entry in articles) >= MIN_ARTICLES:
        leads |= articles
    spaced = {entry: lead for entry in entries if (lead := spaced_lead(entry))}
    if sum(entry.look.space_above >= RUN_IN_SPACE * entry.look.size for entry in spaced) > 1:
        leads = spaced | leads
    result: Stream = []
    for item in stream:
        result += split_at(item, *leads[item]) if type(item) is Entry and item in leads else [item]
    return result


def article_lead(entry: Entry) -> Lead | None:
    """The "제1조(목적)" of a law."""
    if not entry.marker or entry.marker.kind != "제1조" or entry.frame or is_contents_entry(entry.text):
        return None
    title = ARTICLE_TITLE.match(entry.text, entry.marker.end)
    if not title or not (rest := entry.text[title.end() :].lstrip()):
        return None
    return title.end(), len(entry.text) - len(rest)


def marked_lead(entry: Entry) -> Lead | None:
    """An abstract's name, or a bold or italic opening that has a section number or a bookmark."""
    if len(entry.text) < RUN_IN_LENGTH:
        return None
    if match := ABSTRACT_LEAD.match(entry.text):
        is_set_off = entry.text[match.end(1) : match.end()].strip() or styled_length(entry, 0) >= match.end(1)
        return (match.end(1), match.end()) if is_set_off else None
    if entry.look.level or (entry.marker and len(entry.marker.number) > 1):
        return styled_lead(entry)
    if entry.marker and entry.marker.kind == "1)" and (lead := styled_lead(entry)):  # the third level of an IEEE paper
        last = cut(entry.paragraph.inlines, lead[0])[0][-1]
        return lead if type(last) is Text and last.italic and entry.text[lead[0]] == ":" else None
    return None


def spaced_lead(entry: Entry) -> Lead | None:
    """A bold opening with a heading's space above it, and a new sentence after it with no stop between them."""
    first = entry.paragraph.inlines[0]
    if entry.marker or entry.look.bold or type(first) is not Text or not first.bold or entry.frame:
        return None
    if 0 < entry.look.space_above < RUN_IN_SPACE / 3 * entry.look.size or not (lead := styled_lead(entry)):
        return None
    end, start = lead
    return lead if entry.text[end:start].isspace() and could_be_title(entry.text[:end]) else None


def styled_lead(entry: Entry) -> Lead | None:
    start = entry.marker.end if entry.marker else 0
    end = len(entry.text[: styled_length(entry, start)].rstrip(" .:—–"))
    after = TITLE_END.match(entry.text, end)
    if not after or not start < end <= RUN_IN_LENGTH or " " not in entry.text[after.end() :].strip():
        return None
    return (end, after.end()) if after[0].strip() or entry.text[after.end()].isupper() else None


def styled_length(entry: Entry, start: int) -> int:
    """Where the bold or italic run that begins at `start` ends."""
    style = None
    for inline in cut(entry.paragraph.inlines, start)[1]:
        if type(inline) is not Text:
            break
        if inline.text.strip():
            style = style or (inline.bold, inline.italic)
            if not any(style) or style != (inline.bold, inline.italic):
                break
        start += len(inline.text)
    return start


def split_at(entry: Entry, end: int, start: int) -> tuple[Entry, Entry]:
    """The stop or dash between the heading and its text did the work that the new line now does."""
    head, tail = cut(entry.paragraph.inlines, end)
    bold = any(type(inline) is Text and inline.bold for inline in head)
    lead = Entry(Paragraph(head, replace(entry.look, bold=bold, lines=1), entry.paragraph.box), entry.frame)
    lead.run_in, lead.in_series = True, entry.in_series
    look = replace(entry.look, level=0, role="body")
    return lead, Entry(Paragraph(drop_start(tail, start - end), look, entry.paragraph.box), entry.frame)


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
    goes_on = second.words[:1].islower() or is_unfinished(first.words) or CONTINUATION.match(second.words)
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
