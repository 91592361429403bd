"""Finds the files that a user means, however their paths were typed, pasted or dropped."""

import os
import re
import unicodedata
from pathlib import Path
from urllib.parse import unquote, urlsplit

from pdf_to_md.errors import ConversionError

QUOTES = "\"'“”‘’"
# Windows Explorer's properties dialog puts an invisible direction mark before a path that is copied from it.
PADDING = " \t\r\n\u202a\u202c\u200e\ufeff"


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def name_key(name: str | Path) -> str:
    """Windows and macOS take names that differ in case or normal form for one."""
    return nfc(str(name)).casefold()


def locate(typed: str) -> Path:
    """The existing path that was meant, or else the likeliest spelling, which its reader then reports."""
    bare = typed.strip(PADDING).strip(QUOTES)
    if bare.lower().startswith("file:"):
        url = urlsplit(bare, allow_fragments=False)
        host = f"//{url.netloc}" if url.netloc not in ("", "localhost") else ""
        bare = host + re.sub(r"^/(?=[A-Za-z]:)", "", unquote(url.path, errors="surrogateescape"))
    # A terminal escapes the spaces and brackets of a file that is dropped on it.
    spellings = [absolute(spelling) for spelling in (typed, bare, re.sub(r"\\(?=\W)", "", bare))]
    return next(filter(None, map(_on_disk, spellings)), spellings[1])


def absolute(path: str | Path) -> Path:
    """Links are not followed, so that an output lands beside the name that the user gave."""
    return Path(os.path.abspath(os.path.expanduser(path)))  # noqa: PTH100, PTH111


def _on_disk(path: Path) -> Path | None:
    """macOS stores Korean names decomposed, and they stay so when copied to other systems."""
    if os.path.exists(path):  # noqa: PTH110 - unlike Path.exists, it takes a name that is too long for "no"
        return path
    parent = _on_disk(path.parent) if path.parent != path else None
    if parent is None or not parent.is_dir() or not os.access(parent, os.R_OK):
        return None
    return next((entry for entry in parent.iterdir() if nfc(entry.name) == nfc(path.name)), None)


def expand(typed: str) -> list[Path]:
    """PowerShell and cmd leave *.pdf for the program to expand."""
    if not typed.strip(PADDING + QUOTES):  # an unset variable must not convert the whole current folder
        raise ConversionError("not_found", "A path is empty.", "Give a document or a folder.")
    path = locate(typed)
    if "*" in path.name and not path.exists():
        return sorted(path.parent.glob(re.sub(r"\*+", "*", path.name.replace("[", "[[]")))) or [path]
    return [path]
