"""Each accident really happens here, and must lose nothing."""

import math
import os
import signal
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
import pymupdf
import pytest

from pdf_to_md.core.document import Wrap
from pdf_to_md.jobs import pool
from pdf_to_md.jobs.batch import Batch, plan_outputs
from pdf_to_md.jobs.scheduler import run_batch
from pdf_to_md.options import Options
from pdf_to_md.output.caching import Cache
from pdf_to_md.output.work_folder import WorkFolder
from pdf_to_md.run.outcomes import Result
from tests.support.agent import KOREAN_PAGE, SCRIPTS, body, wait_for
from tests.support.needs import WINDOWS, program

posix = pytest.mark.skipif(WINDOWS, reason="this accident is staged with POSIX signals and limits")


def transcribed(desk):
    """A mixed document whose scan has been read but not merged."""
    desk.sample("mixed.pdf")
    step = desk.follow(desk.run("convert", "mixed.pdf")["next"]["command"])["next"]
    Path(step["read"][0]["write_to"]).write_text(KOREAN_PAGE, "utf-8")
    return {"next": step}


def assert_finished(desk, report):
    assert report["status"] == "verified" and "128,450명" in body(desk.folder / "mixed.md").split("vision p3")[1]
    assert desk.files() == ["mixed.md", "mixed.pdf"]


@pytest.mark.parametrize(("accident", "code"), [("os.abort()", "crashed"), ("time.sleep(600)", "timeout")])
def test_a_file_that_crashes_or_hangs_its_worker_takes_only_itself(desk, accident, code):
    desk.env["PDF_TO_MD_TIME_LIMIT"] = "5"
    desk.sabotage_reader(f"if snapshot.width > snapshot.height: {accident}")
    for name in ("korean.pdf", "slide.pdf", "english.pdf"):
        desk.sample(name)
    report = desk.run("convert", ".", status=1)
    assert (report["error"]["code"], report["counts"]) == (code, {"verified": 2, "error": 1})
    assert desk.files() == ["english.md", "english.pdf", "korean.md", "korean.pdf", "slide.pdf"]


def test_a_worker_past_the_memory_limit_is_stopped(monkeypatch):
    monkeypatch.setattr(pool, "MAX_MEMORY_BYTES", 1)
    with pytest.raises(pool.ConversionError) as caught:
        pool.call_isolated(partial(time.sleep, 50))
    assert caught.value.code == "too_large"


@posix
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_transcripts_survive_ctrl_c_and_a_kill(desk, how):
    transcribed(desk)
    before = (desk.folder / "mixed.md").read_bytes()
    for cache in desk.folder.rglob("*.cache"):
        cache.write_bytes(b"damaged")
    desk.sabotage_reader(f"open({str(desk.tools / 'reading')!r}, 'w'); time.sleep(600)")
    process = desk.start(
        [sys.executable, "-m", "pdf_to_md", "mixed.pdf"],
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_for((desk.tools / "reading").exists)
    os.killpg(process.pid, signal.Signals[how])
    assert b"Traceback" not in process.communicate()[1] and process.returncode != 0
    assert (desk.folder / "mixed.md").read_bytes() == before
    desk.mend_reader()
    assert_finished(desk, desk.run("convert", "mixed.pdf"))


@posix
def test_transcripts_survive_a_full_disk(desk):
    import resource

    job = desk.job(transcribed(desk))
    before = (desk.folder / "mixed.md").read_bytes()
    error = desk.error("merge", job, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300)))
    assert error["code"] == "disk_full" and (desk.folder / "mixed.md").read_bytes() == before
    assert_finished(desk, desk.run("merge", job))


def test_several_runs_at_once_agree(desk):
    transcribed(desk)
    runs = [desk.start([sys.executable, SCRIPTS / "convert.py", "mixed.pdf"]) for _ in range(3)]
    assert all(b'"status": "verified"' in run.communicate()[0] for run in runs)
    assert_finished(desk, desk.run("convert", "mixed.pdf"))


def test_a_long_document_resumes_from_its_parts_and_reads_the_same(desk):
    source = desk.repeated("english.pdf", 24, "a.pdf")
    desk.run("convert", source, "-o", "whole")
    desk.sabotage_reader(f"print(snapshot.number, file=open({str(desk.tools / 'read')!r}, 'a')); time.sleep(0.4)")
    process = desk.start([sys.executable, "-m", "pdf_to_md", source])
    wait_for(lambda: len(list(desk.folder.glob(".pdf-to-md/*/part-*.cache"))) >= 3)
    for each in [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            each.kill()
    process.communicate()
    (desk.tools / "read").write_text("")
    assert desk.run("convert", source)["status"] == "verified"
    assert len((desk.tools / "read").read_text().split()) < 22
    assert body(desk.folder / "a.md") == body(desk.folder / "whole/a.md")
    assert desk.files() == ["a.md", "a.pdf", "whole", "whole/a.md"]


def test_a_job_that_runs_out_of_time_goes_on_with_merge(desk):
    batch = Batch(Options(), *plan_outputs([desk.sample("korean.pdf"), desk.sample("report.hwpx")], None))
    run_batch(batch, seconds=-math.inf)
    assert batch.status == "unfinished"
    assert desk.run("merge", batch.path)["counts"] == {"verified": 2}
    assert desk.files() == ["korean.md", "korean.pdf", "report.hwpx", "report.md"]


def test_a_step_that_ran_out_of_time_does_not_start_anew():
    waiting = Result("a.pdf", "a.md", "verify_failed", fallback_pages=[1])
    assert Batch(Options(), [waiting, Result("b.pdf", "b.md")]).to_run() == [1]
    assert Batch(Options(), [waiting, Result("b.pdf", "b.md", "verified")]).to_run() == [0]


def test_a_planted_cache_runs_no_code(desk):
    class Planted:
        def __reduce__(self):
            return os.mkdir, (str(desk.folder / "planted"),)

    cache = Cache(WorkFolder(desk.tools), "", b"known to whoever has the source")
    cache.save("study", Planted())
    assert cache.load("study") is None and desk.files() == []


def test_a_document_read_in_parts_gets_its_second_try(desk):
    program("java")
    desk.sabotage_reader("time.sleep(0.5); snapshot.number == 13 and content.blocks.pop(1)")
    output = desk.repeated("english.pdf", 20, "a.pdf").with_suffix(".md")
    assert desk.run("convert", "a.pdf")["status"] == "verified"
    assert "<!-- opendataloader p13 -->" in body(output) and desk.files() == ["a.md", "a.pdf"]


@posix
def test_ctrl_c_leaves_nothing_of_an_encrypted_file_to_read(desk):
    pdf = pymupdf.open(desk.repeated("english.pdf", 24, "plain.pdf"))
    pdf.save(desk.folder / "a.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="hunter-two")
    desk.sabotage_reader("time.sleep(0.4)")
    process = desk.start([sys.executable, "-m", "pdf_to_md", "a.pdf", "--password", "hunter-two"])
    wait_for(lambda: len(list(desk.folder.glob(".pdf-to-md/*/part-*.cache"))) >= 2)
    process.terminate()
    process.communicate()
    left = list(desk.folder.glob(".pdf-to-md/**/*"))
    assert left and all(path.stat().st_mode & 0o077 == 0 for path in left)
    assert not any(b"library" in path.read_bytes() for path in left if path.is_file())
    assert desk.error("convert", "a.pdf", "--password", "wrong")["code"] == "wrong_password"


def test_a_cache_holds_an_enum_however_this_python_pickles_one(desk, monkeypatch):
    monkeypatch.setattr(Wrap, "__reduce_ex__", lambda member, _: (getattr, (Wrap, member.name)))
    cache = Cache(WorkFolder(desk.tools), "", b"secret")
    cache.save("wraps", list(Wrap))
    assert cache.load("wraps") == list(Wrap)
