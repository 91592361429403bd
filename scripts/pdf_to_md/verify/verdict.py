"""What VERIFY answers."""

from dataclasses import dataclass, field

from pdf_to_md.core.document import Notice
from pdf_to_md.core.geometry import Box


@dataclass(slots=True)
class Finding:
    """One failed gate on one page."""

    page: int
    signal: str
    value: float
    cutoff: float
    damage: str  # what it means for the user, in a few words
    quote: str  # the words concerned
    boxes: list[Box] = field(default_factory=list)  # where they stand on a PDF page


@dataclass(slots=True)
class Verdict:
    findings: list[Finding] = field(default_factory=list)
    uncompared_pages: list[int] = field(default_factory=list)  # they had no sound text to compare with
    left_out: list[Notice] = field(default_factory=list)  # source text that is absent for a good reason

    @property
    def failed_pages(self) -> list[int]:
        return sorted({finding.page for finding in self.findings})

    @property
    def failed_signals(self) -> list[str]:
        return list(dict.fromkeys(finding.signal for finding in self.findings))

    def of_pages(self, pages: set[int]) -> "Verdict":
        return Verdict(
            [finding for finding in self.findings if finding.page in pages],
            [page for page in self.uncompared_pages if page in pages],
            [notice for notice in self.left_out if notice.page in pages],
        )
