"""Asks KaTeX, installed globally with npm, whether formulas parse."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.support.needs import program

SCRIPT = """
const katex = require(process.argv[1]), errors = [];
for (const latex of JSON.parse(require("fs").readFileSync(0, "utf8"))) {
  try { katex.renderToString(latex, {strict: false}) } catch (error) { errors.push([latex, error.message]) }
}
console.log(JSON.stringify(errors));
"""


def katex_errors(formulas):
    root = subprocess.run([program("npm"), "root", "-g"], capture_output=True, text=True, check=True).stdout.strip()
    if not (katex := Path(root, "katex")).is_dir():
        (pytest.fail if os.environ.get("PDF_TO_MD_NO_SKIPS") else pytest.skip)("KaTeX is not installed")
    command = [program("node"), "-e", SCRIPT, str(katex)]
    return json.loads(
        subprocess.run(command, input=json.dumps(formulas).encode(), capture_output=True, check=True).stdout
    )
