"""The one setting that users may tune: how much text to expect of a page that has none to compare with."""

from pathlib import Path

from pdf_to_md.errors import ConversionError
from pdf_to_md.observe.meta import doc_meta
from pdf_to_md.observe.signals import PageSignals

THRESHOLDS_FILE = Path(__file__).parents[3] / "samples" / "thresholds.yaml"
DEFAULT_BASELINE = 300  # characters; it also serves a wheel, which has no samples


def baseline_characters(pages: list[PageSignals]) -> int:
    unreadable = [page for page in pages if not page.has_sound_text]
    if not unreadable or not THRESHOLDS_FILE.is_file():
        return DEFAULT_BASELINE
    import yaml

    try:
        baselines = yaml.safe_load(THRESHOLDS_FILE.read_bytes())["baseline_per_layout"]
        return int(baselines.get(doc_meta(unreadable)["primary_layout"], DEFAULT_BASELINE))
    except (yaml.YAMLError, AttributeError, KeyError, TypeError, ValueError) as error:
        fix = f"Write it as: baseline_per_layout: {{body: {DEFAULT_BASELINE}, slide: {DEFAULT_BASELINE}}}"
        raise ConversionError("bad_thresholds", f"{THRESHOLDS_FILE} cannot be used: {error}", fix) from error
