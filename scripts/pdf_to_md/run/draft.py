"""A document between CONVERT and its file: which backend's blocks each page has, merged in page order."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from pdf_to_md.core.document import Block, Notice, PageBreak
from pdf_to_md.core.page_ranges import format_ranges, runs_of
from pdf_to_md.core.splice import cut_at
from pdf_to_md.markdown.block_writer import Written, write_markdown
from pdf_to_md.output.naming import assets_folder
from pdf_to_md.output.previous import body_digest
from pdf_to_md.routing import IMAGE_BACKENDS, NOTHING, Choice, plan
from pdf_to_md.sources.source import Source, Study
from pdf_to_md.verify.verdict import Verdict

CONTEXT_PAGES = 4  # as far as VERIFY looks for a running header to recur


@dataclass(frozen=True, slots=True)
class Sheet:
    """One page from a backend other than our reader."""

    backend: str
    blocks: list[Block]
    state: str = ""  # "pending" or "blocked" where the blocks are only a placeholder
    notices: list[Notice] = field(default_factory=list)


@dataclass(frozen=True)
class Draft:
    source: Source
    study: Study
    output: Path
    pages: list[int]
    choices: dict[int, Choice]
    sheets: dict[int, Sheet]  # every other page is the native reader's
    notices: list[Notice] = field(default_factory=list)
    read_crops: Callable[[list[Block]], list[Block]] = list

    def with_sheets(self, sheets: dict[int, Sheet]) -> "Draft":
        return replace(self, sheets=self.sheets | sheets) if sheets else self

    def pages_in(self, state: str) -> list[int]:
        return [page for page in self.pages if page in self.sheets and self.sheets[page].state == state]

    @cached_property
    def backends(self) -> dict[int, str]:
        """A blank page belongs to the group before it, or else to the one after."""
        own = {page: self.sheets[page].backend if page in self.sheets else "native" for page in self.pages}
        current = next((backend for backend in own.values() if backend != NOTHING), "native")
        for page, backend in own.items():
            own[page] = current = current if backend == NOTHING else backend
        return own

    @property
    def method(self) -> str:
        used = set(self.backends.values())
        return used.pop() if len(used) == 1 else "mixed"

    @cached_property
    def blocks(self) -> list[Block]:
        native = self.study.native
        if native and not self.sheets and self.pages == list(self.study.signals):
            return self.read_crops(native.blocks)
        runs = runs_of(page for page in self.pages if page not in self.sheets)
        starts = {run[0] for run in runs} | {run[-1] + 1 for run in runs}
        pieces = cut_at(native.blocks, starts) if native else {}
        pieces = {run[0]: pieces.get(run[0], []) for run in runs}
        pieces |= {page: self.sheets[page].blocks for page in self.pages if page in self.sheets}
        return self.read_crops([block for page in sorted(pieces) for block in (PageBreak(page), *pieces[page])])

    @cached_property
    def written(self) -> Written:
        groups = plan({page: Choice(backend, "") for page, backend in self.backends.items()})
        labels = {group.pages[0]: f"{group.backend} p{format_ranges(group.pages)}" for group in groups}
        return write_markdown(self.blocks, assets_folder(self.output).name, labels)

    def around(self, pages: Collection[int]) -> "Draft":
        """Just these pages and their neighbours: a quick trial for a change to a long document."""
        near = {page + step for page in pages for step in range(-CONTEXT_PAGES, CONTEXT_PAGES + 1)}
        return replace(self, pages=[page for page in self.pages if page in near])


def verify(draft: Draft) -> Verdict:
    """VERIFY reads the Markdown as it will be written, and knows nothing of the blocks.

    The study remembers each body's verdict, so a step that changed nothing costs no second check.
    """
    study, written = draft.study, draft.written
    if (digest := body_digest(written.text)) not in study.verdicts:
        placeholders = {page for page, sheet in draft.sheets.items() if sheet.state}
        pages = [page for page in draft.pages if page not in placeholders]
        transcribed = {page for page, sheet in draft.sheets.items() if sheet.backend in IMAGE_BACKENDS} - placeholders
        links = {f"{assets_folder(draft.output).name}/{name}" for name in written.pictures}
        verdict = draft.source.verify(study, written.text, pages, transcribed, links.__contains__)
        verdict.findings += [doubt for doubt in study.ocr_doubts if draft.backends.get(doubt.page) == "ocr"]
        study.verdicts[digest] = verdict
    return study.verdicts[digest]
