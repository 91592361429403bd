"""A run replaces only an unedited output of the same document, and never with fewer of its pages."""

import shutil
import sys
from pathlib import Path

import pymupdf
import pytest

import pdf_to_md
from pdf_to_md.options import Options
from pdf_to_md.run import pipeline
from tests.support.agent import body, frontmatter, wait_for
from tests.support.documents import KOREAN, rewritten, with_photo
from tests.support.needs import WINDOWS, link


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def name_of(source, folder=None, **options):
    return Path(pdf_to_md.convert(source, folder, **options).output).name


@pytest.fixture
def photo(tmp_path):
    """The picture of a.pdf, which is converted."""
    (tmp_path / "a.pdf").write_bytes(rewritten(with_photo))
    pdf_to_md.convert(tmp_path / "a.pdf")
    (picture,) = (tmp_path / "a.assets").iterdir()
    return picture


@pytest.mark.parametrize("force", [False, True])
def test_another_document_of_the_same_name_gets_a_name_of_its_own(desk, force):
    first, out = desk.sample("korean.pdf", "2023/report.pdf"), desk.folder / "out"
    first.write_bytes(rewritten(with_photo))
    pdf_to_md.convert(first, out)
    before = contents(out)
    second = pdf_to_md.convert(desk.sample("english.pdf", "2024/report.pdf"), out, force=force)
    assert (Path(second.output).name, Path(second.stands_beside).name) == ("report (2).md", "report.md")
    assert name_of(desk.sample("slide.pdf", "2025/report.pdf"), out) == "report (3).md"
    assert before.items() <= contents(out).items()
    assert pdf_to_md.convert(second.source, out).skipped and pdf_to_md.convert(first, out).skipped


def test_a_source_that_was_edited_replaces_its_own_output_even_after_a_move(desk):
    for year, sample in (("2023", "korean.pdf"), ("2024", "english.pdf")):
        pdf_to_md.convert(desk.sample(sample, f"old/private-{year}/report.pdf"), desk.folder / "old/out")
    (desk.folder / "old").rename(desk.folder / "new")
    result = pdf_to_md.convert(desk.sample("slide.pdf", "new/private-2024/report.pdf"), desk.folder / "new/out")
    assert Path(result.output).name == "report (2).md" and not result.skipped
    assert "private" not in result.markdown and len(contents(desk.folder / "new/out")) == 2


def test_a_name_that_the_user_has_taken_is_passed_over(desk):
    pdf_to_md.convert(desk.sample("korean.pdf", "x/a.pdf"), desk.folder)
    (desk.folder / "a (2).md").write_text("My notes")
    assert name_of(desk.sample("english.pdf", "y/a.pdf"), desk.folder) == "a (3).md"


def test_some_pages_stand_beside_the_whole(desk):
    source = desk.repeated("english.pdf", 22, "a.pdf")
    whole = pdf_to_md.convert(source).markdown
    status, printed, _ = desk.command(source, "--pages", "3")
    assert status == 0 and "a.p3.md (page 3 of 22, native)" in printed.decode()
    again = pdf_to_md.convert(source, pages="3")
    assert (again.skipped, again.selected_pages) == (True, [3])
    assert name_of(source, pages="3", force=True) == "a.p3.md"
    assert len(name_of(source, pages=",".join(map(str, range(1, 22, 2))))) < 24
    assert (desk.folder / "a.md").read_text("utf-8") == whole
    assert name_of(source, pages="1-99") == name_of(source, pages="4", force=True) == "a.md"


def test_force_replaces_the_file_that_was_refused_and_not_the_whole(desk):
    whole = pdf_to_md.convert(source := desk.repeated("english.pdf", 2, "a.pdf")).markdown
    (desk.folder / "a.p2.md").write_text("My notes")
    assert "a.p2.md" in desk.error("convert", source, "--pages", "2")["message"]
    assert name_of(source, pages="2", force=True) == "a.p2.md" and (desk.folder / "a.md").read_text("utf-8") == whole


def test_more_pages_replace_fewer_and_other_pages_do_not(desk):
    source = desk.repeated("english.pdf", 4, "a.pdf")
    assert [name_of(source, pages=pages) for pages in ("2", "1-2", "2-3", "")] == ["a.md", "a.md", "a.p2-3.md", "a.md"]


def test_two_runs_at_once_do_not_write_one_name(desk):
    reading, go = desk.tools / "reading", desk.tools / "go"
    waiting = f"[time.sleep(0.05) for _ in iter(lambda: os.path.exists({str(go)!r}), True)]"
    desk.sabotage_reader(f"open({str(reading)!r}, 'w').close(); {waiting}")
    slow = desk.start([sys.executable, "-m", "pdf_to_md", desk.sample("english.pdf", "r.pdf")])
    wait_for(reading.exists)
    desk.run("convert", desk.sample("report.hwpx", "r.hwpx"))
    go.touch()
    assert b"r.pdf.md" in slow.communicate()[0]
    assert [frontmatter(desk.folder / name)["source"] for name in ("r.md", "r.pdf.md")] == ["r.hwpx", "r.pdf"]
    assert desk.files() == ["r.hwpx", "r.md", "r.pdf", "r.pdf.md"]


def test_many_runs_at_once_each_keep_an_output(desk):
    sources = [desk.sample("report.hwpx", f"{number}/r.hwpx") for number in range(6)]
    for number, source in enumerate(sources):
        source.write_bytes(source.read_bytes() + bytes(number))
    runs = [desk.start([sys.executable, "-m", "pdf_to_md", source, "-o", "out"]) for source in sources]
    assert [run.communicate()[1] for run in runs] == [b""] * 6
    assert len({frontmatter(path)["source_sha256"] for path in (desk.folder / "out").iterdir()}) == 6


@pytest.mark.parametrize("keep", [shutil.move, shutil.copy])
def test_pictures_that_another_file_links_stay(tmp_path, photo, keep):
    keep(tmp_path / "a.md", tmp_path / "full.md")
    (tmp_path / "a.pdf").write_bytes(KOREAN)
    assert name_of(tmp_path / "a.pdf") == "a.md" and photo.is_file()


def test_nothing_is_deleted_through_a_linked_folder(tmp_path, photo):
    photo.parent.rename(tmp_path / "album")
    link(photo.parent, tmp_path / "album")
    (tmp_path / "a.pdf").write_bytes(KOREAN)
    pdf_to_md.convert(tmp_path / "a.pdf")
    assert photo.is_file()


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:100], lambda data: bytes(len(data))])
def test_a_picture_that_a_crash_cut_short_is_written_again(tmp_path, photo, damage):
    photo.write_bytes(damage(right := photo.read_bytes()))
    assert not pdf_to_md.convert(tmp_path / "a.pdf").skipped and photo.read_bytes() == right


def test_a_picture_that_the_user_retouched_stays(tmp_path, photo):
    photo.write_bytes(retouched := pymupdf.Pixmap(pymupdf.csGRAY, 1, 1, b"x", False).tobytes())
    assert pdf_to_md.convert(tmp_path / "a.pdf").skipped and photo.read_bytes() == retouched


def test_an_unchanged_rerun_repeats_the_notices(desk):
    (desk.folder / "a.pdf").write_bytes(rewritten(lambda pdf: pdf[0].insert_text((70, 700), "Whisper", color=1)))
    first, again = pdf_to_md.convert(desk.folder / "a.pdf"), pdf_to_md.convert(desk.folder / "a.pdf")
    assert again.skipped and again.notices == first.notices == frontmatter(first.output)["notices"]
    assert b"hidden text on pages 1" in desk.command("a.pdf")[1] and "Whisper" not in first.markdown


@pytest.mark.parametrize("edited", [False, True])
def test_a_review_page_goes_with_the_text_that_it_shows(desk, edited):
    page = Path(pdf_to_md.convert(source := desk.sample("korean.pdf", "a.pdf"), review=True).review)
    assert pdf_to_md.convert(source).skipped and page.is_file()
    page.write_bytes(page.read_bytes() + b"My remark" * edited)
    pdf_to_md.convert(desk.sample("english.pdf", "a.pdf"))
    assert page.is_file() == edited


def test_an_output_that_a_virus_scanner_holds_for_a_moment_is_replaced(desk, monkeypatch):
    output = Path(pdf_to_md.convert(desk.sample("korean.pdf", "a.pdf")).output)
    refusals, replace = [PermissionError(13, "Access is denied", str(output))] * 3, Path.replace

    def held(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", held)
    pipeline.convert_document(desk.sample("english.pdf", "a.pdf"), "", Options(), output, float("inf"))
    assert not refusals and "visitors" in body(output)


@pytest.mark.skipif(not WINDOWS, reason="only Windows refuses to replace an open file")
def test_windows_waits_for_an_open_output(desk):
    output = Path(pdf_to_md.convert(desk.sample("korean.pdf", "a.pdf")).output)
    with output.open("rb"):
        run = desk.start([sys.executable, "-m", "pdf_to_md", desk.sample("english.pdf", "a.pdf")])
        wait_for(lambda: len(list(desk.folder.glob(".*.tmp"))) == 2 or run.poll() is not None)
    assert run.communicate()[1] == b"" and "visitors" in body(output)
