"""A Microsoft compound file: the wrapping of HWP 5, and of each object embedded in a document."""

import io

from pdf_to_md.hwp.limits import damaged

SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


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
