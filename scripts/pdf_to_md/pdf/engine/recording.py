"""A page's content, interpreted once and replayed to each device that needs it.

Coordinates here are those of the page as it is displayed, after its /Rotate.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import pymupdf
from pymupdf import extra, mupdf

Run = dict[str, Any]  # one text object's glyphs in one font, as Page.get_texttrace gives them
Glyph = tuple[int, int, tuple[float, float], tuple[float, float, float, float]]  # code, glyph id, origin, box
Place = tuple[int, int]  # where a glyph of the trace is looked up in structured text

FILLED, STROKED, UNPAINTED = 0, 1, 3  # a run's "type"
CLIPPING = 1 << 30  # the "seqno" of text that is a clip: nothing drawn later counts as covering it
IS_A_CLIP = mupdf.FZ_STEXT_CLIPPED  # among the "char_flags" of structured text
AS_WRITTEN = pymupdf.TEXT_PRESERVE_LIGATURES | pymupdf.TEXT_PRESERVE_WHITESPACE | pymupdf.TEXT_INHIBIT_SPACES
EVERYWHERE = mupdf.FzRect(mupdf.FzRect.Fixed_INFINITE)
TYPE_3 = re.compile(r"Type3|T\d+$")  # MuPDF's name for one that has none, and Hancom Office's names


class Recording:
    """The content and the annotations. Form fields are read from their values instead."""

    def __init__(self, page: pymupdf.Page) -> None:
        self.list = mupdf.FzDisplayList(mupdf.fz_bound_page(page.this))
        device = mupdf.fz_new_list_device(self.list)
        # A display list drops what is clipped away, except inside a tile. Kept, that text can be reported, and
        # sequence numbers agree with those of the page's drawings.
        mupdf.fz_begin_tile(device, EVERYWHERE, EVERYWHERE, 1, 1, mupdf.FzMatrix())
        mupdf.fz_run_page_contents(page.this, device, mupdf.FzMatrix(), mupdf.FzCookie())
        mupdf.fz_run_page_annots(page.this, device, mupdf.FzMatrix(), mupdf.FzCookie())
        mupdf.fz_end_tile(device)
        mupdf.fz_close_device(device)
        self.shown = self.text_page(pymupdf.TEXT_CLIP | pymupdf.TEXT_PRESERVE_IMAGES)
        self.blocks: list[tuple[float, float, float, float, str, int, int]] = self.shown.extractBLOCKS()

    def trace(self) -> tuple[list[Run], bool]:
        """The text, and whether the page paints nothing else."""
        runs: list[Run] = []
        device = extra.JM_new_texttrace_device(runs)
        self._replay(device)
        # The device numbers whatever is painted, so one more text tells how many things came before it.
        mupdf.fz_ignore_text(device, _one_letter(), mupdf.FzMatrix())
        mupdf.fz_close_device(device)
        painted = runs.pop()["seqno"]
        return runs, painted <= len(runs) and painted == len({run["seqno"] for run in runs})

    def text_page(self, flags: int) -> pymupdf.TextPage:
        text = mupdf.FzStextPage(mupdf.fz_bound_display_list(self.list))
        device = mupdf.fz_new_stext_device(text, mupdf.FzStextOptions(AS_WRITTEN | flags))
        self._replay(device)
        mupdf.fz_close_device(device)
        return pymupdf.TextPage(text)

    def _replay(self, device: Any) -> None:
        mupdf.fz_run_display_list(self.list, device, mupdf.FzMatrix(), EVERYWHERE, mupdf.FzCookie())


@cache
def _one_letter() -> Any:
    text = mupdf.FzText()
    mupdf.fz_show_string(text, mupdf.fz_new_base14_font("Courier"), mupdf.FzMatrix(), "a", 0, 0, 0, 0)
    return text


def place_of(origin: tuple[float, float]) -> Place:
    return round(origin[0] * 10), round(origin[1] * 10)


def text_spans(text: pymupdf.TextPage) -> Iterator[tuple[tuple[float, float], dict[str, Any]]]:
    """Each with its direction."""
    for block in text.extractRAWDICT()["blocks"]:
        for line in block.get("lines", ()):
            for span in line["spans"]:
                yield line["dir"], span


def trace_hidden_layers(page: pymupdf.Page, shown: list[Run]) -> list[Run]:
    """The runs that appear only with every layer switched on."""
    pdf = mupdf.pdf_specifics(page.parent.this) if isinstance(page.parent.this, mupdf.FzDocument) else page.parent.this
    off = [layer for layer in range(mupdf.pdf_count_layers(pdf)) if not mupdf.pdf_layer_is_enabled(pdf, layer)]
    if not off:
        return []
    try:
        for layer in off:
            mupdf.pdf_enable_layer(pdf, layer, 1)
        runs, _ = Recording(page).trace()
    finally:
        for layer in off:
            mupdf.pdf_enable_layer(pdf, layer, 0)
    seen = {glyph for run in shown for glyph in run["chars"]}
    return [run | {"chars": glyphs} for run in runs if (glyphs := [g for g in run["chars"] if g not in seen])]
