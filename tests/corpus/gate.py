"""Fails if a figure on the corpus has fallen below its floor, or a document's status has changed.

python -m tests.corpus.gate [SET...] [--raise | --accept]
"""

import argparse
import hashlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

from tests.corpus.sets import SCORERS, convert, present
from tests.support.needs import ROOT

FLOORS = Path(__file__).with_name("floors.json")
LOWER_IS_BETTER = ("silent", "failing")
SLACK = 0.0005  # figures are published to three places, and processors differ in the last bits of a coordinate
NO_OUTPUT = "no output"


def fingerprint(corpus_set):
    """Of all that the figures depend on, apart from our code."""
    files = corpus_set.documents()
    for measure in corpus_set.measures:
        files += [SCORERS / measure.scorer, *(sorted(measure.keys.glob("keys/*")) or [measure.keys])]
    return hashlib.sha256(b"".join(hashlib.sha256(path.read_bytes()).digest() for path in files)).hexdigest()[:16]


def figures_of(measure, out):
    command = ["uv", "run", "--quiet", "--script", SCORERS / measure.scorer, measure.keys, out, "--json"]
    printed = subprocess.run(command, stdout=subprocess.PIPE, check=True, encoding="utf-8").stdout
    if measure.scorer == "cases.py":  # it prints "17 of 19", and the names of the others
        held, _, count = printed.split()[:3]
        return {"held": round(int(held) / int(count), 4)}
    scores = json.loads(printed)
    return {name: round(value, 4) for name, value in scores.get("means", scores).items() if type(value) is float}


def measured(corpus_set):
    with tempfile.TemporaryDirectory() as scratch:
        out, documents = Path(scratch, "out"), corpus_set.prepared(Path(scratch))
        convert(ROOT, documents, out)
        heads = [yaml.safe_load(path.read_text("utf-8").split("\n---\n")[0]) for path in out.glob("*.md")]
        statuses = {head["source"]: head["status"] for head in heads}
        return {
            "corpus": fingerprint(corpus_set),
            "figures": {
                f"{measure.name}: {name}": value
                for measure in corpus_set.measures
                for name, value in figures_of(measure, out).items()
            },
            "statuses": {path.name: statuses.get(path.name, NO_OUTPUT) for path in documents},
        }


def gain(name, floor, value):
    if value is None:
        return -1.0
    return floor - value if name.endswith(LOWER_IS_BETTER) else value - floor


def compare(floors, now):
    """What is worse, what is better, and the floors raised to what is better."""
    worse, better = [], []
    raised = {**floors, "figures": now["figures"] | floors["figures"], "statuses": dict(floors["statuses"])}
    for name, floor in floors["figures"].items():
        value = now["figures"].get(name)
        if abs(change := gain(name, floor, value)) > SLACK:
            (better if change > 0 else worse).append(f"{name}: {floor} -> {value}")
        if change > 0:
            raised["figures"][name] = value
    for name, status in floors["statuses"].items():
        if (new := now["statuses"].get(name, NO_OUTPUT)) != status:
            is_better = new == "verified" or status == NO_OUTPUT
            (better if is_better else worse).append(f"{name}: {status} -> {new}")
            raised["statuses"][name] = new if is_better else status
    return worse, better, raised


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="*", metavar="SET")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--raise", dest="raises", action="store_true", help="record what is better; lower nothing")
    action.add_argument("--accept", action="store_true", help="record all as it is now; say why in the commit")
    arguments = parser.parse_args()
    record, passed = json.loads(FLOORS.read_text("utf-8")), True
    for name, corpus_set in present(arguments.sets):
        floors = record.get(name)
        applies = floors and floors["corpus"] == fingerprint(corpus_set)
        if not applies and not arguments.accept:
            print(f"{name}: NOT CHECKED, as its floors are of other documents, keys or scorers. Renew them: --accept")
            continue
        now = measured(corpus_set)
        worse, better, raised = compare(floors if applies else now, now)
        # A page that is newly verified may be a hole in VERIFY, so that too must be looked at and recorded.
        unrecorded = not arguments.raises and applies and raised["statuses"] != floors["statuses"]
        holds = arguments.accept or not (worse or unrecorded)
        lines = [*(f"worse   {line}" for line in worse), *(f"better  {line}" for line in better)]
        print(f"{name}: {'ok' if holds else 'FAILED'}", *lines, sep="\n    ", flush=True)
        record[name], passed = now if arguments.accept else raised, passed and holds
    if arguments.raises or arguments.accept:
        FLOORS.write_text(json.dumps(record, ensure_ascii=False, indent=1) + "\n", "utf-8")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
