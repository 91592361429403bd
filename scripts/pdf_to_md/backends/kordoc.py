"""The kordoc backend: an npm program for Korean documents."""

import json
import re
import shutil
from base64 import b64decode
from pathlib import Path
from typing import Any

from pdf_to_md.backends.exchange import Answer, Excerpt, Start, run_to_end, stopped
from pdf_to_md.errors import ConversionError, password_error

INSTALL = "Install Node 20 or later, then run: npm install -g kordoc pdfjs-dist@4"
# It prints one of these for each file that it refuses, in order, among whatever warnings its libraries print.
REFUSAL = re.compile(r'^\{\n  "success": false,.*?^\}', re.M | re.S)
CMD_SYNTAX = re.compile(r'[&|<>^%!"]')


def command(password: str) -> list[str]:
    """On Windows npm installs a .cmd shim, and cmd would take a password's & or % for its own syntax."""
    program = shutil.which("kordoc")
    if not program:
        raise ConversionError("backend_missing", "This needs kordoc, which is not installed.", INSTALL)
    if Path(program).suffix.lower() not in (".cmd", ".bat"):
        return [program]
    script, node = Path(program).parent / "node_modules/kordoc/dist/cli.js", shutil.which("node")
    if node and script.is_file():
        return [node, str(script)]
    if CMD_SYNTAX.search(password):
        raise ConversionError("backend_failed", "This kordoc cannot be given that password safely.", INSTALL)
    return [program]


def run(excerpts: list[Excerpt], password: str, seconds: float) -> Start:
    folder = excerpts[0].path.parent
    names = [excerpt.path.name for excerpt in excerpts]
    target = ["-d", "."] if len(names) > 1 else ["-o", excerpts[0].path.with_suffix(".json").name]
    arguments = [*command(password), *names, "--format", "json", "--silent", *target]
    printed, stopped_by = run_to_end("kordoc", arguments + [f"--password={password}"] * bool(password), folder, seconds)
    refusals = [json.loads(refusal) for refusal in REFUSAL.findall(printed)]
    answers: dict[Path, Answer] = {}
    for excerpt in excerpts:
        try:
            answers[excerpt.path] = _answer(excerpt, json.loads(excerpt.path.with_suffix(".json").read_bytes()))
        except (OSError, ValueError, KeyError, TypeError):
            if refusals:
                answers[excerpt.path] = Answer(excerpt.pages, error=_refused(refusals.pop(0), password).as_json())
    return Start(answers, stopped_by)


def _answer(excerpt: Excerpt, result: dict[str, Any]) -> Answer:
    text, is_pdf = result["markdown"], excerpt.path.suffix == ".pdf"
    pages = {page["pageNumber"]: page["markdown"] for page in result.get("pages") or []} or {1: text}
    if is_pdf:
        pages = {number: pages.get(place, "") for place, number in enumerate(excerpt.pages, 1)}
    else:
        pages = {number: pages.get(number, "") for number in range(1, max(pages) + 1)}
    pictures = {image["filename"]: b64decode(image["data"]) for image in result.get("images", []) if "data" in image}
    return Answer(excerpt.pages, pages, pictures, "kordoc_pdf" if is_pdf else "kordoc_hwp")


def _unsupported(message: str) -> ConversionError:
    fix = "Open it in Hancom Office, save it without protection or as PDF, and convert that."
    return ConversionError("unsupported_encryption", message, fix)


def _refused(refusal: dict[str, str], password: str) -> ConversionError:
    """Its code is the same for every kind of encryption, so the Korean message tells them apart."""
    reason, code = refusal.get("error", ""), refusal.get("code", "")
    if "DRM" in code:
        return ConversionError("drm", "The file is locked by document security (DRM).", "Convert an unlocked copy.")
    if code == "ENCRYPTED" and "지원하지 않는" in reason:
        return _unsupported(f"kordoc does not support this file's encryption ({reason}).")
    if code == "ENCRYPTED":
        return password_error(password)
    if "pdfjs" in reason or code == "MISSING_DEPENDENCY":
        return ConversionError("backend_missing", "kordoc is installed without its PDF library.", INSTALL)
    return stopped("kordoc", None, reason)
