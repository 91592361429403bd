"""Decides which paragraphs are headings: each on its own evidence, then beside its siblings and neighbours."""

from collections import defaultdict
from collections.abc import Callable
from itertools import groupby

from pdf_to_md.document import PageBreak, Paragraph, Picture
from pdf_to_md.geometry import union
from pdf_to_md.structure.entry import Entry, Stream, entry_of
from pdf_to_md.structure.evidence import ENOUGH, LINE_WIDTH, MAX_WIDTH, NEVER, is_prose, weigh_all
from pdf_to_md.structure.inlines import joined
from pdf_to_md.structure.markers import DIVISIONS, find_bare_number
from pdf_to_md.structure.series import follows
from pdf_to_md.structure.wording import CONTENTS_TITLE, PAGE_NUMBER, SECTION_NAME, is_sentence, width_of

# Siblings this far short of the evidence needed still count where most of their series has it.
SIBLING_ALLOWANCE = 3.0
# So many headings of one look with nothing between them are a list of contents, or of names.
MIN_LIST_RUN = 3
# The lines of one heading stand closer than this, in em.
MAX_LINE_GAP = 0.9
# A number in larger type than the title under it may stand this far above, in em.
MAX_NUMBER_GAP = 3.0


def mark_headings(stream: Stream) -> Stream:
    """The stream with `heading` set, and with each heading that came in pieces as one entry."""
    stream = join_pieces(stream, leads_title)
    entries = [item for item in stream if type(item) is Entry]
    bare = [entry for entry in entries if try_bare_number(entry)]
    points = dict(zip(entries, weigh_all(stream, entries), strict=True))
    for entry in entries:
        entry.heading = points[entry] >= ENOUGH
    follow_declared(entries, points)
    follow_siblings(entries, points)
    stream = join_pieces(stream, wraps_into)
    drop_lists(stream)
    drop_front_matter(stream)
    for entry in bare:
        if not entry.heading:
            entry.unmark()
    return stream


def try_bare_number(entry: Entry) -> bool:
    if entry.marker or not (marker := find_bare_number(entry.text)):
        return False
    entry.marker, entry.words = marker, entry.text[marker.end :].strip()
    return True


def type_of(entry: Entry) -> tuple[float, bool, str, int]:
    look = entry.look
    return round(look.size * 2) / 2, look.bold, look.font, look.color


def follow_declared(entries: list[Entry], points: dict[Entry, float]) -> None:
    """Where the file declares some headings of a type, the others of that type are headings too."""
    declared = {type_of(entry) for entry in entries if entry.heading and entry.look.level}
    plain = {type_of(entry) for entry in entries if is_prose(entry) and not entry.heading and entry.look.lines > 1}
    for entry in entries:
        if points[entry] >= ENOUGH - SIBLING_ALLOWANCE and type_of(entry) in declared - plain:
            entry.heading = True


def follow_siblings(entries: list[Entry], points: dict[Entry, float]) -> None:
    """The members of a numbered series of one type are all headings, or none is."""
    all_series: list[list[Entry]] = []
    latest: dict[object, list[Entry]] = defaultdict(list)
    for entry in entries:
        if (marker := entry.marker) and marker.number and not entry.run_in:
            key = marker.kind, round(entry.look.size), entry.banner
            last = latest[key][-1].marker if latest[key] else None
            if not last or not follows(last.number, marker.number):
                latest[key] = []
                all_series.append(latest[key])
            latest[key].append(entry)
    for series in all_series:
        share = sum(entry.heading for entry in series) / len(series)
        for entry in series:
            if share > 0.5:
                entry.heading = points[entry] >= ENOUGH - SIBLING_ALLOWANCE
            elif not entry.look.level and entry.marker and entry.marker.kind not in DIVISIONS:
                entry.heading = points[entry] >= ENOUGH + (1.0 if share == 0.5 else SIBLING_ALLOWANCE)


def join_pieces(stream: Stream, belongs: Callable[[Entry, Entry], bool]) -> Stream:
    result: Stream = []
    for item in stream:
        last = result[-1] if result else None
        if type(last) is Entry and type(item) is Entry and last.frame == item.frame and belongs(last, item):
            result[-1] = merged(last, item)
        else:
            result.append(item)
    return result


def merged(first: Entry, second: Entry) -> Entry:
    boxes = [entry.paragraph.box for entry in (first, second) if entry.paragraph.box]
    look = first.look if first.heading else second.look
    look.level = first.look.level or second.look.level
    inlines = joined(first.paragraph.inlines, second.paragraph.inlines)
    entry = entry_of(Paragraph(inlines, look, union(boxes) if boxes else None), first.frame)
    entry.banner, entry.in_series = first.banner or second.banner, first.in_series
    if first.heading:
        try_bare_number(entry)
        entry.heading = width_of(entry.words) <= MAX_WIDTH and not is_sentence(second.words)
        if not entry.heading and entry.marker and entry.marker.kind in ("1", "I"):
            entry.unmark()
    return entry


def gap_between(first: Entry, second: Entry) -> float:
    """In em; negative for two that stand side by side."""
    above, below = first.paragraph.box, second.paragraph.box
    gap = below.y0 - above.y1 if above and below else second.look.space_above
    return gap / (max(first.look.size, second.look.size) or 1.0)


def leads_title(first: Entry, second: Entry) -> bool:
    """Whether the first is only a number or a bullet, and the second its text."""
    if len(first.text) > 20 or second.marker or first.look.role in ("contents", "label", "margin"):
        return False
    marker = first.marker or find_bare_number(first.text)
    if not marker or first.text[marker.end :].strip() or not second.words[:1].isalpha():
        return False
    gap = gap_between(first, second)
    is_title = not is_prose(second) and (second.look.bold or second.look.role in ("title", "heading") or first.banner)
    if first.marker and first.marker.kind in DIVISIONS[:-1]:
        is_title = not is_prose(second) and second.look.size >= first.look.size
    elif first.marker and first.paragraph.box and -2.0 < gap < -0.5:
        return True
    return is_title and first.look.size >= 0.6 * second.look.size and -2.0 < gap < MAX_NUMBER_GAP


def wraps_into(first: Entry, second: Entry) -> bool:
    if not first.heading or first.run_in or second.marker or type_of(first) != type_of(second):
        return False
    if SECTION_NAME.match(first.words) or not second.words or not -0.5 < gap_between(first, second) < MAX_LINE_GAP:
        return False
    if not second.heading and (width_of(second.words) > LINE_WIDTH or not (first.look.bold or first.banner)):
        return False
    if first.look.centred and second.look.centred:
        return second.heading or first.banner
    # Flush left, a line wraps only when the next word has no room.
    return second.heading and (first.look.open_end or first.banner or width_of(first.text) > LINE_WIDTH / 2)


def drop_lists(stream: Stream) -> None:
    """A heading heads something. Contents entries and names in bold do not."""
    items = [item for item in stream if type(item) is not PageBreak]
    for is_heading, group in groupby(items, key=lambda item: type(item) is Entry and item.heading):
        run = [item for item in group if type(item) is Entry] if is_heading else []
        paged = [entry for entry in run if PAGE_NUMBER.search(entry.text) and entry.words]
        for entry in paged if len(paged) >= MIN_LIST_RUN else []:
            entry.heading = False
        for _, alike in groupby(run, key=lambda entry: (type_of(entry), entry.marker and entry.marker.kind)):
            if len(names := [entry for entry in alike if not entry.run_in]) >= MIN_LIST_RUN:
                for entry in names:
                    entry.heading = bool(entry.look.level)
    in_contents = False
    for item in stream:
        if type(item) is Entry and CONTENTS_TITLE.match(item.text):
            in_contents = True
        elif type(item) is PageBreak or (type(item) is Entry and width_of(item.words) > MAX_WIDTH):
            in_contents = False
        elif in_contents and type(item) is Entry and PAGE_NUMBER.search(item.text):
            item.heading = False


def drop_front_matter(stream: Stream) -> None:
    """Between a paper's title and its abstract stand authors and addresses, however large they are set."""
    front: list[Entry] = []
    for item in stream:
        if type(item) is Entry:
            if item.heading and SECTION_NAME.match(item.words):
                break
            front.append(item)
        elif front and type(item) not in (Picture, PageBreak):
            return
        if len(front) > 30:
            return
    else:
        return
    headings = [entry for entry in front if entry.heading]
    title = max(headings, key=lambda entry: entry.look.size, default=None)
    for entry in headings:
        entry.heading = entry is title or bool(entry.look.level) or entry.in_series
