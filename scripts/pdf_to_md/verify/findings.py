"""Turns what the gates see into one finding for each page and signal."""

from collections.abc import Iterable

from pdf_to_md.core.geometry import Box
from pdf_to_md.verify import thresholds
from pdf_to_md.verify.letters import readable
from pdf_to_md.verify.verdict import Finding

SIGNALS: dict[str, tuple[float, str]] = {  # each one's cutoff, and the damage that it shows
    "long_token_ratio": (thresholds.LONG_TOKEN_RATIO, "words run together"),
    "valid_char_ratio": (thresholds.VALID_CHAR_RATIO, "glyphs mapped wrongly"),
    "line_length_p99": (thresholds.LINE_LENGTH_P99, "line breaks lost"),
    "reference_length_ratio": (thresholds.REFERENCE_LENGTH_RATIO, "text dropped"),
    "text_lost": (thresholds.LOST_LETTERS, "text of the source is missing"),
    "text_invented": (thresholds.ADDED_LETTERS, "text that the source does not have"),
    "text_doubled": (thresholds.ADDED_LETTERS, "text written more than once"),
    "hidden_text": (thresholds.ADDED_LETTERS, "text that no reader of the source sees"),
    "number_changed": (thresholds.CHANGED_NUMBERS, "a number differs from the source"),
    "word_spacing": (thresholds.SPACES_WRONG, "spaces between words lost or added"),
    "reading_order": (thresholds.MISPLACED, "text out of order"),
    "cell_moved": (thresholds.MISPLACED, "a value in the wrong row or column"),
    "ragged_table": (thresholds.BROKEN_MARKUP, "table rows of unequal length"),
    "dead_picture": (thresholds.BROKEN_MARKUP, "a picture link leads nowhere"),
    "unsound_text": (thresholds.ADDED_LETTERS, "text copied from a text layer that cannot be trusted"),
    "transcript_loop": (thresholds.LOOP_REPEATS, "the transcript repeats itself"),
    "transcript_cut_off": (thresholds.BROKEN_MARKUP, "the transcript stops short"),
    "transcript_refused": (thresholds.LOST_LETTERS, "the page was not transcribed"),
}
LONGEST_QUOTE = 200  # enough to find the place, short enough to show three to the user


class Findings:
    def __init__(self) -> None:
        self._found: dict[tuple[int, str], Finding] = {}

    def count(self, page: int, signal: str, amount: float, quote: str, boxes: Iterable[Box] = ()) -> None:
        """For signals whose value is a sum over the page."""
        self._quote(page, signal, quote, boxes).value += amount

    def measure(self, page: int, signal: str, value: float, quote: str, boxes: Iterable[Box] = ()) -> None:
        """For signals whose value is a ratio or a length. The one furthest from the cutoff stays."""
        first = (page, signal) not in self._found
        finding = self._quote(page, signal, quote, boxes)
        if first or abs(value - finding.cutoff) > abs(finding.value - finding.cutoff):
            finding.value = round(value, 3)

    def has(self, page: int, signal: str) -> bool:
        return (page, signal) in self._found

    def in_page_order(self) -> list[Finding]:
        """Where the Markdown holds hidden words, any quote from it may hold them too, so the page has none."""
        for finding in self._found.values():
            if self.has(finding.page, "hidden_text") and finding.signal != "text_lost":
                finding.quote = ""
        return sorted(self._found.values(), key=lambda finding: finding.page)

    def _quote(self, page: int, signal: str, quote: str, boxes: Iterable[Box]) -> Finding:
        finding = self._found.get((page, signal))
        if finding is None:
            finding = self._found[page, signal] = Finding(page, signal, 0, *SIGNALS[signal], "")
        if len(finding.quote) < LONGEST_QUOTE and (words := readable(quote)) and not finding.quote.endswith(words):
            joined = f"{finding.quote} / {words}" if finding.quote else words
            finding.quote = joined if len(joined) < LONGEST_QUOTE else joined[: LONGEST_QUOTE - 1] + "…"
        finding.boxes.extend(boxes)
        return finding
