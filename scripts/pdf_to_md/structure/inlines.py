"""Cutting and joining runs of inlines."""

from dataclasses import replace

from pdf_to_md.document import Inline, LineBreak, Text


def drop_start(inlines: list[Inline], count: int) -> list[Inline]:
    """Without the first `count` characters of the plain text. What is not text stays."""
    kept: list[Inline] = []
    for index, inline in enumerate(inlines):
        if count <= 0:
            return kept + inlines[index:]
        if type(inline) is Text:
            if len(inline.text) > count:
                kept.append(replace(inline, text=inline.text[count:]))
            count -= len(inline.text)
        elif type(inline) is LineBreak:
            count -= 1
        else:
            kept.append(inline)
    return kept
