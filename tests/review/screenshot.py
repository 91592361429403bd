"""Opens a page in headless Chromium. `python -m tests.review.screenshot` renews references/review.png."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pymupdf

from pdf_to_md.observe.page_observation import observe_page
from pdf_to_md.pdf.page.snapshot import take_snapshot
from pdf_to_md.review.review_page import build_review
from pdf_to_md.verify.audit import verify_pdf
from pdf_to_md.verify.pdf.raw_page import pdf_source_page
from tests.support.needs import ROOT

QUIET = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync"

SOURCE = """<h1>2026년 항만 이용 현황</h1><h2>1. 입항 실적</h2>
<p>올해 입항한 선박은 1,274척으로 전년보다 9.6% 늘었다. 증가분의 대부분은 연안 여객선에서 나왔다.</p>
<table><tr><th>구분</th><th>2025년</th><th>2026년</th></tr><tr><td>여객선</td><td>741</td><td>894</td></tr>
<tr><td>화물선</td><td>421</td><td>380</td></tr></table><h2>2. 앞으로의 계획</h2>
<p>새 부두는 내년 봄에 개장한다.</p><p>주민 의견을 듣는 공청회는 다음 달에 열린다.</p>"""
STYLE = """* {font-family: sans-serif}
body {font-size: 12px; line-height: 1.6} h1 {font-size: 20px} h2 {font-size: 14px}
table {border-collapse: collapse} td, th {border: 0.5px solid #555; padding: 2px 30px}"""
FAULTY = """<!-- page 1 -->

<!-- page 2 -->

# 2026년 항만 이용 현황

## 1. 입항 실적

올해 입항한 선박은 1,274척으로 전년보다 6.6% 늘었다. 증가분의 대부분은 연안 여객선에서 나왔다.

| 구분 | 2025년 | 2026년 |
|---|---|---|
| 여객선 | 741 | 894 |
| 화물선 | 421 | 380 |

## 2. 앞으로의 계획

주민 의견을 듣는 공청회는 다음 달에 열린다.
"""


def example_review():
    """A document whose second page has lost a sentence and changed a digit, as VERIFY reports it."""
    made = pymupdf.open()
    made.new_page()
    made.new_page(width=480, height=380).insert_htmlbox((40, 40, 440, 360), SOURCE, css=STYLE)
    pdf = pymupdf.open(stream=made.tobytes())
    sources = [pdf_source_page(snapshot, observe_page(snapshot)) for snapshot in map(take_snapshot, pdf)]
    verdict = verify_pdf(FAULTY, sources, picture_exists=lambda link: False)
    return build_review("항만 이용 현황.pdf", FAULTY, verdict, pdf, lambda link: None)


def show(chromium, html, size=(1200, 800)):
    """The page's DOM once loaded, the browser's log, and a screenshot as PNG bytes."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        page, shot = Path(name, "page.html"), Path(name, "shot.png")
        page.write_text(html, encoding="utf-8")
        command = [chromium, *QUIET.split(), "--disable-component-update", f"--user-data-dir={name}/profile"]
        command += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        command += ["--enable-logging=stderr", "--hide-scrollbars", f"--window-size={size[0]},{size[1]}"]
        command += ["--dump-dom", f"--screenshot={shot}", page.as_uri()]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", timeout=120, check=True)
        return done.stdout, done.stderr, shot.read_bytes()


if __name__ == "__main__":
    (ROOT / "references" / "review.png").write_bytes(show(shutil.which("chromium"), example_review())[2])
