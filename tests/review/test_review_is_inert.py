"""Whatever a document holds, its review page runs nothing and fetches nothing."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pymupdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from pdf_to_md.review.inert_html import KNOWN_TAGS
from pdf_to_md.review.review_page import build_preview, build_review
from pdf_to_md.verify.verdict import Finding, Verdict
from tests.review.screenshot import example_review, show
from tests.support.needs import program

MARKUP = [
    "<script>document.title = 'ran'</script>",
    '<img src="URL/a.png" onerror="document.title = \'ran\'">',
    "![picture](URL/b.png)",
    "[link](URL/c)",
    '<a href="javascript:void(0)" onclick="x">link</a>',
    '<iframe src="URL/d"></iframe>',
    '<link rel="stylesheet" href="URL/e.css">',
    '<meta http-equiv="refresh" content="0; URL/f">',
    '<table background="URL/g"><tr><td style="background: url(URL/h)" rowspan="x">cell</td></tr></table>',
    "<style>body { display: none }</style>",
    '</article></main><svg onload="x">',
]
FRAGMENTS = [*MARKUP, *"<>\"'&\n|`$[]", "<!--", "-->", "<!-- page 2 -->", "\n\n", "<td>", "<table>", "</p>", "[^1]:"]


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=10).map("".join))
def test_only_known_tags_and_attributes_come_out(body):
    page = html.fromstring(build_review(body, body, Verdict([Finding(1, body, 1, 0, body, body)]), None, {}.get))
    assert page.findtext(".//title") == body
    for element in (inner for article in page.iter("article") for inner in article.iterdescendants()):
        assert element.tag in KNOWN_TAGS | {"div", "span", "mark"}
        assert set(element.attrib) <= {"class", "title", "value", "rowspan", "colspan"}


@pytest.fixture
def server():
    """A server of the test's own, and the paths that it was asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as listening:
        threading.Thread(target=listening.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{listening.server_port}", asked
        listening.shutdown()


def test_markup_in_a_document_shows_as_text_in_a_browser(server):
    url, asked = server
    page = build_preview("calm", "\n\n".join(MARKUP).replace("URL", url), {}.get)
    dom, log, _ = show(program("chromium"), page)
    shown = html.fromstring(dom)
    assert (shown.findtext(".//title"), asked) == ("calm", [])
    assert MARKUP[0] in shown.find(".//article").text_content()
    assert "Content Security Policy" not in log


def test_the_policy_would_stop_markup_that_got_through(server):
    url, asked = server
    page = build_preview("calm", "HERE", {}.get).replace("HERE", "".join(MARKUP[:2]).replace("URL", url))
    dom, log, _ = show(program("chromium"), page)
    assert (html.fromstring(dom).findtext(".//title"), asked) == ("calm", [])
    assert "Content Security Policy" in log


def test_the_browser_shows_marks_on_both_sides():
    _, log, png = show(program("chromium"), example_review())
    shot = pymupdf.Pixmap(png)

    def marked(columns):
        pixels = (shot.pixel(x, y) for x in columns for y in range(shot.height // 2, shot.height, 3))
        return sum(red > 240 and 190 < green < 235 and abs(green - blue) < 10 for red, green, blue, *_ in pixels)

    assert marked(range(60, 580, 3)) > 200
    assert marked(range(620, 1140, 3)) > 200
    assert "Content Security Policy" not in log
