"""Reads an HWP 5 or HWPX file into the document model."""

from struct import error as StructError

from pdf_to_md.core.document import Block, Document, Note, Notice, Paragraph, plain_text
from pdf_to_md.hwp.allowance import damaged
from pdf_to_md.hwp.attachments import Attachments
from pdf_to_md.hwp.builder import Builder, Flow
from pdf_to_md.hwp.container import Container, Hwp5Container, refuse_viewer_notice
from pdf_to_md.hwp.covers import find_covers
from pdf_to_md.hwp.hwp_model import Section, Styles
from pdf_to_md.hwp.pagination import paginate
from pdf_to_md.structure.arrange import arrange

MAX_NOTICE_BLOCKS = 5  # a page break and a line or two


def read_hwp(container: Container, keep_running_text: bool = False, attachments: Attachments | None = None) -> Document:
    styles, sections = parse(container)
    has_layout = paginate(sections)
    for section in sections:
        if section.has_overlays:
            find_covers(section, styles)
    builder = Builder(styles, attachments or Attachments(container))
    blocks: list[Block] = []
    for section in sections:
        first_page = builder.page + 1
        body = read_body(builder, section)
        if section.ends_with_endnotes or section is sections[-1]:
            body += read_endnotes(builder)
        is_one_page = has_layout and builder.page == first_page
        blocks += with_running_text(builder, body, keep_running_text, is_one_page)
    if len(blocks) <= MAX_NOTICE_BLOCKS:
        refuse_viewer_notice(" ".join(plain_text(block.inlines) for block in blocks if isinstance(block, Paragraph)))
    if isinstance(container, Hwp5Container) and container.tracks_changes:
        builder.notices.append(Notice("tracked_deletion", 1))
    return Document(arrange(blocks), builder.page, builder.notices, paged_by_section=not has_layout)


def parse(container: Container) -> tuple[Styles, list[Section]]:
    """A run on one file loads only its format's parser."""
    if not isinstance(container, Hwp5Container):
        from pdf_to_md.hwp import hwpx_body, hwpx_styles

        sections = [hwpx_body.read_section(root, container.master_pages) for root in container.sections]
        return hwpx_styles.read_styles(container.head), sections
    from pdf_to_md.hwp import hwp5_body, hwp5_styles

    try:
        return hwp5_styles.read_styles(container.head), list(map(hwp5_body.read_section, container.sections))
    except StructError as error:
        raise damaged("one of its records is too short") from error


def read_body(builder: Builder, section: Section) -> list[Block]:
    """Footnotes go to the foot of their page, or after the paragraph or table that leaves it."""
    builder.section = section
    builder.counter.outline_numbering = section.outline_numbering
    flow = Flow()
    flow.blocks.append(builder.turn_page())
    for paragraph in section.paragraphs:
        if 0 in paragraph.page_starts:
            flow.blocks += take_footnotes(builder)
        page = builder.page + paragraph.page_starts.count(0)
        builder.add(paragraph, flow)
        if builder.page != page:
            flow.blocks += take_footnotes(builder)
    return flow.blocks + take_footnotes(builder)


def take_footnotes(builder: Builder) -> list[Note]:
    notes, builder.footnotes = builder.footnotes, []
    return notes


def read_endnotes(builder: Builder) -> list[Block]:
    blocks: list[Block] = []
    for key, note in builder.endnotes:  # grows if a note holds a note
        blocks += [builder.turn_page() for _ in range(note.pages_before)]
        blocks.append(Note(key, note.mark, builder.read(note.paragraphs)))
    builder.endnotes.clear()
    return [*blocks, *take_footnotes(builder)]


def with_running_text(builder: Builder, body: list[Block], keep: bool, is_one_page: bool) -> list[Block]:
    """Headers open a section and the rest close it, each once. A master page that does not repeat is content."""
    opening: list[Block] = []
    closing: list[Block] = []
    seen: set[str] = set()
    for page, aside in builder.running:
        text = builder.left_out_text(aside)
        if text in seen or not (text or keep):
            continue
        seen.add(text)
        if keep or aside.kind == "master_once" or aside.kind == "master" and is_one_page:
            (opening if aside.kind == "header" else closing).extend(builder.read(aside.paragraphs, "margin"))
        else:
            builder.notices.append(Notice("running_text", page, text))
    builder.running.clear()
    return [body[0], *opening, *body[1:], *closing, *take_footnotes(builder)]
