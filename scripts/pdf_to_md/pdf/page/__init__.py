"""One parse of a page: from MuPDF's trace to the spans, words and graphics that a reader sees."""
