"""Reads camera RAW files, from their embedded preview where it is large enough."""

from __future__ import annotations

import io
from contextlib import suppress
from typing import TYPE_CHECKING, BinaryIO

from PIL import Image

from ssrdesk.photos.budget import DECODING_MEMORY
from ssrdesk.photos.embedded import Embedded, read_embedded
from ssrdesk.photos.picture import Picture, finish, upright_size
from ssrdesk.photos.raw_tags import read_raw_tags
from ssrdesk.photos.sizes import Fit, Size, refuse_if_too_large
from ssrdesk.photos.unreadable import UnreadablePhoto

if TYPE_CHECKING:
    from rawpy import RawPy

_TIFF_BYTE_ORDERS = (b"II", b"MM")
_ORIENTATION_BY_FLIP = {1: 2, 2: 4, 3: 3, 4: 5, 5: 8, 6: 6, 7: 7}
_NEARLY_FULL = 0.95  # A full-size preview lacks only the sensor's margins.
_PREVIEW_BYTES_A_PIXEL = 8
_DEVELOPING_BYTES_A_PIXEL = 20


def read_raw(file: BinaryIO, fit: Fit) -> Picture | None:
    """None if the file is something else under a RAW name."""
    import rawpy

    file.seek(0)
    try:
        raw = rawpy.imread(file)
    except rawpy.LibRawError as error:
        file.seek(0)
        if file.read(2) in _TIFF_BYTE_ORDERS:  # Pillow would pass its tiny thumbnail off as the photo.
            raise UnreadablePhoto("a damaged RAW file, or one from an unsupported camera") from error
        return None
    with raw:
        full_size = (raw.sizes.width, raw.sizes.height)
        orientation = _ORIENTATION_BY_FLIP.get(raw.sizes.flip)
        refuse_if_too_large(full_size)
        preview = _embedded_preview(raw)
        embedded = read_raw_tags(file) or (read_embedded(preview) if preview else Embedded())
        image = _from_preview(preview, full_size, fit, orientation) if preview else None
        image = image or _develop(raw, full_size, fit, orientation)
    return Picture(image, upright_size(full_size, orientation), embedded, None)


def _embedded_preview(raw: RawPy) -> Image.Image | None:
    import rawpy

    try:
        data = raw.extract_thumb().data
        if isinstance(data, bytes):
            return Image.open(io.BytesIO(data), formats=["JPEG"])
        return Image.fromarray(data)
    except (rawpy.LibRawError, OSError):
        return None


def _from_preview(
    preview: Image.Image, full_size: Size, fit: Fit, orientation: int | None
) -> Image.Image | None:
    if min(preview.size) < _NEARLY_FULL * min(fit.least_thumbnail_for(full_size)):
        return None
    size = fit.size_for(preview.size)
    preview.draft(None, size)
    with suppress(OSError), DECODING_MEMORY.reserve(preview.width * preview.height * _PREVIEW_BYTES_A_PIXEL):
        return finish(preview, size, orientation, preview.info.get("icc_profile"))
    return None


def _develop(raw: RawPy, full_size: Size, fit: Fit, orientation: int | None) -> Image.Image:
    size = fit.size_for(full_size)
    with DECODING_MEMORY.reserve(full_size[0] * full_size[1] * _DEVELOPING_BYTES_A_PIXEL):
        pixels = raw.postprocess(use_camera_wb=True, half_size=2 * size[0] <= full_size[0], user_flip=0)
        return finish(Image.fromarray(pixels), size, orientation, None)
