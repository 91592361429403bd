"""A PDF as a source: each page is parsed once, for all five steps."""

from collections.abc import Callable, Collection
from functools import cached_property
from pathlib import Path

import pymupdf

from pdf_to_md.core.document import Notice, Picture
from pdf_to_md.core.limits import beat
from pdf_to_md.errors import ConversionError
from pdf_to_md.observe.page_observation import observe_page
from pdf_to_md.observe.signals import PageSignals, doc_meta
from pdf_to_md.pdf.engine.pdf_file import Damage, load_page, open_pdf
from pdf_to_md.pdf.layout.page_pictures import redraw
from pdf_to_md.pdf.page.snapshot import take_snapshot
from pdf_to_md.pdf.page_model import PageContent, Snapshot
from pdf_to_md.pdf.pdf_reader import assemble, read_page
from pdf_to_md.sources.source import PageStudy, Source, Study
from pdf_to_md.verify.audit import verify_pdf
from pdf_to_md.verify.pdf.raw_page import pdf_source_page
from pdf_to_md.verify.verdict import Finding, Verdict

THRESHOLDS_FILE = Path(__file__).parents[3] / "samples" / "thresholds.yaml"
DEFAULT_BASELINE = 300  # characters; it also serves a wheel, which has no samples


class PdfSource(Source):
    latest: Snapshot | None = None

    @cached_property
    def pdf(self) -> pymupdf.Document:
        return open_pdf(self.data, self.options.password)

    @cached_property
    def damage(self) -> Damage:
        return Damage(self.pdf)

    def pages(self) -> list[int]:
        return self.options.select(self.pdf.page_count)

    def snapshot(self, page: int) -> Snapshot:
        """The latest is kept, so that the steps of one page share one parse."""
        if not self.latest or self.latest.number != page:
            beat()
            self.latest = take_snapshot(load_page(self.pdf, page))
        return self.latest

    def observe(self, page: int) -> PageStudy:
        pymupdf.TOOLS.reset_mupdf_warnings()
        snapshot = self.snapshot(page)
        lost = self.damage.named_in(pymupdf.TOOLS.mupdf_warnings())
        signals = observe_page(snapshot)
        return PageStudy(signals, pdf_source_page(snapshot, signals), damage=lost)

    def read(self, page: int) -> PageContent:
        return read_page(self.snapshot(page))

    def gather(self, pages: list[PageStudy]) -> Study:
        beat(pages=len(pages))
        contents = [page.content for page in pages if isinstance(page.content, PageContent)]
        return Study(
            "pdf",
            self.pdf.page_count,
            {page.signals.idx: page.signals for page in pages},
            {page.signals.idx: page.choice for page in pages},
            {page.signals.idx: page.raw_page for page in pages if page.raw_page},
            None,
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
        sources = [study.raw_pages[number] for number in pages]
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
        redraw(self.snapshot(page), pictures)
        return []


def baseline_characters(pages: list[PageSignals]) -> int:
    """How much text to expect of a page that has none to compare with: the one setting that users may tune."""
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
