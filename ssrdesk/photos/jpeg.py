"""JPEG's short cuts and its commonest damage."""

import io
import os
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from PIL.ExifTags import IFD, Base
from PIL.JpegImagePlugin import JpegImageFile
from PIL.MpoImagePlugin import MpoImageFile

from ssrdesk.photos.sizes import Size

_END_MARKER = b"\xff\xd9"
_SAMSUNG_TRAILER_END = b"SEFT"
_EXIF_PREFIX = b"Exif\0\0"
_MP_ENTRIES = 0xB002
_ASPECT_TOLERANCE = 0.01


def load_to_the_end(image: JpegImageFile) -> bool:
    """Decodes what is there, and returns whether the file was whole.

    Given an end marker, libjpeg finishes a short file, progressive ones too. Pillow supplies one only
    under LOAD_TRUNCATED_IMAGES, which is global and hides that it happened.
    """
    file = image.fp
    assert file is not None
    spare_markers = [_END_MARKER]

    def read(read_bytes: int) -> bytes:
        return file.read(read_bytes) or (spare_markers.pop() if spare_markers else b"")

    image.load_read = read  # type: ignore[method-assign]
    image.load()
    return bool(spare_markers)


def camera_thumbnail(image: JpegImageFile, file: BinaryIO, least: Size) -> JpegImageFile | None:
    """A decoded copy of at least this size that the camera stored in the file."""
    # Editors write these segments, and may keep a thumbnail of the picture as it was.
    if "jfif" in image.info or "adobe" in image.info:
        return None
    with suppress(Exception):  # The picture itself may still be sound.
        for thumbnail in _thumbnails(image, file):
            stretch = thumbnail.width * image.height / (thumbnail.height * image.width)
            fits = least[0] <= thumbnail.width < image.width and abs(stretch - 1) <= _ASPECT_TOLERANCE
            if fits and _ends_properly(file):
                thumbnail.draft(None, least)
                thumbnail.load()
                return thumbnail
    return None


def _thumbnails(image: JpegImageFile, file: BinaryIO) -> Iterator[JpegImageFile]:
    tags = image.getexif().get_ifd(IFD.IFD1)
    if start := tags.get(Base.JpegIFOffset):
        data = image.info["exif"].removeprefix(_EXIF_PREFIX)[start : start + tags[Base.JpegIFByteCount]]
        yield JpegImageFile(io.BytesIO(data))
    if isinstance(image, MpoImageFile) and image.mpinfo:
        for frame, entry in enumerate(image.mpinfo[_MP_ENTRIES]):
            if entry["Attribute"]["MPType"].startswith("Large Thumbnail"):
                file.seek(0)
                thumbnail = MpoImageFile(file)
                thumbnail.seek(frame)
                yield thumbnail


def _ends_properly(file: BinaryIO) -> bool:
    """Or a whole thumbnail would hide that the file is cut short."""
    file.seek(-len(_SAMSUNG_TRAILER_END), os.SEEK_END)
    return file.read().endswith((_END_MARKER, _SAMSUNG_TRAILER_END))
