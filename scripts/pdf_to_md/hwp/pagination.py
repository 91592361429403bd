"""Finds where pages begin, from the layout that Hancom Office saved.

The file names no pages. Each line has its distance from the top of its column, so a line that lies above the one
before it has started a new column or page. A table's rows have no position, and are laid out again.
"""

from collections.abc import Iterator

from pdf_to_md.hwp.hwp_model import Columns, Line, Section, SourceCell, SourceNote, SourceParagraph, SourceTable
from pdf_to_md.hwp.measuring import NEAR, SLACK, cuts_in, header_rows, object_height, restarts, text_height
from pdf_to_md.hwp.object_order import floating_objects

MIN_LAID_OUT = 0.75  # of paragraphs; other programs fill a template and leave their own paragraphs without lines
ROW_ERROR = 0.3  # of a page: how far rows laid out again may drift from Hancom's before a page is in doubt

MAX_PAGES_IN_ROW = 100  # that its height alone can claim, with no saved line to show for them
PARAGRAPH_END = 1 << 30


def paginate(sections: list[Section]) -> bool:
    """Sets `page_starts` wherever a page begins within a section. False if the file saved no layout to go by."""
    paragraphs = [paragraph for section in sections for paragraph in section.paragraphs]
    laid_out = sum(1 for paragraph in paragraphs if paragraph.lines)
    if laid_out < MIN_LAID_OUT * len(paragraphs) or any(section.text_height <= 0 for section in sections):
        return False
    endnotes: list[SourceNote] = []
    for section in sections:
        pager = Pager(section)
        for paragraph, following in zip(section.paragraphs, [*section.paragraphs[1:], None], strict=False):
            pager.place(paragraph, following)
        endnotes += endnotes_in(section.paragraphs) if section.has_endnotes else ()
        if section.ends_with_endnotes or section is sections[-1]:
            pager.place_endnotes(endnotes)
            endnotes = []
    return True


def endnotes_in(paragraphs: list[SourceParagraph]) -> Iterator[SourceNote]:
    for paragraph in paragraphs:
        for _, _, content in paragraph.pieces if paragraph.has_controls else ():
            if isinstance(content, SourceNote) and content.is_endnote:
                yield content
            elif isinstance(content, SourceTable):
                for cell in content.cells:
                    yield from endnotes_in(cell.paragraphs)


class Pager:
    def __init__(self, section: Section) -> None:
        self.section = section
        self.height = section.text_height
        self.columns, self.gap, self.column = 1, 0, 0
        self.zone_top = 0  # below a change in the number of columns, lines are measured from that change
        self.zone_bottom = 0
        self.last: Line | None = None
        self.unplaced: SourceParagraph | None = None  # the paragraph before, if it has no saved lines
        self.table_end: int | None = None  # where a table after the last line ends, on its last page
        self.table_turns = 0  # that it made on the way
        self.table_pushes = False
        self.turns_ahead = 0  # that a table has made, while the text after it goes on where the table began

    def turn(self, paragraph: SourceParagraph, position: int = 0, *, to_page: bool = False) -> None:
        """Goes on to the next column, which after the last one is on a new page."""
        self.column += 1
        if to_page or self.column >= self.columns:
            self.column = self.zone_top = self.zone_bottom = 0
            paragraph.page_starts += (position,)

    def after_last_line(self) -> int:
        return self.last[1] + self.last[2] + self.last[3] if self.last else 0

    def cursor(self) -> int:
        return self.after_last_line() if self.table_end is None else self.table_end

    def place(self, paragraph: SourceParagraph, following: SourceParagraph | None) -> None:
        if paragraph.opens and paragraph is not self.section.paragraphs[0]:
            self.turn(paragraph, to_page=paragraph.opens == "page")
            self.last, self.table_end, self.table_turns, self.turns_ahead = None, None, 0, 0
        if not paragraph.has_controls:
            self.place_lines(paragraph)
            return
        for _, _, content in paragraph.pieces:
            if isinstance(content, Columns):
                self.start_zone(paragraph, content)
        before, after = floating_objects(paragraph, self.section)
        tables = [block for block in (*before, *after) if isinstance(block, SourceTable) and block.cells]
        # A table may have pushed its own paragraph's lines below itself.
        line_top = paragraph.lines[0][1] if paragraph.lines else self.cursor()
        while tables and any(tables[0] is block for block in before) and tables[0].placement.pushes_text:
            is_guess = not paragraph.has_words and (self.table_turns > 0 or self.unplaced is not None)
            if is_guess or line_top < NEAR or abs(line_top - self.cursor()) < NEAR:
                break
            self.place_table(tables.pop(0), self.cursor(), line_top)
        self.place_lines(paragraph)
        next_top = following.lines[0][1] if following and following.lines and not following.opens else 0
        for table in tables:
            self.place_table(table, line_top, next_top)

    def start_zone(self, paragraph: SourceParagraph, columns: Columns) -> None:
        if paragraph.lines and paragraph.lines[0][1] < NEAR and self.last:
            self.zone_top += max(self.zone_bottom, self.cursor())
            if self.zone_top + paragraph.lines[0][2] > self.height:
                self.turn(paragraph, to_page=True)
            self.last, self.table_end, self.zone_bottom = None, None, 0
        self.columns, self.gap, self.column = columns.count, columns.gap, 0

    def place_lines(self, paragraph: SourceParagraph) -> None:
        for index, line in enumerate(paragraph.lines):
            if self.table_end is not None:
                self.resume_after_table(paragraph, line, self.table_end)
            elif self.last and restarts(self.last, line, same_paragraph=index > 0):
                # Text that caught up with a table goes on below its end, unless it may run over the table.
                if not self.turns_ahead or self.table_pushes and line[1] < NEAR:
                    # Room at the top of the new page is taken by the paragraph that has no lines.
                    opener = self.unplaced if line[1] >= NEAR and not index else None
                    self.turn(opener or paragraph, line[0])
                self.turns_ahead = 0 if self.table_pushes else max(self.turns_ahead - 1, 0)
            if not index and (self.columns > 1 or self.zone_top):
                pitch = (self.section.text_width + self.gap) // self.columns
                paragraph.zone = self.column * pitch, pitch - self.gap, self.zone_top
            self.last = line
            self.zone_bottom = max(self.zone_bottom, line[1] + line[2])
        self.unplaced = None if paragraph.lines else paragraph

    def resume_after_table(self, paragraph: SourceParagraph, line: Line, table_end: int) -> None:
        turns, top = self.table_turns, line[1]
        self.table_end, self.table_turns = None, 0
        if self.last and -SLACK <= top - self.after_last_line() < NEAR and abs(top - table_end) > NEAR:
            self.turns_ahead += turns
        elif top < table_end - (ROW_ERROR * self.height if turns and top >= NEAR else NEAR):
            self.turn(paragraph, line[0])

    def place_table(self, table: SourceTable, anchor_top: int, next_top: int) -> None:
        """`next_top` is that of the next saved line, which tells where the table ended."""
        placement, rows, room = table.placement, sum(table.row_heights), self.height - self.zone_top
        top = max(self.section.top_of(placement, anchor_top), self.table_end or 0 if placement.pushes_text else 0)
        first_part = object_height(table) - rows + placement.height  # a table saves the height of its first part
        is_split = (
            bool(table.splits)
            and rows > min(placement.height, self.height) + SLACK
            and top + rows > (1 - ROW_ERROR) * room
            and not (abs(top + first_part - next_top) <= SLACK and next_top < room)
        )
        if not is_split and not (placement.pushes_text and placement.anchor == "paragraph"):
            return
        turns: list[tuple[SourceParagraph, int]] = []
        # A small table that does not fit may be drawn higher up instead; the text after it tells.
        is_moved = top > NEAR and top + placement.height > room + SLACK
        if is_moved and (is_split or 2 * first_part > room or first_part - NEAR <= next_top < top + first_part - NEAR):
            turns, top = [(table.cells[0].paragraphs[0], 0)], 0
        if is_split:
            inner_turns, self.table_end = split_table(table, top, self.height)
            turns += inner_turns
        else:
            self.table_end = top + first_part
        for paragraph, position in turns:
            self.turn(paragraph, position)
        self.table_turns += len(turns)
        self.table_pushes = placement.pushes_text

    def place_endnotes(self, notes: list[SourceNote]) -> None:
        """Each note's lines are measured from its own top, or from the top of the column that it runs on to."""
        y = self.cursor()
        for note in notes:
            cuts = cuts_in(note.paragraphs)
            first_part = text_height(note.paragraphs) - sum(cut.height for cut in cuts)
            # A part that ends in a cut reaches the foot of its column, from here or from the top of the next.
            if y + first_part - self.height > (self.height - first_part if cuts else SLACK):
                before = SourceParagraph(-1, -1, (), ())
                self.turn(before)
                note.pages_before, y = len(before.page_starts), 0
            for cut in cuts:
                self.turn(cut.paragraph, cut.position)
            y = (cuts[-1].height if cuts else y + first_part) + self.section.endnote_gap


def split_table(table: SourceTable, top: int, page_height: int) -> tuple[list[tuple[SourceParagraph, int]], int]:
    """The places where the table goes on to a new page, and where its last row ends.

    A cell whose saved lines start again says exactly where. Other rows move on when they no longer fit.
    """
    placement, heights = table.placement, table.row_heights
    page_top = placement.margin_above + (sum(heights[: header_rows(table)]) if table.repeats_header else 0)
    page_foot = page_height - placement.margin_below
    y = start = top + placement.margin_above
    limit = min(y + placement.height, page_foot)
    rows: list[list[SourceCell]] = [[] for _ in heights]
    for cell in table.cells:
        rows[cell.row].append(cell)
    turns: list[tuple[SourceParagraph, int]] = []
    owed = 0  # pages that have begun, and wait for a cell that starts on them
    for height, cells in zip(heights, rows, strict=True):
        own = [cell.paragraphs for cell in cells if cell.row_span == 1]
        cuts = max(map(cuts_in, own), key=len, default=[]) if height > limit - y or y > start else []
        if not cuts and y + height > limit + SLACK and y > start:
            needed = height if table.splits == "between_rows" else max(map(text_height, own), default=0)
            if y + max(needed - SLACK, SLACK) > limit:
                owed, y, start, limit = owed + 1, page_top, page_top, page_foot
        if cells:
            turns += [(cells[0].paragraphs[0], 0)] * owed
            owed = 0
        y += height
        if cuts:
            turns += [(cut.paragraph, cut.position) for cut in cuts]
            y, start, limit = page_top + cuts[-1].height + table.padding, page_top, page_foot
        elif y > limit + SLACK:
            pages, rest = divmod(y - limit, max(page_foot - page_top, page_height // 2, 1))
            owed, y, start, limit = owed + min(pages + 1, MAX_PAGES_IN_ROW), page_top + rest, page_top, page_foot
    return turns + [(table.cells[-1].paragraphs[-1], PARAGRAPH_END)] * owed, y + placement.margin_below
