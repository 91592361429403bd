"""The first command on a user's own machine."""

import os
import subprocess
import sys
import tomllib

import pytest

from pdf_to_md.cli.shell import mend_quotes
from tests.support import drawn_tables
from tests.support.agent import body
from tests.support.needs import ROOT, WINDOWS, link, program

ALLOWED = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["requires-python"]
OLDEST, BEYOND = (int(bound.rpartition(".")[2]) for bound in ALLOWED.split(","))
SYSTEMS = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-manylinux_2_28", "aarch64-manylinux_2_28"]
WITHOUT_A_DLL = """
    class Refusal:
        def find_spec(self, name, *_):
            if name == {name!r}:
                raise ImportError("DLL load failed while importing _mupdf: 지정된 모듈을 찾을 수 없습니다.")
    sys.meta_path.insert(0, Refusal())
"""


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("minor", range(OLDEST, BEYOND))
def test_every_python_that_we_allow_has_wheels(minor, system):
    target = ["--python-version", f"3.{minor}", "--python-platform", system, "--only-binary", ":all:"]
    command = [program("uv"), "pip", "compile", "--quiet", ROOT / "pyproject.toml", *target]
    result = subprocess.run(command, capture_output=True, env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"})
    assert result.returncode == 0, result.stderr.decode()


@pytest.mark.parametrize("name", ["pymupdf.mupdf", "pymupdf._extra"])
def test_a_missing_dll_is_not_blamed_on_the_file(desk, name):
    desk.in_workers(WITHOUT_A_DLL.format(name=name))
    error = desk.error("convert", desk.sample("korean.pdf"))
    assert error["code"] == "missing_library" and "Visual C++" in error["fix"]


@pytest.mark.parametrize(
    ("accident", "named"), [("content.no_such_thing", "sources.pdf_source:"), ("os._exit(9)", "status 9")]
)
def test_a_bug_of_ours_is_not_blamed_on_the_file(desk, accident, named):
    desk.sabotage_reader(accident)
    error = desk.error("convert", desk.sample("korean.pdf"))
    assert named in error["message"] and "may be sound" in error["fix"]


def test_a_layout_model_that_cannot_load_costs_a_notice(desk):
    desk.in_workers(WITHOUT_A_DLL.format(name="onnxruntime"))
    drawn_tables.in_doubt().save(desk.folder / "a.pdf")
    (document,) = desk.run("convert", "a.pdf")["documents"]
    assert "Visual C++" in document["notices"]["layout_model_missing"]["detail"] and "Seoul" in body(document["output"])


def test_next_names_a_linked_skill_folder_as_the_permission_does(desk):
    link(skill := desk.tools / "pdf-to-md", ROOT)
    report = desk.follow(f'"{sys.executable}" "{skill}/scripts/convert.py" "{desk.sample("scan.pdf")}"')
    assert f'"{skill.as_posix()}/scripts/render.py"' in report["next"]["command"]
    assert desk.follow(report["next"]["command"])["next"]["rules"] == str(skill / "references/transcription.md")


@pytest.mark.parametrize(
    ("received", "typed"),
    [
        (['C:\\내 문서"'], ["C:\\내 문서\\"]),
        (["a.pdf", "-o", 'C:\\a b" --force  --pages 3'], ["a.pdf", "-o", "C:\\a b\\", "--force", "--pages", "3"]),
        (['C:\\a b" -o D:\\c', "d"], ["C:\\a b\\", "-o", "D:\\c d"]),
        (['C:\\a b" -o D:\\c', 'd"', "--force"], ["C:\\a b\\", "-o", "D:\\c d\\", "--force"]),
        (['"C:\\a b.pdf"', "--password", 'p" w', '--password=q"'], None),
    ],
)
def test_a_folder_that_ends_in_a_backslash_swallows_nothing(received, typed):
    assert mend_quotes(received) == (typed or received)


@pytest.mark.skipif(not WINDOWS, reason="only Windows reads a command line so")
def test_folders_as_tab_completion_writes_them(desk):
    desk.sample("report.hwpx", "내 문서/a.hwpx")
    desk.follow(f'"{sys.executable}" "{ROOT}/scripts/convert.py" ".\\내 문서\\" -o ".\\my out\\" --review')
    assert (desk.folder / "my out/a.review.html").is_file()
