"""SKILL.md's paths, from the first command to a finished file."""

import re
from datetime import date
from pathlib import Path

import pymupdf
import pytest

from samples.make_samples import ENGLISH_PARAGRAPHS, KOREAN_PARAGRAPHS
from tests.support import drawn_tables
from tests.support.agent import ENGLISH_PAGE, KOREAN_PAGE, body, frontmatter, transcript
from tests.support.needs import corpus_file, program


@pytest.mark.parametrize("name", ["korean.pdf", "report.hwpx"])
def test_a_clean_document_takes_one_command_and_no_java_or_node(desk, name):
    desk.without_java_or_node()
    output = desk.sample(name).with_suffix(".md")
    report = desk.run("convert", name, "--open")
    assert (report["status"], report["next"]["action"], report["outputs"]) == ("verified", "done", [str(output)])
    assert desk.files() == sorted([name, output.name])
    head = frontmatter(output)
    assert (head["source"], head["pages"], head["method"], head["converted"]) == (name, 1, "native", date.today())
    assert body(output).startswith("<!-- native p1 -->\n<!-- page 1 -->\n\n# 도서관 운영 현황 보고\n")
    assert "| 방문자 | 114,178 | 128,450 |" in body(output)
    assert desk.run("verify", output, "--source", name)["pass"]


@pytest.mark.parametrize("name", ["scan.pdf", "broken-font.pdf"])
def test_the_agent_reads_a_page_that_has_no_usable_text(desk, name):
    output = desk.sample(name).with_suffix(".md")
    report = desk.run("convert", name)
    assert (report["status"], frontmatter(output)["pending_pages"]) == ("pending_vision", [1])
    assert "[Page 1 is not converted yet]" in body(output)
    assert not desk.run("verify", output, "--source", name)["pass"]
    (item,) = desk.follow(report["next"]["command"])["next"]["read"]
    image = pymupdf.Pixmap(item["image"])
    assert 1900 < image.height <= 2000 and Path(item["image"]).name.isascii() and "draft" not in item

    report = desk.read_pages(report)
    head = frontmatter(output)
    assert (head["status"], head["method"], head["transcribed_pages"]) == ("verified", "vision", [1])
    assert "read from images" in report["documents"][0]["tell_user"][0]
    assert desk.files() == sorted([name, output.name])


@pytest.mark.parametrize(
    ("routing", "groups"),
    [("auto", ["native p1-2", "vision p3"]), ("classic", ["kordoc p1", "opendataloader p2", "vision p3"])],
)
def test_a_mixed_document_is_merged_in_page_order(desk, routing, groups):
    if routing == "classic":
        program("kordoc"), program("java")
    output = desk.sample("mixed.pdf").with_suffix(".md")
    report = desk.read_pages(desk.run("convert", "mixed.pdf", "--routing", routing))
    if report["next"]["action"] == "ask_fallback":  # an outside backend's own fault
        report = desk.follow(report["next"]["no"])
    assert report["next"]["action"] == "done" and frontmatter(output)["method"] == "mixed"
    assert re.findall(r"<!-- (\w+ p[\d-]+) -->", body(output)) == groups
    assert re.findall(r"<!-- page (\d) -->|Annual", body(output)) == ["1", "2", "", "3"]
    assert desk.files() == ["mixed.md", "mixed.pdf"]


@pytest.fixture
def failing(desk):
    """Two English pages, of which the second has lost a paragraph."""
    desk.without_java_or_node()
    desk.lose_a_paragraph(page=2)
    desk.repeated("english.pdf", 2, "a.pdf")
    report = desk.run("convert", "a.pdf")
    assert (report["status"], report["next"]["action"]) == ("verify_failed", "ask_fallback")
    return report


def test_the_question_has_all_that_the_user_is_shown(desk, failing):
    (document,) = failing["documents"]
    failure = document["failures"][0]
    assert (document["failed_pages"], failure["page"], failure["backend"]) == ([2], 2, "native")
    assert {"signal", "value", "cutoff", "damage"} <= failure.keys() and "library" in failure["quote"]
    assert failing["next"]["estimated_tokens_all_pages"] == 2 * failing["next"]["estimated_tokens"] > 0
    again = desk.follow(failing["next"]["review"])
    assert again["next"]["action"] == "ask_fallback" and Path(again["documents"][0]["review"]).is_file()


def test_no_image_of_a_failed_page_without_a_yes(desk, failing):
    assert desk.error("render", desk.job(failing))["code"] == "consent_required"
    assert desk.error("render", desk.job(failing), "--pages", "2")["code"] == "consent_required"
    assert not list(desk.folder.rglob("*.png"))


def test_no_keeps_the_file_and_records_it(desk, failing):
    before = body(desk.folder / "a.md")
    assert desk.follow(failing["next"]["no"])["status"] == "kept"
    head = frontmatter(desk.folder / "a.md")
    assert (head["lint_fail"], head["kept_by_user"], head["failed_pages"]) == (True, date.today(), [2])
    assert head["failed_signals"] and body(desk.folder / "a.md") == before
    assert desk.run("convert", "a.pdf")["documents"][0]["skipped"]
    assert desk.files() == ["a.md", "a.pdf"]


@pytest.mark.parametrize("whole_folder", [False, True])
def test_a_yes_after_a_no_needs_no_force_and_spares_edited_files(desk, failing, whole_folder):
    (document,) = desk.follow(failing["next"]["no"])["documents"]
    desk.run("convert", desk.sample("report.hwpx"))
    (edited := desk.folder / "report.md").write_text(text := edited.read_text("utf-8") + "A remark\n", "utf-8")
    assert "--ask-again" in desk.follow(failing["next"]["yes"], status=1)["error"]["fix"]
    asked = desk.run("convert", ".", "--ask-again", status=1) if whole_folder else desk.follow(document["ask_again"])
    assert asked["next"]["action"] == "ask_fallback" and not list(desk.folder.rglob("*.png"))
    status = int(whole_folder)
    desk.read_pages(desk.follow(asked["next"]["yes"], status), lambda _: ENGLISH_PAGE, status=status)
    assert frontmatter(desk.folder / "a.md")["status"] == "verified" and edited.read_text("utf-8") == text


@pytest.mark.parametrize(("answer", "pages"), [("yes", [2]), ("yes_all_pages", [1, 2])])
def test_yes_has_the_pages_read_with_their_text_as_a_draft(desk, failing, answer, pages):
    seen = []

    def write(item):
        seen.append(item["page"])
        assert "128,450" in Path(item["draft"]).read_text("utf-8")
        return ENGLISH_PAGE

    assert desk.read_pages(desk.follow(failing["next"][answer]), write)["status"] == "verified"
    assert seen == pages and body(desk.folder / "a.md").count(ENGLISH_PARAGRAPHS[0]) == 2
    assert not {"failed_pages", "transcribed_pages"} & frontmatter(desk.folder / "a.md").keys()
    assert desk.files() == ["a.md", "a.pdf"]


def test_a_page_that_fails_again_is_recorded_and_not_asked_about_twice(desk, failing):
    report = desk.follow(failing["next"]["yes"])
    assert desk.follow(failing["next"]["yes"], status=1)["error"]["code"] == "nothing_to_answer"
    report = desk.read_pages(report, lambda item: ENGLISH_PAGE.replace("12.5%", "13.5%"))
    head = frontmatter(desk.folder / "a.md")
    assert (report["next"]["action"], head["status"], head["failed_pages"]) == ("done", "kept", [2])
    assert (head["vision_fallback_also_failed"], head["kept_after_fallback"]) == (True, date.today())
    assert desk.follow(failing["next"]["yes"], status=1)["error"]["code"] == "no_job"


def test_a_worse_second_reading_does_not_replace_the_first(desk, failing):
    before = body(desk.folder / "a.md")
    desk.read_pages(desk.follow(failing["next"]["yes"]), lambda item: "I am sorry, I cannot read this.")
    assert body(desk.folder / "a.md") == before and frontmatter(desk.folder / "a.md")["vision_fallback_also_failed"]


def test_a_page_file_with_no_yes_behind_it_is_not_used(desk, failing):
    (work,) = (path for path in (desk.folder / ".pdf-to-md").iterdir() if path.is_dir())
    for name in ("page-0002.md", "retry-0002.md"):
        (work / name).write_text(ENGLISH_PAGE, "utf-8")
    assert desk.run("merge", desk.job(failing))["status"] == "verify_failed"


def test_a_step_refuses_a_file_other_than_the_observed_one(desk):
    desk.sample("scan.pdf", "a.pdf")
    job = desk.job(desk.run("convert", "a.pdf"))
    desk.sample("mixed.pdf", "a.pdf")
    assert desk.error("render", job)["code"] == desk.error("merge", job)["code"] == "source_changed"


def test_a_document_given_as_the_job_is_not_called_damaged(desk):
    assert desk.error("merge", desk.sample("scan.pdf"))["code"] == "no_job"


def test_an_empty_path_is_not_the_current_folder(desk):
    desk.sample("korean.pdf")
    assert desk.error("convert", "")["code"] == "not_found" and desk.files() == ["korean.pdf"]


def test_a_review_page_follows_the_job_to_its_end(desk, failing):
    page = Path(desk.follow(failing["next"]["review"])["documents"][0]["review"])
    desk.read_pages(desk.follow(failing["next"]["yes"]), lambda item: ENGLISH_PAGE)
    assert failing["documents"][0]["failures"][0]["damage"] not in page.read_text("utf-8")


def test_a_blocked_second_reading_is_reported(desk, failing):
    report = desk.read_pages(desk.follow(failing["next"]["yes"]), lambda item: "[Content filtered - see PDF page 2]")
    assert (report["status"], report["documents"][0]["notices"]["content_filtered"]["pages"]) == ("kept", "2")


def test_many_pages_need_one_yes_for_the_whole_batch(desk):
    for name in ("a.pdf", "b.pdf"):
        desk.repeated("scan.pdf", 11, name)
    report = desk.run("convert", ".")
    assert (report["next"]["action"], report["next"]["pages"]) == ("ask_vision", 22)
    assert desk.error("render", desk.job(report))["code"] == "consent_required"
    report = desk.follow(report["next"]["no"])
    assert (report["status"], report["next"]["action"]) == ("pending_vision", "done")
    assert desk.files() == ["a.md", "a.pdf", "b.md", "b.pdf"]


def test_subagents_take_twenty_pages_each_and_merge_names_what_is_missing(desk):
    desk.repeated("scan.pdf", 51, "a.pdf")
    report = desk.follow(desk.run("convert", "a.pdf")["next"]["yes"])
    step = desk.follow(report["next"]["command"])["next"]
    assert (step["action"], len(step["briefs"])) == ("delegate", 3)
    seen = []
    command = re.search(r"Run: (.*)", Path(step["briefs"][1]).read_text("utf-8"))[1]
    chunk = desk.follow(command)
    assert len(chunk["next"]["read"]) == 10
    assert desk.read_pages(chunk, lambda item: seen.append(item["page"]) or KOREAN_PAGE)["next"]["action"] == "report"
    assert seen == list(range(21, 41))
    report = desk.follow(step["command"])
    assert (report["missing_count"], Path(report["missing"][0]).name) == (31, "page-0001.md")


def test_a_blocked_page_is_reported_and_the_rest_go_on_in_fives(desk):
    desk.repeated("scan.pdf", 8, "a.pdf")
    report = desk.run("convert", "a.pdf")
    first = desk.follow(report["next"]["command"])["next"]["read"][0]
    Path(first["write_to"]).write_text("[Content filtered - see PDF page 1]\n", "utf-8")
    chunk = desk.follow(desk.run("convert", "a.pdf")["next"]["command"])
    assert [item["page"] for item in chunk["next"]["read"]] == [2, 3, 4, 5, 6]
    assert desk.read_pages(chunk)["next"]["action"] == "done"
    head = frontmatter(desk.folder / "a.md")
    assert (head["status"], head["blocked_pages"], head["failed_signals"]) == ("kept", [1], ["content_filtered"])
    assert "\n[Content filtered - see PDF page 1]\n" in body(desk.folder / "a.md")


def test_a_page_is_rendered_as_a_viewer_shows_it_and_can_be_turned(desk):
    pdf = pymupdf.open(desk.sample("scan.pdf"))
    pdf[0].set_rotation(90)
    pdf.saveIncr()
    command = desk.run("convert", "scan.pdf")["next"]["command"]
    shapes = [pymupdf.Pixmap(desk.follow(command + more)["next"]["read"][0]["image"]) for more in ("", " --turn 270")]
    assert [image.width > image.height for image in shapes] == [True, False]


def test_a_scans_own_ocr_layer_is_used_and_named(desk):
    pdf, typed = pymupdf.open(), pymupdf.open(desk.sample("english.pdf"))[0]
    page = pdf.new_page()
    page.insert_image(page.rect, pixmap=typed.get_pixmap(dpi=100))
    for block in typed.get_text("dict")["blocks"]:
        for span in (span for line in block["lines"] for span in line["spans"]):
            page.insert_text(span["origin"], span["text"], fontsize=span["size"], render_mode=3)
    pdf.save(desk.folder / "a.pdf")
    assert desk.run("convert", "a.pdf")["status"] == "verified"
    assert frontmatter(desk.folder / "a.md")["ocr_pages"] == [1]


def test_no_vision_offers_no_image(desk):
    desk.sample("mixed.pdf")
    report = desk.run("convert", "mixed.pdf", "--no-vision")
    assert (report["status"], report["next"]["action"]) == ("pending_vision", "done")
    assert desk.files() == ["mixed.md", "mixed.pdf"]


def test_transcripts_outlive_their_job(desk):
    saved_oddly = KOREAN_PAGE.replace("\n", "\r\n").replace(" ", "\xa0")
    output = desk.sample("mixed.pdf").with_suffix(".md")
    desk.read_pages(desk.run("convert", "mixed.pdf"), lambda item: "\ufeff" + saved_oddly)
    before = body(output)
    assert "\\#" not in before
    assert before.count(KOREAN_PARAGRAPHS[0]) == 2 and "\ufeff" not in before
    assert desk.run("convert", "mixed.pdf", "--force")["status"] == "verified"
    assert desk.run("convert", "mixed.pdf", "--pages", "1")["outputs"] != [str(output)]
    assert body(output) == before


def test_a_picture_of_a_table_is_read_as_a_crop_after_a_yes(desk):
    pdf = pymupdf.open(desk.sample("english.pdf"))
    table = pdf[0].search_for("Measure")[0] + (-20, -10, 300, 70)
    pdf[0].insert_image(table + (0, 200, 0, 200), pixmap=pdf[0].get_pixmap(clip=table, dpi=150))
    pdf.saveIncr()
    report = desk.run("convert", "english.pdf")
    (crop,) = report["documents"][0]["crops"]
    assert report["next"]["action"] == "done" and crop["tokens"] < 1000
    assert desk.run("convert", "english.pdf")["documents"] == [report["documents"][0] | {"skipped": True}]
    reading = "| Read | From the crop |\n| --- | --- |\n| Loans | 86,020 |"
    assert (
        desk.read_pages(desk.run("convert", "english.pdf", "--read-crops"), lambda _: reading)["status"] == "verified"
    )
    assert "crops" not in desk.run("convert", "english.pdf", "--force")["documents"][0]
    assert reading in body(desk.folder / "english.md")


def test_a_real_scan_waits_for_the_agent_and_a_real_hwp_does_not(desk):
    files = corpus_file("wild/ko_scan-knoc-course-sheet.pdf"), corpus_file("hwp/press-nuri-rocket.hwp")
    report = desk.run("convert", *files, "-o", "out")
    assert (report["counts"], report["next"]["action"]) == ({"pending_vision": 1, "verified": 1}, "render")


def test_a_page_is_replaced_in_the_middle_of_a_long_table(desk):
    pdf, header = drawn_tables.new_pdf(pages=3), drawn_tables.FIGURES[0]
    towns = [[f"Town {row:03}", str(7 * row), str(row + 1), str(3 * row)] for row in range(105)]
    rows = [towns[:35], towns[35:70], towns[70:]]
    for page, own in zip(pdf, rows, strict=True):
        drawn_tables.ruled(page, [header, *own], top=60)
    pdf.save(desk.folder / "a.pdf")
    desk.without_java_or_node()
    desk.sabotage_reader("if snapshot.number == 2: content.blocks[0].cells[21].blocks.clear()")
    report = desk.run("convert", "a.pdf")
    assert report["documents"][0]["failed_pages"] == [2] and body(desk.folder / "a.md").count("Region") == 1
    text = transcript("", [], [header, *rows[1]]).removeprefix("# ")
    assert desk.read_pages(desk.follow(report["next"]["yes"]), lambda _: text)["status"] == "verified"
    assert (body(desk.folder / "a.md").count("Town"), body(desk.folder / "a.md").count("Region")) == (105, 3)
