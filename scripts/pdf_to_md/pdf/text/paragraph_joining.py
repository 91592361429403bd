"""Paragraphs made whole across columns and pages."""

from dataclasses import replace

from pdf_to_md.core.document import (
    Block,
    Heading,
    ListItem,
    Note,
    PageBreak,
    Paragraph,
    Picture,
    Table,
    Text,
    plain_text,
    walk,
)
from pdf_to_md.language.korean_spacing import HANGUL, space_odds
from pdf_to_md.language.markers import find_marker
from pdf_to_md.language.sentences import CITATION, cuts_a_date, is_sentence_end, reads_on
from pdf_to_md.language.titles import is_contents_entry
from pdf_to_md.pdf.text.column_measure import ALIGNED, PROSE_WIDTH
from pdf_to_md.pdf.text.line_wraps import TIGHT, settle_wraps
from pdf_to_md.pdf.text.paragraph_breaks import SAME_SIZE
from pdf_to_md.pdf.text.paragraphs import SetLook

HOLDERS = (Paragraph, Heading, ListItem)
FLOATING_ROLES = ("caption", "label", "margin")
UNJOINED_ROLES = ("title", "heading", "contents", *FLOATING_ROLES)
MOST_FLOATS = 12  # blocks that may stand between the two halves of a paragraph


def join_paragraphs(blocks: list[Block]) -> list[Block]:
    """Join the halves of paragraphs, and then settle every wrap. What stood between two halves follows them."""
    blocks = _joined(blocks)
    holders = []
    for block in walk(blocks):  # it enters a table only after we have been through its cells
        if isinstance(block, HOLDERS):
            holders.append(block)
        elif isinstance(block, Table):
            for cell in block.cells:
                if len(cell.blocks) > 2 and any(type(inner) is PageBreak for inner in cell.blocks):
                    cell.blocks = _joined(cell.blocks)
    settle_wraps([[inline for inline in holder.inlines if type(inline) is Text] for holder in holders])
    for holder in holders:
        if len(holder.inlines) > 1:
            holder.inlines = [inline for inline in holder.inlines if type(inline) is not Text or inline.text]
    return blocks


def _joined(blocks: list[Block]) -> list[Block]:
    result: list[Block] = []
    tail: Paragraph | None = None  # the latest piece of the paragraph that may go on
    head = 0  # where that paragraph stands in the result
    for block in blocks:
        if tail is not None and isinstance(block, Paragraph):
            between = result[head + 1 :]
            if _goes_on(tail, block, between):
                result[head:] = _join(result[head], tail, between, block)
                tail = block
                continue
        result.append(block)
        if tail is None or len(result) - head > MOST_FLOATS or not _floats(block, tail):
            tail, head = block if isinstance(block, Paragraph) else None, len(result) - 1
    return result


def _floats(block: Block, past: Paragraph) -> bool:
    if not isinstance(block, Paragraph):
        is_formula = isinstance(block, Picture) and block.holds == "formula"  # a part of its sentence
        return isinstance(block, PageBreak | Note | Picture | Table) and not is_formula
    if block.look.role in FLOATING_ROLES:
        return past.look.role not in FLOATING_ROLES
    # Small print after a sentence that is cut off is a footnote or a caption, though nothing named it so.
    smaller = block.look.size < (1 - SAME_SIZE) * past.look.size
    return smaller and past.look.open_end and past.look.lines > 1 and not is_sentence_end(plain_text(past.inlines))


def _goes_on(first: Paragraph, second: Paragraph, between: list[Block]) -> bool:
    look, next_look = first.look, second.look
    if not (isinstance(look, SetLook) and look.open_end and first.box and second.box):
        return False
    if look.role in UNJOINED_ROLES or next_look.role in UNJOINED_ROLES:
        return False
    if abs(look.size - next_look.size) > SAME_SIZE * look.size:
        return False
    before, after = plain_text(first.inlines).rstrip(), plain_text(second.inlines).lstrip()
    if not before or not after or is_contents_entry(before) or CITATION.match(after):
        return False
    turned = any(type(block) is PageBreak for block in between)
    ended = is_sentence_end(before, after)
    runs_on = not ended and reads_on(before, after)
    wide = first.box.width > PROSE_WIDTH * look.size
    if not turned and (second.box.y0 > first.box.y1 - look.size or second.box.x0 < first.box.x1 < second.box.x1):
        # Further down one column: only a picture or a change of measure can have cut a sentence.
        cut = bool(between) or second.box.y0 - first.box.y1 < look.size
        return cut and wide and runs_on and not find_marker(after)
    if (marker := find_marker(after)) and not cuts_a_date(before, after):
        ending = marker.text == "다." and HANGUL.match(before[-1]) and look.flush_end and look.wrap != " "
        return bool(ending) and not ended and space_odds(before, after) < 0
    if next_look.bold and not _ends_in_bold(first) and not after[0].islower():
        return False  # the title of the next column
    if runs_on or (wide and not ended and look.wrap == TIGHT and HANGUL.match(after) and not next_look.centred):
        return True
    if not wide or look.bold != next_look.bold or next_look.centred or look.centred:
        return False
    if any(isinstance(block, Table) for block in between) and (ended or next_look.lines == 1):
        return False
    return _is_set_as_continuation(look, next_look, ended)


def _ends_in_bold(paragraph: Paragraph) -> bool:
    return next(inline.bold for inline in reversed(paragraph.inlines) if type(inline) is Text)


def _is_set_as_continuation(look: SetLook, next_look: object, ended: bool) -> bool:
    if not isinstance(next_look, SetLook):
        return False
    tolerance = ALIGNED * look.size
    if next_look.lines > 1 and abs(next_look.indent - next_look.hang) > tolerance:
        return False
    if not ended:
        return look.flush_end or (look.lines > 1 and abs(next_look.indent - look.hang) < tolerance)
    # After a full stop, only the lack of the indent that opens other paragraphs tells.
    marks_starts = look.in_indenting_column or next_look.in_indenting_column or look.hang > look.indent + tolerance
    return (
        look.flush_end
        and marks_starts
        and abs(next_look.indent - look.hang) < tolerance
        and look.font == next_look.font
    )


def _join(whole: Block, tail: Paragraph, between: list[Block], second: Paragraph) -> list[Block]:
    assert isinstance(whole, Paragraph) and isinstance(tail.look, SetLook)
    last = next(inline for inline in reversed(whole.inlines) if type(inline) is Text)
    if last is whole.inlines[-1] and not last.script:
        whole.inlines[-1] = replace(last, text=last.text + tail.look.wrap)
    else:
        whole.inlines.append(Text(tail.look.wrap))
    whole.inlines += [block for block in between if isinstance(block, PageBreak)] + second.inlines
    whole.look.lines += second.look.lines
    whole.look.open_end = second.look.open_end
    return [whole, *(block for block in between if not isinstance(block, PageBreak))]
