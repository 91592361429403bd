"""Parses the XML of an HWPX section."""

from typing import Literal

from pdf_to_md.hwp import hwp_model as model
from pdf_to_md.hwp.allowance import MAX_NESTING, too_deep
from pdf_to_md.hwp.generated_text import form_field, overlapped, ruby
from pdf_to_md.hwp.hwpx_controls import (
    ALIGNMENTS,
    TRUE,
    auto_number,
    fill_colour,
    hiding_stroke,
    outline,
    picture_crop,
    placement,
    saved_lines,
    shape_matrix,
)
from pdf_to_md.hwp.measuring import settle
from pdf_to_md.hwp.xml_parsing import NAMES, Element, as_number, attribute, children, first, number, text_of

# What an element inside text shows, and how many positions it takes up.
CHARACTERS = {
    "tab": ("\t", model.CONTROL_WIDTH),
    "titleMark": ("", model.CONTROL_WIDTH),
    "lineBreak": ("\n", 1),
    "nbSpace": (" ", 1),
    "fwSpace": (" ", 1),
    "hypen": ("-", 1),
    "hyphen": ("-", 1),
}
FORM_KINDS = {"checkBtn": "check", "radioBtn": "radio", "btn": "button", "comboBox": "", "listBox": "", "edit": ""}
SPLITS: dict[str, Literal["", "between_rows", "anywhere"]] = {"TABLE": "between_rows", "CELL": "anywhere"}


def read_section(root: Element, master_pages: dict[str, Element]) -> model.Section:
    parser = SectionParser(master_pages)
    parser.section.paragraphs = parser.paragraphs(root)
    return parser.section


class SectionParser:
    def __init__(self, master_pages: dict[str, Element]) -> None:
        self.master_pages = dict(master_pages)
        self.section = model.Section()
        self.depth = 0
        self.deleting = False  # a tracked deletion may run on over many paragraphs of one list

    def paragraphs(self, holder: "Element | None") -> list[model.SourceParagraph]:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise too_deep()
        found, self.deleting, was_deleting = [], False, self.deleting
        for element in () if holder is None else holder:
            name = NAMES[element.tag]
            if name == "p":
                found.append(self.paragraph(element))
            elif name in ("memogroup", "memo"):
                memo = model.Aside("hidden_comment", model.loose_text("\n".join(map(text_of, element.iter("{*}p")))))
                found.append(model.SourceParagraph(-1, -1, [(0, -1, memo)], (), True))
        self.depth -= 1
        self.deleting = was_deleting
        return found

    def inside(self, element: "Element | None") -> list[model.SourceParagraph]:
        return [] if element is None else self.paragraphs(children(element).get("subList"))

    def paragraph(self, element: Element) -> model.SourceParagraph:
        pieces: list[model.Piece] = []
        shape, style = as_number(element.get("paraPrIDRef")), as_number(element.get("styleIDRef"))
        result = model.SourceParagraph(shape, style, pieces, ())
        if self.depth == 1:
            opens_page, opens_column = element.get("pageBreak") in TRUE, element.get("columnBreak") in TRUE
            result.opens = "page" if opens_page else "column" if opens_column else ""
        position = 0
        for run in element:
            if NAMES[run.tag] == "linesegarray":
                result.lines = saved_lines(run)
                continue
            if not len(run):
                continue
            shape = as_number(run.get("charPrIDRef"))
            for item in run:
                name = NAMES[item.tag]
                if name == "t" and not len(item) and not self.deleting:
                    if text := item.text:
                        pieces.append((position, shape, text))
                        position += len(text)
                    continue
                for content, width in self.contents(item, name):
                    pieces.append((position, shape, content))
                    position += width
                    result.has_controls |= type(content) is not str
        return result

    def contents(self, item: Element, name: str) -> list[tuple[model.Control | str, int]]:
        """What a child of a run holds, each with the positions that it takes up."""
        found: list[tuple[model.Control | str, int]] = []
        if name == "t":
            found.append((self.unless_deleted(item.text or ""), len(item.text or "")))
            for mark in item:
                found += self.contents(mark, NAMES[mark.tag]) if NAMES[mark.tag] != "t" else []
                found.append((self.unless_deleted(mark.tail or ""), len(mark.tail or "")))
        elif name in CHARACTERS:
            text, width = CHARACTERS[name]
            found.append((self.unless_deleted(text), width))
        elif name in ("deleteBegin", "deleteEnd"):
            self.deleting = name == "deleteBegin"
        elif name in ("ctrl", "switch"):
            # A switch offers one object in several forms, the richest first.
            for inner in item if name == "ctrl" else next(iter(item), ()):
                found += self.contents(inner, NAMES[inner.tag])
        elif name == "secPr":
            found += [(master, 0) for master in self.set_up_section(item)]
            found.append(("", model.CONTROL_WIDTH))
        elif not name.endswith(("Begin", "End")) or name.startswith("field"):
            if name == "fieldBegin" and (memo := self.inside(item)):
                found.append((model.Aside("hidden_comment", memo), 0))
            found.append((self.unless_deleted(self.control(item, name)), model.CONTROL_WIDTH))
        return found

    def unless_deleted(self, content: model.Control | str) -> model.Control | str:
        if not self.deleting or not content or isinstance(content, model.FieldStart | model.FieldEnd | model.Columns):
            return content
        return model.Aside("tracked_deletion", [model.SourceParagraph(-1, -1, [(0, -1, content)], (), True)])

    def control(self, element: Element, name: str) -> model.Control | str:
        parts = children(element)
        match name:
            case "tbl":
                return self.section.note_overlay(settle(self.table(element, parts)))
            case "equation":
                return model.Equation(text_of(parts.get("script")), self.caption(parts))
            case "footNote" | "endNote":
                own_number = first(element, "autoNum")
                mark = f"{number(element, 'number')})" if own_number is None else auto_number(own_number)
                self.section.has_endnotes |= name == "endNote"
                return model.SourceNote(mark, name == "endNote", self.inside(element))
            case "header" | "footer" | "hiddenComment":
                kind: Literal["header", "footer"] = "header" if name == "header" else "footer"
                return model.Aside("hidden_comment" if name == "hiddenComment" else kind, self.inside(element))
            case "colPr":
                return model.Columns(max(1, number(element, "colCount")), number(element, "sameGap"))
            case "autoNum":
                counts = element.get("numType")
                return (
                    model.PageNumber()
                    if counts == "PAGE"
                    else ""
                    if counts in ("FOOTNOTE", "ENDNOTE")
                    else auto_number(element)
                )
            case "fieldBegin":
                values = {value.get("name"): value.text or "" for value in parts.get("parameters", ())}
                is_link = element.get("type") == "HYPERLINK"
                return model.FieldStart(values.get("Command") or values.get("Path", "") if is_link else "")
            case "fieldEnd":
                return model.FieldEnd()
            case "compose":
                return overlapped(element.get("composeText", ""), element.get("circleType", "CHAR") != "CHAR")
            case "dutmal":
                return ruby(text_of(parts.get("mainText")), text_of(parts.get("subText")))
        if name in FORM_KINDS:
            value = "" if element.get("passwordChar") else element.get("selectedValue") or text_of(parts.get("text"))
            return form_field(FORM_KINDS[name], element.get("caption", ""), value, element.get("value") == "CHECKED")
        drawing = model.Drawing(placement(element, parts), self.caption(parts), [], text_of(parts.get("shapeComment")))
        self.add_members(drawing, element)
        return self.section.note_overlay(drawing) if drawing.caption or drawing.parts or "pos" in parts else ""

    def caption(self, parts: dict[str, Element]) -> model.Caption | None:
        if (element := parts.get("caption")) is None:
            return None
        return model.Caption(self.inside(element), comes_first=element.get("side") in ("TOP", "LEFT"))

    def table(self, element: Element, parts: dict[str, Element]) -> model.SourceTable:
        margin = parts.get("inMargin")
        return model.SourceTable(
            placement(element, parts),
            self.caption(parts),
            [
                self.cell(cell, row, column)
                for row, cells in enumerate(element.iterchildren("{*}tr"))
                for column, cell in enumerate(cells)
            ],
            number(margin, "top") + number(margin, "bottom"),
            SPLITS.get(element.get("pageBreak", ""), ""),
            element.get("repeatHeader") in TRUE,
            number(margin, "left"),
        )

    def cell(self, element: Element, row: int, column: int) -> model.SourceCell:
        parts = children(element)
        address, span, size = parts.get("cellAddr"), parts.get("cellSpan"), parts.get("cellSz")
        return model.SourceCell(
            number(address, "colAddr", column),
            number(address, "rowAddr", row),
            number(span, "colSpan", 1),
            number(span, "rowSpan", 1),
            number(size, "width"),
            number(size, "height"),
            number(element, "borderFillIDRef"),
            element.get("header") in TRUE,
            self.paragraphs(parts.get("subList")),
            ALIGNMENTS.get(attribute(parts.get("subList"), "vertAlign"), model.START),
        )

    def add_members(self, drawing: model.Drawing, shape: Element) -> None:
        name, parts = NAMES[shape.tag], children(shape)
        if name == "container":
            for member in shape:
                if NAMES[member.tag] != "caption":
                    self.add_members(drawing, member)
            return
        contents: list[list[model.SourceParagraph] | str | model.Attached] = []
        if "drawText" in parts:
            contents.append(self.inside(parts["drawText"]))
        if name == "textart":
            contents.append(shape.get("text", "").replace("␍", "").replace("␊", "\n"))
        elif name == "pic":
            contents.append(
                model.Attached("picture", attribute(parts.get("img"), "binaryItemIDRef"), picture_crop(parts))
            )
        elif name == "ole":
            contents.append(model.Attached("object", shape.get("binaryItemIDRef", "")))
        elif name == "chart":
            contents.append(model.Attached("chart", shape.get("chartIDRef", "")))
        elif name == "video":
            contents.append(model.Attached("video", shape.get("imageIDRef", "")))
        elif "fillBrush" in parts and (fill := first(parts["fillBrush"], "img")) is not None:
            contents.append(model.Attached("picture", fill.get("binaryItemIDRef", "")))
        matrix, size = shape_matrix(parts), parts.get("orgSz")
        drawing.parts += [model.Part(content, matrix[2], matrix[5]) for content in contents]
        paint = drawing.parts[-1] if contents and isinstance(contents[-1], model.Attached) else fill_colour(parts)
        sides = number(size, "width"), number(size, "height")
        if paint is not None and name not in ("arc", "textart"):
            drawing.patches.append(model.Patch(matrix, sides, outline(shape, name), paint))
        if name in ("line", "polygon", "curve") and (stroke := hiding_stroke(parts.get("lineShape"))):
            drawing.patches.append(model.Patch(matrix, sides, outline(shape, name), *stroke))

    def set_up_section(self, element: Element) -> list[model.Aside]:
        """Returns the section's master pages."""
        paper, section = first(element, "pagePr"), self.section
        margin = None if paper is None else first(paper, "margin")
        sides = number(paper, "width"), number(paper, "height")
        width, height = reversed(sides) if attribute(paper, "landscape") == "NARROWLY" else sides
        section.set_paper(
            width,
            height,
            number(margin, "left") + number(margin, "gutter"),
            number(margin, "top") + number(margin, "header"),
            number(margin, "right"),
            number(margin, "bottom") + number(margin, "footer"),
        )
        section.outline_numbering = number(element, "outlineShapeIDRef")
        endnotes = children(children(element).get("endNotePr", element))
        section.ends_with_endnotes = attribute(endnotes.get("placement"), "place") == "END_OF_SECTION"
        section.endnote_gap = number(endnotes.get("noteSpacing"), "betweenNotes")
        # Each is taken out as it is read, so that one which names itself cannot loop.
        pages = [self.master_pages.pop(link.get("idRef", ""), None) for link in element.iter("{*}masterPage")]
        return [
            model.Aside(
                "master_once" if page.get("type") in ("LAST_PAGE", "OPTIONAL_PAGE") else "master", self.inside(page)
            )
            for page in pages
            if page is not None
        ]
