"""Text that a reader cannot see.

Geometry names the suspects, which most pages do not have. Pixels then decide, so that a blend, a mask or a
gradient never costs visible text.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import Any

import pymupdf
from pymupdf import mupdf

from pdf_to_md.geometry import Box, union
from pdf_to_md.pdf.model import HiddenText, Snapshot, Span
from pdf_to_md.pdf.text.fonts import TYPE_3
from pdf_to_md.pdf.text.lines import text_of
from pdf_to_md.pdf.text.overprint import drop_overprints
from pdf_to_md.pdf.text.spans import LEVEL, partition
from pdf_to_md.pdf.text.upright import to_level
from pdf_to_md.pdf.text.words import read_words

TINY = 1.5  # points; the smallest print that is meant to be read, on maps and scaled-down charts, is above 2
FAINT = 0.03  # opacity; watermarks start at about 0.1
SAME_COLOUR = 10  # of 255 in each channel; the palest grey in use on white differs by 25
WHITE = 0xFFFFFF
SMALLEST_COVER = 3.0  # points; anything thinner is a rule
COVER_SEGMENTS = 9  # a rounded rectangle has eight; a path with more rarely fills its bounds
SCAN_SHARE = 0.5  # of the page under images, and of its glyphs unseen, for those glyphs to be an OCR layer
FAR = 1e5  # points; beyond the edge of any page
MAX_PIXELS = 2000  # a side, for the rendering of a very large page


class Pixels:
    """The page as displayed, with and without its text, rendered when first asked for."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.zoom = min(1.0, MAX_PIXELS / max(snapshot.width, snapshot.height))

    @cached_property
    def painted(self) -> pymupdf.Pixmap:
        painted: pymupdf.Pixmap = self._content.get_pixmap(matrix=pymupdf.Matrix(self.zoom, self.zoom))
        return painted

    @cached_property
    def bare(self) -> pymupdf.Pixmap:
        scale = mupdf.fz_scale(self.zoom, self.zoom)
        everywhere = mupdf.FzRect(-FAR, -FAR, FAR, FAR)
        return pymupdf.Pixmap(
            "raw",  # as it is: any other way of wrapping it adds an alpha channel
            mupdf.fz_new_pixmap_from_display_list_culling_text(
                self._content.this, scale, mupdf.fz_device_rgb(), 0, 1, everywhere
            ),
        )

    @property
    def _content(self) -> Any:
        memo = self.snapshot.memo
        if "display_list" not in memo:
            memo["display_list"] = self.snapshot.page.get_displaylist()
        return memo["display_list"]

    def shows_nothing_of(self, span: Span) -> bool:
        samples = self._samples(self.painted, span.box)
        if TYPE_3.match(span.font):  # its glyphs may be paths or bitmaps, which the bare page has too
            return samples == samples[:3] * (len(samples) // 3)
        return samples == self._samples(self.bare, span.box)

    def is_plain(self, box: Box, color: int) -> bool:
        """Whether the ground in the box has that colour, but for a rule that may cross it."""
        samples = self._samples(self.bare, box)
        channels = enumerate(color.to_bytes(3))
        return all(10 * sum(abs(s - c) > SAME_COLOUR for s in samples[i::3]) <= len(samples) / 3 for i, c in channels)

    def _samples(self, pixmap: pymupdf.Pixmap, box: Box) -> bytes:
        x0, y0, x1, y1 = (max(0, round(edge * self.zoom)) for edge in box.grown(-min(box.width, box.height) / 6))
        x1, y1 = min(max(x1, x0 + 1), pixmap.width), min(max(y1, y0 + 1), pixmap.height)
        samples, stride = pixmap.samples_mv, pixmap.stride
        return b"".join([samples[y * stride + 3 * x0 : y * stride + 3 * x1] for y in range(y0, y1)])


def hide(snapshot: Snapshot, spans: Iterable[Span], reason: str) -> None:
    """Report the spans, those of one line as one text."""
    lines: list[list[Span]] = []
    for span in spans:
        last = lines[-1][-1] if lines else None
        if last and span.order <= last.order + 1 and abs(span.baseline - last.baseline) < span.size / 2:
            lines[-1].append(span)
        else:
            lines.append([span])
    for line in lines:
        level = [span if span.direction == LEVEL else to_level(span) for span in line]
        text = text_of(read_words(level, writes_spaces=any(" " in span.text for span in line)))
        snapshot.hidden.append(HiddenText(text, union([span.box for span in line]), reason))


def hide_unseen(snapshot: Snapshot, images_over_text: list[Box]) -> None:
    """Move what cannot be seen from the spans to the hidden text, unless it is a scan's OCR layer."""
    pixels = Pixels(snapshot)
    width, height = snapshot.width, snapshot.height
    _hide_where(snapshot, "off the page", lambda s: (b := s.box)[2] < 0 or b[3] < 0 or b[0] > width or b[1] > height)
    snapshot.ocr_layer = _is_ocr_layer(snapshot, images_over_text, pixels)
    if not snapshot.ocr_layer:
        _hide_where(snapshot, "not painted", lambda span: span.opacity < FAINT)
        _hide_where(snapshot, "too small to read", lambda span: span.size < TINY)
    # Here, so that an unpainted copy never displaces a painted one, and a covered copy is not reported.
    snapshot.spans = drop_overprints(snapshot.spans)
    if snapshot.ocr_layer:
        return
    grounds, covers = _fills_at_text(snapshot)
    _hide_where(
        snapshot,
        "in the colour of its ground",
        lambda span: (
            _alike(span.color, grounds.get(id(span), WHITE))
            and not any(image.box.holds(*span.box.centre) for image in snapshot.images)
            and pixels.is_plain(span.box, span.color)
        ),
    )
    if covers or images_over_text:
        _hide_covered(snapshot, covers, images_over_text, pixels)


def _hide_where(snapshot: Snapshot, reason: str, is_unseen: Callable[[Span], bool]) -> None:
    if unseen := {id(span): span for span in snapshot.spans if is_unseen(span)}:
        hide(snapshot, unseen.values(), reason)
        snapshot.spans = [span for span in snapshot.spans if id(span) not in unseen]


def _is_ocr_layer(snapshot: Snapshot, images_over_text: list[Box], pixels: Pixels) -> bool:
    """Most of the text is unpainted over ink, or lies under a picture of the page."""
    unpainted = [span for span in snapshot.spans if span.opacity < FAINT]
    if not unpainted and not images_over_text:
        return False
    enough = SCAN_SHARE * _glyph_count(snapshot.spans)
    if _glyph_count(unpainted) > enough:
        _, bare = partition(unpainted, [image.box for image in snapshot.images])
        if _glyph_count(bare) < enough:
            return True
        # Text that was turned into outlines may have been given a layer too.
        return _glyph_count(span for span in bare if not pixels.is_plain(span.box, WHITE)) > enough
    if sum(box.area for box in images_over_text) < SCAN_SHARE * snapshot.width * snapshot.height:
        return False
    return _glyph_count(span for span in snapshot.spans if pixels.shows_nothing_of(span)) > enough


def _glyph_count(spans: Iterable[Span]) -> int:
    return sum(len(span.text) for span in spans)


@lru_cache(maxsize=256)
def _alike(color: int, other: int) -> bool:
    return all(abs(a - b) <= SAME_COLOUR for a, b in zip(color.to_bytes(3), other.to_bytes(3), strict=True))


def _fills_at_text(snapshot: Snapshot) -> tuple[dict[int, int], dict[int, list[dict[str, Any]]]]:
    """By each span's id: the colour of the last fill under it, and the opaque fills over it."""
    grounds: dict[int, int] = {}
    covers: dict[int, list[dict[str, Any]]] = {}
    fills = [
        drawing
        for drawing in snapshot.drawings
        if drawing.get("fill") and min((r := drawing["rect"])[2] - r[0], r[3] - r[1]) > SMALLEST_COVER
    ]
    if not fills:
        return grounds, covers
    spans = sorted(snapshot.spans, key=lambda span: span.box[1] + span.box[3])
    middles = [(span.box[1] + span.box[3]) / 2 for span in spans]
    for fill in fills:
        x0, y0, x1, y1 = fill["rect"]
        red, green, blue = (round(255 * min(max(part, 0), 1)) for part in fill["fill"])
        for span in spans[bisect_left(middles, y0) : bisect_right(middles, y1)]:
            box = span.box
            if box[0] >= x1 or box[2] <= x0:
                continue
            if fill["seqno"] < span.seqno:
                if x0 <= (box[0] + box[2]) / 2 <= x1:
                    grounds[id(span)] = red << 16 | green << 8 | blue
            elif fill["fill_opacity"] == 1 and len(fill["items"]) <= COVER_SEGMENTS and y1 - y0 > span.size / 2:
                covers.setdefault(id(span), []).append(fill)
    return grounds, covers


def _hide_covered(
    snapshot: Snapshot, covers: dict[int, list[dict[str, Any]]], images: list[Box], pixels: Pixels
) -> None:
    shown: list[Span] = []
    covered: list[Span] = []
    for span in snapshot.spans:
        fills = covers.get(id(span), [])
        boxes = [fill["rect"] for fill in fills] + [box for box in images if box.overlap(span.box)]
        if not boxes:
            shown.append(span)
            continue
        under, rest = partition([span], boxes)
        unseen = [
            piece
            for index, pieces in enumerate(under)
            for piece in pieces
            if any(map(str.isalnum, piece.text))  # a full stop is too small for the pixels to tell
            and (pixels.shows_nothing_of(piece) or _is_written_over(piece, fills[index : index + 1], snapshot))
        ]
        covered += unseen
        if unseen:
            rest += [piece for pieces in under for piece in pieces if piece not in unseen]
        shown += sorted(rest, key=lambda piece: piece.box) if unseen else [span]
    snapshot.spans = shown
    hide(snapshot, covered, "covered")


def _is_written_over(piece: Span, fills: list[dict[str, Any]], snapshot: Snapshot) -> bool:
    """Whether the text that shows there is other text, on a patch (one of the fills, else an image) over this one."""
    if fills and len(fills[0]["items"]) > 1:
        return False
    if not fills and not any(image.whole and image.box.holds(*piece.box.centre) for image in snapshot.images):
        return False
    patch = fills[0]["seqno"] if fills else piece.seqno + 1
    over = sum(span.box.overlap(piece.box) for span in snapshot.spans if span.seqno > patch)
    return over > piece.box.area / 3
