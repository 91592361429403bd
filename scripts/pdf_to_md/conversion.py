"""CONVERT: gives each page the blocks of the backend that it was routed to, and of the next if those fail."""

from dataclasses import replace
from pathlib import Path

from pdf_to_md.backends.answer import Answer, is_on_path
from pdf_to_md.document import Notice, PageBreak, Table
from pdf_to_md.draft import Draft, Sheet
from pdf_to_md.errors import ConversionError
from pdf_to_md.jobs.caching import Cache
from pdf_to_md.jobs.deferred import BackendsWanted
from pdf_to_md.route import NOTHING, Choice, choose
from pdf_to_md.sources.base import Source, Study
from pdf_to_md.splice import parts_of
from pdf_to_md.vision.transcripts import Transcripts

OUTSIDE_BACKENDS = ("kordoc", "opendataloader")


def convert(
    source: Source, study: Study, output: Path, transcripts: Transcripts, cache: Cache
) -> tuple[Draft, dict[int, Choice]]:
    options = source.options
    choices = {page: choose(study.file_type, signals, options) for page, signals in study.signals.items()}
    sheets = {page: transcripts.sheet(page) for page in transcripts.pages_read if page in choices}
    notices: list[Notice] = []
    wanted = {page: choice.backend for page, choice in choices.items() if page not in sheets}
    for backend, answer in _ask(source, study, cache, wanted).items():
        if not answer.error:
            sheets |= _sheets(backend, answer, study)
            if study.file_type != "pdf":
                from pdf_to_md.hwp.container import refuse_viewer_notice

                refuse_viewer_notice("\n".join(answer.pages.values()))
        elif answer.error["code"] == "backend_missing" and study.file_type == "pdf" and not options.backend:
            cache.discard(backend)  # the user may install it before the next step
            for page in answer.asked:
                choices[page] = choose("pdf", study.signals[page], replace(options, ocr=False), [backend])
                notices.append(Notice("backend_missing", page, answer.error["fix"]))
        else:
            raise ConversionError(**answer.error)
    for page, choice in choices.items():
        if choice.backend == "vision":
            sheets[page] = transcripts.sheet(page)
        elif choice.backend in ("ocr", NOTHING):
            sheets.setdefault(page, Sheet(choice.backend, study.ocr.get(page, [])))
    pages = sorted(choices.keys() | sheets.keys())
    return Draft(source, study, output, pages, sheets, notices, transcripts.with_crops_read), choices


def second_try(draft: Draft, choices: dict[int, Choice], cache: Cache) -> Draft:
    """The next backend's page is taken only if it passes, and breaks no neighbour that shared a block with ours."""
    failed = set(draft.verdict.failed_pages)
    wanted = {page: choices[page].then for page in sorted(failed & choices.keys() - draft.sheets.keys())}
    wanted = {page: backend for page, backend in wanted.items() if backend and is_on_path(backend)}
    sheets: dict[int, Sheet] = {}
    for backend, answer in _ask(draft.source, draft.study, cache, wanted).items():
        if answer.error:
            draft.notices.extend(Notice("second_try_failed", page, answer.error["message"]) for page in answer.asked)
        else:
            sheets |= _sheets(backend, answer, draft.study)
    if sheets and draft.study.file_type != "pdf":
        # Two readers need not break an HWP's pages at the same words, so it is taken whole or not at all.
        trial = replace(draft, pages=sorted(sheets), sheets=sheets)
        return draft if trial.verdict.findings else trial
    if sheets:
        no_better = draft.with_sheets(sheets).around(sheets).verdict.failed_pages
        sheets = {page: sheet for page, sheet in sheets.items() if page not in no_better}
    while sheets:
        trial = draft.with_sheets(sheets)
        failing = set(trial.verdict.failed_pages)
        broken = failing - failed
        passed = {p: s for p, s in sheets.items() if p not in failing and not broken & {p - 1, p + 1}}
        if len(passed) == len(sheets):
            return draft if broken else trial
        sheets = passed
    return draft


def mend_seams(draft: Draft, choices: dict[int, Choice]) -> Draft:
    """Our reader moves text between pages as it joins them: a repeated header goes, a float steps aside.

    Where a transcript has cut a table or left a neighbour wrong, the other pages are joined again without its page.
    """
    transcribed = (page for page, sheet in draft.sheets.items() if sheet.backend == "vision")
    replaced = {page for page in transcribed if choices[page].backend == "native"}
    if not replaced or not draft.study.native:
        return draft
    failed = set(draft.verdict.failed_pages)
    tables = (block for block in draft.study.native.blocks if type(block) is Table)
    cuts_a_table = any(type(part) is PageBreak and part.page - 1 in replaced for part in parts_of(tables))
    if not cuts_a_table and not any(replaced & {page - 1, page + 1} for page in failed - replaced):
        return draft
    native = draft.source.read([page for page in draft.pages if page not in draft.sheets])
    trial = replace(draft, study=replace(draft.study, native=native))
    return trial if set(trial.verdict.failed_pages) <= failed else draft


def _ask(source: Source, study: Study, cache: Cache, backends: dict[int, str]) -> dict[str, Answer]:
    """The outside backends' answers for these pages. If one has not run yet, the batch is asked to run it."""
    answers: dict[str, Answer] = {}
    unanswered: dict[str, list[int]] = {}
    for backend in OUTSIDE_BACKENDS:
        if pages := [page for page, name in backends.items() if name == backend]:
            answer: Answer | None = cache.load(backend)
            if answer and set(pages) <= set(answer.asked):
                answers[backend] = answer.limited_to(pages) if study.file_type == "pdf" else answer
            else:
                unanswered[backend] = pages
                cache.save(f"excerpt-{backend}", source.excerpt(pages))
    if unanswered:
        raise BackendsWanted(cache, study.file_type, unanswered)
    return answers


def _sheets(backend: str, answer: Answer, study: Study) -> dict[int, Sheet]:
    """Their Markdown goes through our writer, so that document text stays text whoever extracted it."""
    from pdf_to_md.markdown.foreign.dialects import letters_of
    from pdf_to_md.markdown.reading import read_blocks

    if study.file_type == "pdf":
        sources = {page: letters_of(study.raw_text[page].text) for page in answer.pages}
    else:
        paragraphs = (paragraph.text for paragraph in study.raw_text or [] if paragraph.role != "equation")
        sources = dict.fromkeys(answer.pages, letters_of("".join(paragraphs)))
    return {
        page: Sheet(backend, read_blocks(text, page, answer.dialect, answer.pictures, sources[page]))
        for page, text in answer.pages.items()
    }
