"""Whatever a page draws, the text layer raises nothing, loses no letter and leaves no wrap unsettled."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from pdf_to_md.core.document import plain_text
from tests.support.typeset import Sheet

FACTOR = st.sampled_from([0, 1, 1, -1, 0.7, 0.001, 40])
MATRIX = st.one_of(st.just((1, 0, 0, 1)), st.tuples(FACTOR, FACTOR, FACTOR, FACTOR))
WORDS = st.lists(
    st.sampled_from(["a", "The", "co-", "1.", "가.", "한국어", "□", "日本", "(", " ", "  ", "10", "-", "O"])
)
PIECE = st.tuples(
    st.integers(-20, 200), st.integers(90, 150), WORDS.map("".join), st.sampled_from([0.2, 7, 10, 10, 30]), MATRIX
)


def letters(text):
    return Counter(filter(str.isalnum, text))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(PIECE, max_size=10), st.sampled_from(["", "Hancom PDF"]), st.booleans())
def test_any_page(pieces, producer, in_cell):
    sheet = Sheet(producer)
    for x, y, text, size, (a, b, c, d) in pieces:
        if text:
            sheet.put(0, 842, text, size)
            sheet.wrap_last(f"q {a} {b} {c} {d} {x} {842 - y} cm".encode(), b"Q")
    paragraphs = sheet.paragraphs((0, 300), in_cell)
    written = [plain_text(paragraph.inlines) for paragraph in paragraphs]
    assert letters("".join(written)) == letters("".join(span.text for span in sheet.snapshot().spans))
    assert not any(run.wrap for paragraph in paragraphs for run in paragraph.inlines)
