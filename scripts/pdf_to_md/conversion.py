"""CONVERT: gives each page the blocks of the backend that it was routed to."""

from dataclasses import replace
from pathlib import Path

from pdf_to_md.backends.asking import ask, sheets_of
from pdf_to_md.document import Notice, PageBreak, Table
from pdf_to_md.draft import Draft, Sheet
from pdf_to_md.errors import ConversionError
from pdf_to_md.jobs.caching import Cache
from pdf_to_md.route import NOTHING, Choice, choose
from pdf_to_md.sources.base import Source, Study
from pdf_to_md.splice import parts_of
from pdf_to_md.vision.transcripts import Transcripts


def convert(
    source: Source, study: Study, output: Path, transcripts: Transcripts, cache: Cache
) -> tuple[Draft, dict[int, Choice]]:
    options = source.options
    choices = {page: choose(study.file_type, signals, options) for page, signals in study.signals.items()}
    sheets = {page: transcripts.sheet(page) for page in transcripts.pages_read if page in choices}
    notices: list[Notice] = []
    wanted = {page: choice.backend for page, choice in choices.items() if page not in sheets}
    for backend, answer in ask(source, study, cache, wanted).items():
        if not answer.error:
            sheets |= sheets_of(backend, answer, source, study)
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
