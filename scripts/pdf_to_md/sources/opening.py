"""Reads a source once, and holds it against a second run."""

import hashlib
import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from pdf_to_md.core.limits import MAX_FILE_BYTES
from pdf_to_md.disk.locks import wait_for_lock
from pdf_to_md.errors import ConversionError
from pdf_to_md.options import Options
from pdf_to_md.sources.signature import file_type_of
from pdf_to_md.sources.source import Source


@contextmanager
def open_source(path: Path, options: Options, *, exclusive: bool = False, sha256: str = "") -> Iterator[Source]:
    """`sha256` is that of the file which an earlier step observed; another file is refused."""
    with _opened(path) as file:
        if exclusive:
            wait_for_lock(file)
        data = file.read()
        hashed = hashlib.sha256(data)
        digest = hashed.hexdigest()
        if sha256 not in ("", digest):
            raise ConversionError("source_changed", f"{path} changed after it was observed.", "Convert it again.")
        hashed.update(b"password " + options.password.encode(errors="replace"))
        secret = hashed.digest()
        file_type = file_type_of(io.BytesIO(data))
        if file_type == "pdf":
            from pdf_to_md.sources.pdf_source import PdfSource

            yield PdfSource(path, data, digest, secret, file_type, options)
        else:
            from pdf_to_md.sources.hwp_source import HwpSource

            yield HwpSource(path, data, digest, secret, file_type, options)


def _opened(path: Path) -> BinaryIO:
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise ConversionError("not_a_file", f"{path} is not a file that can be read.", "Give a document's path.")
        if size > MAX_FILE_BYTES:
            message = f"The file has {size >> 20} MB, and the limit is {MAX_FILE_BYTES >> 20} MB."
            raise ConversionError("too_large", message, "Split it, and convert the parts.")
        return path.open("rb")
    except FileNotFoundError:
        raise ConversionError("not_found", f"There is no file at {path}.", "Check the path.") from None
    except OSError as error:
        fix = "Close any program that holds it, and check that you may read it."
        raise ConversionError("unreadable", f"{path} cannot be read: {error.strerror}.", fix) from error
