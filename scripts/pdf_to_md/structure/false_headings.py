"""What is set like a heading and heads nothing: contents entries, labels, authors, and the rest of a cover."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from pdf_to_md.core.document import PageBreak, Picture
from pdf_to_md.language.leaders import is_contents_entry
from pdf_to_md.language.markers import DIVISIONS
from pdf_to_md.language.scripts import without_spaces
from pdf_to_md.language.titles import (
    ABSTRACT_TITLE,
    APPENDIX,
    ATTACHMENT,
    CONTENTS_TITLE,
    LINE_WIDTH,
    PAGE_NUMBER,
    SECTION_NAME,
)
from pdf_to_md.structure.entry import Entry, Stream

# A heading with this many points needs no text under it.
CERTAIN = 5.0
# Less under a heading, in Latin letters, is no section.
MIN_SECTION_WIDTH = 40
# So many headings of one look with nothing between them are a list.
MIN_LIST_RUN = 3
# A page is a contents page when this many of its paragraphs, and this share of them, end in a page number.
MIN_PAGED_ENTRIES = 4
MIN_PAGED_SHARE = 0.4

# A paper's abstract is among its first so many paragraphs.
MAX_FRONT_MATTER = 40
# A cover has no more blocks than this.
MAX_COVER_BLOCKS = 15
# A heading so many times larger than the line directly above it is what that line introduces.
KICKER_RATIO = 1.15


def drop_listed_headings(stream: Stream) -> None:
    later = Counter(squeezed(item) for item in stream if type(item) is Entry and item.heading)
    for page in pages_of(stream):
        later.subtract(squeezed(entry) for entry in page if entry.heading)
        for entry in contents_entries(page, later):
            entry.heading &= bool(entry.look.level)
    items = [item for item in stream if type(item) is not PageBreak]
    for key, run in groupby(items, key=run_key):
        if key and len(alike := [item for item in run if type(item) is Entry]) >= MIN_LIST_RUN:
            for entry in alike:
                entry.heading = bool(entry.look.level)


def drop_empty_headings(stream: Stream) -> None:
    """A weak heading with little or no text under it is a label or a form's value."""
    content = 0  # how much stands between here and the next heading
    below: Entry | None = None
    for item in reversed(stream):
        if type(item) is not Entry:
            content += 0 if type(item) is PageBreak else MIN_SECTION_WIDTH
            continue
        if item.heading and content < MIN_SECTION_WIDTH and is_doubtful(item):
            is_over_lesser = below is not None and (below.marker is not None or below.face < item.face)
            item.heading = is_over_lesser
        if item.heading:
            content, below = 0, item
        else:
            content += MIN_SECTION_WIDTH if item.marker or item.sentence else item.width


def drop_running_headings(entries: list[Entry]) -> None:
    """A chapter's name that comes again, as on a thumb tab, opens no new chapter."""
    latest: dict[str, str] = {}
    for entry in entries:
        is_division = entry.marker is not None and entry.marker.kind in DIVISIONS[:-1]
        if entry.heading and not entry.look.level and (is_division or APPENDIX.match(entry.text)):
            key = entry.marker.kind if entry.marker else ""
            entry.heading = latest.get(key) != entry.text
            latest[key] = entry.text
            if entry.heading and key in DIVISIONS:  # each chapter may have its own "제1절 통칙"
                latest = {
                    kind: text for kind, text in latest.items() if kind not in DIVISIONS[DIVISIONS.index(key) + 1 :]
                }


def is_doubtful(entry: Entry) -> bool:
    return entry.points < CERTAIN and not (entry.marker or entry.look.level or entry.run_in)


def run_key(item: object) -> object:
    if type(item) is not Entry or not item.heading or (item.marker and item.marker.kind == "제1조"):
        return None
    return item.face, item.marker and item.marker.kind


def squeezed(entry: Entry) -> str:
    return without_spaces(entry.words)


def pages_of(stream: Stream) -> Iterator[list[Entry]]:
    for _, items in groupby(stream, key=lambda item: type(item) is PageBreak):
        yield [item for item in items if type(item) is Entry]


def contents_entries(page: list[Entry], later: Counter[str]) -> list[Entry]:
    """The page's entries of a table of contents, given the headings that come on later pages."""
    if not any(entry.heading for entry in page):
        return []
    title = next((index for index, entry in enumerate(page) if CONTENTS_TITLE.match(entry.text)), None)
    paged = [
        index
        for index, entry in enumerate(page)
        if entry.look.role == "contents"
        or is_contents_entry(entry.text)
        or (PAGE_NUMBER.search(entry.words[-6:]) and entry.width < 2 * LINE_WIDTH)
        or (title is not None and index > title and later[squeezed(entry)] > 0)
    ]
    if title is not None and not paged and all(entry.marker and not entry.prose for entry in page[title + 1 :]):
        return page[title + 1 :]
    if len(paged) < MIN_PAGED_ENTRIES or len(paged) < MIN_PAGED_SHARE * (paged[-1] - paged[0]):
        return []
    first = paged[0] - bool(paged[0] and page[paged[0] - 1].marker) if title is None else title + 1
    end = paged[-1] + 1
    if all(ATTACHMENT.match(entry.words) or entry.look.role == "margin" for entry in page[end:]):
        end = len(page)  # attachments are listed last, with no page
    listed = page[first:end]
    return (
        []
        if any(
            entry.sentence and entry.width > 2 * LINE_WIDTH and not PAGE_NUMBER.search(entry.words) for entry in listed
        )
        else listed
    )


def drop_front_matter(stream: Stream) -> None:
    keep_only_title(before_abstract(stream) or cover(stream))
    for above, below in pairwise(item for item in stream if type(item) is not Picture):
        if type(above) is Entry and type(below) is Entry and above.heading and below.heading and not below.marker:
            above.heading = is_section(above) or below.look.size < KICKER_RATIO * above.look.size


def is_section(entry: Entry) -> bool:
    """Whether more than its type says so."""
    is_named = SECTION_NAME.match(entry.words) or CONTENTS_TITLE.match(entry.words) or ATTACHMENT.match(entry.words)
    return bool(entry.look.level or (entry.marker and entry.marker.number and not entry.marker.is_bare) or is_named)


def before_abstract(stream: Stream) -> list[Entry]:
    front = [item for item in stream[:MAX_FRONT_MATTER] if type(item) is Entry]
    return front[: next((index for index, entry in enumerate(front) if ABSTRACT_TITLE.match(entry.words)), 0)]


def cover(stream: Stream) -> list[Entry]:
    """The first page with text, where more pages follow and it has no running text."""
    page: list[Entry] = []
    for item in stream[: MAX_COVER_BLOCKS + 1]:
        if type(item) is PageBreak and page:
            return page
        if type(item) is Entry:
            is_running_text = item.prose and not item.heading and (item.marker or item.width > LINE_WIDTH)
            if is_running_text or (item.heading and item.in_series):
                break
            page.append(item)
    return []


def keep_only_title(entries: list[Entry]) -> None:
    headings = [entry for entry in entries if entry.heading]
    title = max(headings, key=lambda entry: entry.look.size, default=None)
    for entry in headings:
        entry.heading = entry is title or is_section(entry)
