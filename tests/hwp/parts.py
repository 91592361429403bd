"""Describes a document once, so that a test can have it both as HWP 5 records and as HWPX."""

from html import escape
from struct import pack
from typing import NamedTuple

PAGE_HEIGHT = 70000
LINE_HEIGHT = 1000
PLAIN, BOLD, LARGE = range(3)  # character shapes
BODY, BULLET, NUMBER_1, NUMBER_2, NUMBER_3, OUTLINE_1, OUTLINE_2, OTHER_LIST = range(8)  # paragraph shapes


class Part(NamedTuple):
    records: list  # of (tag, level, payload), with levels from 0
    xml: str
    code: int = 11  # the character that stands for it in HWP 5 text


class Run(NamedTuple):
    text: str
    chars: int


def deeper(*parts):
    return [(tag, level + 1, payload) for records in parts for tag, level, payload in records]


def string(text):
    data = text.encode("utf-16-le")
    return pack("<H", len(data) // 2) + data


def paragraph_list(content, header=b""):
    """A list header with its paragraphs. `content` is a text, a paragraph or a list of them."""
    parts = [p(item) if isinstance(item, str) else item for item in (content if type(content) is list else [content])]
    records = [(72, 0, pack("<II", len(parts), 0) + header), *(record for part in parts for record in part.records)]
    return Part(records, f"<hp:subList>{''.join(part.xml for part in parts)}</hp:subList>")


def p(*items, shape=BODY, lines=(), new_page=False):
    """`lines` are the saved layout: the top of each line, or its first position and its top."""
    text, changes, controls, xml = b"", b"", [], ""
    for item in items:
        item = Run(item, PLAIN) if isinstance(item, str) else item
        if isinstance(item, Run):
            changes += pack("<II", len(text) // 2, item.chars)
            tab = pack("<H12xH", 9, 9).decode("utf-16-le")
            text += item.text.replace("\t", tab).encode("utf-16-le")
            words = escape(item.text).replace("\t", "<hp:tab/>").replace("\n", "<hp:lineBreak/>")
            xml += f'<hp:run charPrIDRef="{item.chars}"><hp:t>{words}</hp:t></hp:run>'
        else:
            text += pack("<H12xH", item.code, item.code)
            controls += item.records
            xml += f'<hp:run charPrIDRef="0">{item.xml}</hp:run>'
    lines = [line if isinstance(line, tuple) else (0, line) for line in lines]
    saved = b"".join(pack("<Iii24x", start, top, LINE_HEIGHT) for start, top in lines)
    segments = "".join(
        f'<hp:lineseg textpos="{start}" vertpos="{top}" vertsize="{LINE_HEIGHT}"/>' for start, top in lines
    )
    inner = [(67, 0, text + b"\r\0"), (68, 0, changes or bytes(8)), (69, 0, saved), *controls]
    return Part(
        [(66, 0, pack("<8xHBB12x", shape, 0, 4 * new_page)), *deeper(inner)],
        f'<hp:p paraPrIDRef="{shape}" pageBreak="{int(new_page)}">{xml}'
        f"<hp:linesegarray>{segments}</hp:linesegarray></hp:p>",
    )


def control(kind, header, records, xml, code=11):
    return Part([(71, 0, kind[::-1] + header), *deeper(records)], xml, code)


def placed(top=None, height=0, caption=None, pushes=True, on_page=None, left=0, width=0, depth=0):
    """What objects have in common. With a `top`, one floats: below its paragraph, or aligned `on_page`."""
    anchor, alignment = "PAGE" if on_page else "PARA", on_page or "TOP"
    position = ("PAPER", "PAGE", "PARA").index(anchor) << 3 | ("TOP", "CENTER", "BOTTOM").index(alignment) << 5
    header = pack("<I5i18x", (top is None) | position | 3 << 8 | pushes << 21, top or 0, left, width, height, depth)
    xml = (
        f'<hp:sz width="{width}" height="{height}"/><hp:pos treatAsChar="{int(top is None)}" vertRelTo="{anchor}" '
        f'vertAlign="{alignment}" vertOffset="{top or 0}" horzOffset="{left}"/>'
    )
    if caption is None:
        return header, [], xml
    words = paragraph_list(caption, pack("<I", 2))
    return header, words.records, f'{xml}<hp:caption side="TOP">{words.xml}</hp:caption>'


class Spanning(NamedTuple):
    content: object
    rows: int = 1
    columns: int = 1


def table(rows, row_height=2000, is_black=False, **placement):
    """`None` stands where a merged cell covers the grid."""
    header, records, xml = placed(**placement)
    records = [*records, (77, 0, pack("<IHH10x", 2, len(rows), len(rows[0])))]
    for row, cells in enumerate(rows):
        xml += "<hp:tr>"
        for column, cell in enumerate(cells):
            if cell is not None:
                content, down, across = cell if isinstance(cell, Spanning) else Spanning(cell)
                words = paragraph_list(content, pack("<4Hii8xH", column, row, across, down, 9000, row_height, is_black))
                records += words.records
                xml += (
                    f'<hp:tc borderFillIDRef="{is_black:d}">{words.xml}'
                    f'<hp:cellAddr colAddr="{column}" rowAddr="{row}"/>'
                    f'<hp:cellSpan colSpan="{across}" rowSpan="{down}"/>'
                    f'<hp:cellSz width="9000" height="{row_height}"/></hp:tc>'
                )
        xml += "</hp:tr>"
    wrap = "TOP_AND_BOTTOM" if placement.get("pushes", True) else "SQUARE"
    attributes = f'textWrap="{wrap}" zOrder="{placement.get("depth", 0)}"'
    return control(b"tbl ", header, records, f'<hp:tbl {attributes} pageBreak="CELL">{xml}</hp:tbl>')


def shape(name, records, xml, attributes="", fill=b"", stroke=0, **placement):
    header, caption, position = placed(**placement)
    wrap = "TOP_AND_BOTTOM" if placement.get("pushes", True) else "SQUARE"
    size = placement.get("width", 0), placement.get("height", 0)
    attributes += f' textWrap="{wrap}" zOrder="{placement.get("depth", 0)}"'
    element = f'<hp:{name} {attributes}><hp:orgSz width="{size[0]}" height="{size[1]}"/>{position}{xml}</hp:{name}>'
    component = pack("<20x2i24x6d4xiIx", *size, 1, 0, 0, 0, 1, 0, stroke, 1) + fill
    return control(b"gso ", header, [*caption, (76, 0, component), *deeper(records)], element)


def black_shape(name="rect", transparency=0, **placement):
    brush = f'<hp:fillBrush><hp:winBrush faceColor="#000000" alpha="{transparency}"/></hp:fillBrush>'
    record = {"rect": 79, "ellipse": 80}[name], 0, b""
    return shape(name, [record], brush, fill=pack("<I16xB", 1, transparency), pushes=False, **placement)


def black_line(stroke, width, **placement):
    """It is level, and starts at its corner."""
    xml = f'<hp:lineShape color="#000000" width="{stroke}"/><hp:startPt x="0" y="0"/><hp:endPt x="{width}" y="0"/>'
    return shape(
        "line", [(78, 0, pack("<4i", 0, 0, width, 0))], xml, stroke=stroke, width=width, pushes=False, **placement
    )


def text_box(content, **placement):
    words = paragraph_list(content)
    return shape("rect", words.records, f"<hp:drawText>{words.xml}</hp:drawText>", **placement)


def group(*boxes):
    """Each box is its text, its left and its top."""
    records, xml = [], ""
    for text, left, top in boxes:
        words = paragraph_list(text)
        records += [(76, 0, pack("<48x6d", 1, 0, left, 0, 1, top)), *deeper(words.records)]
        xml += (
            f'<hp:rect><hp:renderingInfo><hp:transMatrix e1="1" e3="{left}" e5="1" e6="{top}"/></hp:renderingInfo>'
            f"<hp:drawText>{words.xml}</hp:drawText></hp:rect>"
        )
    return shape("container", records, xml)


def picture(number, crop=(0, 0, 0, 0), whole=(0, 0), **placement):
    clip = '<hp:imgClip left="{}" top="{}" right="{}" bottom="{}"/><hp:imgDim dimwidth="{}" dimheight="{}"/>'
    xml = f'<hp:img binaryItemIDRef="item{number}"/>' + clip.format(*crop, *whole)
    return shape("pic", [(85, 0, pack("<44x4i11xH9x2i", *crop, number, *whole))], xml, **placement)


def word_art(text):
    words = text.replace("\n", "\r\n")
    spelt = escape(words).replace("\r\n", "␍␊")
    return shape("textart", [(90, 0, bytes(32) + string(words))], "", f'text="{spelt}"')


def embedded(number):
    return shape("ole", [(84, 0, pack("<12xH", number))], "", f'binaryItemIDRef="item{number}"')


def equation(script):
    xml = f"<hp:equation><hp:script>{escape(script)}</hp:script></hp:equation>"
    return control(b"eqed", placed()[0], [(88, 0, bytes(4) + string(script))], xml)


def holder(kind, name, content, code, header=b"", attributes=""):
    words = paragraph_list(content)
    return control(
        kind, header, words.records, f"<hp:ctrl><hp:{name} {attributes}>{words.xml}</hp:{name}></hp:ctrl>", code
    )


def note(number, content, end=False):
    kind, name = (b"en  ", "endNote") if end else (b"fn  ", "footNote")
    return holder(kind, name, content, 17, pack("<I2xHI", number, ord(")"), 0), f'number="{number}"')


def header(content):
    return holder(b"head", "header", content, 16)


def hidden_comment(content):
    return holder(b"tcmt", "hiddenComment", content, 15)


def memo(content):
    """Stands after the last paragraph of its section."""
    words = paragraph_list(content)
    paragraphs = words.xml.replace("hp:subList", "hp:paraList")
    return Part(
        deeper([(93, 0, pack("<I", 1)), *words.records]),
        f"<hp:memogroup><hp:memo>{paragraphs}</hp:memo></hp:memogroup>",
    )


def link(command, text):
    parameters = f'<hp:parameters><hp:stringParam name="Command">{command}</hp:stringParam></hp:parameters>'
    start = f'<hp:ctrl><hp:fieldBegin type="HYPERLINK">{parameters}</hp:fieldBegin></hp:ctrl>'
    return (
        control(b"%hlk", bytes(5) + string(command), [], start, 3),
        text,
        Part([], "<hp:ctrl><hp:fieldEnd/></hp:ctrl>", 4),
    )


def table_number(number):
    xml = f'<hp:ctrl><hp:autoNum num="{number}" numType="TABLE"/></hp:ctrl>'
    return control(b"atno", pack("<IH", 4, number), [], xml, 18)


def check_box(caption, checked):
    values = f"ButtonSet:set:0:Caption:wstring:{len(caption)}:{caption} Value:int:{int(checked)} "
    xml = f'<hp:checkBtn caption="{escape(caption)}" value="{"CHECKED" if checked else "UNCHECKED"}"/>'
    return control(b"form", b"", [(91, 0, b"tbc+" + bytes(8) + string(values))], xml)


def ruby(base, gloss):
    xml = f"<hp:dutmal><hp:mainText>{base}</hp:mainText><hp:subText>{gloss}</hp:subText></hp:dutmal>"
    return control(b"tdut", string(base) + string(gloss), [], xml, 23)


def overlapped(text):
    return control(
        b"tcps", string(text) + b"\1", [], f'<hp:compose circleType="SHAPE_CIRCLE" composeText="{text}"/>', 23
    )


def columns(count):
    return control(b"cold", pack("<H", count << 2), [], f'<hp:ctrl><hp:colPr colCount="{count}"/></hp:ctrl>', 2)


def page_setup():
    xml = f'<hp:secPr outlineShapeIDRef="1"><hp:pagePr width="50000" height="{PAGE_HEIGHT}"/></hp:secPr>'
    return control(b"secd", pack("<14xH", 1), [(73, 0, pack("<ii32x", 50000, PAGE_HEIGHT))], xml, 2)
