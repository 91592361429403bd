"""The YAML block at the top of an output. Its values are JSON or bare words, so reading it needs no YAML parser."""

import json
import re
from pathlib import Path
from typing import Any

from pdf_to_md.disk.atomic import patiently
from pdf_to_md.errors import ConversionError

FORMAT = 1
KEYS = (
    *("source", "pages", "page_numbers", "options", "method", "converted", "status"),
    *("pending_pages", "failed_pages", "failed_signals", "blocked_pages"),
    *("transcribed_pages", "ocr_pages", "unchecked_pages"),
    *("lint_fail", "kept_by_user", "vision_fallback_also_failed", "kept_after_fallback"),
    *("notices", "crops"),
    *("format", "source_sha256", "source_path_sha256", "body_sha256"),
)
JSON_KEYS = ("source", "options", "notices", "crops")
BLOCK = re.compile(r"---[ \t]*\n(?P<lines>[\w-]+:.*?)\n---[ \t]*(?:\n|\Z)", re.S)
NOT_PRINTABLE_IN_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff<]")


def render(fields: dict[str, Any]) -> str:
    """Empty values are left out."""
    return "---\n" + "".join(f"{key}: {_spell(key, fields[key])}\n" for key in KEYS if fields.get(key)) + "---\n"


def _spell(key: str, value: Any) -> str:
    if key in JSON_KEYS:
        return NOT_PRINTABLE_IN_YAML.sub(lambda c: f"\\u{ord(c[0]):04x}", json.dumps(value, ensure_ascii=False))
    if isinstance(value, list):
        return f"[{', '.join(map(str, value))}]"
    return "true" if value is True else str(value)


def split(text: str) -> tuple[dict[str, Any], str]:
    """The fields, and the body after them. A line that is not `key: value` becomes a key with no value."""
    block = BLOCK.match(text)
    if not block:
        return {}, text
    pairs = (line.partition(": ") for line in block["lines"].split("\n"))
    return {key: _parse(value.strip()) for key, _, value in pairs}, text[block.end() :]


def _parse(value: str) -> Any:
    if re.fullmatch(r"\[[a-z_][\w, ]*\]", value):
        return value[1:-1].split(", ")
    try:
        return value if re.fullmatch(r"[0-9a-f]{64}", value) else json.loads(value)
    except ValueError:
        return value


def read_markdown(path: Path) -> str:
    """A BOM and CRLF make no difference."""
    try:
        return patiently(lambda: path.read_text("utf-8-sig"))
    except UnicodeError as error:
        raise ConversionError("bad_encoding", f"{path} is not UTF-8.", "Save it again as UTF-8.") from error


def chosen_pages(fields: dict[str, Any]) -> str:
    """What --pages was given as, if it was."""
    chosen = re.match(r"--pages ([\d,-]+)", str(fields.get("options")))
    return chosen[1] if chosen else ""


def is_as_written(fields: dict[str, Any]) -> bool:
    """Whether it has just our keys, and the records that a later run repeats are in their shape."""
    notices, crops = fields.get("notices", {}), fields.get("crops", [])
    return (
        set(fields) <= set(KEYS)
        and isinstance(notices, dict)
        and all(isinstance(notice, dict) and "pages" in notice for notice in notices.values())
        and isinstance(crops, list)
        and all(isinstance(crop, list) and list(map(type, crop)) == [int, str, int] for crop in crops)
    )
