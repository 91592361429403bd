"""What the agent has read so far, from its page files and from the output of an earlier job."""

from collections.abc import Iterator
from dataclasses import replace

from pdf_to_md.core.document import (
    Block,
    Formula,
    Heading,
    ListItem,
    Math,
    Note,
    PageBreak,
    Paragraph,
    Picture,
    Reading,
    Table,
    Text,
    walk,
)
from pdf_to_md.core.geometry import Box
from pdf_to_md.core.splice import parts_of
from pdf_to_md.markdown.comments import BLOCKED, blocked_line, pending_line
from pdf_to_md.options import Options
from pdf_to_md.output.claim import Claim
from pdf_to_md.output.previous import Previous
from pdf_to_md.output.readings import crop_name, is_crop, page_name, readings_in, retry_name
from pdf_to_md.output.work_folder import Answers
from pdf_to_md.run.draft import Sheet


class PageCounter:
    """Knows which page a walk over the blocks is on."""

    page = 1

    def pass_over(self, block: Block) -> None:
        if type(block) is PageBreak:
            self.page = block.page
        elif isinstance(block, Paragraph | Heading | ListItem):
            for inline in block.inlines:
                if type(inline) is PageBreak:
                    self.page = inline.page


class Transcripts:
    def __init__(self, claim: Claim, options: Options) -> None:
        work, previous = claim.work, claim.previous
        self.work = work
        self.answers = work.answers() or _recorded_answers(previous, options)
        replaced = options.force and options.backend not in ("", "vision")
        self.carried = {} if replaced else claim.wider.transcripts() | previous.transcripts()
        self.carried_crops = readings_in(claim.wider.body) | readings_in(previous.body)
        # A page that has been paid for keeps its transcript, wherever this run's options would send it.
        awaited = [] if replaced else previous.fields.get("pending_pages", [])
        self.pages_read = {*self.carried, *(page for page in awaited if work.transcript(page_name(page)))}

    def sheet(self, page: int) -> Sheet:
        pending = Sheet("vision", [Paragraph([Text(pending_line(page))])], "pending")
        return self._sheet(page_name(page), self.carried.get(page), page) or pending

    def second_reading(self, page: int) -> Sheet | None:
        return self._sheet(retry_name(page), None, page)

    def _sheet(self, name: str, carried: str | None, page: int) -> Sheet | None:
        written = self.work.transcript(name)
        text = written or carried
        if not text:
            return None
        if BLOCKED.fullmatch(text):
            return Sheet("vision", [Paragraph([Text(blocked_line(page))])], "blocked")
        from pdf_to_md.markdown.foreign.parsing import read_blocks

        return Sheet("vision", read_blocks(text, page, "transcript" if written else "own", {}))

    def retries_waiting(self) -> list[int]:
        return [page for page in self.answers.retry if not self.work.transcript(retry_name(page))]

    def with_crops_read(self, blocks: list[Block]) -> list[Block]:
        if not self.carried_crops and not any(map(is_crop, self.work.paid_work())):
            return blocks
        return self._replace_crops(blocks, PageCounter())

    def _replace_crops(self, blocks: list[Block], counter: PageCounter) -> list[Block]:
        """A formula gives way to its LaTeX. Any other picture stays, for it shows more than its reading says."""
        replaced: list[Block] = []
        for block in blocks:
            if isinstance(block, Table):
                cells = [replace(cell, blocks=self._replace_crops(cell.blocks, counter)) for cell in block.cells]
                block = replace(block, cells=cells)
            elif isinstance(block, Note):
                block = replace(block, blocks=self._replace_crops(block.blocks, counter))
            elif isinstance(block, Picture) and block.holds and block.box:
                name = crop_name(counter.page, block.box)
                if sheet := self._sheet(name, self.carried_crops.get(name), counter.page):
                    has_latex = any(isinstance(part, Math | Formula) for part in parts_of(sheet.blocks))
                    if block.holds != "formula" or not has_latex:
                        replaced.append(replace(block, holds=""))
                    block = Reading(block.box, sheet.blocks)
            else:
                counter.pass_over(block)
            replaced.append(block)
        return replaced


def _recorded_answers(previous: Previous, options: Options) -> Answers:
    """What the user decided of a finished document holds when it is converted again, until the user takes it back."""
    for key in ("kept_after_fallback",) if options.ask_again else ("kept_after_fallback", "kept_by_user"):
        if key in previous.fields and not options.force:
            return Answers(closed=previous.fields.get("failed_pages", []), kept_as=key, date=previous.fields[key])
    return Answers()


def unread_crops(blocks: list[Block]) -> Iterator[tuple[int, str, Box]]:
    """Each one's page, what it holds, and where."""
    counter = PageCounter()
    for block in walk(blocks):
        if type(block) is Picture and block.holds and block.box:
            yield counter.page, block.holds, block.box
        counter.pass_over(block)
