"""The widths of glyphs in East Asian fonts that are not embedded.

The trace has the widths of the font that MuPDF draws instead. Its structured text has those of the file.
"""

from functools import cache
from math import isclose

import pymupdf

from pdf_to_md.pdf.text.recording import Recording, Run, place_of, text_spans

SPACE = 0x20


def restore_advances(runs: list[Run], recording: Recording) -> None:
    """Also sets "wide_space" on the runs of such a font, whose space may be a whole em."""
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
