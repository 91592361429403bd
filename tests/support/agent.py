"""Runs the scripts as the agent does, and stands in for the things that go wrong."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path
from textwrap import dedent, indent

import pymupdf
import yaml

from samples import make_samples as samples
from tests.support.needs import ROOT, WINDOWS

SCRIPTS = ROOT / "scripts"
PATIENCE_SECONDS = 300


def transcript(title, paragraphs, rows):
    table = [f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:])]
    return "\n\n".join([f"# {title}", *paragraphs, "\n".join(table)]) + "\n"


KOREAN_PAGE = transcript(samples.KOREAN_TITLE, samples.KOREAN_PARAGRAPHS, samples.KOREAN_TABLE)
ENGLISH_PAGE = transcript(samples.ENGLISH_TITLE, samples.ENGLISH_PARAGRAPHS, samples.ENGLISH_TABLE)


def frontmatter(path):
    return yaml.safe_load(Path(path).read_text("utf-8").split("---\n")[1])


def body(path):
    return Path(path).read_text("utf-8").split("\n---\n", 1)[1]


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Desk:
    """A user's folder, and the machine around it."""

    def __init__(self, root):
        self.folder, self.tools = root / "desk", root / "tools"
        self.folder.mkdir()
        self.tools.mkdir()
        self.env = {name: value for name, value in os.environ.items() if name not in ("UV", "DISPLAY")}
        self.env |= {"PYTHONPATH": os.pathsep.join([str(self.tools), str(SCRIPTS)]), "TMPDIR": str(self.tools)}

    def sample(self, name, as_name=None):
        path = self.folder / (as_name or name)
        path.parent.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copy(ROOT / "samples" / name, path))

    def repeated(self, name, times, as_name):
        pdf, original = pymupdf.open(), pymupdf.open(ROOT / "samples" / name)
        for _ in range(times):
            pdf.insert_pdf(original)
        pdf.save(self.folder / as_name, garbage=4)
        return self.folder / as_name

    def files(self):
        return sorted(path.relative_to(self.folder).as_posix() for path in self.folder.rglob("*"))

    def without_java_or_node(self):
        self.env["PATH"] = str(self.tools)

    def fake_program(self, name, code):
        (self.tools / name).write_text(f"#!{sys.executable}\n{dedent(code)}", "utf-8")
        (self.tools / name).chmod(0o755)
        if WINDOWS:
            (self.tools / f"{name}.cmd").write_text(f'@"{sys.executable}" "%~dp0{name}" %*')
        self.env["PATH"] = str(self.tools) + os.pathsep + self.env["PATH"]

    def in_workers(self, code):
        """`code` runs as each worker starts."""
        start = "import os, sys, time\nif sys.argv[0] == '-c':\n"
        (self.tools / "sitecustomize.py").write_text(start + indent(dedent(code), "    "), "utf-8")

    def sabotage_reader(self, code):
        """`code` runs in each worker after a page is read, with `snapshot` and `content` at hand."""
        self.in_workers(
            f"""
            from pdf_to_md.pdf import pdf_reader as reader
            def read_page(snapshot, read=reader.read_page):
                content = read(snapshot)
                {code}
                return content
            reader.read_page = read_page
            """
        )

    def lose_a_paragraph(self, page):
        self.sabotage_reader(f"if snapshot.number == {page}: del content.blocks[1]")

    def mend_reader(self):
        (self.tools / "sitecustomize.py").unlink()

    def start(self, arguments, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        arguments = arguments if isinstance(arguments, str) else list(map(str, arguments))
        return subprocess.Popen(arguments, cwd=self.folder, env=self.env, **pipes | options)

    def _json(self, arguments, status, stdin=None, **options):
        process = self.start(arguments, stdin=subprocess.PIPE, **options)
        printed, complaints = process.communicate(stdin, timeout=PATIENCE_SECONDS)
        assert (process.returncode, complaints) == (status, b""), (printed.decode(), complaints.decode())
        assert len(printed.decode()) < 10_000
        return json.loads(printed)

    def run(self, script, *arguments, status=0, **options):
        return self._json([sys.executable, SCRIPTS / f"{script}.py", *arguments], status, **options)

    def error(self, script, *arguments, **options):
        error = self.run(script, *arguments, status=1, **options)["error"]
        assert error["message"] and error["fix"]
        return error

    def follow(self, command, status=0):
        return self._json(command if WINDOWS else ["/bin/sh", "-c", command], status)

    def job(self, report):
        return shlex.split(report["next"].get("command") or report["next"]["no"])[2]

    def command(self, *arguments):
        process = self.start([sys.executable, "-m", "pdf_to_md", *arguments])
        printed, complaints = process.communicate(timeout=PATIENCE_SECONDS)
        return process.returncode, printed, complaints

    def read_pages(self, report, write=lambda item: KOREAN_PAGE, extra="", status=0):
        """Follows `next` for as long as it is about images."""
        while (step := report["next"])["action"] in ("render", "read", "merge"):
            for item in step.get("read", []):
                assert Path(item["image"]).is_file()
                Path(item["write_to"]).write_text(write(item), "utf-8", newline="")
            report = self.follow(step["command"] + extra, status * ("render.py" not in step["command"]))
        return report


FAKE_KORDOC = """
    import json, os, pathlib, sys, time
    names = [name for name in sys.argv[1:] if name.endswith((".pdf", ".hwp"))]
    with open(__file__ + ".starts", "a") as log:
        print(len(names), file=log)
    print("Warning: noise on stdout")
    for name in names:
        {before}
        text = {text!r}
        result = {{"success": True, "markdown": text, "pages": [{{"pageNumber": 1, "markdown": text}}]}}
        pathlib.Path(name).with_suffix(".json").write_text(json.dumps(result))
"""


def fake_kordoc(desk, before="pass", text="글"):
    desk.fake_program("kordoc", FAKE_KORDOC.format(before=before, text=text))
