"""Aligns an output with the stored text of an HWP or HWPX file."""

import re
from typing import TYPE_CHECKING

from pdf_to_md.language.symbols import map_symbols
from pdf_to_md.verify.align import Alignment
from pdf_to_md.verify.comparison import Comparison
from pdf_to_md.verify.hwp.generated_numbers import head_lengths
from pdf_to_md.verify.letters import CONTROL, GENERATED, LABEL_CLOSE, LABEL_OPEN, Letters
from pdf_to_md.verify.markdown_units import Unit
from pdf_to_md.verify.thresholds import PHRASE

if TYPE_CHECKING:
    from pdf_to_md.hwp.raw_text import FlatText

EXCUSES = {"header": "running_text", "comment": "hidden_text", "deleted": "tracked_deletion"}
LINE_END = re.compile(rf"\n|(?<={GENERATED})(?=[^{GENERATED}])")
LABEL = re.compile(f"(?<={LABEL_OPEN})[^{LABEL_CLOSE}]*")
# Arrows and plus-or-minus are spelt with signs in Hancom's script, and with words in LaTeX.
FIGURES = re.compile(r"<->|->|<-(?![\d\w{])|\+-|-\+|([-+−\d])")
UNPRINTED = re.compile(r"\\[,;:! ]|\\[hv]space\{[^{}]*\}|(?i:color *\{[^{}]*\}|scale *\d+)|[\s`~{}]")
DECIMALS = re.compile(r"\d\.(\d+)")
STAND_INS = range(0x20000, 0x2A6E0)  # rare ideographs, one for each distinct equation


def compare_hwp(units: list[Unit], source: "list[FlatText]") -> "tuple[Comparison, list[FlatText]]":
    """Returns also the paragraph that each piece is of. A piece ends at a line break, or after an object."""
    origins: list[FlatText] = []
    texts: list[str] = []
    required = 0
    for paragraphs in ([p for p in source if p.role not in EXCUSES], [p for p in source if p.role in EXCUSES]):
        required = len(texts)
        for paragraph in paragraphs:
            text = paragraph.text
            if text.isprintable() and GENERATED not in text or paragraph.role == "equation":
                origins.append(paragraph)
                texts.append(text.strip())
            else:
                lines = [" ".join(line.split()) for line in LINE_END.split(CONTROL.sub("", map_symbols(text)))]
                origins += [paragraph] * len(lines)
                texts += lines
    written = [LABEL.sub("", unit.text) if LABEL_OPEN in unit.text else unit.text for unit in units]
    ours, theirs = texts.copy(), written.copy()
    stand_ins: dict[str, int] = {}
    if equations := [piece for piece, origin in enumerate(origins) if origin.role == "equation"]:
        for piece in equations:
            ours[piece] = _stand_in(texts[piece], stand_ins)
        for index in (index for index, unit in enumerate(units) if unit.kind == "math"):
            theirs[index] = _stand_in(written[index], stand_ins)
    alignment = Alignment(Letters(ours, texts), Letters(theirs, written))
    _align(alignment, range(required), [piece for piece in range(required) if origins[piece].numbered])
    excuses = [EXCUSES[origin.role] for origin in origins[required:]]
    return Comparison(alignment, units, required, excuses, _pages(alignment, units, origins, required)), origins


def _stand_in(formula: str, known: dict[str, int]) -> str:
    """One letter for an equation. Hancom's script and LaTeX spell it differently, but with the same figures."""
    bare = UNPRINTED.sub("", formula)
    if not any(map(str.isalnum, bare)):
        return ""
    figures = "".join(sorted(FIGURES.findall(bare))).replace("−", "-")
    decimals = sorted(DECIMALS.findall(formula))
    return chr(STAND_INS[known.setdefault(f"{figures} {decimals}", len(known)) % len(STAND_INS)])


def _align(alignment: Alignment, required: range, numbered: list[int]) -> None:
    units, excused = range(len(alignment.output.keys)), range(required.stop, len(alignment.source.keys))
    output = alignment.output
    heads = head_lengths(alignment.source, output, numbered)
    alignment.pair_whole(required, units, heads)
    if alignment.is_of_another_document():
        return
    # No scrap of the source may be found in the number before a paragraph that is paired.
    held = [(output.starts[unit], length) for unit, length in heads.items() if alignment.links[unit]]
    held = [(start, length) for start, length in held if not output.taken[start]]
    for start, length in held:
        output.taken[start : start + length] = b"\1" * length
    alignment.pair_rest(required, units, PHRASE, "halved")
    alignment.pair_rest(required, units, 1, "beside")
    alignment.pair_rest(excused, units, PHRASE, "whole")
    alignment.pair_rest(required, units, 1, "halved")
    alignment.pair_rest(required, units, 1, "lax")
    alignment.pair_rest(excused, units, 1, "whole")
    for start, length in held:
        output.taken[start : start + length] = bytes(length)
    alignment.finish()


def _pages(alignment: Alignment, units: list[Unit], origins: "list[FlatText]", required: int) -> list[int]:
    """The file does not say where its pages start, so a piece has the page of its unit.

    A lost one has the page of the text before it, or the next page if that is empty.
    """
    pages = [0] * len(alignment.source.keys)
    for unit, links in zip(units, alignment.links, strict=True):
        for link in links:
            pages[link.piece] = unit.page
    empty = iter(sorted(set(range(1, units[-1].page if units else 1)) - {unit.page for unit in units}))
    gap, page = next(empty, 0), 1
    for piece in range(required if 0 in pages else 0):
        if not pages[piece]:
            while 0 < gap < page:
                gap = next(empty, 0)
            pages[piece] = gap if gap == page + 1 else page
        elif origins[piece].role != "note":
            page = pages[piece]
    return [page or 1 for page in pages]
