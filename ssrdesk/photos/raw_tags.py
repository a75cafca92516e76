"""Finds the EXIF of a RAW file. LibRaw would unpack the whole sensor to give only a part of it."""

import io
from contextlib import suppress
from typing import BinaryIO

from PIL import Image

from ssrdesk.photos.embedded import Embedded, from_exif

_HEAD_BYTES = 1 << 20
# Olympus and Panasonic use TIFF's structure under signatures of their own.
_TIFF_SIGNATURES = {b"IIRO": b"II*\0", b"IIRS": b"II*\0", b"IIU\0": b"II*\0", b"MMOR": b"MM\0*"}
_CR3_BRAND = b"ftypcrx "


def read_raw_tags(file: BinaryIO) -> Embedded | None:
    """None for other containers, such as RAF, whose preview carries the EXIF."""
    file.seek(0)
    head = file.read(_HEAD_BYTES)
    file.seek(0)
    with suppress(Exception):  # Pillow raises many types on odd EXIF.
        if head[4:12] == _CR3_BRAND:
            main, exif, gps = (_cr3_tags(head, box) for box in (b"CMT1", b"CMT2", b"CMT4"))
            return Embedded(main=main, exif=exif, gps=gps)
        if signature := _TIFF_SIGNATURES.get(head[:4]):
            return from_exif(_tiff_tags(io.BytesIO(signature + head[4:])))
        return from_exif(_tiff_tags(file))
    return None


def _cr3_tags(head: bytes, box: bytes) -> dict[int, object]:
    content = head.partition(box)[2]
    return dict(_tiff_tags(io.BytesIO(content))) if content else {}


def _tiff_tags(file: BinaryIO) -> Image.Exif:
    tags = Image.Exif()
    tags.load_from_fp(file)
    return tags
