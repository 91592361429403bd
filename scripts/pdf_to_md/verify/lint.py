"""The four lint signals. They count prose, not markup, and take their references from the source."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from math import ceil

from pdf_to_md.language.scripts import without_spaces
from pdf_to_md.verify import thresholds as limits
from pdf_to_md.verify.align import Link
from pdf_to_md.verify.comparison import Comparison
from pdf_to_md.verify.findings import Findings
from pdf_to_md.verify.letters import MATH_CLOSE, MATH_OPEN, key_of, readable
from pdf_to_md.verify.markdown_units import Unit

# Chinese, Japanese and Thai put no spaces between words, so no run of theirs is too long.
LONG_TOKEN = re.compile(
    rf"(?<![가-힣])[가-힣]{{{limits.LONG_HANGUL_WORD + 1},}}|\b[A-Za-zÀ-ɏͰ-ӿ]{{{limits.LONG_ALPHABETIC_WORD + 1},}}"
)
NOT_PROSE = re.compile(rf"{MATH_OPEN}.*?{MATH_CLOSE}|(?:https?://|www\.)\S+")
INVALID = re.compile(r"[\ufffd\x7f-\x9f\ud800-\uf8ff\U000f0000-\U0010ffff]")
UNMAPPED = re.compile(r"\(cid:\d+\)")


def by_page(units: Iterable[Unit]) -> dict[int, list[Unit]]:
    pages: dict[int, list[Unit]] = defaultdict(list)
    for unit in units:
        pages[unit.page].append(unit)
    return pages


def check_characters(units: list[Unit], findings: Findings, source_has: Callable[[str], bool]) -> None:
    """`source_has` tells a long word that the author wrote, which is no damage."""
    for page, own in by_page(units).items():
        text = "\n".join([unit.text for unit in own if unit.kind not in ("code", "math")])
        if MATH_OPEN in text or "://" in text or "www." in text:
            text = NOT_PROSE.sub(" ", text)
        words = text.split()
        if max(map(len, words), default=0) > limits.LONG_HANGUL_WORD:
            long = [word for word in words if len(word) > limits.LONG_HANGUL_WORD]
            tokens = [token for token in LONG_TOKEN.findall(" ".join(long)) if not source_has(token)]
            letters = max(len(key_of(text)), limits.LINT_LETTERS) if tokens else 1
            if (ratio := sum(map(len, tokens)) / letters) > limits.LONG_TOKEN_RATIO:
                findings.measure(page, "long_token_ratio", ratio, " ".join(tokens))
        if "(cid:" in text:
            text = UNMAPPED.sub("\ufffd", text)
        if invalid := INVALID.search(text):
            ratio = 1 - len(INVALID.findall(text)) / max(len(without_spaces(text)), limits.LINT_LETTERS)
            if ratio < limits.VALID_CHAR_RATIO:
                findings.measure(page, "valid_char_ratio", ratio, text[text.rfind("\n", 0, invalid.start()) + 1 :])


def check_line_lengths(comparison: Comparison, findings: Findings, breaks_in: Callable[[list[Link]], int]) -> None:
    """A line counts by its length only where it swallowed breaks that the source has; any other counts as 0."""
    swollen: dict[int, list[int]] = defaultdict(list)
    for index, links in enumerate(comparison.links):
        if len(links) > limits.SWALLOWED_BREAKS:
            unit = comparison.units[index]
            is_prose = unit.kind in ("prose", "item", "heading") and MATH_OPEN not in unit.text
            if is_prose and len(unit.text) > limits.LINE_LENGTH_P99 and breaks_in(links) >= limits.SWALLOWED_BREAKS:
                swollen[unit.page].append(index)
    lines = Counter(unit.page for unit in comparison.units) if swollen else Counter()
    for page, indices in swollen.items():
        ranked = sorted((len(readable(comparison.units[index].text)), index) for index in indices)
        from_top = lines[page] - ceil(0.99 * lines[page]) + 1
        if from_top <= len(ranked) and ranked[-from_top][0] > limits.LINE_LENGTH_P99:
            length, index = ranked[-from_top]
            boxes = comparison.link_boxes(comparison.links[index])
            findings.measure(page, "line_length_p99", length, comparison.units[index].text, boxes)


def check_length(page: int, letters: int, reference: float, quote: str, findings: Findings) -> None:
    if letters < limits.REFERENCE_LENGTH_RATIO * reference:
        findings.measure(page, "reference_length_ratio", letters / reference, quote)
