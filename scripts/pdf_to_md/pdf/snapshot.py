"""The one parse of a page."""

import pymupdf

from pdf_to_md.geometry import Box
from pdf_to_md.pdf.model import Image, Snapshot
from pdf_to_md.pdf.text.glyphs import read_spans
from pdf_to_md.pdf.text.recording import Recording
from pdf_to_md.pdf.text.upright import quarter_turns, turn_drawings, turning


def take_snapshot(page: pymupdf.Page) -> Snapshot:
    recording = Recording(page)
    traced = recording.trace()
    if turns := quarter_turns(traced):
        recording.turn(turning(turns, page.rect))
        traced = recording.trace()
    to_upright = page.rotation_matrix * recording.matrix
    drawings = page.get_cdrawings(extended=True)
    if turns or page.rotation:
        turn_drawings(drawings, to_upright)
    images = [
        Image(Box(*(pymupdf.Rect(i["bbox"]) * to_upright)), i["xref"], i["width"], i["height"])
        for i in (page.get_image_info(xrefs=True) if page.get_images() else ())
    ]
    return Snapshot(
        number=page.number + 1,
        width=recording.bounds.width,
        height=recording.bounds.height,
        page=page,
        to_upright=to_upright,
        producer=(page.parent.metadata or {}).get("producer") or "",
        spans=read_spans(traced),
        hidden=[],
        ocr_layer=False,
        drawings=drawings,
        images=images,
        links=[(Box(*(link["from"] * recording.matrix)), link["uri"]) for link in page.get_links() if link.get("uri")],
    )
