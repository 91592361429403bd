"""CONVERT: gives each page the blocks of the backend that it was routed to."""

from dataclasses import replace
from pathlib import Path

from pdf_to_md.backends.exchange import PROGRAMS, Answer
from pdf_to_md.core.document import Notice, Picture
from pdf_to_md.core.splice import parts_of, without_empty_pictures
from pdf_to_md.errors import ConversionError
from pdf_to_md.output.caching import Cache
from pdf_to_md.routing import NOTHING, route
from pdf_to_md.run.draft import Draft, Sheet
from pdf_to_md.run.outcomes import NeedsBackends
from pdf_to_md.run.transcripts import Transcripts
from pdf_to_md.sources.source import Source, Study


def convert(
    source: Source, study: Study, output: Path, transcripts: Transcripts, cache: Cache
) -> Draft | NeedsBackends:
    options, choices = source.options, dict(study.choices)
    sheets = {page: transcripts.sheet(page) for page in transcripts.pages_read if page in choices}
    notices: list[Notice] = []
    wanted = {page: choice.backend for page, choice in choices.items() if page not in sheets}
    if isinstance(answers := ask(source, study, cache, wanted), NeedsBackends):
        return answers
    for backend, answer in answers.items():
        if not answer.error:
            sheets |= sheets_of(backend, answer, source, study)
            if study.file_type != "pdf":
                from pdf_to_md.hwp.container import refuse_viewer_notice

                refuse_viewer_notice("\n".join(answer.pages.values()))
        elif answer.error["code"] == "backend_missing" and study.file_type == "pdf" and not options.backend:
            cache.discard(backend)  # the user may install it before the next step
            for page in answer.asked:
                choices[page] = route("pdf", study.signals[page], replace(options, ocr=False), [backend])
                notices.append(Notice("backend_missing", page, answer.error["fix"]))
        else:
            raise ConversionError(**answer.error)
    for page, choice in choices.items():
        if choice.backend == "vision":
            sheets[page] = transcripts.sheet(page)
        elif choice.backend in ("ocr", NOTHING):
            sheets.setdefault(page, Sheet(choice.backend, study.ocr.get(page, [])))
    pages = sorted(choices.keys() | sheets.keys())
    return Draft(source, study, output, pages, choices, sheets, notices, transcripts.with_crops_read)


def ask(source: Source, study: Study, cache: Cache, backends: dict[int, str]) -> dict[str, Answer] | NeedsBackends:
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
    return NeedsBackends(cache, study.file_type, unanswered) if unanswered else answers


def sheets_of(backend: str, answer: Answer, source: Source, study: Study) -> dict[int, Sheet]:
    """Their Markdown goes through our writer, so that document text stays text whoever extracted it."""
    from pdf_to_md.markdown.foreign.parsing import read_blocks
    from pdf_to_md.markdown.foreign.source_letters import SourceLetters

    if study.file_type == "pdf":
        letters = {page: SourceLetters(study.raw_pages[page].text) for page in answer.pages}
    else:
        paragraphs = (paragraph.text for paragraph in study.raw_paragraphs or [] if paragraph.role != "equation")
        letters = dict.fromkeys(answer.pages, SourceLetters("".join(paragraphs)))
    sheets = {}
    for page, text in answer.pages.items():
        blocks = read_blocks(text, page, answer.dialect, answer.pictures, letters[page])
        pictures = [part for part in parts_of(blocks) if type(part) is Picture]
        notices = source.redraw(page, pictures) if pictures else []
        sheets[page] = Sheet(backend, without_empty_pictures(blocks), notices=notices)
    return sheets
