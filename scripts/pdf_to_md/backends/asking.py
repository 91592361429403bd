"""A worker's side of an outside backend: asks for pages, and takes the answer into the document model."""

from pdf_to_md.backends.answer import PROGRAMS, Answer
from pdf_to_md.document import Picture
from pdf_to_md.draft import Sheet
from pdf_to_md.jobs.caching import Cache
from pdf_to_md.jobs.deferred import BackendsWanted
from pdf_to_md.sources.base import Source, Study
from pdf_to_md.splice import parts_of, without_empty_pictures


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
    from pdf_to_md.markdown.foreign.letters import SourceLetters
    from pdf_to_md.markdown.reading import read_blocks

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
