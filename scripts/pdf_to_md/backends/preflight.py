"""Which backends can run on this machine."""

import platform
from collections.abc import Callable
from importlib import import_module
from typing import Any

from pdf_to_md import __version__
from pdf_to_md.backends import kordoc, opendataloader
from pdf_to_md.errors import ConversionError, missing_library

LIBRARIES = (
    "pymupdf",
    "olefile",
    "lxml.etree",
    "Cryptodome",
    "markdown_it",
    "numpy",
    "psutil",
    "yaml",
    "opendataloader_pdf",
)


def _require_libraries() -> None:
    """Loading shows what finding does not: a DLL that is missing."""
    try:
        for name in LIBRARIES:
            import_module(name)
    except ImportError as error:
        raise missing_library(error) from error


def _require_tesseract() -> None:
    _require_libraries()
    from pdf_to_md.backends.ocr import tesseract

    tesseract()


def _require_kordoc() -> None:
    kordoc.command("")


CHECKS: dict[str, Callable[[], None]] = {
    "native": _require_libraries,
    "kordoc": _require_kordoc,
    "opendataloader": opendataloader.require_java,
    "ocr": _require_tesseract,
}


def _check(backend: str) -> dict[str, Any]:
    try:
        CHECKS[backend]()
    except ConversionError as error:
        return {"available": False, "message": error.message, "fix": error.fix}
    return {"available": True}


def missing_backends() -> list[str]:
    return [backend for backend in ("kordoc", "opendataloader") if not _check(backend)["available"]]


def check_backends() -> dict[str, Any]:
    backends = {backend: _check(backend) for backend in CHECKS}
    ready = backends["native"]["available"]
    return {"ready": ready, "version": __version__, "python": platform.python_version(), "backends": backends}
