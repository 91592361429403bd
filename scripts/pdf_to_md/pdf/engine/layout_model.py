"""PyMuPDF's layout model: a second opinion on the pages that geometry leaves in doubt."""

import math
import os
from dataclasses import dataclass
from functools import cache
from typing import Any

import pymupdf

from pdf_to_md.core.document import Notice
from pdf_to_md.core.geometry import Box
from pdf_to_md.errors import explain
from pdf_to_md.pdf.page_model import Snapshot, once_a_page

MAX_LINES = 2000  # the model relates every pair of lines, so a denser page costs it seconds
MAX_SIDE = 5000.0  # it renders one pixel a point


@dataclass(frozen=True, slots=True)
class Region:
    """Text of one kind: text, title, section-header, list-item, table, picture, caption, formula, footnote,
    page-header or page-footer."""

    kind: str
    box: Box


@once_a_page
def regions(snapshot: Snapshot) -> list[Region]:
    """The page's regions, told from its text alone, which is six times as fast as with its pixels."""
    lines = sum(block[4].count("\n") for block in snapshot.page.get_text("blocks"))
    fits = 0 < lines <= MAX_LINES and max(snapshot.width, snapshot.height) <= MAX_SIDE
    if not fits:
        return []
    if isinstance(model := _model(), Exception):
        fix = explain(model).fix if isinstance(model, ImportError) else "Install pdf-to-md again."
        notice = Notice("layout_model_missing", snapshot.number, f"Tables with no rules may be missed. {fix}")
        snapshot.notices.append(notice)
        return []
    groups = model(_upright_page(snapshot), do_sort=False)
    return [Region(kind, Box(*map(float, box))) for *box, kind in groups]


def _upright_page(snapshot: Snapshot) -> pymupdf.Page:
    """The model pairs pixels with text, and the two agree only on a page with no rotation."""
    page, matrix = snapshot.page, snapshot.to_upright
    angle = round(math.degrees(math.atan2(matrix.b, matrix.a))) % 360
    if not angle and not page.rotation:
        return page
    scratch = pymupdf.open()
    scratch.insert_pdf(page.parent, from_page=page.number, to_page=page.number, links=False, annots=False)
    copy = scratch[0]
    copy.set_rotation(angle)
    copy.remove_rotation()
    return copy


@cache
def _model() -> Any:
    """The model, or why it does not load. A second opinion is not worth the document."""
    try:
        return _load()
    except Exception as error:
        return error


def _load() -> Any:
    """Pages run in parallel processes, so each gets one thread. PyMuPDF has no setting for that, so the runtime's
    defaults are swapped while the sessions are made."""
    # Without these it stores a device id and reports to its maker: by its own client, and on Windows by the system's.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime  # type: ignore[import-untyped]

    onnxruntime.disable_telemetry_events()
    default_options = onnxruntime.SessionOptions

    def one_thread() -> Any:
        options = default_options()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        return options

    # The import builds the full model at once unless it finds this hook filled.
    pymupdf._get_layout = pymupdf._get_layout or (lambda page, **options: _model()(page, **options))
    from pymupdf.layout.onnx.BoxRFDGNN import BoxRFDGNN

    onnxruntime.SessionOptions = one_thread
    try:
        model = BoxRFDGNN(feature_set_name="rf", use_sort=True)
    finally:
        onnxruntime.SessionOptions = default_options
    model.table_grid_extractor = None
    return model.predict
