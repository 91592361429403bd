"""A part of a page as it is displayed, with and without its text."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

import pymupdf
from pymupdf import mupdf

from pdf_to_md.core.geometry import Box, union
from pdf_to_md.pdf.engine.recording import TYPE_3
from pdf_to_md.pdf.engine.rendering import display_list
from pdf_to_md.pdf.page_model import Snapshot, Span

SAME_COLOUR = 10  # of 255 in each channel; the palest grey in use on white differs by 25
STRAY_SHARE = 0.1  # of the pixels of a plain ground, for a rule that crosses it
INK, PAPER = 170, 200  # grey levels; the strokes of small print are thinner than a pixel, and so not black
INK_SHARE, PAPER_SHARE = 0.05, 0.3  # of the pixels of a printed line, at least
FAR = 1e5  # points; beyond the edge of any page
MAX_PIXELS = 2000  # a side, for the rendering of a very large page


class Pixels:
    """The area of some spans, rendered when first asked for."""

    def __init__(self, snapshot: Snapshot, spans: Iterable[Span]) -> None:
        self.snapshot = snapshot
        self.boxes = [span.box for span in spans]
        self.zoom = min(1.0, MAX_PIXELS / max(snapshot.width, snapshot.height))
        self.scale = mupdf.fz_scale(self.zoom, self.zoom)

    @cached_property
    def painted(self) -> pymupdf.Pixmap:
        painted = mupdf.fz_new_pixmap_from_display_list(self._content, self.scale, mupdf.fz_device_rgb(), 0)
        return pymupdf.Pixmap("raw", painted)  # as it is: any other way of wrapping it adds an alpha channel

    @cached_property
    def bare(self) -> pymupdf.Pixmap:
        everywhere = mupdf.FzRect(-FAR, -FAR, FAR, FAR)
        bare = mupdf.fz_new_pixmap_from_display_list_culling_text(
            self._content, self.scale, mupdf.fz_device_rgb(), 0, 1, everywhere
        )
        return pymupdf.Pixmap("raw", bare)

    def shows_nothing_of(self, span: Span) -> bool:
        samples = self._samples(self.painted, span.box)
        if TYPE_3.match(span.font):  # its glyphs may be paths or bitmaps, which the bare page has too
            return samples == samples[:3] * (len(samples) // 3)
        return samples == self._samples(self.bare, span.box)

    def is_plain(self, box: Box, color: int, with_text: bool = False) -> bool:
        """Whether the box has that colour all over."""
        samples = self._samples(self.painted if with_text else self.bare, box)
        strays = [samples[channel::3].translate(None, _near(level)) for channel, level in enumerate(color.to_bytes(3))]
        return max(map(len, strays)) <= STRAY_SHARE * len(samples) / 3

    def is_blank(self, box: Box, with_text: bool = False) -> bool:
        """Whether the box has any one colour all over."""
        samples = self._samples(self.painted if with_text else self.bare, box)
        return self.is_plain(box, int.from_bytes(samples[:3]), with_text)

    def shows_print(self, box: Box) -> bool:
        """Whether the box, without the text, has dark marks on paper."""
        green = self._samples(self.bare, box)[1::3]
        ink = len(green.translate(None, bytes(range(INK, 256))))
        paper = len(green.translate(None, bytes(range(PAPER))))
        return ink > INK_SHARE * len(green) and paper > PAPER_SHARE * len(green)

    @cached_property
    def _content(self) -> Any:
        """A display list that is bounded by the area, since MuPDF leaves out text only in drawing a whole one."""
        page = mupdf.FzRect(0, 0, self.snapshot.width, self.snapshot.height)
        area = mupdf.fz_intersect_rect(mupdf.FzRect(*union(self.boxes).grown(2 / self.zoom)), page)
        content = mupdf.FzDisplayList(area)
        device = mupdf.fz_new_list_device(content)
        mupdf.fz_run_display_list(display_list(self.snapshot).this, device, mupdf.FzMatrix(), area, mupdf.FzCookie())
        mupdf.fz_close_device(device)
        return content

    def _samples(self, pixmap: pymupdf.Pixmap, box: Box) -> bytes:
        inner = box.grown(-min(box.width, box.height) / 6)
        origin = (pixmap.x, pixmap.y) * 2
        x0, y0, x1, y1 = (max(0, round(edge * self.zoom) - at) for edge, at in zip(inner, origin, strict=True))
        x1, y1 = min(max(x1, x0 + 1), pixmap.width), min(max(y1, y0 + 1), pixmap.height)
        samples, stride = pixmap.samples_mv, pixmap.stride
        return b"".join([samples[y * stride + 3 * x0 : y * stride + 3 * x1] for y in range(y0, y1)])


@lru_cache(maxsize=256)
def _near(level: int) -> bytes:
    return bytes(range(max(0, level - SAME_COLOUR), min(255, level + SAME_COLOUR) + 1))
