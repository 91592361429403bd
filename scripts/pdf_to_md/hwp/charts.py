"""The data behind a chart, as rows of text. The first row names the series."""

from struct import error as StructError
from struct import unpack_from
from typing import NamedTuple

from pdf_to_md.hwp.allowance import check_table_size
from pdf_to_md.hwp.hwp5_records import decode
from pdf_to_md.hwp.xml_parsing import Element, children, first, number, parse_xml, text_of

GRID_CLASS = b"VtDataGrid\0"
FIRST_OBJECT_AT = 36
NO_OBJECT = -1


class Chart(NamedTuple):
    title: str
    rows: list[list[str]]


def read_ooxml_chart(data: bytes) -> Chart | None:
    """The chart of Hangul 2018 and later, which is Office Open XML."""
    root = parse_xml(data, "a chart")
    columns = [children(series) for series in root.iter("{*}ser")]
    values = [points(column.get("val", column.get("yVal"))) for column in columns]
    labels = [points(column.get("cat", column.get("xVal"))) for column in columns]
    indices = sorted({index for column in values for index in column})
    if not indices:
        return None
    # Scatter series each have their own x values, which then need a column each.
    shared = all(column in ({}, labels[0]) for column in labels)
    grid = [("", labels[0])] if shared else []
    for column, own_labels, own_values in zip(columns, labels, values, strict=True):
        name = " ".join(map(text_of, column["tx"].iter("{*}v"))) if "tx" in column else ""
        grid += [(name, own_values)] if shared else [("", own_labels), (name, own_values)]
    check_table_size(len(indices), len(grid), sum(map(len, values)))
    chart = first(root, "chart")
    title = None if chart is None else children(chart).get("title")
    return Chart(
        "" if title is None else "".join(map(text_of, title.iter("{*}t", "{*}v"))),
        [[name for name, _ in grid], *([column.get(index, "") for _, column in grid] for index in indices)],
    )


def points(holder: "Element | None") -> dict[int, str]:
    """Categories on several levels give one index several labels."""
    found: dict[int, str] = {}
    for point in () if holder is None else holder.iter("{*}pt"):
        index = number(point, "idx")
        found[index] = f"{text_of(point).strip()} {found.get(index, '')}".strip()
    return found


def read_legacy_chart(data: bytes) -> Chart | None:
    """The chart of earlier versions: a stream of objects that opens with its grid of data."""
    if GRID_CLASS not in data[:128]:
        return None
    stream = ObjectStream(data)
    try:
        for _ in ("VtChart", "VtDataGrid"):
            stream.read("<i")
            stream.class_name()
        for base in ("VtMatrix", "VtCollection", "VtObject"):
            if stream.class_name() != base:
                return None
            stream.at += 2 * (base == "VtCollection")
        rows, columns = stream.read("<H"), stream.read("<H")
        check_table_size(rows, columns, len(data) // 4)
        return Chart("", [[stream.value() for _ in range(columns)] for _ in range(rows)]) if rows * columns else None
    except (StructError, ValueError):
        return None


class ObjectStream:
    """An object, and a class, is written out at its first use and is only a number after that."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = FIRST_OBJECT_AT
        self.classes: dict[int, str] = {}
        self.objects = {NO_OBJECT: ""}

    def take(self, size: int) -> bytes:
        self.at += size
        return self.data[self.at - size : self.at]

    def read(self, layout: str) -> int:
        return int(unpack_from(layout, self.take(4 if layout == "<i" else 2))[0])

    def class_name(self) -> str:
        key = self.read("<i")
        if key not in self.classes:
            self.classes[key] = self.take(self.read("<H")).rstrip(b"\0").decode("ascii")
            self.read("<H")  # its version
        return self.classes[key]

    def value(self) -> str:
        key = self.read("<i")
        if key in self.objects:
            return self.objects[key]
        kind = self.class_name()
        if kind == "VtString":  # in the Korean code page, then perhaps again in UTF-16
            narrow, _, wide = self.take(self.read("<H") + 1)[:-1].partition(b"\0\0")
            text = decode(wide).strip("\0") or narrow.decode("cp949", "replace").strip("\0")
        elif kind == "VtDouble":
            text = f"{unpack_from('<d', self.take(10))[0]:.15g}"
        elif kind == "VtInteger":
            text = str(self.read("<i"))
        else:
            raise ValueError(f"unknown kind of value {kind}")
        for _ in ("VtValue", "VtObject"):
            self.class_name()
        self.objects[key] = text
        return text
