"""Words to lines, rows and paragraphs."""
