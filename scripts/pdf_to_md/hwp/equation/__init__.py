"""Hancom's equation script, as LaTeX."""
