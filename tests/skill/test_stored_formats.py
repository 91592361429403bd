"""Files as format 1 stores them, spelt out here so that no later change to the code can change them too."""

import hashlib
import json
import zlib
from pathlib import Path

from tests.support.agent import KOREAN_PAGE, body, frontmatter

OUTPUT = """\
---
source: "scan.pdf"
pages: 1
method: vision
converted: 2027-01-02
status: verified
transcribed_pages: [1]
format: {format}
source_sha256: {source}
body_sha256: {body}
---
"""


def store_output(desk, format):
    source = hashlib.sha256(desk.sample("scan.pdf").read_bytes()).hexdigest()
    text = f"<!-- vision p1 -->\n<!-- page 1 -->\n\n{KOREAN_PAGE}"
    head = OUTPUT.format(format=format, source=source, body=hashlib.sha256(text.encode()).hexdigest())
    (desk.folder / "scan.md").write_text(head + text, "utf-8")


def test_an_output_of_format_1_is_known_and_its_transcript_is_kept(desk):
    store_output(desk, 1)
    assert desk.run("convert", "scan.pdf")["documents"][0]["skipped"]
    assert desk.run("convert", "scan.pdf", "--force")["status"] == "verified"
    assert "128,450명" in body(desk.folder / "scan.md")


def test_an_output_of_a_later_format_is_left_alone(desk):
    store_output(desk, 99)
    assert "newer version" in desk.error("convert", "scan.pdf")["message"]


def test_an_unfinished_job_of_format_1_is_finished(desk):
    source = desk.sample("scan.pdf")
    digest = hashlib.sha256(source.read_bytes()).hexdigest()
    work = desk.folder / ".pdf-to-md" / f"{zlib.crc32(b'scan.md'):08x}-{digest[:12]}"
    work.mkdir(parents=True)
    (work / "page-0001.md").write_text(KOREAN_PAGE, "utf-8")
    answers = {"format": 1, "vision": "yes", "retry": [], "closed": [], "kept_as": "", "date": ""}
    (work / "answers.json").write_text(json.dumps(answers))
    result = {"source": str(source), "output": str(source.with_suffix(".md")), "status": "pending_vision"}
    result |= {"source_sha256": digest, "wanted": [{"name": "page-0001", "page": 1, "tokens": 5141}]}
    job = {
        "format": 1,
        "options": {"routing": "auto"},
        "show": False,
        "parts": [],
        "locked": False,
        "results": [result],
    }
    (work.parent / "job-1.json").write_text(json.dumps(job))
    assert desk.run("merge", work.parent / "job-1.json")["status"] == "verified"
    assert desk.files() == ["scan.md", "scan.pdf"]


def as_1_0_0_wrote_it(desk, source):
    """Its keys, and no others."""
    digest = hashlib.sha256(source.read_bytes()).hexdigest()
    (output,) = map(Path, desk.run("convert", source, "-o", "out")["outputs"])
    text = body(output)
    head = OUTPUT.format(format=1, source=digest, body=hashlib.sha256(text.encode()).hexdigest())
    head = head.replace("vision", "native").replace("transcribed_pages: [1]\n", "")
    output.write_text(head + text, "utf-8")
    return output


def test_an_output_that_cannot_tell_its_source_is_kept_unless_forced(desk):
    output = as_1_0_0_wrote_it(desk, desk.sample("korean.pdf", "2023/scan.pdf"))
    before = output.read_bytes()
    (other,) = desk.run("convert", desk.sample("english.pdf", "2024/scan.pdf"), "-o", "out")["outputs"]
    assert (Path(other).name, output.read_bytes()) == ("scan (2).md", before)
    desk.sample("slide.pdf", "2023/scan.pdf")
    assert desk.run("convert", "2023/scan.pdf", "-o", "out", "--force")["outputs"] == [str(output)]


def test_an_unchanged_source_gives_its_old_output_the_new_records(desk):
    output = as_1_0_0_wrote_it(desk, desk.sample("korean.pdf", "scan.pdf"))
    before = body(output)
    assert desk.run("convert", "scan.pdf", "-o", "out")["documents"][0]["skipped"]
    assert (body(output), str(frontmatter(output)["converted"])) == (before, "2027-01-02")
    assert desk.run("convert", desk.sample("english.pdf", "scan.pdf"), "-o", "out")["outputs"] == [str(output)]
