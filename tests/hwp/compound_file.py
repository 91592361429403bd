"""Writes the compound file that wraps an HWP 5 document, which olefile can only read."""

from struct import pack

SECTOR, MINI_SECTOR, MINI_CUTOFF = 512, 64, 4096
END, NONE, FAT_SECTOR = 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD
STORAGE, STREAM, ROOT = 1, 2, 5


class Sectors:
    def __init__(self, size):
        self.size, self.data, self.links = size, b"", []

    def add(self, data):
        start, count = len(self.links), -(-len(data) // self.size)
        self.data += data.ljust(count * self.size, b"\0")
        self.links += [*range(start + 1, start + count), END][:count]
        return start if count else END

    def table(self):
        return pack(f"<{len(self.links)}I", *self.links) + b"\xff" * (-4 * len(self.links) % SECTOR)


def compound_file(streams):
    """`streams` maps paths such as "BodyText/Section0" to their bytes."""
    big, small = Sectors(SECTOR), Sectors(MINI_SECTOR)
    entries = {"": [ROOT, END, 0]}
    for path, data in streams.items():
        entries.setdefault(path.rpartition("/")[0], [STORAGE, 0, 0])
        entries[path] = [STREAM, (small if len(data) < MINI_CUTOFF else big).add(data), len(data)]
    entries[""][1:] = big.add(small.data), len(small.data)
    paths, directory = list(entries), b""

    def first_in(folder, after):
        return next((i for i, path in enumerate(paths) if i > after and path.rpartition("/")[0] == folder), NONE)

    for index, (path, (kind, start, size)) in enumerate(entries.items()):
        folder, _, name = (path or "Root Entry").rpartition("/")
        sibling, child = first_in(folder, index) if path else NONE, first_in(path, 0)
        encoded = name.encode("utf-16-le")
        directory += pack("<64sHBBIII36xIQ", encoded, len(encoded) + 2, kind, 1, NONE, sibling, child, start, size)
    directory_start, mini_table_start = big.add(directory), big.add(small.table())
    fat = range(len(big.links), len(big.links) + len(big.links) // (SECTOR // 4 - 1) + 1)
    big.links += [FAT_SECTOR] * len(fat)
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + pack("<16x5H10x", 0x3E, 3, 0xFFFE, 9, 6)
    header += pack(
        "<II4xIIIII", len(fat), directory_start, MINI_CUTOFF, mini_table_start, len(small.table()) // SECTOR, END, 0
    )
    return (header + pack(f"<{len(fat)}I", *fat)).ljust(SECTOR, b"\xff") + big.data + big.table()
