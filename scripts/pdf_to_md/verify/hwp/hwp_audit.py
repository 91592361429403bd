"""Runs the gates that compare an output with the stored text of an HWP or HWPX file."""

from typing import TYPE_CHECKING

from pdf_to_md.verify.comparison import Comparison
from pdf_to_md.verify.findings import Findings
from pdf_to_md.verify.hwp.generated_numbers import GeneratedNumbers
from pdf_to_md.verify.hwp.hwp_alignment import compare_hwp
from pdf_to_md.verify.hwp.hwp_cells import check_cells
from pdf_to_md.verify.hwp.hwp_order import check_order
from pdf_to_md.verify.lint import check_length, check_line_lengths
from pdf_to_md.verify.markdown_units import Unit
from pdf_to_md.verify.text_gates import check_content, check_gaps
from pdf_to_md.verify.thresholds import LINT_LETTERS
from pdf_to_md.verify.verdict import Verdict

if TYPE_CHECKING:
    from pdf_to_md.hwp.raw_text import FlatText


def audit_hwp(units: list[Unit], source: "list[FlatText]", findings: Findings, verdict: Verdict) -> Comparison:
    comparison, origins = compare_hwp(units, source)
    generated = GeneratedNumbers(comparison, [origin.numbered for origin in origins])
    verdict.left_out += check_content(comparison, findings, generated.accepts, comparison.excuse)
    generated.check_series(findings)
    _check_unseen(comparison, origins, findings)
    check_gaps(comparison, findings)
    check_order(comparison, origins, findings)
    check_cells(comparison, origins, findings)
    check_line_lengths(comparison, findings, lambda links: _breaks_in([origins[link.piece] for link in links]))
    letters = comparison.source.starts[comparison.required]
    if letters >= LINT_LETTERS:
        check_length(1, len(comparison.output.all), letters, comparison.source.originals[0], findings)
    return comparison


def _breaks_in(paragraphs: "list[FlatText]") -> int:
    return len({id(paragraph) for paragraph in paragraphs if paragraph.role in ("body", "cell")}) - 1


def _check_unseen(comparison: Comparison, origins: "list[FlatText]", findings: Findings) -> None:
    source = comparison.source
    for piece in range(comparison.required, len(origins)):
        if origins[piece].role in ("comment", "deleted") and piece in comparison.alignment.shift:
            findings.count(comparison.pages[piece], "hidden_text", len(source.keys[piece]), source.originals[piece])
