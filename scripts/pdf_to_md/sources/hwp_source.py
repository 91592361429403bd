"""An HWP of any kind as a source."""

from collections import defaultdict
from collections.abc import Callable, Collection
from functools import cached_property

from pdf_to_md.core.document import Document, Notice, Picture
from pdf_to_md.errors import ConversionError
from pdf_to_md.hwp.attachments import Attachments
from pdf_to_md.hwp.container import Container, open_container
from pdf_to_md.hwp.hwp_reader import read_hwp
from pdf_to_md.hwp.picture_formats import PictureFile, picture_file
from pdf_to_md.hwp.raw_text import scan_hwpml, scan_text
from pdf_to_md.observe.signals import PageSignals
from pdf_to_md.sources.source import PageStudy, Source, Study
from pdf_to_md.verify.audit import verify_hwp
from pdf_to_md.verify.verdict import Verdict


class HwpSource(Source):
    @cached_property
    def container(self) -> Container | None:
        """None for the kinds that only kordoc reads."""
        if self.file_type not in ("hwp5", "hwpx"):
            return None
        try:
            return open_container(self.data)
        except ConversionError as error:
            if error.code != "password_required" or not self.options.password:
                raise
        self.file_type += "_password"
        return None

    def pages(self) -> list[int]:
        return [1]

    def observe(self, page: int) -> PageStudy:
        container = self.container
        text = scan_text(container) if container else scan_hwpml(self.data) if self.file_type == "hwpml" else None
        return PageStudy(PageSignals(page), raw_paragraphs=text)

    def read(self, page: int) -> Document | None:
        return read_hwp(self.container, self.options.keep_running_text) if self.container else None

    def gather(self, pages: list[PageStudy]) -> Study:
        (whole,) = pages
        native = whole.content if isinstance(whole.content, Document) else None
        signals = {page: PageSignals(page) for page in range(1, (native.page_count if native else 1) + 1)}
        choices = dict.fromkeys(signals, whole.choice)
        return Study(self.file_type, len(signals), signals, choices, {}, whole.raw_paragraphs, native)

    def verify(
        self, study: Study, body: str, pages: list[int], transcribed: Collection[int], exists: Callable[[str], bool]
    ) -> Verdict:
        return verify_hwp(body, study.raw_paragraphs, picture_exists=exists)

    def excerpt(self, pages: list[int]) -> bytes:
        return self.data

    @cached_property
    def views(self) -> dict[PictureFile, list[PictureFile | None]]:
        """Of each stored picture, wherever a page shows it. Where our reader fails, none can be made of any."""
        try:
            attachments = Attachments(container := self.container or open_container(self.data, self.options.password))
            read_hwp(container, keep_running_text=True, attachments=attachments)
        except ConversionError:
            return defaultdict(lambda: [None])
        return attachments.views

    def redraw(self, page: int, pictures: list[Picture]) -> list[Notice]:
        """kordoc also gives pictures that no page shows."""
        notices = []
        for picture in pictures:
            views = self.views[picture_file(picture.data)]
            view = views.pop(0) if len(views) > 1 else next(iter(views), None)
            notices += [Notice("cropped_picture", page)] if views and not view else []
            picture.data, picture.extension = view or (b"", "")
        return notices
