"""What holds a file's parts: a Microsoft compound file for HWP 5 and embedded objects, and a ZIP archive for HWPX.

A name inside one only ever looks a part up; none reaches the file system.
"""

import io
import zlib
from struct import Struct

from pdf_to_md.core.deflate import inflate
from pdf_to_md.hwp.allowance import Allowance, damaged, unsupported_encryption

OLE_SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

LOCAL_HEADER = Struct("<26xHH")  # the lengths of the name and the extra field, which come before the data
STORED, DEFLATED = 0, 8
ENCRYPTED = 1


class CompoundFile:
    """Streams by their path in lower case. olefile raises errors of every kind on a broken file."""

    def __init__(self, data: bytes) -> None:
        import olefile

        self.size = len(data)
        try:
            self.file = olefile.OleFileIO(io.BytesIO(data))
            self.paths = {"/".join(path).lower(): path for path in self.file.listdir()}
        except Exception as error:
            raise damaged("its directory cannot be read") from error
        self.names = list(self.paths)

    def read(self, name: str) -> bytes:
        """Empty if there is no such stream."""
        if name not in self.paths:
            return b""
        try:
            # A chain of sectors that loops would be followed for as long as the size that is claimed.
            if max(self.file.get_size(self.paths[name]), self.file.root.size) > self.size:
                raise ValueError("a stream is larger than the file")
            return bytes(self.file.openstream(self.paths[name]).read())
        except Exception as error:
            raise damaged("it is cut short, or one of its streams is broken") from error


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
