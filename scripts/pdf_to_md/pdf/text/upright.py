"""Turning a page so that most of its text reads from left to right."""

from typing import Any

import pymupdf

from pdf_to_md.pdf.text.recording import Traced

SIDEWAYS_SHARE = 0.6  # a chart's axis labels can be half of a page's text; a sideways table is nearly all of it


def quarter_turns(traced: list[Traced]) -> int:
    """How many clockwise quarter turns make the page upright."""
    glyphs = [0, 0, 0, 0]
    for run in traced:
        x, y = run["dir"]
        turns = 0 if x > 0.9 else 1 if y < -0.9 else 2 if x < -0.9 else 3 if y > 0.9 else 0
        glyphs[(turns - run["wmode"]) % 4] += len(run["chars"])
    most = max(glyphs)
    return glyphs.index(most) if most > SIDEWAYS_SHARE * sum(glyphs) else 0


def turning(turns: int, page: pymupdf.Rect) -> pymupdf.Matrix:
    matrix = pymupdf.Matrix(90 * turns)
    turned = page * matrix
    return matrix * pymupdf.Matrix(1, 0, 0, 1, -turned.x0, -turned.y0)


def turn_drawings(drawings: list[dict[str, Any]], matrix: pymupdf.Matrix) -> None:
    a, b, c, d, e, f = matrix

    def point(at: tuple[float, ...]) -> tuple[float, float]:
        return at[0] * a + at[1] * c + e, at[0] * b + at[1] * d + f

    def rect(corners: tuple[float, ...]) -> tuple[float, float, float, float]:
        (x0, y0), (x1, y1) = point(corners), point(corners[2:])
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)

    def item(kind: str, *parts: Any) -> tuple[Any, ...]:
        if kind == "re":
            return kind, rect(parts[0]), *parts[1:]
        if kind == "qu":
            return kind, tuple(map(point, parts[0]))
        return kind, *map(point, parts)

    for drawing in drawings:
        for key in ("rect", "scissor"):
            if drawing.get(key):
                drawing[key] = rect(drawing[key])
        if drawing.get("items"):
            drawing["items"] = [item(*parts) for parts in drawing["items"]]
