"""Where things stand on a PDF page: figures, formulas, notes, margins and the order to read them in."""
