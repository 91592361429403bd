"""Finds the paragraphs that a PDF's bookmarks or tags declare to be headings."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection

import pymupdf

from pdf_to_md.core.document import Block, PageBreak, Paragraph, Text, plain_text, walk
from pdf_to_md.pdf.engine.rendering import MUPDF_ERRORS
from pdf_to_md.pdf.engine.tag_tree import Declared, tagged_headings

# Bookmarks are sound when this share of them name a paragraph. Others mark pages, or a merged file's parts.
MIN_FOUND_SHARE = 0.5
# So many letters identify the first line of a longer title.
MIN_PART_LETTERS = 15
# No title is longer, in characters.
MAX_TITLE_LENGTH = 240
# Hancom Office files the author's jump marks under this name, all at one level.
HANCOM_JUMP_MARKS = "책갈피"
# A bookmark may leave out its heading's number, or write it another way: "II-A Sensors" for "A. Sensors".
NUMBER = re.compile(r"\s*(?:(?:\d+|[IVX]+|[A-Z])(?:[.-](?:\d+|[A-Z]\d*))*(?:\s?[.)]\s*|\s+))?")
NOT_LETTERS = re.compile(r"[\W_]+")


def mark_declared_headings(blocks: list[Block], pdf: pymupdf.Document) -> None:
    """Sets `Look.level` from the bookmarks or, failing them, from the tags."""
    pages = paragraphs_by_page(blocks)
    found = match_all(bookmarks(pdf, pages), pages, least=2) or match_all(tagged_headings(pdf, pages), pages, least=1)
    for paragraph, level in found:
        paragraph.look.level = level


def paragraphs_by_page(blocks: list[Block]) -> dict[int, list[Paragraph]]:
    pages: dict[int, list[Paragraph]] = defaultdict(list)
    current: list[Paragraph] = []
    for block in walk(blocks):
        if type(block) is PageBreak:
            current = pages[block.page]
        elif type(block) is Paragraph:
            current.append(block)
            for inline in block.inlines:
                if type(inline) is PageBreak:
                    current = pages[inline.page]
    return dict(pages)


def bookmarks(pdf: pymupdf.Document, pages: Collection[int]) -> list[Declared]:
    try:
        outline = pdf.get_toc()
    except MUPDF_ERRORS:  # a damaged outline costs only its hints
        return []
    if any(title == HANCOM_JUMP_MARKS for _, title, _ in outline):
        return []
    return [Declared(level, title, page) for level, title, page in outline if page in pages]


def spellings(text: str) -> set[str]:
    """The letters of a title, with and without its number."""
    text = unicodedata.normalize("NFKC", text[:MAX_TITLE_LENGTH])
    return {NOT_LETTERS.sub("", form).casefold() for form in (text, NUMBER.sub("", text, count=1))} - {""}


def match_all(declared: list[Declared], pages: dict[int, list[Paragraph]], least: int) -> list[tuple[Paragraph, int]]:
    """Each declared heading's paragraph and level, or nothing where the declarations are not sound."""
    spelled: dict[int, list[tuple[Paragraph, set[str]]]] = {}
    found: dict[int, tuple[Paragraph, int]] = {}
    for level, title, page in declared:
        names = spellings(title)
        for number in (page, page + 1):  # a bookmark may point just ahead of the page break
            if number not in spelled:
                spelled[number] = [
                    (paragraph, spellings(plain_text(paragraph.inlines)))
                    for paragraph in pages.get(number, [])
                    if paragraph.look.role not in ("contents", "margin")
                ]
            free = [candidate for candidate in spelled[number] if id(candidate[0]) not in found]
            if paragraph := best_match(names, free):
                found[id(paragraph)] = paragraph, level
                break
    return list(found.values()) if len(found) >= max(least, MIN_FOUND_SHARE * len(declared)) else []


def best_match(names: set[str], candidates: list[tuple[Paragraph, set[str]]]) -> Paragraph | None:
    if exact := [paragraph for paragraph, forms in candidates if not forms.isdisjoint(names)]:
        return max(exact, key=lambda paragraph: (round(paragraph.look.size), paragraph.look.bold))
    for paragraph, forms in candidates:
        for form in forms:
            for name in names:
                is_first_line = len(form) >= MIN_PART_LETTERS and name.startswith(form)
                if is_first_line or (form.startswith(name) and opens_with_emphasis(paragraph)):
                    return paragraph
    return None


def opens_with_emphasis(paragraph: Paragraph) -> bool:
    return any(type(inline) is Text and (inline.bold or inline.italic) for inline in paragraph.inlines[:2])
