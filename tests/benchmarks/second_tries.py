"""Which failures the next backend cures: python -m tests.benchmarks.second_tries FOLDER...

Every page that fails VERIFY goes to the backend of its language, whatever its signals. An HWP goes to kordoc whole.
"""

import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from pdf_to_md.errors import ConversionError
from pdf_to_md.jobs.backend_runs import run_backends
from pdf_to_md.options import Options
from pdf_to_md.output.caching import Cache
from pdf_to_md.output.claim import claim_output
from pdf_to_md.run.conversion import ask, convert, sheets_of
from pdf_to_md.run.draft import verify
from pdf_to_md.run.outcomes import NeedsBackends
from pdf_to_md.run.pipeline import study_page
from pdf_to_md.run.second_try import blocks_by_page, keeps_all
from pdf_to_md.run.transcripts import Transcripts
from pdf_to_md.sources.folders import search
from pdf_to_md.sources.opening import open_source


def tries(path, folder):
    """For each failed page: its number, its backend, its signals, whether it passes, and whether it keeps all."""
    with open_source(path, Options()) as source:
        claim = claim_output(source, folder / "a.md")
        cache = Cache(claim.work, "", source.secret)
        study = source.gather([study_page(source, page) for page in source.pages()])
        draft = convert(source, study, claim.output, Transcripts(claim, source.options), cache)
        if isinstance(draft, NeedsBackends):
            return
        signals = defaultdict(set)
        for finding in verify(draft).findings:
            signals[finding.page].add(finding.signal)
        wanted = {page: draft.choices[page].then if study.file_type == "pdf" else "kordoc" for page in signals}
        if isinstance(request := ask(source, study, cache, wanted), NeedsBackends):
            run_backends([request], "")
        first = blocks_by_page(draft, draft.pages)
        for backend, answer in ask(source, study, cache, wanted).items():
            sheets = {} if answer.error else sheets_of(backend, answer, source, study)
            if study.file_type == "pdf":
                failing = verify(draft.with_sheets(sheets)).failed_pages
            else:
                failing = signals if verify(replace(draft, pages=sorted(sheets), sheets=sheets)).findings else []
            for page in answer.asked:
                passes = page not in failing
                yield page, backend, signals[page], passes, passes and keeps_all(first[page], sheets[page].blocks)


def main():
    counts = defaultdict(Counter)
    for path in (path for folder in sys.argv[1:] for path in search(Path(folder))[0]):
        with tempfile.TemporaryDirectory() as folder:
            try:
                for page, backend, signals, passes, cured in tries(path, Path(folder)):
                    counts["+".join(sorted(signals)), backend].update(failed=1, passed=int(passes), cured=int(cured))
                    if passes:
                        print(f"{path.name} p{page}: {sorted(signals)} {'cured' if cured else 'passes, but loses'}")
            except ConversionError:
                continue
    print("| Signals | Backend | Failed | Passed | Cured |\n|---|---|---|---|---|")
    for (signals, backend), count in sorted(counts.items()):
        print(f"| {signals} | {backend} | {count['failed']} | {count['passed']} | {count['cured']} |")


if __name__ == "__main__":
    main()
