"""Runs each outside backend once, for all the documents of a batch that wait for it."""

import math
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from pdf_to_md.backends import kordoc, opendataloader
from pdf_to_md.backends.exchange import Answer, Excerpt, Start
from pdf_to_md.core.limits import seconds_allowed
from pdf_to_md.errors import ConversionError
from pdf_to_md.run.outcomes import NeedsBackends

Backend = Callable[[list[Excerpt], str, float], Start]
BACKENDS: dict[str, Backend] = {"kordoc": kordoc.run, "opendataloader": opendataloader.run}
FILES_PER_START = 500  # their names must fit the 8,191 characters of a Windows command line
GRACE_SECONDS = 50  # past the deadline; the agent's command then still ends within its two minutes
FRUITLESS_STARTS = 2  # one may be a bad file; two in a row are a bad backend


def run_backends(requests: list[NeedsBackends], password: str, deadline: float = math.inf) -> None:
    """Leaves an answer, or the error that stands for one, in each work folder that it reaches by the deadline."""
    for name, backend in BACKENDS.items():
        waiting = [request for request in requests if name in request.pages]
        for at in range(0, len(waiting), FILES_PER_START):
            if time.monotonic() < deadline:
                _run(name, backend, waiting[at : at + FILES_PER_START], password, deadline)


def _run(name: str, backend: Backend, requests: list[NeedsBackends], password: str, deadline: float) -> None:
    # Excerpts are decrypted, so they stay in a work folder, which the next run clears if this one is killed.
    scratch = Path(tempfile.mkdtemp(prefix="scratch-", dir=requests[0].cache.work.create()))
    try:
        excerpts: list[tuple[NeedsBackends, Excerpt]] = []
        for number, request in enumerate(requests):
            path = scratch / f"{number}.{'pdf' if request.file_type == 'pdf' else 'hwp'}"
            if (data := request.cache.load(f"excerpt-{name}")) is not None:  # else another run has taken it
                request.cache.discard(f"excerpt-{name}")
                path.write_bytes(data)
                excerpts.append((request, Excerpt(path, request.pages[name])))
        password = password if any(request.file_type != "pdf" for request in requests) else ""
        answers = _answers(backend, [excerpt for _, excerpt in excerpts], password, deadline)
        for request, excerpt in excerpts:
            if excerpt.path in answers and excerpt.path.exists():
                request.cache.save(name, answers[excerpt.path])
    except FileNotFoundError:
        # If another run has finished a document and cleared its folder, those that still wait will ask again.
        if scratch.is_dir():
            raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _answers(backend: Backend, excerpts: list[Excerpt], password: str, deadline: float) -> dict[Path, Answer]:
    """A backend works in order, so the first file with no answer is the one that stopped it. It goes on after it."""
    answers: dict[Path, Answer] = {}
    fruitless = 0
    while excerpts:
        started, allowed = time.monotonic(), seconds_allowed(sum(len(excerpt.pages) for excerpt in excerpts))
        for_the_first, left = seconds_allowed(len(excerpts[0].pages)), deadline + GRACE_SECONDS - started
        # Early in a command, the first file gets all its time: a later command could give it no more.
        seconds = min(allowed, max(left, for_the_first) if left >= seconds_allowed() else left)
        try:
            outcome = backend(excerpts, password, seconds)
        except ConversionError as error:
            outcome, fruitless = Start({}, error), FRUITLESS_STARTS
        answers |= outcome.answers
        cut_short = seconds < (allowed if outcome.answers else for_the_first)
        if cut_short and time.monotonic() - started >= seconds:
            break
        fruitless = 0 if outcome.answers else fruitless + 1
        excerpts = [excerpt for excerpt in excerpts if excerpt.path not in answers]
        blamed = len(excerpts) if fruitless >= FRUITLESS_STARTS else 1
        cause = outcome.stopped_by
        answers |= {excerpt.path: Answer(excerpt.pages, error=cause.as_json()) for excerpt in excerpts[:blamed]}
        excerpts = excerpts[blamed:] if time.monotonic() < deadline else []
    return answers
