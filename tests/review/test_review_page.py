import base64
import random

import pymupdf
import pytest
from lxml import html

from pdf_to_md.core.document import Notice
from pdf_to_md.core.geometry import Box
from pdf_to_md.pdf.page.snapshot import take_snapshot
from pdf_to_md.review import embedded_images
from pdf_to_md.review.review_labels import ENGLISH, KOREAN
from pdf_to_md.review.review_page import build_preview, build_review
from pdf_to_md.verify.findings import SIGNALS
from pdf_to_md.verify.verdict import Finding, Verdict

PNG = pymupdf.Pixmap(pymupdf.csGRAY, 2, 2, bytes(4), False).tobytes()


def blank_pdf(pages):
    pdf = pymupdf.open()
    for _ in range(pages):
        pdf.new_page()
    return pdf


def review(body, verdict=None, pdf=None, pictures=None, **more):
    return html.fromstring(build_review("report", body, verdict or Verdict(), pdf, (pictures or {}).get, **more))


def article(page, number):
    return page.get_element_by_id(f"page-{number}").find(".//article")


def rows(element):
    return [[(cell.text_content(), cell.get("rowspan")) for cell in row] for row in element.iter("tr")]


def lost(page, quote="", boxes=()):
    return Finding(page, "text_lost", 9, 0, "text of the source is missing", quote, list(boxes))


def embedded(image):
    return pymupdf.Pixmap(base64.b64decode(image.get("src").partition(",")[2]))


def test_failed_pages_come_first_and_each_page_says_how_it_stands():
    body = "".join(f"<!-- page {number} -->\n\nText {number}\n\n" for number in range(1, 5))
    verdict = Verdict([lost(3, "gone words")], [2], [Notice("running_text", 1, "Annual report")])
    page = review(body, verdict, blank_pdf(4), pending=[4])
    assert [(section.get("id"), section.get("class")) for section in page.iter("section")] == [
        ("page-3", "failed"),
        ("page-1", "passed"),
        ("page-2", "uncompared"),
        ("page-4", "pending"),
    ]
    assert page.findtext(".//q") == "gone words"
    assert page.find(".//details//li").text_content() == "Header or footer Annual report"
    assert len(page.find_class("sheet")) == 4


def test_a_paragraph_and_a_list_across_pages():
    page = review("<!-- page 1 -->\n\nOne **bold <!-- page 2 -->run** ends.\n\n3. c\n4. d <!-- page 3 -->more\n5. e\n")
    assert article(page, 1).findtext("p/strong") == "bold "
    assert article(page, 2).find("p").text_content() == "run ends."
    assert [item.get("value") for item in article(page, 3).iter("li")] == ["4", "5"]


def test_a_pipe_table_across_pages():
    page = review("<!-- page 1 -->\n\n| a | b |\n|---|---|\n| 1 | 2 |\n| <!-- page 2 -->3 | |\n")
    assert rows(article(page, 1)) == [[("a", None), ("b", None)], [("1", None), ("2", None)]]
    assert rows(article(page, 2)) == [[("3", None), ("", None)]]


def test_a_merged_cell_holds_its_column_on_the_next_page():
    table = '<tr><td rowspan="3">a</td><td>1</td></tr>\n<tr><td><!-- page 2 -->2</td></tr>\n<tr><td>3</td></tr>'
    page = review(f"<!-- page 1 -->\n\n<table>\n{table}\n</table>\n")
    assert rows(article(page, 1)) == [[("a", None), ("1", None)]]
    assert rows(article(page, 2)) == [[("", "2"), ("2", None)], [("3", None)]]


def test_notes_maths_and_pictures():
    body = "A claim[^1_2] of $a_1 * b_2 * c$ for $5 or $6.\n\n$$\nx_1 < *y*\n$$\n\n[^1_2]: Ibid.\n\n"
    shown = article(review(body + "![map](a%20b/1.png) ![lost](2.png)", pictures={"a b/1.png": PNG}), 1)
    assert [(mark.get("class"), mark.text) for mark in shown.iter("sup")] == [("ref", "1"), ("note", "1")]
    assert [maths.text for maths in shown.find_class("math")] == ["a_1 * b_2 * c", "x_1 < *y*"]
    assert "Ibid." in shown.text_content()
    assert [(image.get("alt"), embedded(image).width) for image in shown.iter("img")] == [("map", 2)]
    assert shown.find_class("absent")[0].text == "Picture not shown lost"


def test_a_large_picture_is_shrunk_and_an_unreadable_one_is_named():
    large = pymupdf.Pixmap(pymupdf.csGRAY, 1600, 400, random.Random(1).randbytes(640_000), False).tobytes()
    shown = article(review("![](a) ![](b)", pictures={"a": large, "b": b"\xd7\xcd\xc6\x9a metafile"}), 1)
    assert [embedded(image).width for image in shown.iter("img")] == [embedded_images.PICTURE_SIDE]
    assert len(shown.find_class("absent")) == 1


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_marks_lie_on_their_words_however_the_page_is_turned(rotation):
    pdf = blank_pdf(1)
    pdf[0].insert_text((100, 200), "HHHHHHHH", fontsize=30)
    pdf[0].set_rotation(rotation)
    box = take_snapshot(pdf[0]).spans[0].box
    page = review("<!-- page 1 -->\n", Verdict([lost(1, boxes=[box])]), pdf)
    image, mark = embedded(page.find(".//img")), page.find(".//rect")
    zoom = image.width / float(page.find(".//svg").get("viewbox").split()[2])
    x, y, width, height = (zoom * float(mark.get(name)) for name in ("x", "y", "width", "height"))
    dark = [(a, b) for a in range(0, image.width, 5) for b in range(0, image.height, 5) if image.pixel(a, b)[0] < 99]
    assert dark
    assert all(Box(x, y, x + width, y + height).holds(*point) for point in dark)


def test_invented_words_are_marked_in_the_markdown():
    finding = Finding(1, "text_invented", 9, 0, "", "R&D <doubled> / strong")
    page = review(r"The R&D \<doubled\> in **size**.", Verdict([finding]))
    assert [mark.text for mark in page.iter("mark")] == ["R&D <doubled>"]


def test_hwp_has_no_page_image_and_korean_gets_korean_labels():
    page = review("<!-- page 1 -->\n\n항만 이용 현황을 다음과 같이 보고합니다.", Verdict([lost(1)]))
    assert not page.find_class("source")
    assert (page.get("lang"), page.findtext(".//ol/li/b")) == ("ko", "원본에 있는 글이 빠졌습니다")
    assert review("Plain English").get("lang") == "en"


def test_every_signal_has_a_korean_meaning():
    assert SIGNALS.keys() | ENGLISH.meanings.keys() <= KOREAN.meanings.keys()


def test_markdown_without_page_comments_follows_the_pages_whole():
    page = review("First.\n\nSecond.", Verdict([lost(2)]), blank_pdf(3))
    assert [section.get("id") for section in page.iter("section")] == ["page-2", "page-1", "page-3", None]
    assert [shown.text_content().split() for shown in page.iter("article")] == [["First.", "Second."]]


def test_when_room_runs_out_the_failed_page_still_has_its_image(monkeypatch):
    monkeypatch.setattr(embedded_images, "PAGE_BYTES", 1)
    page = review("<!-- page 1 -->\n\n<!-- page 2 -->\n", Verdict([lost(2)]), blank_pdf(2))
    assert [image.get("alt") for image in page.iter("img")] == ["Page 2"]
    assert ENGLISH.no_image in page.get_element_by_id("page-1").text_content()


def test_a_quote_from_a_broken_font_can_be_written_out():
    assert "a\ufffd\ufffdb".encode() in build_review("", "", Verdict([lost(1, "a\0\ud800b")]), None, {}.get).encode()


def test_the_preview_cuts_nothing():
    page = html.fromstring(build_preview("a", "<!-- page 1 -->\n\n# Title\n\nOne <!-- page 2 -->paragraph.", {}.get))
    assert [(block.tag, block.text) for block in page.find(".//article")] == [("h1", "Title"), ("p", "One paragraph.")]
