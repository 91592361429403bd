"""Things that a test may need and a fresh machine may lack."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CORPUS = Path(os.environ.get("PDF_TO_MD_CORPUS", ROOT.parent / "shared" / "corpus"))
WINDOWS = os.name == "nt"


def corpus_file(name):
    if not CORPUS.is_dir():
        pytest.skip("the corpus is not beside the checkout")
    return CORPUS / name


def program(name):
    """The path of an outside program. .ci/run installs them all, so there a missing one is a failure."""
    if path := shutil.which(name):
        return path
    if os.environ.get("PDF_TO_MD_NO_SKIPS"):
        pytest.fail(f"{name} is not installed")
    pytest.skip(f"{name} is not installed")


def link(path, folder):
    """Windows allows it only in developer mode, and Wine pretends."""
    with suppress(OSError):
        path.symlink_to(folder, target_is_directory=True)
    if not path.is_symlink():
        pytest.skip("this system makes no symbolic links")
