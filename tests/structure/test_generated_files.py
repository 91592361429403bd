"""Whole files, from their bytes to their Markdown."""

import io
import zipfile

import pymupdf
import pytest

from pdf_to_md.hwp.container import open_container
from pdf_to_md.hwp.hwp_reader import read_hwp
from pdf_to_md.markdown.block_writer import write_markdown
from pdf_to_md.pdf.page.snapshot import take_snapshot
from pdf_to_md.pdf.pdf_reader import assemble, read_page
from samples.make_samples import hwpx
from tests.support.paragraphs import PROSE

SENTENCE = "이 사업은 열두 개 마을에서 추진하였다."


def lines_of(document):
    text = write_markdown(document.blocks, "assets").text
    return [line for line in text.splitlines() if line.strip() and not line.startswith("<!--")]


def from_pdf(pdf):
    pdf = pymupdf.open(stream=pdf.tobytes())
    return lines_of(assemble([read_page(take_snapshot(page)) for page in pdf], pdf))


def from_hwpx(data):
    return lines_of(read_hwp(open_container(data)))


def write(page, x, y, text, size=11):
    writer = pymupdf.TextWriter(page.rect)
    writer.append((x, y), text, font=pymupdf.Font("helv" if text.isascii() else "korea"), fontsize=size)
    writer.write_text(page)


def sectioned(titles, body=PROSE):
    """A page of (title, size) pairs, each over a line of text."""
    pdf = pymupdf.open()
    page = pdf.new_page()
    for index, (title, size) in enumerate(titles):
        write(page, 60, 130 + 70 * index, title, size)
        write(page, 60, 158 + 70 * index, body, 10)
    return pdf


def heading_lines(lines):
    return [line for line in lines if line.startswith("#")]


@pytest.mark.parametrize("has_bookmarks", [True, False])
def test_three_sizes_give_three_levels(has_bookmarks):
    titles = [("Rivers", 22), ("North", 16), ("Spring floods", 13), ("South", 16)]
    pdf = sectioned(titles)
    if has_bookmarks:
        pdf.set_toc([[level, title, 1] for level, (title, _) in zip((1, 2, 3, 2), titles, strict=True)])
    assert heading_lines(from_pdf(pdf)) == ["# Rivers", "## North", "### Spring floods", "## South"]


def test_bookmarks_give_levels_to_headings_of_one_size():
    pdf = sectioned([("North", 13), ("Spring floods", 13), ("South", 13)])
    pdf.set_toc([[1, "North", 1], [2, "1.1 Spring floods", 1], [1, "South", 1]])
    assert heading_lines(from_pdf(pdf)) == ["# North", "## Spring floods", "# South"]


def test_bookmarks_that_mostly_name_nothing_are_not_trusted():
    pdf = sectioned([("North", 13), ("Spring floods", 13), ("South", 13)])
    pdf.set_toc([[1, "North", 1], [2, "Spring floods", 1], *([1, f"Scan {number}", 1] for number in range(4))])
    assert heading_lines(from_pdf(pdf)) == ["# North", "# Spring floods", "# South"]


def tagged(titles):
    """A page whose (tag, title) pairs are all set in one type."""
    pdf = pymupdf.open()
    page = pdf.new_page()
    page.insert_text((0, 0), " ", fontname="helv")
    stream, elements, root = "", [], pdf.get_new_xref()
    for index, (tag, title) in enumerate(titles):
        y = 700 - 70 * index
        stream += f"/{tag} <</MCID {index}>> BDC BT /helv 12 Tf 60 {y} Td ({title}) Tj ET EMC\n"
        stream += f"BT /helv 10 Tf 60 {y - 28} Td ({PROSE}) Tj ET\n"
        elements.append(pdf.get_new_xref())
        pdf.update_object(elements[-1], f"<</Type/StructElem /S/{tag} /P {root} 0 R /Pg {page.xref} 0 R /K {index}>>")
    pdf.update_stream(page.get_contents()[0], stream.encode())
    kids = " ".join(f"{xref} 0 R" for xref in elements)
    pdf.update_object(
        root, f"<</Type/StructTreeRoot /K [{kids}] /RoleMap <</Sub/H2>> /ParentTree <</Nums [0 [{kids}]]>>>>"
    )
    pdf.xref_set_key(pdf.pdf_catalog(), "StructTreeRoot", f"{root} 0 R")
    pdf.xref_set_key(page.xref, "StructParents", "0")
    return pdf, root


def test_tags_give_levels_to_headings_of_one_size():
    pdf, _ = tagged([("H1", "North"), ("Sub", "Spring floods"), ("H1", "South")])
    assert heading_lines(from_pdf(pdf)) == ["# North", "## Spring floods", "# South"]


def test_a_tag_tree_that_loops_costs_only_its_hints():
    pdf, root = tagged([("H1", "North"), ("H1", "South")])
    pdf.update_object(root, f"<</Type/StructTreeRoot /S/Sect /K [{root} 0 R]>>")
    assert heading_lines(from_pdf(pdf)) == ["# North", "# South"]


def test_chapters_sections_and_articles_of_one_size_get_their_levels():
    titles = ["제1장 총칙", "제1절 통칙", "제1조(목적)", "제2조(정의)", "제2장 운영", "제1절 조직", "제3조(구성)"]
    found = heading_lines(from_pdf(sectioned([(title, 10) for title in titles], SENTENCE)))
    assert found == [f"{'#' * level} {title}" for level, title in zip((1, 2, 3, 3, 1, 2, 3), titles, strict=True)]


OUTLINE = [
    (0, "□ 지역 주민의 생활 여건을 개선하기 위하여 열두 개 마을에서", "사업을 추진함"),
    (1, "○ 첫해에는 수요를 조사하고 이듬해에는 시설을 고치는 순서로", "진행할 예정임"),
    (2, "- 조사 대상은 삼백 가구", ""),
    (3, "※ 빈집은 제외", ""),
    (1, "○ 예산은 해마다 심의함", ""),
    (0, "□ 향후 계획", ""),
    (1, "1. 주민 설명회를 연다.", ""),
    (2, "가. 일정을 알린다.", ""),
    (3, "1) 게시판에 붙인다.", ""),
    (2, "나. 의견을 듣는다.", ""),
]
NESTED = [
    "- □ 지역 주민의 생활 여건을 개선하기 위하여 열두 개 마을에서 사업을 추진함",
    "  - ○ 첫해에는 수요를 조사하고 이듬해에는 시설을 고치는 순서로 진행할 예정임",
    "    - 조사 대상은 삼백 가구",
    "      - ※ 빈집은 제외",
    "  - ○ 예산은 해마다 심의함",
    "- □ 향후 계획",
    "  - 1\\. 주민 설명회를 연다.",
    "    - 가. 일정을 알린다.",
    "      - 1\\) 게시판에 붙인다.",
    "    - 나. 의견을 듣는다.",
]


def test_an_outline_with_hanging_indents_nests():
    pdf = pymupdf.open()
    page, y = pdf.new_page(width=480), 130
    for depth, first, rest in OUTLINE:
        write(page, 60 + 9 * depth, y, first + " " * bool(rest), 12)
        if rest:
            y += 19
            write(page, 75 + 9 * depth, y, rest, 12)
        y += 26
    assert from_pdf(pdf) == NESTED


def test_its_hwpx_twin_reads_alike():
    typed = tuple(f"{' ' * depth}{first} {rest}".rstrip() for depth, first, rest in OUTLINE)
    assert from_hwpx(hwpx("계획", typed))[1 : len(NESTED) + 1] == NESTED


ROWS = [["구분", "예산"], ["조사", "120"], ["공사", "480"]]
UNFRAMED = ["# 마을 정비 계획", SENTENCE, "| 구분 | 예산 |", "| --- | --- |", "| 조사 | 120 |", "| 공사 | 480 |"]


def test_a_title_box_and_a_frame_go_and_the_table_stays_in_a_pdf():
    pdf = pymupdf.open()
    page = pdf.new_page()
    page.draw_rect((60, 100, 540, 150))
    write(page, 230, 132, "마을 정비 계획", 20)
    page.draw_rect((60, 170, 540, 700))
    write(page, 80, 200, SENTENCE)
    for row, values in enumerate(ROWS):
        for column, value in enumerate(values):
            x, y = 80 + 200 * column, 240 + 24 * row
            page.draw_rect((x, y, x + 200, y + 24))
            write(page, x + 8, y + 16, value)
    assert from_pdf(pdf) == UNFRAMED


def test_a_title_box_and_a_frame_go_and_the_table_stays_in_an_hwpx():
    def run(content, shape=0):
        return f'<hp:p paraPrIDRef="0" styleIDRef="0"><hp:run charPrIDRef="{shape}">{content}</hp:run></hp:p>'

    def text(words, shape=0):
        return run(f"<hp:t>{words}</hp:t>", shape)

    def table(*rows):
        cell = '<hp:tc><hp:subList>{}</hp:subList><hp:cellAddr colAddr="{}" rowAddr="{}"/></hp:tc>'
        lines = ("".join(cell.format(value, c, r) for c, value in enumerate(row)) for r, row in enumerate(rows))
        body = "".join(f"<hp:tr>{line}</hp:tr>" for line in lines)
        return run(f'<hp:tbl rowCnt="{len(rows)}" colCnt="{len(rows[0])}">{body}</hp:tbl>')

    body = table([text("마을 정비 계획", 1)]) + table([text(SENTENCE) + table(*(list(map(text, row)) for row in ROWS))])
    data = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(hwpx())) as sample, zipfile.ZipFile(data, "w") as package:
        for name in sample.namelist():
            part = sample.read(name).decode()
            package.writestr(name, f"{part[: part.index('>') + 1]}{body}</hs:sec>" if "section" in name else part)
    assert from_hwpx(data.getvalue()) == UNFRAMED
