"""Takes a batch's documents through the pipeline, on as many cores as the work is worth."""

import math
import os
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from pdf_to_md.errors import ConversionError
from pdf_to_md.jobs import tasks
from pdf_to_md.jobs.batch import Batch, work_of
from pdf_to_md.jobs.pool import Pool, core_count
from pdf_to_md.output.caching import Cache
from pdf_to_md.run.outcomes import NeedsBackends, NeedsParts, Outcome, Result

BYTES_PER_WORKER = 200_000  # less than this is converted in the time that another worker takes to start
SHARE_ABOVE_SECONDS = 0.7  # where a core would be idle, a document that needs longer is shared out
CHECKPOINT_ABOVE_SECONDS = 8.0  # otherwise it goes in parts all the same, so that a stopped job resumes

Task = tuple[int, list[int]]  # a document, and the pages of one part; none for its five steps
Workers = Pool[Task, Outcome | None]  # a part that is done answers None


def run_batch(batch: Batch, seconds: float = math.inf, on_progress: Callable[[float], None] | None = None) -> None:
    """Starts no task after `seconds`. What is left then has the status `unfinished`."""
    with Workers() as pool:
        Run(batch, pool, on_progress).finish(time.monotonic() + seconds)
    batch.save()


class Run:
    def __init__(self, batch: Batch, pool: Workers, on_progress: Callable[[float], None] | None) -> None:
        self.batch, self.pool, self.on_progress = batch, pool, on_progress
        todo = batch.to_run()
        self.sizes = {i: _size(batch.results[i].source) for i in todo}
        self.total_size = sum(self.sizes.values())
        self.shares_done: dict[int, float] = {}
        self.size_done = 0.0
        # --force was given for the files as they were then, not for edits made while the job waited.
        self.forced = {i for i in todo if not batch.path or batch.results[i].status == "unfinished"}
        for i in todo:
            old = batch.results[i]
            batch.results[i] = Result(
                old.source, old.output, stands_beside=old.stands_beside, source_sha256=old.source_sha256
            )
        self.queue: deque[Task] = deque((i, []) for i in sorted(todo, key=self.sizes.__getitem__, reverse=True))
        self.cores = core_count()
        self.workers = min(self.cores, 1 + self.total_size // BYTES_PER_WORKER + len(todo) // 10)
        self.parts_left: dict[int, int] = {}
        self.caches: dict[int, Cache] = {}  # of the documents that went in parts
        self.waiting: dict[int, NeedsBackends] = {}

    def finish(self, deadline: float) -> None:
        while True:
            in_time = time.monotonic() < deadline
            while in_time and self.queue and len(self.pool.busy) < self.workers:
                self._submit(self.queue.popleft())
            if self.pool.busy:
                self._receive(*self.pool.wait(lambda task, share: self._progress(task[0], share)))
            elif in_time and self.waiting:
                from pdf_to_md.jobs.backend_runs import run_backends

                run_backends(list(self.waiting.values()), self.batch.options.password, deadline)
                self.queue.extend((i, []) for i in self.waiting)
                self.waiting = {}
            else:
                return

    def _submit(self, task: Task) -> None:
        i, pages = task
        result = self.batch.results[i]
        force = self.batch.forced_now or (self.batch.options.force and i in self.forced)
        options = replace(self.batch.options, force=force)
        source = Path(result.source), result.source_sha256, options
        if pages:
            self.pool.submit(task, partial(tasks.study_part, *source, self.caches[i], pages))
            return
        planned = Path(result.output)
        self.pool.submit(task, partial(tasks.convert_document, *source, planned, self._split_above(i)))

    def _split_above(self, i: int) -> float:
        if i in self.parts_left:
            return math.inf
        few_left = len(self.queue) + len(self.pool.busy) + 1 < self.cores
        outlasts_the_rest = self.sizes[i] * self.cores > self.total_size
        return SHARE_ABOVE_SECONDS if few_left or outlasts_the_rest else CHECKPOINT_ABOVE_SECONDS

    def _receive(self, task: Task, answer: Outcome | ConversionError | None) -> None:
        i = task[0]
        result = self.batch.results[i]
        if isinstance(answer, NeedsParts):
            result.source_sha256, self.caches[i] = answer.sha256, answer.cache
            self.parts_left[i] = len(answer.parts)
            self.queue.extendleft((i, part) for part in reversed(answer.parts))
            self.workers = self.cores
        elif isinstance(answer, NeedsBackends):
            self.waiting[i] = answer
        elif isinstance(answer, Result):
            self.batch.results[i] = replace(answer, stands_beside=answer.stands_beside or result.stands_beside)
            self._progress(i, 1.0)
        elif isinstance(answer, ConversionError) or result.error:
            if isinstance(answer, ConversionError):
                result.status, result.error = "error", answer.as_json()
            self.queue = deque(other for other in self.queue if other[0] != i)
            if result.source_sha256:
                (self.caches[i].work if i in self.caches else work_of(result)).discard_all_but_paid_work()
            self._progress(i, 1.0)
        else:
            share = self.shares_done.get(i, 0.0)
            self._progress(i, share + (1 - share) / (self.parts_left[i] + 1))
            self.parts_left[i] -= 1
            if not self.parts_left[i]:
                self.queue.appendleft((i, []))

    def _progress(self, i: int, share: float) -> None:
        self.size_done += self.sizes[i] * (share - self.shares_done.get(i, 0.0))
        self.shares_done[i] = share
        if self.on_progress:
            self.on_progress(self.size_done / self.total_size)


def _size(path: str) -> int:
    with suppress(OSError, ValueError):
        return os.stat(path).st_size + 1  # noqa: PTH116
    return 1
