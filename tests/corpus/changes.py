"""Shows, as a diff, which corpus outputs the working tree converts differently from a commit.

python -m tests.corpus.changes [SET...] [--since COMMIT] [--names]
"""

import argparse
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from tests.corpus.sets import convert, present
from tests.support.needs import ROOT

# These follow from the rest, or from the day. A picture's name holds its checksum, so the Markdown shows its changes.
DERIVED_LINES = "^(converted|body_sha256): "


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="*", metavar="SET")
    parser.add_argument("--since", default="HEAD", metavar="COMMIT")
    parser.add_argument("--names", action="store_true", help="only the files, each with its count of changed lines")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        subprocess.run(["git", "archive", "--output", scratch / "old.zip", arguments.since], cwd=ROOT, check=True)
        with zipfile.ZipFile(scratch / "old.zip") as archive:
            archive.extractall(scratch / "checkout")
        for side in ("old", "new"):
            (scratch / side).mkdir()
        for name, corpus_set in present(arguments.sets):
            documents = corpus_set.prepared(scratch)
            convert(scratch / "checkout", documents, scratch / "old" / name)
            convert(ROOT, documents, scratch / "new" / name)
        for picture in list(scratch.glob("*/*/*.assets/*")):
            picture.unlink()
        diff = ["git", "-c", "core.quotePath=false", "diff", "--no-index", f"-I{DERIVED_LINES}"]
        return subprocess.run(
            [*diff, "--numstat" if arguments.names else "--patch", "old", "new"], cwd=scratch
        ).returncode


if __name__ == "__main__":
    sys.exit(main())
