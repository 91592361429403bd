"""Large type around a title is no heading: authors, the rest of a cover, or a small line above a title."""

from itertools import pairwise

from pdf_to_md.document import PageBreak, Picture
from pdf_to_md.structure.entry import Entry, Stream
from pdf_to_md.structure.wording import ABSTRACT_TITLE, ATTACHMENT, CONTENTS_TITLE, LINE_WIDTH, SECTION_NAME

# A paper's abstract is among its first so many paragraphs.
MAX_FRONT_MATTER = 40
# A cover has no more blocks than this.
MAX_COVER_BLOCKS = 15
# A heading so many times larger than the line directly above it is what that line introduces.
KICKER_RATIO = 1.15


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
