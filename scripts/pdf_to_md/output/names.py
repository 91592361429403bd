"""The names that a source's Markdown can have, and the one that each source of a batch tries first."""

import os
import re
import zlib
from collections import Counter
from pathlib import Path

from pdf_to_md.errors import ConversionError
from pdf_to_md.page_ranges import format_ranges
from pdf_to_md.result import Result
from pdf_to_md.sources.folders import HOW_TO_INCLUDE, search
from pdf_to_md.sources.paths import absolute, name_key, nfc

EXTENSION = re.compile(r"(?<=.)\.(?!md$)[a-z][a-z0-9]{1,4}$", re.I)  # "2024. 3. 보고" has none
PAGE_LIST_CHARACTERS = 24  # in a name; Windows allows a whole path 260
PATHS_NAMED = 5  # in a message for people


def plan_outputs(paths: list[Path], output_dir: Path | None) -> tuple[list[Result], list[str]]:
    """The documents, and what their folders hold besides.

    Folders keep their layout under `output_dir`, each under its own name if more than one path is given.
    """
    folders: dict[Path, Path] = {}
    others: list[Path] = []
    root = absolute(output_dir) if output_dir else None
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, it never raises
            base = path if len(paths) == 1 else path.parent
            documents, left_out = search(path)
            others += left_out
            for source in documents:
                folders.setdefault(source, root / source.parent.relative_to(base) if root else source.parent)
        else:
            folders.setdefault(path, root or path.parent)
    passed_over = [str(path) for path in dict.fromkeys(others) if path not in folders and path not in paths]
    if not folders:
        held = ", ".join(Path(path).name for path in passed_over[:PATHS_NAMED])
        message = f"There is no PDF, HWP or HWPX file in {paths[0]}." + f" It holds {held}." * bool(held)
        raise ConversionError("no_documents", message, HOW_TO_INCLUDE if held else "Check the path.")

    names = Counter(name_key(folder / source.name) for source, folder in folders.items())
    for source, folder in folders.items():
        if names[name_key(folder / source.name)] > 1 and folder.name != source.parent.name:
            folders[source] = folder / source.parent.name
    stems = Counter(name_key(short_name(folder, source)) for source, folder in folders.items())
    taken: set[str] = set()
    results = []
    for source, folder in folders.items():
        shares_stem = stems[name_key(short_name(folder, source))] > 1
        output = first_choice = (long_name if shares_stem else short_name)(folder, source)
        copy = 1
        while name_key(output) in taken:
            copy += 1
            output = numbered(first_choice, copy)
        taken.add(name_key(output))
        results.append(Result(str(source), str(output)))
    return results, passed_over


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
