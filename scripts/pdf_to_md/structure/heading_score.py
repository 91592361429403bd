"""Weighs, in points, how much a paragraph looks and reads like a heading."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from pdf_to_md.core.document import Block, Look, PageBreak, Paragraph, Picture, Table, Text, plain_text, walk
from pdf_to_md.language import titles
from pdf_to_md.language.captions import CREDIT, belongs_to_a_figure
from pdf_to_md.language.markers import DIVISIONS
from pdf_to_md.language.sentences import is_unfinished
from pdf_to_md.language.titles import LINE_WIDTH
from pdf_to_md.structure.entry import Entry, Stream

# One strong sign and a weak one make a heading: bold and a number, or larger type and space above.
ENOUGH = 3.0
NEVER = -99.0
# No heading is wider than two and a half lines.
MAX_WIDTH = 2.5 * LINE_WIDTH
# Smaller type, in points, labels a diagram.
MIN_SIZE = 6.5
# With less running text than this, in characters, the text in tables shows what the body type is.
MIN_BODY_TEXT = 200
MAX_CELL_SAMPLES = 500
# Type so many times the body's size is for display, and never running text.
DISPLAY_RATIO = 1.35
# A note under a figure is never so many times the body's size, whereas the title of a note to accounts may be.
NOTE_TITLE_RATIO = 1.1
# Points for size, by the least ratio to the text around it that earns them.
SIZE_POINTS = ((1.8, 4.5), (DISPLAY_RATIO, 3.5), (1.14, 2.5), (1.04, 1.0), (0.93, 0.0), (0.8, -1.0), (0.0, -2.5))
# More space above than this, in em, sets a paragraph apart.
SPACE_APART = 0.6
BLANK_LINE = 1.2
# A centred line among so many first blocks needs only a little size to be the title.
TITLE_REACH = 6
ROLE_POINTS = {"title": 2.0, "heading": 2.0, "body": -0.5, "item": -1.0, "caption": -2.0}
DECLARED_POINTS = 4.0
HEADING_STYLE = re.compile(r"제목|타이틀|heading|headline|title", re.IGNORECASE)
OTHER_STYLE = re.compile(r"[표림]\s?_?제목|캡션|목차|차례|toc|caption", re.IGNORECASE)


@dataclass(slots=True)
class Surroundings:
    body: Look
    above: Look  # of the nearest running text
    below: Look
    previous: Entry | Block | None
    next: Entry | Block | None  # page breaks do not count
    frames_are_asides: bool  # and not borders around the document's pages


def body_look(stream: Stream) -> Look:
    """The size, weight, font and colour of most of the running text."""
    entries = [item for item in stream if type(item) is Entry]
    samples = [(entry.look, len(entry.text)) for entry in entries if entry.prose]
    if sum(length for _, length in samples) < MIN_BODY_TEXT:
        cells = islice(walk([item for item in stream if type(item) is Table]), MAX_CELL_SAMPLES)
        samples = [(entry.look, len(entry.text)) for entry in entries]
        samples += [(block.look, len(plain_text(block.inlines))) for block in cells if type(block) is Paragraph]
    sizes: Counter[float] = Counter()
    faces: Counter[tuple[bool, str, int]] = Counter()
    for look, length in samples:
        sizes[round(look.size, 1)] += length
        faces[look.bold, look.font, look.color] += length
    return Look(sizes.most_common(1)[0][0], *faces.most_common(1)[0][0]) if samples else Look()


def weigh_all(stream: Stream) -> None:
    """Each entry against the text around it, since an appendix or a slide has a body type of its own."""
    body = above = below = body_look(stream)
    aboves = []
    for item in stream:
        aboves.append(above)
        if type(item) is Entry and shows_body_type(item, body):
            above = item.look
    following = None
    asides = sum([len(item.text) * (-1 if item.frame else 1) for item in stream if type(item) is Entry]) > 0
    for index in reversed(range(len(stream))):
        item = stream[index]
        if type(item) is Entry:
            previous = stream[index - 1] if index else None
            item.points = weigh(item, Surroundings(body, aboves[index], below, previous, following, asides))
            if index < TITLE_REACH and item.look.centred and item.look.size > below.size:
                item.points += 1.0
            if shows_body_type(item, body):
                below = item.look
        if type(item) is not PageBreak:
            following = item


def shows_body_type(entry: Entry, body: Look) -> bool:
    return entry.prose and (entry.look.size <= DISPLAY_RATIO * body.size or entry.width > MAX_WIDTH)


def weigh(entry: Entry, around: Surroundings) -> float:
    look = entry.look
    if entry.run_in:
        return ENOUGH
    if look.role in ("contents", "label", "margin") or entry.width > MAX_WIDTH or 0 < look.size < MIN_SIZE:
        return NEVER
    if (points := marker_points(entry)) == NEVER:
        return NEVER
    is_number_alone = not entry.words and entry.marker is not None and entry.marker.kind in DIVISIONS
    is_vouched_for = look.level and entry.heavy and not belongs_to_a_figure(entry.words)  # such as "2.1.0"
    heads_a_note = CREDIT.match(entry.words) and look.size > NOTE_TITLE_RATIO * around.body.size
    may_head = is_number_alone or is_vouched_for or heads_a_note or titles.could_be_title(entry.words)
    if not may_head or is_signature(entry, around):
        return NEVER
    emphasis = type_points(entry, around)
    points += emphasis + place_points(entry, around, emphasis) + word_points(entry, opens_passage(entry, around))
    points += ROLE_POINTS.get(look.role, 0.0) + DECLARED_POINTS * bool(look.level)
    if look.style:
        points += -3.0 if OTHER_STYLE.search(look.style) else 1.5 * bool(HEADING_STYLE.search(look.style))
    return points


def is_signature(entry: Entry, around: Surroundings) -> bool:
    """A Korean notice or cover closes with the date, and under it, in large type, who issued it."""
    if entry.marker or entry.look.level or not entry.is_east_asian():
        return False
    previous = around.previous
    is_under_date = type(previous) is Entry and bool(titles.DATE.match(previous.words))
    return bool(titles.OFFICE.search(entry.words) or (is_under_date and titles.BODY_NAME.search(entry.words)))


def type_points(entry: Entry, around: Surroundings) -> float:
    look, body, above, below = entry.look, around.body, around.above, around.below
    size = max(sorted((body.size, above.size, below.size))[1], min(below.size, look.size))
    ratio = look.size / size if look.size and size else 1.0
    points = next(points for least, points in SIZE_POINTS if ratio >= least)
    if entry.is_capitals():  # small capitals measure less than their font's size
        points = max(points, min(points + 1.0, 0.0)) + 1.0
    if entry.heavy and not (body.bold and below.bold):
        points += 2.0
    elif entry.is_italic():
        points += 1.0
    elif look.font not in (body.font, above.font, below.font):
        points += 0.5 if entry.is_east_asian() else 1.0  # Korean documents change fonts freely
    return points + 1.0 * (look.color not in (body.color, below.color))


def opens_passage(entry: Entry, around: Surroundings) -> bool:
    """Whether it is one line, in a font that no text around it has, over a paragraph of several."""
    look, following = entry.look, around.next
    if type(following) is not Entry or not following.prose or following.look.lines < 2 or look.lines > 1:
        return False
    fonts = (around.body.font, around.above.font, following.look.font)
    is_code = any(type(inline) is Text and inline.code for inline in entry.paragraph.inlines)
    return not is_code and look.font not in fonts and look.size >= following.look.size and not entry.sentence


def place_points(entry: Entry, around: Surroundings, emphasis: float) -> float:
    look, previous, following = entry.look, around.previous, around.next
    is_apart = type(previous) is not Entry or not 0 <= look.space_above < SPACE_APART * look.size
    points = 0.5 * look.centred + 0.5 * is_apart
    points += 0.5 * (entry.heavy and look.lines == 1 and look.space_above > BLANK_LINE * look.size)
    if entry.banner:
        points += 3.0 if entry.marker and entry.marker.number else 1.0
    elif entry.frame and around.frames_are_asides:  # a law in a box is quoted
        points -= 3.0 if entry.marker and entry.marker.kind in DIVISIONS else 1.0
    if look.centred and type(following) in (Table, Picture) and titles.BRACKETED.match(entry.words):
        points -= 2.0
    if following is None and type(previous) is Entry:
        points -= 2.0
    if type(following) is Entry and following.face != entry.face:
        is_stronger = emphasis >= 2.0 and following.look.size <= look.size and not following.heavy
        points += 1.5 if emphasis >= 1.5 and opens_passage(entry, around) else 0.5 * is_stronger
    if type(previous) is Entry and previous.face == entry.face and previous.prose and not entry.marker:
        points -= 1.5
    return points


def word_points(entry: Entry, opens: bool) -> float:
    words = entry.words
    if titles.SECTION_NAME.match(words):
        return 2.0
    if titles.ATTACHMENT.match(words) and not entry.marker:
        return -2.0 if entry.sentence else 1.5
    points = -1.0 * (entry.width > LINE_WIDTH) - 1.5 * (entry.width > 1.5 * LINE_WIDTH)
    if words[:1].islower():  # less so for a name from a program
        points -= 2.5 if words.replace(" ", "").isalpha() else 1.5
    if entry.sentence:
        points -= 1.0 if titles.is_title_case(words) else 3.0
    elif is_unfinished(words):
        points -= 1.0
    if entry.is_east_asian() and not opens:
        points -= 1.5 * bool(titles.FIELD.match(words))
    return points - 2.0 * bool(titles.ASIDE.match(words) and not entry.marker)


def marker_points(entry: Entry) -> float:
    marker = entry.marker
    if marker is None:
        return 0.0
    if not marker.number:
        return -2.5 if (entry.banner or entry.look.level) and not entry.sentence else NEVER
    if marker.kind in DIVISIONS:
        has_text = entry.words.startswith("(") and not entry.words.endswith(")")
        return NEVER if has_text or (entry.prose and entry.is_east_asian()) else 3.0
    if marker.is_bare:
        return 0.5
    if marker.kind == "I." or len(marker.number) > 1:
        return 2.5 if entry.in_series else 1.5
    if marker.kind in ("1.", "A.", "一、"):
        return 0.5
    return -0.5 if marker.kind == "가." else -1.5
