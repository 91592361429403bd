"""Decodes the elements of HWPX that hold no paragraph."""

from typing import Literal

from pdf_to_md.hwp.markup import Element, attribute, first, number
from pdf_to_md.hwp.model import Line, Placement, corner
from pdf_to_md.hwp.numbering import NUMERAL_CODES, numeral

ANCHORS: dict[str, Literal["paper", "page", "paragraph"]] = {"PAPER": "paper", "PAGE": "page"}
TRUE = ("1", "true")


def saved_lines(array: Element) -> list[Line]:
    lines = []
    for line in array:
        get = line.get
        try:
            start, top, height = int(get("textpos", 0)), int(get("vertpos", 0)), int(get("vertsize", 0))
            spacing, left = int(get("spacing", 0)), int(get("horzpos", 0))
        except ValueError:
            return []
        if abs(top) + abs(height) + abs(spacing) >> 31:  # a negative length written unsigned, or nonsense
            top, height, spacing = (number(line, name) for name in ("vertpos", "vertsize", "spacing"))
        lines.append((start, top, height, spacing, left))
    return lines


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
