"""The one way from a file to upright sRGB pixels, for preview, viewer and export."""

import io
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from PIL import Image

from ssrdesk.photos.bitmap import read_bitmap, read_header
from ssrdesk.photos.embedded import Embedded
from ssrdesk.photos.metadata import Metadata, read_metadata
from ssrdesk.photos.picture import Picture
from ssrdesk.photos.raw import read_raw
from ssrdesk.photos.raw_tags import read_raw_tags
from ssrdesk.photos.sizes import Fit
from ssrdesk.photos.suffixes import RAW_SUFFIXES
from ssrdesk.photos.unreadable import UnreadablePhoto, failures_explained

__all__ = [
    "PREVIEW_SIDE",
    "Preview",
    "UnreadablePhoto",
    "decode",
    "make_preview",
    "open_preview",
    "read_tags",
    "turn",
    "turn_preview",
]

PREVIEW_SIDE = 256
_PREVIEW_FIT = Fit(short_side=PREVIEW_SIDE, long_side=1024, thumbnail_side=240)
_PREVIEW_QUALITY = 80


@dataclass(frozen=True)
class Preview:
    jpeg: bytes
    width: int  # Of the original, upright.
    height: int
    metadata: Metadata
    damage: str | None  # Why only part of the picture is there.
    picture: Image.Image | None = None  # Larger, if that was asked for.


def decode(path: Path, short_side: int | None = None) -> Image.Image:
    """An upright 8-bit sRGB image without metadata, reduced to `short_side` but never enlarged."""
    with failures_explained(), path.open("rb") as file:
        return _read(file, path, Fit(short_side)).image


def make_preview(path: Path, picture_side: int | None = None) -> Preview:
    """Everything that indexing needs from the original, with the picture at `picture_side` too if that is
    given. Safe to call from several threads."""
    fit = Fit(max(picture_side, PREVIEW_SIDE)) if picture_side else _PREVIEW_FIT
    with failures_explained(), path.open("rb") as file:
        picture = _read(file, path, fit)
        metadata = read_metadata(path, picture.embedded, os.fstat(file.fileno()).st_mtime)
    image = picture.image
    small = (
        image.resize(_PREVIEW_FIT.size_for(image.size), Image.Resampling.HAMMING) if picture_side else image
    )
    return Preview(
        _encode(small), *picture.full_size, metadata, picture.damage, image if picture_side else None
    )


def read_tags(path: Path) -> Embedded | None:
    """The file's metadata as it is now, even if its pixels cannot be decoded. None if not even that can."""
    with suppress(UnreadablePhoto), failures_explained(), path.open("rb") as file:
        if path.suffix.lower() in RAW_SUFFIXES and (tags := read_raw_tags(file)):
            return tags
        with suppress(UnreadablePhoto), failures_explained():
            return _read(file, path, _PREVIEW_FIT).embedded
        return read_header(file)
    return None


def turn(image: Image.Image, degrees: int) -> Image.Image:
    """Clockwise, by a multiple of 90."""
    return image.rotate(-degrees, expand=True) if degrees % 360 else image


def turn_preview(jpeg: bytes, degrees: int) -> bytes:
    return _encode(turn(open_preview(jpeg), degrees)) if degrees % 360 else jpeg


def open_preview(jpeg: bytes, grey_within: int | None = None) -> Image.Image:
    """With `grey_within`, it is grey and may be reduced towards that many pixels a side, which is quicker."""
    with failures_explained():
        image = Image.open(io.BytesIO(jpeg), formats=["JPEG"])
        if grey_within:
            image.draft("L", (grey_within, grey_within))
        image.load()
    return image


def _encode(preview: Image.Image) -> bytes:
    jpeg = io.BytesIO()
    preview.save(jpeg, "JPEG", quality=_PREVIEW_QUALITY)
    return jpeg.getvalue()


def _read(file: BinaryIO, path: Path, fit: Fit) -> Picture:
    if not file.read(1):
        raise UnreadablePhoto("the file is empty")
    # Most RAW files pass for TIFF files and some TIFF files for RAW, so here the name must decide.
    if path.suffix.lower() in RAW_SUFFIXES and (picture := read_raw(file, fit)):
        return picture
    return read_bitmap(file, fit)
