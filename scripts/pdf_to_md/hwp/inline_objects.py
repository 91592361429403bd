"""Objects that read as a few characters of text, spelt alike for both formats."""

import re

from pdf_to_md.symbols import circled, map_symbols

SAFE_LINK = re.compile(r"(?:https?|ftp)://|mailto:", re.I)
BARE_HOST = re.compile(r"(?:[\w-]+\.)+(?:com|net|org|gov|edu|kr|io)(?:[/:?]|$)|www\.", re.I)
BARE_ADDRESS = re.compile(r"[\w.+-]+@[\w-]+\.[\w.]+")


def overlapped(characters: str, framed: bool) -> str:
    text = map_symbols(characters)
    return circled(int(text)) if framed and text.isascii() and text.isdecimal() and len(text) < 3 else text


def ruby(base: str, gloss: str) -> str:
    return f"{base}({gloss})" if gloss.strip() else base


def shown_caption(caption: str) -> str:
    """As on any Windows button, an ampersand is stored doubled."""
    return caption.replace("&&", "&")


def form_field(kind: str, caption: str, value: str, checked: bool) -> str:
    """Spaces stand for the box in which the field is drawn."""
    caption = shown_caption(caption)
    if kind in ("check", "radio"):
        return f" {('☐☑' if kind == 'check' else '○●')[checked]} {caption} "
    return f" [{caption}] " if kind == "button" else f" {value} "


def link_address(command: str) -> str:
    """The address in a link field's command; empty for a bookmark or a file on the author's computer."""
    address = re.sub(r"\\(.)", r"\1", re.split(r"(?<!\\)[;|]", command, maxsplit=1)[0]).strip()
    if SAFE_LINK.match(address):
        return address
    if BARE_ADDRESS.fullmatch(address):
        return f"mailto:{address}"
    return f"http://{address}" if BARE_HOST.match(address) else ""
