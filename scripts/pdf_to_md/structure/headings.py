"""Decides which paragraphs are headings: each on its own evidence, then beside its siblings and neighbours."""

from collections import Counter
from itertools import pairwise
from statistics import median

from pdf_to_md.core.document import Block, PageBreak
from pdf_to_md.language.markers import DIVISIONS, find_bare_number
from pdf_to_md.language.titles import LINE_WIDTH
from pdf_to_md.structure.entry import Entry, Stream
from pdf_to_md.structure.false_headings import (
    drop_empty_headings,
    drop_front_matter,
    drop_listed_headings,
    drop_running_headings,
)
from pdf_to_md.structure.heading_score import ENOUGH, weigh_all
from pdf_to_md.structure.number_series import OPEN_SERIES, follows
from pdf_to_md.structure.regrouping import join_numbers, join_wrapped_headings

# A paragraph this many points off the mark still goes the way of those that are set like it.
ALLOWANCE = 3.0
# So many headings in one type make it a heading type.
MIN_HABIT = 4
MOST = 2 / 3
# The upper numbers of a Korean outline mark sections, and the lower ones items.
KOREAN_SECTION_POINTS = {"I.": 2.0, "1.": 2.0, "一、": 2.0, "1.1": 1.0, "가.": 1.0}
# A section's running text starts within so many blocks of its title.
PROSE_REACH = 3
# The members of a series differ in size by less than this share.
SERIES_SIZE_SPREAD = 0.2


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
    follow_series(stream)
    follow_type(entries)
    stream = join_wrapped_headings(stream)
    drop_listed_headings(stream)
    drop_empty_headings(stream)
    entries = [item for item in stream if type(item) is Entry]
    drop_running_headings(entries)
    drop_front_matter(stream)
    for entry in entries:
        if not entry.heading and entry.marker and entry.marker.is_bare:
            entry.set_marker(None)
    return stream


def follow_type(entries: list[Entry]) -> None:
    """Where a type is kept for headings, by the file's word or by habit, a near miss in that type is one too."""
    votes: Counter[object] = Counter()
    for entry in entries:
        if entry.heading:
            votes[style_of(entry)] += MIN_HABIT if entry.look.level else 1
        elif entry.points < ENOUGH - ALLOWANCE:
            votes[style_of(entry)] -= MIN_HABIT if entry.look.lines > 1 else 1
    for entry in entries:
        if entry.points >= ENOUGH - ALLOWANCE / 2 and not entry.in_series and votes[style_of(entry)] >= MIN_HABIT:
            entry.heading = True


def style_of(entry: Entry) -> object:
    return entry.face, entry.marker and entry.marker.kind, bool(entry.frame)


def follow_series(stream: Stream) -> None:
    """The members of a numbered series are all headings, or none is."""
    items = [item for item in stream if type(item) is not PageBreak]
    places = {item: index for index, item in enumerate(items) if type(item) is Entry}
    for kind, series in numbered_series(list(places)):
        if len(series) < 2:
            continue
        sections = [items[places[before] + 1 : places[after]] for before, after in pairwise(series)]
        points = median(entry.points for entry in series) + section_points(kind, series, sections)
        fit = {entry for entry in series if entry.points >= ENOUGH - 1.5 * ALLOWANCE}
        for entry in series:
            if points >= ENOUGH and len(fit) > MOST * len(series):
                entry.heading = entry in fit
            elif not entry.look.level and kind not in DIVISIONS:
                entry.heading = entry.points >= ENOUGH + ALLOWANCE


def section_points(kind: str, series: list[Entry], sections: list[Stream]) -> float:
    """What short titles earn by having text of their own, as in a report that is set in one type throughout."""
    if sum(map(bool, sections)) < MOST * len(sections) or sum(entry.prose for entry in series) > len(series) / 2:
        return 0.0
    if not series[0].is_east_asian():  # steps with a paragraph each are a list, unless something sets them off
        return 1.5 if kind in ("I.", "A.") else 1.0
    with_prose = [any(map(is_running_text, section[:PROSE_REACH])) for section in sections]
    if kind != "①" and sum(with_prose) >= MOST * len(sections) and not series[0].frame:
        return ENOUGH + 1.0
    return KOREAN_SECTION_POINTS.get(kind, 0.0)


def is_running_text(item: Entry | Block) -> bool:
    return type(item) is Entry and not item.marker and item.sentence and item.width > 2 * LINE_WIDTH


def numbered_series(entries: list[Entry]) -> list[tuple[str, list[Entry]]]:
    found: list[tuple[str, list[Entry]]] = []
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
            found.append((entry.marker.kind, series))
        series.append(entry)
        candidates[:] = [*candidates[-OPEN_SERIES:], series]
    return found


def goes_on(last: Entry, entry: Entry) -> bool:
    if not last.marker or not entry.marker or not follows(last.marker.number, entry.marker.number):
        return False
    if last.heavy and not last.prose and entry.prose and not entry.heavy:
        return False
    return abs(last.look.size - entry.look.size) <= SERIES_SIZE_SPREAD * entry.look.size


def distance(last: Entry, entry: Entry) -> tuple[bool, ...]:
    """Only "1." nests in its own kind, where weight tells the outer series from the inner."""
    may_nest = entry.marker is not None and entry.marker.kind == "1."
    return last.face[0] != entry.face[0], may_nest and last.heavy != entry.heavy, may_nest and last.frame != entry.frame
