"""A PDF as a source: each page is parsed once, for all five steps."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pymupdf

from pdf_to_md.core.document import Block, Document, Notice, Picture
from pdf_to_md.core.limits import beat
from pdf_to_md.errors import ConversionError
from pdf_to_md.observe.page_observation import observe_page
from pdf_to_md.observe.signals import PageSignals, doc_meta
from pdf_to_md.output.caching import Cache
from pdf_to_md.pdf.engine.pdf_file import Damage, load_page, open_pdf
from pdf_to_md.pdf.layout.page_pictures import redraw
from pdf_to_md.pdf.page.snapshot import take_snapshot
from pdf_to_md.pdf.pdf_reader import PageContent, assemble, read_page
from pdf_to_md.run.outcomes import PartsWanted
from pdf_to_md.run.routing import choose
from pdf_to_md.sources.source import Source, Study
from pdf_to_md.verify.audit import verify_pdf
from pdf_to_md.verify.pdf.raw_page import SourcePage, pdf_source_page
from pdf_to_md.verify.verdict import Finding, Verdict

SAMPLE_SECONDS = 0.1  # long enough to judge the pace of a document's pages
PART_SECONDS = 0.6  # a part outweighs the cost of opening the file again, and little is lost with it
MIN_PARTS = 4  # so that the cores finish at about the same time

THRESHOLDS_FILE = Path(__file__).parents[3] / "samples" / "thresholds.yaml"
DEFAULT_BASELINE = 300  # characters; it also serves a wheel, which has no samples


@dataclass(slots=True)
class PageStudy:
    signals: PageSignals
    raw_text: SourcePage
    damage: str = ""
    content: PageContent | None = None
    ocr: tuple[list[Block], list[Finding]] | None = None


class PdfSource(Source):
    @cached_property
    def pdf(self) -> pymupdf.Document:
        return open_pdf(self.data, self.options.password)

    @cached_property
    def damage(self) -> Damage:
        return Damage(self.pdf)

    def observe(self) -> Study:
        selected = self.options.select(self.pdf.page_count)
        return self._gather([self.study_page(number, convert=False) for number in selected])

    def study(self, cache: Cache, split_above: float) -> Study:
        selected = self.options.select(self.pdf.page_count)
        done = {page.signals.idx: page for part in cache.load_parts() for page in part}
        todo = [number for number in selected if number not in done]
        fresh: list[PageStudy] = []
        start = time.monotonic()
        for count, number in enumerate(todo, 1):
            fresh.append(self.study_page(number))
            beat(done=(len(done) + count) / len(selected))
            elapsed, rest = time.monotonic() - start, len(todo) - count
            if elapsed > SAMPLE_SECONDS and elapsed / count * rest > split_above:
                cache.save_part(todo[0], fresh)
                size = max(1, min(int(PART_SECONDS * count / elapsed), -(-rest // MIN_PARTS)))
                raise PartsWanted([todo[at : at + size] for at in range(count, len(todo), size)], self.sha256, cache)
        done.update(zip(todo, fresh, strict=True))
        return self._gather([done[number] for number in selected])

    def study_page(self, number: int, convert: bool = True) -> PageStudy:
        beat()
        pymupdf.TOOLS.reset_mupdf_warnings()
        snapshot = take_snapshot(load_page(self.pdf, number))
        lost = self.damage.named_in(pymupdf.TOOLS.mupdf_warnings())
        signals = observe_page(snapshot)
        page = PageStudy(signals, pdf_source_page(snapshot, signals), lost)
        backend = choose("pdf", signals, self.options).backend if convert else ""
        if backend == "native":
            page.content = read_page(snapshot)
        elif backend == "ocr":
            from pdf_to_md.backends.ocr import recognise

            page.ocr = recognise(snapshot)
        return page

    def read(self, pages: list[int]) -> Document | None:
        return self._gather([self.study_page(number) for number in pages]).native

    def _gather(self, pages: list[PageStudy]) -> Study:
        beat(pages=len(pages))
        contents = [page.content for page in pages if page.content]
        return Study(
            "pdf",
            self.pdf.page_count,
            {page.signals.idx: page.signals for page in pages},
            {page.signals.idx: page.raw_text for page in pages},
            assemble(contents, self.pdf, self.options.keep_running_text) if contents else None,
            {page.signals.idx: page.ocr[0] for page in pages if page.ocr},
            [doubt for page in pages if page.ocr for doubt in page.ocr[1]],
            [
                Finding(page.signals.idx, "source_damaged", 1, 0, "the file has lost part of this page", page.damage)
                for page in pages
                if page.damage
            ],
        )

    def verify(
        self, study: Study, body: str, pages: list[int], transcribed: Collection[int], exists: Callable[[str], bool]
    ) -> Verdict:
        beat(pages=len(pages))
        sources = [study.raw_text[number] for number in pages]
        baseline = baseline_characters([study.signals[number] for number in pages])
        verdict = verify_pdf(body, sources, transcribed=transcribed, picture_exists=exists, baseline=baseline)
        verdict.findings += [finding for finding in study.damage if finding.page in pages]
        return verdict

    def excerpt(self, pages: list[int]) -> bytes:
        if len(pages) == self.pdf.page_count and not (self.pdf.metadata or {}).get("encryption"):
            return self.data
        copy = open_pdf(self.data, self.options.password)
        copy.select([number - 1 for number in pages])
        return bytes(copy.tobytes(garbage=1))

    def redraw(self, page: int, pictures: list[Picture]) -> list[Notice]:
        beat()
        redraw(take_snapshot(load_page(self.pdf, page)), pictures)
        return []


def baseline_characters(pages: list[PageSignals]) -> int:
    unreadable = [page for page in pages if not page.has_sound_text]
    if not unreadable or not THRESHOLDS_FILE.is_file():
        return DEFAULT_BASELINE
    import yaml

    try:
        baselines = yaml.safe_load(THRESHOLDS_FILE.read_bytes())["baseline_per_layout"]
        return int(baselines.get(doc_meta(unreadable)["primary_layout"], DEFAULT_BASELINE))
    except (yaml.YAMLError, AttributeError, KeyError, TypeError, ValueError) as error:
        fix = f"Write it as: baseline_per_layout: {{body: {DEFAULT_BASELINE}, slide: {DEFAULT_BASELINE}}}"
        raise ConversionError("bad_thresholds", f"{THRESHOLDS_FILE} cannot be used: {error}", fix) from error
