"""Writes the document model as GitHub-flavoured Markdown."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from html import escape
from textwrap import indent

from pdf_to_md.core.document import (
    Block,
    Code,
    Formula,
    Heading,
    Inline,
    ListItem,
    Note,
    NoteRef,
    PageBreak,
    Paragraph,
    Picture,
    Reading,
    Table,
    Text,
)
from pdf_to_md.markdown.comments import PAGE_COMMENT, as_reading, comment
from pdf_to_md.markdown.escaping import escape_line_start, guard_latex, printable
from pdf_to_md.markdown.inline_writer import InlineWriter
from pdf_to_md.markdown.picture_store import PictureStore
from pdf_to_md.markdown.table_writer import write_table

# Markdown's own bullet says as much as these. Any other marker tells a level or is referred to, so it stays.
PLAIN_BULLETS = frozenset("•-·∙")
DECIMAL_MARKER = re.compile(r"[1-9][0-9]{0,5}\.")
LEADING_COMMENTS = re.compile(rf"(?:{PAGE_COMMENT.pattern}(?: |<br>)*)+")
DEEPEST_HEADING = 6


@dataclass(slots=True)
class Written:
    text: str
    pictures: dict[str, bytes]  # by file name


def write_markdown(blocks: list[Block], assets_folder: str, group_labels: Mapping[int, str] | None = None) -> Written:
    """`group_labels` names the backend group that starts at a page, such as {1: "native p1-5"}."""
    pictures = PictureStore(assets_folder)
    inlines = InlineWriter(pictures, {block.key for block in blocks if type(block) is Note})
    texts = (block.inlines for block in blocks if isinstance(block, Paragraph | ListItem) and inlines.unwritten_notes)
    references = {inline.key: inline for text in texts for inline in text if type(inline) is NoteRef}
    return Written(BlockWriter(inlines, group_labels or {}, references).write(blocks) + "\n", pictures.files())


class BlockWriter:
    def __init__(
        self, inlines: InlineWriter, group_labels: Mapping[int, str], references: Mapping[str, NoteRef]
    ) -> None:
        self.inlines = inlines
        self.group_labels = group_labels
        self.references = references

    def write(self, blocks: list[Block]) -> str:
        return "\n\n".join(filter(None, self._pieces(blocks)))

    def _pieces(self, blocks: list[Block]) -> Iterator[str]:
        run: list[Block] = []
        for block in blocks:
            if type(block) is ListItem or (run and self._may_interrupt_list(block)):
                run.append(block)
                continue
            if run:
                yield from self._list(run)
                run = []
            yield self._block(block)
        yield from self._list(run)

    def _may_interrupt_list(self, block: Block) -> bool:
        """A page's foot falls wherever it does, with its notes and logos, and the outline goes on after it."""
        return block.page not in self.group_labels if type(block) is PageBreak else type(block) in (Note, Picture)

    def _block(self, block: Block) -> str:
        match block:
            case Paragraph() | ListItem():
                return "\n\n".join(filter(None, self._line(block.inlines)))
            case Table():
                return write_table(block, self.inlines)
            case Heading():
                comments, text = _hoist_comments(self.inlines.write(block.inlines, unbold=True))
                text = re.sub(r"(?<![^ ])#+$", r"\\\g<0>", text)
                title = text and f"{'#' * min(max(block.level, 1), DEEPEST_HEADING)} {text}"
                return "\n\n".join(filter(None, (comments, title)))
            case PageBreak():
                label = self.group_labels.get(block.page)
                return (comment(label) + "\n" if label else "") + self.inlines.page_comment(block.page)
            case Picture():
                return self.inlines.write([block])
            case Formula():
                latex = guard_latex(block.latex)
                return latex and f"$${latex}$$"
            case Code():
                return _code_block(block.text)
            case Note():
                return self._note(block)
            case Reading():
                return as_reading(block.box, f"\n\n{self.write(block.blocks)}\n\n")

    def _line(self, inlines: list[Inline]) -> tuple[str, str]:
        comments, text = _hoist_comments(self.inlines.write(inlines))
        return comments, escape_line_start(text)

    def _note(self, note: Note) -> str:
        self.inlines.unwritten_notes.discard(note.key)
        reference = self.references.get(note.key)  # it may come later, in a paragraph that runs on to the next page
        if label := self.inlines.label_of(reference) if reference else self.inlines.note_labels.get(note.key):
            return f"[^{label}]: " + indent(self.write(note.blocks), "    ").lstrip()
        mark = Text(note.mark + " ")
        if note.blocks and type(first := note.blocks[0]) is Paragraph:
            return self.write([Paragraph([mark, *first.inlines]), *note.blocks[1:]])
        return self.write([Paragraph([mark]), *note.blocks])

    def _list(self, run: list[Block]) -> Iterator[str]:
        """What stands between two items is indented like the second, or it would end their nesting."""
        lines: list[str] = []
        between: list[Block] = []
        open_items: list[tuple[int, str]] = []  # each one's depth, and the indent of its content
        number = 0
        for item in run:
            if not isinstance(item, ListItem):
                between.append(item)
                continue
            while open_items and open_items[-1][0] >= item.depth + (not item.marker):
                open_items.pop()
            margin = open_items[-1][1] if open_items else ""
            if any(type(block) is not PageBreak for block in between):
                lines.append(f"\n{indent(self.write(between), margin)}\n")
            else:
                _close_with(lines, " ".join(map(self._block, between)))
            between = []
            bullet = _bullet(item, number, nested=bool(margin))
            if not margin:
                number = int(bullet[:-2]) if bullet[:1].isdigit() else 0
            own_marker = item.marker and bullet == "- " and not (item.marker in PLAIN_BULLETS and item.inlines)
            comments, text = self._line(_with_marker(item) if own_marker else item.inlines)
            _close_with(lines, comments)
            if bullet:
                lines.append(margin + bullet + text if text else f"{margin}- {self._line([Text(item.marker)])[1]}")
                open_items.append((item.depth, margin + " " * len(bullet)))
            elif text:
                lines.append(f"\n{margin}{text}\n")
        yield "\n".join(lines).strip("\n").replace("\n\n\n", "\n\n")
        yield from map(self._block, between)


def _close_with(lines: list[str], comments: str) -> None:
    """A page comment on a line of its own would end the list, so it closes the item before."""
    if comments and lines:
        lines[-1] = lines[-1].rstrip("\n") + " " + comments + "\n" * lines[-1].endswith("\n")
    elif comments:
        lines.append(comments + "\n")


def _bullet(item: ListItem, number_before: int, nested: bool) -> str:
    """A real numbered list only where GitHub shows the same number: it renumbers, and nests in Roman numerals."""
    if not item.marker:
        return ""
    if not nested and DECIMAL_MARKER.fullmatch(item.marker) and number_before in (0, int(item.marker[:-1]) - 1):
        return item.marker + " "
    return "- "


def _with_marker(item: ListItem) -> list[Inline]:
    breaks = 0
    while breaks < len(item.inlines) and type(item.inlines[breaks]) is PageBreak:
        breaks += 1
    return [*item.inlines[:breaks], Text(item.marker + " "), *item.inlines[breaks:]]


def _hoist_comments(line: str) -> tuple[str, str]:
    """A line that starts with a comment is raw HTML to its end, so leading page comments stand apart."""
    if line.startswith("<") and (leading := LEADING_COMMENTS.match(line)):
        return leading[0].replace("<br>", "").strip(), line[leading.end() :]
    return "", line


def _code_block(code: str) -> str:
    code = "\n".join(printable(code).splitlines()).strip("\n")
    if not code.strip():
        return ""
    if "<!--" in code:
        return f"<pre>{escape(code, quote=False)}</pre>"
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", code))])
    return f"{fence}\n{code}\n{fence}"
