"""The tagged records that HWP 5 streams are made of."""

from codecs import utf_16_le_decode
from struct import Struct
from struct import error as StructError

from pdf_to_md.hwp.allowance import MAX_RECORDS, damaged, too_large

Record = tuple[int, int, bytes]  # tag, level, payload

DOCUMENT_PROPERTIES = 16
BIN_DATA = 18
FACE_NAME = 19
BORDER_FILL = 20
CHAR_SHAPE = 21
NUMBERING = 23
BULLET = 24
PARA_SHAPE = 25
STYLE = 26
PARA_HEADER = 66
PARA_TEXT = 67
PARA_CHAR_SHAPE = 68
PARA_LINE_SEG = 69
CTRL_HEADER = 71
LIST_HEADER = 72
PAGE_DEF = 73
FOOTNOTE_SHAPE = 74
SHAPE_COMPONENT = 76
TABLE = 77
OLE = 84
PICTURE = 85
EQUATION = 88
TEXT_ART = 90
FORM_OBJECT = 91
MEMO_LIST = 93
VIDEO = 98

UINT32 = Struct("<I")
LONG_SIZE = 0xFFF  # in a header, says that the real size follows
TEXT_ART_WORDS_AT = 32  # after the four corners


def split_records(stream: bytes) -> list[Record]:
    records: list[Record] = []
    add, read, position, end = records.append, UINT32.unpack_from, 0, len(stream)
    try:
        for _ in range(MAX_RECORDS):
            if position >= end:
                break
            (header,) = read(stream, position)
            start = position + 4
            size = header >> 20
            if size == LONG_SIZE:
                (size,) = read(stream, start)
                start += 4
            position = start + size
            add((header & 0x3FF, header >> 10 & 0x3FF, stream[start:position]))
        else:
            raise too_large(f"a section has more than {MAX_RECORDS:,} records")
    except StructError:
        position = end + 1
    if position > end:
        raise damaged("its text ends in the middle of a record")
    return records


def decode(data: bytes) -> str:
    return utf_16_le_decode(data, "replace", True)[0]


def read_string(payload: bytes, offset: int) -> tuple[str, int]:
    """A string that follows its length, and the offset after it. Older files end a record early, which gives ""."""
    end = offset + 2 + 2 * int.from_bytes(payload[offset : offset + 2], "little")
    return decode(payload[offset + 2 : end]), end


def control_id(payload: bytes) -> bytes:
    return payload[3::-1]


def form_properties(payload: bytes) -> dict[str, str]:
    """The values of a form object, which are spelt `Name:int:1` or `Name:wstring:LENGTH:text`, with spaces between."""
    text, position = decode(payload[14:]), 0
    values: dict[str, str] = {}
    while len(parts := text[position:].split(":", 2)) == 3:
        name, kind, rest = parts
        position += len(name) + len(kind) + 2
        if kind in ("set", "wstring"):
            length = rest.partition(":")[0]
            position += len(length) + 1
            size = int(length) if kind == "wstring" and length.isdecimal() and len(length) < 9 else 0
        else:
            size = len(rest.partition(" ")[0])
        values[name.strip()] = text[position : position + size]
        position += size
    return values
