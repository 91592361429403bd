"""OBSERVE for one PDF page."""

import re

from pdf_to_md.observe.language import language_of
from pdf_to_md.observe.signals import SOUND_HEALTH, PageSignals
from pdf_to_md.pdf.model import Snapshot

SLIDE_RATIO = 1.4
INVALID = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufffd]")


def observe_page(snapshot: Snapshot) -> PageSignals:
    text = "".join("".join([span.text for span in snapshot.spans]).split())
    has_ink = bool(snapshot.images or snapshot.drawings)
    signals = PageSignals(
        idx=snapshot.number,
        is_scan=has_ink and not text,
        is_blank=not has_ink and not text,
        cid_health=1 - len(INVALID.findall(text)) / len(text) if text else 1.0,
        language=language_of(text),
        layout="slide" if snapshot.width > SLIDE_RATIO * snapshot.height else "body",
        chars=len(text),
        width=snapshot.width,
        height=snapshot.height,
    )
    if signals.is_scan:
        signals.problem = "the page is a picture with no text layer"
    elif signals.cid_health < SOUND_HEALTH:
        signals.problem = "a font does not say which letters its glyphs are"
    return signals
