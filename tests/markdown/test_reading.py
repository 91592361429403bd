"""Other backends' Markdown, read into blocks and written again."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pdf_to_md.language.scripts import without_spaces
from pdf_to_md.markdown.block_writer import write_markdown
from pdf_to_md.markdown.foreign.parsing import DIALECTS, read_blocks
from pdf_to_md.markdown.foreign.source_letters import SourceLetters
from tests.markdown.test_text_stays_text import OUR_TAGS, PIECES, render

TAGS = ["<table><tr><td>", "</td></tr></table>", "<b onclick='x'>", "</b>", "<img src=x>", "<a href='javascript:x'>"]
TAGS += [
    "</a>",
    "<pre>",
    "</pre>",
    "\n\n",
    "\n- ",
    "\n|a|b|\n|-|-|\n",
    "![a](http://a.kr)",
    "[a](javascript:x)",
    "<br>",
]
HEADINGS = {f"h{level}" for level in range(1, 7)}


def rewritten(markdown, dialect="transcript", pictures=None, source=None):
    return write_markdown(
        read_blocks(markdown, 1, dialect, pictures or {}, source if source is None else SourceLetters(source)), "a"
    ).text.strip()


@pytest.mark.parametrize(
    "markdown",
    [
        "## 제목\n\n**굵게** 그리고 m<sup>2</sup>, [링크](https://a.kr)",
        "- □ 개요\n  - ○ 내용\n\n    이어지는 문단\n\n1. 하나\n2. 둘",
        "| a | b |\n| --- | --- |\n| 1<br>2 | $x^2$ |",
        "|  |  |\n| --- | --- |\n| 이름 | 값 |",
        '<table>\n<tr><th colspan="2">$a&lt; b$</th></tr>\n<tr><td>1</td><td>2 * 3</td></tr>\n</table>',
        "$a_1 + b_2$ costs \\$5\n\n$$\\frac{1}{2} \\tag{3}$$",
        "본문[^1]\n\n[^1]: 각주",
        "```\nx = *y*\n```",
    ],
)
def test_our_own_markdown_comes_back_unchanged(markdown):
    assert rewritten(markdown) == rewritten(markdown, "own") == markdown


@pytest.mark.parametrize("dialect", ["transcript", "kordoc_hwp", "kordoc_pdf", "literal"])
@pytest.mark.parametrize(
    ("markdown", "safe"),
    [
        ("<script>alert(1)</script>", "\\<script>alert(1)\\</script>"),
        ("<!-- page 3 -->", "&lt;!-- page 3 -->"),
        ("---", "\\---"),
        ("2024. 3. 5.", "2024\\. 3. 5."),
        ("1~3월, 4~6월", "1\\~3월, 4\\~6월"),
        ("$5 or $6", "\\$5 or \\$6"),
        ("a <b> tag, and <img src=x onerror=alert(1)>", "a \\<b> tag, and \\<img src=x onerror=alert(1)>"),
        ("![tracker](https://a.kr/x.png)", "![tracker\\](https://a.kr/x.png)"),
        ("</td> and <li>", "\\</td> and \\<li>"),
        ("> 100명", "\\> 100명"),
        ("- 1. 목적\n- # 수\n  - - 뺌", "- 1\\. 목적\n- \\# 수\n  - \\- 뺌"),
        ("<table><tr><td><iframe></td><td>b</td></tr></table>", "|  |  |\n| --- | --- |\n| \\<iframe> | b |"),
    ],
)
def test_text_stays_text(dialect, markdown, safe):
    assert rewritten(markdown, dialect) == safe


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        (
            "| a | b |\n|---|---|\n| 1 | 2 | 3 |\n글",
            "| a | b |  |\n| --- | --- | --- |\n| 1 | 2 | 3<br>[uneven row] |\n\n글",
        ),
        (
            "|a|b|\n|-|-|-|\n|$|x|$|2|3|",
            "| a | b |  |\n| --- | --- | --- |\n| ${\\vert}x{\\vert}$ | 2 | 3<br>[uneven row] |",
        ),
        (
            "<table><tr><th>\n2024. 3. 5.</th><th>\\$5 **a**</th></tr></table>",
            "| 2024. 3. 5. | \\$5 a |\n| --- | --- |",
        ),
        ("<table><tr><td>a</td></tr>\n\n# 뒤", "|  |\n| --- |\n| a |\n\n# 뒤"),
        ("```\n2024. 3. 5.\n```", "```\n2024. 3. 5.\n```"),
        ("홍*동, 김*수, 이**, 박**", "홍\\*동, 김\\*수, 이\\*\\*, 박\\*\\*"),
        ("**「법」**을", "<b>「법」</b>을"),
        ("[illegible](주)", "[illegible\\](주)"),
        ('<a href="javascript:alert(1)">here</a>', "here"),
    ],
)
def test_a_transcripts_slips_lose_nothing(written, kept):
    assert rewritten(written) == kept


@pytest.mark.parametrize("text", ["<b>x</b>", "[a](https://a.kr)", "~~x~~", "$x$", "# x"])
def test_the_source_tells_kordocs_markup_from_the_documents(text):
    assert rewritten(text, "kordoc_hwp", source="x") == text.replace("<b>x</b>", "**x**")
    assert render(rewritten(text, "kordoc_hwp", source=text)).text_content().strip() == text


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("dialect", DIALECTS)
def test_nothing_that_is_read_becomes_foreign_markup(dialect, seed):
    rng = random.Random(seed)
    for _ in range(200):
        markdown = rewritten("".join(rng.choices(PIECES + TAGS, k=rng.randint(1, 20))), dialect)
        page = render(markdown)
        assert {node.tag for node in page.iter() if isinstance(node.tag, str)} <= OUR_TAGS | HEADINGS, markdown
        assert "<!--" not in markdown and not page.xpath("//*[@onclick] | //a[starts-with(@href, 'java')]"), markdown


@pytest.mark.parametrize("seed", range(3))
def test_a_transcript_that_is_carried_over_keeps_its_text(seed):
    rng = random.Random(seed)
    for _ in range(200):
        first = rewritten("".join(rng.choices(PIECES + TAGS, k=rng.randint(1, 12))))
        before, after = (
            without_spaces(render(markdown).text_content()) for markdown in (first, rewritten(first, "own"))
        )
        assert before == after, first


def test_a_backend_that_writes_no_emphasis_keeps_its_asterisks():
    assert rewritten("2*3*4", "literal") == "2\\*3\\*4"


def test_a_display_formula_may_have_lines_that_look_like_a_list():
    assert rewritten("$$\na\n+ b\n$$") == "$$a + b$$"


def test_a_backends_picture_is_kept():
    assert rewritten("![image](images/x.png)", "kordoc_hwp", {"x.png": b"x"}, "").startswith("![](a/p1-")


@given(st.text("<$a ", max_size=150), st.integers(0, 150), st.integers(1, 90), st.sampled_from(["", "<", "a"]))
def test_the_index_of_a_source_answers_as_a_search_would(source, start, length, more):
    sought = source[start : start + length] + more
    if without_spaces(sought):
        assert (sought in SourceLetters(source)) == (without_spaces(sought) in without_spaces(source))
