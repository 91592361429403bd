"""Convert PDF, HWP and HWPX files to verified Markdown."""

from typing import TYPE_CHECKING

from pdf_to_md.errors import ConversionError

if TYPE_CHECKING:
    from pdf_to_md.api import convert
    from pdf_to_md.run.outcomes import Result

__all__ = ["ConversionError", "Result", "convert"]
__version__ = "1.1.0"


def __getattr__(name: str) -> object:
    """Every process imports this package, and only a caller of `convert` should pay for what it needs."""
    if name not in __all__:
        raise AttributeError(name)
    from pdf_to_md import api

    return getattr(api, name)
