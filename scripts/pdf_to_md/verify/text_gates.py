"""The gates on letters that alignment left over, and on what stands between the matched ones: spaces, signs, points."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable

from pdf_to_md.core.document import Notice
from pdf_to_md.verify.align import Link
from pdf_to_md.verify.comparison import Comparison
from pdf_to_md.verify.findings import Findings
from pdf_to_md.verify.letters import LABEL_CLOSE, LABEL_OPEN, MATH_CLOSE, MATH_OPEN, SCRIPT, SIGNS, readable
from pdf_to_md.verify.thresholds import FEWEST_SPACES, PHRASE, SPACES_WRONG

# Letters that authors type as bullets, and that symbol fonts give for theirs.
BULLET_LETTERS = frozenset("olnuvqzyxmᄋ므〇一")
CONTEXT = 12  # characters quoted on each side of a number
FAR_DOUBLES = 200  # additions that are sought in the whole source, to be named as doubled or invented

Stretch = tuple[int, int, int]  # a text, and the start and end of some of its letters
MayAdd = Callable[[int, int, int], bool]  # whether such a stretch of the output needs no source

SOFT_HYPHEN = "\xad"  # shown or not, as the program pleases
OPERATOR = re.compile(r"[-+=<>×≤≥\x01]")  # the room around these is typesetting, not a typed space
DIGITS = re.compile(r"\d+")
NUMBER = re.compile(r"[-+±△▲▽▼.]? ?\d[\d.,%\x01]*")
DECORATION = str.maketrans("", "", "*_~`{}\x02\x03\x04\x05\ufffc")
LEADING_POINT = re.compile(r"(?:^|[ (=<>-])\.$")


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


def check_gaps(comparison: Comparison, findings: Findings) -> None:
    source_texts, output_texts = comparison.source.texts, comparison.output.texts
    for index, links in enumerate(comparison.links):
        if not links:
            continue
        text = output_texts[index]
        if len(links) == 1:
            original = source_texts[links[0].piece]
        else:
            original = " ".join([source_texts[link.piece] for link in links])
        if original == text or original == text.replace("**", ""):
            continue
        words, wanted = len(text.split()), len(original.split())
        differs = (
            words < wanted and words <= SPACES_WRONG * wanted + FEWEST_SPACES or words > (1 + SPACES_WRONG) * wanted
        )
        if differs and comparison.units[index].kind != "math":
            _check_spacing(comparison, index, findings)
        if (numbers := NUMBER.findall(text)) and numbers != NUMBER.findall(original):
            _check_numbers(comparison, index, findings)


def _check_spacing(comparison: Comparison, index: int, findings: Findings) -> None:
    """Spaces at a line's end are not counted, since a PDF seldom says if there is one; nor is letter-spacing."""
    source, output, links = comparison.source, comparison.output, comparison.links[index]
    theirs, base = output.gaps(index), output.starts[index]
    spaces = lost = joints = split = 0
    in_math = False
    for link, before in zip(links, [None, *links], strict=False):
        if before and not in_math and _stand_apart(comparison, before, link):
            spaces += 1
            lost += not theirs[link.output - base]
        first, shift = link.source - source.starts[link.piece], link.output - base
        ours = source.gaps(link.piece)
        for at in range(link.length):
            gap, written = ours[first + at], theirs[shift + at]
            if MATH_OPEN in written or MATH_CLOSE in written:
                in_math = written.rfind(MATH_OPEN) > written.rfind(MATH_CLOSE)
            elif in_math or not at:
                continue
            elif not gap:
                joints += 1
                split += written == " "
            elif OPERATOR.search(gap):
                continue
            elif " " in gap and (first + at > 1 and not ours[first + at - 1] or not _ends_word(ours, first + at)):
                spaces += 1
                lost += " " not in written
    for wrong, count in ((lost, spaces), (split, joints)):
        if wrong >= FEWEST_SPACES and wrong > SPACES_WRONG * count:
            unit = comparison.units[index]
            findings.measure(unit.page, "word_spacing", wrong / count, unit.text, comparison.link_boxes(links))


def _stand_apart(comparison: Comparison, left: Link, right: Link) -> bool:
    """Whether two neighbours in a PDF's output are surely two words: on one line, or two numbers."""
    if not comparison.pieces or left.piece == right.piece or min(left.length, right.length) < 2:
        return False
    one, other = comparison.pieces[left.piece].box, comparison.pieces[right.piece].box
    numbers = comparison.output.all[right.output - 1 : right.output + 1].isdigit()
    return numbers or (one.x1 < other.x0 and one.y0 < other.centre[1] < one.y1)


def _ends_word(gaps: list[str], letter: int) -> bool:
    return letter + 2 == len(gaps) or bool(gaps[letter + 1])


def _check_numbers(comparison: Comparison, index: int, findings: Findings) -> None:
    output, source, links = comparison.output, comparison.source, comparison.links[index]
    for link, before in zip(links, [None, *links], strict=False):
        for run in DIGITS.finditer(output.all, link.output, link.output + link.length):
            for at in range(run.start(), run.end() + 1):
                if _differs(comparison, index, link, before, at):
                    shift = link.source - link.output
                    start, end = run.start() + shift, run.end() + shift
                    was = source.quote(link.piece, start, end, CONTEXT)
                    quote = f"{was} → {output.quote(index, *run.span(), CONTEXT)}"
                    quote = quote.replace(SCRIPT, "^")
                    boxes = comparison.boxes(link.piece, start, end)
                    findings.count(comparison.pages[link.piece], "number_changed", 1, quote, boxes)
                    break


def _differs(comparison: Comparison, index: int, link: Link, before: Link | None, at: int) -> bool:
    """Whether the gap before the output's letter `at`, which touches a digit, says something else than the source's."""
    output, source = comparison.output, comparison.source
    offset = at - link.output + link.source - source.starts[link.piece]
    ours, theirs = source.gaps(link.piece)[offset], output.gaps(index)[at - output.starts[index]]
    if ours == theirs or SOFT_HYPHEN in ours:
        return False
    first, last = at == link.output, at == link.output + link.length
    bare, written = ours.translate(DECORATION), theirs.translate(DECORATION)
    after_digit = not first and output.all[at - 1].isdigit()
    if after_digit and ("%" in bare) != ("%" in written):
        return "%" not in (source.between(link.piece, 1) if "%" in written else output.between(index, 1))
    if last or not output.all[at].isdigit():
        return False
    if after_digit:
        if ours == SCRIPT and not theirs:
            return True
        points = [gap.replace(SCRIPT, "") for gap in (bare, written)]
        if any(gap in (".", ",") and gap not in other for gap, other in (points, points[::-1])):
            return True
    elif bool(LEADING_POINT.search(bare)) != bool(LEADING_POINT.search(written)) and ("." in bare) != ("." in written):
        return not first or "." in bare or at == output.starts[index]
    bare, written = bare.replace(SCRIPT, ""), written.replace(SCRIPT, "")
    if not first:
        signs, written_signs = ([char for char in gap.replace("--", "-") if char in SIGNS] for gap in (bare, written))
        return signs != written_signs
    # At a line's start the sign may have been drawn apart from its number, or be a bullet.
    if written[-1:] in SIGNS and written[-2:-1] == "(" and bare[-1:] == "(":
        return True
    if lacking := SIGNS.intersection(bare).difference(written):
        as_bullet = offset == 0 and lacking == {"-"} and (comparison.units[index].kind == "item" or bare[-1] == " ")
        # It may stand apart in the output, but a dash that the source has there too is another cell's.
        apart = Counter(output.between(index, -1)) - Counter(source.between(link.piece, -1))
        return not as_bullet and not (at == output.starts[index] and lacking <= apart.keys())
    around = source.between(link.piece, -1)
    if at == output.starts[index]:
        for mark in output.between(index, -1):
            around = around.replace(mark, "", 1)  # it is accounted for, as in a cell that holds just a dash
    around += bare
    if before:
        around += source.gaps(before.piece)[before.source + before.length - source.starts[before.piece]]
        around += source.between(before.piece, 1)
    return written[-1:] in SIGNS and written[-1] not in around
