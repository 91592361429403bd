"""Parses the records of an HWP 5 section. A record belongs to the nearest one before it with a lower level."""

import re
from codecs import utf_16_le_decode
from collections.abc import Sequence
from struct import Struct

from pdf_to_md.hwp import hwp5_records
from pdf_to_md.hwp import hwp_model as model
from pdf_to_md.hwp.allowance import MAX_NESTING, too_deep
from pdf_to_md.hwp.generated_text import overlapped, ruby
from pdf_to_md.hwp.hwp5_controls import (
    ALIGNMENTS,
    add_member,
    auto_number,
    caption,
    form_text,
    note_mark,
    placement,
    unpack,
)
from pdf_to_md.hwp.hwp5_records import (
    CTRL_HEADER,
    LIST_HEADER,
    PARA_CHAR_SHAPE,
    PARA_HEADER,
    PARA_LINE_SEG,
    PARA_TEXT,
    Record,
    control_id,
    decode,
    read_string,
)
from pdf_to_md.hwp.measuring import settle

SHAPE_CHANGE = Struct("<II")  # position, character shape
LINE = Struct("<Iii8xiii4x")
SHAPE_CHANGE_BYTES, LINE_BYTES = SHAPE_CHANGE.size, LINE.size
read_shape_change, read_line = SHAPE_CHANGE.unpack, LINE.unpack
read_paragraph_header = Struct("<8xHBB").unpack_from  # shape, style, breaks
read_cell = Struct("<4xHHHHHHii8xH").unpack_from  # text flags, cell flags, column, row, spans, width, height, fill
TABLE = Struct("<I6xh2xhh")  # flags, padding at the left, above and below
PAPER = Struct("<9iI")  # width, height, four margins, header, footer, gutter, flags
PAGE_BREAK, COLUMN_BREAK = 4, 8
HEADER_CELL = 4
DESCRIPTION_AT = 44
SINGLE_PAGE_MASTERS = (3, 4)  # for the last page, and for a page chosen by number

CONTROL = re.compile(r"[\x01-\x09\x0b\x0c\x0e-\x17].{7}|[\x00-\x1f]", re.S)
HAS_RECORD = frozenset("\x01\x02\x03\x0b\x0c\x0e\x0f\x10\x11\x12\x15\x16\x17")
CHARACTERS = {"\t": "\t", "\n": "\n", "\x18": "-", "\x1e": " ", "\x1f": " "}
FIELD_END = "\x04"

Children = list[tuple[int, int, bytes, list[model.SourceParagraph]]]  # records, each list header with its paragraphs


def read_section(stream: list[Record]) -> model.Section:
    return SectionParser(stream).read()


class SectionParser:
    def __init__(self, stream: list[Record]) -> None:
        self.records = [*stream, (0, -1, b"")]  # the last one ends every loop
        self.at = 0
        self.depth = 0
        self.section = model.Section()

    def read(self) -> model.Section:
        while (record := self.records[self.at])[1] >= 0:
            if record[0] == PARA_HEADER:
                self.section.paragraphs += self.paragraphs(record[1])
            elif record[0] == LIST_HEADER:
                self.section.paragraphs.append(model.SourceParagraph(-1, -1, [(0, -1, self.appendix())], (), True))
            else:
                self.at += 1
        return self.section

    def paragraphs(self, level: int) -> list[model.SourceParagraph]:
        """The paragraphs that follow one another at this level."""
        found, stream, at = [], self.records, self.at
        tag, depth, payload = stream[at]
        while tag == PARA_HEADER and depth == level:
            shape, style, breaks = read_paragraph_header(payload)
            text = changes = b""
            lines: Sequence[model.Line] = ()
            controls: list[model.Control | str] = []
            while True:
                at += 1
                tag, depth, payload = stream[at]
                if depth <= level:
                    break
                if tag == PARA_TEXT:
                    text = payload
                elif tag == PARA_CHAR_SHAPE:
                    changes = payload
                elif tag == PARA_LINE_SEG:
                    lines = (read_line(payload),) if len(payload) == LINE_BYTES else saved_lines(payload)
                elif tag in (CTRL_HEADER, LIST_HEADER):
                    controls.append(self.nested(at))
                    at = self.at - 1
            pieces = split_text(text, changes, controls) if text or controls else ()
            paragraph = model.SourceParagraph(shape, style, pieces, lines)
            if controls or breaks:
                paragraph.has_controls = bool(controls)
                paragraph.opens = "page" if breaks & PAGE_BREAK else "column" if breaks & COLUMN_BREAK else ""
            found.append(paragraph)
        self.at = at
        return found

    def nested(self, at: int) -> model.Control | str:
        """What a paragraph holds at this record, which may have paragraphs of its own."""
        self.at = at
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise too_deep()
        content = self.control() if self.records[at][0] == CTRL_HEADER else self.appendix()
        self.depth -= 1
        return content

    def appendix(self) -> model.Aside:
        """A list that no control owns: after a section's last paragraph come its memos and further master pages."""
        is_memo = self.records[self.at - 1][0] == hwp5_records.MEMO_LIST
        _, level, header = self.records[self.at]
        self.at += 1
        is_single = int.from_bytes(header[18:19]) in SINGLE_PAGE_MASTERS
        return model.Aside(
            "hidden_comment" if is_memo else "master_once" if is_single else "master", self.paragraphs(level)
        )

    def children(self, level: int) -> Children:
        found = []
        while (record := self.records[self.at])[1] > level:
            tag, depth, payload = record
            self.at += 1
            found.append((tag, depth, payload, self.paragraphs(depth) if tag == LIST_HEADER else []))
        return found

    def control(self) -> model.Control | str:
        _, level, header = self.records[self.at]
        self.at += 1
        if (kind := control_id(header)) == b"tbl ":
            return self.section.note_overlay(self.table(header, level))
        children = self.children(level)
        lists = [
            (payload, inner) for tag, depth, payload, inner in children if tag == LIST_HEADER and depth == level + 1
        ]
        details = {tag: payload for tag, _, payload, _ in children}
        paragraphs = [paragraph for _, inner in lists for paragraph in inner]
        match kind:
            case b"gso ":
                title = caption(*lists[0]) if lists else None
                return self.section.note_overlay(drawing(header, title, children, level))
            case b"eqed":
                script = read_string(details.get(hwp5_records.EQUATION, b""), 4)[0]
                return model.Equation(script, caption(*lists[0]) if lists else None)
            case b"fn  " | b"en  ":
                self.section.has_endnotes |= kind == b"en  "
                return model.SourceNote(note_mark(header), kind == b"en  ", paragraphs)
            case b"head" | b"foot":
                return model.Aside("header" if kind == b"head" else "footer", paragraphs)
            case b"tcmt":
                return model.Aside("hidden_comment", paragraphs)
            case b"secd":
                self.set_up_section(header, details)
                return model.Aside("master", paragraphs)
            case b"cold":
                return model.Columns(
                    max(1, int.from_bytes(header[4:6], "little") >> 2 & 0xFF), int.from_bytes(header[6:8], "little")
                )
            case b"atno":
                return auto_number(header)
            case b"tcps":
                characters, end = read_string(header, 4)
                return overlapped(characters, framed=any(header[end : end + 1]))
            case b"tdut":
                base, end = read_string(header, 4)
                return ruby(base, read_string(header, end)[0])
            case b"form":
                return form_text(details.get(hwp5_records.FORM_OBJECT, b""))
        if kind.startswith(b"%"):
            return model.FieldStart(read_string(header, 9)[0] if kind == b"%hlk" else "")
        return model.Drawing(placement(b""), model.Caption(paragraphs, False), []) if paragraphs else ""

    def table(self, header: bytes, level: int) -> model.SourceTable:
        """A list before the table's own record is its caption; those after it are its cells."""
        result, in_cells = model.SourceTable(placement(header), None, []), False
        stream, cells = self.records, result.cells
        while True:
            tag, depth, payload = stream[self.at]
            if depth <= level:
                return settle(result)
            self.at += 1
            if tag == LIST_HEADER and in_cells:
                text_flags, flags, column, row, columns, rows, width, height, fill = read_cell(payload)
                is_header, paragraphs = flags & HEADER_CELL != 0, self.paragraphs(depth)
                alignment = ALIGNMENTS.get(text_flags >> 5 & 3, model.START)
                cells.append(
                    model.SourceCell(column, row, columns, rows, width, height, fill, is_header, paragraphs, alignment)
                )
            elif tag == LIST_HEADER:
                result.caption = caption(payload, self.paragraphs(depth))
            elif tag == hwp5_records.TABLE:
                flags, result.padding_left, above, below = unpack(TABLE, payload)
                result.splits = ("", "between_rows", "anywhere", "")[flags & 3]
                result.repeats_header, result.padding, in_cells = bool(flags & 4), above + below, True

    def set_up_section(self, header: bytes, details: dict[int, bytes]) -> None:
        *sides, left, right, above, below, head, foot, gutter, flags = unpack(
            PAPER, details.get(hwp5_records.PAGE_DEF, b"")
        )
        width, height = reversed(sides) if flags & 1 else sides
        self.section.set_paper(width, height, left + gutter, above + head, right, below + foot)
        self.section.outline_numbering = int.from_bytes(header[18:20], "little")
        endnote_shape = details.get(hwp5_records.FOOTNOTE_SHAPE, b"")  # the second of the two
        self.section.ends_with_endnotes = int.from_bytes(endnote_shape[1:2]) & 3 == 1
        self.section.endnote_gap = int.from_bytes(endnote_shape[20:22], "little")


def saved_lines(payload: bytes) -> Sequence[model.Line]:
    return () if len(payload) % LINE_BYTES else tuple(LINE.iter_unpack(payload))


def drawing(header: bytes, title: model.Caption | None, children: Children, level: int) -> model.Drawing:
    result = model.Drawing(placement(header), title, [], read_string(header, DESCRIPTION_AT)[0])
    component = b""
    for tag, depth, payload, paragraphs in children:
        if tag == hwp5_records.SHAPE_COMPONENT:
            component = payload[8:] if depth == level + 1 else payload[4:]  # the outermost names its kind twice
        elif tag != LIST_HEADER or depth > level + 1:
            add_member(result, tag, payload, paragraphs, component)
    return result


def split_text(payload: bytes, changes: bytes, controls: list[model.Control | str]) -> list[model.Piece]:
    """Cuts a paragraph's text at each control, and wherever its character shape changes."""
    text = utf_16_le_decode(payload, "replace", True)[0].removesuffix("\r")
    is_text_alone = not controls and (text.isprintable() or not CONTROL.search(text))
    if is_text_alone and len(changes) == SHAPE_CHANGE_BYTES:
        return [(0, read_shape_change(changes)[1], text)]
    # Positions count 16-bit units, so a surrogate pair has to stay two characters until it is cut out.
    has_pairs = len(text) + 1 != len(payload) // 2
    if has_pairs:
        text = "".join(map(chr, memoryview(payload[: len(payload) & ~1]).cast("H")))
    shapes = list(SHAPE_CHANGE.iter_unpack(changes[: len(changes) & ~7]))[::-1]
    waiting = controls[::-1]
    pieces: list[model.Piece] = []
    start, shape = 0, -1
    for control in (None,) if is_text_alone and not has_pairs else (*CONTROL.finditer(text), None):
        end = control.start() if control else len(text)
        while start < end:
            while shapes and shapes[-1][0] <= start:
                shape = shapes.pop()[1]
            stop = min(end, shapes[-1][0]) if shapes else end
            pieces.append((start, shape, decode(payload[2 * start : 2 * stop]) if has_pairs else text[start:stop]))
            start = stop
        if control:
            while shapes and shapes[-1][0] <= end:
                shape = shapes.pop()[1]
            code, start = text[end], control.end()
            if code in HAS_RECORD and waiting:
                pieces.append((end, shape, waiting.pop()))
            elif code in CHARACTERS or code == FIELD_END:
                pieces.append((end, shape, CHARACTERS.get(code) or model.FieldEnd()))
    return pieces + [(start, shape, control) for control in reversed(waiting)]
