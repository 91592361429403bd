"""Sorts what a folder holds into documents, and things that the user should know were left out."""

import os
from pathlib import Path

from pdf_to_md.disk.atomic import OWN_PREFIX
from pdf_to_md.errors import ConversionError

DOCUMENT_SUFFIXES = (".pdf", ".hwp", ".hwpx", ".hml")
# These share a container with PDF or HWP, or are common. No need to open them to know that they are not ours.
OTHER_SUFFIXES = (".ai", ".msg", ".doc", ".xls", ".ppt", ".docx", ".xlsx", ".pptx", ".html", ".png", ".jpg")
# Nobody misses these: Markdown, our own files, and what Office, macOS and Windows put beside a user's.
UNMISSED_STARTS = (OWN_PREFIX, "~$", "._", ".ds_store", ".~lock.")
UNMISSED_ENDS = (".md", ".review.html", "thumbs.db", "desktop.ini")
HOW_TO_INCLUDE = "Unpack a ZIP, save an image or an Office file as PDF, and give a linked or hidden folder by name."


def search(folder: Path) -> tuple[list[Path], list[Path]]:
    """The documents, and what was passed over. A folder that cannot be listed counts as a document, and so fails."""
    documents: list[Path] = []
    passed_over: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=lambda error: documents.append(Path(error.filename))):
        for name in sorted(names):
            if not name.lower().startswith(UNMISSED_STARTS) and not name.lower().endswith(UNMISSED_ENDS):
                path = Path(parent, name)
                (documents if _is_document(path) else passed_over).append(path)
        closed = [name for name in sorted(folders) if not _is_entered(Path(parent, name))]
        passed_over += [Path(parent, name) for name in closed if not _is_ours(Path(parent, name))]
        folders[:] = sorted(set(folders).difference(closed))
    return documents, passed_over


def _is_entered(folder: Path) -> bool:
    """A link may lead out of what the user meant, or round in a circle."""
    return not (folder.name.startswith(".") or folder.suffix == ".assets" or folder.is_symlink())


def _is_ours(folder: Path) -> bool:
    if folder.suffix == ".assets":
        from pdf_to_md.markdown.picture_store import (
            PICTURE_NAME,  # it loads the document model, which only workers need
        )

        return all(PICTURE_NAME.fullmatch(path.name) for path in folder.glob("[!.]*"))
    return folder.name == OWN_PREFIX


def _is_document(path: Path) -> bool:
    suffix = path.suffix.lower()
    if path.name.startswith(".") or suffix in OTHER_SUFFIXES:
        return False
    return suffix in DOCUMENT_SUFFIXES or _is_misnamed_document(path)


def _is_misnamed_document(path: Path) -> bool:
    from pdf_to_md.sources.signature import file_type_of

    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            # A mail or a text may quote a PDF's header, so here it must stand first.
            return file.peek().startswith(b"%PDF-") or file_type_of(file) != "pdf"
    except (OSError, ConversionError):
        return False
