"""Tells a file's type from its content, never from its name."""

import re
from typing import BinaryIO

from pdf_to_md.errors import DOWNLOAD_AGAIN, ConversionError
from pdf_to_md.hwp.wrappers import OLE_SIGNATURE

HEAD_BYTES = 4096  # PDF allows junk before its header, and HWPML a prologue before its root

OFFICE_STREAMS = ("WordDocument", "Workbook", "PowerPoint Document", "EncryptedPackage")
DRM_WRAPPER = re.compile(rb"SCDS[AH]|.{0,8}DRMONE|<DOCUMENT ?SAFER|<## NASCA DRM", re.S)
WEB_PAGE = re.compile(rb"<(?:!doctype\s+html|html|head|body|script|meta)\b", re.I)
PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|II\*\x00|MM\x00\*")
SAVE_AS_PDF = "Save it as PDF from the program that opens it, and convert that."


def file_type_of(file: BinaryIO) -> str:
    """pdf, hwp5, hwpx, hwp3 or hwpml."""
    head = file.read(HEAD_BYTES)
    if not head:
        raise ConversionError("empty_file", "The file is empty (0 bytes).", DOWNLOAD_AGAIN)
    if head.startswith(OLE_SIGNATURE):
        return _compound_type(head + file.read())
    if head.startswith(b"PK\x03\x04"):
        return _archive_type(head, file)
    if head.startswith(b"HWP Document File V3"):
        return "hwp3"
    if DRM_WRAPPER.match(head):
        fix = "Have your organisation's security program release it, and convert that copy."
        raise ConversionError("drm", "The file is locked by document security (DRM) software.", fix)
    if re.search(rb"%PDF-\d", head):
        return "pdf"
    if b"<HWPML" in head.replace(b"\0", b""):
        return "hwpml"
    if WEB_PAGE.search(head):
        message = "The file is a web page, not a document: probably a login or error page that was saved in its place."
        raise ConversionError("web_page", message, "Log in with a browser, and download the document again.")
    if PICTURE.match(head):
        raise _unknown("a picture")
    raise _unknown("of an unknown type")


def _unknown(what: str) -> ConversionError:
    return ConversionError("unknown_format", f"The file is {what}, not a PDF, HWP or HWPX.", SAVE_AS_PDF)


def _cut_off(kind: str) -> ConversionError:
    return ConversionError("damaged", f"The file starts like {kind}, but it is cut off or damaged.", DOWNLOAD_AGAIN)


def _compound_type(data: bytes) -> str:
    if b"HWP Document File" in data:
        return "hwp5"
    if any(stream.encode("utf-16-le") in data for stream in OFFICE_STREAMS):
        raise _unknown("a Word, Excel or PowerPoint document")
    raise _cut_off("an HWP")


def _archive_type(head: bytes, file: BinaryIO) -> str:
    if b"application/hwp+zip" in head:
        return "hwpx"
    import zipfile

    try:
        names = zipfile.ZipFile(file).namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise _cut_off("an HWPX") from error
    if any(name.startswith("Contents/section") for name in names):
        return "hwpx"
    raise _unknown("a Word, Excel or PowerPoint document" if "[Content_Types].xml" in names else "a ZIP archive")
