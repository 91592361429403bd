"""VERIFY: any converter's Markdown against its source. One failed gate fails the page."""

import re
from collections.abc import Callable, Collection
from itertools import groupby
from typing import TYPE_CHECKING
from urllib.parse import unquote

from pdf_to_md.verify.comparison import Comparison
from pdf_to_md.verify.findings import Findings
from pdf_to_md.verify.hwp.hwp_audit import audit_hwp
from pdf_to_md.verify.letters import fold
from pdf_to_md.verify.lint import by_page, check_characters
from pdf_to_md.verify.markdown_units import Output, read_output
from pdf_to_md.verify.pdf.pdf_alignment import compare_pdf, sections_of
from pdf_to_md.verify.pdf.pdf_audit import audit_sound_pages
from pdf_to_md.verify.pdf.raw_page import SourcePage
from pdf_to_md.verify.pdf.transcript_gates import check_not_copied, check_transcript
from pdf_to_md.verify.verdict import Verdict

if TYPE_CHECKING:
    from pdf_to_md.hwp.raw_text import FlatText

NOT_A_FILE = re.compile(r"(?:https?:)?//|data:", re.I)


def verify_pdf(
    body: str,
    pages: list[SourcePage],
    *,
    transcribed: Collection[int] = (),
    picture_exists: Callable[[str], bool],
    baseline: int = 300,
) -> Verdict:
    """Checks just the given pages. `transcribed` names those that were read from their image."""
    findings, verdict, output = Findings(), Verdict(), read_output(body)
    numbered = {page.number: page for page in pages}
    sections = sections_of(output, pages)
    comparison = compare_pdf([section for section in sections if any(page.sound for page in section.pages)], output)
    audit_sound_pages(comparison, output, numbered, transcribed, findings, verdict)
    for section in sections:
        units = by_page(section.units)
        for sound, group in groupby(section.pages, lambda page: page.sound):
            if not sound:
                run = list(group)
                own = [unit for page in run for unit in units[page.number]]
                check_transcript(run, own, baseline, findings)
                for page in run:
                    verdict.uncompared_pages.append(page.number)
                    if page.number not in transcribed:
                        check_not_copied(page, own, findings)
    check_characters([unit for section in sections for unit in section.units], findings, _source_has(comparison))
    _check_markup(output, findings, picture_exists, transcribed, numbered)
    verdict.findings, verdict.uncompared_pages = findings.in_page_order(), sorted(set(verdict.uncompared_pages))
    return verdict


def verify_hwp(body: str, source: "list[FlatText] | None", *, picture_exists: Callable[[str], bool]) -> Verdict:
    """With no source text only the Markdown itself is checked, and its pages are listed as uncompared."""
    findings, verdict = Findings(), Verdict()
    output = read_output(body, math_apart=source is None or any(text.role == "equation" for text in source))
    for unit in output.units:
        unit.page = unit.page or 1
    if source is None:
        verdict.uncompared_pages = sorted(set(output.marked_pages)) or [1]
        if not output.units and not output.pictures:
            findings.measure(1, "reference_length_ratio", 0, "")
    comparison = None if source is None else audit_hwp(output.units, source, findings, verdict)
    check_characters(output.units, findings, _source_has(comparison))
    _check_markup(output, findings, picture_exists, (), {1, *output.marked_pages})
    verdict.findings = findings.in_page_order()
    return verdict


def _source_has(comparison: Comparison | None) -> Callable[[str], bool]:
    """Whether a long word is the source's own, or made of its lines with no space in them."""
    long_words: set[str] = set()

    def has(token: str) -> bool:
        if comparison is None:
            return False
        if not long_words:
            long_words.update(re.findall(r"[^\W\d_]{10,}", "\n".join(comparison.source.texts)), [""])
        token = fold(token)
        return any(
            token[:cut] in long_words or token[-cut:] in long_words for cut in range(len(token) // 2, len(token) + 1)
        )

    return has


def _check_markup(
    output: Output,
    findings: Findings,
    picture_exists: Callable[[str], bool],
    transcribed: Collection[int],
    pages: Collection[int],
) -> None:
    dead = [
        note
        for note in output.pictures
        if not (NOT_A_FILE.match(note[2]) or note[2] and picture_exists(unquote(note[2])))
    ]
    for signal, notes in (("dead_picture", dead), ("ragged_table", output.ragged_rows), ("", output.unclosed)):
        for page, index, text in notes:
            page = (
                page
                or (output.units[min(index, len(output.units) - 1)].page if output.units else 0)
                or min(pages, default=1)
            )
            if page in pages and (signal or page in transcribed or text == "<table>"):
                findings.count(
                    page, signal or ("transcript_cut_off" if page in transcribed else "ragged_table"), 1, text
                )
