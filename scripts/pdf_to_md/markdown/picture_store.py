"""Names the picture files of one document."""

import re
import zlib

from pdf_to_md.core.document import Picture
from pdf_to_md.markdown.escaping import link_to_name

PICTURE_NAME = re.compile(r"p\d+-[0-9a-f]{8}\.[a-z0-9]+")


def checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


class PictureStore:
    """A name holds its file's checksum, which later tells our untouched picture from one that the user made."""

    def __init__(self, folder: str) -> None:
        self.folder = link_to_name(folder)
        self.names: dict[bytes, str] = {}

    def link(self, picture: Picture, page: int) -> str:
        if picture.data not in self.names:
            extension = re.sub(r"[^a-z0-9]", "", picture.extension.lower()) or "bin"
            self.names[picture.data] = f"p{page}-{checksum(picture.data)}.{extension}"
        return f"{self.folder}/{self.names[picture.data]}"

    def files(self) -> dict[str, bytes]:
        return {name: data for data, name in self.names.items()}
