"""Turns the paragraphs of either format into blocks of the document model."""

from collections.abc import Sequence
from functools import cache, partial

from pdf_to_md.core.document import (
    Block,
    Cell,
    Formula,
    Math,
    Note,
    NoteRef,
    Notice,
    PageBreak,
    Paragraph,
    Picture,
    Table,
    Text,
    plain_text,
    walk,
)
from pdf_to_md.hwp import hwp_model as model
from pdf_to_md.hwp.attachments import Attachments
from pdf_to_md.hwp.generated_text import Counter, link_address
from pdf_to_md.hwp.measuring import header_rows
from pdf_to_md.hwp.object_order import (
    Floating,
    alt_text,
    blank_in_sentence,
    floating_objects,
    has_content,
    ordered_parts,
)
from pdf_to_md.hwp.paragraph_draft import PLAIN_CHARS, Draft, Role, look_of, text_width
from pdf_to_md.language.symbols import PRIVATE_USE, map_symbols

EMPTY_LINE_POINTS = 16.0  # ten points at the default spacing, for a file that saved no layout


class Flow:
    """One list of paragraphs being read: the body, a cell, a box or a note."""

    __slots__ = ("blocks", "gap", "links", "role")

    def __init__(self, role: Role = "") -> None:
        self.blocks: list[Block] = []
        self.role = role
        self.gap = 0.0  # the empty space since the last paragraph, in points
        self.links: list[str] = []  # one for each open field, which may run over several paragraphs


class Builder:
    def __init__(self, styles: model.Styles, attachments: Attachments) -> None:
        self.styles = styles
        self.attachments = attachments
        self.look = cache(partial(look_of, styles))  # paragraphs that are set alike share one, which nothing alters
        self.counter = Counter(styles)
        self.section = model.Section()
        self.page = 0
        self.notices: list[Notice] = []
        self.note_count = 0
        self.footnotes: list[Note] = []  # these three wait for their place
        self.endnotes: list[tuple[str, model.SourceNote]] = []
        self.running: list[tuple[int, model.Aside]] = []

    def turn_page(self) -> PageBreak:
        self.page += 1
        return PageBreak(self.page)

    def read(self, paragraphs: list[model.SourceParagraph], role: Role = "") -> list[Block]:
        flow = Flow(role)
        for paragraph in paragraphs:
            self.add(paragraph, flow)
        return flow.blocks

    def add(self, source: model.SourceParagraph, flow: Flow) -> None:
        """Most paragraphs, and nearly all cells, are empty or one plain run. Those are made here, and quickly."""
        pieces, shape = source.pieces, self.styles.paragraph(source.shape)
        _, shape_id, content = pieces[0] if pieces else (0, 0, "")
        if len(pieces) > 1 or type(content) is not str or shape.head or source.page_starts or flow.links:
            self.add_mixed(source, flow)
        elif not (words := content.strip()):
            flow.gap += empty_height(source)
        elif words.isprintable():
            chars = self.styles.chars(shape_id)
            indent = 0.0 if words is content else text_width(content[: content.index(words[0])], chars)
            look = self.look(source.shape, source.style, chars, len(source.lines), indent, flow.gap, flow.role)
            text = Text(words, chars.bold, chars.italic, chars.strike, False, chars.script)
            flow.blocks.append(Paragraph([text], look))
            flow.gap = shape.space_after
        else:
            self.add_mixed(source, flow)

    def add_mixed(self, source: model.SourceParagraph, flow: Flow) -> None:
        starts: list[int] = []
        if source.page_starts:
            starts = [position for position in reversed(source.page_starts) if position]
            flow.blocks += [self.turn_page() for _ in range(len(source.page_starts) - len(starts))]
        before, after = floating_objects(source, self.section) if source.has_controls else ((), ())
        for block in before:
            flow.blocks += self.object_blocks(block, flow)
        has_words = source.has_words
        draft, count = Draft(), len(flow.blocks)
        self.add_marker(source, draft, has_words)
        for position, shape_id, content in cut_at(source.pieces, starts) if starts else source.pieces:
            while starts and starts[-1] <= position:
                starts.pop()
                (draft.inlines or flow.blocks).append(self.turn_page())
            if type(content) is str and not flow.links and content.isprintable():
                draft.add_words(content, self.styles.chars(shape_id), "")
            elif type(content) is model.PageNumber and not has_words:  # alone, it is the page's furniture
                continue
            elif not isinstance(content, Floating):
                self.add_inline(content, shape_id, draft, flow)
            elif not (content.placement.inline and has_content(content)):
                continue
            elif not (has_words and self.add_to_sentence(content, draft, flow)):
                self.close(source, draft, flow)
                draft = Draft()
                flow.blocks += self.object_blocks(content, flow)
        self.close(source, draft, flow)
        if len(flow.blocks) == count:
            flow.gap += empty_height(source)
        for _ in starts:
            flow.blocks.append(self.turn_page())
        for block in after:
            flow.blocks += self.object_blocks(block, flow)

    def add_marker(self, source: model.SourceParagraph, draft: Draft, has_words: bool) -> None:
        """A number counts and shows on an empty paragraph too, as in a table's first column. A bullet says nothing."""
        shape = self.styles.paragraph(source.shape)
        if not shape.head:
            return
        typed = next((content for _, _, content in source.pieces if type(content) is str), "")
        if (marker := self.counter.marker(shape, typed)) and (has_words or shape.head != "bullet"):
            chars = self.styles.chars(source.pieces[0][1]) if source.pieces else PLAIN_CHARS
            draft.add_text(marker + " ", chars._replace(script="", strike=False), "")

    def add_inline(self, content: model.Control | str, shape_id: int, draft: Draft, flow: Flow) -> None:
        match content:
            case str():
                if PRIVATE_USE.search(content):
                    content = map_symbols(content)
                    self.notices += [Notice("unknown_symbol", self.page, c) for c in set(PRIVATE_USE.findall(content))]
                link = next(filter(None, flow.links), "") if flow.links else ""
                draft.add_text(content, self.styles.chars(shape_id), link)
            case model.Equation():
                from pdf_to_md.hwp.equation_parser import to_latex  # few documents need it

                if latex := to_latex(content.script):
                    if draft.inlines and type(draft.inlines[-1]) is Math:  # else their dollar signs would touch
                        draft.inlines.append(Text(" "))
                    draft.inlines.append(Math(latex))
                for line in content.caption.paragraphs if content.caption else ():
                    self.add_line(line, draft, flow)
            case model.SourceNote():
                self.note_count += 1
                key = str(self.note_count)
                draft.inlines.append(NoteRef(key, content.mark))
                if content.is_endnote:
                    self.endnotes.append((key, content))
                else:
                    self.footnotes.append(Note(key, content.mark, self.read(content.paragraphs)))
            case model.FieldStart():
                flow.links.append(content.link and link_address(content.link))
            case model.FieldEnd():
                del flow.links[-1:]
            case model.PageNumber() if flow.role != "margin":
                draft.add_text(str(self.page), self.styles.chars(shape_id), "")
            case model.Aside(kind="hidden_comment" | "tracked_deletion"):
                self.notices.append(Notice(content.kind, self.page, self.left_out_text(content)))
            case model.Aside():
                self.running.append((self.page, content))
            case model.SourceTable() | model.Drawing():
                flow.blocks += self.object_blocks(content, flow)

    def add_line(self, line: model.SourceParagraph, draft: Draft, flow: Flow, gap: str = " ") -> None:
        """Sets a paragraph of its own within another, with `gap` on either side."""
        draft.add_text(gap, PLAIN_CHARS, "")
        self.add_marker(line, draft, has_words=True)
        for _, shape_id, content in line.pieces:
            self.add_inline(content, shape_id, draft, flow)
        draft.add_text(gap, PLAIN_CHARS, "")

    def add_to_sentence(self, block: Floating, draft: Draft, flow: Flow) -> bool:
        """A picture or a small box among words does not cut their paragraph in two."""
        if line := blank_in_sentence(block):
            self.add_line(line, draft, flow, "" if block.placement.is_initial else " ")
            return True
        if isinstance(block, model.Drawing) and not block.caption and len(block.parts) == 1:
            content = block.parts[0].content
            if isinstance(content, model.Attached) and content.kind == "picture":
                blocks = self.object_blocks(block, flow)
                draft.inlines += [picture for picture in blocks if isinstance(picture, Picture)]
                return True
        return False

    def close(self, source: model.SourceParagraph, draft: Draft, flow: Flow) -> None:
        inlines = draft.finish()
        if not inlines:
            return
        if len(inlines) == 1 and type(only := inlines[0]) is Math:
            flow.blocks.append(Formula(only.latex))
        else:
            chars, lines = draft.main_chars(), len(source.lines)
            look = self.look(source.shape, source.style, chars, lines, draft.indent, flow.gap, flow.role)
            flow.blocks.append(Paragraph(inlines, look))
        flow.gap = self.styles.paragraph(source.shape).space_after

    def object_blocks(self, block: Floating, flow: Flow) -> list[Block]:
        role: Role = "margin" if flow.role == "margin" else ""
        blocks = self.caption_blocks(block.caption, comes_first=True)
        blocks += (
            self.table_blocks(block, role) if isinstance(block, model.SourceTable) else self.drawing_blocks(block, role)
        )
        return blocks + self.caption_blocks(block.caption, comes_first=False)

    def caption_blocks(self, caption: model.Caption | None, comes_first: bool) -> list[Block]:
        return self.read(caption.paragraphs, "caption") if caption and caption.comes_first == comes_first else []

    def table_blocks(self, table: model.SourceTable, role: Role) -> list[Block]:
        cells, flow = [], Flow(role)
        for cell in table.cells:
            blocks: list[Block] = []
            flow.blocks, flow.gap, flow.links = blocks, 0.0, []  # quicker than a new flow for every cell
            for paragraph in cell.paragraphs:
                self.add(paragraph, flow)
            # A photo is often put in as a cell's fill. Behind text, a fill is only decoration.
            fill = self.styles.fills.get(cell.fill)
            if type(fill) is model.Attached and all(type(block) is PageBreak for block in blocks):
                blocks += self.attached_blocks(fill, cell.covers, "")
            cells.append(Cell(cell.row, cell.column, blocks, cell.row_span, cell.column_span))
        opening: list[Block] = []
        while cells and cells[0].blocks and type(cells[0].blocks[0]) is PageBreak:
            opening.append(cells[0].blocks.pop(0))
        edges, heights = (
            tuple([size / model.UNITS_PER_POINT for size in s]) for s in (table.column_edges, table.row_heights)
        )
        return (
            [*opening, Table(cells, header_rows(table) or 1, column_edges=edges, row_heights=heights)] if cells else []
        )

    def drawing_blocks(self, drawing: model.Drawing, role: Role) -> list[Block]:
        blocks: list[Block] = []
        is_group = len(drawing.parts) > 1
        for part in ordered_parts(drawing):
            content = part.content
            if isinstance(content, model.Attached):
                blocks += self.attached_blocks(content, part.covers, "" if is_group else alt_text(drawing.description))
            else:
                paragraphs = model.loose_text(content) if isinstance(content, str) else content
                blocks += self.read(paragraphs, role or ("label" if is_group else ""))
        return blocks

    def attached_blocks(self, attached: model.Attached, covers: tuple[model.Cover, ...], alt: str) -> list[Block]:
        blocks, problem = self.attachments.blocks(attached, covers, alt)
        if problem:
            self.notices.append(Notice(problem[0], self.page, problem[1]))
        return blocks

    def left_out_text(self, aside: model.Aside) -> str:
        """Read by a builder of its own, so that it uses up no number, note or page."""
        blocks = Builder(self.styles, Attachments(None)).read(aside.paragraphs, "margin")
        return " ".join(plain_text(block.inlines) for block in walk(blocks) if isinstance(block, Paragraph))


def empty_height(paragraph: model.SourceParagraph) -> float:
    return (
        (paragraph.lines[0][2] + paragraph.lines[0][3]) / model.UNITS_PER_POINT
        if paragraph.lines
        else EMPTY_LINE_POINTS
    )


def cut_at(pieces: Sequence[model.Piece], positions: list[int]) -> list[model.Piece]:
    """The pieces, with text cut so that one starts at each of the positions, which descend."""
    cut: list[model.Piece] = []
    for start, shape_id, content in pieces:
        for position in reversed(positions):
            if isinstance(content, str) and start < position < start + len(content):
                cut.append((start, shape_id, content[: position - start]))
                start, content = position, content[position - start :]
        cut.append((start, shape_id, content))
    return cut
