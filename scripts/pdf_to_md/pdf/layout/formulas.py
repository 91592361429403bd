"""Formulas that text cannot hold: fractions, roots, big operators and glyphs with no Unicode.

A displayed one becomes a cropped picture of its own. One inside a sentence stays in its place there.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from pdf_to_md.core.document import FORMULA_ALT, Math, Picture
from pdf_to_md.core.geometry import Box, clusters_of, union
from pdf_to_md.language.scripts import HANGUL
from pdf_to_md.language.symbols import map_symbols
from pdf_to_md.pdf.layout.page_pictures import drawn_picture
from pdf_to_md.pdf.layout.sentence_objects import StandIns
from pdf_to_md.pdf.page.shapes import shapes_of
from pdf_to_md.pdf.page.spans import partition
from pdf_to_md.pdf.page_model import Line, Snapshot, Span
from pdf_to_md.pdf.text.lines import build_lines

MATH_FONT = re.compile(r"CM(?:MI|SY|EX|BSY)|MS[AB]M|math|MT(?:MI|SY|EX|-?Extra)|[tp]x(?:mi|sy|ex)", re.I)
HANCOM_FONT = re.compile(r"hwpEQ", re.I)
HANCOM_BAR = "\ue06d"  # Hancom Office draws the bar of a fraction, a root or a segment as one stretched glyph
EXTENSION_FONT = re.compile(r"CMEX|Extension|MTEX|[tp]xex", re.I)
TEX_SYMBOLS = re.compile(r"CMSY|[tp]xsy|LMMathSymbols", re.I)
UNREADABLE = re.compile(r"[\ufffd\ue000-\uf8ff⎛-⎳]")
BIG_OPERATOR = re.compile(r"[∑∏∫∬∮⋃⋂]")
PROSE_WORD = re.compile(r"[^\W\d_]{3,}|\b(?:of|is|to|in|we|by|if|be|as|on|or|it|at|an|so)\b|[가-힣\u3040-\u9fff]")
FUNCTION = re.compile(r"(?:arc)?(?:sin|cos|tan|cot|sec|csc)h?|log|exp|lim|max|min|arg|sup|inf|det|mod|gcd")
EQUATION_NUMBER = re.compile(r"\([A-Z]?\d+(?:[.-]\d+)*[a-z]?\)")
OPERATOR = re.compile(r"[-=＝+＋−×÷*<>≤≥≒≈(:]|\b[xX]\b|\d")
PLAIN_TERM = re.compile(r"[A-Za-z0-9]+")
WORDED_TERM = re.compile(r"[가-힣A-Za-z0-9 (),.·～+-]+")  # nothing that LaTeX would need escaped

# Lengths are in ems of the page's body text.
TERM_HEIGHT = 1.1  # the middle of a numerator or a denominator lies this near its bar
OFF_CENTRE = 0.4  # how far a numerator or a denominator may be off the centre of its bar
BAR_OVERHANG = 2.5  # a bar is no longer than this beyond its wider term
PLAIN_BAR = 14.0  # the longest bar on a page with no font for mathematics
TERM_GAP = 1.2  # between the parts of one formula, across
ROW_GAP = 0.5  # between the parts of one formula, down
STACKED = 1.8  # one row with its scripts is less high
NESTED_SCRIPT = 0.55  # a script is two thirds of its base, so only the script of a script is smaller
LINK_GAP = 2.5
CASES_GAP = 4.0
CROP_MARGIN = 0.25
TABLE_RULE = 0.9  # of the width
TABLE_HEIGHT = 45.0  # points; a lower display with a rule across it is a fraction of unusual make
SENTENCE = 4  # words; a display has fewer, such as "for all"
PIECE_GAP = 0.9  # ems between the pieces of one formula, where a glyph in another font parts them
ZOOM = 2.5  # scripts of scripts are half the size of the smallest label


def find_formulas(
    snapshot: Snapshot, spans: list[Span], em: float, stand_ins: StandIns
) -> tuple[list[Picture], list[Span]]:
    """The displayed formulas, and the text outside any formula. Those inside sentences go to `stand_ins`."""
    fonts = {span.font for span in spans}
    math_fonts = set(filter(MATH_FONT.search, fonts))
    displayed: list[Picture] = []
    inline: list[Box] = []
    if hancom_fonts := set(filter(HANCOM_FONT.search, fonts)):
        inline = list(_hancom_equations(spans, hancom_fonts, em))
    elif not snapshot.ocr_layer:
        spans = [_hung(span) if span.font in math_fonts else span for span in spans]
        inline = list(_stacks(snapshot, spans, math_fonts, em))
        hard = inline + [span.box for span in spans if _is_hard_sign(span, math_fonts)]
        for box in _displayed(build_lines(spans, snapshot), hard, math_fonts, em) if hard else ():
            if not _is_ruled(box, inline, snapshot) and (picture := _crop(snapshot, box)):
                displayed.append(picture)
                spans = partition(spans, [box])[1]
    for box in _gathered(inline, PIECE_GAP * em, 0):
        (inside,), rest = partition(spans, [box])
        inside = [span for span in inside if span.text.strip()]
        if inside and (formula := _plain_latex(inside) or _worded_latex(inside, snapshot) or _crop(snapshot, box)):
            spans = rest
            stand_ins.add(formula, box, spans)
    return displayed, spans


def _hancom_equations(spans: list[Span], fonts: set[str], em: float) -> Iterator[Box]:
    """The equation objects that do not read as one row. Each is drawn in one go, in a font of its own."""
    runs: list[list[Span]] = [[]]
    for span in spans:
        run = runs[-1]
        near = bool(run) and _reach_of(union(s.box for s in run), em).overlap(span.box) > 0
        on_bar = any(s.text == HANCOM_BAR and s.box.x0 < span.box.centre[0] < s.box.x1 for s in run)
        if near and (span.font in fonts or on_bar):  # Korean terms of a fraction are in the text's font
            run.append(span)
        elif span.font in fonts:
            runs.append([span])
        elif run:
            runs.append([])
    for run in filter(None, runs):
        raw = "".join(span.text for span in run)
        text, box = map_symbols(raw, run[0].font), union(span.box for span in run)
        size = min(em, max(span.size for span in run))
        stacked = box.height > STACKED * size or any(s.size < NESTED_SCRIPT * size and s.text.strip() for s in run)
        if HANCOM_BAR in raw or UNREADABLE.search(text) or BIG_OPERATOR.search(text) or stacked:
            yield box


def _reach_of(box: Box, em: float) -> Box:
    """A tall equation may be a set of cases, whose conditions stand well to the right."""
    reach = box.grown(TERM_GAP * em)
    return reach._replace(x1=reach.x1 + CASES_GAP * em) if box.height > STACKED * em else reach


def _is_hard_sign(span: Span, math_fonts: set[str]) -> bool:
    if span.font in math_fonts and (EXTENSION_FONT.search(span.font) or BIG_OPERATOR.search(span.text)):
        return True
    return (span.font in math_fonts or "Symbol" in span.font) and bool(
        UNREADABLE.search(map_symbols(span.text, span.font))
    )


def _hung(span: Span) -> Span:
    """TeX's roots, big operators and tall brackets hang from their baseline, where other glyphs stand on it."""
    if not (EXTENSION_FONT.search(span.font) or (span.text == "√" and TEX_SYMBOLS.search(span.font))):
        return span
    top, bottom = span.baseline, span.baseline + span.size
    boxes = [(x0, top, x1, bottom) for x0, _, x1, _ in span.boxes]
    return replace(span, boxes=boxes, box=span.box._replace(y0=top, y1=bottom))


def _stacks(snapshot: Snapshot, spans: list[Span], math_fonts: set[str], em: float) -> Iterator[Box]:
    """The bounds of each fraction and each root."""
    rules = shapes_of(snapshot).rules
    posts = {round(rule.x0 / 2) for rule in rules if rule.height > max(rule.width, 1.5 * em)}
    if not math_fonts:  # then only a short rule that continues no other can be a fraction's
        ends = Counter((round(x / 2), round(rule.y0)) for rule in set(rules) for x in (rule.x0, rule.x1))
        rules = [
            rule
            for rule in rules
            if rule.width < PLAIN_BAR * em
            and ends[round(rule.x0 / 2), round(rule.y0)] == ends[round(rule.x1 / 2), round(rule.y0)] == 1
        ]
    for bar in rules:
        if bar.width < bar.height or bar.width > snapshot.width / 2 or {round(bar.x0 / 2), round(bar.x1 / 2)} <= posts:
            continue
        y, reach = bar.centre[1], TERM_HEIGHT * em
        near = [s for s in spans if s.box.y1 > y - reach and s.box.y0 < y + reach and s.text.strip()]
        (over, under), beside = partition(near, [(bar.x0, y - reach, bar.x1, y), (bar.x0, y, bar.x1, y + reach)])
        if not under:
            continue
        root = [s for s in beside if abs(s.box.x1 - bar.x0) < em / 4 and _is_root_sign(s, math_fonts)]
        if root:
            yield union([bar, *(s.box for s in under), root[0].boxes[len(root[0].text.rstrip()) - 1]])
        elif over and _is_fraction(bar, over, under, beside, em) and not _is_cut(over + under, beside):
            in_math = any(span.font in math_fonts for span in over + under)
            alone = not beside and not any(PROSE_WORD.search(span.text) for span in over + under)
            if all(any(PROSE_WORD.search(span.text) for span in term) for term in (over, under)):
                beside = [span for span in beside if OPERATOR.search(span.text)]  # else it is a header of two levels
            if in_math or alone or any(_stands_on_axis(span, bar, em) for span in beside):
                yield union([bar, *(span.box for span in over + under)])


def _is_root_sign(span: Span, math_fonts: set[str]) -> bool:
    return map_symbols(span.text, span.font).rstrip().endswith("√") or _is_hard_sign(span, math_fonts)


def _is_fraction(bar: Box, over: list[Span], under: list[Span], beside: list[Span], em: float) -> bool:
    terms = [union(span.box for span in term) for term in (over, under)]
    centred = all(abs(term.centre[0] - bar.centre[0]) < OFF_CENTRE * em for term in terms)
    words = sum(len(PROSE_WORD.findall(span.text)) for span in under if not MATH_FONT.search(span.font))
    filled = bar.width - max(term.width for term in terms) < BAR_OVERHANG * em
    whole = all(len(clusters_of([span.box for span in term], em)) == 1 for term in (over, under))  # not a row of cells
    unlike_lines = words < 2 or abs(terms[0].width - terms[1].width) > em
    equated = (s.box.x0 < bar.x0 and s.text.rstrip().endswith("=") and _stands_on_axis(s, bar, em) for s in beside)
    return centred and filled and whole and (unlike_lines or any(equated))


def _is_cut(terms: list[Span], beside: list[Span]) -> bool:
    """Whether the terms are only pieces of longer lines, between which some rule happens to lie."""
    whole = {span.order for span in terms}
    return any(span.order in whole and span.text.strip() for span in beside)


def _stands_on_axis(span: Span, bar: Box, em: float) -> bool:
    """A fraction's bar is level with the middle of the signs beside it; an underline or a sum's rule is not."""
    adjacent = bar.gap_across(span.box) < LINK_GAP * em
    return adjacent and 0.1 * span.size < span.baseline - bar.centre[1] < 0.5 * span.size


def _prose_words(line: Line, math_fonts: set[str]) -> int:
    return sum(
        bool(PROSE_WORD.search(FUNCTION.sub("", word.text)))
        for word in line.words
        if word.span.font not in math_fonts and word.span.size > 0.85 * line.size
    )


def _displayed(lines: list[Line], hard: list[Box], math_fonts: set[str], em: float) -> Iterator[Box]:
    """Gatherings of symbols that hold something hard and share their row with no sentence."""
    symbols, prose, others = [], [], []
    starts = Counter(round(line.box.x0) for line in lines)
    for line in lines:
        words = _prose_words(line, math_fonts)
        in_math = "=" in line.text or any(word.span.font in math_fonts for word in line.words)
        in_stack = any(box.holds_centre(line.box) and box.width >= line.box.width - 1 for box in hard)
        flush = starts[round(line.box.x0)] >= SENTENCE  # it starts at the edge of its column
        if not in_stack and words >= 2 and (words >= SENTENCE or flush or 4 * words > len(line.words) or not in_math):
            prose.append(line.box)
        elif EQUATION_NUMBER.fullmatch(line.text) or (words and not in_math and not in_stack):
            others.append(line.box)
        else:
            symbols.append(line.box)
    symbols += [link for word in others if (link := _link_between(word, symbols, em))]
    free = [box for box in hard if not any(_shares_row(box, line, em) for line in prose)]
    symbols = [box for box in symbols if not any(_shares_row(box, line, em) for line in prose)]
    for box in _gathered(symbols + free, TERM_GAP * em, ROW_GAP * em):
        if (
            box.width > em
            and any(box.holds_centre(sign) for sign in free)
            and not any(box.gap_across(line) < 0 and box.y0 < line.centre[1] < box.y1 for line in prose)
        ):
            yield _with_margin(box, prose + others, CROP_MARGIN * em)


def _gathered(boxes: list[Box], across: float, down: float) -> list[Box]:
    extra = across - down
    clusters = clusters_of([box._replace(x1=box.x1 + extra) for box in boxes], down)
    return [cluster.box._replace(x1=cluster.box.x1 - extra) for cluster in clusters]


def _is_ruled(box: Box, stacks: list[Box], snapshot: Snapshot) -> bool:
    """Whether a rule that is no fraction's runs across it, as in a table of numbers with a formula in its head."""
    return (
        any(
            box.y0 < rule.y0 < box.y1
            and min(rule.x1, box.x1) - max(rule.x0, box.x0) > TABLE_RULE * box.width
            and not any(stack.holds_centre(rule) and stack.width >= rule.width for stack in stacks)
            for rule in shapes_of(snapshot).rules
        )
        and box.height > TABLE_HEIGHT
    )


def _link_between(word: Box, symbols: list[Box], em: float) -> Box | None:
    """A lone word between two formulas, such as "and", makes one display of them."""
    reach = word._replace(x0=word.x0 - LINK_GAP * em, x1=word.x1 + LINK_GAP * em)
    sides = {box.x0 < word.x0 for box in symbols if reach.overlap(box)}
    return reach if len(sides) == 2 and word.height < word.width < LINK_GAP * em else None


def _shares_row(box: Box, line: Box, em: float) -> bool:
    level = min(box.y1, line.y1) - max(box.y0, line.y0) > 0.3 * min(box.height, line.height)
    return level and line.gap_across(box) < TERM_GAP * em


def _with_margin(box: Box, text: list[Box], margin: float) -> Box:
    """Tall brackets reach past the boxes of their glyphs. The margin stops short of the text around."""
    wide = box.grown(margin)
    over = [line for line in text if line.gap_across(wide) < 0]
    top = max([wide.y0, *(line.y1 for line in over if line.centre[1] < box.y0)])
    bottom = min([wide.y1, *(line.y0 for line in over if line.centre[1] > box.y1)])
    right = min([wide.x1, *(line.x0 for line in over if box.y0 < line.centre[1] < box.y1 and line.x1 > box.x1)])
    return Box(wide.x0, min(top, box.y0), max(right, box.x1), max(bottom, box.y1))


def _crop(snapshot: Snapshot, box: Box) -> Picture | None:
    picture = drawn_picture(snapshot, box, ZOOM)
    return picture and replace(picture, alt=FORMULA_ALT, holds="formula", replaces_text=True)


def _worded_latex(spans: list[Span], snapshot: Snapshot) -> Math | None:
    """A fraction of Korean words stays text, so that it can be searched."""
    if not all(WORDED_TERM.fullmatch(span.text) for span in spans):
        return None
    lines = build_lines(spans, snapshot)
    if len(lines) != 2 or lines[1].baseline - lines[0].baseline < lines[0].size:
        return None
    if not all(HANGUL.search(line.text) and not any(word.script for word in line.words) for line in lines):
        return None
    return Math(rf"\frac{{\text{{{lines[0].text}}}}}{{\text{{{lines[1].text}}}}}")


def _plain_latex(spans: list[Span]) -> Math | None:
    """One run of letters or digits over another, or under a root, is the same in LaTeX."""
    bars = [span.box.grown(1) for span in spans if span.text == HANCOM_BAR]
    spans = [span for span in spans if span.text != HANCOM_BAR]
    if len(spans) != 2 or len(bars) != bool(HANCOM_FONT.search(spans[0].font)):
        return None
    if bars and max(span.box.x1 for span in spans) > bars[0].x1:
        return None
    left, right = (map_symbols(s.text, s.font).strip() for s in sorted(spans, key=lambda span: span.box.x0))
    if left == "√" and PLAIN_TERM.fullmatch(right):
        return Math(rf"\sqrt{{{right}}}")
    over, under = (map_symbols(s.text, s.font).strip() for s in sorted(spans, key=lambda span: span.baseline))
    stacked = abs(spans[0].baseline - spans[1].baseline) > spans[0].size / 2 and spans[0].size == spans[1].size
    if stacked and PLAIN_TERM.fullmatch(over) and PLAIN_TERM.fullmatch(under):
        return Math(rf"\frac{{{over}}}{{{under}}}")
    return None
