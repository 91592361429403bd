"""The only folder that makes PyMuPDF's low-level and private calls."""
