"""FALLBACK: puts in the pages that the agent read again after the user's yes."""

import re
from collections import Counter

from pdf_to_md.core.document import Notice
from pdf_to_md.output.previous import PAGE_COMMENT
from pdf_to_md.run.draft import Draft
from pdf_to_md.run.transcripts import Transcripts

NOT_TEXT = re.compile(r"<[^>]*>|\]\([^)]*\)|[\W_]")
# A transcript words formulas and figures in its own way, so it is set aside only when it is clearly the worse.
CLEARLY_WORSE = 0.9


def fall_back(draft: Draft, transcripts: Transcripts) -> Draft:
    """A second reading that fails too stays, unless it has lost text that the first version had."""
    readings = {page: transcripts.second_reading(page) for page in transcripts.answers.retry if page in draft.pages}
    sheets = {page: sheet for page, sheet in readings.items() if sheet and not sheet.state}
    draft.notices.extend(Notice("content_filtered", page) for page, sheet in readings.items() if sheet and sheet.state)
    trial = draft.with_sheets(sheets)
    failed_again = sheets.keys() & set(trial.verdict.failed_pages)
    if not failed_again:
        return trial
    before, after = _letters_by_page(draft), _letters_by_page(trial)
    for page in failed_again:
        if draft.study.signals[page].has_sound_text:
            source = Counter(NOT_TEXT.sub("", draft.study.raw_text[page].text))
            if (after[page] & source).total() < CLEARLY_WORSE * (before[page] & source).total():
                del sheets[page]
    return draft.with_sheets(sheets)


def _letters_by_page(draft: Draft) -> dict[int, Counter[str]]:
    parts = PAGE_COMMENT.split(draft.written.text)
    return {int(page): Counter(NOT_TEXT.sub("", text)) for page, text in zip(parts[1::2], parts[2::2], strict=True)}
