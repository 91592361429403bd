"""Decides which paragraphs are headings: each on its own evidence, then beside its siblings and neighbours."""

from statistics import median

from pdf_to_md.document import PageBreak
from pdf_to_md.structure.contents import drop_listed_headings
from pdf_to_md.structure.entry import Entry, Stream
from pdf_to_md.structure.evidence import ENOUGH, weigh_all
from pdf_to_md.structure.joining import join_numbers, join_wrapped_headings
from pdf_to_md.structure.markers import DIVISIONS, find_bare_number
from pdf_to_md.structure.series import follows
from pdf_to_md.structure.wording import ABSTRACT_TITLE, SECTION_NAME

# A paragraph this many points off the mark still goes the way of those that are set like it.
ALLOWANCE = 3.0
# What a series earns when text of its own follows each member, as in a report that is set in one type throughout.
SECTIONS_POINTS = {"1.": 2.0, "I.": 2.0, "1.1": 1.0, "一、": 2.0, "가.": 0.5, "1": 1.0, "A.": 1.5}
# The members of a series differ in size by less than this share.
SERIES_SIZE_SPREAD = 0.15
# A paper's abstract is among its first so many paragraphs.
MAX_FRONT_MATTER = 40


def mark_headings(stream: Stream) -> Stream:
    """The stream with `heading` set, and with each heading that came in pieces as one entry."""
    stream = join_numbers(stream)
    entries = [item for item in stream if type(item) is Entry]
    for entry in entries:
        if not entry.marker and (entry.heavy or not entry.prose) and (number := find_bare_number(entry.text)):
            entry.set_marker(number)
    weigh_all(stream)
    for entry in entries:
        entry.heading = entry.points >= ENOUGH
    follow_declared(entries)
    follow_series(stream)
    stream = join_wrapped_headings(stream)
    drop_listed_headings(stream)
    entries = [item for item in stream if type(item) is Entry]
    drop_front_matter(entries)
    for entry in entries:
        if not entry.heading and entry.marker and entry.marker.kind in ("1", "I"):
            entry.set_marker(None)
    return stream


def follow_declared(entries: list[Entry]) -> None:
    """Where the file declares some headings of a type, the others of that type are headings too."""
    declared = {entry.face for entry in entries if entry.heading and entry.look.level}
    declared -= {entry.face for entry in entries if entry.prose and not entry.heading and entry.look.lines > 1}
    for entry in entries if declared else ():
        entry.heading |= entry.face in declared and entry.points >= ENOUGH - ALLOWANCE / 2


def follow_series(stream: Stream) -> None:
    """The members of a numbered series are all headings, or none is."""
    items = [item for item in stream if type(item) is not PageBreak]
    places = {item: index for index, item in enumerate(items) if type(item) is Entry}
    for series in numbered_series(list(places)):
        kind = series[0].marker.kind if series[0].marker else ""
        if len(series) < 2:
            continue
        gaps = [places[after] - places[before] > 1 for before, after in zip(series, series[1:], strict=False)]
        points = median(entry.points for entry in series)
        if 3 * sum(gaps) >= 2 * len(gaps):
            points += SECTIONS_POINTS.get(kind, 0.0)
        for entry in series:
            if points >= ENOUGH:
                entry.heading = entry.points >= ENOUGH - 1.5 * ALLOWANCE
            elif not entry.look.level and kind not in DIVISIONS:
                entry.heading = entry.points >= ENOUGH + ALLOWANCE


def numbered_series(entries: list[Entry]) -> list[list[Entry]]:
    found: list[list[Entry]] = []
    recent: dict[tuple[str, bool], list[list[Entry]]] = {}
    for entry in entries:
        if not entry.marker or not entry.marker.number or entry.run_in:
            continue
        candidates = recent.setdefault((entry.marker.kind, entry.banner), [])
        fitting = [series for series in reversed(candidates) if goes_on(series[-1], entry)]
        series = min(fitting, key=lambda series: distance(series[-1], entry), default=[])
        if series:
            candidates.remove(series)
        else:
            found.append(series)
        series.append(entry)
        candidates[:] = [*candidates[-12:], series]
    return found


def goes_on(last: Entry, entry: Entry) -> bool:
    if not last.marker or not entry.marker or not follows(last.marker.number, entry.marker.number):
        return False
    return abs(last.look.size - entry.look.size) <= SERIES_SIZE_SPREAD * entry.look.size


def distance(last: Entry, entry: Entry) -> tuple[bool, bool, bool]:
    return last.face[0] != entry.face[0], last.heavy != entry.heavy, last.frame != entry.frame


def drop_front_matter(entries: list[Entry]) -> None:
    """Between a paper's title and its abstract stand authors and addresses, however large they are set."""
    front = entries[:MAX_FRONT_MATTER]
    end = next((index for index, entry in enumerate(front) if ABSTRACT_TITLE.match(entry.words)), 0)
    headings = [entry for entry in front[:end] if entry.heading]
    title = max(headings, key=lambda entry: entry.look.size, default=None)
    for entry in headings:
        entry.heading = entry is title or bool(entry.look.level or entry.in_series or SECTION_NAME.match(entry.words))
