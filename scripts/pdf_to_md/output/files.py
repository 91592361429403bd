"""Puts a document's Markdown and pictures on the disk."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from pdf_to_md.markdown.pictures import PICTURE_NAME, checksum
from pdf_to_md.markdown.writer import Written
from pdf_to_md.output import frontmatter
from pdf_to_md.output.atomic import remove_if_empty, write_atomically
from pdf_to_md.output.previous import assets_folder, body_digest


def write_output(output: Path, fields: dict[str, Any], written: Written, *, durable: bool) -> None:
    """Pictures come first and old ones go last, so that the Markdown on the disk never has a dead link."""
    assets = assets_folder(output)
    existing = {path.name for path in assets.iterdir()} if assets.is_dir() else set()
    (assets if written.pictures else output.parent).mkdir(parents=True, exist_ok=True)
    added: list[Path] = []
    try:
        for name in written.pictures.keys() - existing:
            write_atomically(assets / name, written.pictures[name])
            added.append(assets / name)
        head = frontmatter.render(fields | {"format": frontmatter.FORMAT, "body_sha256": body_digest(written.text)})
        write_atomically(output, (head + written.text).encode(), durable=durable)
    except OSError:
        for path in added:
            path.unlink()
        remove_if_empty(assets)
        raise
    for name in existing - written.pictures.keys():
        ours = PICTURE_NAME.fullmatch(name)
        if ours and ours["checksum"] == checksum((assets / name).read_bytes()):
            (assets / name).unlink()
    if existing:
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
