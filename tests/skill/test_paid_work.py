"""Transcripts cost the user tokens: no change of mind between two steps may lose them, or make the agent go round."""

from pathlib import Path

import pymupdf
import pytest

from tests.support.agent import ENGLISH_PAGE, KOREAN_PAGE, body, frontmatter


def unmerged(desk, name, text, *options):
    """Writes the first transcript that the job asks for. Gives its path, and the command that comes next."""
    step = desk.follow(desk.run("convert", name, *options)["next"]["command"])["next"]
    path = Path(step["read"][0]["write_to"])
    path.write_text(text, "utf-8")
    return path, step["command"]


def test_other_options_do_not_set_a_transcript_aside(desk):
    desk.sample("english.pdf", "a.pdf")
    unmerged(desk, "a.pdf", ENGLISH_PAGE, "--backend", "vision")
    assert desk.run("convert", "a.pdf")["documents"][0]["method"] == "vision"
    assert desk.files() == ["a.md", "a.pdf"]


def test_fewer_pages_or_a_changed_source_need_force(desk):
    desk.sample("mixed.pdf", "a.pdf")
    transcript, _ = unmerged(desk, "a.pdf", KOREAN_PAGE)
    assert desk.error("convert", "a.pdf", "--pages", "1")["code"] == "output_exists"
    desk.sample("english.pdf", "a.pdf")
    assert desk.error("convert", "a.pdf")["code"] == "output_exists" and transcript.is_file()
    assert desk.run("convert", "a.pdf", "--force")["status"] == "verified"
    assert desk.files() == ["a.md", "a.pdf"]


def test_a_crop_is_merged_by_the_first_command_too(desk):
    pdf = pymupdf.open(desk.sample("english.pdf"))
    table = pdf[0].search_for("Measure")[0] + (-20, -10, 300, 70)
    pdf[0].insert_image(table + (0, 200, 0, 200), pixmap=pdf[0].get_pixmap(clip=table, dpi=150))
    pdf.saveIncr()
    unmerged(desk, "english.pdf", "Read from the crop", "--read-crops")
    assert "read from crops" in desk.run("convert", "english.pdf")["documents"][0]["tell_user"][0]
    assert "Read from the crop" in body(desk.folder / "english.md")


@pytest.mark.parametrize("nothing", ["<!-- page 1 -->\n", "\u3000\n", "```markdown\n```\n"])
def test_a_page_file_that_holds_nothing_is_asked_for_again(desk, nothing):
    desk.sample("scan.pdf")
    transcript, merging = unmerged(desk, "scan.pdf", nothing)
    report = desk.follow(merging)
    assert (report["next"]["action"], report["missing"]) == ("render", [str(transcript)])


def test_an_error_stops_the_agent_until_it_is_mended(desk):
    output = desk.sample("scan.pdf").with_suffix(".md")
    _, merging = unmerged(desk, "scan.pdf", KOREAN_PAGE)
    output.write_text("My own notes", "utf-8")
    step = desk.follow(merging, status=1)["next"]
    assert (step["action"], output.read_text("utf-8")) == ("mend", "My own notes")
    assert desk.follow(step["command"] + " --force")["status"] == "verified"


def test_a_job_goes_on_in_a_folder_that_was_moved(desk):
    desk.sample("scan.pdf", "old/a.pdf")
    unmerged(desk, "old/a.pdf", KOREAN_PAGE)
    (desk.folder / "old").rename(desk.folder / "new")
    assert desk.run("convert", "new")["status"] == frontmatter(desk.folder / "new/a.md")["status"] == "verified"
    assert desk.files() == ["new", "new/a.md", "new/a.pdf"]
