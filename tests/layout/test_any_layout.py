"""However a page is arranged, every word is written once or reported."""

import re
from collections import Counter

import pymupdf
from hypothesis import given, settings
from hypothesis import strategies as st

from pdf_to_md.markdown.block_writer import write_markdown
from tests.layout.pages import Book, photograph

X, Y = st.integers(5, 480), st.integers(30, 830)
WORDS = st.tuples(
    X, Y, st.sampled_from(["{}", "1 {}", "{} ...... 7", "Figure 2. {}"]), st.sampled_from([6, 10, 10, 22])
)
SHAPE = st.tuples(X, Y, st.integers(1, 300), st.integers(1, 300), st.sampled_from(["box", "oval", "rule", "image"]))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(SHAPE, max_size=8), st.lists(WORDS, max_size=25, unique_by=lambda w: w[1] // 25), st.booleans())
def test_no_word_is_lost(shapes, words, fixed_width):
    book = Book()
    for x, y, width, height, kind in shapes:
        box = pymupdf.Rect(x, y, x + width, y + height)
        if kind == "image":
            book.page.insert_image(box, pixmap=photograph(8, 8), keep_proportion=False)
        elif kind == "rule":
            book.page.draw_line(box.tl, box.tr)
        else:
            (book.page.draw_rect if kind == "box" else book.page.draw_oval)(box)
    for number, (x, y, form, size) in enumerate(words):
        book.put(min(x, 590 - 11 * size), y, form.format(f"w{number}z"), size, "cour" if fixed_width else "helv")
    document = book.read()
    text = write_markdown(document.blocks, "assets").text + " ".join(notice.text for notice in document.notices)
    assert Counter(re.findall(r"w\d+z", text)) == Counter(f"w{number}z" for number in range(len(words)))
