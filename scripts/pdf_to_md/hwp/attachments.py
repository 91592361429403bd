"""What a stored picture, chart or embedded object shows."""

from collections import defaultdict

from pdf_to_md.core.document import Block, Cell, Look, Paragraph, Picture, Table, Text
from pdf_to_md.errors import ConversionError
from pdf_to_md.hwp.charts import Chart, read_legacy_chart, read_ooxml_chart
from pdf_to_md.hwp.container import Container
from pdf_to_md.hwp.cropping import covered, cropped
from pdf_to_md.hwp.hwp_model import Attached, Cover, Crop
from pdf_to_md.hwp.picture_formats import PictureFile, picture_file, with_file_header
from pdf_to_md.hwp.wrappers import OLE_SIGNATURE, CompoundFile

LENGTH_BYTES = 4  # before an embedded object, and before its native data
PREVIEW_AT = 40  # after a presentation stream's header
CLIPBOARD_BITMAP = 8
EMPTY_FRAME = ("", "0")  # what a frame refers to while it waits for a picture, such as a seal


Problem = tuple[str, str]  # the kind of a notice, and its text


class Attachments:
    """Each is unpacked and converted once, however often the document shows it."""

    def __init__(self, container: Container | None) -> None:
        self.container = container
        self.loaded: dict[Attached, Chart | PictureFile | None] = {}
        self.cut: dict[tuple[PictureFile, Crop], PictureFile | None] = {}
        self.views: dict[PictureFile, list[PictureFile | None]] = defaultdict(list)  # each time that a page shows one

    def blocks(self, attached: Attached, covers: tuple[Cover, ...], alt: str) -> tuple[list[Block], Problem | None]:
        content = self.whole(attached)
        if isinstance(content, PictureFile) and not (content := self.as_shown(content, attached.crop, covers)):
            return [], ("cropped_picture", alt)
        if isinstance(content, Chart):
            return chart_blocks(content), None
        blocks: list[Block] = [Picture(content.data, content.extension, alt)] if content else []
        if attached.kind != "picture" and not (content and content.extension != "ole" and attached.kind == "object"):
            return blocks, ("unread_object", attached.kind)
        if not content:
            return blocks, None if attached.reference in EMPTY_FRAME else ("missing_picture", alt)
        return blocks, None if content.is_shown else ("unshowable_picture", content.extension)

    def whole(self, attached: Attached) -> Chart | PictureFile | None:
        if (key := attached._replace(crop=None)) not in self.loaded:
            self.loaded[key] = self.load(key)
        return self.loaded[key]

    def as_shown(self, picture: PictureFile, crop: Crop | None, covers: tuple[Cover, ...]) -> PictureFile | None:
        shown = self.within(picture, crop)
        layers = [(cover.outline, paint) for cover in covers if (paint := self.paint(cover.fill)) is not None]
        self.views[picture].append(covered(shown, layers) if shown and layers else shown)
        return self.views[picture][-1]

    def within(self, picture: PictureFile, crop: Crop | None) -> PictureFile | None:
        if crop and (picture, crop) not in self.cut:
            self.cut[picture, crop] = cropped(picture, crop)
        return self.cut[picture, crop] if crop else picture

    def paint(self, fill: int | Attached) -> int | PictureFile | None:
        """None for a metafile or an empty frame, which the page shows through."""
        if isinstance(fill, int):
            return fill
        picture = self.whole(fill)
        return self.within(picture, fill.crop) if isinstance(picture, PictureFile) and picture.is_shown else None

    def load(self, attached: Attached) -> Chart | PictureFile | None:
        data = self.container.attachment(attached.reference) if self.container else b""
        if not data:
            return None
        if attached.kind == "chart":
            return read_chart(data)
        return read_chart(data) or object_picture(data) if attached.kind == "object" else picture_file(data)


def chart_blocks(chart: Chart) -> list[Block]:
    cells = [
        Cell(row, column, [Paragraph([Text(text)])] if text else [])
        for row, texts in enumerate(chart.rows)
        for column, text in enumerate(texts)
    ]
    return [Paragraph([Text(chart.title)], Look(role="caption")), Table(cells)] if chart.title else [Table(cells)]


def read_chart(data: bytes) -> Chart | None:
    """From a chart's own XML part, or from the embedded object that holds one."""
    try:
        if OLE_SIGNATURE not in data[: LENGTH_BYTES + len(OLE_SIGNATURE)]:
            return read_ooxml_chart(data) if data.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<") else None
        storage = open_object(data)
        newer = storage.read("ooxmlchartcontents").rstrip(b"\0")
        return newer and read_ooxml_chart(newer) or read_legacy_chart(storage.read("contents"))
    except ConversionError as error:
        if error.code != "damaged":
            raise
        return None


def object_picture(data: bytes) -> PictureFile:
    """The picture that another program left of its object, or else the object itself."""
    try:
        storage = open_object(data)
        native, preview = storage.read("\x01ole10native")[LENGTH_BYTES:], storage.read("\x02olepres000")
    except ConversionError:
        return PictureFile(data, "ole")
    is_bitmap = int.from_bytes(preview[4:8], "little") == CLIPBOARD_BITMAP
    for candidate in (native, is_bitmap and with_file_header(preview[PREVIEW_AT:]) or preview[PREVIEW_AT:]):
        if (picture := picture_file(candidate)).extension != "bin":
            return picture
    return PictureFile(data[data.index(OLE_SIGNATURE) :], "ole")


def open_object(data: bytes) -> CompoundFile:
    return CompoundFile(data if data.startswith(OLE_SIGNATURE) else data[LENGTH_BYTES:])
