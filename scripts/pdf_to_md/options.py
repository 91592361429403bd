"""What a user can ask of a conversion."""

from dataclasses import dataclass, field

from pdf_to_md.core.page_ranges import format_ranges, parse_ranges
from pdf_to_md.errors import ConversionError

BACKENDS = ("native", "kordoc", "opendataloader", "vision", "ocr")
ROUTINGS = ("auto", "classic")


@dataclass(frozen=True, slots=True)
class Options:
    pages: str = ""
    password: str = field(default="", repr=False)
    backend: str = ""
    routing: str = "auto"
    ocr: bool = False
    no_vision: bool = False
    keep_running_text: bool = False
    read_crops: bool = False
    review: bool = False
    force: bool = False
    ask_again: bool = False

    def __post_init__(self) -> None:
        if self.pages:
            parse_ranges(self.pages)
        for value, choices in ((self.backend or BACKENDS[0], BACKENDS), (self.routing, ROUTINGS)):
            if value not in choices:
                raise ConversionError("bad_usage", f"{value!r} is not a choice here.", f"Use {', '.join(choices)}.")

    def select(self, page_count: int) -> list[int]:
        """The pages to convert. A range may run past the end, as it may in a print dialog."""
        if not self.pages:
            return list(range(1, page_count + 1))
        if selected := [page for page in parse_ranges(self.pages) if page <= page_count]:
            return selected
        message = f"Pages {self.pages} were asked for, but the document has {page_count}."
        raise ConversionError("bad_pages", message, f"Choose pages from 1 to {page_count}.")

    def shaping(self) -> str:
        """The options that change the text, as the frontmatter records them. Empty for the defaults."""
        words = [
            self.pages and f"--pages {format_ranges(parse_ranges(self.pages))}",
            self.backend and f"--backend {self.backend}",
            self.routing != "auto" and f"--routing {self.routing}",
            self.ocr and "--ocr",
            self.keep_running_text and "--keep-running-text",
        ]
        return " ".join(word for word in words if word)
