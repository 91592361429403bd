"""Decodes the elements of HWPX that hold no paragraph."""

from typing import Literal

from pdf_to_md.hwp.markup import Element, as_number, attribute, first, number
from pdf_to_md.hwp.model import Alignment, Crop, Line, Placement, corner, crop_of
from pdf_to_md.hwp.numbering import NUMERAL_CODES, numeral

ANCHORS: dict[str, Literal["paper", "page", "paragraph"]] = {"PAPER": "paper", "PAGE": "page"}
ALIGNMENTS: dict[str, Alignment] = {"CENTER": "centre", "BOTTOM": "bottom"}
TRUE = ("1", "true")


def saved_lines(array: Element) -> list[Line]:
    return [
        (
            as_number(line.get("textpos")),
            as_number(line.get("vertpos")),
            as_number(line.get("vertsize")),
            as_number(line.get("spacing")),
            as_number(line.get("horzpos")),
        )
        for line in array
    ]


def placement(element: Element, parts: dict[str, Element]) -> Placement:
    position, margin = parts.get("pos"), parts.get("outMargin")
    is_initial = element.get("dropcapstyle", "None").lower() != "none"
    return Placement(
        is_initial or attribute(position, "treatAsChar") in (*TRUE, ""),
        element.get("textWrap") == "TOP_AND_BOTTOM",
        ANCHORS.get(attribute(position, "vertRelTo"), "paragraph"),
        number(position, "vertOffset"),
        number(position, "horzOffset"),
        number(parts.get("sz"), "height"),
        number(margin, "top"),
        number(margin, "bottom"),
        is_initial,
        ALIGNMENTS.get(attribute(position, "vertAlign"), "top"),
    )


def auto_number(element: Element) -> str:
    style = first(element, "autoNumFormat")
    digits = numeral(
        number(element, "num"), NUMERAL_CODES.get(attribute(style, "type"), 0), attribute(style, "userChar")
    )
    return attribute(style, "prefixChar") + digits + attribute(style, "suffixChar")


def shape_corner(parts: dict[str, Element]) -> tuple[float, float]:
    try:
        return corner([[float(m.get(f"e{i}", 0)) for i in range(1, 7)] for m in parts.get("renderingInfo", ())])
    except ValueError:
        return 0.0, 0.0


def picture_crop(parts: dict[str, Element]) -> Crop | None:
    clip, whole, inserted = parts.get("imgClip"), parts.get("imgDim"), parts.get("orgSz")
    return crop_of(
        (number(clip, "left"), number(clip, "top"), number(clip, "right"), number(clip, "bottom")),
        (number(whole, "dimwidth"), number(whole, "dimheight")),
        (number(inserted, "width"), number(inserted, "height")),
    )
