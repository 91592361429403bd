"""The gates on what alignment left over: text lost, invented, doubled or hidden."""

from collections import Counter, defaultdict
from collections.abc import Callable

from pdf_to_md.document import Notice
from pdf_to_md.verify.comparison import Comparison
from pdf_to_md.verify.findings import Findings
from pdf_to_md.verify.letters import LABEL_CLOSE, LABEL_OPEN, MATH_OPEN, SCRIPT, readable
from pdf_to_md.verify.thresholds import PHRASE

# Letters that authors type as bullets, and that symbol fonts give for theirs.
BULLET_LETTERS = frozenset("olnuvqzyxmᄋ므〇一")
CONTEXT = 12  # characters quoted on each side of a number
FAR_DOUBLES = 200  # additions that are sought in the whole source, to be named as doubled or invented

Stretch = tuple[int, int, int]  # a text, and the start and end of some of its letters
MayAdd = Callable[[int, int, int], bool]  # whether such a stretch of the output needs no source


def check_content(
    comparison: Comparison,
    findings: Findings,
    may_add: MayAdd,
    may_lack: Callable[[int], str],
) -> list[Notice]:
    """Returns what is absent for a good reason. `may_lack` gives the reason for a piece, if it has one."""
    source = comparison.source
    spare_math = _check_added(comparison, findings, may_add)
    noted = {unit.page for unit in comparison.units if LABEL_OPEN + LABEL_CLOSE in unit.text}
    lost: dict[int, tuple[int, int, int]] = {}  # by piece: how many letters, from where to where
    left_out: dict[tuple[int, str], list[str]] = defaultdict(list)
    for piece, start, end in source.free_stretches(range(len(source.keys))):
        page, letters = comparison.pages[piece], source.all[start:end]
        if piece >= comparison.required:
            excuse = may_lack(piece)
        elif letters in BULLET_LETTERS and start == source.starts[piece] and _is_bullet(comparison, piece):
            excuse = "list_bullet"
        elif page in noted and _is_note_mark(comparison, (piece, start, end)):
            continue
        elif len(letters) < PHRASE and page in spare_math and Counter(letters) <= spare_math[page]:
            spare_math[page] -= Counter(letters)
            continue
        else:
            excuse = may_lack(piece)
        if excuse:
            left_out[page, excuse].append(readable(source.quote(piece, start, end)))
        elif letters.isdigit():
            quote = source.quote(piece, start, end, CONTEXT)
            findings.count(page, "number_changed", 1, quote, comparison.boxes(piece, start, end))
        else:
            lost[piece] = len(letters) + lost.get(piece, (0,))[0], lost.get(piece, (0, start))[1], end
    for piece, (count, start, end) in lost.items():
        quote, boxes = source.quote(piece, start, end), comparison.boxes(piece, start, end)
        findings.count(comparison.pages[piece], "text_lost", count, quote, boxes)
    return [Notice(kind, page, " ".join(texts)) for (page, kind), texts in sorted(left_out.items())]


def _is_note_mark(comparison: Comparison, stretch: Stretch) -> bool:
    """A raised letter, or one that opens a line, for which a note's label stands."""
    piece, start, end = stretch
    source = comparison.source
    gaps, at = source.gaps(piece), start - source.starts[piece]
    return end - start == 1 and (SCRIPT in gaps[at] or at == 0 and bool(gaps[1] or len(gaps) == 2))


def _is_bullet(comparison: Comparison, piece: int) -> bool:
    """A lone letter before a line's text."""
    source, pieces = comparison.source, comparison.pieces
    if len(source.keys[piece]) > 1:
        return " " in source.gaps(piece)[1] or not source.keys[piece][0].isascii()
    if not pieces or piece + 1 == len(pieces):
        return False
    own, following = pieces[piece].box, pieces[piece + 1].box
    return len(source.keys[piece + 1]) >= PHRASE and 0 < following.x0 - own.x1 < 3 * pieces[piece].size


def _check_added(comparison: Comparison, findings: Findings, may_add: MayAdd) -> dict[int, Counter[str]]:
    """Returns, by page, the glyphs of formulas that stand in another order than the source draws them."""
    output, source = comparison.output, comparison.source
    spare_math: dict[int, Counter[str]] = defaultdict(Counter)
    searches = FAR_DOUBLES
    for index, start, end in output.free_stretches(range(len(output.keys))):
        unit = comparison.units[index]
        letters, in_math = _outside_markup(comparison, (index, start, end))
        if in_math:
            spare_math[unit.page].update(in_math)
        if not letters or unit.read or may_add(index, start, end):
            continue
        searches -= 1
        twin = source.all.find(letters) if searches > 0 else -1
        near = comparison.link_boxes([link for link in comparison.links[index] if link.output + link.length == start])
        if letters.isdigit() and comparison.links[index]:
            findings.count(unit.page, "number_changed", 1, output.quote(index, start, end, CONTEXT), near)
        elif twin >= 0 and (len(letters) >= PHRASE or letters in source.keys):
            piece = source.owner(twin)
            boxes = comparison.boxes(piece, twin, min(twin + len(letters), source.starts[piece + 1]))
            boxes = boxes if comparison.pages[piece] == unit.page else []
            findings.count(unit.page, "text_doubled", len(letters), output.quote(index, start, end), boxes)
        else:
            findings.count(unit.page, "text_invented", len(letters), output.quote(index, start, end), near)
    return spare_math


def _outside_markup(comparison: Comparison, stretch: Stretch) -> tuple[str, str]:
    """The stretch's letters but for those of formulas and note labels; and those of formulas."""
    index, start, end = stretch
    output = comparison.output
    if MATH_OPEN not in output.texts[index] and LABEL_OPEN not in output.texts[index]:
        return output.all[start:end], ""
    base, inside, plain, math = output.starts[index], "", "", ""
    for at, gap in enumerate(output.gaps(index)[: end - base], base):
        inside = next((mark for mark in reversed(gap) if MATH_OPEN <= mark <= LABEL_CLOSE), inside)
        if at >= start and inside == MATH_OPEN:
            math += output.all[at]
        elif at >= start and inside != LABEL_OPEN:
            plain += output.all[at]
    return plain, math
