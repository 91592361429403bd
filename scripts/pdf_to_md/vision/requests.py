"""Notes in a result what the agent is to read, and what the user is yet to be asked."""

from pdf_to_md.draft import Draft
from pdf_to_md.result import Result, WantedReading
from pdf_to_md.vision.cost import tokens_to_read
from pdf_to_md.vision.crops import crop_name, unread_crops
from pdf_to_md.vision.names import page_name, retry_name
from pdf_to_md.vision.transcripts import Transcripts


def add_requests(result: Result, draft: Draft, transcripts: Transcripts, undecided: list[int]) -> None:
    """An HWP has no page images, so nothing can be asked for it."""
    options, answers, signals = draft.source.options, transcripts.answers, draft.study.signals
    if draft.study.file_type != "pdf" or options.no_vision:
        return
    crops = [
        (holds, WantedReading(name=crop_name(page, box), page=page, tokens=tokens_to_read(box.width, box.height)))
        for page, holds, box in unread_crops(draft.blocks)
    ]
    result.crops = [{"page": crop["page"], "holds": holds, "tokens": crop["tokens"]} for holds, crop in crops]

    def whole_page(name: str, page: int) -> WantedReading:
        return WantedReading(name=name, page=page, tokens=tokens_to_read(signals[page].width, signals[page].height))

    if answers.vision != "no":
        result.wanted = [whole_page(page_name(page), page) for page in draft.pages_in("pending")]
        result.needs_vision_answer = bool(result.wanted) and not answers.vision
    result.wanted += [whole_page(retry_name(page), page) for page in transcripts.retries_waiting() if page in signals]
    if options.read_crops:
        result.wanted += [crop for _, crop in crops]
    if undecided:
        result.fallback_pages = undecided
        read_already = {page for page, sheet in draft.sheets.items() if sheet.backend == "vision"} - set(undecided)
        result.all_fallback_pages = [p for p in draft.pages if p not in read_already and not signals[p].is_blank]
        result.tokens_per_page = whole_page("", undecided[0])["tokens"]
