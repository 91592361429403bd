import random
from functools import reduce
from operator import xor
from struct import pack

import pytest

from pdf_to_md.errors import ConversionError
from pdf_to_md.hwp import allowance
from pdf_to_md.hwp.container import open_container
from pdf_to_md.hwp.raw_text import scan_hwpml
from tests.hwp.compound_file import compound_file
from tests.hwp.files import aes, hwp5, hwp5_streams, hwpx, hwpx_parts, lines, read, record_stream, zipped
from tests.hwp.parts import Spanning, p, table, text_box

BODY = [p("본문")]
NOTICE = "이 문서는 상위 버전의 배포용 문서입니다. 문서를 읽으려면 최신 버전의 한글 또는 한글 전용 뷰어가 필요합니다."
NOISE = random.Random(1).randbytes(600)


def without(parts, name):
    return {key: value for key, value in parts.items() if key != name}


def encrypted_hwpx(algorithm):
    manifest = (
        f'<manifest><encryption-data><algorithm name="{algorithm}"/><key name="pbkdf2"/></encryption-data></manifest>'
    )
    return zipped(hwpx_parts(BODY) | {"META-INF/manifest.xml": manifest, "Contents/section0.xml": NOISE})


def with_section(xml):
    return zipped(hwpx_parts(BODY) | {"Contents/section0.xml": xml})


def nested(depth):
    return reduce(lambda inner, _: p(text_box(inner)), range(depth), p("속"))


REFUSED = {
    "password": (hwp5(BODY, flags=3, scheme=4), "password_required"),
    "old password": (hwp5(BODY, flags=3, scheme=0), "unsupported_encryption"),
    "certificate": (hwp5(BODY, flags=1 | 1 << 8), "unsupported_encryption"),
    "drm": (hwp5(BODY, flags=1 | 1 << 4), "drm"),
    "hwpx password": (encrypted_hwpx("aes256-cbc"), "password_required"),
    "hwpx unknown cipher": (encrypted_hwpx("seed-cbc"), "unsupported_encryption"),
    "only the viewer notice": (hwp5([p(NOTICE)]), "unsupported_encryption"),
    "distribution without its text": (hwp5([p(NOTICE)], flags=5), "damaged"),
    "xml named hwp": (b"<?xml version='1.0'?><a/>", "damaged"),
    "another compound file": (compound_file({"WordDocument": NOISE}), "damaged"),
    "cut hwp5": (hwp5(BODY)[:700], "damaged"),
    "cut hwpx": (hwpx(BODY)[:-40], "damaged"),
    "noise as text": (compound_file(hwp5_streams(BODY) | {"BodyText/Section0": NOISE}), "damaged"),
    "lost section": (compound_file(without(hwp5_streams(BODY, BODY), "BodyText/Section1")), "damaged"),
    "no section": (zipped(without(hwpx_parts(BODY), "Contents/section0.xml")), "damaged"),
    "broken xml": (with_section("<sec><p>"), "damaged"),
    "entity": (with_section('<!DOCTYPE sec [<!ENTITY a "b">]><sec><p><run><t>&a;</t></run></p></sec>'), "damaged"),
    "deep hwp5": (hwp5([nested(40)]), "too_large"),
    "deep hwpx": (hwpx([nested(40)]), "too_large"),
    "deeper than xml allows": (hwpx([nested(80)]), "too_large"),
    "vast table": (hwp5([p(table([[Spanning("칸", 60000, 60000)]]))]), "too_large"),
}


@pytest.mark.parametrize(("data", "code"), REFUSED.values(), ids=REFUSED)
def test_each_kind_of_unreadable_file_gets_its_own_error(data, code):
    with pytest.raises(ConversionError) as refusal:
        read(data)
    assert refusal.value.code == code


def test_nesting_within_the_limit_is_read(make):
    assert lines(make([nested(allowance.MAX_NESTING - 1)])) == ["속"]


def test_text_that_unpacks_past_the_limit_is_refused(make, monkeypatch):
    monkeypatch.setattr(allowance, "MAX_TEXT_BYTES", 50_000)
    with pytest.raises(ConversionError) as refusal:
        open_container(make([p("가" * 30_000)]))
    assert refusal.value.code == "too_large"


def test_sections_are_in_the_order_of_their_numbers(make):
    found = lines(make(*([p(f"구역{number}")] for number in range(12))))
    assert [line for line in found if "구역" in line] == [f"구역{number}" for number in range(12)]


def test_control_characters_in_xml_are_passed_over():
    assert lines(with_section("<sec><p><run><t>가\x02나</t></run></p></sec>")) == ["가나"]


def test_hwpml_is_scanned_without_resolving_entities(tmp_path):
    (tmp_path / "other.txt").write_text("outside")
    doctype = f'<!DOCTYPE HWPML [<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    cell = '<TABLE><ROW><CELL RowAddr="1" ColAddr="2"><P><TEXT><CHAR>칸</CHAR></TEXT></P></CELL></ROW></TABLE>'
    found = scan_hwpml(f"{doctype}<HWPML><P><TEXT><CHAR>앞&other;뒤</CHAR>{cell}</TEXT></P></HWPML>".encode())
    assert [(piece.text, piece.role, piece.column) for piece in found] == [
        ("앞 뒤\ufffc", "body", 0),
        ("칸", "cell", 2),
    ]


def test_a_distribution_document_gives_its_text_and_not_the_notice():
    # After srand(1), rand() gives 41 and 18467, 6334 and 26500, 19169 and 15724: each a byte, then how often.
    mask = bytes([41] * 4 + [6334 & 0xFF] * 5 + [19169 & 0xFF] * 13)
    key = b"0123456789abcdef"
    record = (pack("<Ix", 1) + bytes(map(xor, key, mask[5:]))).ljust(256, b"\0")
    plain = hwp5_streams([p("배포용 본문")])["BodyText/Section0"]
    sealed = aes(key)(plain + bytes(15))
    streams = hwp5_streams([p(NOTICE)], flags=5) | {"ViewText/Section0": record_stream([(28, 0, record)]) + sealed}
    assert lines(compound_file(streams)) == ["배포용 본문"]
