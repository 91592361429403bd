"""A job: the documents of one command, and the file from which the later steps take it up."""

import os
import zlib
from collections import Counter
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from pdf_to_md.disk.atomic import delete, remove_if_empty
from pdf_to_md.disk.paths import absolute, name_key
from pdf_to_md.errors import ConversionError
from pdf_to_md.options import Options
from pdf_to_md.output.naming import long_name, numbered, short_name
from pdf_to_md.output.work_folder import STATE_FOLDER, WorkFolder, read_state, write_state
from pdf_to_md.run.outcomes import Result
from pdf_to_md.sources.folders import HOW_TO_INCLUDE, search

JOB_FILES = "job-*.json"
STATUS_ORDER = ("unfinished", "verify_failed", "pending_vision", "error", "kept", "verified")
PATHS_NAMED = 5  # in a message for people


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


def plan_outputs(paths: list[Path], output_dir: Path | None) -> tuple[list[Result], list[str]]:
    """The documents, and what their folders hold besides.

    Folders keep their layout under `output_dir`, each under its own name if more than one path is given.
    """
    folders: dict[Path, Path] = {}
    others: list[Path] = []
    root = absolute(output_dir) if output_dir else None
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, it never raises
            base = path if len(paths) == 1 else path.parent
            documents, left_out = search(path)
            others += left_out
            for source in documents:
                folders.setdefault(source, root / source.parent.relative_to(base) if root else source.parent)
        else:
            folders.setdefault(path, root or path.parent)
    passed_over = [str(path) for path in dict.fromkeys(others) if path not in folders and path not in paths]
    if not folders:
        held = ", ".join(Path(path).name for path in passed_over[:PATHS_NAMED])
        message = f"There is no PDF, HWP or HWPX file in {paths[0]}." + f" It holds {held}." * bool(held)
        raise ConversionError("no_documents", message, HOW_TO_INCLUDE if held else "Check the path.")

    names = Counter(name_key(folder / source.name) for source, folder in folders.items())
    for source, folder in folders.items():
        if names[name_key(folder / source.name)] > 1 and folder.name != source.parent.name:
            folders[source] = folder / source.parent.name
    stems = Counter(name_key(short_name(folder, source)) for source, folder in folders.items())
    taken: set[str] = set()
    results = []
    for source, folder in folders.items():
        shares_stem = stems[name_key(short_name(folder, source))] > 1
        output = first_choice = (long_name if shares_stem else short_name)(folder, source)
        copy = 1
        while name_key(output) in taken:
            copy += 1
            output = numbered(first_choice, copy)
        taken.add(name_key(output))
        results.append(Result(str(source), str(output)))
    return results, passed_over
