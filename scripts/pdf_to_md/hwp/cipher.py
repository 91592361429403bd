"""Opens the sections of a distribution (배포용) document, whose key is stored beside the text."""

from functools import cache
from typing import NamedTuple

from pdf_to_md.hwp.limits import damaged

KEY_RECORD_BYTES = 256
RECORD_HEADER_BYTES = 4
BLOCK = 16
ROUNDS = 10


def decrypt_section(stream: bytes) -> bytes:
    start = RECORD_HEADER_BYTES + KEY_RECORD_BYTES
    if len(stream) < start:
        raise damaged("the key of its distribution copy is missing")
    return decrypt_aes_ecb(hidden_key(stream[RECORD_HEADER_BYTES:start]), stream[start:])


def hidden_key(record: bytes) -> bytes:
    """The record is masked with runs of bytes from Visual C's rand(), seeded with its first four bytes."""
    state = int.from_bytes(record[:4], "little")
    offset = 4 + (state & 0x0F)
    mask = b""
    while len(mask) < offset + BLOCK:
        draws = []
        for _ in range(2):
            state = (state * 214013 + 2531011) & 0xFFFFFFFF
            draws.append(state >> 16)
        mask += bytes([draws[0] & 0xFF]) * ((draws[1] & 0x0F) + 1)
    return bytes(record[i] ^ mask[i] for i in range(offset, offset + BLOCK))


class Tables(NamedTuple):
    substitute: bytes
    restore: bytes
    unmix: tuple[bytes, ...]  # the products with each factor of InvMixColumns


@cache
def tables() -> Tables:
    """The tables of FIPS 197, from the powers of 3 in its field."""
    powers = [1]
    for _ in range(254):
        last = powers[-1]
        powers.append(last ^ (last << 1) ^ (0x11B if last & 0x80 else 0))
    logs = {power: exponent for exponent, power in enumerate(powers)}
    substitute = bytearray()
    for byte in range(256):
        inverse = powers[-logs[byte] % 255] if byte else 0
        spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4
        substitute.append((spread ^ spread >> 8) & 0xFF ^ 0x63)
    unmix = tuple(
        bytes([0, *(powers[(logs[byte] + logs[factor]) % 255] for byte in range(1, 256))]) for factor in (14, 11, 13, 9)
    )
    return Tables(bytes(substitute), bytes(map(substitute.index, range(256))), unmix)


@cache
def xor_table(key_byte: int) -> bytes:
    return bytes([byte ^ key_byte for byte in range(256)])


def round_keys(key: bytes) -> list[bytes]:
    words, constant = bytearray(key), 1
    while len(words) < BLOCK * (ROUNDS + 1):
        word = words[-4:]
        if len(words) % BLOCK == 0:
            word = (word[1:] + word[:1]).translate(tables().substitute)
            word[0] ^= constant
            constant = constant << 1 ^ (0x11B if constant & 0x80 else 0)
        words += bytes(a ^ b for a, b in zip(word, words[-BLOCK:], strict=False))
    return [bytes(words[start : start + BLOCK]) for start in range(0, len(words), BLOCK)]


def decrypt_aes_ecb(key: bytes, data: bytes) -> bytes:
    """AES-128, which the standard library lacks.

    All blocks go through each round together: lane `i` holds byte `i` of every block, so a table look-up is one
    `translate` and an XOR is one operation on long integers.
    """
    count = len(data) // BLOCK
    restore, unmix = tables().restore, tables().unmix
    *keys, last_key = round_keys(key)
    lanes = [data[i : count * BLOCK : BLOCK].translate(xor_table(last_key[i])) for i in range(BLOCK)]
    for number in reversed(range(ROUNDS)):
        lanes = [
            lanes[(i - 4 * (i % 4)) % BLOCK].translate(restore.translate(xor_table(keys[number][i])))
            for i in range(BLOCK)
        ]
        if number:
            mixed = [0] * BLOCK
            for i in range(BLOCK):
                for step, products in enumerate(unmix):
                    mixed[i] ^= int.from_bytes(lanes[i - i % 4 + (i + step) % 4].translate(products))
            lanes = [lane.to_bytes(count) for lane in mixed]
    plain = bytearray(count * BLOCK)
    for i, lane in enumerate(lanes):
        plain[i::BLOCK] = lane
    return bytes(plain)
