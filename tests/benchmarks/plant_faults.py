"""Plants faults, one at a time, in the native readers' output and counts how many VERIFY catches.

    python -m tests.benchmarks.plant_faults FOLDER... [--each 50] [--seed 1] [--misses]

A fault goes only on a page that passed. It is caught when a page that passed then fails.
None goes in a running header or footer that the reader kept, since to drop one is no fault.
"""

import argparse
import random
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pymupdf

from pdf_to_md.errors import ConversionError
from pdf_to_md.hwp.container import open_container
from pdf_to_md.hwp.hwp_reader import read_hwp
from pdf_to_md.hwp.raw_text import scan_text
from pdf_to_md.markdown.block_writer import write_markdown
from pdf_to_md.observe.page_observation import observe_page
from pdf_to_md.pdf.engine.layout_model import regions
from pdf_to_md.pdf.page.snapshot import take_snapshot
from pdf_to_md.pdf.pdf_reader import assemble, read_page
from pdf_to_md.verify.audit import verify_hwp, verify_pdf
from pdf_to_md.verify.pdf.raw_page import pdf_source_page
from tests.benchmarks.faults import FAULTS, Sheet, letters

ASSETS = "assets"
SHORT = 5  # pages; in a longer document the reader can tell running text, and leaves it out
TRIES_PER_FAULT = 50  # a document may have no place for a kind of fault


@dataclass
class Converted:
    name: str
    format: str
    body: str
    source: list
    pictures: set[str]
    running_text: dict[int, list[str]]

    def verify(self, body):
        check = verify_pdf if self.format == "pdf" else verify_hwp
        return check(body, self.source, picture_exists=self.pictures.__contains__)


def running_text(snapshot):
    """The letters of each header and footer, as the layout model sees them, not as the verifier does."""
    boxes = [region.box for region in regions(snapshot) if region.kind in ("page-header", "page-footer")]
    return [letters("".join(s.text for s in snapshot.spans if box.holds(*s.box.centre))) for box in boxes]


def convert(name, data):
    """Only a PDF's pages with sound text are converted."""
    running = {}
    if data.startswith(b"%PDF"):
        with pymupdf.open(stream=data) as pdf:
            source, contents = [], []
            for page in pdf:
                snapshot = take_snapshot(page)
                if (signals := observe_page(snapshot)).has_sound_text:
                    source.append(pdf_source_page(snapshot, signals))
                    contents.append(read_page(snapshot))
                    if len(pdf) <= SHORT:
                        running[snapshot.number] = running_text(snapshot)
            kind, document = "pdf", assemble(contents, pdf)
    else:
        container = open_container(data)
        kind, source, document = "hwp", scan_text(container), read_hwp(container)
    written = write_markdown(document.blocks, ASSETS, {1: f"native p1-{document.page_count}"})
    return Converted(name, kind, written.text, source, {f"{ASSETS}/{picture}" for picture in written.pictures}, running)


@dataclass
class Trial:
    format: str
    fault: str
    caught: bool
    on_its_page: bool
    where: tuple


def plant(documents, each, seed):
    before = [document.verify(document.body) for document in documents]
    sheets = [
        Sheet.of(document.body, verdict.failed_pages, document.running_text)
        for document, verdict in zip(documents, before, strict=True)
    ]
    for kind in sorted({document.format for document in documents}):
        pool = [i for i, document in enumerate(documents) if document.format == kind]
        for fault in FAULTS:
            rng, planted = random.Random(f"{seed} {kind} {fault.__name__}"), 0
            for i in rng.choices(pool, k=each * TRIES_PER_FAULT):
                if not (changes := fault(sheets[i], rng)):
                    continue
                body, first, last = sheets[i].edited(changes)
                failed = set(documents[i].verify(body).failed_pages) - set(before[i].failed_pages)
                # A note or a float may be written a page after its own, and the rest of a row a page before.
                near = any(first - 1 <= page <= last + 1 for page in failed)
                edits = [(sheets[i].lines[line], new) for line, new in changes.items()]
                yield Trial(kind, fault.__name__, bool(failed), near, (documents[i].name, first, edits))
                if (planted := planted + 1) == each:
                    break


def report(trials):
    planted = Counter((trial.fault, trial.format) for trial in trials)
    caught = Counter((trial.fault, trial.format) for trial in trials if trial.caught)
    for fault in (fault.__name__ for fault in FAULTS):
        print(f"{fault:22}", *(f"{kind} {caught[fault, kind]:4}/{planted[fault, kind]:<4}" for kind in ("pdf", "hwp")))
    print(f"caught {caught.total()} of {len(trials)}: {caught.total() / max(1, len(trials)):.2%}")
    print(f"of these, named on their page or the next to it: {sum(trial.on_its_page for trial in trials)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--each", type=int, default=50, help="faults of each kind, in each format")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--misses", action="store_true", help="print each fault that was not caught")
    args = parser.parse_args()
    documents = []
    for path in sorted(path for folder in args.folders for path in folder.iterdir() if path.is_file()):
        try:
            documents.append(convert(path.name, path.read_bytes()))
        except ConversionError as error:
            print(f"skipped {path.name}: {error.code}")
    trials = list(plant(documents, args.each, args.seed))
    for trial in trials:
        if args.misses and not trial.caught:
            print("missed", trial.fault, *trial.where)
    report(trials)


if __name__ == "__main__":
    main()
