"""ROUTE: a pure function from the observation to a plan."""

from collections.abc import Collection
from dataclasses import dataclass

from pdf_to_md.errors import ConversionError
from pdf_to_md.observe.signals import PageSignals
from pdf_to_md.options import Options

NOTHING = "none"
IMAGE_BACKENDS = ("vision", "ocr")
KORDOC_ONLY_TYPES = ("hwp3", "hwpml", "hwp5_password", "hwpx_password")

# For each kind of page: its backends under auto, the best on the corpus first; under classic; and the reason.
TABLES: dict[str, tuple[tuple[str, ...], str, str]] = {
    "hwp": (("native", "kordoc"), "kordoc", "HWP 5 or HWPX"),
    "kordoc_only": (("kordoc",), "kordoc", "HWP 3, HWPML or a password-protected HWP"),
    "blank": ((NOTHING,), NOTHING, "blank"),
    "scan": (("vision",), "vision", "scan"),
    "broken": (("vision",), "vision", "broken text layer"),
    "picture_slide": (("vision",), "vision", "slide whose content is in pictures"),
    "slide": (("native",), "vision", "slide with sound text"),
    "ko": (("native", "kordoc"), "kordoc", "Korean text"),
    "en": (("native", "opendataloader"), "opendataloader", "English text"),
    "other": (("native", "opendataloader"), "vision", "mixed or other language"),
}
NO_TEXT_TO_READ = ("scan", "broken")


@dataclass(slots=True)
class Choice:
    backend: str
    reason: str
    then: str = ""  # a free second try for pages that fail VERIFY


@dataclass(slots=True)
class Group:
    pages: list[int]
    backend: str
    reason: str


def page_kind(file_type: str, page: PageSignals) -> str:
    if file_type != "pdf":
        return "kordoc_only" if file_type in KORDOC_ONLY_TYPES else "hwp"
    if page.is_blank:
        return "blank"
    if not page.has_sound_text:
        return "scan" if page.is_scan else "broken"
    if page.layout == "slide":
        return "picture_slide" if page.in_pictures else "slide"
    return page.language if page.language in TABLES else "other"


def route(file_type: str, page: PageSignals, options: Options, missing: Collection[str] = ()) -> Choice:
    """`missing` names the outside backends that turned out not to be installed."""
    kind = page_kind(file_type, page)
    auto, classic, reason = TABLES[kind]
    choice = Choice(classic, reason) if options.routing == "classic" else Choice(auto[0], reason, "".join(auto[1:]))
    if options.backend and kind != "blank":
        if file_type != "pdf" and options.backend not in auto:
            message = f"The {options.backend} backend cannot read this file: it is {reason}."
            raise ConversionError("bad_backend", message, f"Leave --backend out, or use {' or '.join(auto)}.")
        if kind not in NO_TEXT_TO_READ or options.backend in IMAGE_BACKENDS:
            return Choice(options.backend, "chosen with --backend")
    if choice.backend in missing and file_type == "pdf":
        choice = Choice("vision", f"{reason}; {choice.backend} is not installed")
    if choice.backend == "vision" and options.ocr:
        choice.backend = "ocr"
    return choice


def plan(choices: dict[int, Choice]) -> list[Group]:
    groups: list[Group] = []
    for page, choice in choices.items():
        if groups and groups[-1].backend == choice.backend and groups[-1].pages[-1] == page - 1:
            groups[-1].pages.append(page)
            if choice.reason not in groups[-1].reason:
                groups[-1].reason += f", {choice.reason}"
        else:
            groups.append(Group([page], choice.backend, choice.reason))
    return groups
