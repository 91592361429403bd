"""Decrypts a distribution (배포용) document, whose key is stored beside the text, and an HWPX with a password."""

from pdf_to_md.core.deflate import inflate
from pdf_to_md.hwp.allowance import damaged
from pdf_to_md.hwp.xml_parsing import Element, attribute, first, number

KEY_RECORD_BYTES = 256
RECORD_HEADER_BYTES = 4
BLOCK = 16


def decrypt_section(stream: bytes) -> bytes:
    start = RECORD_HEADER_BYTES + KEY_RECORD_BYTES
    if len(stream) < start:
        raise damaged("the key of its distribution copy is missing")
    return decrypt_aes(hidden_key(stream[RECORD_HEADER_BYTES:start]), stream[start:])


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


def decrypt_aes(key: bytes, data: bytes, chained_from: bytes | None = None) -> bytes:
    """In ECB mode, or in CBC mode from that vector."""
    from Cryptodome.Cipher import AES

    cipher = AES.new(key, AES.MODE_CBC, chained_from) if chained_from else AES.new(key, AES.MODE_ECB)
    return cipher.decrypt(data[: len(data) - len(data) % BLOCK])


def decrypt_hwpx_part(part: bytes, entry: Element, password: str, limit: int) -> bytes | None:
    """`entry` is the part's in the manifest, as in OpenDocument. None if the password is wrong."""
    import hashlib
    from base64 import b64decode

    derivation = first(entry, "key-derivation")
    salt, rounds = b64decode(attribute(derivation, "salt")), number(derivation, "iteration-count", 1)
    vector = b64decode(attribute(first(entry, "algorithm"), "initialisation-vector"))
    for digest in ("sha1", "sha256"):  # the manifest does not say which
        key = hashlib.pbkdf2_hmac(digest, hashlib.sha256(password.encode()).digest(), salt, rounds, 2 * BLOCK)
        if plain := inflate(decrypt_aes(key, part, vector), limit):
            return plain
    return None
