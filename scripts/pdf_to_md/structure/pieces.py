"""Cuts paragraphs that hold two things: a heading and its text, or several items."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pdf_to_md.document import Inline, LineBreak, Paragraph, Text, plain_text
from pdf_to_md.structure.entry import Entry, Stream, entry_of
from pdf_to_md.structure.inlines import cut, drop_start
from pdf_to_md.structure.markers import find_marker
from pdf_to_md.structure.wording import ABSTRACT, is_contents_entry

ABSTRACT_LEAD = re.compile(rf"\s*({ABSTRACT})(?:\s*[.:：—–]+\s*|\s+(?=(?-i:[A-Z])))(?=.{{100}})", re.IGNORECASE)
ARTICLE_TITLE = re.compile(r"[(（【\[](?:[^()（）]|\([^()]*\)){1,50}?[)）】\]]")
TITLE_END = re.compile(r"[.:]?(\s*[—–]?\s*)")
# Fewer articles than this are quoted from a law, and are not the document's own.
MIN_ARTICLES = 3
# A run-in heading is at most this many characters, and leads at least as many.
RUN_IN_LENGTH = 80


def split_typed_lines(stream: Stream) -> Stream:
    """An author may start the next item with a line break in place of a new paragraph."""
    result: Stream = []
    for item in stream:
        if type(item) is Entry and LineBreak in map(type, item.paragraph.inlines):
            parts = list(marked_lines(item.paragraph.inlines))
            if len(parts) > 1:
                result += [entry_of(line_paragraph(part, item), item.frame) for part in parts]
                continue
        result.append(item)
    return result


def marked_lines(inlines: list[Inline]) -> Iterator[list[Inline]]:
    breaks = [index for index, inline in enumerate(inlines) if type(inline) is LineBreak]
    start = 0
    for index, end in zip(breaks, [*breaks[1:], len(inlines)], strict=True):
        if find_marker(plain_text(inlines[index + 1 : end])) and plain_text(inlines[start:index]).strip():
            yield inlines[start:index]
            start = index + 1
    yield inlines[start:]


def line_paragraph(inlines: list[Inline], whole: Entry) -> Paragraph:
    bold = all(inline.bold for inline in inlines if type(inline) is Text and inline.text.strip())
    level = whole.look.level if inlines[0] is whole.paragraph.inlines[0] else 0
    return Paragraph(inlines, replace(whole.look, bold=bold, level=level), whole.paragraph.box)


def split_run_in_headings(stream: Stream) -> Stream:
    articles = [
        item
        for item in stream
        if type(item) is Entry and item.marker and item.marker.kind == "제1조" and not item.frame
        if ARTICLE_TITLE.match(item.words) and not is_contents_entry(item.text)
    ]
    own_articles = set(articles) if sum(entry.in_series for entry in articles) >= MIN_ARTICLES else set()
    result: Stream = []
    for item in stream:
        if type(item) is Entry and (span := article_lead(item) if item in own_articles else other_lead(item)):
            result += split_at(item, *span)
        else:
            result.append(item)
    return result


def article_lead(entry: Entry) -> tuple[int, int] | None:
    """Where the heading ends and where its text starts."""
    title = entry.marker and ARTICLE_TITLE.match(entry.text, entry.marker.end)
    if not title or not (rest := entry.text[title.end() :].lstrip()):
        return None
    return title.end(), len(entry.text) - len(rest)


def other_lead(entry: Entry) -> tuple[int, int] | None:
    if len(entry.text) < RUN_IN_LENGTH or entry.look.role in ("caption", "contents", "label", "margin"):
        return None
    if match := ABSTRACT_LEAD.match(entry.text):
        is_set_off = entry.text[match.end(1) : match.end()].strip() or styled_length(entry, 0) >= match.end(1)
        return (match.end(1), match.end()) if is_set_off else None
    marker = entry.marker
    if not entry.look.level and not (marker and len(marker.number) > 1):
        return None
    start = marker.end if marker else 0
    end = len(entry.text[: styled_length(entry, start)].rstrip(" .:—–"))
    after = TITLE_END.match(entry.text, end)
    if not after or not start < end <= RUN_IN_LENGTH or len(entry.text) - after.end() < RUN_IN_LENGTH // 2:
        return None
    return (end, after.end()) if after[0].strip() or entry.text[after.end()].isupper() else None


def styled_length(entry: Entry, start: int) -> int:
    """Where the bold or italic run that begins at `start` ends."""
    style = None
    for inline in cut(entry.paragraph.inlines, start)[1]:
        if type(inline) is not Text:
            break
        if inline.text.strip():
            style = style or (inline.bold, inline.italic)
            if not any(style) or style != (inline.bold, inline.italic):
                break
        start += len(inline.text)
    return start


def split_at(entry: Entry, end: int, start: int) -> tuple[Entry, Entry]:
    """The stop or dash between the heading and its text did the work that the new line now does."""
    head, tail = cut(entry.paragraph.inlines, end)
    bold = any(type(inline) is Text and inline.bold for inline in head)
    lead = entry_of(Paragraph(head, replace(entry.look, bold=bold, lines=1), entry.paragraph.box), entry.frame)
    lead.run_in, lead.in_series = True, entry.in_series
    look = replace(entry.look, level=0, role="body")
    return lead, entry_of(Paragraph(drop_start(tail, start - end), look, entry.paragraph.box), entry.frame)
