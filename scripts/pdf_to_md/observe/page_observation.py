"""OBSERVE for one PDF page: can its text layer be trusted?"""

from pdf_to_md.language.scripts import without_spaces
from pdf_to_md.observe.broken_fonts import INVALID, NO_MAPPING, font_faults
from pdf_to_md.observe.scans import has_outlined_text, is_blank, is_in_pictures, is_scanned, print_in_pictures
from pdf_to_md.observe.signals import SOUND_HEALTH, PageSignals, language_of
from pdf_to_md.pdf.page_model import Snapshot

SLIDE_RATIO = 1.4
UNSOUND_HEALTH = 0.79  # a broken heading or column of figures spoils the page, however few its letters

NO_TEXT_LAYER = "the page has no text layer: it is a picture, or its letters are drawn as shapes"
OUTLINES = "some of the page's text is drawn as shapes, and is not in the text layer"
SCAN = "the page holds a picture of text, which is not in the text layer"
JUNK_OCR = "the page is a scan, and its OCR text has many errors"
IN_PICTURES = "the slide's content is in its pictures"


def text_health(snapshot: Snapshot, text: str, typed: int) -> tuple[float, str]:
    """`cid_health`, and the problem if it is below the cutoff."""
    invalid = len(INVALID.findall(text))
    health = 1 - invalid / typed
    if faults := font_faults(snapshot):
        spoiled = sum([fault.glyphs for fault in faults])
        return min(health, 1 - spoiled / typed, UNSOUND_HEALTH), max(faults, key=lambda fault: fault.glyphs).problem
    if snapshot.ocr_layer:
        from pdf_to_md.observe.ocr_junk import (
            JUNK_LIMIT,  # its patterns are slow to compile
            ocr_junk,  # its patterns are slow to compile
        )

        if (junk := ocr_junk(snapshot)) > JUNK_LIMIT:
            return min(health, 1 - junk, UNSOUND_HEALTH), JUNK_OCR
    return health, NO_MAPPING if health < SOUND_HEALTH else ""


def observe_page(snapshot: Snapshot) -> PageSignals:
    text = " ".join([span.text for span in snapshot.spans])
    typed = len(without_spaces(text))
    signals = PageSignals(
        idx=snapshot.number,
        language=language_of(text),
        layout="slide" if snapshot.width > SLIDE_RATIO * snapshot.height else "body",
        ocr_layer=snapshot.ocr_layer,
        chars=typed,
        width=snapshot.width,
        height=snapshot.height,
    )
    if not typed:
        signals.is_blank = is_blank(snapshot)
        signals.is_scan = not signals.is_blank
        signals.problem = NO_TEXT_LAYER if signals.is_scan else ""
        return signals

    signals.cid_health, signals.problem = text_health(snapshot, text, typed)
    if signals.problem:
        signals.is_scan = snapshot.ocr_layer
    elif has_outlined_text(snapshot, typed):
        signals.is_scan, signals.problem = True, OUTLINES
    else:
        found, cover = print_in_pictures(snapshot, typed)
        signals.is_scan = is_scanned(snapshot, found, cover, typed)
        signals.in_pictures = signals.layout == "slide" and is_in_pictures(snapshot, found, typed)
        signals.problem = SCAN if signals.is_scan else IN_PICTURES if signals.in_pictures else ""
    return signals
