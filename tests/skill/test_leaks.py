"""What the page hides is in no file that we leave, and nothing reaches for the network."""

import struct
import subprocess
import sys
from pathlib import Path

import pymupdf
import pytest

import pdf_to_md
from pdf_to_md.core.document import Picture, walk
from tests.hwp.files import hwp5, hwpx, locked_hwpx, read
from tests.hwp.parts import black_line, black_shape, hidden_comment, p, page_setup, picture, table
from tests.support import drawn_tables
from tests.support.documents import rewritten
from tests.support.needs import program

PLACE, NUMBER = pymupdf.Rect(100, 450, 400, 650), pymupdf.Rect(200, 540, 260, 560)
RED = (255, 0, 0)


def card(extension):
    """A blue and green picture, whose secret is a red patch that lies at NUMBER when it is put at PLACE."""
    pixels = pymupdf.Pixmap(pymupdf.csRGB, 300, 200, bytes(c for i in range(60_000) for c in (0, i % 251, 99)), False)
    pixels.set_rect(pymupdf.IRect(105, 95, 155, 105), RED)
    return pixels.tobytes(extension)


def shows_secret(data):
    samples = (
        pymupdf.Pixmap(pymupdf.Pixmap(data), 0).samples if pymupdf.Pixmap(data).alpha else pymupdf.Pixmap(data).samples
    )
    return any(red > 200 and green < 60 for red, green in zip(samples[::3], samples[1::3], strict=True))


def bar(page):
    page.draw_rect(NUMBER, color=None, fill=0)


def annotation(page):
    box = page.add_rect_annot(NUMBER)
    box.set_colors(stroke=0, fill=(0, 0, 0))
    box.update()


def sticker(page):
    page.insert_image(NUMBER, pixmap=pymupdf.Pixmap(pymupdf.csGRAY, 3, 1, bytes(3), False))


def pictures_of(tmp_path, change, **options):
    (tmp_path / "a.pdf").write_bytes(rewritten(change))
    pdf_to_md.convert(tmp_path / "a.pdf", **options)
    return [path.read_bytes() for path in sorted((tmp_path / "a.assets").iterdir())]


@pytest.mark.parametrize("extension", ["jpg", "png"])
@pytest.mark.parametrize("cover", [bar, annotation, sticker])
def test_what_covers_a_picture_covers_its_file(tmp_path, extension, cover):
    def change(pdf):
        pdf[0].insert_image(PLACE, stream=card(extension))
        cover(pdf[0])

    (saved,) = pictures_of(tmp_path, change)
    assert shows_secret(card(extension)) and not shows_secret(saved)


def test_a_picture_that_nothing_covers_is_saved_as_it_is_stored(tmp_path):
    assert pictures_of(tmp_path, lambda pdf: pdf[0].insert_image(PLACE, stream=card("jpg"))) == [card("jpg")]


@pytest.mark.parametrize("covered", [0, 1])
def test_one_image_that_is_covered_on_one_page_only(tmp_path, covered):
    def change(pdf):
        pdf.fullcopy_page(0)
        for page in pdf:
            page.insert_image(PLACE, stream=card("png"))
        bar(pdf[covered])

    assert [shows_secret(data) for data in pictures_of(tmp_path, change)] == [covered != 0, covered != 1]


@pytest.mark.parametrize(("backend", "needs"), [("kordoc", "kordoc"), ("opendataloader", "java")])
def test_an_outside_backend_uncovers_no_picture(tmp_path, backend, needs):
    program(needs)
    change = lambda pdf: (pdf[0].insert_image(PLACE, stream=card("jpg")), bar(pdf[0]))  # noqa: E731
    (saved,) = pictures_of(tmp_path, change, backend=backend)
    assert not shows_secret(saved)


def test_a_stencil_is_drawn_in_its_colour(tmp_path):
    def change(pdf):
        xref = pdf[0].insert_image(PLACE, stream=card("png"))
        pdf.update_object(xref, "<</Subtype/Image/Width 8/Height 2/ImageMask true/BitsPerComponent 1>>")
        pdf.update_stream(xref, b"\x0f\xf0")

    assert len(pictures_of(tmp_path, change)) == 1


@pytest.mark.parametrize("write", [hwp5, hwpx])
@pytest.mark.parametrize("extension", ["jpg", "png"])
@pytest.mark.parametrize("whole", [(22500, 15000), (0, 0)])
def test_an_hwp_picture_is_cut_to_its_crop(write, extension, whole):
    crops = [(0, 0, 4500, 3000), (0, 0, 22470, 15000)]
    document = read(write([p(picture(1, crop=crop, whole=whole)) for crop in crops], attachments=[card(extension)]))
    corner, uncut = (block.data for block in walk(document.blocks) if type(block) is Picture)
    assert tuple(pymupdf.Pixmap(corner).irect) == (0, 0, 60, 40) and not shows_secret(corner)
    assert uncut == card(extension)


def test_a_photo_is_cropped_as_it_stands_upright():
    turned = b"Exif\0\0II*\0" + struct.pack("<IHHHIII", 8, 1, 0x112, 3, 1, 6, 0)  # a quarter, clockwise
    photo = b"\xff\xd8\xff\xe1" + struct.pack(">H", len(turned) + 2) + turned + card("jpg")[2:]
    document = read(hwpx([p(picture(1, crop=(0, 12000, 15000, 22500), whole=(15000, 22500)))], attachments=[photo]))
    (lower_half,) = (block.data for block in walk(document.blocks) if type(block) is Picture)
    assert tuple(pymupdf.Pixmap(lower_half).irect) == (0, 0, 200, 140) and not shows_secret(lower_half)


@pytest.mark.parametrize("whole", [(9000, 9000), (0, 0)])
def test_a_cropped_picture_that_cannot_be_cut_is_left_out_with_a_notice(whole):
    metafile = b"\xd7\xcd\xc6\x9a" + bytes(100)
    document = read(hwpx([p("글"), p(picture(1, crop=(0, 0, 900, 900), whole=whole))], attachments=[metafile]))
    assert [notice.kind for notice in document.notices] == ["cropped_picture"]
    assert not any(type(block) is Picture for block in walk(document.blocks))


def test_a_jpeg_is_saved_without_its_thumbnail_or_further_images(tmp_path):
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 3, 0, 0) + b"thumbnail"
    photo = b"\xff\xd8\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + card("jpg")[2:] + b"second image"
    (from_hwp,) = hwp_pictures(hwpx, p(picture(1, **CARD)), attachments=[photo])
    (tmp_path / "a.pdf").write_bytes(rewritten(lambda pdf: pdf[0].insert_image(PLACE, stream=photo)))
    pdf_to_md.convert(tmp_path / "a.pdf")
    (from_pdf,) = (path.read_bytes() for path in (tmp_path / "a.assets").glob("*.jpg"))
    assert from_pdf == card("jpg")
    assert from_hwp == photo[:4] + struct.pack(">H", len(exif) - 7) + exif[:-9] + card("jpg")[2:]


CARD = {"width": 30000, "height": 20000}
BAR = {"left": 10000, "width": 6000, "height": 2000, "depth": 1}


def hwp_pictures(write, *paragraphs, attachments=None):
    document = read(write([p(page_setup(), lines=[0]), *paragraphs], attachments=attachments or [card("png")]))
    return [block.data for block in walk(document.blocks) if type(block) is Picture]


@pytest.mark.parametrize("write", [hwp5, hwpx])
@pytest.mark.parametrize(
    "paragraphs",
    [
        [p(picture(1, **CARD), black_shape(top=9000, **BAR), lines=[5000])],
        [p(black_shape(top=12000, **BAR), lines=[2000]), p(picture(1, **CARD), lines=[5000])],
        [p(picture(1, top=0, **CARD), lines=[1000]), p(black_shape(top=10000, on_page="TOP", **BAR), lines=[30000])],
        [p(table([[p(picture(1, **CARD), lines=[0])]]), black_shape(top=9000, **BAR), lines=[5000])],
        [p(picture(1, **CARD), black_shape("ellipse", top=5000, left=5000, width=16000, height=10000, depth=1))],
        [p(picture(1, **CARD), black_line(2000, 6000, top=10000, left=10000, depth=1), lines=[5000])],
        [p(picture(1, **CARD), table([[p("")]], is_black=True, top=9000, pushes=False, **BAR), lines=[5000])],
        [p(table([[p(picture(1, **CARD), lines=[0])]]), black_shape(top=7500, **BAR), lines=[5000])],
    ],
    ids=[
        "one paragraph",
        "two paragraphs",
        "both float",
        "in a cell",
        "an ellipse",
        "a line",
        "a cell",
        "15 points off",
    ],
)
def test_a_shape_over_an_hwp_picture_covers_its_file(write, paragraphs):
    (saved,) = hwp_pictures(write, *paragraphs)
    assert not shows_secret(saved) and pymupdf.Pixmap(saved).pixel(0, 0) == pymupdf.Pixmap(card("png")).pixel(0, 0)


@pytest.mark.parametrize("write", [hwp5, hwpx])
def test_a_picture_over_an_hwp_picture_covers_its_file(write):
    sticker = pymupdf.Pixmap(pymupdf.csGRAY, 3, 1, bytes(3), False).tobytes()
    both = p(picture(1, **CARD), picture(2, top=9000, pushes=False, **BAR), lines=[5000])
    assert [shows_secret(data) for data in hwp_pictures(write, both, attachments=[card("jpg"), sticker])][0] is False


@pytest.mark.parametrize("write", [hwp5, hwpx])
@pytest.mark.parametrize(
    "paragraphs",
    [
        [p(picture(1, depth=2, **CARD), black_shape(top=9000, **BAR), lines=[5000])],
        [p(picture(1, **CARD), black_shape(top=9000, transparency=128, **BAR), lines=[5000])],
        [p(picture(1, **CARD), black_shape(top=20000, **BAR), lines=[5000])],
        [p(picture(1, **CARD), lines=[5000]), p(black_shape(top=9000, **BAR), lines=[5000], new_page=True)],
        [p(picture(1, **CARD), black_line(50, 6000, top=10000, left=10000, depth=1), lines=[5000])],
    ],
    ids=["under it", "clear", "below it", "on the next page", "a thin line"],
)
def test_a_shape_that_hides_nothing_leaves_the_picture_as_it_is_stored(write, paragraphs):
    assert hwp_pictures(write, *paragraphs) == [card("png")]


@pytest.mark.parametrize(
    ("write", "options"),
    [(hwp5, {}), (hwpx, {}), (locked_hwpx, {"password": "암호 1"})],
)
def test_kordoc_uncovers_no_hwp_picture(tmp_path, write, options):
    program("kordoc")
    corner = picture(1, crop=(0, 0, 4500, 3000), whole=(22500, 15000))
    body = [p("두 그림"), p(corner), p(picture(1, **CARD), black_shape(top=9000, **BAR))]
    (tmp_path / "a.hwp").write_bytes(write(body, attachments=[card("png")], **options))
    pdf_to_md.convert(tmp_path / "a.hwp", backend="kordoc", **options)
    saved = [path.read_bytes() for path in (tmp_path / "a.assets").iterdir()]
    assert sorted(pymupdf.Pixmap(data).width for data in saved) == [60, 300] and not any(map(shows_secret, saved))


def with_hidden_words(pdf):
    pdf[0].insert_text((70, 700), "Whispered words", color=1)
    pdf[0].insert_text((70, 730), "Blackened surname")
    pdf[0].draw_rect((65, 715, 200, 735), color=None, fill=0)


def assert_in_no_file(folder, sources, *words):
    for path in (path for path in folder.rglob("*") if path.is_file() and path.name not in sources):
        assert not [word for word in words if word.encode() in path.read_bytes()], path


def test_hidden_words_are_in_no_file_of_a_job_that_waits(desk):
    (desk.folder / "a.pdf").write_bytes(rewritten(with_hidden_words))
    (desk.folder / "b.hwpx").write_bytes(hwpx([p("보이는 글", hidden_comment("숨은 설명입니다"))]))
    desk.without_java_or_node()
    desk.lose_a_paragraph(page=1)
    report = desk.run("convert", ".", "--review")
    assert report["next"]["action"] == "ask_fallback" and list(desk.folder.rglob("*.cache"))
    assert all("hidden_text" in document["notices"] for document in report["documents"])
    assert_in_no_file(desk.folder, ["a.pdf", "b.hwpx"], "Whispered", "Blackened", "숨은 설명")


def test_an_audit_quotes_no_hidden_word_that_another_converter_wrote(desk):
    (desk.folder / "a.pdf").write_bytes(rewritten(with_hidden_words))
    (desk.folder / "a.md").write_text(pymupdf.open(desk.folder / "a.pdf")[0].get_text(), "utf-8")
    report = desk.run("verify", "a.md", "--source", "a.pdf")
    assert "hidden_text" in report["failed_signals"] and "Whisper" not in str(report) and "Blacken" not in str(report)


def test_the_layout_model_leaves_no_device_id_and_calls_nobody(desk):
    unshare, strace = program("unshare"), program("strace")
    isolated = [unshare, "--map-root-user", "--net"]
    if subprocess.run([*isolated, "true"], capture_output=True).returncode:
        pytest.skip("this user may not make a network namespace")
    (home := desk.tools / "home").mkdir()
    desk.env = {"PYTHONPATH": desk.env["PYTHONPATH"], "PATH": desk.env["PATH"], "HOME": str(home)}
    desk.sabotage_reader(
        f"'onnxruntime' in sys.modules and open({str(desk.tools / 'loaded')!r}, 'w') and time.sleep(2)"
    )
    drawn_tables.in_doubt().save(desk.folder / "a.pdf")
    watched = [strace, "--follow-forks", "--trace=socket,connect", "--output", desk.tools / "calls"]
    desk.start([*isolated, *watched, sys.executable, "-m", "pdf_to_md", "a.pdf"]).communicate()
    assert (desk.tools / "loaded").exists() and Path(desk.folder / "a.md").is_file()
    assert not list(home.iterdir()) and "AF_INET" not in (desk.tools / "calls").read_text()
