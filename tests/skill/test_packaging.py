import json
import re
import shutil
import subprocess
import tomllib

import pytest
import yaml

import pdf_to_md
from pdf_to_md.output.work_folder import STATE_FOLDER
from tests.support.needs import ROOT, program

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
_, SKILL_HEAD, SKILL_BODY = (ROOT / "SKILL.md").read_text("utf-8").split("---\n", 2)
CHARACTERS_PER_TOKEN = 3  # low for English, so the bound errs on the safe side


def test_the_skills_frontmatter_follows_the_open_specification():
    head = yaml.safe_load(SKILL_HEAD)
    assert head.keys() <= {"name", "description", "license", "compatibility", "metadata", "allowed-tools"}
    assert head["name"] == "pdf-to-md" and len(head["description"]) <= 1024 and "<" not in head["description"]
    for trigger in ("PDF 변환", "HWP 변환", "HWPX 변환", "마크다운으로 변환", "pdf to md", "hwp to md", "/pdf-to-md"):
        assert trigger in head["description"]
    assert len(SKILL_BODY) < 5000 * CHARACTERS_PER_TOKEN


def test_the_skill_may_run_its_scripts_and_read_a_scan_without_asking():
    rules = re.findall(r"\w+\([^)]*\)", yaml.safe_load(SKILL_HEAD)["allowed-tools"])
    scripts, state = 'uv run "${CLAUDE_SKILL_DIR}/scripts/*', f"//**/{STATE_FOLDER}/**"
    reading = "Read(/${CLAUDE_SKILL_DIR}/references/**)"
    assert rules == [f"Bash({scripts})", f"PowerShell({scripts})", reading, f"Read({state})", f"Edit({state})"]


def test_the_skill_has_a_section_for_each_action():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "scripts/pdf_to_md/cli").glob("*.py"))
    actions = set(re.findall(r'step\(\s*batch,\s*"(\w+)"', source)) - {"report"}  # that one is for subagents
    headings = "".join(re.findall(r"^### .*", SKILL_BODY, re.M))
    assert actions | {"done"} == set(re.findall(r"`(\w+)`", headings))


def test_every_link_in_the_manual_leads_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("references/*.md")]:
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
        for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", prose):
            assert (page.parent / link).exists(), f"{page.name}: {link}"


@pytest.mark.parametrize("script", sorted(ROOT.glob("scripts/*.py")), ids=lambda path: path.name)
def test_each_script_asks_for_the_packages_dependencies(script):
    block = script.read_text("utf-8").split("# ///")[1].removeprefix(" script")
    header = tomllib.loads(re.sub(r"(?m)^# ?", "", block))
    assert (header["dependencies"], header["requires-python"]) == (PROJECT["dependencies"], PROJECT["requires-python"])


def test_one_version_everywhere():
    plugin = json.loads((ROOT / ".claude-plugin/plugin.json").read_text("utf-8"))
    assert plugin["version"] == PROJECT["version"] == pdf_to_md.__version__


def test_the_evals_name_files_that_exist():
    evals = json.loads((ROOT / "evals/evals.json").read_text("utf-8"))["evals"]
    assert all((ROOT / name).is_file() for case in evals for name in case["files"])
    triggers = json.loads((ROOT / "evals/triggers.json").read_text("utf-8"))
    assert {case["should_trigger"] for case in triggers} == {True, False}


@pytest.mark.parametrize("manifest", [".", ".claude-plugin/plugin.json"])
def test_claude_code_accepts_the_plugin(manifest):
    result = subprocess.run(
        [program("claude"), "plugin", "validate", manifest, "--strict"], cwd=ROOT, capture_output=True
    )
    assert result.returncode == 0, result.stdout.decode()


def test_the_wheel_converts_from_outside_the_checkout(tmp_path):
    uv = program("uv")
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    names = [shutil.copy(ROOT / "samples" / name, tmp_path) for name in ("korean.pdf", "report.hwpx")]
    subprocess.run([uv, "tool", "run", "--quiet", "--from", wheel, "pdf-to-md", *names], cwd=tmp_path, check=True)
    assert all("128,450" in (tmp_path / name).read_text("utf-8") for name in ("korean.md", "report.md"))
