"""OBSERVE and VERIFY on their own, for observe.py and verify.py. Both run in a worker."""

import os
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from pdf_to_md.core.document import Document, Heading, ListItem, Paragraph, plain_text, walk
from pdf_to_md.core.splice import cut_at
from pdf_to_md.disk.paths import locate
from pdf_to_md.errors import ConversionError
from pdf_to_md.language.scripts import without_spaces
from pdf_to_md.markdown.comments import BLOCKED, PENDING, pages_by_backend
from pdf_to_md.observe.signals import PageSignals, doc_meta, language_of
from pdf_to_md.options import Options
from pdf_to_md.output import frontmatter
from pdf_to_md.routing import IMAGE_BACKENDS
from pdf_to_md.run.publish import describe, summarise
from pdf_to_md.sources.opening import open_source
from pdf_to_md.sources.source import Source
from pdf_to_md.verify.findings import SIGNALS


def observe_file(path: Path, options: Options) -> dict[str, Any]:
    with open_source(path, options) as source:
        study = source.gather(list(map(source.observe, source.pages())))
        pages = list(study.signals.values()) if study.file_type == "pdf" else _hwp_pages(source)
    return {
        "source": str(path),
        "source_sha256": source.sha256,
        "file_type": study.file_type,
        "pages": [{k: round(v, 3) if type(v) is float else v for k, v in asdict(page).items()} for page in pages],
        "doc_meta": doc_meta(pages),
    }


def _hwp_pages(source: Source) -> list[PageSignals]:
    document = source.read(1)
    if not isinstance(document, Document):
        return [PageSignals(1)]
    pages = []
    for number, blocks in cut_at(document.blocks, range(1, document.page_count + 1)).items():
        text = " ".join(plain_text(b.inlines) for b in walk(blocks) if isinstance(b, Paragraph | Heading | ListItem))
        pages.append(PageSignals(number, language=language_of(text), chars=len(without_spaces(text))))
    return pages


def audit_file(markdown: Path, path: Path, options: Options) -> dict[str, Any]:
    """Our own frontmatter may say which pages were chosen and which wait. Nothing else in it is believed."""
    fields, body = frontmatter.split(_read(markdown))
    options = replace(options, pages=options.pages or frontmatter.chosen_pages(fields))
    read_from_images = pages_by_backend(body, IMAGE_BACKENDS)
    pending = [page for page, text in read_from_images.items() if PENDING.fullmatch(text)]
    blocked = [page for page, text in read_from_images.items() if BLOCKED.fullmatch(text)]
    with open_source(path, options) as source:
        study = source.gather(list(map(source.observe, source.pages())))
        if study.file_type != "pdf" and options.pages:
            fix = "Verify the Markdown of the whole document."
            raise ConversionError("bad_pages", "An HWP's text has no pages, so a part cannot be verified alone.", fix)
        pages = [page for page in study.signals if page not in pending and page not in blocked]
        transcribed = {page for page in pages if page in read_from_images}
        verdict = source.verify(study, body, pages, transcribed, lambda link: _exists(markdown.parent, link))
        review = {}
        if options.review:
            from pdf_to_md.review.review_page import write_review

            review["review"] = str(write_review(source, markdown, body, verdict, pending))
    return {
        "pass": not (verdict.findings or pending or blocked),
        "failed_pages": sorted({*verdict.failed_pages, *blocked}),
        "failed_signals": verdict.failed_signals + ["content_filtered"] * bool(blocked),
        "pending_pages": pending,
        "transcribed_pages" if study.file_type == "pdf" else "unchecked_pages": verdict.uncompared_pages,
        "damages": [describe(finding) for finding in verdict.findings],
        "left_out": summarise(verdict.left_out),
        "thresholds_used": {signal: cutoff for signal, (cutoff, _) in SIGNALS.items()},
        **review,
    }


def _read(markdown: Path) -> str:
    try:
        return frontmatter.read_markdown(markdown)
    except OSError as error:
        raise ConversionError(
            "not_found", f"{markdown} cannot be read: {error.strerror}.", "Check the path."
        ) from error


def _exists(folder: Path, link: str) -> bool:
    return os.path.isfile(locate(str(folder / link)))  # noqa: PTH113 - unlike Path.is_file, it never raises
