"""Whether a row that starts like a list item opens one, or only goes on with the sentence above it."""

from pdf_to_md.pdf.text.column import ALIGNED, Column, Fill
from pdf_to_md.pdf.text.korean import HANGUL, space_odds
from pdf_to_md.pdf.text.sentences import (
    CITATION,
    UNFINISHED,
    cuts_a_date,
    is_sentence_end,
)
from pdf_to_md.structure.markers import Marker

DOTS = "·∙ㆍ・･‧⋅․"  # join Korean nouns, and a line may wrap before one
WEAK_BULLETS = DOTS + "-–−—*∗→⇒△▲"  # also found inside sentences


def opens_item(column: Column, markers: dict[str, Marker], first: int, index: int, sure: bool) -> bool:
    """Of the row after `index`, in the paragraph from `first`. `sure` says that the row at `index` looks wrapped."""
    row, below = column.rows[index], column.rows[index + 1]
    marker = below.marker
    if marker is None:
        return (
            bool(CITATION.match(below.text))
            and (bool(CITATION.match(column.rows[first].text)) or is_sentence_end(row.text) or not column.fills[index])
            and below.start < column.rows[first].start + ALIGNED * row.size
        )
    if column.fills[index] >= Fill.FULL and cuts_a_date(row.text, below.text):
        return False
    if is_sentence_end(row.text) or column.fills[index] < Fill.FULL:
        return True
    opening, sibling = column.rows[first], markers.get(marker.kind)
    if not marker.number and marker.text not in WEAK_BULLETS:
        return True
    if (
        marker.text in DOTS
        and sure
        and sibling is None
        and (marker.end == 1 or marker.text in row.text + below.text[1:])
    ):
        return False
    if marker.text == "다." and sure and HANGUL.match(row.text[-1]) and space_odds(row.text, below.text) < 0:
        follows = sibling is not None and sibling.number == (2,)
        if not follows or not (opening.marker and below.start < opening.text_start - ALIGNED * row.size):
            return False
    if sibling and (not marker.number or marker.number[-1] == sibling.number[-1] + 1):
        return not (opening.marker is sibling and below.start > opening.start + 2 * ALIGNED * row.size and sure)
    hang = row.start if index > first else opening.text_start
    in_line = abs(below.start - hang) < ALIGNED * row.size or (index == first and below.start < hang)
    if _has_sibling_below(column, index + 1):
        return True
    if UNFINISHED.search(row.text[-8:]):
        return not (sure and (in_line or opening.marker is None)) and (not in_line or marker.number[-1:] in ((), (1,)))
    may_be_first = marker.number[-1:] in ((), (1,)) and not (column.justified and row.text.isascii())
    return may_be_first or not (in_line and sure)


def _has_sibling_below(column: Column, index: int) -> bool:
    row = column.rows[index]
    return any(
        other.marker and row.marker and other.marker.kind == row.marker.kind and abs(other.start - row.start) < 2
        for other in column.rows[index + 1 : index + 8]
    )
