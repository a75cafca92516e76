"""Reads camera RAW files, from their embedded preview where it is large enough."""

from __future__ import annotations

import io
from dataclasses import replace
from typing import TYPE_CHECKING, BinaryIO

from PIL import Image

from ssrdesk.photos.budget import DECODING_MEMORY
from ssrdesk.photos.embedded import Embedded, from_exif, read_embedded
from ssrdesk.photos.picture import Picture, finish, upright_size
from ssrdesk.photos.sizes import Fit, Size, refuse_if_too_large

if TYPE_CHECKING:
    from rawpy import RawPy

_ORIENTATION_BY_FLIP = {1: 2, 2: 4, 3: 3, 4: 5, 5: 8, 6: 6, 7: 7}
_NEARLY_FULL = 0.95  # A full-size preview lacks only the sensor's margins.
_WORKING_BYTES_A_PIXEL = 20


def read_raw(file: BinaryIO, fit: Fit) -> Picture | None:
    """None if LibRaw does not know the file."""
    import rawpy

    file.seek(0)
    try:
        raw = rawpy.imread(file)
    except (rawpy.LibRawFileUnsupportedError, rawpy.LibRawIOError):
        return None
    with raw:
        sizes = raw.sizes
        full_size, orientation = (sizes.width, sizes.height), _ORIENTATION_BY_FLIP.get(sizes.flip)
        refuse_if_too_large(full_size)
        preview = _embedded_preview(raw)
        embedded = _read_tags(file) or (read_embedded(preview) if preview else Embedded())
        with DECODING_MEMORY.reserve(sizes.width * sizes.height * _WORKING_BYTES_A_PIXEL):
            if preview and min(preview.size) >= _NEARLY_FULL * min(fit.least_thumbnail_for(full_size)):
                size = fit.size_for(preview.size)
                preview.draft(None, size)
                image = finish(preview, size, orientation, preview.info.get("icc_profile"))
            else:
                size = fit.size_for(full_size)
                image = finish(_develop(raw, half_size=2 * size[0] <= sizes.width), size, orientation, None)
    return Picture(image, upright_size(full_size, orientation), embedded, None)


def _embedded_preview(raw: RawPy) -> Image.Image | None:
    import rawpy

    try:
        data = raw.extract_thumb().data
        return (
            Image.open(io.BytesIO(data), formats=["JPEG"])
            if isinstance(data, bytes)
            else Image.fromarray(data)
        )
    except (rawpy.LibRawError, OSError):
        return None


def _develop(raw: RawPy, half_size: bool) -> Image.Image:
    return Image.fromarray(raw.postprocess(use_camera_wb=True, half_size=half_size, user_flip=0))


def _read_tags(file: BinaryIO) -> Embedded | None:
    exif = Image.Exif()
    file.seek(0)
    try:
        exif.load_from_fp(file)
    except Exception:  # Not a TIFF container.
        return None
    return from_exif(exif)
