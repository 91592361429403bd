"""A job: the documents of one command, and the file from which the later steps take it up."""

import os
import zlib
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from pdf_to_md.errors import ConversionError
from pdf_to_md.jobs.work import STATE_FOLDER, WorkFolder, read_state, write_state
from pdf_to_md.options import Options
from pdf_to_md.output.atomic import delete, remove_if_empty
from pdf_to_md.result import Result

JOB_FILES = "job-*.json"
STATUS_ORDER = ("unfinished", "verify_failed", "pending_vision", "error", "kept", "verified")


def work_of(result: Result) -> WorkFolder:
    return WorkFolder.of(Path(result.output), result.source_sha256)


@dataclass(slots=True)
class Batch:
    options: Options
    results: list[Result]
    passed_over: list[str] = field(default_factory=list)  # what its folders hold besides documents
    show: bool = False  # open the result when the job ends
    path: Path | None = None
    parts: list[list[tuple[int, str]]] = field(default_factory=list)  # for each subagent: (document, reading name)
    locked: bool = False  # it was started with a password, which is never stored
    forced_now: bool = False  # --force was given to this step, and holds for no later one

    @property
    def status(self) -> str:
        return min((result.status for result in self.results), key=STATUS_ORDER.index)

    @classmethod
    def load(cls, path: Path, password: str = "") -> "Batch":
        if not path.match(JOB_FILES) or not os.path.isfile(path):  # noqa: PTH113 - it never raises
            fix = "Run convert.py on the document again: it resumes, or says that all is done."
            fix += " For a yes after a no, add --ask-again."
            raise ConversionError("no_job", f"There is no unfinished job at {path}.", fix)
        state = read_state(path)
        options = Options(**state["options"], password=password)
        results = [Result(**result) for result in state["results"]]
        return cls(options, results, state.get("passed_over", []), state["show"], path, state["parts"], state["locked"])

    def save(self) -> None:
        """Writes the job's file while there is a step to take, and removes it after the last."""
        unfinished = [result for result in self.results if result.is_open or self.can_resume(result)]
        if not unfinished:
            if self.path:
                self._remove()
            self._sweep()
            return
        files = "\n".join(result.source + result.output for result in self.results).encode(errors="replace")
        name = f"job-{zlib.crc32(files):08x}.json"
        self.path = self.path or Path(unfinished[0].output).parent / STATE_FOLDER / name
        options = asdict(replace(self.options, force=self.options.force and self.status == "unfinished"))
        del options["password"]
        state = {"options": options, "passed_over": self.passed_over, "show": self.show, "parts": self.parts}
        state |= {"locked": self.locked or bool(self.options.password), "results": list(map(asdict, self.results))}
        write_state(self.path, state)

    def brief_path(self, part: int | str) -> Path:
        job = self.path or Path()
        return job.with_name(f"{job.stem}-brief-{part}.txt")

    def _remove(self) -> None:
        briefs = self.brief_path("*")
        for path in filter(None, [*briefs.parent.glob(briefs.name), self.path]):
            delete(path)
        remove_if_empty(briefs.parent)

    def to_run(self) -> list[int]:
        """A step that ran out of time goes on where it stopped. To start it anew each time might never end it."""
        unfinished = [i for i, result in enumerate(self.results) if result.status == "unfinished"]
        return unfinished or [i for i, result in enumerate(self.results) if result.is_open or self.can_resume(result)]

    def can_resume(self, result: Result) -> bool:
        """An error in a later step, such as a full disk, leaves the job open for another try."""
        return bool(self.path and result.error and result.source_sha256) and work_of(result).path.is_dir()

    def _sweep(self) -> None:
        """Other commands on the same documents have left job files too, which nothing needs now."""
        finished = {(result.source, result.output) for result in self.results if not result.error}
        folders = {Path(result.output).parent / STATE_FOLDER for result in self.results}
        for folder in folders:
            for path in folder.glob(JOB_FILES):
                with suppress(ConversionError, OSError, KeyError, TypeError):
                    other = Batch.load(path)
                    if all(_is_over(r, finished) for r in other.results if r.is_open or other.can_resume(r)):
                        other._remove()
            remove_if_empty(folder)


def _is_over(result: Result, finished: set[tuple[str, str]]) -> bool:
    is_cleared = bool(result.source_sha256) and not work_of(result).path.is_dir()
    return is_cleared or (result.source, result.output) in finished
