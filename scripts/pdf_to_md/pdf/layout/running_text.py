"""Running headers, footers and page numbers: what comes back at one place in the margin, page after page."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from pdf_to_md.core.document import Block, Paragraph, Picture, Table, plain_text, walk
from pdf_to_md.core.geometry import Box
from pdf_to_md.language.captions import is_caption_or_credit
from pdf_to_md.language.markers import ROMAN
from pdf_to_md.language.scripts import without_spaces
from pdf_to_md.pdf.layout.margin_zones import MARGIN_SHARE
from pdf_to_md.pdf.layout.reading_order import SAME_SIZE
from pdf_to_md.pdf.page_model import SLIDE_TYPE, PageContent

DRIFT = 4.0  # points by which running text may move from page to page
MIN_REPEATS = 3  # two pages may open alike by chance, unless they are nearly all there are
BODY_SHARE = 0.3  # where body text stands on this share of the pages, there is no margin
TITLE_SIZE = 1.2  # ems; larger words are a title, such as that of several slides on one subject
OUTER_TOP, OUTER_BOTTOM = 0.08, 0.1  # of the page's height: hardly any body reaches this far out
NEIGHBOURS = 4  # pages; a page number is confirmed by another one this near
LONG_RUN = 6  # pages
MAX_PIECES = 40  # of running text at one height; each chapter's name is one
LETTERHEAD = 5  # with this many running blocks, a page's margins hold the sender's details
DIGITS = re.compile(r"\d{1,6}")
END_NUMBER = re.compile(r"^\d{1,4}(?=[\s_|])|(?<=[\s_|])\d{1,4}$")
PAGE_NUMBER = re.compile(
    r"[-–—―\[(<|·•\s]*(?:page|p\.|seite|페이지|第)?\s*(?P<number>\d{1,4}|[ivx]{1,6})\s*(?:(?:/|of|von)\s*\d{1,4})?"
    r"\s*(?:쪽|페이지|page|页|頁)?[-–—―\])>|·•\s]*",
    re.IGNORECASE,
)


@dataclass(slots=True)
class _Candidate:
    page: PageContent
    block: Block
    box: Box
    text: str
    edge: str
    depth: float  # from that edge to its middle
    size: float
    apart: bool
    em: float  # the body's size
    running: bool = False

    @property
    def is_discreet(self) -> bool:
        """Whether its type or its place tells it from a first line of the body, such as "Invoice 1003"."""
        outside = self.edge != "top" or self.box.y1 < OUTER_TOP * self.page.height
        return self.size < self.em + (SAME_SIZE if outside else -SAME_SIZE)


def running_blocks(pages: Sequence[PageContent]) -> list[Block]:
    em = _prose_size(pages)
    candidates = [candidate for page in pages for candidate in _candidates(page, em)]
    _mark_page_numbers(candidates)
    _mark_repeats(candidates, pages)
    _mark_companions(candidates, len(pages))
    _mark_fused(candidates)
    _mark_logos(candidates)
    _spare_letterhead(
        [c for c in candidates if c.running and c.text and c.page.number == 1 and not PAGE_NUMBER.fullmatch(c.text)]
    )
    running = [candidate for candidate in candidates if candidate.running]
    taken = Counter(candidate.page.number for candidate in running)
    emptied = sum(0 < len(page.blocks) == taken[page.number] for page in pages)
    return [c.block for c in running] if 2 * emptied <= len(pages) else []  # else the margins are all there is to read


def _prose_size(pages: Sequence[PageContent]) -> float:
    """A page of tables or charts is mostly small print, beside which any header looks like a title."""
    lines: Counter[float] = Counter()
    for block in (block for page in pages for block in page.blocks if isinstance(block, Paragraph)):
        lines[round(block.look.size, 1)] += block.look.lines - 1
    return max(lines, key=lines.__getitem__) if lines.total() else 0.0


def mark_margins(page: PageContent) -> None:
    """What stays in a margin, for want of other pages to compare with, is still no heading and no part of the text."""
    for block in page.apart:
        if isinstance(block, Paragraph) and block.box and not block.look.role:
            look, box = block.look, block.box
            outermost = box.y1 < OUTER_TOP * page.height or box.y0 > (1 - OUTER_BOTTOM) * page.height
            in_row = any(b is not block and abs(_middle(b) - box.centre[1]) < look.size for b in page.apart)
            plain = look.size < TITLE_SIZE * page.em and (in_row or not look.bold or box.y0 > page.height / 2)
            small = look.size < page.em - SAME_SIZE and not look.bold
            if small or (outermost and plain) or (PAGE_NUMBER.fullmatch(text_of(block)) and plain):
                look.role = "margin"


def _middle(block: Block) -> float:
    return block.box.centre[1] if isinstance(block, Paragraph) and block.box else float("inf")


def _spare_letterhead(first_page: list[_Candidate]) -> None:
    """What names the document or its sender is said once, on the first page."""
    for candidate in first_page:
        if len(first_page) >= LETTERHEAD or (candidate.edge == "top" and candidate.size > candidate.em + SAME_SIZE):
            candidate.running = False


def text_of(block: Block) -> str:
    return " ".join(" ".join(plain_text(b.inlines) for b in walk([block]) if isinstance(b, Paragraph)).split())


def _candidates(page: PageContent, prose_size: float) -> Iterator[_Candidate]:
    is_slide = prose_size >= SLIDE_TYPE * page.height  # whose title may be no larger than its text
    em = page.em if is_slide else max(page.em, prose_size)
    apart, margin = set(map(id, page.apart)), MARGIN_SHARE * page.height
    for block in page.blocks:
        if not isinstance(block, Paragraph | Table | Picture) or not (box := block.box):
            continue
        x, y = box.centre
        top, bottom = (y, y) if isinstance(block, Picture) else (box.y0, box.y1)
        if any(block is side for side in page.sides):
            edge, depth = "side", min(x, page.width - x)
        elif bottom < margin:
            edge, depth = "top", y
        elif top > page.height - margin:
            edge, depth = "bottom", page.height - y
        elif block is page.blocks[-1] and isinstance(block, Paragraph) and PAGE_NUMBER.fullmatch(text_of(block)):
            edge, depth = "bottom", 0.0  # a web page in print ends each page with its number, wherever that falls
        else:
            continue
        size = max((b.look.size for b in walk([block]) if isinstance(b, Paragraph)), default=0.0)
        yield _Candidate(page, block, box, text_of(block), edge, depth, size, id(block) in apart, em)


def _by_place(candidates: Sequence[_Candidate]) -> Iterator[list[_Candidate]]:
    group: list[_Candidate] = []
    for candidate in sorted(candidates, key=lambda c: (c.edge, c.depth)):
        if group and (candidate.edge != group[0].edge or candidate.depth - group[0].depth > 2 * DRIFT):
            yield group
            group = []
        group.append(candidate)
    if group:
        yield group


def _mark_page_numbers(candidates: list[_Candidate]) -> None:
    """A number is the page's if it keeps step with the pages, alone or at one end of a line that stands apart."""
    steps: defaultdict[tuple[str, int], list[_Candidate]] = defaultdict(list)
    for candidate in candidates:
        if match := PAGE_NUMBER.fullmatch(candidate.text):
            printed = match["number"].lower()
            number = int(printed) if printed.isdecimal() else ROMAN.get(printed, 0)
            dressed = candidate.text[0] in "-–—―" and candidate.text[-1] == candidate.text[0]
            alone = candidate.apart and candidate.size < TITLE_SIZE * candidate.em
            expected = number == candidate.page.number or (printed in ROMAN and candidate.text == printed)
            candidate.running = dressed or (alone and candidate.edge == "bottom" and expected)
            steps[candidate.edge, number - candidate.page.number].append(candidate)
        elif candidate.apart and candidate.is_discreet and not is_caption_or_credit(candidate.text):
            for digits in set(END_NUMBER.findall(candidate.text)):
                steps[candidate.edge, int(digits) - candidate.page.number].append(candidate)
    for in_step in steps.values():
        if len(in_step) < LONG_RUN:  # "Annex 1" and "Annex 2" keep step too, but are not in small print
            in_step = [c for c in in_step if PAGE_NUMBER.fullmatch(c.text) or c.size < c.em - SAME_SIZE]
        for first, second in pairwise(in_step):
            near = 0 < second.page.number - first.page.number <= NEIGHBOURS
            placed = abs(first.depth - second.depth) <= DRIFT or (
                len(in_step) >= MIN_REPEATS and first.text.isdecimal()
            )
            if near and placed and not _is_footnote(first):
                first.running = second.running = True


def _is_footnote(candidate: _Candidate) -> bool:
    return isinstance(candidate.block, Paragraph) and candidate.block.look.lines > 1 and candidate.text[0].isdigit()


def _mark_repeats(candidates: list[_Candidate], pages: Sequence[PageContent]) -> None:
    alike: defaultdict[str, list[_Candidate]] = defaultdict(list)
    for candidate in candidates:
        if not isinstance(candidate.block, Picture):
            alike[_pattern(candidate.text)].append(candidate)
    least = MIN_REPEATS if len(pages) > MIN_REPEATS + 1 else 2
    groups = [
        sorted(group, key=lambda c: c.page.number)
        for same in alike.values()
        if len(same) >= least
        for group in _by_place(same)
        if _is_steady(group, least) and _numbers_agree(group, len(pages)) and not is_caption_or_credit(group[0].text)
    ]
    repeated = {id(c.block) for group in groups for c in group} | {id(c.block) for c in candidates if c.running}
    reach = _body_reach(pages, repeated)
    numbers = {(c.page.number, c.edge): c.box for c in candidates if c.running}
    for group in groups:
        first = group[0]
        if first.edge != "side" and bisect_left(reach[first.edge], first.depth) > BODY_SHARE * len(pages):
            continue
        apart, common = 2 * sum(c.apart for c in group) >= len(group), 2 * len(group) >= len(pages)
        is_title = first.size > TITLE_SIZE * first.em
        is_outermost = first.edge != "side" and first.depth < OUTER_TOP * first.page.height
        if is_title:  # a form or a slide repeats its title; an exam sheet sets it beside the page number
            is_numbered = 2 * sum(_beside_number(c, numbers) for c in group) >= len(group)
            names_document = common and is_outermost and len(group) >= MIN_REPEATS and not _is_form(group)
            running = first.page.height > first.page.width and (is_numbered or names_document)
        elif isinstance(first.block, Table):
            running = apart and common
        else:
            is_small = first.size < first.em - SAME_SIZE
            is_everywhere = common and len(group) >= MIN_REPEATS and not _is_form(group)
            running = apart or (is_small and (common or is_outermost)) or (is_everywhere and is_outermost)
        if running:
            once = isinstance(first.block, Table) or not any(
                c.is_discreet for c in group
            )  # a title or a letterhead stays where it first stands
            for candidate in group[once:]:
                candidate.running = True


def _is_form(group: list[_Candidate]) -> bool:
    """Whether the pages repeat most of their words too, so that a repeated title is each one's own."""
    first, second = ({text_of(part) for part in walk(c.page.blocks) if isinstance(part, Paragraph)} for c in group[:2])
    return 2 * len(first & second) > len(first)


def _mark_fused(candidates: list[_Candidate]) -> None:
    """On a crowded page, the pieces of a header come as one line."""
    for group in _by_place([c for c in candidates if isinstance(c.block, Paragraph) and c.block.look.lines == 1]):
        pieces = sorted({_pattern(c.text) for c in group if c.running}, key=len, reverse=True)[:MAX_PIECES]
        for candidate in (c for c in group if not c.running and _pattern(c.text) not in pieces):
            rest = _pattern(candidate.text)
            for piece in pieces:
                rest = rest.replace(piece, "", 1)
            candidate.running = not rest and any(map(str.isalpha, candidate.text))


def _pattern(text: str) -> str:
    return DIGITS.sub("#", without_spaces(text))


def _mark_logos(candidates: list[_Candidate]) -> None:
    """A picture that comes back at one place stays where it first stands. Its pixels vary with what lies behind it."""
    places: defaultdict[tuple[int, ...], list[tuple[_Candidate, Picture]]] = defaultdict(list)
    for candidate in candidates:
        if isinstance(candidate.block, Picture) and not candidate.block.replaces_text:
            places[tuple(map(round, candidate.box))].append((candidate, candidate.block))
    for place in places.values():
        by_pixels = {picture.data for _, picture in place}
        by_image = {picture.image or picture.data for _, picture in place}
        if 2 * min(len(by_pixels), len(by_image)) <= len(place):
            for candidate, _ in place[1:]:
                candidate.running = True


def _beside_number(candidate: _Candidate, numbers: dict[tuple[int, str], Box]) -> bool:
    number = numbers.get((candidate.page.number, candidate.edge))
    return number is not None and candidate.box.y0 <= number.centre[1] <= candidate.box.y1


def _is_steady(group: list[_Candidate], least: int) -> bool:
    """Running text comes on every page or every other. A heading that opens each of several reports does not."""
    numbers = sorted({c.page.number for c in group})
    return len(numbers) >= least and 2 * sum(b - a <= 2 for a, b in pairwise(numbers)) >= len(numbers)


def _numbers_agree(group: list[_Candidate], page_count: int) -> bool:
    """Each number mostly stays or counts the pages. Rows of figures that merely look alike do neither."""
    discreet = group[0].edge == "bottom" or 2 * sum(c.is_discreet for c in group) >= len(group)
    for values in zip(*(map(int, DIGITS.findall(c.text)) for c in group), strict=False):
        offsets = [value - c.page.number for value, c in zip(values, group, strict=True)]
        counts_pages = discreet and 2 * len(set(offsets)) <= len(group) and 2 * len(group) >= page_count
        if not counts_pages and 2 * len(set(values)) > len(group):
            return False
    return True


def _body_reach(pages: Sequence[PageContent], repeated: set[int]) -> dict[str, list[float]]:
    """How near the body of each page comes to the top and to the bottom, in ascending order."""
    reach: dict[str, list[float]] = {"top": [], "bottom": []}
    for page in pages:
        left_out = repeated.intersection(map(id, page.blocks)).union(map(id, page.apart))
        boxes = [b.box for b in page.blocks if isinstance(b, Paragraph | Table) and b.box and id(b) not in left_out]
        if boxes:
            reach["top"].append(min(box.y0 for box in boxes))
            reach["bottom"].append(page.height - max(box.y1 for box in boxes))
    return {edge: sorted(depths) for edge, depths in reach.items()}


def _mark_companions(candidates: list[_Candidate], page_count: int) -> None:
    """The name of a short chapter comes once or twice, but in the place and the type of the other running text."""
    for group in _by_place([c for c in candidates if c.apart and c.text and not is_caption_or_credit(c.text)]):
        running = [c for c in group if c.running]
        pages = {c.page.number for c in running}
        if len(pages) < max(2, page_count / 2):
            continue
        slots = {slot for c in running if not PAGE_NUMBER.fullmatch(c.text) for slot in _slots(c)}
        times = Counter(c.text for c in group)
        for c in group:
            fits = not slots.isdisjoint(_slots(c)) or (c.page.number in pages and times[c.text] > 1)
            if fits and c.is_discreet and c.box.height < 2 * c.size:
                c.running = True


def _slots(candidate: _Candidate) -> set[tuple[int, int, int]]:
    """Its size with its left end, its middle and its right end: one of them is fixed, whatever the words."""
    places = (candidate.box.x0, candidate.box.centre[0], candidate.box.x1)
    return {(round(candidate.size), anchor, round(x / DRIFT)) for anchor, x in enumerate(places)}
