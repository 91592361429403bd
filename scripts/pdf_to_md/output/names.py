"""Decides where each source's Markdown goes."""

import os
import re
from collections import Counter
from pathlib import Path

from pdf_to_md.errors import ConversionError
from pdf_to_md.output.frontmatter import fields_of
from pdf_to_md.result import Result
from pdf_to_md.sources.paths import absolute, documents_in, nfc

EXTENSION = re.compile(r"(?<=.)\.(?!md$)[a-z][a-z0-9]{1,4}$", re.I)  # "2024. 3. 보고" has none


def plan_outputs(paths: list[Path], output_dir: Path | None) -> list[Result]:
    """Folders keep their layout under `output_dir`, each under its own name if more than one path is given."""
    folders: dict[Path, Path] = {}
    root = absolute(output_dir) if output_dir else None
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, it never raises
            base = path if len(paths) == 1 else path.parent
            for source in documents_in(path):
                folders.setdefault(source, root / source.parent.relative_to(base) if root else source.parent)
        else:
            folders.setdefault(path, root or path.parent)
    if not folders:
        raise ConversionError("no_documents", f"There is no PDF, HWP or HWPX file in {paths[0]}.", "Check the path.")

    names = Counter(_key(folder / source.name) for source, folder in folders.items())
    for source, folder in folders.items():
        if names[_key(folder / source.name)] > 1 and folder.name != source.parent.name and folder != source.parent:
            folders[source] = folder / source.parent.name
    stems = Counter(_key(folder / _stem(source)) for source, folder in folders.items())
    taken: set[str] = set()
    results = []
    for source, folder in folders.items():
        output = first_choice = _output_in(folder, source, shared_stem=stems[_key(folder / _stem(source))] > 1)
        copy = 1
        while _key(output) in taken:
            copy += 1
            output = first_choice.with_stem(f"{first_choice.stem} ({copy})")
        taken.add(_key(output))
        results.append(Result(str(source), str(output)))
    return results


def _stem(source: Path) -> str:
    return _linkable(EXTENSION.sub("", source.name))


def _linkable(name: str) -> str:
    """Bytes that are no UTF-8, as a Korean ZIP leaves on Linux, could not stand in a picture's link."""
    return re.sub("[\udc80-\udcff]", lambda byte: f"{ord(byte[0]) & 0xFF:02x}", nfc(name))


def _key(path: Path) -> str:
    """Windows and macOS take names that differ in case or normal form for one."""
    return nfc(str(path)).casefold()


def _output_in(folder: Path, source: Path, shared_stem: bool) -> Path:
    """A source keeps the name that an earlier run gave its output, and never takes another source's."""
    name = nfc(source.name)
    short, long = folder / f"{_stem(source)}.md", folder / f"{_linkable(name)}.md"
    owner = fields_of(short).get("source")
    if owner == name:
        return short
    return long if shared_stem or owner or fields_of(long).get("source") == name else short
