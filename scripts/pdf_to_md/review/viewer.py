"""Shows a result to the user."""

import os
import shutil
import subprocess
import sys
import tempfile
import webbrowser
from pathlib import Path

from pdf_to_md.output import frontmatter
from pdf_to_md.output.writing import picture_reader

OPENER_SECONDS = 5  # an opener answers at once, or has become the viewer


def show(path: Path) -> bool:
    """False where there is no screen to show it on."""
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return False
    if path.suffix != ".md":
        return webbrowser.open(path.as_uri())
    return _open_with_its_program(path) or webbrowser.open(_preview(path).as_uri())


def _open_with_its_program(path: Path) -> bool:
    if sys.platform == "win32":
        # With no program for .md, startfile asks the user to choose one, and reports no failure.
        if not _windows_opens(path.suffix):
            return False
        try:
            os.startfile(path)
        except OSError:
            return False
        return True
    opener = shutil.which("open" if sys.platform == "darwin" else "xdg-open")
    if not opener:
        return False
    quiet = subprocess.DEVNULL
    viewer = subprocess.Popen([opener, path], stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
    try:
        return viewer.wait(OPENER_SECONDS) == 0
    except subprocess.TimeoutExpired:
        return True


if sys.platform == "win32":

    def _windows_opens(suffix: str) -> bool:
        import ctypes

        ignore_unknown, executable = 0x400, 2  # ASSOCF_INIT_IGNOREUNKNOWN, ASSOCSTR_EXECUTABLE
        length = ctypes.c_ulong(0)
        answer = ctypes.windll.shlwapi.AssocQueryStringW(
            ignore_unknown, executable, suffix, None, None, ctypes.byref(length)
        )
        return bool(answer >= 0)


def _preview(path: Path) -> Path:
    """The browser reads it after we have gone, so it lies in the user's temporary folder, for the system to clear."""
    from pdf_to_md.review.review_page import build_preview

    _, body = frontmatter.split(frontmatter.read_markdown(path))
    with tempfile.NamedTemporaryFile("wb", prefix="pdf-to-md-", suffix=".html", delete=False) as file:
        file.write(build_preview(path.name, body, picture_reader(path)).encode(errors="replace"))
    return Path(file.name)
