from pdf_to_md.core.document import LineBreak, Look, Math, Paragraph, Text
from pdf_to_md.structure.arrange import arrange
from tests.support.paragraphs import grid, para, prose, sketch


def test_korean_bullets_nest_by_custom_without_any_indent():
    lines = ["□ 배경", "ㅇ 현황", "- 세부", "※ 참고", "- 다음 세부", "○ 문제", "□ 계획"]
    assert sketch(*map(para, lines)) == [
        "[□] 배경",
        "  [ㅇ] 현황",
        "    [-] 세부",
        "      [※] 참고",
        "    [-] 다음 세부",
        "  [○] 문제",
        "[□] 계획",
    ]


def test_the_numbers_of_an_official_letter_nest():
    lines = ["1. 관련 문서입니다.", "2. 아래와 같이 알립니다.", "가. 일시", "1) 오전", "가) 접수", "① 본인", "나. 장소"]
    assert [line.index("[") // 2 for line in sketch(*map(para, lines))] == [0, 0, 1, 2, 3, 4, 1]


def test_one_bullet_nests_in_itself_by_indent():
    items = [para("• fruit"), para("• apple", indent=18), para("• pear", indent=19), para("• nuts", indent=1)]
    assert sketch(*items) == ["[•] fruit", "  [•] apple", "  [•] pear", "[•] nuts"]


def test_a_number_returns_to_the_list_that_it_continues():
    items = [para("1. Mix."), para("1. Sift.", indent=18), para("2. Stir.", indent=18), para("2. Bake.")]
    assert sketch(*items) == ["[1.] Mix.", "  [1.] Sift.", "  [2.] Stir.", "[2.] Bake."]


def test_an_indented_paragraph_goes_on_with_its_item_and_a_flush_one_ends_the_list():
    assert sketch(para("• fruit"), para("It keeps well.", indent=12), prose()) == [
        "[•] fruit",
        "[] It keeps well.",
        "...",
    ]


def test_an_outline_goes_on_after_a_table_and_its_caption():
    table = grid(["가", "나"], ["1", "2"])
    lines = sketch(para("□ 배경"), para("○ 현황"), para("<표 1> 추이"), table, para("○ 문제"))
    assert lines[-1] == "  [○] 문제"


def test_a_letter_is_a_marker_only_in_a_series():
    assert sketch(para("J. Smith spoke first."), para("다. 그래서 마쳤다.")) == [
        "J. Smith spoke first.",
        "다. 그래서 마쳤다.",
    ]
    assert sketch(para("A. It rains."), para("B. It snows.")) == ["[A.] It rains.", "[B.] It snows."]


def test_i_is_a_letter_after_h_and_a_numeral_elsewhere():
    assert sketch(para("(h) one;"), para("(i) two;")) == ["[(h)] one;", "[(i)] two;"]
    assert sketch(para("(a) one;"), para("(i) two;")) == ["[(a)] one;", "  [(i)] two;"]


def test_a_page_number_between_dashes_is_no_item():
    assert sketch(para("- 3 -")) == ["- 3 -"]


def test_items_typed_with_line_breaks_are_parted():
    typed = Paragraph([Text("○ 대상"), LineBreak(), Text("및 기간"), LineBreak(), Text("- 청년")], Look(size=10))
    assert sketch(typed) == ["[○] 대상 및 기간", "  [-] 청년"]


def test_a_list_in_a_frame_hangs_under_the_open_item():
    frame = grid([[para("✔ 개편"), para("✔ 지원")]])
    assert sketch(para("□ 성과"), frame, para("□ 계획")) == ["[□] 성과", "  [✔] 개편", "  [✔] 지원", "[□] 계획"]


def test_the_enclosures_of_a_letter_are_a_list_of_their_own():
    lines = sketch(para("1. 알립니다."), para("붙임 1. 계획서 1부."), para("2. 명단 1부. 끝."))
    assert lines[1:] == ["붙임 ", "[1.] 계획서 1부.", "[2.] 명단 1부. 끝."]


def test_a_symbol_is_a_bullet_once_it_opens_two_paragraphs_in_a_row():
    assert sketch(para("¦ one"), para("¦ two")) == ["[¦] one", "[¦] two"]
    assert sketch(para("¦ one"), para("€ 5"), para("€ 7")) == ["¦ one", "€ 5", "€ 7"]


def test_a_dash_after_a_formula_is_no_bullet():
    difference = Paragraph([Math("x"), Text(" - 1")])
    assert arrange([difference]) == [difference]


def test_a_staircase_of_indents_stops_nesting():
    assert max(item.depth for item in arrange([para("• step", indent=20 * step) for step in range(50)])) == 9
