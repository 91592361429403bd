"""FALLBACK: puts in the pages that the agent read again after the user's yes."""

import re
from collections import Counter
from dataclasses import replace

from pdf_to_md.core.document import Notice, PageBreak, Table
from pdf_to_md.core.splice import parts_of
from pdf_to_md.markdown.comments import split_at_pages
from pdf_to_md.run.draft import Draft, verify
from pdf_to_md.run.transcripts import Transcripts
from pdf_to_md.sources.source import PageStudy

NOT_TEXT = re.compile(r"<[^>]*>|\]\([^)]*\)|[\W_]")
# A transcript words formulas and figures in its own way, so it is set aside only when it is clearly the worse.
CLEARLY_WORSE = 0.9


def fall_back(draft: Draft, transcripts: Transcripts) -> Draft:
    """A second reading that fails too stays, unless it has lost text that the first version had."""
    readings = {page: transcripts.second_reading(page) for page in transcripts.answers.retry if page in draft.pages}
    sheets = {page: sheet for page, sheet in readings.items() if sheet and not sheet.state}
    draft.notices.extend(Notice("content_filtered", page) for page, sheet in readings.items() if sheet and sheet.state)
    trial = draft.with_sheets(sheets)
    failed_again = sheets.keys() & set(verify(trial).failed_pages)
    if not failed_again:
        return _with_seams_mended(trial)
    before, after = _letters_by_page(draft), _letters_by_page(trial)
    for page in failed_again:
        if draft.study.signals[page].has_sound_text:
            source = Counter(NOT_TEXT.sub("", draft.study.raw_pages[page].text))
            if (after[page] & source).total() < CLEARLY_WORSE * (before[page] & source).total():
                del sheets[page]
    return _with_seams_mended(draft.with_sheets(sheets))


def _letters_by_page(draft: Draft) -> dict[int, Counter[str]]:
    return {page: Counter(NOT_TEXT.sub("", text)) for page, text in split_at_pages(draft.written.text)}


def _with_seams_mended(draft: Draft) -> Draft:
    """Our reader moves text between pages as it joins them: a repeated header goes, a float steps aside.

    Where a transcript has cut a table or left a neighbour wrong, the other pages are joined again without its page.
    """
    transcribed = (page for page, sheet in draft.sheets.items() if sheet.backend == "vision")
    replaced = {page for page in transcribed if draft.choices[page].backend == "native"}
    if not replaced or not draft.study.native:
        return draft
    failed = set(verify(draft).failed_pages)
    tables = (block for block in draft.study.native.blocks if type(block) is Table)
    cuts_a_table = any(type(part) is PageBreak and part.page - 1 in replaced for part in parts_of(tables))
    if not cuts_a_table and not any(replaced & {page - 1, page + 1} for page in failed - replaced):
        return draft
    ours = [page for page in draft.pages if page not in draft.sheets]
    native = draft.source.gather([PageStudy(draft.study.signals[n], content=draft.source.read(n)) for n in ours]).native
    trial = replace(draft, study=replace(draft.study, native=native))
    return trial if set(verify(trial).failed_pages) <= failed else draft
