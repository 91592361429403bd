"""The options that the command and convert.py share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import fields

from pdf_to_md.core.page_ranges import parse_ranges
from pdf_to_md.disk.paths import expand, locate
from pdf_to_md.errors import ConversionError
from pdf_to_md.jobs.batch import Batch, plan_outputs
from pdf_to_md.options import BACKENDS, ROUTINGS, Options


def page_list(text: str) -> str:
    try:
        parse_ranges(text)
    except ConversionError as error:
        raise ArgumentTypeError(str(error)) from error
    return text


def add_password(parser: ArgumentParser) -> None:
    parser.add_argument("--password", default="", metavar="P", help="for an encrypted file; it is never stored")


def add_source_options(parser: ArgumentParser) -> None:
    parser.add_argument("--pages", type=page_list, metavar="1-5,9", help="only these pages")
    add_password(parser)


def add_routing_options(parser: ArgumentParser) -> None:
    parser.add_argument("--backend", choices=BACKENDS, help="use this backend for every page that it can read")
    parser.add_argument("--routing", choices=ROUTINGS, help="classic: kordoc, opendataloader and vision alone")
    parser.add_argument("--ocr", action="store_true", help="send to Tesseract the pages that would go to vision")


def add_output_options(parser: ArgumentParser) -> None:
    parser.add_argument("--review", action="store_true", help="also write NAME.review.html: pages beside Markdown")
    parser.add_argument("--force", action="store_true", help="convert again, and replace a file that was edited")
    parser.add_argument("--open", action="store_true", help="show the result of a single document")


def add_conversion_options(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a PDF, HWP or HWPX file, or a folder of them")
    parser.add_argument("-o", "--output-dir", metavar="DIR", help="default: beside each source")
    add_source_options(parser)
    add_routing_options(parser)
    parser.add_argument("--no-vision", action="store_true", help="never offer a page image to the model")
    parser.add_argument("--keep-running-text", action="store_true", help="keep headers, footers and page numbers")
    parser.add_argument("--read-crops", action="store_true", help="have the agent read formulas and pictures of text")
    parser.add_argument("--ask-again", action="store_true", help="take back a no to reading failed pages from images")
    add_output_options(parser)


def options_of(arguments: Namespace) -> Options:
    given = {field.name: getattr(arguments, field.name, None) for field in fields(Options)}
    return Options(**{name: value for name, value in given.items() if value})


def batch_of(arguments: Namespace) -> Batch:
    paths = [path for typed in arguments.paths for path in expand(typed)]
    output_dir = locate(arguments.output_dir) if arguments.output_dir else None
    return Batch(options_of(arguments), *plan_outputs(paths, output_dir), show=arguments.open)
