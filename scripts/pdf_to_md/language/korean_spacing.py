"""Whether a space belongs between two pieces of Korean text, judged by their letters alone.

The table holds the weights of a logistic regression, one signed byte for each hashed feature. It has learnt the
particles, the endings and the common words; tests/benchmarks/fit_korean_wraps.py makes it.
"""

import string
import zlib
from array import array
from functools import cache, lru_cache
from itertools import count
from pathlib import Path

TABLE = Path(__file__).with_name("korean_wraps.bin")
SLOTS = 1 << 19
UNIT = 0.1  # log odds for each step of a weight
REACH = 6  # letters on either side that count
CLASSES = str.maketrans(
    string.digits + string.ascii_letters + "\n\xa0ㆍ․‧･∙｢｣", "0" * 10 + "a" * 26 + "A" * 26 + "  ·····「」"
)


def space_odds(before: str, after: str) -> float:
    """The log odds of a space between the two."""
    return _odds(before[-REACH:], after[:REACH])


@lru_cache(maxsize=4096)  # a wrap is judged for its paragraph and again for its space, and tables repeat theirs
def _odds(before: str, after: str) -> float:
    return UNIT * sum(map(_weights().__getitem__, features(before, after)))


def features(before: str, after: str) -> list[int]:
    left = before[-REACH:].translate(CLASSES).rjust(REACH)
    right = after[:REACH].translate(CLASSES).ljust(REACH)
    head, tail = left.rpartition(" ")[2], right.partition(" ")[0]
    last, first = left[-1], right[0]
    # A final consonant chooses the particle (을 or 를), and ends the forms that stand before a noun (ㄴ, ㄹ).
    final = str((ord(last) - ord("가")) % 28) if "가" <= last <= "힣" else last
    texts = (
        last,
        first,
        left[-2:],
        last + first,
        right[:2],
        left[-3:],
        left[-2:] + first,
        last + right[:2],
        right[:3],
        left[-2:] + right[:2],
        left[-4:],
        head,
        tail,
        f"{len(head)} {len(tail)}",
        f"{len(head)}{last}",
        f"{len(tail)}{first}",
        f"{len(head)}{right[:2]}",
        f"{len(tail)}{left[-2:]}",
        final + right[:2],
        f"{len(head)}{tail[-1:]}{len(tail)}",
    )
    return [code % SLOTS for code in map(zlib.crc32, map(str.encode, texts), count(0, 7919))]


@cache
def _weights() -> "array[int]":
    return array("b", zlib.decompress(TABLE.read_bytes()))
