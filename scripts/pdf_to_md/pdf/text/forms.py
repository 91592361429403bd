"""The values of form fields, as spans at their place."""

from math import dist
from typing import Any

import pymupdf
from pymupdf import mupdf

from pdf_to_md.geometry import Box
from pdf_to_md.pdf.model import HiddenText, Rect, Snapshot, Span
from pdf_to_md.pdf.text.spans import ASCENT, DESCENT, LEVEL, ink_box

TICKED, UNTICKED = "☑", "☐"
BOXES = (pymupdf.PDF_WIDGET_TYPE_CHECKBOX, pymupdf.PDF_WIDGET_TYPE_RADIOBUTTON)
TEXTS = (pymupdf.PDF_WIDGET_TYPE_TEXT, pymupdf.PDF_WIDGET_TYPE_COMBOBOX, pymupdf.PDF_WIDGET_TYPE_LISTBOX)
NOT_SHOWN = pymupdf.PDF_ANNOT_IS_HIDDEN | pymupdf.PDF_ANNOT_IS_NO_VIEW
AUTOMATIC_SIZE = 10.0  # points, for a field that leaves its size to the viewer
LINE_PITCH = 1.2  # ems
MARLETT_TICKS = frozenset("abhi\uf061\uf062\uf068\uf069")
PRINTED_BOXES = "□☐❑❏○◯"


def add_form_values(snapshot: Snapshot) -> None:
    if not snapshot.page.first_widget:
        return
    printed = list(snapshot.spans)
    widgets = list(snapshot.page.widgets())
    boxes = [Box(*(widget.rect * snapshot.to_upright)) for widget in widgets]
    for widget, box in zip(widgets, boxes, strict=True):
        if widget.field_type == pymupdf.PDF_WIDGET_TYPE_BUTTON and (caption := (widget.button_caption or "").strip()):
            snapshot.hidden.append(HiddenText(caption, box, "on a push button"))
        value = _value(widget)
        if not value:
            continue
        on_page = box.overlap(Box(0, 0, snapshot.width, snapshot.height))
        if mupdf.pdf_to_int(mupdf.pdf_dict_gets(_field(widget), "F")) & NOT_SHOWN or not on_page:
            if widget.field_type in TEXTS:
                snapshot.hidden.append(HiddenText(value, box, "in a hidden field"))
        elif widget.field_type in TEXTS or not _replace_printed_box(printed, box, value):
            label = min(printed, key=lambda span: dist((span.box.x1, span.baseline), (box.x0, box.y1)), default=None)
            size = widget.text_fontsize if widget.field_type in TEXTS and widget.text_fontsize > 0 else AUTOMATIC_SIZE
            box = _beside_label(box, boxes, printed, snapshot)
            snapshot.spans += set_in(box, value.splitlines(), size, label.order if label else 0)


def merge_drawn_boxes(spans: list[Span]) -> list[Span]:
    """Windows draws a box or a radio button as layers of the Marlett font, and so do pages printed from it."""
    merged: list[Span] = []
    for span in spans:
        if span.font == "Marlett":
            ticked = not MARLETT_TICKS.isdisjoint(span.text)
            if merged and merged[-1].font == span.font and merged[-1].box.holds(*span.box.centre):
                ticked = merged.pop().text == TICKED or ticked
            span.text, span.boxes, span.color = TICKED if ticked else UNTICKED, [span.box], 0
        merged.append(span)
    return merged


def _field(widget: Any) -> Any:
    return mupdf.pdf_annot_obj(widget._annot.this)


def _beside_label(box: Box, fields: list[Box], printed: list[Span], snapshot: Snapshot) -> Box:
    """A field that is alone in its row with a label moves up to it, or a row of them would read as a column."""
    row = [span.box for span in printed if box.y0 < span.box.centre[1] < box.y1]
    if not row or max(label.x1 for label in row) > box.x0 or sum(f.y0 < box.centre[1] < f.y1 for f in fields) > 1:
        return box
    label = max(row, key=lambda label: label.x1)
    between = Box(label.x1, label.y0, box.x0 - 2, label.y1)
    edges = (
        x for d in snapshot.drawings if (r := d.get("rect")) and r[1] < label.centre[1] < r[3] for x in (r[0], r[2])
    )
    if box.height > 3 * label.height or any(between.x0 < x < between.x1 for x in edges):
        return box
    return Box(label.x1, label.centre[1] - box.height / 2, label.x1 + box.width, label.centre[1] + box.height / 2)


def _value(widget: pymupdf.Widget) -> str:
    field = _field(widget)
    if widget.field_type in BOXES:
        # The buttons of a group share one value; each one's own state says whether it is the chosen one.
        state = mupdf.pdf_to_name(mupdf.pdf_dict_gets(field, "AS")) or widget.field_value
        return UNTICKED if state in ("Off", "", None, False) else TICKED
    if widget.field_type not in TEXTS:
        return ""
    if widget.field_type == pymupdf.PDF_WIDGET_TYPE_TEXT:
        return "" if widget.field_flags & pymupdf.PDF_TX_FIELD_IS_PASSWORD else str(widget.field_value or "").strip()
    several = mupdf.pdf_dict_gets_inheritable(field, "V")
    chosen = [mupdf.pdf_array_get_text_string(several, i) for i in range(mupdf.pdf_array_len(several))]
    labels = dict(choice for choice in widget.choice_values or () if not isinstance(choice, str))
    return ", ".join(labels.get(value, value) for value in chosen or [widget.field_value or ""]).strip()


def _replace_printed_box(spans: list[Span], box: Box, state: str) -> bool:
    """A form may print an empty box under its field, which must not stand beside the field's own."""
    for span in spans:
        if span.box.overlap(box):
            for at, char in enumerate(span.text):
                if char in PRINTED_BOXES and box.holds(*Box(*span.boxes[at]).centre):
                    span.text = span.text[:at] + state + span.text[at + 1 :]
                    return True
    return False


def set_in(box: Box, lines: list[str], size: float, order: int) -> list[Span]:
    """The lines in the box, narrowed as far as they need to be to fit it."""
    lines = [" ".join(line.split()) for line in lines if line.strip()]
    pitch = min(LINE_PITCH * size, box.height / len(lines))
    size = min(size, pitch)
    top = box.y0 if box.height > 3 * pitch * len(lines) else box.centre[1] - size * len(lines) / 2
    spans = []
    for row, line in enumerate(lines):
        baseline = top + row * pitch + ASCENT * size
        text = f" {line} "  # a value never runs into its label
        advance = min(size / 2, box.width / len(text))
        boxes: list[Rect] = [
            (box.x0 + at * advance, baseline - ASCENT * size, box.x0 + (at + 1) * advance, baseline + DESCENT * size)
            for at in range(len(text))
        ]
        spans.append(Span(text, boxes, ink_box(text, boxes), baseline, "", size, 0, False, False, False, LEVEL, order))
    return spans
