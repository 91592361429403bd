"""What the pages say of their document as a whole."""

from collections import Counter

from pdf_to_md.observe.signals import PageSignals

WIDE_SLIDE = 1.6
NARROW_SLIDE = 1.2
PORTRAIT = (0.6, 1.0)  # takes in Letter and Legal too


def aspect_name(width: float, height: float) -> str:
    ratio = width / height if height else 0.0
    if ratio > WIDE_SLIDE:
        return "16:9"
    if ratio > NARROW_SLIDE:
        return "4:3"
    return "A4" if PORTRAIT[0] <= ratio <= PORTRAIT[1] else "other"


def commonest(values: list[str], default: str) -> str:
    return Counter(values).most_common(1)[0][0] if values else default


def doc_meta(pages: list[PageSignals]) -> dict[str, str]:
    """Each value is that of most pages. A page whose language is not known has no say in the language."""
    return {
        "primary_language": commonest([page.language for page in pages if page.language != "unknown"], "unknown"),
        "primary_layout": commonest([page.layout for page in pages], "body"),
        "aspect_ratio": commonest([aspect_name(page.width, page.height) for page in pages], "other"),
    }
