"""Chooses the name that a document is written under, so that no other output and no paid work is lost to it."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path

from pdf_to_md.core.page_ranges import parse_ranges
from pdf_to_md.disk.paths import name_key, nfc
from pdf_to_md.errors import ConversionError
from pdf_to_md.output.naming import long_name, numbered, of_pages, short_name
from pdf_to_md.output.previous import Previous
from pdf_to_md.output.readings import page_of
from pdf_to_md.output.work_folder import WorkFolder
from pdf_to_md.sources.source import Source

USE_ANOTHER_FOLDER = "Write to another folder with -o DIR, or replace it with --force."


class NameTaken(Exception):
    """The file under a claimed name changed while the document was converted, so the claim is made again."""


@dataclass(slots=True)
class Claim:
    output: Path
    standing: Previous  # what is there now, and will be replaced
    work: WorkFolder
    source_path_sha256: str
    previous: Previous = field(default_factory=Previous)  # `standing`, if it is unedited and of this very file
    wider: Previous = field(default_factory=Previous)  # the output with more pages, which stays beside this one
    superseded: WorkFolder | None = None  # of this source, from before it was edited
    stands_beside: Path | None = None  # the file that keeps the name which this one would have had


def path_digest(source: Path, folder: Path) -> str:
    """Tells which file it was, and shows no path. It is relative, so it holds when both are moved together."""
    path = os.path.realpath(source)
    with suppress(ValueError):  # on another drive
        path = os.path.relpath(path, os.path.realpath(folder))
    return hashlib.sha256(nfc(Path(path).as_posix()).encode(errors="backslashreplace")).hexdigest()


def claim_output(source: Source, planned: Path) -> Claim:
    """`planned` is the name that the batch, or an earlier step of the job, has for it."""
    folder, options = planned.parent, source.options
    names = _Names(source, path_digest(source.path, folder))
    output, beside = names.choose(planned, short_name(folder, source.path), long_name(folder, source.path))
    wider = Previous()
    if options.pages and not names.pages_held(output).issubset(pages := parse_ranges(options.pages)):
        part = of_pages(output, pages)
        if not options.force or names[part].exists:
            wider, beside = names.reusable(output), output
            output = names.choose(part, part, part)[0]
    standing = names[output]
    claim = Claim(output, standing, WorkFolder.of(output, source.sha256), names.place, names.reusable(output), wider)
    claim.stands_beside = None if standing.exists else beside

    problem, earlier = standing.problem, standing.fields.get("source_sha256", source.sha256)
    if earlier != source.sha256 and standing.fields.get("source_path_sha256") == names.place:
        claim.superseded = WorkFolder.of(output, str(earlier))
        if standing.pages_paid_for() or claim.superseded.paid_work():
            problem = problem or "holds pages that were read from images before the source was changed"
    if problem and not options.force:
        raise ConversionError("output_exists", f"{output} {problem}.", USE_ANOTHER_FOLDER)
    if output != planned and names[planned].fields.get("source_sha256", source.sha256) != source.sha256:
        with suppress(OSError):  # another document took the name while this one was under way
            WorkFolder.of(planned, source.sha256).path.rename(claim.work.path)
    return claim


class _Names(dict[Path, Previous]):
    """What stands under each name, as one source sees it."""

    def __init__(self, source: Source, place: str) -> None:
        self.source, self.place = source, place

    def __missing__(self, name: Path) -> Previous:
        self[name] = Previous.at(name)
        return self[name]

    def has_same_name(self, standing: Previous) -> bool:
        return name_key(str(standing.fields.get("source"))) == name_key(self.source.path.name)

    def is_own(self, standing: Previous) -> bool:
        """From the same place, as a source that was edited is; or the same file, as one that was moved is."""
        if standing.fields.get("source_path_sha256") == self.place:
            return True
        return self.has_same_name(standing) and standing.fields.get("source_sha256") == self.source.sha256

    def reusable(self, name: Path) -> Previous:
        standing = self[name]
        same_file = standing.fields.get("source_sha256") == self.source.sha256
        return standing if same_file and not standing.problem else Previous()

    def pages_held(self, name: Path) -> set[int]:
        return self[name].pages().union(map(page_of, WorkFolder.of(name, self.source.sha256).paid_work()))

    def choose(self, planned: Path, short: Path, long: Path) -> tuple[Path, Path | None]:
        """The name, and the planned one if another document has that."""
        for name in chain([planned, short, long], self._numbered(short), self._numbered(long)):
            if self.is_own(self[name]):
                return name, None
        holder = self[planned]
        may_be_own = self.has_same_name(holder) and holder.lacks_records
        if not holder.fields or (may_be_own and self.source.options.force):
            return planned, None
        if not self.has_same_name(holder) and not self[long].exists:
            return long, planned
        *_, free = self._numbered(long if planned == long else short)
        return free, planned

    def _numbered(self, name: Path) -> Iterator[Path]:
        """Up to the first that is free."""
        for copy in count(2):
            yield numbered(name, copy)
            if not self[numbered(name, copy)].exists:
                return
