"""Reads the headings of a tagged PDF.

Only a second parse of a page gives a tag's text, so a few pages are read for each level. The other headings are
then known by their type.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

import pymupdf
from pymupdf import mupdf

from pdf_to_md.pdf.engine.rendering import MUPDF_ERRORS

LEVELS = {"H": 1, **{f"H{level}": level for level in range(1, 7)}}
# Headings stand in these. Tables, lists and paragraphs, the bulk of the tree, are not entered.
GROUPS = frozenset({"Document", "DocumentFragment", "Part", "Art", "Sect", "Div", "NonStruct"})
PAGES_PER_LEVEL = 3
# The walk stops here, which also ends it in a tree that loops.
MAX_ELEMENTS = 3000


class Declared(NamedTuple):
    level: int
    title: str
    page: int


def tagged_headings(pdf: pymupdf.Document, pages: Collection[int]) -> list[Declared]:
    try:
        return [
            Declared(level, title, number)
            for number in sample_pages(pdf, pages)
            for level, title in headings_in(pdf[number - 1].get_text("dict", flags=pymupdf.TEXT_COLLECT_STRUCTURE))
            if title.strip()
        ]
    except MUPDF_ERRORS:  # a damaged tree costs only its hints
        return []


def sample_pages(pdf: pymupdf.Document, pages: Collection[int]) -> list[int]:
    places = dict.fromkeys(heading_places(pdf))
    numbers = {pdf.page_xref(number - 1): number for number in pages} if places else {}
    taken: Counter[str] = Counter()
    sample = set()
    for tag, xref in places:
        if xref in numbers and taken[tag] < PAGES_PER_LEVEL:
            taken[tag] += 1
            sample.add(numbers[xref])
    return sorted(sample)


def heading_places(pdf: pymupdf.Document) -> Iterator[tuple[str, int]]:
    """Each heading's tag, and the object number of its page."""
    root = mupdf.pdf_dict_getp(mupdf.pdf_trailer(mupdf.pdf_specifics(pdf.this)), "Root/StructTreeRoot")
    roles = mupdf.pdf_dict_gets(root, "RoleMap")
    waiting = [children(root)]
    for _ in range(MAX_ELEMENTS):
        if not waiting:
            return
        if (element := next(waiting[-1], None)) is None:
            waiting.pop()
            continue
        tag = mupdf.pdf_to_name(mupdf.pdf_dict_gets(element, "S"))
        tag = mupdf.pdf_to_name(mupdf.pdf_dict_gets(roles, tag)) or tag
        if tag in GROUPS:
            waiting.append(children(element))
        elif tag in LEVELS:
            xrefs = (mupdf.pdf_to_num(mupdf.pdf_dict_gets(node, "Pg")) for node in (element, *children(element)))
            yield tag, next(filter(None, xrefs), 0)


def children(element: mupdf.PdfObj) -> Iterator[mupdf.PdfObj]:
    kids = mupdf.pdf_dict_gets(element, "K")
    if not mupdf.pdf_is_array(kids):
        return iter([kids])
    return (mupdf.pdf_array_get(kids, index) for index in range(mupdf.pdf_array_len(kids)))


def headings_in(node: dict[str, Any]) -> Iterator[tuple[int, str]]:
    for block in node.get("blocks", ()):
        if level := LEVELS.get(block.get("std")):
            yield level, text_in(block)
        else:
            yield from headings_in(block)


def text_in(block: dict[str, Any]) -> str:
    """MuPDF files untagged text under the tag before it, so the heading ends where the type gets smaller."""
    spans = [span for span in spans_in(block) if span["text"].strip()]
    last = max(range(len(spans)), key=lambda index: (round(spans[index]["size"]), index), default=0)
    return " ".join([span["text"] for span in spans[: last + 1]])


def spans_in(block: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for line in block.get("lines", ()):
        yield from line["spans"]
    for inner in block.get("blocks", ()):
        yield from spans_in(inner)
