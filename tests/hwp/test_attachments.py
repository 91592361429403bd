from struct import pack

import pymupdf
import pytest

from pdf_to_md.core.document import Picture, walk
from pdf_to_md.hwp.container import open_container
from pdf_to_md.hwp.picture_formats import picture_file
from pdf_to_md.hwp.raw_text import scan_text
from tests.hwp.compound_file import compound_file
from tests.hwp.files import lines, read
from tests.hwp.parts import embedded, p, picture

RED, BLUE = (255, 0, 0), (0, 0, 255)
PALETTE = bytes([0, 0, 255, 0, 255, 0, 0, 0])
# A row of red, blue, red, and a row of blue, for each depth.
ROWS = {
    1: (b"\x40", b"\xe0"),
    4: (b"\x01\x00", b"\x11\x10"),
    8: (b"\0\1\0", b"\1\1\1"),
    16: (pack("<3H", 0x7C00, 0x1F, 0x7C00), pack("<3H", 0x1F, 0x1F, 0x1F)),
    24: (bytes(BLUE + RED + BLUE), bytes(RED * 3)),
    32: (PALETTE + PALETTE[:4], PALETTE[4:] * 3),
}


def bitmap(bits=24, top_down=False):
    rows = b"".join(row + bytes(-len(row) % 4) for row in ROWS[bits][:: 1 if top_down else -1])
    palette = PALETTE if bits <= 8 else b""
    info = pack("<IiiHH16xI4x", 40, 3, -2 if top_down else 2, 1, bits, len(palette) // 4)
    return b"BM" + pack("<I4xI", 54 + len(palette + rows), 54 + len(palette)) + info + palette + rows


def metafile(*records):
    body = b"".join(pack("<IH", 3 + len(data) // 2, function) + data for function, data in (*records, (0, b"")))
    return b"\x01\x00\x09\x00".ljust(18, b"\0") + body


def embedded_object(**streams):
    data = compound_file(streams)
    return pack("<I", len(data)) + data


def pictures_and_notices(data):
    document = read(data)
    found = [block.extension for block in walk(document.blocks) if isinstance(block, Picture)]
    return found, [notice.kind for notice in document.notices]


@pytest.mark.parametrize("top_down", [False, True])
@pytest.mark.parametrize("bits", ROWS)
def test_a_bitmap_becomes_a_png_with_the_same_pixels(bits, top_down):
    data, extension = picture_file(bitmap(bits, top_down))
    image = pymupdf.Pixmap(data)
    assert extension == "png"
    assert [image.pixel(x, y)[:3] for y in range(2) for x in range(3)] == [RED, BLUE, RED, BLUE, BLUE, BLUE]


@pytest.mark.parametrize(
    ("attachments", "extensions", "notices"),
    [
        ([bitmap()], ["png"], []),
        ([b"\xff\xd8\xff\xe0 a photo"], ["jpg"], []),
        ([metafile((0x0F43, bytes(22) + bitmap()[14:]))], ["png"], []),
        ([metafile((0x0F43, bytes(22) + bitmap()[14:]), (0x0A32, bytes(8)))], ["wmf"], ["unshowable_picture"]),
        ([bitmap()[:-5]], ["bmp"], ["unshowable_picture"]),
        ([], [], ["missing_picture"]),
    ],
)
def test_a_picture_is_shown_or_reported(make, attachments, extensions, notices):
    assert pictures_and_notices(make([p(picture(1))], attachments=attachments)) == (extensions, notices)


def test_a_picture_among_words_stays_in_their_paragraph(make):
    (line,) = lines(make([p("단추 ", picture(1), " 를 누른다")], attachments=[bitmap()]))
    assert line.startswith("단추 ![](assets/") and line.endswith(".png) 를 누른다")


def test_an_embedded_object_shows_its_picture_or_is_saved_and_reported(make):
    painted = embedded_object(**{"\x01Ole10Native": bytes(4) + bitmap()})
    data = make([p(embedded(1)), p(embedded(2))], attachments=[painted, embedded_object(Workbook=b"cells")])
    assert pictures_and_notices(data) == (["png", "ole"], ["unread_object"])


def ooxml_chart():
    def points(name, *values):
        return f"<{name}>" + "".join(f'<pt idx="{i}"><v>{v}</v></pt>' for i, v in enumerate(values) if v) + f"</{name}>"

    series = f"<ser>{points('tx', '수입')}{points('cat', '작년', '올해')}{points('val', '', '2.5')}</ser>"
    series += f"<ser>{points('tx', '지출')}{points('cat', '작년', '올해')}{points('val', '7', '7')}</ser>"
    return embedded_object(OOXMLChartContents=f"<chartSpace><chart>{series}</chart></chartSpace>".encode())


def legacy_chart():
    classes = []

    def of_class(name):
        if name in classes:
            return pack("<i", classes.index(name))
        classes.append(name)
        return pack("<iH", len(classes) - 1, len(name) + 1) + name.encode() + b"\0\1\0"

    def value(key, content):
        if isinstance(content, str):
            text = content.encode("cp949") + b"\0\0" + content.encode("utf-16-le") + b"\0\0"
            body = of_class("VtString") + pack("<H", len(text)) + text + b"\0"
        else:
            body = of_class("VtDouble") + pack("<dh", content, -1)
        return pack("<i", key) + body + of_class("VtValue") + of_class("VtObject")

    stream = bytes(40) + of_class("VtChart") + bytes(4) + of_class("VtDataGrid") + of_class("VtMatrix")
    stream += of_class("VtCollection") + bytes(2) + of_class("VtObject") + pack("<HHi", 3, 3, -1)
    stream += value(2, "수입") + value(3, "지출") + value(4, "작년") + pack("<i", -1) + value(5, 7.0)
    return embedded_object(Contents=stream + value(6, "올해") + value(7, 2.5) + pack("<i", 5))


@pytest.mark.parametrize("chart", [ooxml_chart, legacy_chart])
def test_a_chart_becomes_a_table_that_the_scan_also_has(make, chart):
    data = make([p(embedded(1))], attachments=[chart()])
    assert lines(data) == ["|  | 수입 | 지출 |", "| --- | --- | --- |", "| 작년 |  | 7 |", "| 올해 | 2.5 | 7 |"]
    assert [piece.text for piece in scan_text(open_container(data)) if piece.role == "chart"] == [
        "수입",
        "지출",
        "작년",
        "7",
        "올해",
        "2.5",
        "7",
    ]
