"""Spells the next command so that bash and PowerShell both run it as it stands."""

import os
import re
import shlex
import sys
from pathlib import Path

SCRIPTS = Path(__file__).parents[2]
LIVE_IN_DOUBLE_QUOTES = re.compile('["“”„$`\\\\!\x00-\x1f\ud800-\udfff]')
BARE_WORD = re.compile(r"[\w./:+-]+")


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
