"""Gives each cell of an HTML table its row and column, as its tags are read."""

import re
from dataclasses import dataclass, field
from functools import cache

SPAN = re.compile(r"""(row|col)span\s*=\s*["']?(\d{1,4})""", re.I)

Place = tuple[int, int, int, int, int]  # a table, a row and a column, and how many rows and columns the cell covers


@dataclass(slots=True)
class OpenTable:
    number: int
    row: int = -1
    column: int = 0
    place: Place | None = None
    covered: dict[int, int] = field(default_factory=dict)  # for each column, the first row that no span covers
    widths: list[tuple[int, int, int]] = field(default_factory=list)  # of each row, with its page and first unit
    row_start: int = 0

    def open_cell(self, attributes: str | None) -> Place:
        rows, columns = _spans(attributes) if attributes else (1, 1)
        row, column, covered = self.row, self.column, self.covered
        while column in covered and covered[column] > row:
            column += 1
        self.place = self.number, row, column, rows, columns
        if rows > 1:
            covered.update(dict.fromkeys(range(column, column + columns), row + rows))
        self.column = column + columns
        return self.place

    def close_row(self, page: int, units: int) -> None:
        if self.row >= len(self.widths):
            width = self.column
            for column, end in self.covered.items():
                width += end > self.row and column >= self.column
            self.widths.append((width, page, self.row_start))
        self.row_start, self.column, self.place = units, 0, None


@cache
def _spans(attributes: str) -> tuple[int, int]:
    spans = {axis.lower(): max(1, int(count)) for axis, count in SPAN.findall(attributes)}
    return spans.get("row", 1), spans.get("col", 1)
