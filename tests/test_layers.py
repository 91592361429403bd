"""The package's shape: layers that import one way, and names that tell files apart."""

import ast
import re
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter

import pytest

from tests.support.needs import ROOT

PACKAGE = ROOT / "scripts" / "pdf_to_md"
# Each may import itself and those before it.
LAYERS = [
    *("errors", "core", "options", "disk", "language", "markdown", "structure"),
    *("pdf.page_model", "pdf.engine", "pdf.page", "pdf.text", "pdf.tables", "pdf.layout", "pdf", "hwp"),
    *("observe", "routing", "verify", "sources", "output", "backends", "review", "run", "jobs", "cli", "api"),
    "__main__",
]
# A verifier that shared a reader's rules would share its mistakes.
OPEN_TO_VERIFY = (
    *("verify", "core", "language.symbols", "language.scripts", "markdown.comments", "observe.signals"),
    *("pdf.page_model", "pdf.engine.rendering", "hwp.raw_text"),
)
LOW_LEVEL_CALL = re.compile(r"\bmupdf\b|pymupdf\.(?:_|JM_|extra)|\.this\b|\._annot\b")
MAX_LOOSE_MODULES = 6

FILES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path
    for path in PACKAGE.rglob("*.py")
    if path.name != "__init__.py"
}


def imports_of(module):
    """Those inside functions and those for types alone count too."""
    found = set()
    for node in ast.walk(ast.parse(FILES[module].read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            found |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
        elif isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
    return {name.removeprefix("pdf_to_md.") for name in found if name.startswith("pdf_to_md.")} & FILES.keys()


IMPORTS = {module: imports_of(module) for module in FILES}


def is_in(module, layer):
    return f"{module}.".startswith(f"{layer}.")


def height_of(module):
    return next(height for height, layer in enumerate(LAYERS) if is_in(module, layer))


def test_each_layer_imports_only_those_before_it():
    assert not [(user, used) for user in FILES for used in IMPORTS[user] if height_of(used) > height_of(user)]


def test_no_modules_import_each_other():
    assert len(list(TopologicalSorter(IMPORTS).static_order())) == len(FILES)


def test_the_verifier_uses_no_rule_of_a_reader():
    used = {used for user in FILES if is_in(user, "verify") for used in IMPORTS[user]}
    assert not [module for module in used if not any(is_in(module, layer) for layer in OPEN_TO_VERIFY)]


@pytest.mark.parametrize("reader", ["pdf", "hwp", "structure"])
def test_a_reader_knows_nothing_of_markdown(reader):
    assert not [user for user in FILES if is_in(user, reader) and any(is_in(m, "markdown") for m in IMPORTS[user])]


def test_low_level_calls_stay_in_the_engine():
    users = [module for module, path in FILES.items() if LOW_LEVEL_CALL.search(path.read_text("utf-8"))]
    assert users and not [module for module in users if not is_in(module, "pdf.engine")]


def test_file_names_are_unique_and_few_modules_lie_loose():
    assert not [name for name, count in Counter(path.name for path in FILES.values()).items() if count > 1]
    assert len(list(PACKAGE.glob("*.py"))) <= MAX_LOOSE_MODULES


def test_an_hwp_loads_no_pdf_library():
    code = "import sys, pdf_to_md.run.pipeline, pdf_to_md.sources.hwp_source; sys.exit('pymupdf' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=PACKAGE.parent).returncode == 0
