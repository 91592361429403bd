"""The last step: states what is true of a draft, in its frontmatter and in its result."""

from collections import defaultdict
from dataclasses import asdict, fields, replace
from datetime import date
from typing import Any

from pdf_to_md.core.document import Notice
from pdf_to_md.core.page_ranges import format_ranges
from pdf_to_md.disk.paths import nfc
from pdf_to_md.output.claim import Claim
from pdf_to_md.output.readings import (
    WantedReading,
    crop_name,
    page_name,
    page_of,
    readings_in,
    retry_name,
    tokens_to_read,
)
from pdf_to_md.output.writing import write_output
from pdf_to_md.run.draft import Draft
from pdf_to_md.run.outcomes import Result
from pdf_to_md.run.transcripts import Transcripts, unread_crops
from pdf_to_md.sources.source import Source
from pdf_to_md.verify.verdict import Finding, Verdict

QUOTE_CHARACTERS = 120  # enough to find the place
FINDINGS_KEPT = 200  # a job's file holds them; verify.py gives all
# The agent must not be shown what a reader cannot see: it may have been put there for the agent.
QUOTABLE_NOTICES = ("backend_missing", "layout_model_missing", "second_try", "second_try_failed", "unknown_symbol")
CROP_KEYS = ("page", "holds", "tokens")  # the frontmatter has just the values, in this order


def publish(draft: Draft, verdict: Verdict, transcripts: Transcripts, claim: Claim) -> Result:
    source, study, answers = draft.source, draft.study, transcripts.answers
    page_count = study.page_count if study.file_type == "pdf" else draft.pages[-1]
    if (chosen := source.options.select(page_count)) != draft.pages:  # an HWP's raw text has no pages to choose from
        draft, verdict = replace(draft, pages=chosen), verdict.of_pages(set(chosen))
    result = Result(str(source.path), str(draft.output), pages=page_count, method=draft.method)
    result.file_type, result.source_sha256 = study.file_type, source.sha256
    result.selected_pages = draft.pages if len(draft.pages) < page_count and source.options.pages else []
    result.stands_beside = str(claim.stands_beside or "")
    retrying = transcripts.retries_waiting()
    failed = [page for page in verdict.failed_pages if page not in retrying]
    result.pending_pages = sorted({*draft.pages_in("pending"), *retrying})
    result.blocked_pages = draft.pages_in("blocked")
    result.failed_pages = sorted({*failed, *result.blocked_pages})
    findings = [finding for finding in verdict.findings if finding.page not in retrying]
    result.failed_signals = Verdict(findings).failed_signals + ["content_filtered"] * bool(result.blocked_pages)
    result.findings = [describe(finding) | {"backend": draft.backends.get(finding.page)} for finding in findings]
    del result.findings[FINDINGS_KEPT:]
    layered = {page for page, signals in study.signals.items() if signals.ocr_layer}
    result.ocr_pages = [p for p, by in draft.backends.items() if by == "ocr" or (p in layered and by != "vision")]
    uncompared = sorted(verdict.uncompared_pages)
    result.transcribed_pages, result.unchecked_pages = (
        (uncompared, []) if study.file_type == "pdf" else ([], uncompared)
    )
    result.notices = summarise(_notices(draft, verdict))
    undecided = [page for page in failed if page not in answers.closed]
    result.status = _status(undecided, result)
    add_requests(result, draft, transcripts, undecided)

    previous = claim.previous
    is_same = previous.satisfies(source.options) and previous.body == draft.written.text
    is_same = is_same and previous.fields["status"] == result.status
    head = asdict(result) | {"source": nfc(source.path.name), "source_path_sha256": claim.source_path_sha256}
    head["converted"] = previous.fields.get("converted") if is_same else date.today()
    head["options"] = source.options.shaping()
    head["crops"] = [[crop[key] for key in CROP_KEYS] for crop in result.crops]
    if study.native and study.native.paged_by_section:
        head["page_numbers"] = "sections"
    if len(undecided) < len(failed):
        flag = "lint_fail" if answers.kept_as == "kept_by_user" else "vision_fallback_also_failed"
        head |= {flag: True, answers.kept_as: answers.date}
        result.kept_by_user = head["kept_by_user"]
    pictures_written = write_output(claim, head, draft.written, force=source.options.force)
    result.skipped = is_same and not pictures_written
    if source.options.review:
        from pdf_to_md.review.review_page import write_review

        result.review = str(write_review(source, draft.output, draft.written.text, verdict, result.pending_pages))
    return result


def unchanged(source: Source, claim: Claim) -> Result:
    """The result of the run that wrote the output."""
    head, options = claim.previous.fields, source.options
    recorded = {field.name: head[field.name] for field in fields(Result) if field.name in head}
    recorded.update(source=str(source.path), output=str(claim.output), file_type=source.file_type, skipped=True)
    result = Result(**recorded)
    result.crops = [dict(zip(CROP_KEYS, crop, strict=True)) for crop in head.get("crops", []) if not options.no_vision]
    pages = sorted(claim.previous.pages())
    result.selected_pages = pages if len(pages) != result.pages else []
    return result


def _status(undecided: list[int], result: Result) -> str:
    if undecided:
        return "verify_failed"
    if result.pending_pages:
        return "pending_vision"
    return "kept" if result.failed_pages else "verified"


def describe(finding: Finding) -> dict[str, Any]:
    return {
        "page": finding.page,
        "signal": finding.signal,
        "value": round(finding.value, 3),
        "cutoff": finding.cutoff,
        "damage": finding.damage,
        "quote": finding.quote[:QUOTE_CHARACTERS],
    }


def _notices(draft: Draft, verdict: Verdict) -> list[Notice]:
    """The verifier's account of what is left out stands where it has one, for it holds for every backend."""
    accounted = {(notice.kind, notice.page) for notice in verdict.left_out}
    ours = {page for page in draft.pages if page not in draft.sheets}
    readers = draft.study.native.notices if draft.study.native else []
    readers = [notice for notice in readers if notice.page in ours and (notice.kind, notice.page) not in accounted]
    crops = [Notice("crop_read", page_of(name)) for name in readings_in(draft.written.text)]
    others = [notice for page in draft.pages if page in draft.sheets for notice in draft.sheets[page].notices]
    return [*draft.notices, *verdict.left_out, *readers, *others, *crops]


def summarise(notices: list[Notice]) -> dict[str, dict[str, Any]]:
    by_kind: dict[str, list[Notice]] = defaultdict(list)
    for notice in notices:
        by_kind[notice.kind].append(notice)
    return {
        kind: {"count": len(group), "pages": format_ranges({notice.page for notice in group})}
        | ({"detail": group[0].text[: 2 * QUOTE_CHARACTERS]} if kind in QUOTABLE_NOTICES else {})
        for kind, group in by_kind.items()
    }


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
