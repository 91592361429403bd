"""The opendataloader backend: a Java program that its Python package carries."""

import re
import secrets
import shutil
import subprocess
import sys
from base64 import b64decode
from functools import cache
from pathlib import Path

from pdf_to_md.backends.exchange import Answer, Excerpt, Start, run_to_end
from pdf_to_md.core.limits import seconds_allowed
from pdf_to_md.errors import ConversionError

OLDEST_JAVA = 11
INSTALL = f"Install Java {OLDEST_JAVA} or later, and put it first on PATH."
EMBEDDED_PICTURE = re.compile(r"data:image/(\w+);base64,([\w+/=]+)")


@cache
def java_version(java: str) -> int:
    """0 if it does not run, as macOS's stub does not. Java 8 calls itself 1.8."""
    try:
        printed = subprocess.run([java, "-version"], capture_output=True, timeout=seconds_allowed()).stderr
    except (OSError, subprocess.TimeoutExpired):
        return 0
    found = re.search(rb'version "(?:1\.)?(\d+)', printed)
    return int(found[1]) if found else 0


def require_java() -> None:
    java = shutil.which("java")
    version = java_version(java) if java else 0
    if version < OLDEST_JAVA:
        found = f"the one on PATH is Java {version}" if version else "none is installed"
        raise ConversionError("backend_missing", f"opendataloader needs Java {OLDEST_JAVA}, and {found}.", INSTALL)


def run(excerpts: list[Excerpt], password: str, seconds: float) -> Start:
    """Excerpts are never encrypted, so the password has no use here."""
    require_java()
    separator = f"page{secrets.token_hex(8)}"  # no document can hold it
    # Its Python call cannot be given a folder to run in, and a few hundred whole paths overflow Windows' command line.
    arguments = [
        *(sys.executable, "-P", "-m", "opendataloader_pdf"),
        *(excerpt.path.name for excerpt in excerpts),
        *("--output-dir=.", "--format=markdown", "--markdown-with-html", "--quiet"),
        *(f"--markdown-page-separator={separator}-%page-number%-", "--table-method=cluster", "--image-output=embedded"),
        "--replace-invalid-chars=\ufffd",  # its default, a space, would hide the loss from VERIFY
    ]
    _, stopped_by = run_to_end("opendataloader", arguments, excerpts[0].path.parent, seconds)
    answers: dict[Path, Answer] = {}
    for excerpt in excerpts:
        if (path := excerpt.path.with_suffix(".md")).is_file():
            answers[excerpt.path] = _answer(excerpt, path.read_text("utf-8", "replace"), separator)
    return Start(answers, stopped_by)


def _answer(excerpt: Excerpt, text: str, separator: str) -> Answer:
    answer = Answer(excerpt.pages)

    def store(picture: re.Match[str]) -> str:
        name = f"{len(answer.pictures)}.{picture[1]}"
        answer.pictures[name] = b64decode(picture[2])
        return name

    parts = re.split(rf"{separator}-(\d+)-", EMBEDDED_PICTURE.sub(store, text))
    answer.pages = {excerpt.pages[int(place) - 1]: page for place, page in zip(parts[1::2], parts[2::2], strict=True)}
    return answer
