"""The files that a conversion leaves."""
