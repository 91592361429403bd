import pytest

from pdf_to_md.core.document import Look, PageBreak, Paragraph, Text
from tests.support.paragraphs import KOREAN_PROSE, PROSE, headings, korean_prose, para, prose, sketch


def sections(*titles, body=prose):
    return [block for title in titles for block in (para(title) if isinstance(title, str) else title, body())]


def test_type_gives_levels_that_hold_when_one_is_skipped():
    sizes = {"Rivers": 22, "North": 16, "Spring": 10, "South": 16, "Delta": 13, "Summer": 10}
    blocks = sections(*(para(title, size=size, bold=True) for title, size in sizes.items()))
    assert headings(*blocks) == ["# Rivers", "## North", "#### Spring", "## South", "### Delta", "#### Summer"]


def test_dotted_numbers_give_levels_and_references_stand_beside_the_sections():
    titles = ["1 Scope", "1.1 Terms", "1.1.1 Units", "2 Method", "References"]
    assert headings(*sections(*(para(title, bold=True) for title in titles))) == [
        "# 1 Scope",
        "## 1.1 Terms",
        "### 1.1.1 Units",
        "# 2 Method",
        "# References",
    ]


def test_a_report_in_one_type_has_the_headings_that_its_numbers_show():
    titles = ["Ⅰ. 개요", "1. 목적", "2. 범위", "Ⅱ. 계획", "1. 일정", "2. 예산"]
    levels = [line.index(" ") for line in headings(*sections(*titles, body=korean_prose))]
    assert levels == [1, 2, 2, 1, 2, 2]


def test_articles_are_parted_from_their_text():
    articles = [para(f"제{number}조(목적) ① {KOREAN_PROSE}") for number in (1, 2, 3)]
    assert sketch(para("제1장 총칙"), *articles)[:4] == ["# 제1장 총칙", "## 제1조(목적)", "[①] ...", "## 제2조(목적)"]


def test_a_quoted_article_stays_a_paragraph():
    assert sketch(korean_prose(), para(f"제9조(신고) {KOREAN_PROSE}")) == ["...", "제9조(신고) ..."]


@pytest.mark.parametrize(
    "text",
    [
        "□ 정부는 내년부터 지원을 확대한다.",
        "Figure 3: Rainfall by month",
        "<표 2> 연도별 예산",
        "Methods ............ 12",
        "2024. 3. 5.",
        "환경부 장관",
        "editor@example.org",
        "12.5%",
    ],
)
def test_what_is_no_heading_however_it_is_set(text):
    assert headings(prose(), para(text, size=14, bold=True), prose()) == []


def test_a_chart_label_is_no_heading():
    assert headings(prose(), para("Exports", size=14, bold=True, role="label"), prose()) == []


def test_authors_are_no_headings_and_the_abstract_is_no_section():
    front = [para("On Rivers", size=18), para("First Author", size=14), para(f"Abstract—{PROSE} {PROSE}")]
    body = sections(para("I. INTRODUCTION"), para("II. METHOD"))
    assert headings(*front, *body) == ["# On Rivers", "### Abstract", "## I. INTRODUCTION", "## II. METHOD"]


def test_a_wrapped_heading_is_one():
    lines = [para("The Rivers of the", size=18, centred=True), para("Northern Plain", size=18, space_above=3)]
    assert sketch(*lines, prose()) == ["# The Rivers of the Northern Plain", "..."]


def test_a_number_above_its_title_joins_it():
    assert sketch(para("제1장", size=14), para("총칙", size=20), korean_prose()) == ["# 제1장 총칙", "..."]


def test_a_short_numbered_list_in_bold_stays_a_list():
    items = [para(text, bold=True) for text in ("1. Flour", "2. Water", "3. Salt")]
    assert headings(prose(), *items, prose()) == []


def test_a_contents_page_without_page_numbers_has_one_heading():
    titles = [("Ⅰ. 개요", 14), ("1. 목적", 12), ("Ⅱ. 계획", 14), ("1. 일정", 12)]
    contents, body = ([para(title, size=size, bold=True) for title, size in titles] for _ in range(2))
    found = headings(para("목 차", size=14), *contents, PageBreak(2), *sections(*body, body=korean_prose))
    assert found == ["# 목 차", "# Ⅰ. 개요", "## 1. 목적", "# Ⅱ. 계획", "## 1. 일정"]


def test_an_attachment_holds_its_own_numbering():
    titles = ["1. 목적", "2. 범위", "[붙임 1] 신청서", "1. 신청인", "2. 내용"]
    found = headings(*sections(*(para(title, size=14, bold=True) for title in titles), body=korean_prose))
    assert [line.index(" ") for line in found] == [1, 1, 1, 2, 2]


def test_declared_levels_outrank_type():
    titles = [para("North", size=12, level=1), para("Spring", size=14, level=2), para("South", size=12, level=1)]
    assert headings(*sections(*titles)) == ["# North", "## Spring", "# South"]


def test_an_outline_paragraph_that_is_a_sentence_is_no_heading():
    assert headings(para(f"1. {KOREAN_PROSE}", level=1), para(f"2. {KOREAN_PROSE}", level=1), korean_prose()) == []


def test_a_bold_opening_is_a_heading_only_where_no_stop_ties_it_to_its_text():
    def led(lead):
        return Paragraph([Text(lead, bold=True), Text(" " + PROSE)], Look(size=10, space_above=20))

    assert sketch(led("Install"), led("Update")) == ["# Install", "...", "# Update", "..."]
    assert headings(led("Theorem 1."), led("Note:")) == []


def test_a_cover_has_only_its_title():
    cover = [para("마을 정비 계획", size=28), para("중간 보고", size=20), para("마을연구소", size=22), PageBreak(2)]
    assert headings(*cover, *sections(para("1. 개요", size=14), body=korean_prose)) == [
        "# 마을 정비 계획",
        "## 1. 개요",
    ]


def test_a_small_line_above_a_title_is_no_heading():
    assert headings(prose(), para("Overview", size=13), para("Key Functions", size=20), prose()) == ["# Key Functions"]


def test_an_attachment_label_joins_its_title():
    label, title = para("[붙임 2]", size=14, bold=True), para("참가 신청서", size=18, bold=True)
    assert headings(korean_prose(), label, title, korean_prose()) == ["# [붙임 2] 참가 신청서"]


def test_exam_questions_stay_items():
    lines = ["1. 윗글과 일치하는 것은?", "① 가", "② 나", "2. 밑줄 친 말의 뜻은? [3점]", "① 다", "② 라"]
    assert headings(*map(para, lines)) == []


def test_plain_steps_with_a_paragraph_each_stay_a_list():
    steps = [block for title in ("1. Download", "2. Install") for block in (para(title), para(PROSE, indent=15))]
    assert sketch(*steps) == ["[1.] Download", "[] ...", "[2.] Install", "[] ..."]


def test_a_bold_value_in_a_form_is_no_heading():
    assert headings(prose(), para("None", bold=True), para("Date signed")) == []


def test_a_declared_version_number_is_a_heading():
    assert headings(*sections(para("2.1.0", bold=True, level=1), para("2.0.0", bold=True, level=1))) == [
        "# 2.1.0",
        "# 2.0.0",
    ]


def test_a_level_that_bookmarks_could_not_skip_is_restored():
    titles = [("Guide", 18, 1), ("Badges", 11, 2), ("Install", 14, 2), ("Linux", 11, 3), ("Use", 14, 2)]
    found = headings(*sections(*(para(title, size=size, bold=True, level=level) for title, size, level in titles)))
    assert found == ["# Guide", "### Badges", "## Install", "### Linux", "## Use"]


def test_a_chapter_name_repeated_on_each_page_opens_one_chapter():
    titles = ["제1장 총칙", "제1절 통칙", "제1장 총칙", "제2장 운영", "제1절 통칙"]
    assert headings(*sections(*titles, body=korean_prose)) == [
        "# 제1장 총칙",
        "## 제1절 통칙",
        "# 제2장 운영",
        "## 제1절 통칙",
    ]


def test_a_near_miss_in_the_type_of_other_headings_is_one():
    titles = [para(title, size=11, bold=True) for title in ("Setup", "Usage", "Testing", "minitest", "Notes")]
    assert len(headings(*sections(*titles))) == 5


def test_a_law_that_a_report_quotes_does_not_swallow_its_later_sections():
    found = headings(*sections("Ⅰ. 개요", "Ⅱ. 사례", "제3장 권리", "Ⅲ. 결론", body=korean_prose))
    assert found[-1] == "# Ⅲ. 결론"


@pytest.mark.parametrize("text", ["제5장 제목을 다음과 같이 한다.", "제1조(시행일) 공포한 날부터 시행", "보도자료"])
def test_amendments_and_mastheads_are_no_headings(text):
    assert headings(korean_prose(), para(text, size=14, bold=True), korean_prose()) == []


@pytest.mark.parametrize(
    ("words", "is_heading"), [("x = 2y + 1", False), ("TOTAL = PRICE + FREIGHT", False), ("Ratings (T = 25 °C)", True)]
)
def test_a_relation_sign_rules_a_heading_out_unless_it_is_in_brackets(words, is_heading):
    assert bool(headings(para(words, size=20, bold=True), korean_prose())) == is_heading
