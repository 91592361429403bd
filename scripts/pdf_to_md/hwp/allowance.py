"""How much a file may ask of the machine, and the errors that refuse one."""

from pdf_to_md.errors import ConversionError

MEGABYTE = 1 << 20
MAX_TEXT_BYTES = 128 * MEGABYTE  # all sections together; a table of 50,000 cells takes 6 MB
MAX_PICTURE_BYTES = 256 * MEGABYTE  # one part; an A4 bitmap at 600 dpi takes 100 MB
MAX_UNPACKED_BYTES = 2048 * MEGABYTE  # the whole file; pictures are unpacked one at a time
MAX_RECORDS = 4_000_000  # of one section; a record may be only four bytes, and costs a hundred in memory
MAX_NESTING = 32  # tables, boxes and groups inside one another; real forms reach three
MAX_TABLE_SLOTS = 2_000_000  # rows times columns; a city's whole table of duties has 53,000
FREE_SLOTS = 10_000  # beyond these, a grid must be paid for in cells, since one merged cell can claim billions
MAX_SLOTS_PER_CELL = 100


def damaged(detail: str) -> ConversionError:
    return ConversionError(
        "damaged",
        f"The file is damaged: {detail}.",
        "Get a fresh copy, or open it in Hancom Office and save it again.",
    )


def unsupported_encryption(scheme: str) -> ConversionError:
    return ConversionError(
        "unsupported_encryption",
        f"The file is encrypted {scheme}, which only Hancom Office opens.",
        "Open it in Hancom Office, and save a copy without the protection or as PDF.",
    )


def too_large(detail: str) -> ConversionError:
    return ConversionError(
        "too_large",
        f"The file is past a safety limit: {detail}.",
        "Split the document in Hancom Office, or save it as PDF and convert that.",
    )


def too_deep() -> ConversionError:
    return too_large(f"its tables or shapes are nested more than {MAX_NESTING} deep")


def check_table_size(rows: int, columns: int, cells: int) -> None:
    if rows * columns > min(MAX_TABLE_SLOTS, FREE_SLOTS + MAX_SLOTS_PER_CELL * cells):
        raise too_large(f"a table has {rows:,} rows and {columns:,} columns")


class Allowance:
    """What is left of the bytes that a file may unpack to."""

    def __init__(self) -> None:
        self.text = MAX_TEXT_BYTES
        self.total = MAX_UNPACKED_BYTES

    def limit(self, is_text: bool) -> int:
        return min(self.text if is_text else MAX_PICTURE_BYTES, self.total)

    def spend(self, size: int, is_text: bool) -> None:
        if size > self.limit(is_text):
            raise too_large(f"a part of it unpacks to more than {self.limit(is_text) // MEGABYTE} MB")
        self.total -= size
        self.text -= size if is_text else 0
