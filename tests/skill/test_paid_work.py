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


def test_a_changed_source_needs_force(desk):
    desk.sample("mixed.pdf", "a.pdf")
    transcript, _ = unmerged(desk, "a.pdf", KOREAN_PAGE)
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


def test_fewer_pages_leave_a_job_and_its_transcript_alone(desk):
    output = desk.sample("mixed.pdf", "a.pdf").with_suffix(".md")
    _, merging = unmerged(desk, "a.pdf", KOREAN_PAGE)
    assert desk.run("convert", "a.pdf", "--pages", "1")["outputs"] == [str(desk.folder / "a.p1.md")]
    assert desk.follow(merging)["outputs"] == [str(output)] and frontmatter(output)["transcribed_pages"] == [3]
    assert desk.run("convert", "a.pdf", "--pages", "3")["status"] == "verified"
    assert "128,450명" in body(desk.folder / "a.p3.md")


@pytest.mark.parametrize("output_deleted", [False, True])
@pytest.mark.parametrize("force", [[], ["--force"]])
def test_another_file_of_the_same_name_leaves_a_transcript_alone(desk, output_deleted, force):
    desk.sample("scan.pdf", "2023/a.pdf"), desk.sample("english.pdf", "2024/a.pdf")
    _, merging = unmerged(desk, "2023/a.pdf", KOREAN_PAGE, "-o", "out")
    if output_deleted:
        (desk.folder / "out/a.md").unlink()
    (english,) = desk.run("convert", "2024/a.pdf", "-o", "out", *force)["outputs"]
    (korean,) = desk.follow(merging)["outputs"]
    assert "128,450 visitors" in body(english) and "128,450명" in body(korean)
    assert sorted(path.name for path in (desk.folder / "out").iterdir()) == ["a (2).md", "a.md"]
