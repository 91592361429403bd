"""Writes one line of text, as Markdown or, inside an HTML table, as HTML."""

import re
from dataclasses import replace
from html import escape
from itertools import compress, groupby
from operator import attrgetter

from pdf_to_md.core.document import Inline, LineBreak, Math, NoteRef, PageBreak, Picture, Text
from pdf_to_md.markdown.comments import comment, page_comment
from pdf_to_md.markdown.escaping import escape_html, escape_text, guard_latex, safe_link, tidy
from pdf_to_md.markdown.picture_store import PictureStore

Emphasis = tuple[bool, bool, bool]
PLAIN: Emphasis = (False, False, False)
EMPHASIS_SPELLINGS = (("**", "b"), ("*", "i"), ("~~", "del"))
AWKWARD_IN_CODE = re.compile(r"[`|]|<!--|\]:")


def _link(inline: Inline) -> str:
    return inline.link if type(inline) is Text else ""


_emphasis = attrgetter("bold", "italic", "strike")
_style = attrgetter("bold", "italic", "strike", "code", "script", "link")
UNSTYLED = _style(Text(""))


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
            if runs and (space or text[0] == " "):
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
    if type(before) is Text and _style(before) in (UNSTYLED, following and _style(following)):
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
        if len(inlines) == 1 and type(only := inlines[0]) is Text:
            is_styled = only.italic or only.strike or only.code or only.script or only.link
            if not is_styled and (unbold or not only.bold):
                text = tidy(only.text).strip(" ")
                if html:
                    return escape_html(text)
                return escape_text(text, tildes=tildes or text.count("~") > 1, last=True)
        runs = _runs(inlines, unbold)
        self._html = html
        self._tildes = tildes or not html and _tildes_could_pair(runs)
        if not any(map(_link, runs)):
            return self._emphasised(runs, last=True, in_brackets=False, first=True)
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
        return page_comment(page)

    def _emphasised(self, runs: list[Inline], *, last: bool, in_brackets: bool, first: bool) -> str:
        groups = self._groups(runs, last, in_brackets)
        texts = [text for _, text in groups]
        for i, (emphasis, text) in enumerate(groups):
            if emphasis == PLAIN:
                continue
            before = texts[i - 1][-1:] if i else " " if first else "["
            after = " " if last else "]"
            if i + 1 < len(groups):
                after = texts[i + 1][:1] if groups[i + 1][0] == PLAIN else "*"
            delimit = not self._html and _flanks(before, text[0], emphasis) and _flanks(after, text[-1], emphasis)
            for delimiter, tag in compress(EMPHASIS_SPELLINGS, emphasis):
                text = f"{delimiter}{text}{delimiter}" if delimit else f"<{tag}>{text}</{tag}>"
            texts[i] = text
        return "".join(texts)

    def _groups(self, runs: list[Inline], last: bool, in_brackets: bool) -> list[tuple[Emphasis, str]]:
        """Each stretch of one emphasis, written without it."""
        groups: list[tuple[Emphasis, str]] = []
        current, pieces = PLAIN, list[str]()
        for run in runs:
            if isinstance(run, Text):
                emphasis = run.bold, run.italic, run.strike
                ends_line = last and run is runs[-1] and emphasis == PLAIN and not run.script
                text = self._code(run.text) if run.code else self._text(run.text, ends_line, in_brackets)
                if run.script:
                    text = f"<{run.script}>{text}</{run.script}>"
                # Straight after a note's mark, these would make it a link or a definition.
                if text[0] in "(:[" and emphasis == current and pieces and pieces[-1].startswith("[^"):
                    text = "\\" + text
            else:
                emphasis, text = PLAIN, "<br>" if isinstance(run, LineBreak) else self._object(run)
            if pieces and emphasis != current:
                groups.append((current, "".join(pieces)))
                pieces = []
            current = emphasis
            pieces.append(text)
        return [*groups, (current, "".join(pieces))]

    def _object(self, run: Math | NoteRef | PageBreak | Picture) -> str:
        match run:
            case Math():
                latex = guard_latex(run.latex)
                return latex and f"${escape(latex, quote=False) if self._html else latex}$"
            case NoteRef():
                return self._reference(run)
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
        if self._html or not (reference.key in self.unwritten_notes or reference.key in self.note_labels):
            mark = tidy(reference.mark).strip()
            return mark and f"<sup>{self._text(mark, False, True)}</sup>"
        return f"[^{self.label_of(reference)}]"

    def label_of(self, reference: NoteRef) -> str:
        if reference.key not in self.note_labels:
            label = re.sub(r"[^0-9]", "", reference.mark) or "note"
            uses = self.label_uses[label] = self.label_uses.get(label, 0) + 1
            self.note_labels[reference.key] = label if uses == 1 else f"{label}_{uses}"
        return self.note_labels[reference.key]

    def _picture(self, picture: Picture) -> str:
        link, alt = self.pictures.link(picture, self.page), tidy(picture.alt).strip()
        if self._html:
            text = f'<img src="{link}" alt="{escape(alt)}">'
        else:
            alt = escape_text(alt, tildes=True, last=False, in_brackets=True)
            text = f"![{_no_caret(alt)}]({link})"
        return text + comment("region", picture.box) if picture.replaces_text and picture.box else text


def _tildes_could_pair(runs: list[Inline]) -> bool:
    count = 0
    for run in runs:
        if type(run) is Text:
            count += 2 if run.strike else run.text.count("~")
        elif type(run) is NoteRef or type(run) is Math and "~" in run.latex:
            return True
    return count > 1


def _flanks(outside: str, inside: str, emphasis: Emphasis) -> bool:
    """Whether a delimiter between these two characters is read as one. `**「법」**을` is not."""
    if inside in "*_~":
        return False
    return outside == " " or (inside.isalnum() and outside not in "*_~\\" and sum(emphasis) == 1)


def _no_caret(label: str) -> str:
    """A bracket and a caret open a note's mark."""
    return "&#94;" + label[1:] if label.startswith("^") else label
