"""Whether a glyph looks like the character that the text layer says it is.

The glyph is drawn alone from the page's own font, and the character from MuPDF's fonts. Both are cut to their
ink and shrunk to a small grid. No language is assumed.
"""

import math
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

import pymupdf
from pymupdf import mupdf

from pdf_to_md.pdf.engine.rendering import display_list, shown_to_upright
from pdf_to_md.pdf.page_model import Snapshot, Span

CANVAS = 48  # pixels on the long side of a glyph as it is first drawn
GRID = 8  # so coarse that serifs and weight hardly show
MAX_ASPECT = 2  # a thinner glyph keeps some of its thinness, or `l`, `-` and `.` would all be one block
FACES = ("Helvetica", "Times-Roman", "Times-Italic", "Courier")
FACES_END = "\u0530"  # Latin, Greek and Cyrillic are in the faces; MuPDF has one fallback for each other script
SAME_PLACE = 0.35  # in em; a slanted glyph's box starts a little off its origin

Shape = tuple[float, ...]  # a unit vector
Place = tuple[Span, int]  # a span, and an index into its text


@dataclass(frozen=True, slots=True)
class Glyph:
    font: Any = field(compare=False)
    address: int  # of the font, which no other can take while this one is held
    number: int
    flip: tuple[float, float]  # the signs of its x and y axes on the page; a Type 3 font may be upside down


class GlyphFinder(mupdf.FzDevice2):  # type: ignore[misc]
    """Notes the glyphs that stand on some baselines."""

    def __init__(self, baselines: set[int]) -> None:
        super().__init__()
        self.baselines = baselines
        self.found: dict[int, list[tuple[float, Glyph]]] = defaultdict(list)
        self.seen: set[tuple[int, float, float]] = set()
        self.use_virtual_fill_text()
        self.use_virtual_ignore_text()  # how MuPDF reports the Type 3 glyphs that it paints as paths

    def fill_text(self, _context: Any, text: Any, matrix: Any, *_paint: Any) -> None:
        a, b, c, d, e, f = matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f
        raw = text.head
        if (seen := (int(text.this), e, f)) in self.seen:  # one text may hold many rows
            return
        self.seen.add(seen)
        while raw:
            run = mupdf.FzTextSpan(raw)
            font = None
            for item in map(run.items, range(raw.len)):
                x, y = item.x, item.y
                if (baseline := round(x * b + y * d + f)) in self.baselines and item.gid >= 0:
                    if font is None:
                        font, own = run.font(), raw.trm
                        flip = (math.copysign(1, own.a * a + own.b * c), math.copysign(1, own.c * b + own.d * d))
                    self.found[baseline].append(
                        (x * a + y * c + e, Glyph(font, font.m_internal_value(), item.gid, flip))
                    )
            raw = raw.next

    ignore_text = fill_text


def glyphs_at(snapshot: Snapshot, places: list[Place]) -> list[Glyph | None]:
    """The glyph behind each character of level text. This replays part of the page, so ask once for all."""
    if not places:
        return []
    finder = GlyphFinder({round(span.baseline + slack) for span, _ in places for slack in (-0.1, 0.1)})
    matrix = pymupdf.JM_matrix_from_py(shown_to_upright(snapshot))
    lefts: dict[tuple[float, float], list[float]] = defaultdict(list)
    for span, index in places:
        lefts[span.baseline, span.size].append(span.boxes[index][0])
    for (baseline, size), xs in lefts.items():  # row by row, since each text that MuPDF passes on costs a call
        area = mupdf.FzRect(min(xs), baseline - size, max(xs) + size, baseline + 1)
        mupdf.fz_run_display_list(display_list(snapshot).this, finder, matrix, area, mupdf.FzCookie())
    mupdf.fz_close_device(finder)
    glyphs: list[Glyph | None] = []
    for span, index in places:
        left = span.boxes[index][0]
        rows = {round(span.baseline - 0.1), round(span.baseline + 0.1)}
        near = [(abs(x - left), glyph) for row in rows for x, glyph in finder.found[row]]
        distance, glyph = min(near, key=lambda pair: pair[0], default=(math.inf, None))
        glyphs.append(glyph if distance <= SAME_PLACE * span.size else None)
    return glyphs


def drawn(glyph: Glyph) -> pymupdf.Pixmap | None:
    """White on black, cut to its ink. None if it has none."""
    matrix = mupdf.FzMatrix(glyph.flip[0], 0, 0, glyph.flip[1], 0, 0)
    bounds = mupdf.fz_bound_glyph(glyph.font, glyph.number, matrix)
    side = max(bounds.x1 - bounds.x0, bounds.y1 - bounds.y0)
    if not 1e-4 < side < 1e6:
        return None
    zoom = CANVAS / side
    text = mupdf.FzText()
    mupdf.fz_show_glyph(text, glyph.font, matrix, glyph.number, 0, 0, 0, 0, 0)
    canvas = pymupdf.Pixmap(pymupdf.csGRAY, CANVAS, CANVAS, bytes(2 * CANVAS * CANVAS), True)
    device = mupdf.fz_new_draw_device(mupdf.FzMatrix(), canvas.this)
    onto_canvas = mupdf.FzMatrix(zoom, 0, 0, zoom, -zoom * bounds.x0, -zoom * bounds.y0)
    mupdf.fz_fill_text(device, text, onto_canvas, mupdf.fz_device_gray(), (1.0,), 1.0, mupdf.FzColorParams())
    mupdf.fz_close_device(device)
    pixels = canvas.samples[1::2]  # the alpha, since a Type 3 glyph may set its own colour
    rows = [pixels[start : start + CANVAS] for start in range(0, len(pixels), CANVAS)]
    inked = [number for number, row in enumerate(rows) if row.strip(b"\0")]
    if not inked:
        return None
    rows = rows[inked[0] : inked[-1] + 1]
    left = CANVAS - max([len(row.lstrip(b"\0")) for row in rows])
    right = max([len(row.rstrip(b"\0")) for row in rows])
    width = max(right - left, len(rows) // MAX_ASPECT)
    height = max(len(rows), width // MAX_ASPECT)
    cut = b"".join([row[left:right].center(width, b"\0") for row in rows])
    above = bytes((height - len(rows)) // 2 * width)
    return pymupdf.Pixmap(pymupdf.csGRAY, width, height, (above + cut).ljust(width * height, b"\0"), False)


@lru_cache(maxsize=256)  # a font that is doubted on one page often is on the next
def shape_of(glyph: Glyph) -> Shape | None:
    if (picture := drawn(glyph)) is None:
        return None
    cells = pymupdf.Pixmap(picture, GRID, GRID, None).samples
    mean = sum(cells) / len(cells)
    centred = [cell - mean for cell in cells]
    length = math.hypot(*centred) or 1.0
    return tuple([cell / length for cell in centred])


def shapes_at(snapshot: Snapshot, places: list[Place]) -> list[Shape | None]:
    """None for a glyph that has no ink, or that is not painted."""
    return [shape_of(glyph) if glyph else None for glyph in glyphs_at(snapshot, places)]


@cache
def face(name: str) -> Any:
    return mupdf.fz_new_base14_font(name)


@lru_cache(maxsize=4096)
def model_shape(char: str, face_name: str) -> Shape | None:
    text = mupdf.FzText()
    mupdf.fz_show_string(text, face(face_name), mupdf.FzMatrix(), char, 0, 0, 0, 0)  # finds a font that has it
    run = mupdf.FzTextSpan(text.m_internal.head)
    font, number = run.font(), run.items(0).gid
    return shape_of(Glyph(font, font.m_internal_value(), number, (1, -1))) if number > 0 else None


def can_judge(char: str) -> bool:
    """Not where the character exists but MuPDF has no font for it, nor for an accent, which has no place of its own."""
    category = unicodedata.category(char)
    return category == "Cn" or (category[0] != "M" and model_shape(char, FACES[0]) is not None)


def likeness(shape: Shape, char: str) -> float:
    """The correlation with the character's nearest model: 1 for the same shape, about 0 for an unrelated one."""
    models = [model_shape(char, name) for name in (FACES if char < FACES_END else FACES[:1])]
    if "a" <= char <= "z":  # it may be a small capital
        models.append(model_shape(char.upper(), FACES[1]))
    return max([1 - math.dist(shape, model) ** 2 / 2 for model in models if model], default=0.0)
