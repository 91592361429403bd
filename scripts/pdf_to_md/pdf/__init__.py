"""The native PDF reader: glyphs, lines, tables, reading order, blocks."""
