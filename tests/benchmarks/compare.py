"""Accuracy, time and peak memory of pdf-to-md and its peers, side by side.

    uv run python tests/benchmarks/compare.py CORPUS [WORK...] [--peers kordoc,liteparse] [--runs 3]

A WORK is a set in CORPUS (korean, hwp, pages, tables, documents) or a file (wild/long_book_619p.pdf). The scorer and
the peers' runner are read from the eval folder beside CORPUS.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

SETS = ("korean", "hwp", "pages", "tables", "documents")
PDF_PEERS = ("kordoc", "opendataloader", "liteparse", "inspector", "pymupdf4llm")
HWP_PEERS = ("kordoc", "unhwp")
SCRIPTS = Path(__file__).parents[2] / "scripts"
SAMPLE_SECONDS = 0.02


def seconds_of(command):
    start = time.perf_counter()
    subprocess.run(command, capture_output=True)
    return time.perf_counter() - start


def peak_megabytes(command):
    """Of the largest single process. Watching costs time, so this run is not timed."""
    process, peak = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, *(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
        time.sleep(SAMPLE_SECONDS)
    return peak >> 20


def python_for(script):
    """The interpreter of a script's own environment, so that uv's start is timed for nobody."""
    subprocess.run(["uv", "sync", "--quiet", "--compile-bytecode", "--script", script], check=True)
    return subprocess.check_output(["uv", "python", "find", "--script", script], text=True).strip()


def verdicts(out):
    statuses, pages = Counter(), Counter()
    for path in out.glob("*.md"):
        head = path.read_text("utf-8").split("\n---\n")[0]
        statuses[re.search(r"^status: (\w+)", head, re.M)[1]] += 1
        pages["all"] += int(re.search(r"^pages: (\d+)", head, re.M)[1])
        for kind, listed in re.findall(r"^(failed|pending)_pages: (.*)", head, re.M):
            pages[kind] += len(json.loads(listed))
    return f"{dict(statuses)}; of {pages['all']} pages {pages['failed']} failed, {pages['pending']} pending"


def measure(work, name, command, out, runs, scorer):
    megabytes, times = peak_megabytes(command), []
    for _ in range(runs):
        shutil.rmtree(out, ignore_errors=True)
        times.append(seconds_of(command))
    figures = ""
    if (work / "keys").is_dir():
        means = json.loads(subprocess.check_output([*scorer, work, out, "--json"]))["means"]
        figures = "  ".join(f"{figure} {value:.4f}" for figure, value in means.items())
    print(f"  {name:15}{min(times):7.2f} s {megabytes:5} MB  {figures}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("work", nargs="*", default=SETS)
    parser.add_argument("--peers", default=",".join(PDF_PEERS + HWP_PEERS))
    parser.add_argument("--runs", type=int, default=3, help="the best time of these is printed")
    arguments = parser.parse_args()
    tools = arguments.corpus.resolve().parent / "eval"
    scorer, peers = ([python_for(tools / name), tools / name] for name in ("score.py", "peers.py"))
    for work in (arguments.corpus / name for name in arguments.work):
        files = sorted(path for path in work.iterdir() if path.is_file()) if work.is_dir() else [work]
        print(f"{work.name}: {len(files)} files")
        with tempfile.TemporaryDirectory() as scratch:
            out = Path(scratch, "pdf-to-md")
            ours = [sys.executable, SCRIPTS / "convert.py", *files, "-o", out]
            measure(work, "pdf-to-md", ours, out, arguments.runs, scorer)
            print(f"  {'':15}{verdicts(out)}")
            for peer in PDF_PEERS if files[0].suffix == ".pdf" else HWP_PEERS:
                if peer in arguments.peers.split(","):
                    out = Path(scratch, peer)
                    measure(work, peer, [*peers, peer, out, *files], out, arguments.runs, scorer)


if __name__ == "__main__":
    main()
