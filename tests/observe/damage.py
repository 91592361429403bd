"""Ways to spoil a PDF's text layer while its pages look the same."""

import random
import re

from pdf_to_md.language.plausibility import standard_syllables

HEX = r"<([0-9A-Fa-f]+)>"


def read_map(cmap):
    """Codes, in hexadecimal, to their text."""
    found = {}
    for section in re.findall(r"beginbfchar(.*?)endbfchar", cmap, re.S):
        found.update(re.findall(rf"{HEX}\s*{HEX}", section))
    for section in re.findall(r"beginbfrange(.*?)endbfrange", cmap, re.S):
        for first, last, start, listed in re.findall(rf"{HEX}\s*{HEX}\s*(?:{HEX}|\[(.*?)\])", section, re.S):
            codes = range(int(first, 16), int(last, 16) + 1)
            targets = re.findall(HEX, listed) or [f"{int(start or '0', 16) + n:04x}" for n in range(len(codes))]
            found.update((f"{code:0{len(first)}x}", target) for code, target in zip(codes, targets, strict=False))
    return {code: chr(int(target.zfill(4)[:4], 16)) for code, target in found.items()}


def write_map(mapping):
    digits = len(next(iter(mapping), "0000"))
    pairs = "\n".join(f"<{code}> <{text.encode('utf-16-be', 'replace').hex()}>" for code, text in mapping.items())
    return (
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Spoilt def /CMapType 2 def\n"
        f"1 begincodespacerange <{'0' * digits}> <{'f' * digits}> endcodespacerange\n"
        f"{len(mapping)} beginbfchar\n{pairs}\nendbfchar endcmap CMapName currentdict /CMap defineresource pop end end"
    ).encode()


def shifted(step):
    return lambda chars: {char: chr(ord(char) + step) for char in chars if char.isalnum()}


def shuffled(chars):
    """Each letter becomes another of the same font, so that even their frequencies look ordinary."""
    letters = sorted(char for char in chars if char.isalpha())
    return dict(zip(letters, random.Random(1).sample(letters, len(letters)), strict=True))


def drawn_from(alphabet):
    return lambda chars: {char: random.Random(char).choice(alphabet) for char in chars if char.isalpha()}


def next_in_standard(chars):
    standard = standard_syllables()
    return {char: standard[(standard.index(char) + 1) % len(standard)] for char in chars if char in standard}


def digits_as(targets):
    return lambda chars: dict(zip("0123456789", targets, strict=True))


def code_range(first, last):
    return [chr(code) for code in range(first, last)]


DROPPED = "dropped"
# Each takes the characters that a font draws, and gives what some of them become.
DAMAGES = {
    DROPPED: lambda chars: dict.fromkeys(chars, ""),
    "shifted up": shifted(1),
    "shifted down": shifted(-1),
    "shifted by 3": shifted(3),
    "shifted by 13": shifted(13),
    "glyph numbers": shifted(-29),
    "shuffled": shuffled,
    "next standard syllable": next_in_standard,
    "any syllable": drawn_from(standard_syllables()),
    "any Han character": drawn_from(code_range(0x4E00, 0x9FA5)),
    "Latin-1": drawn_from(code_range(0xA1, 0xFF)),
    "any script": drawn_from(code_range(0x100, 0x1200)),
    "ASCII": drawn_from(code_range(0x21, 0x7F)),
    "private use": drawn_from(code_range(0xE000, 0xF100)),
    "question marks": drawn_from("?"),
    "spaces": drawn_from(" "),
    "digits as punctuation": digits_as("!\"#$%&'()*"),
    "digits as other punctuation": digits_as("&:;,.)(?/-"),
    "digits as controls": digits_as(code_range(0x13, 0x1D)),
}


def font_map(pdf, font_xref):
    kind, value = pdf.xref_get_key(font_xref, "ToUnicode")
    return read_map(pdf.xref_stream(int(value.split()[0])).decode("latin-1")) if kind == "xref" else {}


def spoil(pdf, font_xref, damage, used):
    """Changes the font's ToUnicode for the characters in `used`. Reopen the file to see the effect."""
    mapping = font_map(pdf, font_xref)
    if damage == DROPPED:
        pdf.xref_set_key(font_xref, "ToUnicode", "null")
    elif mapping:
        mapping = {code: text for code, text in mapping.items() if text in used or text <= "\u2fff"}
        changes = DAMAGES[damage](set(used) & set(mapping.values()))
        stream = int(pdf.xref_get_key(font_xref, "ToUnicode")[1].split()[0])
        pdf.update_stream(stream, write_map({code: changes.get(text, text) for code, text in mapping.items()}))
