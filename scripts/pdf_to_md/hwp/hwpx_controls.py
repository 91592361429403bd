"""Decodes the elements of HWPX that hold no paragraph."""

import re
from typing import Literal

from pdf_to_md.hwp import hwp_model as model
from pdf_to_md.hwp.generated_text import NUMERAL_CODES, numeral
from pdf_to_md.hwp.xml_parsing import Element, as_number, attribute, first, number

ANCHORS: dict[str, model.Anchor] = {"PAPER": "paper", "PAGE": "page"}
ALIGNMENTS = {"CENTER": model.CENTRE, "BOTTOM": model.END, "RIGHT": model.END}
LAYERS = {"BEHIND_TEXT": model.BEHIND_TEXT, "IN_FRONT_OF_TEXT": model.IN_FRONT_OF_TEXT}
TRUE = ("1", "true")
COLOUR = re.compile(r"#(?:00)?([0-9A-Fa-f]{6})")


def saved_lines(array: Element) -> list[model.Line]:
    return [
        (
            as_number(line.get("textpos")),
            as_number(line.get("vertpos")),
            as_number(line.get("vertsize")),
            as_number(line.get("spacing")),
            as_number(line.get("horzpos")),
            as_number(line.get("horzsize")),
        )
        for line in array
    ]


def placement(element: Element, parts: dict[str, Element]) -> model.Placement:
    position, margin = parts.get("pos"), parts.get("outMargin")
    is_initial = element.get("dropcapstyle", "None").lower() != "none"
    is_inline = is_initial or attribute(position, "treatAsChar") in (*TRUE, "")
    return model.Placement(
        is_inline,
        element.get("textWrap") == "TOP_AND_BOTTOM",
        ANCHORS.get(attribute(position, "vertRelTo"), "paragraph"),
        number(position, "vertOffset"),
        number(position, "horzOffset"),
        number(parts.get("sz"), "height"),
        number(margin, "top"),
        number(margin, "bottom"),
        is_initial,
        ALIGNMENTS.get(attribute(position, "vertAlign"), model.START),
        number(parts.get("sz"), "width"),
        number(margin, "left"),
        number(margin, "right"),
        ANCHORS.get(attribute(position, "horzRelTo"), "paragraph"),
        ALIGNMENTS.get(attribute(position, "horzAlign"), model.START),
        (
            model.WITH_TEXT if is_inline else LAYERS.get(element.get("textWrap", ""), model.WITH_TEXT),
            number(element, "zOrder"),
        ),
    )


def auto_number(element: Element) -> str:
    style = first(element, "autoNumFormat")
    digits = numeral(
        number(element, "num"), NUMERAL_CODES.get(attribute(style, "type"), 0), attribute(style, "userChar")
    )
    return attribute(style, "prefixChar") + digits + attribute(style, "suffixChar")


def shape_matrix(parts: dict[str, Element]) -> model.Matrix:
    try:
        return model.product([[float(m.get(f"e{i}", 0)) for i in range(1, 7)] for m in parts.get("renderingInfo", ())])
    except ValueError:
        return model.product([])


def fill_colour(parts: dict[str, Element]) -> int | None:
    """None unless it is opaque. A gradient counts as its first colour."""
    for brush in parts.get("fillBrush", ()):
        colour = COLOUR.fullmatch(brush.get("faceColor") or attribute(first(brush, "color"), "value"))
        if colour and not number(brush, "alpha"):
            return int(colour[1], 16)
    return None


def hiding_stroke(line: "Element | None") -> tuple[int, int] | None:
    """Its colour and width."""
    colour, width = COLOUR.fullmatch(attribute(line, "color")), number(line, "width")
    is_opaque = attribute(line, "style") != "NONE" and not number(line, "alpha")
    return (int(colour[1], 16), width) if colour and is_opaque and width >= model.HIDING_STROKE else None


def outline(shape: Element, name: str) -> list[model.Point] | Literal["box", "ellipse"]:
    if name in ("line", "polygon"):
        points = shape.iterchildren("{*}pt", "{*}startPt", "{*}endPt")
        return [(number(point, "x"), number(point, "y")) for point in points]
    if name == "curve":
        return [(number(part, f"x{end}"), number(part, f"y{end}")) for part in shape.iter("{*}seg") for end in "12"]
    return "ellipse" if name == "ellipse" else "box"


def picture_crop(parts: dict[str, Element]) -> model.Crop | None:
    clip, whole, inserted = parts.get("imgClip"), parts.get("imgDim"), parts.get("orgSz")
    return model.crop_of(
        (number(clip, "left"), number(clip, "top"), number(clip, "right"), number(clip, "bottom")),
        (number(whole, "dimwidth"), number(whole, "dimheight")),
        (number(inserted, "width"), number(inserted, "height")),
    )
