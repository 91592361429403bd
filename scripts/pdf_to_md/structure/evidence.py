"""Weighs how much a paragraph looks and reads like a heading."""

import re
from collections import Counter
from statistics import median

from pdf_to_md.document import Look, Paragraph, Table, Text, plain_text, walk
from pdf_to_md.structure.entry import Entry, Stream
from pdf_to_md.structure.markers import DIVISIONS
from pdf_to_md.structure.wording import (
    ATTACHMENT,
    FIELD,
    SECTION_NAME,
    could_be_title,
    is_sentence,
    width_of,
)

# One strong sign and one weak one make a heading: bold and a number, or larger type and space above.
ENOUGH = 3.0
NEVER = -99.0
# Widths are in Latin letters. A heading is seldom wider than a line, and never than two and a half.
LINE_WIDTH = 80
MAX_WIDTH = 200
# With less running text than this, in characters, the text in tables shows what the body type is.
MIN_BODY_TEXT = 200
# Points for type size, by the least ratio to the body's size that earns them.
SIZE_POINTS = ((1.35, 3.5), (1.14, 2.5), (1.04, 1.0), (0.93, 0.0), (0.8, -1.0), (0.0, -2.5))
ROLE_POINTS = {"title": 2.5, "heading": 2.5, "body": -1.0, "item": -1.0, "caption": -2.0}
HEADING_STYLE = re.compile(r"제목|타이틀|heading|headline|title", re.IGNORECASE)
OTHER_STYLE = re.compile(r"[표림]\s?_?제목|캡션|목차|차례|toc|caption", re.IGNORECASE)


def is_prose(entry: Entry) -> bool:
    """Whether it shows how the document sets ordinary text."""
    if entry.look.role in ("title", "heading", "caption", "label", "margin"):
        return False
    is_bulleted = entry.marker is not None and not entry.marker.number
    return is_bulleted or width_of(entry.words) > LINE_WIDTH or is_sentence(entry.words)


def body_look(stream: Stream) -> Look:
    """The size, weight, font and colour of most of the running text."""
    entries = [item for item in stream if type(item) is Entry]
    samples = [(entry.look, len(entry.text)) for entry in entries if is_prose(entry)]
    if sum(length for _, length in samples) < MIN_BODY_TEXT:
        cells = walk([item for item in stream if type(item) is Table])
        samples = [(entry.look, len(entry.text)) for entry in entries]
        samples += [(block.look, len(plain_text(block.inlines))) for block in cells if type(block) is Paragraph]
    counts: Counter[tuple[float, bool, str, int]] = Counter()
    for look, length in samples:
        counts[round(look.size, 1), look.bold, look.font, look.color] += length
    return Look(*max(counts, key=counts.__getitem__)) if counts else Look()


def weigh_all(stream: Stream, entries: list[Entry]) -> list[float]:
    """Each entry against the text around it, since an appendix or a slide has a body type of its own."""
    body = body_look(stream)
    prose = [is_prose(entry) for entry in entries]
    before = nearest_prose(entries, prose, body)
    after = nearest_prose(entries[::-1], prose[::-1], body)[::-1]
    return [weigh(entry, body, above, below) for entry, above, below in zip(entries, before, after, strict=True)]


def nearest_prose(entries: list[Entry], prose: list[bool], body: Look) -> list[Look]:
    looks = []
    for entry, is_running_text in zip(entries, prose, strict=True):
        looks.append(body)
        if is_running_text:
            body = entry.look
    return looks


def weigh(entry: Entry, body: Look, above: Look, below: Look) -> float:
    look = entry.look
    if entry.run_in:
        return ENOUGH
    if look.role in ("contents", "label", "margin") or width_of(entry.words) > MAX_WIDTH:
        return NEVER
    if not (could_be_title(entry.words) or is_number_alone(entry)):
        return NEVER
    points = type_points(entry, body, above, below) + word_points(entry) + marker_points(entry)
    points += ROLE_POINTS.get(look.role, 0.0) + 4.0 * bool(look.level)
    if look.style:
        points += -3.0 if OTHER_STYLE.search(look.style) else 2.0 * bool(HEADING_STYLE.search(look.style))
    if entry.banner:
        points += 3.0 if entry.marker and entry.marker.number else 1.0
    elif entry.frame:
        points -= 1.0
    return points


def is_number_alone(entry: Entry) -> bool:
    return not entry.words and entry.marker is not None and entry.marker.kind in DIVISIONS


def is_italic(entry: Entry) -> bool:
    texts = [inline for inline in entry.paragraph.inlines if type(inline) is Text]
    return 2 * sum(len(text.text) for text in texts if text.italic) > len(entry.text)


def is_capitals(entry: Entry) -> bool:
    return entry.words.isupper() and sum(map(str.isupper, entry.words)) > max(4, len(entry.words) // 2)


def type_points(entry: Entry, body: Look, above: Look, below: Look) -> float:
    look = entry.look
    size = median((body.size, above.size, below.size))
    ratio = look.size / size if look.size and size else 1.0
    capitals = is_capitals(entry)
    points = next(points for least, points in SIZE_POINTS if ratio >= least)
    if capitals:  # small capitals measure less than their font's size
        points = max(points, min(points + 1.0, 0.0)) + 1.0
    if look.bold and not (body.bold and below.bold):
        points += 2.0
    elif look.font not in (body.font, below.font) or is_italic(entry):
        points += 1.0
    points += 1.0 * (look.color not in (body.color, below.color))
    return points + 0.5 * look.centred + 0.5 * (look.space_above >= look.size / 2 > 0)


def word_points(entry: Entry) -> float:
    words = entry.words
    if SECTION_NAME.match(words):
        return 2.0
    points = 1.5 if ATTACHMENT.match(words) else 0.0
    points -= 3.0 * is_sentence(words)
    points -= 1.5 * words[:1].islower()
    points -= 1.0 * (width_of(words) > LINE_WIDTH)
    points -= 0.5 * words.endswith((":", "："))
    points -= 1.5 * bool(FIELD.match(words) and not words.isascii())
    points -= 2.0 * (words[:1] in "(（" and words[-1:] in ")）" and bool(words))
    return points


def marker_points(entry: Entry) -> float:
    marker = entry.marker
    if marker is None:
        return 0.0
    if not marker.number:
        return -1.5 if entry.banner else NEVER if not entry.look.level else -1.0
    if marker.kind in DIVISIONS:
        return 3.0
    if marker.kind == "I." or len(marker.number) > 1:
        return 3.0 if entry.in_series else 2.0
    if marker.kind in ("1.", "1", "I", "A.", "一、"):
        return 1.0 + 0.5 * (entry.in_series and marker.kind == "A.")
    return 0.0 if marker.kind == "가." else -1.0
