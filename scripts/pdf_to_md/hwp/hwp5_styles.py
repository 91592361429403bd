"""Reads the shapes, numberings and styles of an HWP 5 file from its DocInfo records."""

from functools import partial
from struct import Struct, unpack_from

from pdf_to_md.hwp import hwp5_records
from pdf_to_md.hwp import hwp_model as model
from pdf_to_md.hwp.generated_text import PLAIN_BULLET
from pdf_to_md.hwp.hwp5_records import Record, decode, read_string

CHAR_SHAPE = Struct("<H40xiI2xBBB")  # Hangul font, size, flags, colour
PARA_SHAPE = Struct("<Ii4xiii6xH")  # flags, left margin, indent, space before and after, numbering
LAST_PLAIN_LINE = 12  # the 3D line shapes above this are set by converters on text that shows no line
ALIGNMENTS = {2: model.END, 3: model.CENTRE}
LEVEL_AT = 54  # newer files repeat the level here, where it has room for more than seven
HEAD_BYTES = 12
BORDERS_BYTES = 32
PLAIN_FILL, GRADIENT_FILL = 1, 4
GRADIENT_COLOURS_AT = 25  # after their number


def read_styles(head: list[Record]) -> model.Styles:
    groups: dict[int, list[bytes]] = {}
    for tag, _, payload in head:
        groups.setdefault(tag, []).append(payload)

    def entries(tag: int, first: int = 0) -> "enumerate[bytes]":
        return enumerate(groups.get(tag, ()), first)

    fonts = {index: read_string(payload, 1)[0] for index, payload in entries(hwp5_records.FACE_NAME)}
    return model.Styles(
        chars=model.on_demand(
            dict(entries(hwp5_records.CHAR_SHAPE)), partial(char_shape, fonts=fonts), model.CharShape()
        ),
        paragraph=model.on_demand(dict(entries(hwp5_records.PARA_SHAPE)), para_shape, model.ParaShape()),
        names={index: read_string(payload, 0)[0] for index, payload in entries(hwp5_records.STYLE)},
        numberings={index: numbering(payload) for index, payload in entries(hwp5_records.NUMBERING, 1)},
        bullets={index: bullet(payload) for index, payload in entries(hwp5_records.BULLET, 1)},
        fills={
            index: fill
            for index, payload in entries(hwp5_records.BORDER_FILL, 1)
            if (fill := fill_picture(payload[BORDERS_BYTES:]) or fill_colour(payload[BORDERS_BYTES:])) is not None
        },
    )


def char_shape(payload: bytes, fonts: dict[int, str]) -> model.CharShape:
    font, size, flags, red, green, blue = CHAR_SHAPE.unpack_from(payload.ljust(CHAR_SHAPE.size, b"\0"))
    return model.CharShape(
        max(size, 0) / 100,
        bool(flags & 2),
        bool(flags & 1),
        bool(flags >> 18 & 7) and flags >> 26 & 15 <= LAST_PLAIN_LINE,
        "sup" if flags >> 15 & 1 else "sub" if flags >> 16 & 1 else "",
        fonts.get(font, ""),
        red << 16 | green << 8 | blue,
    )


def para_shape(payload: bytes) -> model.ParaShape:
    flags, left, indent, before, after, head_id = PARA_SHAPE.unpack_from(payload.ljust(PARA_SHAPE.size, b"\0"))
    return model.ParaShape(
        (left + max(indent, 0)) / model.MARGIN_UNITS_PER_POINT,
        before / model.MARGIN_UNITS_PER_POINT,
        after / model.MARGIN_UNITS_PER_POINT,
        ALIGNMENTS.get(flags >> 2 & 7, model.START),
        ("", "outline", "number", "bullet")[flags >> 23 & 3],
        head_id,
        max(flags >> 25 & 7, int.from_bytes(payload[LEVEL_AT : LEVEL_AT + 1])),
    )


def numbering(payload: bytes) -> model.Numbering:
    """Seven levels, the list's start, the levels' starts; then, in newer files, three more levels and theirs."""
    levels: list[model.NumberLevel] = []
    offset, list_start = 0, 1
    for count in (7, 3):
        formats: list[tuple[str, int]] = []
        while len(formats) < count and offset + HEAD_BYTES < len(payload):
            numerals = unpack_from("<I", payload, offset)[0] >> 5 & 15
            pattern, offset = read_string(payload, offset + HEAD_BYTES)
            formats.append((pattern, numerals))
        if not levels:
            list_start = int.from_bytes(payload[offset : offset + 2] or b"\1", "little")
            offset += 2
        for pattern, numerals in formats:
            stored = payload[offset : offset + 4]
            start = int.from_bytes(stored, "little") if stored else 1 if levels else max(list_start, 1)
            levels.append(model.NumberLevel(pattern, numerals, start))
            offset += 4
    return model.Numbering(levels, continues=list_start == 0)


def bullet(payload: bytes) -> str:
    is_picture = any(payload[HEAD_BYTES + 2 : HEAD_BYTES + 6])
    return PLAIN_BULLET if is_picture else decode(payload[HEAD_BYTES : HEAD_BYTES + 2]).strip("\0")


def fill_picture(fill: bytes) -> model.Attached | None:
    """The attachment that a fill shows. A colour, if there is one, is stored before it."""
    kinds = int.from_bytes(fill[:4], "little")
    if kinds not in (2, 3):
        return None
    offset = 8 if kinds == 2 else 20
    return model.Attached("picture", str(int.from_bytes(fill[offset : offset + 2], "little")))


def fill_colour(fill: bytes) -> int | None:
    """None unless it is opaque. A gradient counts as its first colour."""
    kind = int.from_bytes(fill[:4], "little")
    if kind == PLAIN_FILL:
        colour_at, end = 4, 16
    elif kind == GRADIENT_FILL:
        count = int.from_bytes(fill[GRADIENT_COLOURS_AT - 4 : GRADIENT_COLOURS_AT], "little")
        colour_at = GRADIENT_COLOURS_AT + (4 * count if count > 2 else 0)
        end = colour_at + 4 * count
    else:
        return None
    transparency_at = end + 4 + int.from_bytes(fill[end : end + 4], "little")
    is_clear = any(fill[transparency_at : transparency_at + 1]) or fill[colour_at + 3 : colour_at + 4] == b"\xff"
    return None if is_clear else int.from_bytes(fill[colour_at : colour_at + 3])
