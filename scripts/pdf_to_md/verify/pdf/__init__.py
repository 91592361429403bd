"""The gates for a PDF."""
