"""Arguments in, JSON or a summary out."""
