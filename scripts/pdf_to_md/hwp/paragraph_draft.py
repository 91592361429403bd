"""Collects the inlines of one paragraph, and the evidence of how it looks."""

from pdf_to_md.document import Inline, LineBreak, Look, Text
from pdf_to_md.hwp.model import CharShape, ParaShape, SourceParagraph, Styles

PLAIN_CHARS = CharShape()
PLAIN_PARAGRAPH = ParaShape()
SPACE_EMS = {" ": 0.5, "\u3000": 1.0, "\t": 4.0}  # Korean offices indent with spaces; others count as half an em


class Draft:
    def __init__(self) -> None:
        self.inlines: list[Inline] = []
        self.letters: dict[CharShape, int] = {}
        self.indent = 0.0  # the width of the white space that it starts with

    def add_text(self, text: str, chars: CharShape, link: str) -> None:
        if not self.inlines:
            words = text.lstrip()
            self.indent += blank_width(text[: len(text) - len(words)], chars)
            text = words
        if "\n" in text:
            first, *others = text.split("\n")
            self.add_text(first, chars, link)
            for line in others:
                self.inlines.append(LineBreak())
                self.add_text(line, chars, link)
        elif text:
            self.letters[chars] = self.letters.get(chars, 0) + len(text.strip())
            text, last = text.replace("\t", " "), self.inlines[-1] if self.inlines else None
            style = chars.bold, chars.italic, chars.strike, chars.script, link
            if type(last) is Text and (last.bold, last.italic, last.strike, last.script, last.link) == style:
                last.text += text
            else:
                self.inlines.append(Text(text, chars.bold, chars.italic, chars.strike, False, chars.script, link))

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


def blank_width(blanks: str, chars: CharShape) -> float:
    return chars.size * sum([SPACE_EMS.get(blank, 0.5) for blank in blanks]) if blanks else 0.0


def look_of(
    source: SourceParagraph, shape: ParaShape, styles: Styles, chars: CharShape, indent: float, gap: float
) -> Look:
    return Look(
        chars.size,
        chars.bold,
        chars.font,
        chars.color,
        shape.indent + indent,
        shape.centred,
        len(source.lines) or 1,
        shape.space_before + gap,
        styles.names.get(source.style, ""),
        shape.level + 1 if shape.head == "outline" else 0,
    )
