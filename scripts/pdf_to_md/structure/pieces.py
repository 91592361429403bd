"""Cuts paragraphs that hold two things: a heading and its text, or several items."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pdf_to_md.document import Inline, LineBreak, Paragraph, Text, plain_text
from pdf_to_md.structure.entry import Entry, Stream
from pdf_to_md.structure.inlines import cut, drop_start
from pdf_to_md.structure.markers import find_marker
from pdf_to_md.structure.wording import ABSTRACT, could_be_title, is_contents_entry

ABSTRACT_LEAD = re.compile(rf"\s*({ABSTRACT})(?:\s*[.:：—–]+\s*|\s+(?=(?-i:[A-Z])))(?=.{{100}})", re.IGNORECASE)
ARTICLE_TITLE = re.compile(r"[(（【\[](?:[^()（）]|\([^()]*\)){1,50}?[)）】\]]")
ENCLOSURES = re.compile(r"\s*(?:붙\s*임|첨\s*부)\s*:?\s+(?=1\.\s.*\d\s?부\.?\s*$)")
TITLE_END = re.compile(r"[.:]?\s*[—–]?\s*")
# Fewer articles than this are quoted from a law, and are not the document's own.
MIN_ARTICLES = 3
# A run-in heading is at most this many characters.
RUN_IN_LENGTH = 80
# Where a document has them, some have this much space above, in em, and all a third of it.
RUN_IN_SPACE = 1.2

Lead = tuple[int, int]  # where a run-in heading ends, and where its text starts


def split_enclosures(stream: Stream) -> Stream:
    """An official letter ends "붙임 1. ...", with the first item of the list on its label's line."""
    result: Stream = []
    for item in stream:
        if type(item) is Entry and (label := ENCLOSURES.match(item.text)):
            head, tail = cut(item.paragraph.inlines, label.end())
            look = replace(item.look, role="item")
            result += [Paragraph(head, item.look), Entry(Paragraph(tail, look, item.paragraph.box), item.frame)]
        else:
            result.append(item)
    return result


def split_typed_lines(stream: Stream) -> Stream:
    """An author may start the next item with a line break in place of a new paragraph."""
    result: Stream = []
    for item in stream:
        if type(item) is Entry and LineBreak in map(type, item.paragraph.inlines):
            parts = list(marked_lines(item.paragraph.inlines))
            if len(parts) > 1:
                result += [Entry(line_paragraph(part, item), item.frame) for part in parts]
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
    entries = [item for item in stream if type(item) is Entry and item.look.role in ("", "body", "item", "heading")]
    leads = {entry: lead for entry in entries if (lead := marked_lead(entry))}
    articles = {entry: lead for entry in entries if (lead := article_lead(entry))}
    if sum(entry.in_series for entry in articles) >= MIN_ARTICLES:
        leads |= articles
    spaced = {entry: lead for entry in entries if (lead := spaced_lead(entry))}
    if sum(entry.look.space_above >= RUN_IN_SPACE * entry.look.size for entry in spaced) > 1:
        leads = spaced | leads
    result: Stream = []
    for item in stream:
        result += split_at(item, *leads[item]) if type(item) is Entry and item in leads else [item]
    return result


def article_lead(entry: Entry) -> Lead | None:
    """The "제1조(목적)" of a law."""
    if not entry.marker or entry.marker.kind != "제1조" or entry.frame or is_contents_entry(entry.text):
        return None
    title = ARTICLE_TITLE.match(entry.text, entry.marker.end)
    if not title or not (rest := entry.text[title.end() :].lstrip()):
        return None
    return title.end(), len(entry.text) - len(rest)


def marked_lead(entry: Entry) -> Lead | None:
    """An abstract's name, or a bold or italic opening that has a section number or a bookmark."""
    if len(entry.text) < RUN_IN_LENGTH:
        return None
    if match := ABSTRACT_LEAD.match(entry.text):
        is_set_off = entry.text[match.end(1) : match.end()].strip() or styled_length(entry, 0) >= match.end(1)
        return (match.end(1), match.end()) if is_set_off else None
    if entry.look.level or (entry.marker and len(entry.marker.number) > 1):
        return styled_lead(entry)
    if entry.marker and entry.marker.kind == "1)" and (lead := styled_lead(entry)):  # the third level of an IEEE paper
        last = cut(entry.paragraph.inlines, lead[0])[0][-1]
        return lead if type(last) is Text and last.italic and entry.text[lead[0]] == ":" else None
    return None


def spaced_lead(entry: Entry) -> Lead | None:
    """A bold opening with a heading's space above it, and a new sentence after it with no stop between them."""
    first = entry.paragraph.inlines[0]
    if entry.marker or entry.look.bold or type(first) is not Text or not first.bold or entry.frame:
        return None
    if 0 < entry.look.space_above < RUN_IN_SPACE / 3 * entry.look.size or not (lead := styled_lead(entry)):
        return None
    end, start = lead
    return lead if entry.text[end:start].isspace() and could_be_title(entry.text[:end]) else None


def styled_lead(entry: Entry) -> Lead | None:
    start = entry.marker.end if entry.marker else 0
    end = len(entry.text[: styled_length(entry, start)].rstrip(" .:—–"))
    after = TITLE_END.match(entry.text, end)
    if not after or not start < end <= RUN_IN_LENGTH or " " not in entry.text[after.end() :].strip():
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
    lead = Entry(Paragraph(head, replace(entry.look, bold=bold, lines=1), entry.paragraph.box), entry.frame)
    lead.run_in, lead.in_series = True, entry.in_series
    look = replace(entry.look, level=0, role="body")
    return lead, Entry(Paragraph(drop_start(tail, start - end), look, entry.paragraph.box), entry.frame)
