"""Recognises a file after a move or a rename without reading all of it."""

import hashlib
import os
from pathlib import Path

_PIECE = 16_384


def fingerprint(path: Path) -> bytes:
    """16 bytes from the size, the start, the middle and the end. Raises OSError.

    Catalogs store the result, so the recipe must not change. Equal fingerprints do not prove equal files.
    """
    with path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        digest = hashlib.blake2b(size.to_bytes(8, "little"), digest_size=16)
        if size <= 3 * _PIECE:
            digest.update(file.read())
        else:
            for start in (0, (size - _PIECE) // 2, size - _PIECE):
                file.seek(start)
                digest.update(file.read(_PIECE))
    return digest.digest()
