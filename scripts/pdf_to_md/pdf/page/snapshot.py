"""The one parse of a page."""

import pymupdf

from pdf_to_md.pdf.engine.recording import Recording, trace_hidden_layers
from pdf_to_md.pdf.page.form_fields import add_drawn_boxes, add_form_values, merge_drawn_boxes
from pdf_to_md.pdf.page.glyph_merging import combine_accents, join_vertical
from pdf_to_md.pdf.page.graphics import read_drawings, read_images
from pdf_to_md.pdf.page.hidden_text import hide, hide_unseen
from pdf_to_md.pdf.page.span_building import read_spans
from pdf_to_md.pdf.page.spans import turn_upright
from pdf_to_md.pdf.page.strikes_and_links import mark_links, mark_strikes, read_links
from pdf_to_md.pdf.page.trace_repairs import reconcile, settle_painting
from pdf_to_md.pdf.page_model import Snapshot


def take_snapshot(page: pymupdf.Page) -> Snapshot:
    recording = Recording(page)
    traced, paints_only_text = recording.trace()
    layered = trace_hidden_layers(page, traced)
    traced, drawings = settle_painting(traced, read_drawings(page, paints_only_text))
    shown, clipped = reconcile(traced, recording)
    spans = merge_drawn_boxes(read_spans(shown))
    images, over_text = read_images(page, recording, spans)
    bounds = page.rect
    snapshot = Snapshot(
        number=page.number + 1,
        width=bounds.width,
        height=bounds.height,
        page=page,
        to_upright=page.rotation_matrix,
        spans=spans,
        hidden=[],
        ocr_layer=False,
        drawings=drawings,
        images=images,
        links=read_links(page),
    )
    hide(snapshot, read_spans(layered), "in a hidden layer")
    hide(snapshot, read_spans(clipped), "clipped away")
    hide_unseen(snapshot, over_text)
    snapshot.spans = join_vertical(combine_accents(snapshot.spans))
    add_form_values(snapshot)
    turn_upright(snapshot)
    add_drawn_boxes(snapshot)
    mark_strikes(snapshot)
    mark_links(snapshot)
    return snapshot
