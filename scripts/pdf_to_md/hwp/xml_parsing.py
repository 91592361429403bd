"""Parses the XML of HWPX, HWPML and charts, with no entity resolved and nothing fetched."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias

from pdf_to_md.hwp.allowance import damaged, too_deep

if TYPE_CHECKING:
    from lxml.etree import _Element

Element: TypeAlias = "_Element"

# XML forbids these, yet programs that write HWPX leave them in the text.
FORBIDDEN_CONTROLS = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")
REMEMBERED_NUMBERS = 4096  # a document repeats a few hundred, and looking one up is quicker than reading it


class LocalNames(dict[object, str]):
    """Tags without their namespace, which differs between editions of the standard."""

    def __missing__(self, tag: object) -> str:
        name = self[tag] = tag.rpartition("}")[2] if isinstance(tag, str) else ""
        return name


NAMES = LocalNames()


def parse_xml(data: bytes, part: str, *, is_hwpml: bool = False) -> Element:
    """HWPML holds whole pictures as text, and may declare `&nbsp;`. No other part has a use for a DTD."""
    from lxml import etree

    parser = etree.XMLParser(
        collect_ids=False,
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        huge_tree=is_hwpml,
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if "depth" in str(error):
            raise too_deep() from error
        if FORBIDDEN_CONTROLS.search(data):
            return parse_xml(FORBIDDEN_CONTROLS.sub(b"", data), part, is_hwpml=is_hwpml)
        raise damaged(f"{part} is not well-formed XML") from error
    if not is_hwpml and root.getroottree().docinfo.internalDTD is not None:
        raise damaged(f"{part} declares XML entities, which Hancom Office never writes")
    return root


def children(element: Element) -> dict[str, Element]:
    return {NAMES[child.tag]: child for child in element}


def first(element: Element, name: str) -> "Element | None":
    """The first descendant of that name."""
    return next(element.iter("{*}" + name), None)


def text_of(element: "Element | None") -> str:
    return "" if element is None else "".join(map(str, element.itertext()))


@lru_cache(REMEMBERED_NUMBERS)
def as_number(text: str | None, default: int = 0) -> int:
    """As a signed 32-bit number: negative ones are often written unsigned."""
    try:
        return (int(text or default) + 0x80000000 & 0xFFFFFFFF) - 0x80000000
    except ValueError:
        return default


def number(element: "Element | None", name: str, default: int = 0) -> int:
    return default if element is None else as_number(element.get(name), default)


def attribute(element: "Element | None", name: str) -> str:
    return "" if element is None else element.get(name, "")
