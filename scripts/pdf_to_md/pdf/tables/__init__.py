"""Tables of a PDF: found page by page, then joined across pages."""
