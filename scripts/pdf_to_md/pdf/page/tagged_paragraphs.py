"""Which paragraph of a tagged PDF's structure each word belongs to."""

from collections.abc import Iterator
from typing import Any

import pymupdf

from pdf_to_md.core.geometry import Box, BoxIndex
from pdf_to_md.pdf.engine.rendering import MUPDF_ERRORS
from pdf_to_md.pdf.page_model import Snapshot, Word, once_a_page

PARAGRAPHS = {"P", "LI", "TOCI", "Caption", "H", *(f"H{level}" for level in range(1, 7))}
BARE_TEXT = {"NonStruct", "NonDtruct"}  # a browser's run of text, and MuPDF's spelling of that name

Path = tuple[tuple[str, int], ...]  # each element's kind, and its place among its siblings


class TaggedParagraphs:
    def __init__(self, lines: list[tuple[Box, Path]]) -> None:
        self.paths = [path for _, path in lines]
        self.index = BoxIndex([box for box, _ in lines])

    def path_of(self, word: Word) -> Path:
        """Empty where the word has no tag."""
        x, y = word.box.centre
        near = self.index.overlapping(Box(x, y, x, y))
        nearest = min(near, key=lambda at: abs(Box(*self.index.boxes[at]).centre[1] - y), default=None)
        return () if nearest is None else self.paths[nearest]

    def are_one(self, before: Word, after: Word) -> bool | None:
        """None where the tags do not tell. A browser starts a new run of text only at markup, such as a break."""
        upper, lower = (self.path_of(before), self.path_of(after)) if self.paths else ((), ())
        if not upper or not lower:
            return None
        if upper[-1][0] in BARE_TEXT and lower[-1][0] in BARE_TEXT and upper[:-1] == lower[:-1]:
            return upper == lower
        first, second = _paragraph(upper), _paragraph(lower)
        return first == second if first or second else None


def _paragraph(path: Path) -> Path:
    return path[: max((depth for depth, (kind, _) in enumerate(path, 1) if kind in PARAGRAPHS), default=0)]


@once_a_page
def tagged_paragraphs(snapshot: Snapshot) -> TaggedParagraphs:
    page = snapshot.page
    is_tagged = page.parent.xref_get_key(page.xref, "StructParents")[0] != "null"
    if not is_tagged or page.rotation or snapshot.to_upright != pymupdf.Identity:
        return TaggedParagraphs([])
    try:
        return TaggedParagraphs(list(_lines(page.get_text("dict", flags=pymupdf.TEXT_COLLECT_STRUCTURE), ())))
    except MUPDF_ERRORS:  # a damaged tree costs only its hints
        return TaggedParagraphs([])


def _lines(node: dict[str, Any], path: Path) -> Iterator[tuple[Box, Path]]:
    for line in node.get("lines", ()):
        yield Box(*line["bbox"]), path
    for block in node.get("blocks", ()):
        yield from _lines(block, (*path, (block["std"], block["index"])) if "std" in block else path)
