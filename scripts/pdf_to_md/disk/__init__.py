"""Paths, atomic writes and locks."""
