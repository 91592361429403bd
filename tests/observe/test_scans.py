"""Words that are pixels or outlines are noticed; pictures, title pages and empty pages are no scans."""

import pymupdf
import pytest

from tests.observe.sheets import A4, HEAD, PROSE, SLIDE, drawn, observed, outlined, photo, picture, scanned, typed

HEADER = "Received by the records office on 3 March 2026, case 2026-0417, exhibit B, page 1"
CAPTION = "Figure 3. Vessels that called at the harbour in each month of the year."
LANGUAGES = ["English", "Korean"]


def chart():
    def draw(page):
        for month in range(12):
            x = 90 + 36 * month
            page.draw_rect((x, 600 - 25 * (month % 7 + 4), x + 24, 600), fill=(0.2, 0.4, 0.8))
            page.insert_text((x, 616), f"M{month + 1}", fontsize=9)
            page.insert_text((55, 600 - 30 * month), str(100 * month), fontsize=9)
            page.draw_line((80, 600 - 30 * month), (530, 600 - 30 * month), color=(0.7, 0.7, 0.7))
        page.insert_text((230, 230), "Vessels by month", fontsize=14)

    return drawn(draw)


def assert_scan(signals):
    assert (signals.is_scan, signals.is_blank, bool(signals.problem)) == (True, False, True)


def assert_sound(signals):
    assert (signals.has_sound_text, signals.is_blank, signals.problem) == (True, False, "")


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_image_alone(language):
    assert_scan(observed(scanned(typed(PROSE[language] * 5))))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("paragraphs", "turn"), [(1, 0), (5, 0), (5, 1.5), (5, 90)])
def test_a_scan_under_a_typed_header(language, paragraphs, turn):
    scan = scanned(typed(PROSE[language] * paragraphs), turn)
    assert_scan(observed(scan, typed(HEADER, (40, 15, 560, 45), 9)))


def test_half_typed_and_half_scanned():
    lower = pymupdf.open(stream=typed(PROSE["English"] * 4))[0].get_pixmap(dpi=150, clip=(50, 110, 545, 440))
    assert_scan(observed(picture(lower, (50, 450, 545, 780)), typed(PROSE["English"] * 3)))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_good_ocr_layer_is_text(language):
    text = PROSE[language] * 4
    assert_sound(observed(scanned(typed(text)), typed(text, render_mode=3)))


@pytest.mark.parametrize(
    ("language", "junk"),
    [
        ("English", "Tlie liarb0ur ofF1ce rep()rted t|iat vesse1s ca11ed dur;ng tbe ye4r, wh1ch w^s m0re. " * 14),
        ("English", PROSE["English"].replace("the", "t1ie").replace(" of ", " o£ ") * 4),
        ("Korean", "TL Fe AAS AA WSS} SAA O Wah oy AES} MS Az Bl oS BW AS Gals] 7a ALE Batol Glo} " * 10),
        (
            "Korean",
            "항딴 샤무쇼눈 입향한 션박이 젼넌보댜 눌엇댜고 밝헛댜. 중갸분외 대뷰뷴운 언안 어객션예셔 냐왓댜. " * 10,
        ),
    ],
)
def test_a_junk_ocr_layer(language, junk):
    signals = observed(scanned(typed(PROSE[language] * 4)), typed(junk, render_mode=3))
    assert_scan(signals)
    assert signals.cid_health < 0.8


def test_an_ocr_layer_that_misses_most_of_the_page():
    assert_scan(observed(scanned(typed(PROSE["English"] * 6)), typed(PROSE["English"], render_mode=3)))


@pytest.mark.parametrize("language", LANGUAGES)
def test_outlines(language):
    lower = outlined(typed(PROSE[language], (70, 620, 525, 780)))
    assert_scan(observed(lower))
    assert_scan(observed(lower, typed(HEADER, HEAD, 9)))
    assert_scan(observed(lower, typed(PROSE[language] * 5, (70, 70, 525, 600))))


def test_an_outlined_logo_is_no_scan():
    assert_sound(observed(outlined(typed("Harbour Board", HEAD, 24)), typed(PROSE["English"])))


def test_outlines_under_their_own_text_are_no_scan():
    layer = typed(PROSE["Korean"] * 2)
    assert_sound(observed(outlined(layer), layer))


@pytest.mark.parametrize("form", [scanned, outlined, bytes])
def test_a_chart_with_a_caption(form):
    assert_sound(observed(form(chart()), typed(CAPTION, (70, 650, 525, 700))))


@pytest.mark.parametrize("grain", [6, 40, 150, 600])
def test_a_photo_with_a_caption(grain):
    assert_sound(observed(picture(photo(grain), (30, 30, 565, 740)), typed(CAPTION, (70, 760, 525, 800))))


def test_a_title_page():
    title = typed("2026년 업무 계획", (150, 300, 500, 400), 30)
    frame = drawn(lambda page: page.draw_rect((40, 40, 555, 800)))
    assert_sound(observed(title))
    assert_sound(observed(frame, title))
    assert_sound(observed(picture(photo(6)), title))


@pytest.mark.parametrize(
    "draw",
    [
        lambda page: None,
        lambda page: page.draw_rect(page.rect, color=None, fill=(1, 1, 1)),
        lambda page: page.draw_rect((40, 40, 555, 800)),
        lambda page: page.insert_text((70, 70), "    "),
        lambda page: page.insert_image(page.rect, pixmap=pymupdf.Pixmap(pymupdf.csGRAY, *A4, b"\xf5" * 595 * 842, 0)),
    ],
    ids=["nothing", "white ground", "empty frame", "spaces", "scanned paper"],
)
def test_a_blank_page(draw):
    signals = observed(drawn(draw))
    assert (signals.is_blank, signals.is_scan, signals.problem) == (True, False, "")


def test_one_faint_scanned_word_is_not_blank():
    assert_scan(observed(scanned(drawn(lambda page: page.insert_text((300, 400), "void", color=(0.8, 0.8, 0.8))))))


def test_slides():
    title = typed("Harbour traffic", (60, 20, 900, 80), 28, page_size=SLIDE)
    points = typed(
        "More ferries\nFewer bulk carriers\nA new quay in spring\nA wider road to it",
        (60, 120, 500, 500),
        24,
        page_size=SLIDE,
    )
    shot = pymupdf.open(stream=points)[0].get_pixmap(dpi=100, clip=(40, 100, 520, 500))

    in_text = observed(picture(photo(6), page_size=SLIDE), title, points)
    assert (in_text.layout, in_text.in_pictures, in_text.has_sound_text) == ("slide", False, True)
    assert not observed(picture(photo(40), (520, 120, 920, 500), SLIDE), title, points).in_pictures
    in_pictures = observed(picture(shot, (40, 100, 520, 500), SLIDE), title)
    assert (in_pictures.in_pictures, bool(in_pictures.problem)) == (True, True)
    assert observed(picture(photo(6), (100, 100, 860, 520), SLIDE), title).in_pictures
    assert not observed(picture(photo(6), page_size=SLIDE), title).in_pictures


@pytest.mark.parametrize("line", ["The permit is granted.", "위원회는 예산안을 의결하였다."])
def test_one_scanned_line_under_a_typed_header(line):
    assert_scan(observed(scanned(typed(line)), typed(HEADER, HEAD, 9)))


@pytest.mark.parametrize("bottom", [260, 420])
def test_a_small_scan_of_like_rows_is_all_that_a_page_holds(bottom):
    strip = pymupdf.Rect(60, 120, 400, bottom)
    rows = pymupdf.open(stream=typed("This sentence exists only as pixels in the scan.\n" * 4, font="helv"))[0]
    assert_scan(observed(picture(rows.get_pixmap(dpi=150, clip=strip), strip), typed(HEADER, HEAD, 9)))


def test_text_that_is_saved_as_scraps_of_picture():
    source = pymupdf.open("pdf", typed(PROSE["English"] * 3, (70, 200, 525, 700)))[0]
    lines = [line["bbox"] for block in source.get_text("dict")["blocks"] for line in block["lines"]][:12]

    def draw(page):
        for x0, y0, x1, y1 in lines:
            for half in ((x0, y0, (x0 + x1) / 2, y1), ((x0 + x1) / 2, y0, x1, y1)):
                page.insert_image(half, pixmap=source.get_pixmap(clip=half, dpi=200))
        page.insert_text((70, 600), "Dues")

    assert_scan(observed(drawn(draw)))
