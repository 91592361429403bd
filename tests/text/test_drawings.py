import pytest

from tests.support.typeset import Sheet


def dot(sheet, points, step):
    shape = sheet.page.new_shape()
    for x, y in points:
        shape.draw_line((x, y), (x + step[0], y + step[1]))
        shape.finish(width=0.3, closePath=False)
    shape.commit()


def test_a_line_drawn_dot_by_dot_is_one_stroke():
    sheet = Sheet()
    dot(sheet, [(50 + 1.5 * n, 100) for n in range(100)], (0.5, 0))
    dot(sheet, [(50, 200 + 1.5 * n) for n in range(100)], (0, 0.5))
    assert [d["rect"] for d in sheet.snapshot().drawings] == [(50, 100, 199, 100), (50, 200, 50, 349)]


def test_the_ticks_of_an_axis_stay_apart():
    sheet = Sheet()
    dot(sheet, [(50 + 2 * n, 100) for n in range(20)], (0, 2))
    assert len(sheet.snapshot().drawings) == 20


@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_path_is_found_before_between_and_after_the_text(place):
    sheet = Sheet()
    for step in range(3):
        if step == place:
            sheet.page.draw_line((50, 300), (200, 300))
        else:
            sheet.put(50, 100 + 20 * step, "words")
    snapshot = sheet.snapshot()
    assert [span.text for span in snapshot.spans] == ["words", "words"]
    assert [d["rect"] for d in snapshot.drawings] == [(50, 300, 200, 300)]


def test_hancom_cells_are_kept_on_a_page_that_paints_only_text():
    sheet = Sheet(producer="Hancom PDF 1.3")
    for x in (40, 140):
        sheet.put(x + 10, 100, "cell")
        sheet.wrap_last(b"q %d 730 100 30 re W n" % x, b"Q")
    assert [d["type"] for d in sheet.snapshot().drawings] == ["clip"] * 3
