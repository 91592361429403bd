"""Runs the gates that compare an output with the sound pages of a PDF."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import pairwise

from pdf_to_md.core.document import Notice
from pdf_to_md.core.geometry import Box
from pdf_to_md.verify import thresholds as limits
from pdf_to_md.verify.align import Link
from pdf_to_md.verify.comparison import Comparison
from pdf_to_md.verify.findings import Findings
from pdf_to_md.verify.letters import key_of
from pdf_to_md.verify.lint import check_length, check_line_lengths
from pdf_to_md.verify.markdown_units import Output
from pdf_to_md.verify.pdf.absences import ALT_TEXT, PICTURE_TEXT, excuse_of
from pdf_to_md.verify.pdf.pdf_cells import check_cells, repeated_headers, table_parts
from pdf_to_md.verify.pdf.pdf_marks import check_marks
from pdf_to_md.verify.pdf.pdf_order import check_order
from pdf_to_md.verify.pdf.raw_page import Piece, SourcePage
from pdf_to_md.verify.pdf.running_rows import WORD
from pdf_to_md.verify.pdf.transcript_gates import FIGURE, check_loop
from pdf_to_md.verify.text_gates import check_content, check_gaps
from pdf_to_md.verify.verdict import Verdict

LIST_NUMBER = re.compile(r"(\d{1,3})\. ")


def audit_sound_pages(
    comparison: Comparison,
    output: Output,
    pages: dict[int, SourcePage],
    transcribed: Collection[int],
    findings: Findings,
    verdict: Verdict,
) -> None:
    figures = _described_figures(comparison)
    parts = table_parts(comparison)
    headers = repeated_headers(comparison, parts)
    from_pictures: dict[int, list[str]] = defaultdict(list)
    shown = _check_hidden(comparison, pages, findings, verdict)

    def may_lack(index: int) -> str:
        piece = comparison.pieces[index]
        if index >= comparison.required:
            return excuse_of(comparison, index)
        key = comparison.source.keys[index]
        if any(piece.box.centre[1] < top and key in header for top, header in headers.get(piece.page, ())):
            return "repeated_table_header"
        inside = any(top <= piece.box.centre[1] <= bottom for top, bottom in figures.get(piece.page, ()))
        return PICTURE_TEXT if inside and len(WORD.findall(piece.text)) < limits.PROSE_WORDS else ""

    def may_add(index: int, start: int, end: int) -> bool:
        """A transcript also has the words of pictures. A converter may number a list, or keep part of a header."""
        page, letters = pages[comparison.units[index].page], comparison.output
        matched = sum(link.length for link in comparison.links[index])
        if page.number in transcribed and page.pictured and 2 * matched <= len(letters.keys[index]):
            from_pictures[page.number].append(letters.all[start:end])
            return True
        if _is_excused_text(comparison, index, start, end):
            return True
        number = LIST_NUMBER.match(letters.texts[index]) if matched and start == letters.starts[index] else None
        return not page.sound or index in shown or (number is not None and len(number[1]) == end - start)

    absent = check_content(comparison, findings, may_add, may_lack)
    verdict.left_out += [notice for notice in absent if notice.kind != ALT_TEXT]
    for page, added in from_pictures.items():
        verdict.uncompared_pages.append(page)
        check_loop(page, "".join(added), findings)
    check_gaps(comparison, findings)
    check_order(comparison, output, findings)
    check_marks(comparison, check_cells(comparison, parts, findings), findings)
    check_line_lengths(comparison, findings, lambda links: _breaks_in(comparison.pieces, links))
    _check_lengths(comparison, findings)


def _is_excused_text(comparison: Comparison, index: int, start: int, end: int) -> bool:
    """Whether unpaired letters are a part of a label, or of text in the margin, that the converter chose to keep."""
    unit, letters = comparison.units[index], comparison.output.all[start:end]
    source, is_note = comparison.source, unit.kind == "note"
    for page in range(unit.page - is_note * limits.JOINED_PAGES, unit.page + 1):
        for piece in comparison.pieces_on(page)[1]:
            in_picture = comparison.excuse(piece) in (PICTURE_TEXT, ALT_TEXT) and not letters.isdigit()
            if letters.isdigit() and (piece in comparison.alignment.shift or source.keys[piece].isdigit()):
                continue
            unused = not comparison.links[index] and source.taken.find(0, *source.starts[piece : piece + 2]) >= 0
            if (in_picture or is_note or unused) and letters in source.keys[piece]:
                return True
    return False


def _described_figures(comparison: Comparison) -> dict[int, list[tuple[float, float]]]:
    """For each description of a figure, the heights between the text before it and the text after it."""
    figures: dict[int, list[tuple[float, float]]] = defaultdict(list)
    units, links = comparison.units, comparison.links
    for index, unit in enumerate(units):
        if "[Figure:" in unit.text and FIGURE.search(unit.text):
            near = range(max(0, index - limits.ORDER_REACH), min(len(units), index + limits.ORDER_REACH))
            matched = [i for i in near if links[i] and units[i].page == unit.page]
            top = next((comparison.pieces[links[i][-1].piece].box.y0 for i in reversed(matched) if i < index), 0.0)
            below = (comparison.pieces[links[i][0].piece].box.y1 for i in matched if i > index)
            figures[unit.page].append((top, next((y for y in below if y > top), float("inf"))))
    return figures


def _check_hidden(
    comparison: Comparison, pages: dict[int, SourcePage], findings: Findings, verdict: Verdict
) -> set[int]:
    """Returns the units that are hidden text and nothing else."""
    output, shown = comparison.output, set()
    if not any(page.hidden for page in pages.values()):
        return set()
    added = defaultdict(list)
    for index, start, end in output.free_stretches(range(len(output.keys))):
        added[comparison.units[index].page].append((index, output.all[start:end]))
    for page in pages.values():
        absent = []
        for piece in page.hidden:
            key = key_of(piece.text)
            found = [
                (index, letters)
                for index, letters in added[page.number]
                if key
                and (
                    key == letters
                    or min(len(key), len(letters)) >= limits.PHRASE
                    and (key in letters or letters in key)
                )
            ]
            if found and page.sound:
                findings.count(page.number, "hidden_text", len(key), piece.text, [piece.box])
                shown |= {index for index, letters in found if letters in key and not comparison.links[index]}
            else:
                absent.append(piece.text)
        if absent:
            verdict.left_out.append(Notice("hidden_text", page.number, " ".join(absent)))
    return shown


def _breaks_in(pieces: list[Piece], links: list[Link]) -> int:
    """How many lines end well short of those on either side, and so by the author's will."""
    lines: list[Box] = []
    for link in links:
        box = pieces[link.piece].box
        if box.width < box.height and link.length < limits.WORD:
            continue  # a subscript is drawn apart from its line, and is no line itself
        if lines and lines[-1].y0 < box.centre[1] < lines[-1].y1:
            lines[-1] = lines[-1]._replace(x0=min(lines[-1].x0, box.x0), x1=max(lines[-1].x1, box.x1))
        else:
            lines.append(box)
    return sum(
        following.y0 > line.y0 and line.width < limits.SHORT_LINE * following.width and line.x1 < following.x1
        for line, following in pairwise(lines)
    )


def _check_lengths(comparison: Comparison, findings: Findings) -> None:
    """Letters count for the page that they came from, wherever the output has them."""
    source, pages = comparison.source, comparison.pages
    lost: Counter[int] = Counter()
    for piece, start, end in source.free_stretches(range(comparison.required)):
        lost[pages[piece]] += end - start
    added: Counter[int] = Counter()
    for index, start, end in comparison.output.free_stretches(range(len(comparison.units) if lost else 0)):
        added[comparison.units[index].page] += end - start
    for page, count in lost.items():
        pieces = comparison.pieces_on(page)[0]
        letters = source.starts[pieces.stop] - source.starts[pieces.start]
        if letters >= limits.LINT_LETTERS and findings.has(page, "text_lost"):
            quote = " ".join(source.originals[pieces.start : pieces.stop])
            check_length(page, letters - count + added[page], letters, quote, findings)
