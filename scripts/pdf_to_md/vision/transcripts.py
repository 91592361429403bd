"""What the agent has read so far, from its page files and from the output of an earlier job."""

import re
from dataclasses import replace

from pdf_to_md.document import Block, Paragraph, Picture, Reading, Table, Text
from pdf_to_md.draft import Sheet
from pdf_to_md.jobs.work import Answers, WorkFolder
from pdf_to_md.options import Options
from pdf_to_md.output.frontmatter import read_markdown
from pdf_to_md.output.previous import Previous, placeholder
from pdf_to_md.vision.crops import PageCounter, crop_name, readings_in
from pdf_to_md.vision.names import BLOCKED, blocked_line, page_name, retry_name

OWN_PAGE_COMMENT = re.compile(r"\A\s*<!-- page \d+ -->\s*\n")
WHOLE_PAGE_FENCE = re.compile(r"\A```(?:markdown|md)\n(.*)\n```\s*\Z", re.S)


class Transcripts:
    def __init__(self, work: WorkFolder, previous: Previous, options: Options) -> None:
        self.work = work
        self.options = options
        self.answers = work.answers() or _recorded_answers(previous, options)
        replaced = options.force and options.backend not in ("", "vision")
        self.carried = {} if replaced else previous.transcripts()
        self.carried_crops = readings_in(previous.body)

    def read(self, name: str) -> str | None:
        """None until the agent has written it. An empty file is what an interrupted write leaves."""
        path = self.work.path / f"{name}.md"
        text = read_markdown(path) if path.is_file() else ""
        return WHOLE_PAGE_FENCE.sub(r"\1", OWN_PAGE_COMMENT.sub("", text)).strip() or None

    def sheet(self, page: int) -> Sheet:
        text = self.read(page_name(page)) or self.carried.get(page)
        if text is None:
            return Sheet("vision", [Paragraph([Text(placeholder(page))])], "pending")
        return as_sheet(text, page)

    def retries_waiting(self) -> list[int]:
        return [page for page in self.answers.retry if self.read(retry_name(page)) is None]

    def with_crops_read(self, blocks: list[Block]) -> list[Block]:
        if not self.options.read_crops and not self.carried_crops:
            return blocks
        return self._replace_crops(blocks, PageCounter())

    def _replace_crops(self, blocks: list[Block], counter: PageCounter) -> list[Block]:
        """A formula gives way to its LaTeX. Any other picture stays, for it shows more than its reading says."""
        replaced: list[Block] = []
        for block in blocks:
            if isinstance(block, Table):
                cells = [replace(cell, blocks=self._replace_crops(cell.blocks, counter)) for cell in block.cells]
                block = replace(block, cells=cells)
            elif isinstance(block, Picture) and block.holds and block.box:
                name = crop_name(counter.page, block.box)
                if text := self.read(name) or self.carried_crops.get(name):
                    sheet = as_sheet(text, counter.page)
                    if block.holds != "formula" or sheet.state:
                        replaced.append(replace(block, holds=""))
                    block = Reading(block.box, sheet.blocks)
            else:
                counter.pass_over(block)
            replaced.append(block)
        return replaced


def as_sheet(text: str, page: int) -> Sheet:
    if BLOCKED.fullmatch(text):
        return Sheet("vision", [Paragraph([Text(blocked_line(page))])], "blocked")
    from pdf_to_md.markdown.reading import read_blocks

    return Sheet("vision", read_blocks(text, page, "transcript", {}))


def _recorded_answers(previous: Previous, options: Options) -> Answers:
    """What the user decided of a finished document holds when it is converted again, unless by force."""
    for key in ("kept_after_fallback", "kept_by_user"):
        if key in previous.fields and not options.force:
            return Answers(closed=previous.fields.get("failed_pages", []), kept_as=key, date=previous.fields[key])
    return Answers()
