"""What Pillow does not report about the box structure of HEIF and AVIF files."""

import os
import struct
from typing import BinaryIO

from ssrdesk.photos.colour_codes import ColourCodes

_HEADER_BYTES = 16_384
_MOST_BOXES = 64


def is_cut_short(file: BinaryIO) -> bool:
    """Whether the picture data runs past the end of the file. libheif fills the gap without a word."""
    file_size = file.seek(0, os.SEEK_END)
    position = 0
    for _ in range(_MOST_BOXES):
        file.seek(position)
        size, kind, large_size = struct.unpack(">I4sQ", file.read(16).ljust(16, b"\0"))
        position += large_size if size == 1 else size
        if size == 0 or position >= file_size:
            return bool(kind == b"mdat" and position > file_size)
    return False


def first_colour_codes(file: BinaryIO) -> ColourCodes | None:
    file.seek(0)
    codes = file.read(_HEADER_BYTES).partition(b"colrnclx")[2][:4]
    return ColourCodes(*struct.unpack(">HH", codes)) if len(codes) == 4 else None
