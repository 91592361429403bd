"""A page's content, interpreted once and replayed to each device that needs it."""

from typing import Any

import pymupdf
from pymupdf import extra, mupdf

Traced = dict[str, Any]  # one text object's glyphs in one font, as Page.get_texttrace gives them


class Recording:
    def __init__(self, page: pymupdf.Page) -> None:
        self.matrix = pymupdf.Matrix(1, 1)
        self.bounds = page.rect
        self.list = page.get_displaylist().this

    def turn(self, matrix: pymupdf.Matrix) -> None:
        self.matrix = matrix
        self.bounds = self.bounds * matrix

    def trace(self) -> list[Traced]:
        traced: list[Traced] = []
        self.replay(extra.JM_new_texttrace_device(traced))
        return traced

    def replay(self, device: Any) -> None:
        everywhere = mupdf.FzRect(mupdf.FzRect.Fixed_INFINITE)
        mupdf.fz_run_display_list(self.list, device, mupdf.FzMatrix(*self.matrix), everywhere, mupdf.FzCookie())
        mupdf.fz_close_device(device)
