"""For developers: draws what the PDF reader makes of some pages, and names the rules that decided it."""

import io
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path

from pdf_to_md.cli.arguments import add_password, page_list
from pdf_to_md.core.document import Paragraph, plain_text, walk
from pdf_to_md.core.geometry import Box
from pdf_to_md.core.rules import Decision, watching
from pdf_to_md.disk.paths import locate
from pdf_to_md.errors import ConversionError
from pdf_to_md.options import Options
from pdf_to_md.pdf.layout.overlay import box_of, overlay
from pdf_to_md.pdf.layout.page_layout import REGION
from pdf_to_md.pdf.pdf_reader import assemble
from pdf_to_md.sources.opening import open_source
from pdf_to_md.sources.pdf_source import PdfSource

EXCERPT = 30  # characters from either end of a text


def explain_pages(source: PdfSource, folder: Path) -> Iterator[str]:
    """The lines of the account. Each page's picture is written on the way."""
    pages = []
    for number in source.pages():
        with watching() as decisions:
            pages.append(page := source.read(number))
        picture = folder / f"{source.path.stem}.p{number}.debug.png"
        regions = [decision.box for decision in decisions if decision.question == REGION and decision.box]
        picture.write_bytes(overlay(source.snapshot(number), regions, page.blocks))
        yield f"Page {number}: {picture}"
        for index, block in enumerate(page.blocks, 1):
            words = " ".join(plain_text(part.inlines) for part in walk([block]) if isinstance(part, Paragraph))
            kind = isinstance(block, Paragraph) and block.look.role or type(block).__name__.lower()
            yield f"  {index}. {kind} {_located(box_of(block), words)}"
        yield from map(_described, decisions)
    with watching() as decisions:
        assemble(pages, source.pdf)
    yield "Between columns and pages:"
    yield from map(_described, decisions)


def _described(decision: Decision) -> str:
    question, answer, rule, box, words = decision
    return f"  {question}? {'yes' if answer else 'no'}: {rule} {_located(box, words)}"


def _located(box: Box | None, words: str) -> str:
    """A decision's words are two texts with a sign between them, and both sides of that sign matter."""
    pieces = [p if len(p) <= 2 * EXCERPT else f"{p[:EXCERPT]}…{p[-EXCERPT:]}" for p in words.split(" ⏎ ")]
    return f"{[round(edge) for edge in box or ()]} {' ⏎ '.join(pieces)}".rstrip()


def main(typed: list[str] | None = None) -> None:
    parser = ArgumentParser(prog="python -m pdf_to_md.cli.debug", description=__doc__)
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("pages", metavar="PAGES", type=page_list, help="such as 3, or 3-4 to see what joins them")
    parser.add_argument("-o", "--output-dir", type=Path, default=Path(), metavar="DIR", help="for the pictures")
    add_password(parser)
    arguments = parser.parse_args(typed)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with open_source(locate(arguments.file), Options(pages=arguments.pages, password=arguments.password)) as source:
            if not isinstance(source, PdfSource):
                sys.exit("Only a PDF has pages to draw.")
            arguments.output_dir.mkdir(parents=True, exist_ok=True)
            print(*explain_pages(source, arguments.output_dir), sep="\n")
    except (ConversionError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
