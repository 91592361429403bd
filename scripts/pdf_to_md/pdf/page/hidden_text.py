"""Text that a reader cannot see.

Geometry names the suspects, which most pages do not have. Pixels then decide, so that a blend, a mask or a
gradient never costs visible text.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from functools import lru_cache

from pdf_to_md.core.geometry import Box, BoxIndex, union
from pdf_to_md.pdf.engine.recording import CLIPPING
from pdf_to_md.pdf.engine.text_pixels import SAME_COLOUR, Pixels
from pdf_to_md.pdf.page.baselines import share_a_row
from pdf_to_md.pdf.page.drawn_paths import RULE_THICKNESS, Drawing
from pdf_to_md.pdf.page.glyph_merging import drop_overprints
from pdf_to_md.pdf.page.spans import partition, to_level
from pdf_to_md.pdf.page.words import read_words, text_of
from pdf_to_md.pdf.page_model import LEVEL, HiddenText, Snapshot, Span, packed

TINY = 1.5  # points; the smallest print that is meant to be read, on maps and scaled-down charts, is above 2
NARROWEST = 0.3  # points a letter; half of what tiny type has
FAINT = 0.03  # opacity; watermarks start at about 0.1
WHITE = 0xFFFFFF
COVER_SEGMENTS = 9  # a rounded rectangle has eight; a path with more rarely fills its bounds
SCAN_SHARE = 0.5  # of the page under images, and of its glyphs unseen, for those glyphs to be an OCR layer


def hide(snapshot: Snapshot, spans: Iterable[Span], reason: str) -> None:
    """Report the spans, those of one line as one text."""
    lines: list[list[Span]] = []
    for span in spans:
        last = lines[-1][-1] if lines else None
        if last and span.order <= last.order + 1 and share_a_row(last, span):
            lines[-1].append(span)
        else:
            lines.append([span])
    for line in lines:
        level = [span if span.direction == LEVEL else to_level(span) for span in line]
        text = text_of(read_words(level, writes_spaces=any(" " in span.text for span in line)))
        snapshot.hidden.append(HiddenText(text, union([span.box for span in line]), reason))


def hide_unseen(snapshot: Snapshot, images_over_text: list[Box]) -> None:
    """Move what cannot be seen from the spans to the hidden text, unless it is a scan's OCR layer."""
    width, height = snapshot.width, snapshot.height
    _hide_where(snapshot, "off the page", lambda s: (b := s.box)[2] < 0 or b[3] < 0 or b[0] > width or b[1] > height)
    snapshot.ocr_layer = _is_ocr_layer(snapshot, images_over_text)
    if not snapshot.ocr_layer:
        _hide_unpainted(snapshot)
        _hide_where(snapshot, "too small to read", _is_tiny)
    # Here, so that an unpainted copy never displaces a painted one, and a covered copy is not reported.
    snapshot.spans = drop_overprints(snapshot.spans)
    if snapshot.ocr_layer:
        return
    grounds, covers = _fills_at_text(snapshot)
    _hide_camouflaged(snapshot, grounds)
    if covers or images_over_text:
        _hide_covered(snapshot, covers, images_over_text)


def _is_tiny(span: Span) -> bool:
    x0, _, x1, _ = span.box
    return span.size < TINY or (x1 - x0 < NARROWEST * len(span.text) and span.direction == LEVEL and _is_squeezed(span))


def _is_squeezed(span: Span) -> bool:
    """A font that gives no widths makes as narrow a span, but its glyphs have no width at all."""
    return sum(map(str.isalnum, span.text)) > 2 and all(0 < box[2] - box[0] < 2 * NARROWEST for box in span.boxes)


def _hide_unpainted(snapshot: Snapshot) -> None:
    """But for the OCR layer of a scan that is only a part of the page."""
    suspects = [span for span in snapshot.spans if span.opacity < FAINT or span.seqno == CLIPPING]
    if not suspects:
        return
    pixels = Pixels(snapshot, suspects)
    pictured = {id(span) for span in _on_images(snapshot)}
    painted = [span.box for span in snapshot.spans if span.opacity >= FAINT and id(span) in pictured]

    def is_unseen(span: Span) -> bool:
        if span.seqno == CLIPPING:
            return pixels.is_blank(span.box, with_text=True)
        return span.opacity < FAINT and not (
            id(span) in pictured and not any(map(span.box.overlap, painted)) and pixels.shows_print(span.box)
        )

    _hide_where(snapshot, "not painted", is_unseen)


def _hide_camouflaged(snapshot: Snapshot, grounds: dict[int, int]) -> None:
    pictured = {id(span) for span in _on_images(snapshot)}
    suspects = {
        id(span): span
        for span in snapshot.spans
        if id(span) in pictured or _alike(span.color, grounds.get(id(span), WHITE))
    }
    if not suspects:
        return
    pixels = Pixels(snapshot, suspects.values())

    def is_unseen(span: Span) -> bool:
        if id(span) not in suspects or not pixels.is_plain(span.box, span.color):
            return False
        # An outline, which counts as bold, or a shadow on a picture may be all that shows of a letter.
        return not (span.bold or id(span) in pictured) or pixels.is_plain(span.box, span.color, with_text=True)

    _hide_where(snapshot, "in the colour of its ground", is_unseen)


def _on_images(snapshot: Snapshot) -> list[Span]:
    if not snapshot.images:
        return []
    boxes = [image.box for image in snapshot.images]
    orders = {piece.order for pieces in partition(snapshot.spans, boxes)[0] for piece in pieces}
    return [span for span in snapshot.spans if span.order in orders]


def _hide_where(snapshot: Snapshot, reason: str, is_unseen: Callable[[Span], bool]) -> None:
    if unseen := {id(span): span for span in snapshot.spans if is_unseen(span)}:
        hide(snapshot, unseen.values(), reason)
        snapshot.spans = [span for span in snapshot.spans if id(span) not in unseen]


def _is_ocr_layer(snapshot: Snapshot, images_over_text: list[Box]) -> bool:
    """Most of the text is unpainted over ink, or lies under a picture of the page."""
    unpainted = [span for span in snapshot.spans if span.opacity < FAINT]
    if not unpainted and not images_over_text:
        return False
    pixels = Pixels(snapshot, snapshot.spans)
    enough = SCAN_SHARE * _glyph_count(snapshot.spans)
    if _glyph_count(unpainted) > enough:
        _, bare = partition(unpainted, [image.box for image in snapshot.images])
        if _glyph_count(bare) < enough:
            # Under typed text, the image may be just the page's background.
            alone = len(unpainted) == len(snapshot.spans)
            return alone or not all(pixels.is_blank(span.box) for span in unpainted)
        # Text that was turned into outlines may have been given a layer too.
        return _glyph_count(span for span in bare if not pixels.is_plain(span.box, WHITE)) > enough
    if sum(box.area for box in images_over_text) < SCAN_SHARE * snapshot.box.area:
        return False
    return _glyph_count(span for span in snapshot.spans if pixels.shows_nothing_of(span)) > enough


def _glyph_count(spans: Iterable[Span]) -> int:
    return sum(len(span.text) for span in spans)


@lru_cache(maxsize=256)
def _alike(color: int, other: int) -> bool:
    return all(abs(a - b) <= SAME_COLOUR for a, b in zip(color.to_bytes(3), other.to_bytes(3), strict=True))


def _fills_at_text(snapshot: Snapshot) -> tuple[dict[int, int], dict[int, list[Drawing]]]:
    """By each span's id: the colour of the last fill under it, and the opaque fills over it."""
    grounds: dict[int, int] = {}
    covers: dict[int, list[Drawing]] = {}
    fills = [
        drawing
        for drawing in snapshot.drawings
        if drawing.get("fill") and min((r := drawing["rect"])[2] - r[0], r[3] - r[1]) > RULE_THICKNESS
    ]
    if not fills:
        return grounds, covers
    spans = sorted(snapshot.spans, key=lambda span: span.box[1] + span.box[3])
    middles = [(span.box[1] + span.box[3]) / 2 for span in spans]
    for fill in fills:
        x0, y0, x1, y1 = fill["rect"]
        colour = packed(fill["fill"])
        for span in spans[bisect_left(middles, y0) : bisect_right(middles, y1)]:
            box = span.box
            if box[0] >= x1 or box[2] <= x0:
                continue
            if fill["seqno"] < span.seqno:
                if x0 <= (box[0] + box[2]) / 2 <= x1:
                    grounds[id(span)] = colour
            elif fill["fill_opacity"] == 1 and len(fill["items"]) <= COVER_SEGMENTS and y1 - y0 > span.size / 2:
                covers.setdefault(id(span), []).append(fill)
    return grounds, covers


def _hide_covered(snapshot: Snapshot, covers: dict[int, list[Drawing]], images: list[Box]) -> None:
    shown: list[Span] = []
    covered: list[Span] = []
    image_index = BoxIndex(images)
    over = {id(span): image_index.overlapping(span.box) for span in snapshot.spans} if images else {}
    suspects = [span for span in snapshot.spans if id(span) in covers or over.get(id(span))]
    if not suspects:
        return
    pixels, span_index = Pixels(snapshot, suspects), BoxIndex([span.box for span in snapshot.spans])
    for span in snapshot.spans:
        fills = covers.get(id(span), [])
        boxes = [fill["rect"] for fill in fills] + [images[index] for index in over.get(id(span), ())]
        if not boxes:
            shown.append(span)
            continue
        under, rest = partition([span], boxes)
        unseen = [
            piece
            for index, pieces in enumerate(under)
            for piece in pieces
            if any(map(str.isalnum, piece.text))  # a full stop is too small for the pixels to tell
            and (
                pixels.shows_nothing_of(piece)
                or _is_written_over(piece, fills[index : index + 1], snapshot, span_index)
            )
        ]
        covered += unseen
        if unseen:
            rest += [piece for pieces in under for piece in pieces if piece not in unseen]
        shown += sorted(rest, key=lambda piece: piece.box) if unseen else [span]
    snapshot.spans = shown
    hide(snapshot, covered, "covered")


def _is_written_over(piece: Span, fills: list[Drawing], snapshot: Snapshot, span_index: BoxIndex) -> bool:
    """Whether the text that shows there is other text, on a patch (one of the fills, else an image) over this one."""
    if fills and len(fills[0]["items"]) > 1:
        return False
    patch = fills[0]["seqno"] if fills else piece.seqno + 1
    near = (snapshot.spans[index] for index in span_index.overlapping(piece.box))
    if sum(span.box.overlap(piece.box) for span in near if span.seqno > patch) <= piece.box.area / 3:
        return False
    return bool(fills) or any(image.whole and image.box.holds_centre(piece.box) for image in snapshot.images)
