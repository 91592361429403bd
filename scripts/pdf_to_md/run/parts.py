"""Studies a document's pages in one go where that is quick, and else in parts that survive a stopped job."""

import time
from collections.abc import Callable

from pdf_to_md.core.limits import beat
from pdf_to_md.output.caching import Cache
from pdf_to_md.run.outcomes import NeedsParts
from pdf_to_md.sources.source import PageStudy, Source, Study

SAMPLE_SECONDS = 0.1  # long enough to judge the pace of a document's pages
PART_SECONDS = 0.6  # a part outweighs the cost of opening the file again, and little is lost with it
MIN_PARTS = 4  # so that the cores finish at about the same time


def study_pages(
    source: Source, study_page: Callable[[Source, int], PageStudy], cache: Cache, split_above: float
) -> Study | NeedsParts:
    """Asks for parts where the rest would take more than `split_above` seconds."""
    selected = source.pages()
    done = {page.signals.idx: page for part in cache.load_parts() for page in part}
    todo = [number for number in selected if number not in done]
    start = time.monotonic()
    for count, number in enumerate(todo, 1):
        done[number] = study_page(source, number)
        beat(done=len(done) / len(selected))
        elapsed, rest = time.monotonic() - start, len(todo) - count
        if elapsed > SAMPLE_SECONDS and elapsed / count * rest > split_above:
            cache.save_part(todo[0], [done[number] for number in todo[:count]])
            size = max(1, min(int(PART_SECONDS * count / elapsed), -(-rest // MIN_PARTS)))
            return NeedsParts([todo[at : at + size] for at in range(count, len(todo), size)], source.sha256, cache)
    return source.gather([done[number] for number in selected])
