"""Opens an HWP 5 or HWPX file: checks its protection, then unpacks its text once for the reader and the verifier."""

import re
from typing import Literal

from pdf_to_md.core.deflate import inflate
from pdf_to_md.errors import ConversionError
from pdf_to_md.hwp.allowance import Allowance, damaged, unsupported_encryption
from pdf_to_md.hwp.cipher import decrypt_hwpx_part, decrypt_section
from pdf_to_md.hwp.hwp5_records import BIN_DATA, DOCUMENT_PROPERTIES, read_string, split_records
from pdf_to_md.hwp.wrappers import OLE_SIGNATURE, Archive, CompoundFile
from pdf_to_md.hwp.xml_parsing import Element, attribute, parse_xml

COMPRESSED = 1 << 0
PASSWORD = 1 << 1
DISTRIBUTION = 1 << 2
DRM = 1 << 4 | 1 << 10
CERTIFICATE = 1 << 8
TRACKS_CHANGES = 1 << 14
CURRENT_PASSWORD_SCHEME = 4  # since Hangul 7.0; the one that kordoc opens

VIEWER_NOTICE = re.compile(r"상위\s*버전의\s*배포용\s*문서|최신\s*버전의.{0,30}뷰어가\s*필요")
MAX_NOTICE_CHARACTERS = 300  # the notice has about 110; a longer text only quotes it


def password_required() -> ConversionError:
    return ConversionError(
        "password_required", "The file is protected by a password.", "Give the password with --password."
    )


def refuse_viewer_notice(body: str) -> None:
    """A protected file holds a line that asks for a newer viewer where its text would be."""
    if len(body) <= MAX_NOTICE_CHARACTERS and VIEWER_NOTICE.search(body):
        raise unsupported_encryption("as a newer kind of distribution document")


class Hwp5Container:
    kind: Literal["hwp5"] = "hwp5"

    def __init__(self, data: bytes) -> None:
        self.allowance = Allowance()
        self.file = CompoundFile(data)
        header = self.file.read("fileheader")
        if not header.startswith(b"HWP Document File"):
            raise damaged("it has no HWP header")
        flags = int.from_bytes(header[36:40], "little")
        check_protection(flags, scheme=int.from_bytes(header[44:48], "little"))
        self.compressed = bool(flags & COMPRESSED)
        # BodyText is then the final version; the deleted text is only in ViewText.
        self.tracks_changes = bool(flags & TRACKS_CHANGES)
        self.head = split_records(self.unpack(self.file.read("docinfo"), "DocInfo"))
        self.attachments = [payload for tag, _, payload in self.head if tag == BIN_DATA]
        self.sections = []
        for name in numbered(self.file.names, "viewtext/section" if flags & DISTRIBUTION else "bodytext/section"):
            stream = self.file.read(name)
            self.sections.append(
                split_records(self.unpack(decrypt_section(stream) if flags & DISTRIBUTION else stream, "its text"))
            )
        declared = next((int.from_bytes(p[:2], "little") for tag, _, p in self.head if tag == DOCUMENT_PROPERTIES), 1)
        if len(self.sections) < max(declared, 1) or not all(self.sections):
            raise damaged("a section of its text is missing")

    def unpack(self, stream: bytes, part: str) -> bytes:
        data = inflate(stream, self.allowance.limit(is_text=True)) if self.compressed else stream
        if data is None:
            raise damaged(f"{part} cannot be unpacked")
        self.allowance.spend(len(data), is_text=True)
        return data

    def attachment(self, reference: str) -> bytes:
        """A picture or an embedded object, by its number; empty if the file lacks it."""
        if not 0 < int(reference) <= len(self.attachments):
            return b""
        entry = self.attachments[int(reference) - 1]
        stem = f"bindata/bin{int.from_bytes(entry[2:4], 'little'):04x}"
        if not int.from_bytes(entry[:1]) & 0x0F:  # a link to a file on the author's computer
            return b""
        stream = self.file.read(f"{stem}.{read_string(entry, 4)[0].lower()}") or self.file.read(f"{stem}.ole")
        # The flag that says whether one is compressed is often wrong, and no picture is valid deflate data.
        data = inflate(stream, self.allowance.limit(is_text=False)) or stream
        self.allowance.spend(len(data), is_text=False)
        return data


def check_protection(flags: int, scheme: int) -> None:
    if flags & DRM:
        raise ConversionError(
            "drm",
            "The file is locked by DRM (document security software).",
            "Have it released through your organisation's DRM program, and convert the released copy.",
        )
    if flags & CERTIFICATE:
        raise unsupported_encryption("for a personal certificate")
    if flags & PASSWORD:
        if scheme != CURRENT_PASSWORD_SCHEME:
            raise unsupported_encryption("with the password scheme of an old version of Hangul")
        raise password_required()


class HwpxContainer:
    kind: Literal["hwpx"] = "hwpx"

    def __init__(self, data: bytes, password: str) -> None:
        self.archive = Archive(data)
        self.password = password
        self.entries = self.archive.entries
        self.encrypted = self.encrypted_parts()
        package = self.xml("contents/content.hpf")
        self.paths = {item.get("id", ""): self.locate(item.get("href", "")) for item in package.iter("{*}item")}
        spine = [self.paths.get(item.get("idref", ""), "") for item in package.iter("{*}itemref")]
        listed = [path for path in spine if re.search(r"section\d+\.xml$", path)]
        names = dict.fromkeys(listed + numbered(list(self.entries), "contents/section"))
        if not names or not names.keys() <= self.entries.keys():
            raise damaged("a section of its text is missing")
        self.head = self.xml("contents/header.xml")
        self.sections = [self.xml(name) for name in names]
        self.master_pages = {key: self.xml(path) for key, path in self.paths.items() if "masterpage" in path}

    def encrypted_parts(self) -> dict[str, Element]:
        """Their entries in the manifest, by path."""
        manifest = self.archive.read("meta-inf/manifest.xml", is_text=True)
        if b"encryption-data" not in manifest:
            return {}
        if re.search(rb'distribution="(?:1|true)"', self.archive.read("contents/content.hpf", is_text=True)):
            raise unsupported_encryption("as an HWPX distribution document")
        if b"aes256-cbc" not in manifest or b"pbkdf2" not in manifest.lower():
            raise unsupported_encryption("by an unknown scheme")
        if not self.password:
            raise password_required()
        seals = parse_xml(manifest, "its manifest").iter("{*}encryption-data")
        return {self.locate(attribute(seal.getparent(), "full-path")): seal for seal in seals}

    def part(self, name: str, is_text: bool) -> bytes:
        data = self.archive.read(name, is_text)
        if name not in self.encrypted:
            return data
        allowance = self.archive.allowance
        plain = decrypt_hwpx_part(data, self.encrypted[name], self.password, allowance.limit(is_text)) or b""
        allowance.spend(len(plain), is_text)
        return plain

    def locate(self, href: str) -> str:
        path = href.replace("\\", "/").lower().lstrip("./")
        return f"contents/{path}" if f"contents/{path}" in self.entries else path

    def xml(self, name: str) -> Element:
        """A part that is not there is an empty element."""
        data = self.part(name, is_text=True) if name in self.entries else b"<missing/>"
        return parse_xml(data, "its text" if "section" in name else "a part of it")

    def attachment(self, reference: str) -> bytes:
        """A picture, an embedded object or a chart, by its id or its path; empty if the file lacks it."""
        return self.part(self.paths.get(reference) or self.locate(reference), is_text=False)


Container = Hwp5Container | HwpxContainer


def open_container(data: bytes, password: str = "") -> Container:
    """`password` opens an HWPX alone, for its pictures: kordoc takes none from a locked HWP 5."""
    if data.startswith(OLE_SIGNATURE):
        return Hwp5Container(data)
    if data.startswith(b"PK"):
        return HwpxContainer(data, password)
    raise damaged("it starts neither as HWP 5 nor as HWPX")


def numbered(names: list[str], prefix: str) -> list[str]:
    """The names that are `prefix` and a number, in the order of their numbers."""
    pattern = re.compile(re.escape(prefix) + r"(\d{1,9})(?:\.xml)?")
    numbers = {name: int(match[1]) for name in names if (match := pattern.fullmatch(name))}
    return sorted(numbers, key=numbers.__getitem__)
