"""Gives a document its structure, whatever format it came from."""

from pdf_to_md.core.document import Block
from pdf_to_md.structure.entry import Entry
from pdf_to_md.structure.frames import open_frames
from pdf_to_md.structure.heading_levels import assign_levels
from pdf_to_md.structure.headings import mark_headings
from pdf_to_md.structure.lists import build_outline
from pdf_to_md.structure.number_series import settle_series
from pdf_to_md.structure.regrouping import split_enclosures, split_run_in_headings, split_typed_lines


def arrange(blocks: list[Block]) -> list[Block]:
    """Frames become prose, and paragraphs become headings and list items. Text and page breaks keep their order."""
    stream = split_enclosures(split_typed_lines(open_frames(blocks)))
    settle_series([item for item in stream if type(item) is Entry])
    stream = mark_headings(split_run_in_headings(stream))
    assign_levels([item for item in stream if type(item) is Entry and item.heading])
    return build_outline(stream)
