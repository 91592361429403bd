"""Every piece of text in a file, in the order it is stored, for the verifier.

The scans are single loops that build no tree and walk nothing with the reader, so a fault there cannot hide itself.
"""

import re
from codecs import utf_16_le_decode
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from struct import Struct
from typing import Literal

from pdf_to_md.hwp import hwp5_records
from pdf_to_md.hwp.attachments import read_chart
from pdf_to_md.hwp.container import Container, Hwp5Container
from pdf_to_md.hwp.generated_text import shown_caption
from pdf_to_md.hwp.hwp5_records import (
    CTRL_HEADER,
    LIST_HEADER,
    PARA_HEADER,
    PARA_TEXT,
    Record,
    control_id,
    decode,
    read_string,
)
from pdf_to_md.hwp.xml_parsing import NAMES, Element, first, number, parse_xml, text_of

# "header" is also footers and master pages. "inline" is text that an object sets into the line: ruby, overlapped
# characters, form fields and word art.
Role = Literal["body", "cell", "box", "caption", "note", "header", "comment", "deleted", "equation", "inline", "chart"]
LEFT_OUT = ("header", "comment", "deleted")
OBJECT = "\ufffc"  # stands in the text for a table, shape, equation, note mark, automatic number or inline object


@dataclass(slots=True)
class FlatText:
    """One paragraph. What its objects hold comes after it, even where the paragraph goes on below them."""

    text: str
    role: Role = "body"
    table: int = -1  # these give the innermost cell around the text; tables count from 0
    row: int = 0
    column: int = 0
    row_span: int = 1
    column_span: int = 1
    flow: int = 0  # tells one box, caption or note from another; 0 in the body and in a cell
    numbered: bool = False  # an automatic number or bullet is shown before it


Place = tuple[Role, int, int, int, int, int, int]  # the fields of a FlatText after its text
BODY: Place = ("body", -1, 0, 0, 1, 1, 0)
DELETED: Place = ("deleted", *BODY[1:])


def within(place: Place, role: Role, flow: int = 0) -> Place:
    if place[0] in LEFT_OUT:
        return place
    return (role, *(BODY if role == "note" else place)[1:-1], flow)


def held(place: Place, text: str, role: Role) -> FlatText:
    return FlatText(text, *within(place, role))


OWNER_ROLES: dict[bytes | str, Role] = {
    **dict.fromkeys((b"head", b"foot", b"secd", "header", "footer", "masterPage"), "header"),
    **dict.fromkeys(("HEADER", "FOOTER", "MASTERPAGE"), "header"),
    **dict.fromkeys((b"fn  ", b"en  ", "footNote", "endNote", "FOOTNOTE", "ENDNOTE"), "note"),
    **dict.fromkeys((b"tcmt", "hiddenComment", "fieldBegin", "memo", "HIDDENCOMMENT", "MEMO"), "comment"),
    **dict.fromkeys(("drawText", "DRAWTEXT"), "box"),
    **dict.fromkeys(("caption", "CAPTION"), "caption"),
}
MAX_SHAPES = 1 << 16  # a paragraph names its shape in two bytes
CELL_ADDRESS = Struct("<8x4H")
WIDE_CONTROL = re.compile(r"[\x01-\x09\x0b\x0c\x0e-\x17].{7}|[\x00-\x1f]", re.S)
ANY_CONTROL = re.compile(r"[\x00-\x1f]")
PARAGRAPH_END = b"\r\0"
CONTROL_TEXT = {
    **dict.fromkeys("\x0b\x11\x12\x17", OBJECT),
    **dict.fromkeys("\x09\x1e\x1f", " "),
    "\x0a": "\n",
    "\x18": "-",
}
MARK_TEXT = {
    **dict.fromkeys(("tab", "nbSpace", "fwSpace", "TAB", "NBSPACE", "FWSPACE"), " "),
    **dict.fromkeys(("hypen", "hyphen", "HYPEN"), "-"),
    **dict.fromkeys(("lineBreak", "LINEBREAK"), "\n"),
}
UNSEEN = {"secPr", "SECDEF", "COLDEF", "FIELDBEGIN", "FIELDEND", "BOOKMARK", "HEADER", "FOOTER", "NEWNUM", "PAGENUM"}
SEEN_CONTROLS = {"footNote", "endNote", "autoNum"}
INLINE_ATTRIBUTES = {
    **dict.fromkeys(("btn", "checkBtn", "radioBtn"), "caption"),
    "comboBox": "selectedValue",
    "compose": "composeText",
    "textart": "text",
}


def scan_text(container: Container) -> list[FlatText]:
    if isinstance(container, Hwp5Container):
        shapes = [payload for tag, _, payload in container.head if tag == hwp5_records.PARA_SHAPE]
        heads = [int.from_bytes(shape[:4], "little") >> 23 & 3 for shape in shapes[:MAX_SHAPES]]
        with_head = {index.to_bytes(2, "little") for index, head in enumerate(heads) if head}
        found = scan_records(chain(*container.sections), with_head)
    else:
        shapes_with_head = {
            shape.get("id")
            for heading in container.head.iter("{*}heading")
            if heading.get("type") != "NONE"
            for shape in heading.iterancestors("{*}paraPr")
        }
        found = scan_elements([*container.sections, *container.master_pages.values()], "p", shapes_with_head)
    # A chart is found as a reference to the part that holds its data.
    references = [piece for piece in found if piece.role == "chart"]
    if not references:
        return with_text(found)
    charts = [read_chart(container.attachment(piece.text)) for piece in references]
    cells: list[FlatText] = []
    for table, chart in enumerate(filter(None, charts), max(piece.table for piece in found) + 1):
        cells.append(FlatText(chart.title, "chart"))
        cells += [
            FlatText(text, "chart", table, r, c) for r, row in enumerate(chart.rows) for c, text in enumerate(row)
        ]
    return with_text([piece for piece in found if piece.role != "chart"] + cells)


def scan_hwpml(data: bytes) -> list[FlatText]:
    root = parse_xml(data, "its text", is_hwpml=True)
    shapes = {shape.get("Id") for shape in root.iter("PARASHAPE") if shape.get("HeadingType", "None") != "None"}
    return with_text(scan_elements([root], "P", shapes))


def with_text(found: list[FlatText]) -> list[FlatText]:
    return [piece for piece in found if piece.text.strip() or piece.numbered]


def scan_records(stream: Iterable[Record], shapes_with_head: set[bytes]) -> list[FlatText]:
    found: list[FlatText] = []
    body = BODY
    places = {0: body}  # for each level, where its paragraphs stand
    owners: dict[int, tuple[Role, Place, int]] = {}  # for each level, what a list of paragraphs there belongs to
    tables, numbered = 0, False
    for tag, level, payload in stream:
        if tag < CTRL_HEADER:
            if tag == PARA_TEXT:
                text = utf_16_le_decode(payload, "replace", True)[0].removesuffix("\r")
                if not text.isprintable() and ANY_CONTROL.search(text):
                    text = visible_text(payload, text)
                if numbered:
                    found[-1].text = text
                else:
                    role, table, row, column, rows, columns, flow = places.get(level - 1, body)
                    found.append(FlatText(text, role, table, row, column, rows, columns, flow))
            elif tag == PARA_HEADER and shapes_with_head:
                numbered = payload[8:10] in shapes_with_head
                if numbered:
                    found.append(FlatText("", *places.get(level, body), numbered=True))
        elif tag == LIST_HEADER:
            role, place, table = owners.get(level, ("header", body, 0))
            if role == "cell" and place[0] not in LEFT_OUT and len(payload) >= CELL_ADDRESS.size:
                column, row, columns, rows = CELL_ADDRESS.unpack_from(payload)
                places[level] = role, table, row, column, rows, columns, 0
            else:
                places[level] = within(place, role, flow=len(found) + 1)
        elif tag == CTRL_HEADER:
            kind, place = control_id(payload), places.get(level - 1, body)
            owners[level + 1] = OWNER_ROLES.get(kind, "comment" if kind[:1] == b"%" else "caption"), place, 0
            if kind in (b"tcps", b"tdut"):
                words, end = read_string(payload, 4)
                found.append(
                    held(place, f"{words}({read_string(payload, end)[0]})" if kind == b"tdut" else words, "inline")
                )
        elif tag == hwp5_records.MEMO_LIST:
            owners[level] = "comment", body, 0
        else:
            place = owners.get(level, ("body", body, 0))[1]
            if tag == hwp5_records.TABLE:
                owners[level] = "cell", place, tables
                tables += 1
            elif tag == hwp5_records.SHAPE_COMPONENT:
                owners[level + 1] = "box", place, 0
            elif tag == hwp5_records.EQUATION:
                found.append(held(place, read_string(payload, 4)[0], "equation"))
            elif tag == hwp5_records.OLE and place[0] not in LEFT_OUT:
                found.append(FlatText(str(int.from_bytes(payload[12:14], "little")), "chart"))
            elif tag == hwp5_records.TEXT_ART:
                found.append(held(place, read_string(payload, hwp5_records.TEXT_ART_WORDS_AT)[0], "inline"))
            elif tag == hwp5_records.FORM_OBJECT:
                values = hwp5_records.form_properties(payload)
                shown = "" if values.get("PasswordChar") else values.get("Text", "")
                found.append(held(place, shown_caption(values.get("Caption", "")) or shown, "inline"))
    return found


def visible_text(payload: bytes, text: str) -> str:
    if 2 * len(text) + 2 == len(payload) and payload.endswith(PARAGRAPH_END):
        return WIDE_CONTROL.sub(control_text, text)
    # One character for each 16-bit unit, since the data inside a control may look like a surrogate pair.
    units = "".join(map(chr, memoryview(payload[: len(payload) & ~1]).cast("H")))
    return decode(WIDE_CONTROL.sub(control_text, units).encode("utf-16-le", "surrogatepass"))


def control_text(control: re.Match[str]) -> str:
    return CONTROL_TEXT.get(control[0][0], "")


def scan_elements(roots: list[Element], paragraph: str, shapes_with_head: set[str | None]) -> list[FlatText]:
    found: list[FlatText] = []
    tables: dict[Element | None, int] = {}
    places: dict[Element | None, Place] = {None: BODY}

    def place_inside(element: "Element | None") -> Place:
        outer: list[Element] = []
        while element is not None and element not in places:
            outer.append(element)
            element = element.getparent()
        place = places[element]
        for element in reversed(outer):
            name = NAMES[element.tag]
            if name in ("tc", "CELL") and place[0] not in LEFT_OUT:
                row = element.getparent()
                table = None if row is None else row.getparent()
                place = "cell", tables.setdefault(table, len(tables)), *cell_address(element), 0
            elif name in OWNER_ROLES:
                place = within(place, OWNER_ROLES[name], flow=len(found) + 1)
            elif name == "default":  # repeats the `case` before it, for older programs
                place = DELETED
            places[element] = place
        return place

    open_deletions: dict[Element | None, bool] = {}  # for each list of paragraphs
    shape_attribute = "paraPrIDRef" if paragraph == "p" else "ParaShape"
    wanted = (paragraph, "script", "SCRIPT", "dutmal", "edit", "chart", "ole", *INLINE_ATTRIBUTES)
    for element in chain.from_iterable(root.iter(*("{*}" + name for name in wanted)) for root in roots):
        parent, name = element.getparent(), NAMES[element.tag]
        place = places.get(element) or places.get(parent) or place_inside(parent)
        if name == paragraph:
            kept, deleted, open_deletions[parent] = paragraph_text(element, open_deletions.get(parent, False), places)
            numbered = bool(shapes_with_head) and element.get(shape_attribute) in shapes_with_head
            found.append(FlatText(kept, *place, numbered))
            if deleted:
                found.append(held(place, deleted, "deleted"))
        elif name in ("chart", "ole"):
            if place[0] not in LEFT_OUT:
                found.append(FlatText(element.get("chartIDRef") or element.get("binaryItemIDRef", ""), "chart"))
        else:
            role: Role = "equation" if name.lower() == "script" else "inline"
            found.append(held(place, object_text(element, name), role))
    return found


def cell_address(cell: Element) -> tuple[int, int, int, int]:
    if cell.tag == "CELL":
        return number(cell, "RowAddr"), number(cell, "ColAddr"), number(cell, "RowSpan", 1), number(cell, "ColSpan", 1)
    parts = {NAMES[part.tag]: part for part in cell}
    at, span = parts.get("cellAddr"), parts.get("cellSpan")
    return number(at, "rowAddr"), number(at, "colAddr"), number(span, "rowSpan", 1), number(span, "colSpan", 1)


def paragraph_text(paragraph: Element, deleting: bool, places: "dict[Element | None, Place]") -> tuple[str, str, bool]:
    """The text that stays, the text that is tracked as deleted, and whether a deletion is still open.

    A deleted object is entered in `places`, so that all it holds is deleted too.
    """
    texts = ["", ""]
    for run in paragraph:
        if not len(run) or NAMES[run.tag] == "linesegarray":
            continue
        for item in run:
            name = NAMES[item.tag]
            if name in ("t", "CHAR"):
                texts[deleting] += item.text or ""
                for mark in item if len(item) else ():
                    name = NAMES[mark.tag]
                    deleting = name == "deleteBegin" or deleting and name != "deleteEnd"
                    texts[deleting] += MARK_TEXT.get(name, "" if name else " ") + (mark.tail or "")
            elif name in ("deleteBegin", "deleteEnd"):
                deleting = name == "deleteBegin"
            elif name in MARK_TEXT:
                texts[deleting] += MARK_TEXT[name]
            elif any(NAMES[part.tag] in SEEN_CONTROLS for part in item) if name == "ctrl" else name not in UNSEEN:
                texts[deleting] += OBJECT
                if deleting:
                    places[item] = DELETED
    return texts[0], texts[1], deleting


def object_text(element: Element, name: str) -> str:
    if INLINE_ATTRIBUTES.get(name) == "caption":
        return shown_caption(element.get("caption", ""))
    if name in INLINE_ATTRIBUTES:
        return element.get(INLINE_ATTRIBUTES[name], "").replace("␍", "").replace("␊", "\n")
    if name == "dutmal":
        return f"{text_of(first(element, 'mainText'))}({text_of(first(element, 'subText'))})"
    if name == "edit":
        return "" if element.get("passwordChar") else text_of(first(element, "text"))
    return text_of(element)
