"""Where the columns of a table part, told from the white space that runs down through its lines."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from pdf_to_md.pdf.tables.phrases import Phrase, TextLine, interleaved

OVERHANG = 0.3  # ems by which text may pass a column's edge and still not span it


def column_range(phrase: Phrase, edges: Sequence[float]) -> tuple[int, int]:
    """The first and the last column that a phrase lies in, given the inner edges."""
    slack = min(OVERHANG * phrase.size, (phrase.x1 - phrase.x0) / 2)
    first = bisect_right(edges, phrase.x0 + slack)
    return first, max(first, bisect_left(edges, phrase.x1 - slack))


def find_gutters(lines: list[TextLine], ruled: Sequence[float] = ()) -> list[float]:
    """The inner edges of the columns. Those in `ruled` are drawn, and stay if any text lies on both sides."""
    split = [line for line in interleaved(lines) if len(line) > 1]
    everything = [phrase for line in lines for phrase in line]
    edges = set(ruled)
    for low, high in _valleys([phrase for line in split for phrase in line]):
        if not any(low - 1 <= x <= high + 1 for x in ruled):
            edges.add(_clearest(low, high, everything))
    kept = sorted(edges)
    while kept:
        weak = _judged(split, kept, ruled)
        if not weak:
            break
        # Dropping an edge changes the case for its neighbours, so only the weakest of each run goes.
        worst = {i for i in weak if all((weak[i], i) <= (weak[j], j) for j in (i - 1, i + 1) if j in weak)}
        kept = [edge for i, edge in enumerate(kept) if i not in worst]
    return kept


def _profile(phrases: list[Phrase]) -> list[tuple[float, float, int]]:
    """Stretches from left to right, each with the number of phrases that cover it."""
    steps: Counter[float] = Counter()
    for phrase in phrases:
        steps[phrase.x0] += 1
        steps[phrase.x1] -= 1
    stretches, depth = [], 0
    for left, right in pairwise(sorted(x for x, step in steps.items() if step)):
        depth += steps[left]
        stretches.append((left, right, depth))
    return stretches


def _valleys(phrases: list[Phrase]) -> list[tuple[float, float]]:
    stretches = _profile(phrases)
    triples = zip(stretches, stretches[1:], stretches[2:], strict=False)
    return [(low, high) for before, (low, high, depth), after in triples if before[2] > depth < after[2]]


def _clearest(low: float, high: float, phrases: list[Phrase]) -> float:
    """The place in a gutter that the fewest lone lines run over."""
    ends = sorted({low, high, *(x for p in phrases for x in (p.x0, p.x1) if low < x < high)})
    near = [p for p in phrases if p.x0 < high and p.x1 > low]
    a, b = min(pairwise(ends), key=lambda s: (sum(p.x0 < s[1] and p.x1 > s[0] for p in near), s[0] - s[1]))
    return (a + b) / 2


def _judged(lines: list[TextLine], edges: list[float], ruled: Sequence[float]) -> dict[int, float]:
    """The edges that do not part two real columns, each with the weight of the lines that leave it clear."""
    filled = [0] * (len(edges) + 1)
    paired, crossed, clear = [0] * len(edges), [0] * len(edges), [0] * len(edges)
    for line in lines:
        ranges = [column_range(phrase, edges) for phrase in line]
        for column in {first for first, last in ranges if first == last}:
            filled[column] += 1
        for first, last in ranges:
            for edge in range(first, last):
                crossed[edge] += paired[edge] > 0  # above the first pair it is a title over both columns
        for (start, a), (b, end) in pairwise(ranges):
            if start == a == b - 1 == end - 1:
                paired[a] += 1
            for edge in range(a, b):
                clear[edge] += len(line)
    weak: dict[int, float] = {}
    for index, x in enumerate(edges):
        support = min(filled[index], filled[index + 1])
        if x in ruled:
            if not support:
                weak[index] = float("inf")
        elif not paired[index] or support <= 1.5 * crossed[index]:
            weak[index] = clear[index]
    return weak


def keeps_columns(line: TextLine, edges: list[float]) -> bool:
    ranges = [column_range(phrase, edges) for phrase in line]
    return all(first == last for first, last in ranges) and len(set(ranges)) == len(ranges)
