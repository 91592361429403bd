import random
import sys
import time

import psutil
import pymupdf
import pytest

from pdf_to_md.backends import kordoc, opendataloader
from pdf_to_md.backends.exchange import Excerpt
from pdf_to_md.errors import ConversionError
from pdf_to_md.jobs import backend_runs
from pdf_to_md.output.caching import Cache
from pdf_to_md.output.work_folder import WorkFolder
from pdf_to_md.run.outcomes import NeedsBackends
from samples.make_samples import hwpx
from tests.markdown.test_text_stays_text import render
from tests.support.agent import body, fake_kordoc, frontmatter, wait_for
from tests.support.needs import WINDOWS, corpus_file, program

LOOKALIKES = ["<script>", "<b>x</b>", "</td>", "<br>", "<img src=x>", "<!-- page 3 -->", "&amp;", "[^1]", "a|b", "---"]
LOOKALIKES += [
    "*a*",
    "**b**",
    "_c_",
    "~~d~~",
    "1~3",
    "$x$",
    "`e`",
    "\\.",
    "[f](http://a.kr)",
    "![g](http://a.kr/g.png)",
]


@pytest.mark.parametrize(
    ("backend", "needs", "name", "words"),
    [
        ("kordoc", "kordoc", "korean.pdf", "128,450명"),
        ("kordoc", "kordoc", "report.hwpx", "128,450명"),
        ("opendataloader", "java", "english.pdf", "128,450 visitors"),
        ("ocr", "tesseract", "scan.pdf", "128,450"),
    ],
)
def test_each_backend_for_real(desk, backend, needs, name, words):
    program(needs)
    output = desk.sample(name).with_suffix(".md")
    desk.run("convert", name, "--backend", backend, "--no-vision")
    assert frontmatter(output)["method"] == backend and words in body(output)
    assert desk.files() == sorted([name, output.name])


def test_ocr_finishes_just_the_scans_of_a_mixed_document(desk):
    program("tesseract")
    output = desk.sample("mixed.pdf").with_suffix(".md")
    assert desk.command("mixed.pdf", "--ocr")[0] == 0
    assert frontmatter(output)["ocr_pages"] == frontmatter(output)["transcribed_pages"] == [3]
    assert "방문이 크게 늘었고" in body(output).split("<!-- ocr p3 -->")[1]


def test_a_backend_starts_once_for_a_batch(desk):
    fake_kordoc(desk)
    for name in "abc":
        desk.sample("korean.pdf", f"{name}.pdf")
    desk.run("convert", ".", "--routing", "classic")
    assert (desk.tools / "kordoc.starts").read_text() == "3\n"


def test_a_file_that_crashes_a_backend_takes_only_itself(desk):
    fake_kordoc(desk, "if name.startswith('1'): os.abort()")
    for name in "abc":
        desk.sample("report.hwpx", f"{name}.hwpx")
    report = desk.run("convert", ".", "--routing", "classic", status=1)
    assert (report["error"]["code"], report["counts"]) == ("backend_failed", {"error": 1, "verify_failed": 2})


def test_a_hanging_backend_is_stopped_and_leaves_nothing(desk):
    fake_kordoc(desk, "time.sleep(600)")
    desk.env["PDF_TO_MD_TIME_LIMIT"] = "4"
    desk.sample("report.hwpx")
    assert desk.error("convert", "report.hwpx", "--backend", "kordoc")["code"] == "backend_timeout"
    assert desk.files() == ["report.hwpx"]


def test_under_classic_a_missing_backend_sends_pdf_pages_to_vision_and_refuses_hwp(desk):
    desk.without_java_or_node()
    desk.fake_program("java", """import sys; print('java version "1.8.0_391"', file=sys.stderr)""")
    desk.sample("mixed.pdf"), desk.sample("report.hwpx")
    assert desk.run("convert", "mixed.pdf", "--routing", "classic")["documents"][0]["pending_pages"] == [1, 2, 3]
    assert "npm install -g kordoc pdfjs-dist@4" in desk.error("convert", "report.hwpx", "--routing", "classic")["fix"]
    backends = desk.run("preflight")["backends"]
    assert backends["native"]["available"] and "Java 8" in backends["opendataloader"]["message"]


def test_a_failed_hwp_is_recorded_and_the_user_is_told_of_pdf(desk):
    fake_kordoc(desk)
    desk.sample("report.hwpx")
    report = desk.run("convert", "report.hwpx", "--routing", "classic")
    assert (report["status"], report["next"]["action"]) == ("verify_failed", "done")
    assert "PDF saved from Hancom Office" in report["documents"][0]["tell_user"][-1]


def test_a_viewer_notice_is_never_the_body(desk):
    fake_kordoc(
        desk, text="이 문서는 상위 버전의 배포용 문서입니다. 최신 버전의 한글 또는 한글 전용 뷰어가 필요합니다."
    )
    (desk.folder / "old.hwp").write_bytes(b"HWP Document File V3.00 \x1a\x01\x02\x03\x04\x05" + bytes(200))
    assert desk.error("convert", "old.hwp")["code"] == "unsupported_encryption"


def test_markup_in_a_document_stays_text_through_kordoc(desk):
    program("kordoc")
    (desk.folder / "a.hwpx").write_bytes(hwpx(paragraphs=("<script>alert(1)</script> 경고", "<!-- page 9 -->")))
    desk.run("convert", "a.hwpx", "--backend", "kordoc")
    text = body(desk.folder / "a.md")
    assert "\\<script>alert(1)\\</script>" in text and "&lt;!-- page 9 -->" in text


@pytest.mark.parametrize(
    ("name", "password", "code"),
    [
        ("password-12345.hwpx", "", "password_required"),
        ("password-12345.hwpx", "wrong", "wrong_password"),
        ("hwp3-password-123456.hwp", "", "password_required"),
        ("password-12345.hwp", "12345", "unsupported_encryption"),
    ],
)
def test_each_lock_has_its_own_message(desk, name, password, code):
    program("kordoc")
    assert desk.error("convert", corpus_file(f"hwp/{name}"), "-o", ".", "--password", password)["code"] == code
    assert desk.files() == []


def test_a_locked_hwp_says_that_it_was_not_compared(desk):
    program("kordoc")
    desk.run("convert", corpus_file("hwp/password-12345.hwpx"), "-o", ".", "--password", "12345")
    output = desk.folder / "password-12345.md"
    assert frontmatter(output)["unchecked_pages"] == [1] and "암호로 보호되는 파일" in body(output)


def test_a_windows_shim_is_bypassed_or_gets_no_cmd_syntax(tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.which", {"kordoc": str(tmp_path / "kordoc.CMD"), "node": "node.exe"}.get)
    assert kordoc.command("plain") == [str(tmp_path / "kordoc.CMD")]
    with pytest.raises(ConversionError):
        kordoc.command("a&calc")
    script = tmp_path / "node_modules/kordoc/dist/cli.js"
    script.parent.mkdir(parents=True)
    script.touch()
    assert kordoc.command("a&calc") == ["node.exe", str(script)]


def test_a_backend_that_is_installed_during_a_job_is_used(desk):
    desk.without_java_or_node()
    output = desk.sample("korean.pdf").with_suffix(".md")
    assert desk.run("convert", "korean.pdf", "--routing", "classic")["status"] == "pending_vision"
    fake_kordoc(desk)
    desk.run("convert", "korean.pdf", "--routing", "classic")
    assert frontmatter(output)["method"] == "kordoc"


def test_a_backend_that_meets_the_deadline_keeps_what_it_has_and_blames_no_file(desk, monkeypatch):
    fake_kordoc(desk, before="time.sleep(600 * (name != names[0]))")
    monkeypatch.setenv("PATH", desk.env["PATH"])
    monkeypatch.setattr(backend_runs, "GRACE_SECONDS", 0)
    caches = [Cache(WorkFolder(desk.folder / name), "", b"secret") for name in "ab"]
    for cache in caches:
        cache.save("excerpt-kordoc", b"")
    backend_runs.run_backends(
        [NeedsBackends(cache, "hwp3", {"kordoc": [1]}) for cache in caches], "", time.monotonic() + 3
    )
    first, second = (cache.load("kordoc") for cache in caches)
    assert (first.pages, second) == ({1: "글"}, None)


@pytest.mark.skipif(WINDOWS, reason="Windows ends a process with no signal that it could answer")
def test_a_backend_ends_with_the_command_that_is_killed(desk):
    fake_kordoc(desk, before="pathlib.Path(__file__ + '.pid').write_text(str(os.getpid())); time.sleep(600)")
    desk.sample("korean.pdf")
    process = desk.start([sys.executable, "-m", "pdf_to_md", "korean.pdf", "--backend", "kordoc"])
    pid = desk.tools / "kordoc.pid"
    wait_for(lambda: pid.exists() and pid.read_text())
    process.terminate()
    process.communicate()
    assert not psutil.pid_exists(int(pid.read_text())) and not list(desk.folder.rglob("scratch-*"))


@pytest.mark.parametrize(("backend", "needs"), [("kordoc", "kordoc"), ("opendataloader", "java")])
def test_what_a_document_says_stays_text_through_a_real_backend(desk, backend, needs):
    program(needs)
    rng, pdf, lines = random.Random(1), pymupdf.open(), []
    for page in (pdf.new_page() for _ in range(8)):
        for y in range(100, 740, 40):
            lines.append(f"{rng.choice(['', '# ', '> '])}Say {' so '.join(rng.choices(LOOKALIKES, k=3))} again.")
            page.insert_text((50, y), lines[-1], fontsize=9)
    pdf.save(desk.folder / "a.pdf")
    desk.run("convert", "a.pdf", "--backend", backend, "--no-vision")
    page = render(body(desk.folder / "a.md"))
    assert "".join(page.text_content().split()) == "".join("".join(lines).split())
    assert {node.tag for node in page.iter() if isinstance(node.tag, str)} <= {"div", "p", "br", "a"}
    assert all(link.text == link.get("href") for link in page.iter("a"))


def test_a_backend_whose_folder_another_run_clears_is_asked_again(desk):
    once = "import shutil; open(__file__ + '.starts').read() == '1\\n' and (shutil.rmtree(os.getcwd()), sys.exit())"
    fake_kordoc(desk, before=once)
    output = desk.sample("korean.pdf").with_suffix(".md")
    desk.run("convert", "korean.pdf", "--backend", "kordoc", "--no-vision")
    assert "글" in body(output) and desk.files() == ["korean.md", "korean.pdf"]


def test_hundreds_of_files_fit_a_windows_command_line(tmp_path, monkeypatch):
    lines = []
    monkeypatch.setattr(opendataloader, "require_java", lambda: None)
    monkeypatch.setattr(opendataloader, "run_to_end", lambda _, words, *__: (lines.append(" ".join(words)), None))
    folder = tmp_path / ("긴 폴더 이름 " * 10)
    opendataloader.run([Excerpt(folder / f"{n}.pdf", [1]) for n in range(backend_runs.FILES_PER_START)], "", 1)
    assert len(lines[0]) < 8191


@pytest.mark.parametrize("under", ["Programs/Tesseract-OCR", "Tesseract-OCR"])
def test_tesseract_is_found_where_it_installs_for_one_user(desk, under):
    desk.fake_program("tesseract", "print('kor eng')")
    (folder := desk.folder / under).mkdir(parents=True)
    for path in desk.tools.glob("tesseract*"):
        path.rename(folder / path.name)
    desk.without_java_or_node()
    desk.env["LOCALAPPDATA"] = str(desk.folder)
    assert desk.run("preflight")["backends"]["ocr"] == {"available": True}
