"""The value and the state of a form field."""

from typing import Any

import pymupdf
from pymupdf import mupdf

TICKED, UNTICKED = "☑", "☐"
BOXES = (pymupdf.PDF_WIDGET_TYPE_CHECKBOX, pymupdf.PDF_WIDGET_TYPE_RADIOBUTTON)
TEXT_FIELDS = (pymupdf.PDF_WIDGET_TYPE_TEXT, pymupdf.PDF_WIDGET_TYPE_COMBOBOX, pymupdf.PDF_WIDGET_TYPE_LISTBOX)
NOT_SHOWN = pymupdf.PDF_ANNOT_IS_HIDDEN | pymupdf.PDF_ANNOT_IS_NO_VIEW


def _field(widget: Any) -> Any:
    return mupdf.pdf_annot_obj(widget._annot.this)


def field_value(widget: pymupdf.Widget) -> str:
    field = _field(widget)
    if widget.field_type in BOXES:
        # The buttons of a group share one value; each one's own state says whether it is the chosen one.
        state = mupdf.pdf_to_name(mupdf.pdf_dict_gets(field, "AS")) or widget.field_value
        return UNTICKED if state in ("Off", "", None, False) else TICKED
    if widget.field_type not in TEXT_FIELDS:
        return ""
    if widget.field_type == pymupdf.PDF_WIDGET_TYPE_TEXT:
        return "" if widget.field_flags & pymupdf.PDF_TX_FIELD_IS_PASSWORD else str(widget.field_value or "").strip()
    several = mupdf.pdf_dict_gets_inheritable(field, "V")
    chosen = [mupdf.pdf_array_get_text_string(several, i) for i in range(mupdf.pdf_array_len(several))]
    labels = dict(choice for choice in widget.choice_values or () if not isinstance(choice, str))
    return ", ".join(labels.get(value, value) for value in chosen or [widget.field_value or ""]).strip()


def is_shown(widget: pymupdf.Widget) -> bool:
    return not mupdf.pdf_to_int(mupdf.pdf_dict_gets(_field(widget), "F")) & NOT_SHOWN
