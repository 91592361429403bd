"""Settles markers by their neighbours: "A." is a number where "B." follows, and else an initial."""

import re
from itertools import pairwise

from pdf_to_md.language.markers import ROMAN, Marker
from pdf_to_md.structure.entry import Entry

# These open an initial, or close a Korean sentence, as readily as they number an item.
DOUBTFUL_KINDS = frozenset({"A.", "a.", "i.", "가.", "ㄱ."})
# Not a quotation mark, a bracket, a currency, a paragraph sign or an operator.
SYMBOL_OPENING = re.compile(r"\s*([^\w\s!-~‘-‟«»〈-】｢｣（＜£¥₠-₿§©±×∀-⋿\ufffd])\s+(?=\S)")
# How many earlier markers of a kind may still be open, as when a list nests in one of its own kind.
OPEN_SERIES = 12


def follows(before: tuple[int, ...], after: tuple[int, ...]) -> bool:
    """2.1 follows 2, 1.4 and 2.0; 3 follows 2.1; 제3조의2 follows 제3조."""
    if len(before) == len(after) == 1:
        return after[0] == before[0] + 1
    for place, (old, new) in enumerate(zip(before, after, strict=False)):
        if old != new:
            return new == old + 1 and set(after[place + 1 :]) <= {1}
    return after[len(before) :] in ((1,), (2,), (1, 1))


def other_reading(marker: Marker) -> Marker | None:
    """ "I." as the ninth letter, "V." as five."""
    symbol = marker.text.strip("().（）．")
    if symbol not in ("i", "v", "x", "I", "V", "X"):
        return None
    letter, numeral = ("A", "I") if symbol.isupper() else ("a", "i")
    if symbol in "iI":
        return marker._replace(kind=marker.kind.replace(numeral, letter), number=(9,))
    return marker._replace(kind=marker.kind.replace(letter, numeral), number=(ROMAN[symbol.lower()],))


def find_improvised_bullets(entries: list[Entry]) -> None:
    """Any symbol is a bullet once it opens two paragraphs in a row. Symbol fonts give all sorts."""
    openings = [entry.marker is None and SYMBOL_OPENING.match(entry.text) for entry in entries]
    bullets = {first[1] for first, second in pairwise(openings) if first and second and first[1] == second[1]}
    for entry, opening in zip(entries, openings, strict=True):
        if opening and opening[1] in bullets:
            entry.set_marker(Marker(opening[1], opening[1], (), opening.end()))


def settle_series(entries: list[Entry]) -> None:
    find_improvised_bullets(entries)
    latest: dict[str, list[tuple[tuple[int, ...], Entry]]] = {}

    def sibling_of(marker: Marker) -> Entry | None:
        for number, entry in reversed(latest.get(family_of(marker), [])[-OPEN_SERIES:]):
            if follows(number, marker.number):
                return entry
        return None

    for entry in entries:
        if entry.marker is None or not entry.marker.number:
            continue
        sibling = sibling_of(entry.marker)
        if not sibling and (other := other_reading(entry.marker)) and (sibling := sibling_of(other)):
            entry.marker = other
        if sibling:
            sibling.in_series = entry.in_series = True
        latest.setdefault(family_of(entry.marker), []).append((entry.marker.number, entry))
    # A first item may stand alone where it can be no initial, or where the document has other lists of its kind.
    openers = {"가.", "a.", *(entry.marker.kind for entry in entries if entry.marker and entry.in_series)}
    for entry in entries:
        marker = entry.marker
        if marker and marker.kind in DOUBTFUL_KINDS and not entry.in_series and marker.text not in openers:
            entry.set_marker(None)


def family_of(marker: Marker) -> str:
    """1.1 and 1.1.1 count on from each other."""
    return "1.1" if marker.kind.startswith("1.1") else marker.kind
