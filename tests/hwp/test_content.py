import re

import pytest

from pdf_to_md.core.document import Heading, ListItem, Notice, Table, plain_text, walk
from pdf_to_md.hwp.container import open_container
from pdf_to_md.hwp.generated_text import link_address
from pdf_to_md.hwp.object_order import alt_text
from pdf_to_md.hwp.raw_text import scan_text
from tests.hwp import parts
from tests.hwp.files import hwp5, hwpx, lines, markdown, read
from tests.hwp.parts import BOLD, LARGE, Part, Run, Spanning, p, table

PROSE = "이 문단은 본문의 크기를 알려 주는 평범한 문장으로 이루어져 있습니다."


def grid(name):
    return [[f"{name}1", f"{name}2"], [f"{name}3", f"{name}4"]]


def containers():
    caption = [p("m02"), p(table(grid("m03")))]
    return [
        p("m01", table([["m04", p(table(grid("m05")))], ["m06", "m07"]], caption=caption), "m08"),
        p("m09", parts.note(1, "m15"), *parts.link(r"https\://example.org;1;0;0", "m10")),
        p(parts.text_box(["m11", "m12"])),
        p(parts.group(("m14", 9000, 100), ("m13", 0, 300))),
    ]


def test_text_in_every_container_comes_out_once_and_in_order(make):
    data = make(containers())
    words = re.findall(r"m\d+", markdown(data))
    assert words == sorted(
        word for piece in scan_text(open_container(data)) for word in re.findall(r"m\d+", piece.text)
    )
    assert len(words) == 21


def test_both_formats_give_the_same_markdown():
    assert markdown(hwp5(containers())) == markdown(hwpx(containers()))


def test_cdata_is_text():
    cdata = Part([], "<hp:t>앞 <![CDATA[a & b]]> 뒤</hp:t>")
    assert lines(hwpx([p(cdata)])) == ["앞 a & b 뒤"]


def test_merged_cells_keep_their_spans(make):
    rows = [[Spanning("구분", rows=2), Spanning("예산", columns=2), None], [None, "당초", "추경"], ["세입", "10", "20"]]
    (found,) = [block for block in read(make([p(table(rows))])).blocks if isinstance(block, Table)]
    spans = [(cell.row, cell.column, cell.row_span, cell.column_span) for cell in found.cells]
    assert spans[:4] == [(0, 0, 2, 1), (0, 1, 1, 2), (1, 1, 1, 1), (1, 2, 1, 1)]


def test_a_cell_under_a_merged_one_is_not_lost(make):
    rows = [[Spanning("가", rows=2, columns=2), "나"], ["다", "라"]]
    assert set("가나다라") <= set(markdown(make([p(table(rows))])))


def test_frames_and_title_boxes_are_not_tables(make):
    frame = table([[[p(PROSE), p(table(grid("값"))), p(PROSE)]]])
    blocks = read(make([p(table([[p(Run("사업 계획", LARGE))]])), p(frame)])).blocks
    assert [plain_text(block.inlines) for block in blocks if isinstance(block, Heading)] == ["사업 계획"]
    assert [len(block.cells) for block in walk(blocks) if isinstance(block, Table)] == [4]


def test_typed_and_automatic_markers_nest(make):
    typed = [p(f"{' ' * depth}{marker} {PROSE}") for depth, marker in enumerate("□○-※")]
    shapes = [parts.NUMBER_1, parts.NUMBER_2, parts.NUMBER_3, parts.NUMBER_2, parts.NUMBER_1, parts.NUMBER_2]
    for paragraphs, expected in (
        (typed, [("□", 0), ("○", 1), ("-", 2), ("※", 3)]),
        (
            [p(PROSE, shape=shape) for shape in shapes],
            [("1.", 0), ("가.", 1), ("1)", 2), ("나.", 1), ("2.", 0), ("가.", 1)],
        ),
        ([p(PROSE, shape=parts.BULLET), p(shape=parts.BULLET)], [("■", 0)]),
    ):
        blocks = read(make(paragraphs)).blocks
        assert [(block.marker, block.depth) for block in blocks if isinstance(block, ListItem)] == expected


def test_each_list_counts_on_its_own(make):
    shapes = [parts.NUMBER_1, parts.OTHER_LIST, parts.NUMBER_1]
    blocks = read(make([p(PROSE, shape=shape) for shape in shapes])).blocks
    assert [block.marker for block in blocks if isinstance(block, ListItem)] == ["1.", "1.", "2."]


def test_an_empty_cell_shows_its_automatic_number(make):
    rows = [["번호", "이름"], [p(shape=parts.NUMBER_1), "갑"], [p(shape=parts.NUMBER_1), "을"]]
    assert lines(make([p(table(rows))]))[2:] == ["| 1. | 갑 |", "| 2. | 을 |"]


def test_a_number_that_the_author_typed_is_not_doubled(make):
    assert "1. 1." not in markdown(make([p("1. 작성 대상", shape=parts.OUTLINE_1), p(PROSE)]))


def test_outline_paragraphs_are_headings(make):
    paragraphs = [p(parts.page_setup(), Run("개요", BOLD), shape=parts.OUTLINE_1), p(PROSE)]
    paragraphs += [p(Run("배경", BOLD), shape=parts.OUTLINE_2), p(PROSE)]
    first, second = [block for block in read(make(paragraphs)).blocks if isinstance(block, Heading)]
    assert (plain_text(first.inlines), plain_text(second.inlines)) == ("1. 개요", "가. 배경")
    assert second.level == first.level + 1


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        (["값은 ", Run("중요", BOLD), " 하다\t끝\n다음"], "값은 **중요** 하다 끝<br>다음"),
        (["😀\t", Run("굵게", BOLD), " 보통 글자로 쓴다"], "😀 **굵게** 보통 글자로 쓴다"),
        (["값은 ", parts.equation("1 over 2"), " 이다"], r"값은 $\frac{1}{2}$ 이다"),
        ([parts.equation("10^3")], "$$10^{3}$$"),
        ([parts.equation("a"), parts.equation("=b")], "$a$ $=b$"),
        (["성별", parts.check_box("남 성", False), parts.check_box("여", True)], "성별 ☐ 남 성 ☑ 여"),
        ([parts.ruby("漢字", "한자"), "로 쓴다"], "漢字(한자)로 쓴다"),
        (["문항 ", parts.overlapped("21")], "문항 ㉑"),
        (["표 ", parts.table_number(3), " 참조"], "표 3 참조"),
        (["빈칸", parts.text_box("(가)"), "에 들어갈 말"], "빈칸 (가) 에 들어갈 말"),
        ([*parts.link("www.example.org;1;0;0", "누리집"), " 참조"], "[누리집](http://www.example.org) 참조"),
    ],
)
def test_objects_within_a_line(make, items, expected):
    assert lines(make([p(*items)])) == [expected]


@pytest.mark.parametrize("chars", [parts.PLAIN, BOLD])
def test_private_use_symbols_are_mapped_or_kept_and_reported(make, chars):
    data = make([p(Run("항목 \U000f02b1 민\U000f02ef형사 \ue1a7 \u1112\u119e\u11ab \U000f0fff 끝", chars))])
    assert "항목 ① 민·형사 \u1100\u119e \u1112\u119e\u11ab \U000f0fff 끝" in markdown(data)
    assert read(data).notices == [Notice("unknown_symbol", 1, "\U000f0fff")]


def test_a_floating_table_does_not_cut_its_paragraph(make):
    below = lines(make([p("앞 ", table(grid("값"), top=5000), "뒤")]))
    above = lines(make([p("앞 ", table(grid("값"), top=0), "뒤")]))
    assert below[0] == above[-1] == "앞 뒤"


@pytest.mark.parametrize(("alignment", "expected"), [("TOP", 0), ("CENTER", 1), ("BOTTOM", 1)])
def test_a_signature_block_at_the_foot_of_the_page_follows_the_letter(make, alignment, expected):
    signatures = parts.text_box("주무관", top=0, height=9000, on_page=alignment)
    found = lines(make([p(parts.page_setup(), "제출합니다. 끝.", signatures, lines=[20000])]))
    assert found.index("주무관") == expected


def test_word_art_is_text(make):
    data = make([p("앞"), p(parts.word_art("모집 공고\n둘째 줄")), p("뒤")])
    assert lines(data) == ["앞", "모집 공고", "둘째 줄", "뒤"]
    (art,) = [piece for piece in scan_text(open_container(data)) if piece.role == "inline"]
    assert art.text.splitlines() == ["모집 공고", "둘째 줄"]


def test_a_caption_shows_its_doubled_ampersand_once(make):
    data = make([p(parts.check_box("R&&D 연계", True))])
    assert lines(data) == ["- ☑ R&D 연계"]
    assert scan_text(open_container(data))[-1].text == "R&D 연계"


def test_a_cell_may_give_its_span_before_its_address():
    ordered = p(table([[Spanning("구분", columns=2), None], ["가", "나"]]))
    swapped = ordered._replace(xml=re.sub(r"(<hp:cellAddr.*?>)(<hp:cellSpan.*?>)", r"\2\1", ordered.xml))
    assert swapped.xml != ordered.xml
    assert markdown(hwpx([swapped])) == markdown(hwpx([ordered]))
    assert scan_text(open_container(hwpx([swapped]))) == scan_text(open_container(hwpx([ordered])))


def test_a_rule_down_the_page_does_not_change_the_order(make):
    rule = parts.shape("line", [], "", top=-2000, height=60000, pushes=False)
    assert lines(make([p(rule, parts.text_box("위", top=-1000), "본문")])) == ["위", "본문"]


def test_footnotes_end_their_page_and_endnotes_the_document(make):
    first = p(parts.page_setup(), "하나", parts.note(1, "미주", end=True), parts.note(2, "각주"), lines=[0])
    found = lines(make([first, p("둘", lines=[0], new_page=True)]))
    assert found == ["하나[^1][^2]", "[^2]: 각주", "<!-- page 2 -->", "둘", "[^1]: 미주"]


def test_headers_and_comments_stay_out_and_are_reported(make):
    data = make([p(parts.header("머리말"), "본문", parts.hidden_comment("숨은 말"))])
    assert lines(data) == ["본문"]
    assert read(data).notices == [Notice("hidden_comment", 1, "숨은 말"), Notice("running_text", 1, "머리말")]
    assert lines(data, keep_running_text=True) == ["머리말", "본문"]


def test_memos_stay_out_and_are_reported(make):
    data = make([p("본문"), parts.memo(["수치 확인", "다시 검토"]), parts.memo("둘째 메모")])
    assert lines(data) == ["본문"]
    assert read(data).notices == [Notice("hidden_comment", 1, text) for text in ("수치 확인 다시 검토", "둘째 메모")]
    assert [piece.role for piece in scan_text(open_container(data))] == ["body", "comment", "comment", "comment"]


def test_a_tracked_deletion_stays_out_and_is_reported():
    opening, closing = "<hp:t>남는 <hp:deleteBegin/>지운</hp:t>", "<hp:t>것<hp:deleteEnd/>말</hp:t>"
    data = hwpx([p(Part([], opening)), p(table(grid("값"))), p(Part([], closing))])
    assert lines(data) == ["남는", "말"]
    assert [notice.text for notice in read(data).notices] == ["지운", "값1 값2 값3 값4", "것"]
    assert [piece.text for piece in scan_text(open_container(data)) if piece.role != "deleted"] == ["남는 ", "말"]


def test_tracked_changes_in_hwp5_are_reported():
    assert [notice.kind for notice in read(hwp5([p("본문")], flags=1 | 1 << 14)).notices] == ["tracked_deletion"]


def test_the_flat_scan_gives_roles_and_cells(make):
    paragraph = p(
        "앞", table(grid("값"), caption="제목"), parts.note(1, "주"), parts.header("머리"), shape=parts.NUMBER_1
    )
    found = scan_text(open_container(make([paragraph, p(parts.equation("x"), parts.text_box("상자"))])))
    assert [piece.role for piece in found] == [
        "body",
        "caption",
        *["cell"] * 4,
        "note",
        "header",
        "body",
        "equation",
        "box",
    ]
    assert len({piece.flow for piece in found if piece.role in ("body", "caption", "note", "box")}) == 4
    assert (found[0].text, found[0].numbered) == ("앞\ufffc\ufffc", True)
    assert (found[4].text, found[4].table, found[4].row, found[4].column) == ("값3", 0, 1, 0)


@pytest.mark.parametrize(
    ("command", "address"),
    [
        (r"https\://example.org/a\?b=1;1;0;0;", "https://example.org/a?b=1"),
        ("desk@example.org;2;0;0", "mailto:desk@example.org"),
        ("?bookmark;0;0;0", ""),
        (r"C\:\\plan.hwp;3;0;0", ""),
        ("javascript:alert(1);1", ""),
    ],
)
def test_only_web_and_mail_links_are_kept(command, address):
    assert link_address(command) == address


def test_alt_text_is_only_what_the_author_wrote():
    assert alt_text("그림입니다.\r\n원본 그림의 이름: CLP01.bmp\r\n원본 그림의 크기: 가로 10pixel") == ""
    assert alt_text("청사 배치도") == "청사 배치도"
