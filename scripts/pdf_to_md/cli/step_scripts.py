"""The scripts that run one step on its own."""

import json
import sys
from argparse import Namespace
from dataclasses import asdict, fields
from functools import partial
from typing import NoReturn

from pdf_to_md import routing
from pdf_to_md.cli.arguments import add_routing_options, add_source_options, options_of
from pdf_to_md.cli.protocol import Parser, Report, bounded, serve
from pdf_to_md.disk.paths import locate
from pdf_to_md.errors import ConversionError
from pdf_to_md.jobs import tasks
from pdf_to_md.jobs.pool import call_isolated
from pdf_to_md.observe.signals import PageSignals


def observe() -> NoReturn:
    parser = Parser(description="Print what each page of a document is.")
    parser.add_argument("file", metavar="FILE")
    add_source_options(parser)
    serve(parser, lambda a: call_isolated(partial(tasks.observe_file, locate(a.file), options_of(a))))


def route() -> NoReturn:
    parser = Parser(description="Print the plan for an observation.")
    parser.add_argument("observation", metavar="OBSERVATION", help="a file with observe.py's output, or - for stdin")
    add_routing_options(parser)
    serve(parser, _route)


def _route(arguments: Namespace) -> Report:
    from pdf_to_md.backends.preflight import missing_backends

    options, known = options_of(arguments), {field.name for field in fields(PageSignals)}
    missing = missing_backends() if options.routing == "classic" else []
    try:
        data = sys.stdin.buffer.read() if arguments.observation == "-" else locate(arguments.observation).read_bytes()
        observation = json.loads(data)
        pages = [PageSignals(**{name: page[name] for name in known & page.keys()}) for page in observation["pages"]]
        choices = {page.idx: routing.route(observation["file_type"], page, options, missing) for page in pages}
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        message = f"{arguments.observation} is not an observation ({type(error).__name__}: {error})."
        raise ConversionError("bad_observation", message, "Give the JSON that observe.py prints.") from error
    return {"plan": [asdict(group) for group in routing.plan(choices)]}


def verify() -> NoReturn:
    parser = Parser(description="Compare any converter's Markdown with its source.")
    parser.add_argument("markdown", metavar="MARKDOWN")
    parser.add_argument("--source", required=True, metavar="FILE")
    add_source_options(parser)
    parser.add_argument("--review", action="store_true", help="also write NAME.review.html: pages beside Markdown")
    parser.add_argument("--force", action="store_true", help="replace a review page that was edited")

    def run(arguments: Namespace) -> Report:
        files = locate(arguments.markdown), locate(arguments.source)
        return bounded(call_isolated(partial(tasks.audit_file, *files, options_of(arguments))))

    serve(parser, run)


def preflight() -> NoReturn:
    from pdf_to_md.backends.preflight import check_backends

    serve(
        Parser(description="Print which backends can run here, and how to get the others."), lambda _: check_backends()
    )
