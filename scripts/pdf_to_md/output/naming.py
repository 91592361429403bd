"""The names that a source's Markdown can have."""

import re
import zlib
from pathlib import Path

from pdf_to_md.core.page_ranges import format_ranges
from pdf_to_md.disk.paths import nfc

EXTENSION = re.compile(r"(?<=.)\.(?!md$)[a-z][a-z0-9]{1,4}$", re.I)  # "2024. 3. 보고" has none
PAGE_LIST_CHARACTERS = 24  # in a name; Windows allows a whole path 260


def short_name(folder: Path, source: Path) -> Path:
    return folder / f"{_linkable(EXTENSION.sub('', source.name))}.md"


def long_name(folder: Path, source: Path) -> Path:
    return folder / f"{_linkable(source.name)}.md"


def numbered(output: Path, copy: int) -> Path:
    return output.with_stem(f"{output.stem} ({copy})")


def of_pages(output: Path, pages: list[int]) -> Path:
    ranges = format_ranges(pages)
    if len(ranges) > PAGE_LIST_CHARACTERS:
        ranges = f"{pages[0]}-{pages[-1]}.{zlib.crc32(ranges.encode()):08x}"
    return output.with_stem(f"{output.stem}.p{ranges}")


def assets_folder(output: Path) -> Path:
    return output.with_suffix(".assets")


def _linkable(name: str) -> str:
    """Bytes that are no UTF-8, as a Korean ZIP leaves on Linux, could not stand in a picture's link."""
    return re.sub("[\udc80-\udcff]", lambda byte: f"{ord(byte[0]) & 0xFF:02x}", nfc(name))
