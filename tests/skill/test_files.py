"""Files as they really arrive, and outputs that must not be lost."""

import re
import unicodedata
from pathlib import Path
from urllib.parse import unquote

import pymupdf
import pytest

import pdf_to_md
from pdf_to_md import ConversionError
from pdf_to_md.jobs.batch import plan_outputs
from tests.support.agent import body, frontmatter
from tests.support.documents import HWPX, KOREAN, encrypted, rewritten, with_photo
from tests.support.needs import ROOT, WINDOWS, link

NOT_ON_WINDOWS = "b" if WINDOWS else ': <b> "c"'


def code_of(path, **options):
    with pytest.raises(ConversionError) as caught:
        pdf_to_md.convert(path, **options)
    return caught.value.code


@pytest.mark.parametrize(
    ("name", "output"),
    [
        (unicodedata.normalize("NFD", "보고서.pdf"), "보고서.md"),
        ("1분기 [최종] (수정) #2 100%.PDF", "1분기 [최종] (수정) #2 100%.md"),
        (f"it’s a $HOME `x` & {NOT_ON_WINDOWS}.pdf", f"it’s a $HOME `x` & {NOT_ON_WINDOWS}.md"),
        ("2024. 3. 보고", "2024. 3. 보고.md"),
        ("really-a-pdf.hwp", "really-a-pdf.md"),
        ("really-a-pdf.md", "really-a-pdf.md.md"),
    ],
)
def test_any_name_converts_and_its_pictures_are_found(tmp_path, name, output):
    (tmp_path / name).write_bytes(rewritten(with_photo))
    result = pdf_to_md.convert(tmp_path / unicodedata.normalize("NFC", name))
    assert (result.status, Path(result.output).name) == ("verified", output)
    assert frontmatter(result.output)["source"] == unicodedata.normalize("NFC", name)
    (link,) = re.findall(r"!\[\]\(([^\s()#:]+)\)", result.markdown)
    assert (tmp_path / unquote(link)).is_file()


@pytest.mark.parametrize("spell", ['"{}"'.format, " '{}' ".format, Path.as_uri, lambda p: str(p).replace(" ", "\\ ")])
def test_a_path_may_be_quoted_escaped_or_a_url(tmp_path, spell):
    (source := tmp_path / "내 문서 #1.pdf").write_bytes(KOREAN)
    assert pdf_to_md.convert(spell(source)).source == str(source)


def test_next_commands_survive_a_folder_name_that_a_shell_would_expand(desk):
    source = desk.sample("scan.pdf", f"a $HOME `x` {NOT_ON_WINDOWS} it's/scan.pdf")
    assert desk.read_pages(desk.run("convert", source))["status"] == "verified"


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "empty_file"),
        (b"just some text", "unknown_format"),
        (b"\x89PNG\r\n\x1a\n", "unknown_format"),
        (b"\xef\xbb\xbf\n<!DOCTYPE html><html><body>Log in</body></html>", "web_page"),
        (b"\x9b DRMONE This Document is encrypted", "drm"),
        (KOREAN[: len(KOREAN) * 3 // 4], "truncated"),
        (KOREAN[:200], "truncated"),
        (HWPX[: len(HWPX) // 2], "damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "damaged"),
        (encrypted(user_pw="secret", owner_pw="owner"), "password_required"),
        (rewritten(lambda pdf: pdf.new_page(width=20_000, height=20_000)), "too_large"),
        (rewritten(lambda pdf: pdf.xref_set_key(pdf.pdf_catalog(), "NeedsRendering", "true")), "xfa_form"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause_and_leaves_nothing(desk, data, code):
    (desk.folder / "a.pdf").write_bytes(data)
    assert desk.error("convert", "a.pdf")["code"] == code
    assert desk.files() == ["a.pdf"]


def test_a_page_whose_content_is_cut_short_is_not_verified(tmp_path):
    def cut(pdf):
        pdf[0].clean_contents()
        (xref,) = pdf[0].get_contents()
        pdf.update_stream(xref, pdf.xref_stream(xref))
        packed = pdf.xref_stream_raw(xref)
        pdf.update_stream(xref, packed[: len(packed) // 2], compress=False)
        pdf.xref_set_key(xref, "Filter", "/FlateDecode")

    (tmp_path / "a.pdf").write_bytes(rewritten(cut))
    assert "source_damaged" in pdf_to_md.convert(tmp_path / "a.pdf").failed_signals


def test_limits_on_size_and_pages(tmp_path):
    with (tmp_path / "big.pdf").open("wb") as file:
        file.truncate(1024**3 + 1)
    pdf = pymupdf.open("pdf", KOREAN)
    root = int(pdf.xref_get_key(pdf.pdf_catalog(), "Pages")[1].split()[0])
    kids = []
    for _ in range(10_001):
        pdf.update_object(xref := pdf.get_new_xref(), f"<</Type/Page/Parent {root} 0 R/MediaBox[0 0 9 9]>>")
        kids.append(f"{xref} 0 R")
    pdf.update_object(root, f"<</Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]>>")
    pdf.save(tmp_path / "long.pdf")
    assert code_of(tmp_path / "big.pdf") == code_of(tmp_path / "long.pdf") == "too_large"


def test_missing_files_and_bad_options(desk):
    assert desk.error("convert", "nowhere.pdf")["code"] == desk.error("observe", "nowhere.pdf")["code"] == "not_found"
    assert desk.error("convert", ".")["code"] == "no_documents"
    assert desk.run("convert", "a.pdf", "--pages", "5-2", status=2)["error"]["code"] == "bad_usage"
    assert code_of(desk.sample("korean.pdf"), pages="4") == "bad_pages"
    assert code_of(desk.sample("report.hwpx"), backend="vision") == "bad_backend"


def test_passwords(tmp_path):
    (tmp_path / "owner.pdf").write_bytes(encrypted(owner_pw="owner", permissions=0))
    (tmp_path / "user.pdf").write_bytes(encrypted(user_pw="비밀 pw", owner_pw="owner"))
    assert code_of(tmp_path / "user.pdf", password="wrong") == "wrong_password"
    results = pdf_to_md.convert(tmp_path / "owner.pdf"), pdf_to_md.convert(tmp_path / "user.pdf", password="비밀 pw")
    assert body(results[0].output) == body(results[1].output) and "128,450" in results[0].markdown


def test_a_password_is_never_stored(desk):
    scan = pymupdf.open(ROOT / "samples/scan.pdf")
    scan.save(desk.folder / "a.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="hunter-two")
    report = desk.run("convert", "a.pdf", "--password", "hunter-two")
    assert not any(b"hunter-two" in path.read_bytes() for path in desk.folder.rglob("*") if path.is_file())
    assert desk.follow(report["next"]["command"], status=1)["error"]["code"] == "password_required"
    assert desk.read_pages(report, extra=" --password hunter-two")["status"] == "verified"
    assert desk.files() == ["a.md", "a.pdf"]


@pytest.mark.parametrize(
    "edit",
    [lambda text: "my notes", lambda text: text + "a remark\n", lambda text: text.replace("pages:", "tags: a\npages:")],
)
def test_a_file_that_the_user_wrote_or_edited_needs_force(desk, edit):
    output = Path(pdf_to_md.convert(desk.sample("korean.pdf")).output)
    output.write_text(edited := edit(output.read_text("utf-8")), "utf-8")
    error = desk.error("convert", "korean.pdf")
    assert error["code"] == "output_exists" and "-o" in error["fix"] and "--force" in error["fix"]
    assert output.read_text("utf-8") == edited
    assert desk.run("convert", "korean.pdf", "--force")["status"] == "verified"


def test_force_does_not_reach_an_edit_made_while_the_job_waits(desk):
    output = desk.sample("scan.pdf").with_suffix(".md")
    job = desk.job(desk.run("convert", "scan.pdf", "--force"))
    output.write_text("my notes", "utf-8")
    assert desk.error("merge", job)["code"] == "output_exists" and output.read_text("utf-8") == "my notes"


def test_an_output_saved_with_a_bom_and_crlf_is_unedited(desk):
    output = Path(pdf_to_md.convert(desk.sample("korean.pdf")).output)
    output.write_text(output.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert pdf_to_md.convert(desk.folder / "korean.pdf").skipped
    assert desk.run("verify", output, "--source", "korean.pdf")["pass"]


def test_a_new_source_replaces_our_pictures_and_not_the_users(tmp_path):
    (source := tmp_path / "a.pdf").write_bytes(rewritten(with_photo))
    pdf_to_md.convert(source)
    (ours,) = (tmp_path / "a.assets").iterdir()
    ours.unlink()
    assert not pdf_to_md.convert(source).skipped and ours.is_file()
    (tmp_path / "a.assets/mine.png").write_bytes(b"mine")
    source.write_bytes(KOREAN)
    pdf_to_md.convert(source)
    assert [path.name for path in (tmp_path / "a.assets").iterdir()] == ["mine.png"]


def test_a_folder_keeps_its_layout_and_a_second_run_skips(desk):
    for sample, name in [("korean.pdf", "a.pdf"), ("report.hwpx", "a.hwpx"), ("english.pdf", "sub/no-extension")]:
        desk.sample(sample, f"in/{name}")
    (desk.folder / "in/sub/notes.txt").write_text("not a document")
    (desk.folder / "in/bad.pdf").touch()
    before = desk.files()
    status, printed, complaints = desk.command("in", "-o", "out")
    assert (status, printed.decode().splitlines()[-1]) == (1, "4 documents: 3 verified, 1 error")
    assert b"bad.pdf: The file is empty" in complaints
    assert desk.files() == [*before, "out", "out/a.hwpx.md", "out/a.pdf.md", "out/sub", "out/sub/no-extension.md"]
    assert b"3 unchanged" in desk.command("in", "-o", "out")[1]


def test_sources_never_take_each_others_output(desk):
    first, second = (
        pdf_to_md.convert(desk.sample("korean.pdf", "a.pdf")),
        pdf_to_md.convert(desk.sample("report.hwpx", "a.hwp")),
    )
    assert (Path(first.output).name, Path(second.output).name) == ("a.md", "a.hwp.md")
    report = desk.run("convert", desk.sample("korean.pdf", "x/b.pdf"), desk.sample("english.pdf", "y/b.pdf"), "-o", "o")
    assert report["outputs"] == [str(desk.folder / "o/x/b.md"), str(desk.folder / "o/y/b.md")]


def test_chosen_pages_keep_their_numbers(desk):
    result = pdf_to_md.convert(desk.repeated("english.pdf", 5, "a.pdf"), pages="2,4-9")
    assert re.findall(r"<!-- (.*?) -->", result.markdown) == ["native p2", "page 2", "native p4-5", "page 4", "page 5"]
    assert desk.run("verify", result.output, "--source", "a.pdf")["pass"]
    assert not pdf_to_md.convert(desk.folder / "a.pdf").skipped


def test_exit_statuses_and_a_cp949_console(desk):
    desk.env["PYTHONIOENCODING"] = "cp949"
    name = desk.sample("korean.pdf", "보고 — • 😀.pdf").name
    status, printed, _ = desk.command(name)
    assert status == 0 and "보고" in printed.decode("cp949")
    assert desk.run("convert", name)["outputs"][0].endswith("보고 — • 😀.md")
    assert [desk.command(*arguments)[0] for arguments in ([desk.sample("scan.pdf")], ["x.pdf"], [])] == [3, 1, 2]


def test_a_large_batch_prints_little_and_keeps_the_rest_in_a_file(desk):
    for number in range(60):
        desk.sample("report.hwpx", f"{'긴 이름 ' * 12}{number}.hwpx")
    report = desk.run("convert", ".")
    assert report["counts"] == {"verified": 60} and Path(report["details"]).read_text("utf-8").count('"source"') == 60


def test_a_name_that_is_no_utf8_gets_an_output_that_can_be_linked():
    (result,), _ = plan_outputs([Path("/nowhere", "보고.pdf".encode("cp949").decode(errors="surrogateescape"))], None)
    assert Path(result.output).name == "bab8b0ed.md"


def test_what_a_folder_holds_besides_documents_is_named(desk):
    desk.sample("korean.pdf", "in/a.pdf").write_bytes(rewritten(with_photo))
    others = [".old.pdf", "b.zip", "c.docx", "d.JPG", "sub/e.xlsx"]
    for name in [*others, ".hidden/f.pdf", "notes.md", "~$c.docx", "._a.pdf", "Thumbs.db", ".DS_Store"]:
        (desk.folder / "in" / name).parent.mkdir(exist_ok=True)
        (desk.folder / "in" / name).write_bytes(b"x")
    named = sorted(str(desk.folder / "in" / name) for name in [*others, ".hidden"])
    for _ in range(2):  # the second run meets our own files
        report = desk.run("convert", "in", "--review")
        assert sorted(report["passed_over"]) == named and "6 files or folders" in report["tell_user"][0]
    printed = desk.command("in")[1].decode()
    assert all(name in printed for name in named)
    assert "e.xlsx" in desk.error("convert", "in/sub")["message"]


def test_a_linked_folder_is_named_and_converts_when_it_is_given(desk):
    desk.sample("korean.pdf", "in/a.pdf"), desk.sample("english.pdf", "elsewhere/b.pdf")
    link(desk.folder / "in/more", desk.folder / "elsewhere")
    assert desk.run("convert", "in")["passed_over"] == [str(desk.folder / "in/more")]
    assert desk.run("convert", "in/more")["outputs"] == [str(desk.folder / "in/more/b.md")]
