"""What shells do to arguments: spells the next command for bash and PowerShell alike, and undoes a slip of Windows."""

import os
import re
import shlex
import sys
from pathlib import Path

from pdf_to_md.disk.paths import absolute

LIVE_IN_DOUBLE_QUOTES = re.compile('["“”„$`\\\\!\x00-\x1f\ud800-\udfff]')
BARE_WORD = re.compile(r"[\w./:+-]+")
CLOSING_QUOTE = re.compile(r'[^"]+"(?: |$)')


def _scripts_folder() -> Path:
    """By the path that this script was started with: a permission for a linked skill folder names the link."""
    real, started = Path(__file__).parents[2], absolute(sys.argv[0]).parent
    return started if started.resolve() == real.resolve() else real


SCRIPTS = _scripts_folder()


def arguments_as_typed() -> list[str]:
    return mend_quotes(sys.argv[1:]) if sys.platform == "win32" else sys.argv[1:]


def mend_quotes(arguments: list[str]) -> list[str]:
    r"""Windows reads the end of "C:\my folder\" as a quote that is text, and no path can hold one.

    From there to the next such end, quoting is inside out: spaces part arguments, and arguments are parts of one.
    """
    mended: list[str] = []
    inside_out = False
    for argument in arguments:
        is_password = argument.startswith("--password=") or mended[-1:] == ["--password"]
        if not inside_out and (is_password or not CLOSING_QUOTE.match(argument)):
            mended.append(argument)
            continue
        text = mended.pop() + " " if inside_out else ""
        for character in argument:
            if character == '"':
                text, inside_out = text + "\\", not inside_out
            elif character == " " and inside_out:
                mended += [text] * bool(text)
                text = ""
            else:
                text += character
        mended += [text] * bool(text)
    return mended


def _quoted(path: Path) -> str:
    text = path.as_posix()
    return shlex.quote(text) if LIVE_IN_DOUBLE_QUOTES.search(text) else f'"{text}"'


def path_argument(path: Path) -> str:
    """The two shells escape differently, so an awkward path goes as a file URL, which needs no escapes."""
    return f'"{path.as_uri()}"' if LIVE_IN_DOUBLE_QUOTES.search(path.as_posix()) else _quoted(path)


def script_command(script: str, *arguments: str) -> str:
    """It runs the way that this script was run: by uv, which sets UV, or by a plain Python."""
    python = Path(sys.executable)
    if "UV" in os.environ:
        launcher = "uv run"
    else:
        launcher = python.as_posix() if BARE_WORD.fullmatch(python.as_posix()) else _quoted(python)
    return " ".join([launcher, _quoted(SCRIPTS / script), *arguments])
