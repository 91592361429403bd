"""Worker processes. They are started the same way on every system, and ask no main guard of a caller."""

import atexit
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any, Generic, Self, TypeVar, cast

from pdf_to_md.core.limits import MAX_MEMORY_BYTES, TIME_LIMIT_VARIABLE
from pdf_to_md.errors import OUR_FAULT, TRY_A_FRESH_COPY, ConversionError

START = "import sys; sys.path[:] = sys.argv[1:]; from pdf_to_md.jobs.worker import serve; serve()"
MEMORY_CHECK_SECONDS = 0.25
UNWATCHED_SECONDS = 1.0  # a task cannot reach the memory limit sooner, so short ones never load psutil
STOP_SECONDS = 1.0
TIMER_SLACK = 0.9  # we hear of a beat a little after the worker's timer starts
# One process a core is all the parallelism that helps.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OMP_THREAD_LIMIT": "1", "OPENBLAS_NUM_THREADS": "1"}
# Container images switch the bytecode cache off, and a clone would then compile all its modules on every run.
KEEP_BYTECODE = {"PYTHONDONTWRITEBYTECODE": ""}

Event = tuple["Worker", str, Any]
Tag = TypeVar("Tag")
T = TypeVar("T")


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", START, *filter(None, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | ONE_THREAD | KEEP_BYTECODE,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self.pid = self.process.pid  # until it tells its own: on Windows, a virtual environment starts a launcher
        self.owner = os.getpid()
        self.events: SimpleQueue[Event] = SimpleQueue()
        self.started = self.deadline = 0.0
        self.killed_for: ConversionError | None = None
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        with cast(IO[bytes], self.process.stdout) as answers, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                kind, value = pickle.load(answers)
                if kind == "beat":
                    self.pid, seconds, value = value
                    self.deadline = time.monotonic() + seconds * TIMER_SLACK
                self.events.put((self, kind, value))
        self.process.wait()
        self.events.put((self, "ended", None))

    def call(self, events: SimpleQueue[Event], call: Callable[[], object]) -> None:
        self.events, self.started, self.deadline = events, time.monotonic(), float("inf")
        calls = cast(IO[bytes], self.process.stdin)
        try:
            calls.write(pickle.dumps(call))
            calls.flush()
        except OSError:
            events.put((self, "ended", None))

    def cause_of_death(self) -> ConversionError:
        if time.monotonic() >= self.deadline:
            fix = f"{TRY_A_FRESH_COPY} On a very slow PC, set {TIME_LIMIT_VARIABLE} to more seconds."
            return ConversionError("timeout", "Reading the file made no progress within the time limit.", fix)
        message = f"pdf-to-md's reader crashed (exit status {self.process.returncode})."
        return self.killed_for or ConversionError("crashed", message, OUR_FAULT)

    def check_memory(self) -> None:
        import psutil

        with suppress(psutil.Error):
            if (process := psutil.Process(self.pid)).memory_info().rss > MAX_MEMORY_BYTES:
                message = f"The file needs more than {MAX_MEMORY_BYTES >> 30} GB of memory, which is the limit."
                self.killed_for = ConversionError("too_large", message, "Convert it in parts, with --pages.")
                process.kill()

    def dismiss(self) -> None:
        with suppress(OSError):
            cast(IO[bytes], self.process.stdin).close()

    def stop(self) -> None:
        self.dismiss()
        self.process.terminate()
        try:
            self.process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()


# One idle worker outlives its pool, so that a program which converts file after file starts it once.
spare: list[Worker] = []


@atexit.register
def dismiss_spare() -> None:
    while spare:
        if (worker := spare.pop()).owner == os.getpid():
            worker.dismiss()
            worker.process.kill()  # it is idle, and a forked child of ours may be holding its input open
            worker.process.wait()


def _take_worker() -> Worker:
    with suppress(IndexError):
        if (worker := spare.pop()).owner == os.getpid() and worker.process.poll() is None:
            return worker
    return Worker()


class Pool(Generic[Tag, T]):
    """Starts a worker only when there is a call for it."""

    def __init__(self) -> None:
        self.events: SimpleQueue[Event] = SimpleQueue()
        self.idle: list[Worker] = []
        self.busy: dict[Worker, Tag] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self.busy:
            worker.stop()
        if self.idle and not spare:
            spare.append(self.idle.pop())
        for worker in self.idle:
            worker.dismiss()

    def submit(self, tag: Tag, call: Callable[[], T]) -> None:
        worker = self.idle.pop() if self.idle else _take_worker()
        self.busy[worker] = tag
        worker.call(self.events, call)

    def wait(self, on_progress: Callable[[Tag, float], None] = lambda *_: None) -> tuple[Tag, T | ConversionError]:
        """The tag and the answer of the next call to end. An error is an answer too."""
        checked = time.monotonic()
        while True:
            if (now := time.monotonic()) - checked >= MEMORY_CHECK_SECONDS:
                checked = now
                for worker in self.busy:
                    if now - worker.started > UNWATCHED_SECONDS:
                        worker.check_memory()
            try:
                worker, kind, value = self.events.get(timeout=MEMORY_CHECK_SECONDS)
            except Empty:
                continue
            if worker not in self.busy:
                self.idle = [other for other in self.idle if other is not worker]
            elif kind == "answer":
                self.idle.append(worker)
                return self.busy.pop(worker), value
            elif kind == "ended":
                worker.dismiss()
                return self.busy.pop(worker), worker.cause_of_death()
            elif value is not None:
                on_progress(self.busy[worker], value)


def call_isolated(call: Callable[[], T]) -> T:
    """One call in a worker, under the limits on time and memory."""
    with Pool[None, T]() as pool:
        pool.submit(None, call)
        _, answer = pool.wait()
    if isinstance(answer, ConversionError):
        raise answer
    return answer
