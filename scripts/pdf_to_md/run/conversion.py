"""CONVERT: gives each page the blocks of the backend that it was routed to."""

from dataclasses import replace
from pathlib import Path

from pdf_to_md.backends.exchange import PROGRAMS, Answer
from pdf_to_md.core.document import Notice, PageBreak, Picture, Table
from pdf_to_md.core.splice import parts_of, without_empty_pictures
from pdf_to_md.errors import ConversionError
from pdf_to_md.output.caching import Cache
from pdf_to_md.run.draft import Draft, Sheet
from pdf_to_md.run.outcomes import BackendsWanted
from pdf_to_md.run.routing import NOTHING, Choice, choose
from pdf_to_md.run.transcripts import Transcripts
from pdf_to_md.sources.source import Source, Study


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


def ask(source: Source, study: Study, cache: Cache, backends: dict[int, str]) -> dict[str, Answer]:
    """The outside backends' answers for these pages. If one has not run yet, the batch is asked to run it."""
    answers: dict[str, Answer] = {}
    unanswered: dict[str, list[int]] = {}
    for backend in PROGRAMS:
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


def sheets_of(backend: str, answer: Answer, source: Source, study: Study) -> dict[int, Sheet]:
    """Their Markdown goes through our writer, so that document text stays text whoever extracted it."""
    from pdf_to_md.markdown.foreign.parsing import read_blocks
    from pdf_to_md.markdown.foreign.source_letters import SourceLetters

    if study.file_type == "pdf":
        letters = {page: SourceLetters(study.raw_text[page].text) for page in answer.pages}
    else:
        paragraphs = (paragraph.text for paragraph in study.raw_text or [] if paragraph.role != "equation")
        letters = dict.fromkeys(answer.pages, SourceLetters("".join(paragraphs)))
    sheets = {}
    for page, text in answer.pages.items():
        blocks = read_blocks(text, page, answer.dialect, answer.pictures, letters[page])
        pictures = [part for part in parts_of(blocks) if type(part) is Picture]
        notices = source.redraw(page, pictures) if pictures else []
        sheets[page] = Sheet(backend, without_empty_pictures(blocks), notices=notices)
    return sheets
