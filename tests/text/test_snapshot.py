import pymupdf
import pytest

from pdf_to_md.pdf.text.lines import build_lines
from tests.support.typeset import Sheet

WHITE, BLACK, NAVY = (1, 1, 1), (0, 0, 0), (0, 0, 0.4)
PATCH = pymupdf.Rect(45, 188, 150, 206)


def plain_image(shade):
    image = pymupdf.Pixmap(pymupdf.csRGB, (0, 0, 8, 8))
    image.clear_with(shade)
    return image


def white(sheet):
    sheet.put(50, 200, "marker", color=WHITE)


def black_on_black(sheet):
    sheet.page.draw_rect(PATCH, fill=BLACK)
    sheet.put(50, 200, "marker")


def grey_on_a_grey_image(sheet):
    sheet.page.insert_image(PATCH, pixmap=plain_image(102), keep_proportion=False)
    sheet.put(50, 200, "marker", color=(0.4, 0.4, 0.4))


def tiny(sheet):
    sheet.put(50, 200, "marker", size=0.5)


def squeezed(sheet):
    sheet.put(50, 200, "marker", morph=(pymupdf.Point(50, 200), pymupdf.Matrix(0.02, 1)))


def as_a_clip_for_nothing(sheet):
    sheet.put(50, 200, "marker", render_mode=7)


def off_the_page(sheet):
    sheet.put(50, -40, "marker")


def unpainted(sheet):
    sheet.put(50, 200, "marker", render_mode=3)


def transparent(sheet):
    sheet.put(50, 200, "marker", fill_opacity=0)


def clipped(sheet):
    sheet.put(50, 200, "marker")
    sheet.wrap_last(b"q 0 0 10 10 re W n", b"Q")


def under_a_fill(sheet):
    sheet.put(50, 200, "marker")
    sheet.page.draw_rect(PATCH, fill=WHITE, color=None)


def under_an_image(sheet):
    sheet.put(50, 200, "marker")
    sheet.page.insert_image(PATCH, pixmap=plain_image(200), keep_proportion=False)


def in_a_hidden_layer(sheet):
    sheet.put(50, 200, "marker", oc=sheet.pdf.add_ocg("draft", on=False))


@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize(
    ("draw", "reason"),
    [
        (white, "in the colour of its ground"),
        (black_on_black, "in the colour of its ground"),
        (grey_on_a_grey_image, "in the colour of its ground"),
        (tiny, "too small to read"),
        (squeezed, "too small to read"),
        (as_a_clip_for_nothing, "not painted"),
        (off_the_page, "off the page"),
        (unpainted, "not painted"),
        (transparent, "not painted"),
        (clipped, "clipped away"),
        (under_a_fill, "covered"),
        (under_an_image, "covered"),
        (in_a_hidden_layer, "in a hidden layer"),
    ],
)
def test_hidden_text_is_left_out_and_reported(draw, reason, rotation):
    sheet = Sheet()
    sheet.put(50, 100, "The visible sentence.")
    draw(sheet)
    sheet.page.set_rotation(rotation)
    assert sheet.lines() == ["The visible sentence."]
    assert [(hidden.text, hidden.reason) for hidden in sheet.snapshot().hidden] == [("marker", reason)]


def test_a_covered_amount_does_not_displace_the_one_written_over_it():
    sheet = Sheet()
    start = sheet.put(50, 200, "Award: ")
    sheet.put(start, 200, "9,999")
    sheet.page.draw_rect((start, 188, 150, 206), fill=WHITE, color=None)
    sheet.put(start, 200, "1,250")
    assert sheet.lines() == ["Award: 1,250"]


def on_a_dark_cell(sheet):
    sheet.page.draw_rect(PATCH, fill=NAVY)
    white(sheet)


def on_a_photograph(sheet):
    sheet.page.insert_image(PATCH, pixmap=plain_image(40), keep_proportion=False)
    white(sheet)


def on_a_thick_line(sheet):
    sheet.page.draw_line((45, 197), (150, 197), color=NAVY, width=18)
    white(sheet)


def highlighted(sheet):
    sheet.put(50, 200, "marker")
    sheet.page.add_highlight_annot(PATCH)


def under_a_tint(sheet):
    sheet.put(50, 200, "marker")
    sheet.page.draw_rect(PATCH, fill=NAVY, fill_opacity=0.3)


def partly_clipped(sheet):
    sheet.put(50, 200, "marker")
    sheet.wrap_last(b"q 0 0 62 842 re W n", b"Q")


def as_a_clip_for_paint(sheet):
    sheet.put(50, 200, "marker", render_mode=7)
    xref = sheet.page.get_contents()[-1]
    sheet.pdf.update_stream(xref, sheet.pdf.xref_stream(xref).replace(b"ET", b"ET 0 0 595 842 re f"))


@pytest.mark.parametrize(
    "draw",
    [on_a_dark_cell, on_a_photograph, on_a_thick_line, highlighted, under_a_tint, partly_clipped, as_a_clip_for_paint],
)
def test_text_that_shows_stays(draw):
    sheet = Sheet()
    draw(sheet)
    assert sheet.lines() == ["marker"]
    assert not sheet.snapshot().hidden


@pytest.mark.parametrize("under", [False, True])
def test_an_ocr_layer_is_not_hidden(under):
    sheet = Sheet()
    if under:
        sheet.put(50, 100, "Recognised words")
    sheet.page.insert_image(sheet.page.rect, pixmap=plain_image(230), keep_proportion=False)
    if not under:
        sheet.put(50, 100, "Recognised words", render_mode=3)
    snapshot = sheet.snapshot()
    assert (snapshot.ocr_layer, snapshot.hidden, sheet.lines()) == (True, [], ["Recognised words"])


def add_field(sheet, kind, rect, value, flags=0):
    widget = pymupdf.Widget()
    widget.field_type, widget.rect, widget.field_value, widget.field_flags = kind, pymupdf.Rect(rect), value, flags
    widget.field_name = f"field{rect[1]}"
    sheet.page.add_widget(widget)


def test_form_values_stand_at_their_place():
    sheet = Sheet()
    sheet.put(50, 100, "Name:")
    add_field(sheet, pymupdf.PDF_WIDGET_TYPE_TEXT, (150, 89, 300, 104), "홍길동")
    for y, label, ticked in [(130, "Agree", True), (160, "Subscribe", False)]:
        add_field(sheet, pymupdf.PDF_WIDGET_TYPE_CHECKBOX, (50, y - 9, 62, y + 3), ticked)
        sheet.put(64, y, label)
    add_field(sheet, pymupdf.PDF_WIDGET_TYPE_TEXT, (50, 189, 300, 204), "secret", pymupdf.PDF_TX_FIELD_IS_PASSWORD)
    assert sheet.texts((50, 500)) == ["Name: 홍길동", "☑ Agree", "☐ Subscribe"]


@pytest.mark.parametrize(("fill", "wanted"), [(None, "☐ Female ☑ Male"), (NAVY, "Female Male")])
def test_drawn_boxes_are_read_but_not_the_keys_of_a_legend(fill, wanted):
    sheet = Sheet()
    for x, label in [(50, "Female"), (105, "Male")]:
        sheet.page.draw_rect((x, 92, x + 9, 101), color=BLACK, fill=fill)
        sheet.put(x + 13, 100, label)
    sheet.page.draw_line((105, 92), (114, 101))
    assert sheet.texts() == [wanted]


@pytest.mark.parametrize("page_turn", [0, 90, 180, 270])
@pytest.mark.parametrize("text_turn", [0, 90, 180, 270])
def test_pages_are_turned_upright(page_turn, text_turn):
    sheet = Sheet()
    sheet.page.insert_text((300, 400), "first line\nsecond line", rotate=text_turn)
    sheet.page.draw_rect((299, 399, 301, 401), color=BLACK)
    sheet.page.set_rotation(page_turn)
    snapshot = sheet.snapshot()
    first, second = build_lines(snapshot.spans, snapshot)
    assert (first.text, second.text) == ("first line", "second line")
    origin = pytest.approx(tuple(pymupdf.Point(300, 400) * snapshot.to_upright), abs=0.1)
    assert (first.box.x0, first.baseline) == origin
    assert tuple(edge + 1 for edge in snapshot.drawings[0]["rect"][:2]) == origin
    assert (snapshot.width > snapshot.height) == (text_turn in (90, 270))


def test_a_sideways_label_on_a_level_page():
    sheet = Sheet()
    sheet.put(50, 100, "A level sentence that is longer than the label.")
    sheet.page.insert_text((50, 400), "Share of\nall votes", rotate=90)
    assert sheet.lines()[1:] == ["Share of", "all votes"]


def test_vertical_writing_reads_downward_from_the_right():
    sheet = Sheet()
    for x, column in [(400, "吾輩は猫である。名前はまだ無い"), (385, "のだ。")]:
        for row, char in enumerate(column):
            sheet.put(x, 100 + 10 * row, char)
    assert sheet.texts() == ["吾輩は猫である。名前はまだ無いのだ。"]


def test_right_to_left_text_is_in_reading_order():
    sheet = Sheet()
    hebrew = pymupdf.Font(script=pymupdf.mupdf.UCDN_SCRIPT_HEBREW)
    x = 50
    for word in reversed(["שלום", "עולם", "PDF reader", "בשנת", "2024"]):
        x = (sheet.put(x, 100, word) if word.isascii() else sheet.put(x, 100, word[::-1], font=hebrew)) + 3
    assert sheet.lines() == ["שלום עולם PDF reader בשנת 2024"]


def test_an_image_is_known_by_the_part_that_shows():
    sheet = Sheet()
    xref = sheet.page.insert_image((100, 100, 200, 200), pixmap=plain_image(90))
    sheet.page.insert_image((300, 100, 400, 200), xref=xref)
    sheet.wrap_last(b"q 300 0 50 842 re W n", b"Q")
    found = [(tuple(image.box), image.xref, image.whole) for image in sheet.snapshot().images]
    assert found == [((100, 100, 200, 200), xref, True), ((300, 100, 350, 200), xref, False)]


def test_white_letters_with_a_dark_outline_stay():
    sheet = Sheet()
    sheet.put(50, 200, "outlined", size=20, color=BLACK, fill=WHITE, render_mode=2)
    assert sheet.lines() == ["outlined"]


def test_unpainted_text_on_a_background_image_is_no_ocr_layer():
    sheet = Sheet()
    sheet.page.insert_image(sheet.page.rect, pixmap=plain_image(230), keep_proportion=False)
    sheet.put(50, 100, "Typed.")
    sheet.put(50, 200, "far more words than the page shows", render_mode=3)
    assert sheet.lines() == ["Typed."]


def test_the_ocr_layer_of_a_scanned_strip_stays():
    scan, sheet, strip = Sheet(), Sheet(), pymupdf.Rect(40, 180, 300, 220)
    scan.put(50, 200, "Scanned words")
    sheet.put(50, 100, "Most of the words of this page are typed.")
    sheet.page.insert_image(strip, pixmap=scan.page.get_pixmap(dpi=150, clip=strip))
    sheet.put(50, 200, "Scanned words", render_mode=3)
    sheet.put(200, 200, "marker", render_mode=3)
    assert sheet.lines()[1:] == ["Scanned words"]


def test_the_caption_of_a_push_button_is_reported():
    sheet, button = Sheet(), pymupdf.Widget()
    button.field_type, button.field_name, button.rect = pymupdf.PDF_WIDGET_TYPE_BUTTON, "send", PATCH
    button.field_flags, button.button_caption = pymupdf.PDF_BTN_FIELD_IS_PUSHBUTTON, "Send"
    sheet.page.add_widget(button)
    assert [(hidden.text, hidden.reason) for hidden in sheet.snapshot().hidden] == [("Send", "on a push button")]
