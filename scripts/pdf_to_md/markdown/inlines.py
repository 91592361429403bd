"""Writes one line of text, as Markdown or, inside an HTML table, as HTML."""

import re
from collections.abc import Iterator
from dataclasses import replace
from html import escape
from itertools import groupby

from pdf_to_md.document import Inline, LineBreak, Math, NoteRef, PageBreak, Picture, Text
from pdf_to_md.geometry import Box
from pdf_to_md.markdown.escaping import escape_html, escape_text, guard_latex, safe_link, tidy
from pdf_to_md.markdown.pictures import PictureStore

Emphasis = tuple[bool, bool, bool]
PLAIN: Emphasis = (False, False, False)
EMPHASIS_SPELLINGS = (("**", "b"), ("*", "i"), ("~~", "del"))
AWKWARD_IN_CODE = re.compile(r"[`|]|<!--|\]:")


def box_text(box: Box) -> str:
    return ",".join(str(round(edge)) for edge in box)


def _emphasis(inline: Inline) -> Emphasis:
    return (inline.bold, inline.italic, inline.strike) if type(inline) is Text else PLAIN


def _link(inline: Inline) -> str:
    return inline.link if type(inline) is Text else ""


def _style(text: Text) -> tuple[object, ...]:
    return text.bold, text.italic, text.strike, text.code, text.script, text.link


def _runs(inlines: list[Inline], unbold: bool) -> list[Inline]:
    """Fresh runs with equal neighbours merged, and no style on the space at a run's edge."""
    runs: list[Inline] = []
    space = False
    for inline in inlines:
        if type(inline) is not Text:
            if type(inline) is LineBreak and (not runs or type(runs[-1]) is LineBreak):
                continue
            if space and type(inline) is not LineBreak:
                _add_space(runs, None)
            runs.append(inline)
            space = False
            continue
        text = tidy(inline.text)
        words = text.strip(" ")
        if words:
            link = safe_link(inline.link) if inline.link and inline.link != words else ""
            run = Text(
                words, inline.bold and not unbold, inline.italic, inline.strike, inline.code, inline.script, link
            )
            if space or text[0] == " ":
                _add_space(runs, run)
            if runs and type(before := runs[-1]) is Text and _style(before) == _style(run):
                before.text = tidy(before.text + run.text)
            else:
                runs.append(run)
        if text:
            space = text[-1] == " "
    while runs and type(runs[-1]) is LineBreak:
        runs.pop()
    return runs


def _add_space(runs: list[Inline], following: Text | None) -> None:
    if not runs or type(before := runs[-1]) is LineBreak:
        return
    if type(before) is Text and (_style(before) == _style(following or Text("")) or not any(_style(before))):
        before.text += " "
    elif (
        type(before) is Text
        and following
        and (_emphasis(before), before.link) == (_emphasis(following), following.link)
    ):
        runs.append(replace(before, text=" ", code=False, script=""))
    else:
        runs.append(Text(" "))


class InlineWriter:
    def __init__(self, pictures: PictureStore, notes: set[str]) -> None:
        self.pictures = pictures
        self.unwritten_notes = notes
        self.note_labels: dict[str, str] = {}
        self.label_uses: dict[str, int] = {}
        self.page = 1
        self._html = False
        self._tildes = False

    def write(self, inlines: list[Inline], *, html: bool = False, unbold: bool = False, tildes: bool = False) -> str:
        """`tildes`: other text shares the line, and may hold a tilde that pairs with one here."""
        if len(inlines) == 1 and type(only := inlines[0]) is Text and not any(_style(only)):
            text = tidy(only.text).strip(" ")
            return escape_html(text) if html else escape_text(text, tildes=tildes or text.count("~") > 1, last=True)
        runs = _runs(inlines, unbold)
        self._html = html
        self._tildes = (
            tildes or sum(run.text.count("~") + 2 * run.strike if type(run) is Text else 0 for run in runs) > 1
        )
        self._tildes |= any(type(run) is Math and "~" in run.latex or type(run) is NoteRef for run in runs)
        parts: list[str] = []
        for url, group in groupby(runs, _link):
            members = list(group)
            last = not url and members[-1] is runs[-1]
            text = self._emphasised(members, last=last, in_brackets=bool(url), first=not parts)
            if url:
                text = f'<a href="{escape(url)}">{text}</a>' if html else f"[{_no_caret(text)}]({url})"
            parts.append(text)
        return "".join(parts)

    def page_comment(self, page: int) -> str:
        self.page = page
        return f"<!-- page {page} -->"

    def _emphasised(self, runs: list[Inline], *, last: bool, in_brackets: bool, first: bool) -> str:
        groups = [(emphasis, list(group)) for emphasis, group in groupby(runs, _emphasis)]
        texts = [
            "".join(self._leaves(group, last and emphasis == PLAIN and group[-1] is runs[-1], in_brackets))
            for emphasis, group in groups
        ]
        for i, (emphasis, _) in enumerate(groups):
            if emphasis == PLAIN:
                continue
            before = texts[i - 1][-1:] if i else " " if first else "["
            after = " " if last else "]"
            if i + 1 < len(groups):
                after = texts[i + 1][:1] if groups[i + 1][0] == PLAIN else "*"
            text = texts[i]
            delimit = not self._html and _flanks(before, text[0], emphasis) and _flanks(after, text[-1], emphasis)
            for wanted, (delimiter, tag) in zip(emphasis, EMPHASIS_SPELLINGS, strict=True):
                if wanted:
                    text = f"{delimiter}{text}{delimiter}" if delimit else f"<{tag}>{text}</{tag}>"
            texts[i] = text
        return "".join(texts)

    def _leaves(self, runs: list[Inline], last: bool, in_brackets: bool) -> Iterator[str]:
        written = ""
        for run in runs:
            after_reference = written.startswith("[^")
            written = self._leaf(run, last and run is runs[-1], in_brackets)
            # Straight after a note's mark, these would make it a link or a definition.
            yield "\\" + written if after_reference and type(run) is Text and written[0] in "(:[" else written

    def _leaf(self, run: Inline, last: bool, in_brackets: bool) -> str:
        match run:
            case Text():
                text = self._code(run.text) if run.code else self._text(run.text, last and not run.script, in_brackets)
                return f"<{run.script}>{text}</{run.script}>" if run.script else text
            case Math():
                latex = guard_latex(run.latex)
                return latex and f"${escape(latex, quote=False) if self._html else latex}$"
            case NoteRef():
                return self._reference(run)
            case LineBreak():
                return "<br>"
            case PageBreak():
                return self.page_comment(run.page)
            case Picture():
                return self._picture(run)

    def _text(self, text: str, last: bool, in_brackets: bool) -> str:
        if self._html:
            return escape_html(text)
        return escape_text(text, tildes=self._tildes, last=last, in_brackets=in_brackets)

    def _code(self, text: str) -> str:
        if self._html or AWKWARD_IN_CODE.search(text):
            return f"<code>{self._text(text, False, True)}</code>"
        return f"`{text}`"

    def _reference(self, reference: NoteRef) -> str:
        """GitHub reads no note mark inside HTML, and drops a note that no mark points to."""
        if self._html or reference.key not in self.unwritten_notes:
            mark = tidy(reference.mark).strip()
            return mark and f"<sup>{self._text(mark, False, True)}</sup>"
        if reference.key not in self.note_labels:
            label = re.sub(r"[^0-9]", "", reference.mark) or "note"
            uses = self.label_uses[label] = self.label_uses.get(label, 0) + 1
            self.note_labels[reference.key] = label if uses == 1 else f"{label}_{uses}"
        return f"[^{self.note_labels[reference.key]}]"

    def _picture(self, picture: Picture) -> str:
        link, alt = self.pictures.link(picture, self.page), tidy(picture.alt).strip()
        if self._html:
            text = f'<img src="{link}" alt="{escape(alt)}">'
        else:
            alt = escape_text(alt, tildes=True, last=False, in_brackets=True)
            text = f"![{_no_caret(alt)}]({link})"
        return f"{text}<!-- region {box_text(picture.box)} -->" if picture.replaces_text and picture.box else text


def _flanks(outside: str, inside: str, emphasis: Emphasis) -> bool:
    """Whether a delimiter between these two characters is read as one. `**「법」**을` is not."""
    if inside in "*_~":
        return False
    return outside == " " or (inside.isalnum() and outside not in "*_~\\" and sum(emphasis) == 1)


def _no_caret(label: str) -> str:
    """A bracket and a caret open a note's mark."""
    return "&#94;" + label[1:] if label.startswith("^") else label
