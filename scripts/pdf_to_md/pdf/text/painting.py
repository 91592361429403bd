"""Text that is painted in more than one step: filled and then stroked, or drawn by a Type 3 font's own paths."""

from pdf_to_md.geometry import Box
from pdf_to_md.pdf.text.drawings import Drawing
from pdf_to_md.pdf.text.fonts import TYPE_3
from pdf_to_md.pdf.text.recording import FILLED, STROKED, UNPAINTED, Run

GLYPH_OVERHANG = 0.4  # ems by which a glyph's outline may pass its nominal box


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
