"""Cutting and joining runs of inlines. Offsets count the characters of `plain_text`."""

from collections.abc import Iterable
from dataclasses import replace

from pdf_to_md.core.document import Inline, LineBreak, Text, Wrap


def cut(inlines: list[Inline], offset: int) -> tuple[list[Inline], list[Inline]]:
    """What stands before the offset, and the rest."""
    for index, inline in enumerate(inlines):
        if offset <= 0:
            return inlines[:index], inlines[index:]
        if type(inline) is Text:
            if len(inline.text) > offset:
                head, tail = with_text(inline, inline.text[:offset]), with_text(inline, inline.text[offset:])
                return [*inlines[:index], head], [tail, *inlines[index + 1 :]]
            offset -= len(inline.text)
        elif type(inline) is LineBreak:
            offset -= 1
    return inlines, []


def drop_start(inlines: list[Inline], count: int) -> list[Inline]:
    """Without the first `count` characters. What is not text stays."""
    head, tail = cut(inlines, count)
    return [inline for inline in head if type(inline) not in (Text, LineBreak)] + tail


def with_text(run: Text, text: str) -> Text:
    """As `dataclasses.replace`, which is too slow to call for every item of a long outline."""
    return Text(text, run.bold, run.italic, run.strike, run.code, run.script, run.link)


def upright(inlines: list[Inline]) -> list[Inline]:
    return [replace(inline, italic=False) if type(inline) is Text else inline for inline in inlines]


def joined(first: list[Inline], second: list[Inline]) -> list[Inline]:
    return [*first, Text(" "), *second]


def opens_with_text(inlines: list[Inline], count: int) -> bool:
    """Whether no formula, picture or break stands among the first `count` characters."""
    first = inlines[0]
    if type(first) is Text and len(first.text) >= count:
        return True
    return all(type(inline) in (Text, LineBreak) for inline in cut(inlines, count)[0])


def at_wrap(like: Text, wrap: Wrap) -> Text:
    """The run that stands between two lines."""
    run = with_text(like, "" if wrap is Wrap.NOTHING else " ")
    run.wrap = None if wrap in (Wrap.SPACE, Wrap.NOTHING) else wrap
    return run


def merged(inlines: Iterable[Inline]) -> list[Inline]:
    """Neighbours of one style as one run, and no empty run. An open wrap stays a run of its own."""
    kept: list[Inline] = []
    last, style = Text(""), None
    for inline in inlines:
        if type(inline) is not Text or inline.wrap:
            kept.append(inline)
            style = None
        elif not inline.text:
            continue
        elif style == (style := (inline.bold, inline.italic, inline.strike, inline.code, inline.script, inline.link)):
            last.text += inline.text
        else:
            kept.append(last := inline)
    return kept
