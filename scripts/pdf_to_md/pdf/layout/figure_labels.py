"""A figure's words as its alt text: each label with its values, and each axis with its ticks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise
from statistics import fmean

from pdf_to_md.core.geometry import Box, union
from pdf_to_md.pdf.layout.figure_bounds import NEXT_LINE
from pdf_to_md.pdf.page.axes import tick_value, upright_axes
from pdf_to_md.pdf.page.words import text_of
from pdf_to_md.pdf.page_model import Line
from pdf_to_md.pdf.text.column_measure import ALIGNED

MIN_CATEGORIES = 2
EXPLAINED = 0.7  # of the categories have equally many values, in the same place, where a row is no mere legend
MAX_AXES = 2  # more belong to several plots, whose values must not be given to one's labels
MAX_LABELS = 300  # more are those of a map
ACROSS, DOWN = 0, 1


@dataclass(eq=False)
class Label:
    lines: list[Line]

    @cached_property
    def box(self) -> Box:
        return union(line.box for line in self.lines)

    @cached_property
    def text(self) -> str:
        return " ".join(map(_spelt, self.lines))

    @cached_property
    def is_value(self) -> bool:
        return tick_value(self.text) is not None


def _spelt(line: Line) -> str:
    """Alt text has no markup, and 10^3 must not read 103."""
    return "".join(" " * word.space_before + "^" * (word.script == "sup") + word.text for word in line.words).strip()


def labels_in(lines: list[Line]) -> list[Label]:
    """Lines that stand close under each other, and in line, are one label. Numbers alone are several."""
    stacks: list[list[Line]] = []
    within_reach: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        within_reach = [stack for stack in within_reach if line.baseline - stack[-1].baseline < NEXT_LINE * line.size]
        if above := next((stack for stack in reversed(within_reach) if _goes_on(stack[-1], line)), None):
            above.append(line)
        else:
            stacks.append([line])
            within_reach.append(stacks[-1])
    return [Label(stack) for stack in sorted(stacks, key=lambda stack: stack[0].order)]


def _goes_on(upper: Line, lower: Line) -> bool:
    a, b, size = upper.box, lower.box, max(upper.size, lower.size)
    return (
        upper.words[0].span.direction == lower.words[0].span.direction
        and lower.baseline - upper.baseline > size / 2
        and min(abs(a.x0 - b.x0), abs(a.centre[0] - b.centre[0])) < ALIGNED * size
        and any(map(str.isalpha, upper.text))
    )


def alt_text(lines: list[Line]) -> str:
    lines = [piece for line in lines for piece in _single_numbers(line)]
    axes = list(upright_axes(lines))
    ticks = {id(tick) for axis in axes for tick in axis}
    labels = labels_in([line for line in lines if id(line) not in ticks])
    is_one_plot = len(axes) <= MAX_AXES and len(labels) <= MAX_LABELS
    ways = (ACROSS, DOWN) if is_one_plot else ()
    pairings = (_paired(series, labels, way) for way in ways for series in _series(labels, way))
    values = max(pairings, key=lambda pairing: sum(map(len, pairing.values())), default={})
    used = {*values, *(value for own in values.values() for value in own)}
    parts = [(label.lines[0].order, label.is_value, label.text) for label in labels if label not in used]
    parts += [(axis[0].order, False, " ".join(tick.text for tick in axis)) for axis in axes]
    if values:
        pairs = (f"{name.text}: {', '.join(v.text for v in own)}" if own else name.text for name, own in values.items())
        parts.append((min(label.lines[0].order for label in used), False, "; ".join(pairs)))
    runs = groupby(sorted(parts), lambda part: part[1])
    return "; ".join((" " if are_values else "; ").join(text for *_, text in run) for are_values, run in runs)


def _single_numbers(line: Line) -> list[Line]:
    """Crowded ticks and values come as one line."""
    are_apart = len(line.words) > 1 and all(word.space_before for word in line.words[1:])
    if not are_apart or any(tick_value(word.text) is None for word in line.words):
        return [line]
    return [replace(line, words=[word], text=text_of([word]), box=word.box) for word in line.words]


def _series(labels: list[Label], way: int) -> Iterator[list[Label]]:
    """The rows that may name upright bars, or the columns that may name level ones."""
    for edge in (1,) if way == ACROSS else (0, 2):
        series: list[Label] = []
        for label in sorted(labels, key=lambda label: label.box[edge]):
            if series and label.box[edge] - series[0].box[edge] > ALIGNED * label.lines[0].size:
                yield series
                series = []
            series.append(label)
        yield series


def _are_names(series: list[Label], way: int) -> bool:
    """Each differs from the others. Numbers name bars only along the foot, by equal steps, as years do."""
    numbers = [tick_value(label.text) for label in sorted(series, key=lambda label: label.box.x0)]
    steps = {round(b - a, 6) for a, b in pairwise(numbers) if a is not None and b is not None}
    counts = way == ACROSS and len(steps) == 1 and min(steps) >= 1
    is_worded = 2 * numbers.count(None) > len(numbers)
    return len({label.text for label in series}) == len(series) and (counts or is_worded)


def _paired(series: list[Label], labels: list[Label], way: int) -> dict[Label, list[Label]]:
    """The values over or beside each label of the series. None, unless they stand alike at nearly every label."""
    if len(series) < MIN_CATEGORIES or not _are_names(series, way):
        return {}
    places = {label: label.box.centre[way] for label in sorted(series, key=lambda label: label.box.centre[way])}
    pitch = min(b - a for a, b in pairwise(places.values()))
    paired: dict[Label, list[Label]] = {label: [] for label in places}
    for value in (label for label in labels if label.is_value and label not in places):
        name = min(places, key=lambda label: abs(places[label] - value.box.centre[way]))
        is_inward = value.box.y1 <= name.box.y0 if way == ACROSS else value.box.x0 >= name.box.x1
        if is_inward and abs(places[name] - value.box.centre[way]) < pitch / 2:
            paired[name].append(value)
    usual, _ = Counter(map(len, paired.values())).most_common(1)[0]
    centred = sum(
        len(own) == usual > 0 and abs(fmean(value.box.centre[way] for value in own) - places[name]) < name.lines[0].size
        for name, own in paired.items()
    )
    strays = sum(label.is_value for label in labels if label not in places) - sum(map(len, paired.values()))
    is_chance = len(paired) == MIN_CATEGORIES and strays > 0  # two annotations of a plot may line up with its numbers
    return paired if centred >= EXPLAINED * len(paired) and not is_chance else {}
