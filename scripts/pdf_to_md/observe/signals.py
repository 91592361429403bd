"""The observation of a file, as ROUTE reads it and observe.py prints it."""

from dataclasses import dataclass
from typing import Literal

Language = Literal["ko", "en", "mixed", "unknown"]
Layout = Literal["slide", "body"]

SOUND_HEALTH = 0.80  # below this, so much of a text layer is wrong that no text backend can use it


@dataclass(slots=True)
class PageSignals:
    idx: int  # from 1
    is_scan: bool = False
    cid_health: float = 1.0
    language: Language = "unknown"
    layout: Layout = "body"
    is_blank: bool = False
    in_pictures: bool = False  # a slide whose content is in its pictures, not its text
    ocr_layer: bool = False  # its text is what some OCR made of a scan, so it can be sound and still misread
    chars: int = 0
    width: float = 0.0
    height: float = 0.0
    problem: str = ""  # why the text layer cannot be used, in words for the user

    @property
    def has_sound_text(self) -> bool:
        return not self.is_scan and self.cid_health >= SOUND_HEALTH
