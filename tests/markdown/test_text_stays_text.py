"""Whatever a document says, GitHub's own parser must show the same characters and no markup of the document's."""

import random
import re

import cmarkgfm
import pytest
from cmarkgfm.cmark import Options
from lxml import html

from pdf_to_md.core.document import (
    Cell,
    Code,
    Heading,
    ListItem,
    Math,
    Note,
    NoteRef,
    PageBreak,
    Paragraph,
    Picture,
    Table,
    Text,
)
from pdf_to_md.markdown.block_writer import write_markdown

PIECES = [
    *"\\`*_~$<>&[]()!#|-+=:.;^'\" \n\t1a가「」",
    *("<script>", "</td>", "<!-- page 3 -->", "-->", "---", "```", "~~~", "**", "__", "1. ", "2024. 3. 5.", "&amp;"),
    *("[a](b)", "[^1]", "[x] ", "[a]: b", "http://a.kr/b", "www.a.kr", "a@b.kr", "1~3월", "word", "    ", "<a@b.c>"),
]
OUR_TAGS = {"div", "p", "h2", "ul", "ol", "li", "table", "thead", "tbody", "tr", "th", "td", "pre", "code", "a"}
OUR_TAGS |= {"b", "strong", "i", "em", "del", "sup", "sub", "br"}


def render(markdown):
    options = Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_FOOTNOTES
    return html.fromstring(f"<div>{cmarkgfm.github_flavored_markdown_to_html(markdown, options)}</div>")


def shown(blocks):
    return render(write_markdown(blocks, "a").text)


def random_text(rng):
    return "".join(rng.choices(PIECES, k=rng.randint(1, 6)))


def random_runs(rng):
    def sometimes(value=True, otherwise=False):
        return value if rng.random() < 0.15 else otherwise

    return [
        Text(random_text(rng), *(sometimes() for _ in range(4)), sometimes("sup", ""), sometimes("https://a.kr/(", ""))
        for _ in range(rng.choice((1, 1, 2, 4)))
    ]


def random_block(rng):
    runs = [random_runs(rng) for _ in range(4)]
    texts = ["".join(run.text for run in line) for line in runs]
    cells = [Cell(i // 2, i % 2, [Paragraph(line)]) for i, line in enumerate(runs)]
    return rng.choice(
        [
            (Paragraph(runs[0]), texts[0]),
            (Paragraph([PageBreak(2), *runs[0], PageBreak(3), *runs[1]]), texts[0] + texts[1]),
            (Heading(runs[0], 2), texts[0]),
            (ListItem(runs[0], "□", rng.randint(0, 2)), "□" + texts[0]),
            (ListItem([*runs[0], Text("."), *runs[1]], "•", rng.randint(0, 2)), f"{texts[0]}.{texts[1]}"),
            (ListItem(runs[0], "", rng.randint(0, 2)), texts[0]),
            (Code(texts[0]), texts[0]),
            (Table(cells), "".join(texts)),
            (Table([*cells[:2], Cell(1, 0, cells[2].blocks, 1, 2)]), "".join(texts[:3])),
        ]
    )


@pytest.mark.parametrize("seed", range(10))
def test_any_text_renders_as_written(seed):
    rng = random.Random(seed)
    for _ in range(400):
        blocks, texts = zip(*(random_block(rng) for _ in range(3)), strict=True)
        markdown = write_markdown(list(blocks), "a").text
        page = render(markdown)
        assert "".join(page.text_content().split()) == "".join("".join(texts).split()), markdown
        assert {node.tag for node in page.iter() if isinstance(node.tag, str)} <= OUR_TAGS, markdown
        assert markdown.count("<!--") == sum(repr(block).count("PageBreak(") for block in blocks), markdown


@pytest.mark.parametrize("text", ["1~3월, 4~6월", "2024. 3. 5.", "<표 1> [별표 2]", "US$5 and US$6"])
def test_ordinary_korean_is_one_plain_paragraph(text):
    page = shown([Paragraph([Text(text)])])
    assert [(node.tag, node.text) for node in page.iterdescendants()] == [("p", text)]


def test_bold_brackets_before_a_particle_are_bold():
    page = shown([Paragraph([Text("「법」", bold=True), Text("을 따른다")])])
    assert page.text_content().strip() == "「법」을 따른다"
    assert page.findtext(".//b") == "「법」"


def test_harmless_punctuation_is_left_alone():
    text = "[별표 1] <개정> 1~3월 a_b 2 * 3 R&D https://a.kr/b_c"
    assert write_markdown([Paragraph([Text(text)])], "a").text == text + "\n"


@pytest.mark.parametrize("link", ["javascript:alert(1)", " JaVaScript:x", "file:///c:/x", "data:text/html,x", "//a.kr"])
def test_unsafe_links_lose_the_link_and_keep_the_words(link):
    assert write_markdown([Paragraph([Text("here", link=link)])], "a").text == "here\n"


def test_a_formula_cannot_open_a_tag_or_link():
    page = shown([Paragraph([Math("a<script>b</script> $ [x](javascript:y) *c* `d`")])])
    assert [node.tag for node in page.iterdescendants()] == ["p"]


def test_a_note_is_shown_whether_or_not_its_mark_can_link():
    merged = Table([Cell(0, 0, [Paragraph([Text("칸"), NoteRef("b", "2)")])], 1, 2), Cell(1, 0, []), Cell(1, 1, [])])
    blocks = [Paragraph([Text("본문"), NoteRef("a", "1)"), Text("(뒤)")]), merged]
    blocks += [Note("a", "1)", [Paragraph([Text("첫째")])]), Note("b", "2)", [Paragraph([Text("둘째")])])]
    assert re.findall("본문1|첫째|2\\) 둘째|뒤", shown(blocks).text_content()) == ["본문1", "뒤", "2) 둘째", "첫째"]


def test_numbers_that_github_would_change_stay_as_text():
    items = [ListItem([Text(word)], marker) for word, marker in (("a", "1."), ("b", "2."), ("c", "5."))]
    assert write_markdown(items, "a").text == "1. a\n2. b\n- 5\\. c\n"


def test_a_page_break_does_not_end_a_list():
    blocks = [ListItem([Text("위")], "□"), PageBreak(2), ListItem([Text("아래")], "○", 1)]
    assert shown(blocks).findtext("ul/li/ul/li") == "○ 아래"


def test_the_notes_and_logo_at_a_pages_foot_do_not_end_an_outline():
    blocks = [ListItem([Text("위"), NoteRef("a", "1)")], "□"), ListItem([Text("가운데")], "○", 1)]
    blocks += [Note("a", "1)", [Paragraph([Text("각주")])]), Picture(b"x", "png"), PageBreak(2)]
    page = shown([*blocks, ListItem([Text("아래")], "※", 2)])
    assert page.findtext("ul/li/ul/li/ul/li") == "※ 아래" and "각주" in page.find("section").text_content()


def test_equal_pictures_are_stored_once_and_linked_from_any_folder_name():
    written = write_markdown([Picture(b"x", "png"), PageBreak(2), Picture(b"x", "png")], "보고 (1)#.assets")
    (name,) = written.pictures
    assert written.text.count(f"![](보고%20%281%29%23.assets/{name})") == 2
