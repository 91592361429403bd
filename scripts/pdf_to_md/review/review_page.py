"""The review page and the preview, each one HTML file that needs nothing else."""

import base64
import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

import pymupdf
from lxml import etree

from pdf_to_md.core.document import UNSEEN_NOTICES, Notice
from pdf_to_md.core.limits import beat
from pdf_to_md.disk.atomic import write_atomically
from pdf_to_md.errors import ConversionError
from pdf_to_md.output.claim import USE_ANOTHER_FOLDER
from pdf_to_md.output.writing import is_sealed, picture_reader, review_path, sealed
from pdf_to_md.review.embedded_images import PageImage, PageImages, Pictures
from pdf_to_md.review.inert_html import NOT_IN_HTML, UNPAGED, parse_markdown, split_pages, whole_document
from pdf_to_md.review.review_labels import Labels, labels_for
from pdf_to_md.sources.pdf_source import PdfSource
from pdf_to_md.sources.source import Source
from pdf_to_md.verify.verdict import Finding, Verdict

PictureBytes = Callable[[str], bytes | None]
OnPage = TypeVar("OnPage", Finding, Notice)

MIN_QUOTE = 4  # characters; a shorter quote would be marked all over the page
MARK_MARGIN = 1.5  # points around the marked words, so that the frame does not touch them
BADGE_SHARE = 0.012  # a finding's number on the page image: its radius as a share of the page's width


def html_file(title: str, labels: Labels, content: str) -> str:
    """The policy allows our one style sheet and embedded images: no script, no network, no form."""
    style = files(__package__).joinpath("style.css").read_text(encoding="utf-8")
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    policy = f"default-src 'none'; img-src data:; style-src 'sha256-{digest}'; base-uri 'none'; form-action 'none'"
    html = (
        f'<!doctype html>\n<html lang="{labels.language}"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{style}</style></head>\n<body>{content}</body></html>\n"
    )
    return NOT_IN_HTML.sub("\ufffd", html)  # a quote from a broken font may hold what UTF-8 cannot


def labels_of(title: str, tree: "etree._Element") -> Labels:
    return labels_for(title + etree.tostring(tree, method="text", encoding="unicode"))


def marks(findings: list[Finding], image: PageImage) -> str:
    radius = BADGE_SHARE * image.width
    shapes = []
    for number, finding in enumerate(findings, 1):
        for box in (box.grown(MARK_MARGIN) for box in finding.boxes):
            shapes.append(
                f'<rect x="{box.x0:.1f}" y="{box.y0:.1f}" width="{box.width:.1f}" height="{box.height:.1f}"/>'
            )
        if finding.boxes:
            # In the margin, where it hides no word.
            x, y = 2 * radius * (1 + (number - 1) % 2), finding.boxes[0].centre[1]
            shapes.append(
                f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}"/>'
                f'<text x="{x:.1f}" y="{y:.1f}" font-size="{1.3 * radius:.1f}">{number}</text>'
            )
    return f'<svg viewBox="0 0 {image.width:.1f} {image.height:.1f}">{"".join(shapes)}</svg>' if shapes else ""


def with_quotes_marked(html: str, findings: list[Finding]) -> str:
    """Marks the quoted words where the Markdown has them. Lost words it has not, or only by chance."""
    quotes = {part.strip("… ") for f in findings if f.signal != "text_lost" for part in f.quote.split(" / ")}
    wanted = [re.escape(escape(quote)) for quote in sorted(quotes, key=len, reverse=True) if len(quote) >= MIN_QUOTE]
    if not wanted:
        return html
    quote_or_markup = re.compile(f"({'|'.join(wanted)})|<[^>]*>|&[^;]*;")
    return quote_or_markup.sub(lambda match: f"<mark>{match[1]}</mark>" if match[1] else match[0], html)


def source_pane(number: int, image: PageImage | None, findings: list[Finding], labels: Labels) -> str:
    if image is None:
        shown = f'<p class="absent">{labels.no_image}</p>'
    else:
        size = f'width="{image.width:.0f}" height="{image.height:.0f}"'
        picture = f'<img src="{image.address}" {size} alt="{labels.page.format(number)}" loading="lazy">'
        shown = f'<div class="sheet">{picture}{marks(findings, image)}</div>'
    return f'<div class="source"><h3>{labels.source}</h3>{shown}</div>'


def finding_list(findings: list[Finding], labels: Labels) -> str:
    items = [
        f"<li><b>{escape(labels.meanings.get(finding.signal, finding.damage))}</b>"
        f"<small>{escape(finding.signal)} {finding.value:.3g} · {labels.cutoff} {finding.cutoff:.3g}</small>"
        + (f"<q>{escape(finding.quote)}</q>" if finding.quote else "")
        + "</li>"
        for finding in findings
    ]
    return f'<ol class="findings">{"".join(items)}</ol>' if items else ""


def left_out_list(notices: list[Notice], labels: Labels) -> str:
    items = [
        f"<li><b>{escape(labels.meanings.get(notice.kind, notice.kind))}</b> "
        f"{'' if notice.kind in UNSEEN_NOTICES else escape(notice.text)}</li>"
        for notice in notices
    ]
    summary = f"<summary>{labels.left_out} ({len(items)})</summary>"
    return f"<details>{summary}<ul>{''.join(items)}</ul></details>" if items else ""


def overview(title: str, states: dict[int, str], labels: Labels) -> str:
    counts = Counter(states.values())
    tally = "".join(
        f'<span class="state {state}">{name} <b>{counts[state]}</b></span>'
        for state, name in labels.states.items()
        if counts[state]
    )
    links = "".join(f'<a class="{states[page]}" href="#page-{page}">{page}</a>' for page in sorted(states))
    return f"<header><p>{labels.review}</p><h1>{escape(title)}</h1><div>{tally}</div><nav>{links}</nav></header>"


def result_pane(html: str, findings: list[Finding], pictures: Pictures, labels: Labels) -> str:
    rendered = pictures.embed(with_quotes_marked(html, findings)) or f'<p class="absent">{labels.empty}</p>'
    return f"<div><h3>{labels.result}</h3><article>{rendered}</article></div>"


def by_page(entries: list[OnPage]) -> dict[int, list[OnPage]]:
    grouped: dict[int, list[OnPage]] = defaultdict(list)
    for entry in entries:
        grouped[entry.page].append(entry)
    return grouped


def build_review(
    title: str,
    body: str,
    verdict: Verdict,
    pdf: pymupdf.Document | None,
    picture_bytes: PictureBytes,
    pending: Collection[int] = (),
) -> str:
    """Each page of `body` beside its image, failed pages first. `picture_bytes` gets a percent-decoded link.

    Markdown that has no page comments cannot be set beside its pages, and follows them whole.
    """
    tree = parse_markdown(body)
    labels = labels_of(title, tree)
    pages = split_pages(tree)
    if UNPAGED in pages and (pdf is None or len(pdf) == 1):
        pages = {1: pages[UNPAGED]}
    unpaged = pages.pop(UNPAGED, None)
    findings, left_out = by_page(verdict.findings), by_page(verdict.left_out)
    states = (
        dict.fromkeys(pages or range(1, len(pdf or ()) + 1), "passed")
        | dict.fromkeys(verdict.uncompared_pages, "uncompared")
        | dict.fromkeys(pending, "pending")
        | dict.fromkeys(findings, "failed")
    )

    images = None if pdf is None else PageImages(pdf, len(states))
    pictures = Pictures(picture_bytes, labels.no_picture)
    parts = [overview(title, states, labels)]
    for page, state in sorted(states.items(), key=lambda entry: (entry[1] != "failed", entry[0])):
        source = source_pane(page, images.render(page, state == "failed"), findings[page], labels) if images else ""
        result = result_pane(pages.get(page, ""), findings[page], pictures, labels) if unpaged is None else ""
        parts.append(
            f'<section id="page-{page}" class="{state}">'
            f'<h2>{labels.page.format(page)} <span class="state {state}">{labels.states[state]}</span></h2>'
            f'{finding_list(findings[page], labels)}<div class="panes">{source}{result}</div>'
            f"{left_out_list(left_out[page], labels)}</section>\n"
        )
    if unpaged is not None:
        parts.append(f'<section><div class="panes">{result_pane(unpaged, [], pictures, labels)}</div></section>')
    width = "wide" if images and unpaged is None else "narrow"
    return html_file(title, labels, f'<main class="{width}">{"".join(parts)}</main>')


def build_preview(title: str, body: str, picture_bytes: PictureBytes) -> str:
    """The rendered Markdown alone."""
    tree = parse_markdown(body)
    labels = labels_of(title, tree)
    rendered = Pictures(picture_bytes, labels.no_picture).embed(whole_document(tree))
    return html_file(title, labels, f'<main class="narrow preview"><article>{rendered}</article></main>')


def write_review(source: Source, markdown: Path, body: str, verdict: Verdict, pending: Collection[int]) -> Path:
    path = review_path(markdown)
    if path.exists() and not source.options.force and not is_sealed(path):
        raise ConversionError("output_exists", f"{path} is not our own unedited page.", USE_ANOTHER_FOLDER)
    pdf = source.pdf if isinstance(source, PdfSource) else None
    beat(pages=pdf.page_count if pdf else 0)
    page = build_review(source.path.name, body, verdict, pdf, picture_reader(markdown), pending)
    write_atomically(path, sealed(page.encode(errors="replace")))
    return path
