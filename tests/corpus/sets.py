"""The corpus's sets: where their documents are, how they are converted, and what scores them."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pymupdf

from tests.support.needs import CORPUS

SCORERS = CORPUS.parent / "eval"
CASES = CORPUS.parent / "cases"
# Their publishers forbid copies, so the corpus only lists them, in reports.tsv.
REPORTS = Path(os.environ.get("PDF_TO_MD_REPORTS", CORPUS / "reports"))


@dataclass(frozen=True)
class Measure:
    name: str
    scorer: str
    keys: Path


@dataclass(frozen=True)
class CorpusSet:
    folder: Path
    measures: tuple[Measure, ...] = ()
    anonymous: bool = False  # its PDFs lose the names of their producers, as they do in a tool that merges or splits

    def documents(self):
        return sorted(path for path in self.folder.glob("*") if path.is_file() and path.suffix != ".json")

    def prepared(self, scratch):
        """The files to convert."""
        if not self.anonymous:
            return self.documents()
        (folder := scratch / "anonymous").mkdir(exist_ok=True)
        for path in self.documents():
            pdf = pymupdf.open(path)
            pdf.set_metadata({"producer": "", "creator": ""})
            pdf.save(folder / path.name, no_new_id=True)
        return sorted(folder.iterdir())


def keys(name, scorer="score.py"):
    return Measure("keys", scorer, CORPUS / name)


def facts(name):
    return Measure(f"facts {name}", "facts.py", CORPUS / "facts" / f"{name}.jsonl")


SETS = {
    "korean": CorpusSet(CORPUS / "korean", (keys("korean"), facts("korean"))),
    "korean-anonymous": CorpusSet(CORPUS / "korean", (keys("korean"),), anonymous=True),
    "hwp": CorpusSet(CORPUS / "hwp", (keys("hwp"), facts("hwp"))),
    **{name: CorpusSet(CORPUS / name, (keys(name),)) for name in ("hwp-features", "pages", "tables", "documents")},
    "maths": CorpusSet(CORPUS / "maths", (keys("maths", "maths.py"),)),
    "everyday": CorpusSet(CORPUS / "everyday", (facts("everyday"), facts("everyday-faults"))),
    "reports": CorpusSet(REPORTS, (facts("reports"), facts("reports-faults"))),
    "wild": CorpusSet(CORPUS / "wild"),
    "cases": CorpusSet(CASES, (Measure("cases", "cases.py", CASES / "cases.json"),)),
}


def present(names):
    """Those of these sets, or of all, whose documents are on this machine."""
    if unknown := set(names) - SETS.keys():
        sys.exit(f"No such set: {', '.join(sorted(unknown))}. There are {', '.join(SETS)}.")
    for name in names or SETS:
        if SETS[name].documents():
            yield name, SETS[name]
        else:
            print(f"{name}: skipped, as {SETS[name].folder} has no documents")


def convert(checkout, documents, out):
    """With the code of that checkout. A document that gives an error has no output, which the callers see."""
    command = [sys.executable, "-P", "-m", "pdf_to_md", *documents, "-o", out, "--no-vision"]
    run = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(checkout / "scripts")}, capture_output=True)
    if not out.is_dir():
        sys.exit(f"Nothing was converted:\n{run.stderr.decode(errors='replace')}")
