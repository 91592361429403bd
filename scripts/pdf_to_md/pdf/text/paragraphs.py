"""Lines to paragraphs."""

from collections.abc import Sequence

from pdf_to_md.document import Look, Paragraph, Text
from pdf_to_md.geometry import Box, union
from pdf_to_md.pdf.model import Line, Snapshot


def build_paragraphs(lines: Sequence[Line], frame: Box, snapshot: Snapshot, in_cell: bool = False) -> list[Paragraph]:
    """The paragraphs of one column or cell."""
    groups: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: (round(line.baseline), line.box.x0)):
        if groups:
            last = groups[-1][-1]
            step = line.baseline - last.baseline
            full = frame.x1 - last.box.x1 < 3 * last.size and line.text[0].isalnum()
            if step < 0.4 * line.size or (full and step < 2 * line.size and abs(line.size - last.size) < 0.5):
                groups[-1].append(line)
                continue
        groups.append([line])
    paragraphs = []
    bottom = frame.y0
    for group in groups:
        first, box = group[0], union(line.box for line in group)
        look = Look(first.size, first.bold, first.font, first.words[0].span.color, first.box.x0 - frame.x0)
        look.lines, look.space_above, bottom = len(group), box.y0 - bottom, box.y1
        paragraphs.append(Paragraph([Text(" ".join(line.text for line in group))], look, box))
    return paragraphs
