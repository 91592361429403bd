"""Corrects MuPDF's trace of a page's text.

The trace is quick and has the drawing order, but it knows nothing of clips or /ActualText, and gives text that is
filled and stroked twice. The structured text supplies what it lacks. The two agree on most pages.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from math import dist, isclose
from typing import Any

import pymupdf

from pdf_to_md.core.geometry import Box
from pdf_to_md.language.scripts import without_spaces
from pdf_to_md.pdf.engine.recording import (
    CLIPPING,
    FILLED,
    IS_A_CLIP,
    STROKED,
    TYPE_3,
    UNPAINTED,
    Glyph,
    Place,
    Recording,
    Run,
    place_of,
    text_spans,
)
from pdf_to_md.pdf.page.drawn_paths import Drawing

CONTROL = re.compile("[\x00-\x1f]")
NO_TEXT = re.compile("[\x00-\x08\x0e-\x1f\ufffd]")  # InDesign gives tabs and leaders such an /ActualText
STRETCH_GAP = 1.5  # ems between origins, above which two glyphs are not of one word or number
SPACE_GLYPHS = 6  # a font has a few spaces of different widths; more than this are unmapped letters
STAND_INS = "!\"#$%&'()*+"  # macOS numbers a subset's glyphs from "!", and gives an unmapped one that code
SPACE_SHARE = 0.05  # of the glyphs; a sign that is more frequent, where spaces are not, may stand for them
NO_INK = 0.05  # points of height
SPACE, UNREADABLE = 0x20, 0xFFFD

GLYPH_OVERHANG = 0.4  # ems by which a glyph's outline may pass its nominal box


def reconcile(runs: list[Run], recording: Recording) -> tuple[list[Run], list[Run]]:
    """The runs that show, and those that are clipped away."""
    restore_advances(runs, recording)
    glyphs = list(chain.from_iterable([run["chars"] for run in runs]))
    written = "".join([chr(glyph[0]) for glyph in glyphs if glyph[0] > SPACE])
    if len({glyph[1] for glyph in glyphs if glyph[0] == SPACE}) > SPACE_GLYPHS:
        _expose_false_spaces(runs)
    shown = "".join([block[4] for block in recording.blocks if not block[6]])
    if _may_lack_spaces(written, len(glyphs) - len(written)):
        _restore_spaces(runs, recording)
    written, shown = without_spaces(written), without_spaces(shown)
    if written == shown or written == CONTROL.sub("", shown):
        return runs, []
    plain = recording.text_page(pymupdf.TEXT_IGNORE_ACTUALTEXT)
    inside = recording.text_page(pymupdf.TEXT_IGNORE_ACTUALTEXT | pymupdf.TEXT_CLIP)
    actual = recording.text_page(0)
    text = plain.extractText()
    spans = list(text_spans(plain))
    places = _places(spans)
    if any(span["char_flags"] & IS_A_CLIP for _, span in spans):
        runs = runs + list(_clipping_runs(spans, {place_of(glyph[2]) for glyph in glyphs}))
    if actual.extractText() != text:
        _apply_actual_text(runs, places, actual)
    if inside.extractText() == text:
        return runs, []
    return _split_clipped(runs, places - _places(text_spans(inside)))


def _places(spans: Iterable[tuple[object, dict[str, Any]]]) -> set[Place]:
    return {place_of(char["origin"]) for _, span in spans for char in span["chars"]}


def _expose_false_spaces(runs: list[Run]) -> None:
    """A broken map may send many letters to the space. They are lost text, and must count as such."""
    uses: defaultdict[str, list[int]] = defaultdict(list)
    for run in runs:
        uses[run["font"]] += [glyph[1] for glyph in run["chars"] if glyph[0] == SPACE and glyph[1] >= 0]
    true_space = {font: max(set(ids), key=ids.count) for font, ids in uses.items() if len(set(ids)) > SPACE_GLYPHS}
    for run in runs:
        if (space := true_space.get(run["font"])) is not None:
            run["chars"] = [(UNREADABLE, *g[1:]) if g[0] == SPACE and g[1] != space else g for g in run["chars"]]


def _may_lack_spaces(written: str, spaces: int) -> bool:
    often = SPACE_SHARE * len(written)
    return "\ufffd" in written or (spaces < often and any(written.count(char) > often for char in STAND_INS))


def _restore_spaces(runs: list[Run], recording: Recording) -> None:
    """A font may leave its space unmapped, or map it to a sign. Such a glyph has no ink, and a font has one or two."""
    outlined = recording.text_page(pymupdf.TEXT_IGNORE_ACTUALTEXT | pymupdf.TEXT_ACCURATE_BBOXES)
    inkless = {
        (ord(char["c"]), place_of(char["origin"]))
        for _, span in text_spans(outlined)
        for char in span["chars"]
        if char["bbox"][3] - char["bbox"][1] < NO_INK and char["c"] in STAND_INS + "\ufffd"
    }
    codes = {code for code, _ in inkless}
    blanks: defaultdict[str, set[int]] = defaultdict(set)
    for run in runs if inkless else ():
        blanks[run["font"]].update(g[1] for g in run["chars"] if g[0] in codes and (g[0], place_of(g[2])) in inkless)
    for run in runs:
        if 0 < len(ids := blanks[run["font"]]) <= 2 and not TYPE_3.match(run["font"]):
            run["chars"] = [(SPACE, *g[1:]) if g[1] in ids and g[0] in codes else g for g in run["chars"]]


def _clipping_runs(spans: list[tuple[tuple[float, float], dict[str, Any]]], traced: set[Place]) -> Iterator[Run]:
    for direction, span in spans:
        if span["char_flags"] & IS_A_CLIP:
            glyphs = [(ord(c["c"]), 0, c["origin"], c["bbox"]) for c in span["chars"]]
            if glyphs := [glyph for glyph in glyphs if place_of(glyph[2]) not in traced]:
                paint = {"type": FILLED, "color": (0, 0, 0), "opacity": 1.0, "seqno": CLIPPING}
                yield span | paint | {"dir": direction, "chars": glyphs}


def _apply_actual_text(runs: list[Run], places: set[Place], actual: pymupdf.TextPage) -> None:
    texts: defaultdict[Place, str] = defaultdict(str)
    last = None
    for _, span in text_spans(actual):
        for char in span["chars"]:
            place = place_of(char["origin"])
            x0, y0, x1, y1 = char["bbox"]
            # Letters beyond the number of glyphs have no width, and stand where the next glyph starts.
            last = place if place in places and x0 < x1 and y0 < y1 else last
            if last is not None:
                texts[last] += char["c"]
    inked = {place_of(glyph[2]) for run in runs for glyph in run["chars"] if glyph[0] > SPACE}
    replaced = False
    for run in runs:
        clusters: defaultdict[Place, list[Glyph]] = defaultdict(list)
        place = (0, 0)
        for glyph in run["chars"]:
            place = place_of(glyph[2]) if glyph[1] >= 0 else place
            clusters[place].append(glyph)
        glyphs: list[Glyph] = []
        for place, cluster in clusters.items():
            old, new = "".join([chr(max(glyph[0], 0)) for glyph in cluster]), texts.get(place, "").strip()
            new = old if "\xad" in new else new  # a soft hyphen is either the drawn one or not drawn at all
            if (not new and cluster[0][3][0] == cluster[0][3][2]) or (old.isspace() and place in inked):
                glyphs += cluster  # a mark of no width, or a space that a letter is drawn over
            elif not new:
                # Several glyphs may stand for fewer letters. Any other glyph without text stays as it is.
                replaced = replaced and place in places and place not in texts
                glyphs += [] if replaced else cluster
            elif replaced := not new.startswith(old) and new not in old and not NO_TEXT.search(new):
                _, glyph_id, origin, box = cluster[0]
                glyphs += [(ord(char), -1 if index else glyph_id, origin, box) for index, char in enumerate(new)]
            else:
                glyphs += cluster
        run["chars"] = glyphs


def _split_clipped(runs: list[Run], outside: set[Place]) -> tuple[list[Run], list[Run]]:
    """A stretch of glyphs stays whole if any of it shows: half a number would be another number."""
    shown: list[Run] = []
    clipped: list[Run] = []
    for run in runs:
        if outside.isdisjoint([place_of(glyph[2]) for glyph in run["chars"]]):
            shown.append(run)
            continue
        stretches: list[list[Glyph]] = []
        for glyph in run["chars"]:
            if stretches and dist(glyph[2], stretches[-1][-1][2]) < STRETCH_GAP * run["size"]:
                stretches[-1].append(glyph)
            else:
                stretches.append([glyph])
        for stretch in stretches:
            ink = [place_of(glyph[2]) for glyph in stretch if glyph[0] != SPACE and glyph[1] >= 0]
            (clipped if ink and outside.issuperset(ink) else shown).append(run | {"chars": stretch})
    return shown, clipped


def restore_advances(runs: list[Run], recording: Recording) -> None:
    """For an East Asian font that is not embedded, the trace has the glyph widths of MuPDF's substitute.

    Also sets "wide_space" on the runs of such a font, whose space may be a whole em.
    """
    examples = {run["font"]: run for run in runs}
    fonts = {font for font, run in examples.items() if _is_stand_in(run)}
    if not fonts:
        return
    runs = [run for run in runs if run["font"] in fonts and not run["wmode"] and min(map(abs, run["dir"])) < 0.001]
    spans = text_spans(recording.text_page(pymupdf.TEXT_IGNORE_ACTUALTEXT))
    boxes = {(ord(char["c"]), place_of(char["origin"])): char["bbox"] for _, span in spans for char in span["chars"]}
    # By character, not by place: structured text drops the copies of an overprinted glyph.
    advances = {
        (run["font"], run["size"], code): box[2] - box[0] if abs(run["dir"][0]) > 0.5 else box[3] - box[1]
        for run in runs
        for code, _, origin, _ in run["chars"]
        if (box := boxes.get((code, place_of(origin))))
    }
    for run in runs:
        cos, sin = map(round, run["dir"])
        glyphs = []
        for code, glyph_id, (x, y), (x0, y0, x1, y1) in run["chars"]:
            if advance := advances.get((run["font"], run["size"], code)):
                x0, x1 = sorted((x, x + cos * advance)) if cos else (x0, x1)
                y0, y1 = sorted((y, y + sin * advance)) if sin else (y0, y1)
            glyphs.append((code, glyph_id, (x, y), (x0, y0, x1, y1)))
        run.update(chars=glyphs, wide_space=True)


def _is_stand_in(run: Run) -> bool:
    """The width of its space is all that tells that font in a trace."""
    return isclose(run["spacewidth"], _stand_in_space() * run["size"], rel_tol=1e-4)


@cache
def _stand_in_space() -> float:
    return float(pymupdf.Font("cjk").glyph_advance(SPACE))


def settle_painting(runs: list[Run], drawings: list[Drawing]) -> tuple[list[Run], list[Drawing]]:
    """Each run once, with "heavy" set where a stroke thickens it, and the drawings that are not glyphs."""
    special = [run for run in runs if run["type"] != FILLED]
    if not special:
        return runs, drawings
    if strokes := {run["bbox"] for run in special if run["type"] == STROKED}:
        filled = set()
        for run in runs:
            if run["type"] == FILLED and run["bbox"] in strokes and run["opacity"]:
                run["heavy"] = True
                filled.add(run["bbox"])
        runs = [run for run in runs if run["type"] != STROKED or run["bbox"] not in filled]
    if unpainted := [run for run in special if run["type"] == UNPAINTED]:
        drawings = _claim_outlines(unpainted, drawings)
    return runs, drawings


def _claim_outlines(unpainted: list[Run], drawings: list[Drawing]) -> list[Drawing]:
    """MuPDF gives a Type 3 glyph that it cannot cache as its paths, followed by its text, unpainted."""
    ending_at = {d["seqno"] + len(d["type"]): d for d in drawings if "seqno" in d}  # "fs" takes two numbers
    claimed = set()
    for run in unpainted:
        room = Box(*run["bbox"]).grown(GLYPH_OVERHANG * run["size"])
        path = ending_at.get(run["seqno"])
        if len(run["chars"]) == 1 and TYPE_3.match(run["font"]):  # drawn as a bitmap, if no path is found
            run.update(type=FILLED, opacity=1.0, color=(0, 0, 0))
        while path and room.holds(*path["rect"][:2]) and room.holds(*path["rect"][2:]):
            claimed.add(path["seqno"])
            run["heavy"] = run.get("heavy") or "s" in path["type"]
            run.update(type=FILLED, opacity=1.0, color=path.get("fill") or path.get("color") or (0, 0, 0))
            path = ending_at.get(path["seqno"])
    return [drawing for drawing in drawings if drawing.get("seqno") not in claimed] if claimed else drawings
