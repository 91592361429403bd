"""Puts a document's Markdown and pictures on the disk, and takes away the review page that they outdate."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from pdf_to_md.disk.atomic import delete, patiently, remove_if_empty, write_atomically
from pdf_to_md.disk.locks import name_locked
from pdf_to_md.disk.paths import nfc
from pdf_to_md.markdown.block_writer import Written
from pdf_to_md.markdown.picture_store import PICTURE_NAME, checksum
from pdf_to_md.output import frontmatter
from pdf_to_md.output.claim import Claim, NameTaken
from pdf_to_md.output.naming import assets_folder
from pdf_to_md.output.previous import Previous, body_digest

LINKING_SUFFIXES = (".md", ".markdown", ".mdx", ".bak", ".txt")  # what a copy of an output is saved as

SEAL = b"\n<!-- pdf-to-md "


def write_output(claim: Claim, fields: dict[str, Any], written: Written, *, force: bool) -> int:
    """Gives the number of pictures that it had to write.

    Pictures come first and old ones go last, so that the Markdown on the disk never has a dead link.
    """
    output, assets = claim.output, assets_folder(claim.output)
    fields = fields | {"format": frontmatter.FORMAT, "body_sha256": body_digest(written.text)}
    with name_locked(output):
        if Previous.at(output) != claim.standing:
            raise NameTaken
        if written.pictures:
            assets.mkdir(exist_ok=True)
        found = {name: _read(assets / name) for name in written.pictures}
        to_write = [name for name, data in written.pictures.items() if _needs_writing(found[name], data, force)]
        try:
            for name in to_write:
                write_atomically(assets / name, written.pictures[name])
            text = frontmatter.render(fields) + written.text
            write_atomically(output, text.encode(), durable=bool(claim.work.paid_work()))
        except OSError:
            _remove_pictures(assets, {name for name in to_write if found[name] is None})
            raise
        if dropped := _picture_names(claim.standing.body) - written.pictures.keys():
            _remove_pictures(assets, dropped - _linked_beside(assets))
        remove_review(output)
    return len(to_write)


def has_its_pictures(output: Path, body: str) -> bool:
    return all(_is_as_written(assets_folder(output) / name) for name in _picture_names(body))


def _picture_names(text: str) -> set[str]:
    return {name[0] for name in PICTURE_NAME.finditer(text)}


def _read(path: Path) -> bytes | None:
    with suppress(FileNotFoundError):
        return patiently(path.read_bytes)
    return None


def _is_as_written(picture: Path) -> bool:
    data = _read(picture)
    return data is not None and picture.stem.endswith(checksum(data))


def _needs_writing(found: bytes | None, right: bytes, force: bool) -> bool:
    """A crash leaves a file short, or filled up with zeros. Any other change is the user's."""
    return found != right and (force or right.startswith((found or b"").rstrip(b"\0")))


def _linked_beside(assets: Path) -> set[str]:
    """A user may have kept the old text under another name."""
    files = (path for path in assets.parent.iterdir() if path.suffix.lower() in LINKING_SUFFIXES and path.is_file())
    linked: set[str] = set()
    for path in files:
        with suppress(OSError):
            text = nfc(unquote(path.read_text("utf-8", "ignore")))
            linked |= _picture_names(text) if nfc(assets.name) in text else set()
    return linked


def _remove_pictures(assets: Path, names: set[str]) -> None:
    """A folder that is a link or a junction is someone else's too."""
    if os.path.realpath(assets) == os.path.join(os.path.realpath(assets.parent), assets.name):  # noqa: PTH118
        for name in names:
            with suppress(OSError):
                if _is_as_written(assets / name):
                    delete(assets / name)
        remove_if_empty(assets)


def picture_reader(markdown: Path) -> Callable[[str], bytes | None]:
    """Reads the pictures that a Markdown file links, and nothing outside its folder."""
    folder = markdown.parent.resolve()

    def read(link: str) -> bytes | None:
        try:
            path = (folder / link).resolve()
            return path.read_bytes() if path.is_relative_to(folder) and path.is_file() else None
        except (OSError, ValueError):
            return None

    return read


def review_path(markdown: Path) -> Path:
    return markdown.with_suffix(".review.html")


def sealed(page: bytes) -> bytes:
    return page + SEAL + f"{hashlib.sha256(page).hexdigest()} -->\n".encode()


def is_sealed(path: Path) -> bool:
    page = patiently(path.read_bytes)
    return page == sealed(page.rpartition(SEAL)[0])


def remove_review(markdown: Path) -> None:
    """It shows a text that has been replaced."""
    with suppress(OSError):
        if is_sealed(review_path(markdown)):
            delete(review_path(markdown))
