"""Recognises a file's bytes after a move or a rename. Catalogs store the results, so no recipe may change."""

import hashlib
import os
from pathlib import Path
from typing import NamedTuple

import xxhash

_PIECE = 16_384
_UNCOMPRESSED = (b".tif", b".tiff", b".bmp")


class Stamp(NamedTuple):
    """What the file system says of a file, which changes when the file is written."""

    size: int
    mtime_ns: int
    ctime_ns: int | None  # Programs can put back the other two, but not this. None if it was not recorded.

    @classmethod
    def of(cls, status: os.stat_result) -> "Stamp":
        return cls(status.st_size, status.st_mtime_ns, status.st_ctime_ns)

    def describes(self, now: "Stamp") -> bool:
        return self[:2] == now[:2] and self.ctime_ns in (None, now.ctime_ns)


def inode_of(status: os.stat_result) -> int:
    """The file's number on its drive, cut to what SQLite can hold. 0 where files have none."""
    return status.st_ino % 2**63


def fingerprint(path: Path) -> bytes:
    """16 bytes from the size, the start, the middle and the end. It is quick, and proves little."""
    with path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        sampled = hashlib.blake2b(size.to_bytes(8, "little"), digest_size=16)
        if size <= 3 * _PIECE:
            sampled.update(file.read())
        else:
            for start in (0, (size - _PIECE) // 2, size - _PIECE):
                file.seek(start)
                sampled.update(file.read(_PIECE))
    return sampled.digest()


def is_told_by_fingerprint(name: bytes) -> bool:
    """Uncompressed pictures can differ only where a fingerprint does not look, as scans with margins do."""
    return not name.lower().endswith(_UNCOMPRESSED)


def digest(path: Path) -> bytes:
    """16 bytes from the whole file."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, xxhash.xxh3_128).digest()  # type: ignore[arg-type, unused-ignore]
