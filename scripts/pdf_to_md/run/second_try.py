"""The next free backend, for pages that failed VERIFY."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from pdf_to_md.backends.exchange import is_on_path
from pdf_to_md.core.document import (
    Block,
    Code,
    Formula,
    Heading,
    Inline,
    ListItem,
    Math,
    NoteRef,
    Notice,
    Picture,
    Table,
    Text,
    cell_text,
    walk,
)
from pdf_to_md.core.splice import cut_at, parts_of
from pdf_to_md.language.scripts import without_spaces
from pdf_to_md.output.caching import Cache
from pdf_to_md.run.conversion import ask, sheets_of
from pdf_to_md.run.draft import Draft, Sheet, verify
from pdf_to_md.run.outcomes import NeedsBackends
from pdf_to_md.verify.verdict import Verdict

# Each try costs seconds, and other failures come back as they were or worse: see references/benchmarks.md.
CURABLE = {"kordoc": {"text_lost"}, "opendataloader": {"text_lost", "number_changed"}}
KEPT_CELLS = 0.8  # of a table's, in one table of the second try; the others may be the very ones that failed
SAME_PICTURE = 0.8  # of its area, within a picture of the second try
TAKEN = "Our reader failed verification there, so the text is from {}, which passed."

Parts = list[Block | Inline]


def second_try(draft: Draft, verdict: Verdict, cache: Cache) -> Draft | NeedsBackends:
    if isinstance(answers := ask(draft.source, draft.study, cache, _worth_trying(draft, verdict)), NeedsBackends):
        return answers
    sheets: dict[int, Sheet] = {}
    for backend, answer in answers.items():
        if answer.error:  # its message may hold a path or the document's words, and notices are stored
            reason = f"{backend}: {answer.error['code']}. {answer.error['fix']}"
            draft.notices.extend(Notice("second_try_failed", page, reason) for page in answer.asked)
        else:
            sheets |= sheets_of(backend, answer, draft.source, draft.study)
    if not sheets:
        return draft
    best = _with_cured_pages(draft, sheets) if draft.study.file_type == "pdf" else _whole_or_not(draft, sheets)
    taken = [page for page, sheet in sheets.items() if best.sheets.get(page) is sheet]
    best.notices.extend(Notice("second_try", page, TAKEN.format(sheets[page].backend)) for page in taken)
    return best


def _worth_trying(draft: Draft, verdict: Verdict) -> dict[int, str]:
    findings, choices = verdict.findings, draft.choices
    backends = {f.page: choices[f.page].then for f in findings if f.page in choices and f.page not in draft.sheets}
    incurable = {f.page for f in findings if f.signal not in CURABLE.get(backends.get(f.page, ""), ())}
    is_hwp = bool(findings) and draft.study.file_type != "pdf"
    # kordoc puts an HWP's notes into their sentences. Its pictures have no place by which to tell that none is lost.
    if is_hwp and (incurable or any(isinstance(part, NoteRef | Picture) for part in parts_of(draft.blocks))):
        return {}
    return {
        page: backend for page, backend in sorted(backends.items()) if page not in incurable and is_on_path(backend)
    }


def _whole_or_not(draft: Draft, sheets: dict[int, Sheet]) -> Draft:
    """Two readers need not break an HWP's pages at the same words."""
    trial = replace(draft, pages=sorted(sheets), sheets=sheets)
    return trial if keeps_all(draft.blocks, trial.blocks) and not verify(trial).findings else draft


def _with_cured_pages(draft: Draft, sheets: dict[int, Sheet]) -> Draft:
    """A page is taken only if it keeps all that ours had, passes, and breaks no neighbour that shared a block."""
    failed, first = set(verify(draft).failed_pages), blocks_by_page(draft, sheets)
    sheets = {page: sheet for page, sheet in sheets.items() if keeps_all(first[page], sheet.blocks)}
    if sheets:
        no_better = verify(draft.with_sheets(sheets).around(sheets)).failed_pages
        sheets = {page: sheet for page, sheet in sheets.items() if page not in no_better}
    while sheets:
        trial = draft.with_sheets(sheets)
        failing = set(verify(trial).failed_pages)
        broken = failing - failed
        passed = {p: s for p, s in sheets.items() if p not in failing and not broken & {p - 1, p + 1}}
        if len(passed) == len(sheets):
            return draft if broken else trial
        sheets = passed
    return draft


def blocks_by_page(draft: Draft, pages: Collection[int]) -> dict[int, list[Block]]:
    return cut_at(draft.blocks, {*pages, *(page + 1 for page in pages)})


def keeps_all(first: list[Block], second: list[Block]) -> bool:
    """VERIFY passes a table that has become prose, and a² that has become a2, as they have the same letters."""
    ours, theirs = _parts(first), _parts(second)
    forms = [Counter(filter(None, map(_form, parts))) for parts in (ours, theirs)]
    return forms[0] <= forms[1] and _has_same_tables(ours, theirs) and _has_every_picture(ours, theirs)


def _parts(blocks: list[Block]) -> Parts:
    return [*parts_of(blocks), *(block for block in walk(blocks) if isinstance(block, Heading | ListItem))]


def _has_same_tables(ours: Parts, theirs: Parts) -> bool:
    """One more is no gain: the backends draw tables round prose, and take headings into them."""
    first, second = ([_cells(part) for part in parts if type(part) is Table] for parts in (ours, theirs))
    return len(first) == len(second) and all(
        (cells & other).total() >= KEPT_CELLS * cells.total() for cells, other in zip(first, second, strict=True)
    )


def _has_every_picture(ours: Parts, theirs: Parts) -> bool:
    first, second = ([part.box for part in parts if type(part) is Picture and part.box] for parts in (ours, theirs))
    return all(any(box.overlap(other) >= SAME_PICTURE * box.area for other in second) for box in first)


def _cells(table: Table) -> Counter[str]:
    return Counter(filter(None, (without_spaces(cell_text(cell)) for cell in table.cells)))


def _form(part: Block | Inline) -> tuple[str, str] | None:
    """What a part says by its form, and not by its letters alone."""
    if type(part) is Text and part.script and part.text.strip():
        return part.script, without_spaces(part.text)
    if type(part) is NoteRef:
        return "sup", without_spaces(part.mark)
    if isinstance(part, Math | Formula):
        return "formula", without_spaces(part.latex)
    return (type(part).__name__, "") if isinstance(part, Heading | ListItem | Code) else None
