"""What a font's name and flags say of its style."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import pymupdf

BOLD = re.compile(
    r"(?i:bold|black|heavy|demi(?!light)|-medi(?:ital)?$|헤드라인|견고딕|견명조|태고딕|울릉도|headline)"
    r"|^(?:CM|EC|SF)(?:SS)?BX|^CMB\d|^CMMIB|^H2(?:hdr|gtrE|mjrE)|[-.,](?:B|BI|Bd|BdIt|BdCn|Blk|Sb)(?:\+\w+)?$"
    r"|^Lin(?:Libertine|Biolinum)[TO][BZ]|[가-힣a-z] ?E?B$|Bd$|^KoPub.*PB$"
)
ITALIC = re.compile(r"(?i:ital|oblique|kursiv|slant)|^(?:CM|EC|SF)(?:BX)?(?:TI|SL)|It$|[-.,]B?I(?:\+\w+)?$")
# The fixed-pitch flag is no guide: Korean body fonts have it, and many typewriter fonts lack it.
MONOSPACED = re.compile(
    r"(?i:courier|mono(?!type)|consol|menlo|monaco|(?<!american)typewriter|nimbusmon|sourcecode|firacode|coding"
    r"|cascadia|lettergothic)|^(?:CM|EC|SF)(?:SL|I)?TT|^t1?xtt"
)
MATHEMATICAL = re.compile(r"^CM(?:MI|B?SY|EX)|(?i:math|symbol)")  # slanted by convention, not for emphasis
SUBSET_PREFIX = re.compile(r"^[A-Z]{6}[+_]")


class Font(NamedTuple):
    name: str
    bold: bool
    italic: bool
    monospaced: bool


@lru_cache(maxsize=1024)
def read_font(name: str, flags: int) -> Font:
    name = SUBSET_PREFIX.sub("", _decoded(name))
    return Font(
        name,
        bool(flags & pymupdf.TEXT_FONT_BOLD or BOLD.search(name)),
        bool(flags & pymupdf.TEXT_FONT_ITALIC or ITALIC.search(name)) and not MATHEMATICAL.search(name),
        bool(MONOSPACED.search(name)),
    )


def _decoded(name: str) -> str:
    """A name is bytes, which PyMuPDF reads as Latin-1. Korean fonts write theirs in UTF-8 or code page 949."""
    for encoding in ("utf-8", "cp949"):
        with suppress(UnicodeError):
            return name.encode("latin-1").decode(encoding)
    return name
