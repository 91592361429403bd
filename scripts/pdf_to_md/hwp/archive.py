"""The ZIP archive of an HWPX file. A name inside it only ever looks a part up; none reaches the file system."""

import io
import zlib
from struct import Struct

from pdf_to_md.deflate import inflate
from pdf_to_md.hwp.limits import Allowance, damaged, unsupported_encryption

LOCAL_HEADER = Struct("<26xHH")  # the lengths of the name and the extra field, which come before the data
STORED, DEFLATED = 0, 8
ENCRYPTED = 1


class Archive:
    """Parts by their path in lower case."""

    def __init__(self, data: bytes) -> None:
        import zipfile

        try:
            entries = zipfile.ZipFile(io.BytesIO(data)).infolist()
        except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
            raise damaged("its archive is cut short or broken") from error
        self.data = data
        self.allowance = Allowance()
        self.entries = {entry.filename.replace("\\", "/").lower(): entry for entry in entries}

    def read(self, name: str, is_text: bool) -> bytes:
        """Empty if there is no such part, or if it is a broken picture."""
        if (entry := self.entries.get(name)) is None:
            return b""
        if entry.flag_bits & ENCRYPTED:
            raise unsupported_encryption("as a ZIP archive")
        self.allowance.spend(entry.file_size, is_text)
        content, start = None, entry.header_offset + LOCAL_HEADER.size
        if LOCAL_HEADER.size <= start <= len(self.data) and entry.compress_type in (STORED, DEFLATED):
            start += sum(LOCAL_HEADER.unpack_from(self.data, entry.header_offset))
            stream = self.data[start : start + entry.compress_size]
            content = inflate(stream, entry.file_size) if entry.compress_type == DEFLATED else stream
        if content is not None and len(content) == entry.file_size and zlib.crc32(content) == entry.CRC:
            return content
        if is_text:
            raise damaged("a part of its archive cannot be unpacked")
        return b""
