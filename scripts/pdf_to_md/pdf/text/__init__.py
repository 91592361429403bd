"""The text layer: glyphs to spans, lines, paragraphs and whole prose."""
