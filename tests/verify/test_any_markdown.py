"""Whatever the Markdown is, VERIFY reaches a verdict."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from pdf_to_md.hwp.raw_text import FlatText
from pdf_to_md.verify.audit import verify_hwp
from pdf_to_md.verify.findings import SIGNALS
from pdf_to_md.verify.letters import fold
from tests.verify.pages import report, source_of, verify

PDF, GOOD = report()
SOURCE = source_of(PDF)
SCRAPS = [
    *("\n", "\n\n", " ", "|", "|-|-|\n", "$", "$$", "```", "\\", "[", "](", ")", "![", "[^1]", "[^a]:", "&#1;", "1. "),
    *("<table>", "</table>", "<tr>", "</tr>", "<td rowspan=3>", "<TH>", "<br>", "<pre>", "<img >", "<!--", "-->"),
    *(
        "<!-- page 1 -->",
        "<!-- page 0 -->",
        "<!-- page 9 -->",
        "<!-- region 0,0,300,400 -->",
        "<!-- region .,.,.,. -->",
    ),
    *(
        "<!-- reading 9,9,1,1 -->",
        "<!-- end reading -->",
        "[Figure:",
        "\ufffc",
        "①",
        "İ",
        "㎡",
        "-",
        "0",
        "12.5",
        "North",
    ),
]
TEXT = st.lists(st.sampled_from(SCRAPS) | st.text(max_size=4), max_size=25).map("".join)
STORED = st.builds(
    FlatText,
    TEXT,
    st.sampled_from(["body", "cell", "box", "caption", "note", "header", "equation"]),
    *[st.integers(0, 2)] * 3,
    numbered=st.booleans(),
)


@settings(max_examples=200, deadline=None)
@given(TEXT, st.integers(0, len(GOOD)))
def test_markdown_with_a_word_missing_never_passes(noise, at):
    verdict = verify(re.sub("[qv]", "", fold(GOOD[:at] + noise + GOOD[at:])), SOURCE)
    assert verdict.failed_pages == [1]
    assert set(verdict.failed_signals) <= set(SIGNALS)


@settings(max_examples=200, deadline=None)
@given(st.lists(STORED, max_size=6), TEXT, st.randoms())
def test_any_stored_text_gets_a_verdict(source, noise, rng):
    parts = [noise, *(text.text for text in source)]
    rng.shuffle(parts)
    verdict = verify_hwp("\n\n".join(parts), [FlatText("빠진 문단"), *source], picture_exists=bool)
    assert "text_lost" in verdict.failed_signals
