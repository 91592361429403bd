"""Reads the shapes, numberings and styles of an HWPX file from its header part."""

from functools import partial
from typing import Literal

from pdf_to_md.hwp import hwp_model as model
from pdf_to_md.hwp.generated_text import LEVELS, NUMERAL_CODES, PLAIN_BULLET
from pdf_to_md.hwp.hwpx_controls import ALIGNMENTS, fill_colour
from pdf_to_md.hwp.xml_parsing import Element, attribute, children, first, number

HEADS: dict[str, Literal["", "outline", "number", "bullet"]] = {
    "OUTLINE": "outline",
    "NUMBER": "number",
    "BULLET": "bullet",
}


def read_styles(head: Element) -> model.Styles:
    def by_id(name: str, within: Element = head) -> dict[int, Element]:
        return {number(element, "id"): element for element in within.iter("{*}" + name)}

    hangul_faces = first(head, "fontface")
    faces = {} if hangul_faces is None else by_id("font", hangul_faces)
    return model.Styles(
        chars=model.on_demand(by_id("charPr"), partial(char_shape, faces=faces), model.CharShape()),
        paragraph=model.on_demand(by_id("paraPr"), para_shape, model.ParaShape()),
        names={key: element.get("name", "") for key, element in by_id("style").items()},
        numberings={key: numbering(element) for key, element in by_id("numbering").items()},
        bullets={
            key: PLAIN_BULLET if element.get("useImage") == "1" else element.get("char", "")
            for key, element in by_id("bullet").items()
        },
        fills={key: fill for key, element in by_id("borderFill").items() if (fill := cell_fill(element)) is not None},
    )


def char_shape(element: Element, faces: dict[int, Element]) -> model.CharShape:
    parts = children(element)
    line = attribute(parts.get("strikeout"), "shape")
    try:
        color = int(element.get("textColor", "").removeprefix("#"), 16) & 0xFFFFFF
    except ValueError:
        color = 0
    return model.CharShape(
        max(number(element, "height", 1000), 0) / 100,
        "bold" in parts,
        "italic" in parts,
        line not in ("", "NONE") and "3D" not in line,  # converters set a 3D line on text that shows none
        "sup" if "supscript" in parts else "sub" if "subscript" in parts else "",
        attribute(faces.get(number(parts.get("fontRef"), "hangul")), "face"),
        color,
    )


def para_shape(element: Element) -> model.ParaShape:
    parts = children(element)
    margins = list(element.iter("{*}margin"))
    sides = children(margins[-1]) if margins else {}  # the last is the one in HWP 5's units

    def points(side: str) -> float:
        return number(sides.get(side), "value") / model.MARGIN_UNITS_PER_POINT

    head = first(element, "heading")  # the first is the one that has levels above seven
    return model.ParaShape(
        points("left") + max(points("intent"), 0),
        points("prev"),
        points("next"),
        ALIGNMENTS.get(attribute(parts.get("align"), "horizontal"), model.START),
        HEADS.get(attribute(head, "type"), ""),
        number(head, "idRef"),
        max(number(head, "level"), 0),
    )


def numbering(element: Element) -> model.Numbering:
    heads = {number(head, "level"): head for head in element.iter("{*}paraHead")}
    levels = [
        model.NumberLevel(head.text or "", NUMERAL_CODES.get(head.get("numFormat", ""), 0), number(head, "start", 1))
        if (head := heads.get(level)) is not None
        else model.NumberLevel("", 0, 1)
        for level in range(1, LEVELS + 1)
    ]
    return model.Numbering(levels, continues=number(element, "start", 1) == 0)


def cell_fill(element: Element) -> int | model.Attached | None:
    reference = attribute(first(element, "img"), "binaryItemIDRef")
    return model.Attached("picture", reference) if reference else fill_colour(children(element))
