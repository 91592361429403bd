"""How every script talks to the agent: one JSON object, and an exit status."""

import json
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any, NoReturn

from pdf_to_md.cli.shell import arguments_as_typed
from pdf_to_md.errors import ConversionError, explain

MAX_CHARACTERS = 9_500  # Claude Code shows 10,000 characters of a command that fails

Report = dict[str, Any]


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        _print({"error": ConversionError("bad_usage", message[:1000], self.format_usage().strip()).as_json()})
        sys.exit(2)


def stop_cleanly_on_kill() -> None:
    """As on Ctrl-C, so that an outside backend ends with us, and its decrypted excerpts are deleted."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def serve(parser: Parser, step: Callable[[Namespace], Report]) -> NoReturn:
    arguments = parser.parse_args(arguments_as_typed())
    stop_cleanly_on_kill()
    try:
        report = step(arguments)
    except KeyboardInterrupt:
        report = {"error": ConversionError("interrupted", "The step was stopped.", "Run it again.").as_json()}
    except Exception as error:
        report = {"status": "error", "error": _shortened(explain(error).as_json(), 1)}
    _print(report)
    sys.exit(1 if "error" in report else 0)


def _encode(report: object) -> bytes:
    """UTF-8 whatever the console's code page is. A lone surrogate from a file's name becomes its JSON escape."""
    return json.dumps(report, ensure_ascii=False).encode(errors="backslashreplace")


def _print(report: Report) -> None:
    sys.stdout.buffer.write(_encode(report) + b"\n")
    sys.stdout.buffer.flush()


def fits(report: Report) -> bool:
    return len(_encode(report).decode()) <= MAX_CHARACTERS


def bounded(report: Report) -> Report:
    """Halves its lists until it fits, and then names a file that has it whole."""
    if fits(report):
        return report
    import tempfile

    with tempfile.NamedTemporaryFile("wb", prefix="pdf-to-md-", suffix=".json", delete=False) as file:
        file.write(json.dumps(report, ensure_ascii=False, indent=1).encode(errors="backslashreplace"))
    for items in (64, 32, 16, 8, 4, 2, 1):
        short: Report = {"lists_cut_at": items, "details": file.name} | _shortened(report, items)
        if fits(short):
            break
    return short


def _shortened(value: Any, items: int) -> Any:
    if isinstance(value, dict):
        return {key: _shortened(inner, items) for key, inner in value.items()}
    if isinstance(value, list):
        return [_shortened(inner, items) for inner in value[:items]]
    return value[: MAX_CHARACTERS // 8] if isinstance(value, str) else value
