"""Decodes the records of HWP 5 controls that hold no other record."""

from struct import Struct
from typing import Any, Literal

from pdf_to_md.hwp import hwp5_records
from pdf_to_md.hwp import hwp_model as model
from pdf_to_md.hwp.generated_text import form_field, numeral
from pdf_to_md.hwp.hwp5_records import control_id, decode, form_properties, read_string
from pdf_to_md.hwp.hwp5_styles import fill_colour, fill_picture

OBJECT = Struct("<4xI5i4h")  # flags, top, left, width, height, depth, and four margins
NOTE = Struct("<4xI2s2sI")  # number, prefix, suffix, numerals
AUTO_NUMBER = Struct("<4xIH2s2s2s")  # flags, number, symbol, prefix, suffix
PICTURE_CROP = Struct("<44x4i18xI2i")  # four edges, effects, and the width and height of the whole
INSERTED_SIZE = Struct("<12x2i")  # in a shape's component, after its kind
MATRIX = Struct("<6d")
MATRICES_AT = 44  # in a shape's component, after its kind
STROKE = Struct("<3sxiIx")  # colour, width and flags
STROKE_STYLE = 0x3F  # 0 is no line
TOP_AND_BOTTOM = 1  # the specification says 3, but files have 1
INITIAL_STYLE_BIT = 30
ALIGNMENTS = {1: model.CENTRE, 2: model.END}
ANCHORS: tuple[model.Anchor, ...] = ("paper", "page", "paragraph", "paragraph")
LAYERS = {2: model.BEHIND_TEXT, 3: model.IN_FRONT_OF_TEXT}
POINT = Struct("<ii")
PAGE_NUMBER, NOTE_NUMBERS = 0, (1, 2)
LINE = 78
RECTANGLE, ELLIPSE, ARC, POLYGON, CURVE = FILLED_SHAPES = range(79, 84)
PICTURE_REFERENCE_AT, OLE_REFERENCE_AT = 71, 12
FORM_KINDS = {b"+cbt": "check", b"+rbt": "radio", b"+pbt": "button"}


def unpack(layout: Struct, payload: bytes) -> tuple[Any, ...]:
    """Older files end a record early; what they leave out is zero."""
    return layout.unpack_from(payload.ljust(layout.size, b"\0"))


def character(stored: bytes) -> str:
    return decode(stored).strip("\0")


def placement(header: bytes) -> model.Placement:
    flags, top, left, width, height, depth, before, after, above, below = unpack(OBJECT, header)
    return model.Placement(
        bool(flags & 1 or flags >> INITIAL_STYLE_BIT),
        flags >> 21 & 7 == TOP_AND_BOTTOM,
        ANCHORS[flags >> 3 & 3],
        top,
        left,
        height,
        above,
        below,
        bool(flags >> INITIAL_STYLE_BIT),
        ALIGNMENTS.get(flags >> 5 & 7, model.START),
        width,
        before,
        after,
        ANCHORS[flags >> 8 & 3],
        ALIGNMENTS.get(flags >> 10 & 7, model.START),
        (model.WITH_TEXT if flags & 1 else LAYERS.get(flags >> 21 & 7, model.WITH_TEXT), depth),
    )


def caption(header: bytes, paragraphs: list[model.SourceParagraph]) -> model.Caption:
    side = int.from_bytes(header[8:9]) & 3  # left, right, above, below
    return model.Caption(paragraphs, comes_first=side in (0, 2))


def note_mark(header: bytes) -> str:
    number, prefix, suffix, numerals = unpack(NOTE, header)
    return character(prefix) + numeral(number, numerals & 0xFF) + character(suffix)


def auto_number(header: bytes) -> str | model.PageNumber:
    flags, number, symbol, prefix, suffix = unpack(AUTO_NUMBER, header)
    if flags & 15 == PAGE_NUMBER:
        return model.PageNumber()
    if flags & 15 in NOTE_NUMBERS:  # the note already has its mark
        return ""
    return character(prefix) + numeral(number, flags >> 4 & 0xFF, character(symbol)) + character(suffix)


def form_text(payload: bytes) -> str:
    values = form_properties(payload)
    text = "" if values.get("PasswordChar") else values.get("Text", "")
    return form_field(
        FORM_KINDS.get(control_id(payload), ""), values.get("Caption", ""), text, values.get("Value") == "1"
    )


def add_member(
    drawing: model.Drawing, tag: int, payload: bytes, text: list[model.SourceParagraph], component: bytes
) -> None:
    """Adds what one record of a drawing shows, if anything. `component` places the shape that it belongs to."""
    matrices_end = MATRICES_AT + MATRIX.size * (1 + 2 * int.from_bytes(component[42:44], "little"))
    stored = component[MATRICES_AT:matrices_end] if len(component) >= matrices_end else b""
    matrix, fill = model.product(list(MATRIX.iter_unpack(stored))), component[matrices_end + STROKE.size :]
    paint: int | model.Part | None = fill_colour(fill) if tag in FILLED_SHAPES else None
    if (
        content := text if tag == hwp5_records.LIST_HEADER else member_content(tag, payload, component, fill)
    ) is not None:
        drawing.parts.append(model.Part(content, matrix[2], matrix[5]))
        paint = drawing.parts[-1] if isinstance(content, model.Attached) else paint
    size = unpack(INSERTED_SIZE, component)
    if paint is not None and tag != ARC:
        drawing.patches.append(model.Patch(matrix, size, outline(tag, payload), paint))
    colour, width, flags = unpack(STROKE, component[matrices_end:])
    if tag in (LINE, POLYGON, CURVE) and flags & STROKE_STYLE and width >= model.HIDING_STROKE:
        drawing.patches.append(model.Patch(matrix, size, outline(tag, payload), int.from_bytes(colour), width))


def member_content(tag: int, payload: bytes, component: bytes, fill: bytes) -> str | model.Attached | None:
    if tag == hwp5_records.TEXT_ART:
        return read_string(payload, hwp5_records.TEXT_ART_WORDS_AT)[0]
    if tag == hwp5_records.PICTURE:
        return model.Attached("picture", reference(payload, PICTURE_REFERENCE_AT), picture_crop(payload, component))
    if tag == hwp5_records.OLE:
        return model.Attached("object", reference(payload, OLE_REFERENCE_AT))
    if tag == hwp5_records.VIDEO:  # only a video in the file has its still at a fixed place
        return model.Attached("video", reference(payload, 6) if not any(payload[:4]) else "0")
    return fill_picture(fill) if tag in FILLED_SHAPES else None


def outline(tag: int, payload: bytes) -> list[model.Point] | Literal["box", "ellipse"]:
    if tag == LINE:
        return [unpack(POINT, payload), unpack(POINT, payload[POINT.size :])]
    if tag not in (POLYGON, CURVE):
        return "ellipse" if tag == ELLIPSE else "box"
    count = min(int.from_bytes(payload[:4], "little"), max(len(payload) - 4, 0) // POINT.size)
    return list(POINT.iter_unpack(payload[4 : 4 + count * POINT.size]))


def picture_crop(payload: bytes, component: bytes) -> model.Crop | None:
    """Effects, which vary in length, stand before the size of the whole."""
    left, top, right, bottom, effects, width, height = unpack(PICTURE_CROP, payload)
    inserted_width, inserted_height = unpack(INSERTED_SIZE, component)
    return model.crop_of(
        (left, top, right, bottom), (0, 0) if effects else (width, height), (inserted_width, inserted_height)
    )


def reference(payload: bytes, offset: int) -> str:
    return str(int.from_bytes(payload[offset : offset + 2], "little"))
