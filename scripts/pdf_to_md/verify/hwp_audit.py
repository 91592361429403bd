"""Runs the gates that compare an output with the stored text of an HWP or HWPX file."""

import re
from collections import Counter, defaultdict
from typing import TYPE_CHECKING

from pdf_to_md.geometry import Box
from pdf_to_md.symbols import map_symbols
from pdf_to_md.verify.align import Alignment, Link
from pdf_to_md.verify.cells import Value, check_cells
from pdf_to_md.verify.comparison import Comparison
from pdf_to_md.verify.content import check_content
from pdf_to_md.verify.findings import Findings
from pdf_to_md.verify.gaps import check_gaps
from pdf_to_md.verify.letters import CONTROL, GENERATED, Letters
from pdf_to_md.verify.lint import check_length, check_line_lengths
from pdf_to_md.verify.output import Output
from pdf_to_md.verify.thresholds import LINT_LETTERS, PHRASE
from pdf_to_md.verify.verdict import Verdict

if TYPE_CHECKING:
    from pdf_to_md.hwp.flat_text import FlatText

EXCUSES = {"header": "running_text", "comment": "hidden_text", "deleted": "tracked_deletion", "chart": "picture_text"}
LINE_END = re.compile(rf"\n|(?<={GENERATED})(?=[^{GENERATED}])")
DIGIT = re.compile(r"\d")
CELL = 0.5  # the size given to a cell on the grid of rows and columns, so that neighbours do not touch


def audit_hwp(output: Output, source: "list[FlatText]", findings: Findings, verdict: Verdict) -> Comparison:
    comparison, origins = _compare(output, source)
    _check_unseen(comparison, origins, findings)
    verdict.left_out += check_content(comparison, findings)
    check_gaps(comparison, findings)
    _check_order(comparison, origins, findings)
    _check_cells(comparison, origins, findings)
    _check_equations(output, [text for text in source if text.role == "equation"], findings)
    check_line_lengths(comparison, findings, lambda links: len({id(origins[link.piece]) for link in links}) - 1)
    letters = comparison.source.starts[comparison.required]
    if letters >= LINT_LETTERS:
        check_length(1, len(comparison.output.all), letters, comparison.source.originals[0], findings)
    return comparison


def _compare(output: Output, source: "list[FlatText]") -> "tuple[Comparison, list[FlatText]]":
    """Returns also the paragraph that each piece is of. A piece ends at a line break, or after an object."""
    kept = [text for text in source if text.role not in EXCUSES and text.role != "equation"]
    origins: list[FlatText] = []
    texts: list[str] = []
    required = 0
    for paragraphs in (kept, [text for text in source if text.role in EXCUSES]):
        required = len(texts)
        for paragraph in paragraphs:
            text = paragraph.text
            if text.isprintable() and GENERATED not in text:
                origins.append(paragraph)
                texts.append(text.strip())
            else:
                lines = [" ".join(line.split()) for line in LINE_END.split(CONTROL.sub("", map_symbols(text)))]
                origins += [paragraph] * len(lines)
                texts += lines
    alignment = Alignment(Letters(texts), Letters([unit.text for unit in output.units]))
    units, own, excused = range(len(output.units)), range(required), range(required, len(texts))
    alignment.pair_whole(own, units)
    for pieces, shortest, halve in ((own, PHRASE, True), (excused, PHRASE, False), (own, 1, True), (excused, 1, False)):
        alignment.pair_rest(pieces, units, shortest, halve=halve)
    alignment.pair_rest(own, units, 1, lax=True)
    alignment.finish()
    pages = [0] * len(texts)
    for unit, links in zip(output.units, alignment.links, strict=True):
        for link in links:
            pages[link.piece] = unit.page
    page = 1
    for piece in range(len(texts)):
        page = pages[piece] = pages[piece] or (page if piece < required else 1)
    excuses = [EXCUSES[origin.role] for origin in origins[required:]]
    return Comparison(alignment, output.units, required, excuses, pages), origins


def _check_unseen(comparison: Comparison, origins: "list[FlatText]", findings: Findings) -> None:
    source = comparison.source
    for piece in range(comparison.required, len(origins)):
        if origins[piece].role in ("comment", "deleted") and piece in comparison.alignment.shift:
            findings.count(comparison.pages[piece], "hidden_text", len(source.keys[piece]), source.originals[piece])


def _check_order(comparison: Comparison, origins: "list[FlatText]", findings: Findings) -> None:
    """The body keeps its stored order, and so does each cell. Objects may float."""
    source = comparison.source
    latest: dict[object, Link] = {}
    copies: Counter[str] = Counter()
    for unit, links in zip(comparison.units, comparison.links, strict=True):
        for link in links:
            origin = origins[link.piece]
            if origin.role == "body":
                stream: object = None
            elif origin.role == "cell":
                stream = (origin.table, origin.row, origin.column) if unit.place else origin.table
            else:
                continue
            if link.length < PHRASE and link.length < len(source.keys[link.piece]):
                continue
            before = latest.get(stream)
            latest[stream] = link
            if before is None or before.piece <= link.piece:
                continue
            copies = copies or Counter(source.keys)
            if copies[source.keys[link.piece]] == copies[source.keys[before.piece]] == 1:
                findings.count(unit.page, "reading_order", 1, unit.text)


def _check_cells(comparison: Comparison, origins: "list[FlatText]", findings: Findings) -> None:
    """Rows and columns of the source serve as coordinates. A table that kept every address needs no more."""
    keys = comparison.source.keys
    tables: dict[tuple[int, int], list[tuple[int, Link]]] = defaultdict(list)
    moved: set[tuple[int, int]] = set()
    for index, (unit, links) in enumerate(zip(comparison.units, comparison.links, strict=True)):
        if place := unit.place:
            for link in links:
                origin = origins[link.piece]
                if origin.role == "cell" and (link.length >= PHRASE or link.length == len(keys[link.piece])):
                    tables[place.table, origin.table].append((index, link))
                    if origin.row != place.row or origin.column != place.column:
                        moved.add((place.table, origin.table))

    def value(index: int, link: Link) -> Value:
        place, origin = comparison.units[index].place, origins[link.piece]
        assert place is not None
        lines = (place.column, place.column + 1), (place.row, place.row + 1)
        box = Box(origin.column, origin.row, origin.column + CELL, origin.row + CELL)
        return Value(index, link, keys[link.piece], lines, box)

    check_cells(comparison, findings, [[value(*entry) for entry in tables[table]] for table in moved], lambda _: {})


def _check_equations(output: Output, equations: "list[FlatText]", findings: Findings) -> None:
    """LaTeX spells an equation differently from Hancom's script, but with the same digits."""
    written = Counter(_digits(latex) for _, _, latex in output.formulas)
    stored = Counter(_digits(equation.text) for equation in equations)
    spare = written - stored
    for page, _, latex in output.formulas:
        if _digits(latex) and spare[_digits(latex)] > 0:
            findings.count(page, "number_changed", 1, latex)
            spare[_digits(latex)] -= 1
    lacking = stored - written
    last = max(output.formulas, default=(1,))[0]
    for equation in equations:
        digits = _digits(equation.text)
        if lacking[digits] > 0 and len(output.formulas) < len(equations) and any(map(str.isalnum, equation.text)):
            findings.count(last, "text_lost", len(equation.text), equation.text)
            lacking[digits] -= 1


def _digits(formula: str) -> str:
    return "".join(sorted(DIGIT.findall(formula)))
