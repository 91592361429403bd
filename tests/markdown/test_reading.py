"""Other backends' Markdown, read into blocks and written again."""

import pytest

from pdf_to_md.markdown.reading import read_blocks
from pdf_to_md.markdown.writer import write_markdown


def rewritten(markdown, dialect="transcript", pictures=None):
    return write_markdown(read_blocks(markdown, 1, dialect, pictures or {}), "a").text.strip()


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
    assert rewritten(markdown) == markdown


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
        ("![tracker](https://a.kr/x.png)", "tracker"),
        ('<a href="javascript:alert(1)">here</a>', "here"),
        ("<table><tr><td><iframe></td><td>b</td></tr></table>", "|  |  |\n| --- | --- |\n| \\<iframe> | b |"),
    ],
)
def test_text_stays_text(dialect, markdown, safe):
    assert rewritten(markdown, dialect) == safe


def test_a_backend_that_writes_no_emphasis_keeps_its_asterisks():
    assert rewritten("2*3*4", "literal") == "2\\*3\\*4"


def test_a_display_formula_may_have_lines_that_look_like_a_list():
    assert rewritten("$$\na\n+ b\n$$") == "$$a + b$$"


def test_a_backends_picture_is_kept():
    assert rewritten("![image](images/x.png)", "kordoc_hwp", {"x.png": b"x"}).startswith("![](a/p1-")
