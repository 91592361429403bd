"""Collects the inlines of one paragraph, and the evidence of how it looks."""

from typing import Literal

from pdf_to_md.core.document import Inline, LineBreak, Look, Text
from pdf_to_md.hwp.hwp_model import CENTRE, CharShape, Styles

Role = Literal["", "caption", "label", "margin"]

PLAIN_CHARS = CharShape()
SPACE_EMS = {" ": 0.5, "\u3000": 1.0, "\t": 4.0}  # Korean offices indent with spaces; others count as half an em


class Draft:
    def __init__(self) -> None:
        self.inlines: list[Inline] = []
        self.letters: dict[CharShape, int] = {}
        self.indent = 0.0  # the width of the white space that it starts with

    def add_text(self, text: str, chars: CharShape, link: str) -> None:
        if not self.inlines:
            text = self.without_indent(text, chars)
        for index, line in enumerate(text.replace("\t", " ").split("\n")):
            if index:
                self.inlines.append(LineBreak())
            self.add_words(line, chars, link)

    def add_words(self, text: str, chars: CharShape, link: str) -> None:
        """Text with no tab or line break."""
        inlines = self.inlines
        if not (text := text if inlines else self.without_indent(text, chars)):
            return
        self.letters[chars] = self.letters.get(chars, 0) + len(text.strip())
        _, bold, italic, strike, script, _, _ = chars
        if (
            inlines
            and type(last := inlines[-1]) is Text
            and last.bold == bold
            and (last.italic, last.strike, last.script, last.link) == (italic, strike, script, link)
        ):
            last.text += text
        else:
            inlines.append(Text(text, bold, italic, strike, False, script, link))

    def without_indent(self, text: str, chars: CharShape) -> str:
        if (words := text.lstrip()) is not text:
            self.indent += text_width(text[: len(text) - len(words)], chars)
        return words

    def finish(self) -> list[Inline]:
        inlines = self.inlines
        while inlines and (type(last := inlines[-1]) is LineBreak or type(last) is Text and last.text.isspace()):
            inlines.pop()
        if inlines and type(last := inlines[-1]) is Text:
            last.text = last.text.rstrip()
        return inlines

    def main_chars(self) -> CharShape:
        """The shape of most letters, which is bold only if most letters are."""
        if len(self.letters) < 2:
            return next(iter(self.letters), PLAIN_CHARS)
        chars = max(self.letters, key=self.letters.__getitem__)
        bold = 2 * sum(count for shape, count in self.letters.items() if shape.bold) > sum(self.letters.values())
        return chars if chars.bold == bold else chars._replace(bold=bold)


def text_width(text: str, chars: CharShape) -> float:
    """An estimate, in points."""
    return chars.size * sum([SPACE_EMS.get(each) or (0.5 if each.isascii() or each.isspace() else 1) for each in text])


def look_of(
    styles: Styles, shape_id: int, style: int, chars: CharShape, lines: int, indent: float, gap: float, role: Role
) -> Look:
    shape = styles.paragraph(shape_id)
    return Look(
        chars.size,
        chars.bold,
        chars.font,
        chars.color,
        shape.indent + indent,
        shape.alignment == CENTRE,
        lines or 1,
        shape.space_before + gap,
        styles.names.get(style, ""),
        shape.level + 1 if shape.head == "outline" else 0,
        role,
    )
