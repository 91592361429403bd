"""The parser rules for Markdown that others wrote, where CommonMark's would lose or change the document's text."""
