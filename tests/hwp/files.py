"""Whole HWP 5 and HWPX files, made from the paragraphs of `parts`."""

import hashlib
import io
import zipfile
import zlib
from base64 import b64encode
from struct import pack

from Cryptodome.Cipher import AES

from pdf_to_md.hwp.container import open_container
from pdf_to_md.hwp.hwp_reader import read_hwp
from pdf_to_md.markdown.block_writer import write_markdown
from tests.hwp.compound_file import compound_file
from tests.hwp.parts import string

CHAR_SHAPES = [(1000, False), (1000, True), (2000, True)]  # size, bold
HEADS = ["NONE", "OUTLINE", "NUMBER", "BULLET"]
PARA_SHAPES = [
    (0, 0, 0),
    (3, 1, 0),
    (2, 1, 0),
    (2, 1, 1),
    (2, 1, 2),
    (1, 0, 0),
    (1, 0, 1),
    (2, 2, 0),
]  # head, id, level
LEVELS = [("^1.", 0, "DIGIT"), ("^2.", 8, "HANGUL_SYLLABLE"), ("^3)", 0, "DIGIT"), *[("", 0, "DIGIT")] * 4]
BULLET = "\uf06e"  # a black square in Wingdings
SHA_256 = "http://www.w3.org/2000/09/xmldsig#sha256"
CHECKSUM = "urn:oasis:names:tc:opendocument:xmlns:manifest:1.0#sha256-1k"
AES_256 = "http://www.w3.org/2001/04/xmlenc#aes256-cbc"
NAMESPACE = 'xmlns:hp="http://www.hancom.co.kr/hwpml/2011/paragraph"'


def record_stream(records):
    return b"".join(
        pack("<I", tag | level << 10 | len(data) << 20) + data
        if len(data) < 0xFFF
        else pack("<II", tag | level << 10 | 0xFFF << 20, len(data)) + data
        for tag, level, data in records
    )


def deflate(data):
    return zlib.compress(data, wbits=-15)


def hwp5_streams(*sections, attachments=(), flags=1, scheme=0):
    numbering = b"".join(pack("<I8x", code << 5) + string(pattern) for pattern, code, _ in LEVELS) + pack("<H", 1)
    head = [
        (16, 0, pack("<H", len(sections))),
        *((18, 1, pack("<HH", 1, number) + string("bin")) for number in range(1, len(attachments) + 1)),
        (20, 1, pack("<32xI17x", 1)),  # a black fill
        *((21, 1, pack("<42xiI", size, 2 * bold)) for size, bold in CHAR_SHAPES),
        *[(23, 1, numbering)] * 2,
        (24, 1, bytes(12) + BULLET.encode("utf-16-le")),
        *((25, 1, pack("<Ii22xH", head << 23 | level << 25, 2000 * level, key)) for head, key, level in PARA_SHAPES),
    ]
    return {
        "FileHeader": pack("<32sIIII208x", b"HWP Document File", 0x05000300, flags, 0, scheme),
        "DocInfo": deflate(record_stream(head)),
        **{
            f"BodyText/Section{index}": deflate(record_stream(record for part in section for record in part.records))
            for index, section in enumerate(sections)
        },
        **{f"BinData/BIN{number:04X}.bin": deflate(data) for number, data in enumerate(attachments, 1)},
    }


def hwp5(*sections, **options):
    return compound_file(hwp5_streams(*sections, **options))


def hwpx_parts(*sections, attachments=()):
    levels = "".join(
        f'<paraHead level="{level}" numFormat="{name}" start="1">{pattern}</paraHead>'
        for level, (pattern, _, name) in enumerate(LEVELS, 1)
    )
    head = [
        *(
            f'<charPr id="{i}" height="{size}">{"<bold/>" * bold}</charPr>'
            for i, (size, bold) in enumerate(CHAR_SHAPES)
        ),
        *(f'<numbering id="{key}" start="1">{levels}</numbering>' for key in (1, 2)),
        '<borderFill id="1"><fillBrush><winBrush faceColor="#000000"/></fillBrush></borderFill>',
        f'<bullet id="1" char="{BULLET}"/>',
        *(
            f'<paraPr id="{i}"><heading type="{HEADS[head]}" idRef="{key}" level="{level}"/>'
            f'<margin><left value="{2000 * level}"/></margin></paraPr>'
            for i, (head, key, level) in enumerate(PARA_SHAPES)
        ),
    ]
    items = "".join(f'<item id="item{n}" href="BinData/item{n}.bin"/>' for n in range(1, len(attachments) + 1))
    return {
        "mimetype": "application/hwp+zip",
        "Contents/content.hpf": f"<package><manifest>{items}</manifest></package>",
        "Contents/header.xml": f"<head>{''.join(head)}</head>",
        **{
            f"Contents/section{index}.xml": f"<sec {NAMESPACE}>{''.join(part.xml for part in section)}</sec>"
            for index, section in enumerate(sections)
        },
        **{f"BinData/item{number}.bin": data for number, data in enumerate(attachments, 1)},
    }


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def hwpx(*sections, **options):
    return zipped(hwpx_parts(*sections, **options))


def read(data, **options):
    return read_hwp(open_container(data), **options)


def markdown(data, **options):
    return write_markdown(read(data, **options).blocks, "assets").text


def lines(data, **options):
    """The Markdown's lines that are not empty, without the comment that opens the first page."""
    return [line for line in markdown(data, **options).splitlines() if line and line != "<!-- page 1 -->"]


def aes(key, vector=None):
    cipher = AES.new(key, AES.MODE_CBC, vector) if vector else AES.new(key, AES.MODE_ECB)
    return lambda data: cipher.encrypt(data + bytes(-len(data) % AES.block_size))


def locked_hwpx(*sections, password, **options):
    parts, entries, salt = hwpx_parts(*sections, **options), "", bytes(range(16))
    key = hashlib.pbkdf2_hmac("sha1", hashlib.sha256(password.encode()).digest(), salt, 1024, 32)
    for name in [name for name in parts if name.endswith((".xml", ".bin"))]:
        data = parts[name].encode() if isinstance(parts[name], str) else parts[name]
        parts[name] = aes(key, salt)(deflate(data))
        entries += (
            f'<file-entry full-path="{name}" size="{len(data)}">'
            f'<encryption-data checksum-type="{CHECKSUM}" '
            f'checksum="{b64encode(hashlib.sha256(data[:1024]).digest()).decode()}">'
            f'<algorithm algorithm-name="{AES_256}" initialisation-vector="{b64encode(salt).decode()}"/>'
            '<key-derivation key-derivation-name="#pbkdf2" key-size="32" iteration-count="1024" '
            f'salt="{b64encode(salt).decode()}"/><start-key-generation start-key-generation-name="{SHA_256}"/>'
            "</encryption-data></file-entry>"
        )
    return zipped(parts | {"META-INF/manifest.xml": f"<manifest>{entries}</manifest>"})
