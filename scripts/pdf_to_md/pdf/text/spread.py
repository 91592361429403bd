"""Korean labels whose letters are spread over the width of their cell (균등 배분)."""

from dataclasses import replace

from pdf_to_md.pdf.text.lines import text_of
from pdf_to_md.pdf.text.rows import Row
from pdf_to_md.pdf.text.words import EAST_ASIAN, EVEN

SPARE = 0.35  # ems of the cell's measure that a spread label leaves free, at most


def close_up(row: Row, measure: float) -> None:
    """Take out the gaps that only spread the letters. Spaces that the author typed stay."""
    if len(row.words) < 2 or measure - (row.end - row.start) > SPARE * row.size:
        return
    gaps = [word.gap for word in row.words if word.gap]
    if not gaps or any(len(word.text) > 1 for word in row.words) or not EAST_ASIAN.match(row.text):
        return
    spread = min(gaps) + 2 * EVEN
    row.words = [replace(word, space_before=False) if 0 < word.gap < spread else word for word in row.words]
    row.text = text_of(row.words)
