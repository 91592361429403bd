"""The next backend's page replaces ours only where it is no worse."""

import re

import pytest

from pdf_to_md.core.document import Cell, Code, Heading, Math, NoteRef, Paragraph, Picture, Table, Text
from pdf_to_md.core.geometry import Box
from pdf_to_md.run.second_try import keeps_all
from samples.make_samples import ENGLISH_PARAGRAPHS, KOREAN_PARAGRAPHS
from tests.hwp.files import hwpx
from tests.hwp.parts import note, p
from tests.support.agent import KOREAN_PAGE, body, fake_kordoc
from tests.support.needs import corpus_file, program

LOSE_A_PHRASE = "for run in content.blocks[1].inlines: run.text = run.text.replace('주말에는 가족 단위의 ', '')"


def line(*inlines):
    return Paragraph([Text(inline) if isinstance(inline, str) else inline for inline in inlines])


def table(*rows):
    return Table([Cell(y, x, [line(text)]) for y, row in enumerate(rows) for x, text in enumerate(row.split())])


INCOME = table("Item 2023 2024", "Revenue 10 12", "Cost 7 8")


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (INCOME, line("Item 2023 2024 Revenue 10 12 Cost 7 8")),
        (INCOME, table("Item20232024", "Revenue1012", "Cost78")),
        (line("Plain words"), table("Plain words")),
        (line("a", Text("2", script="sup")), line("a2")),
        (line("H", Text("2", script="sub")), line("H", Text("2", script="sup"))),
        (line("Said", NoteRef("1", "1")), line("Said1")),
        (line(Math("x^2")), line("x2")),
        (Picture(b"chart", "png", box=Box(0, 100, 200, 300)), Picture(b"logo", "png", box=Box(0, 0, 50, 50))),
        (Heading([Text("Title")], 1), line("Title")),
        (Code("x = 1"), line("x = 1")),
    ],
)
def test_the_same_letters_in_a_poorer_form_are_refused(ours, theirs):
    assert not keeps_all([ours], [theirs]) and keeps_all([ours], [ours, line("What ours had lost")])


def test_a_failed_page_gets_a_free_second_try_and_the_result_says_so(desk):
    program("java")
    desk.lose_a_paragraph(page=2)
    output = desk.repeated("english.pdf", 3, "a.pdf").with_suffix(".md")
    (document,) = desk.run("convert", "a.pdf")["documents"]
    assert (document["status"], document["notices"]["second_try"]["pages"]) == ("verified", "2")
    assert re.findall(r"<!-- (\w+ p\d) -->", body(output)) == ["native p1", "opendataloader p2", "native p3"]
    assert body(output).count(ENGLISH_PARAGRAPHS[0]) == 3


@pytest.mark.parametrize(
    ("before", "text", "method"),
    [
        ("pass", KOREAN_PAGE, "kordoc"),
        ("pass", KOREAN_PAGE.replace("| --- | --- | --- |\n", "").replace("|", ""), "native"),
        ("pass", "글", "native"),
        ("sys.exit(3)", "", "native"),
    ],
    ids=["whole", "table as prose", "no better", "crash"],
)
def test_only_a_whole_page_is_taken(desk, before, text, method):
    fake_kordoc(desk, before, text)
    desk.sabotage_reader(LOSE_A_PHRASE)
    (document,) = desk.run("convert", desk.sample("korean.pdf"))["documents"]
    assert (document["method"], document["status"] == "verified") == (method, method == "kordoc")
    assert (desk.tools / "kordoc.starts").is_file() and str(desk.tools) not in str(document.get("notices"))


def test_no_backend_starts_for_a_failure_that_it_never_cures(desk):
    fake_kordoc(desk)
    desk.sabotage_reader("content.blocks.append(content.blocks[2])")
    (document,) = desk.run("convert", desk.sample("korean.pdf"))["documents"]
    assert "text_doubled" in document["failed_signals"] and not (desk.tools / "kordoc.starts").exists()


@pytest.mark.parametrize(("notes", "method"), [([], "kordoc"), ([note(1, "각주의 글")], "native")])
def test_an_hwp_is_tried_only_where_kordoc_could_keep_all(desk, notes, method):
    fake_kordoc(desk, text="\n\n".join(KOREAN_PARAGRAPHS))
    desk.in_workers(
        """
        from pdf_to_md.hwp import hwp_reader as reader
        def arrange(blocks, arrange=reader.arrange):
            blocks[1].inlines[0].text = blocks[1].inlines[0].text.replace("야간 개관을 시작한 뒤로 ", "")
            return arrange(blocks)
        reader.arrange = arrange
        """
    )
    (desk.folder / "a.hwpx").write_bytes(hwpx([p(KOREAN_PARAGRAPHS[0]), p(KOREAN_PARAGRAPHS[1], *notes)]))
    assert desk.run("convert", "a.hwpx")["documents"][0]["method"] == method
    assert (desk.tools / "kordoc.starts").exists() == (method == "kordoc")


def test_an_income_statement_stays_a_table(desk):
    program("java")
    desk.run("convert", corpus_file("everyday/en_bestbuy.pdf"), "--pages", "4", "-o", ".")
    text = body(desk.folder / "en_bestbuy.md")
    assert "<!-- native p4 -->" in text and re.search(r"(<td>|\| )(<b>|\*\*)?Cost of sales", text)
