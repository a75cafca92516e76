"""JPEG XL, through the optional plug-in's decoder. Its Pillow image class does not load in Pillow 13.1."""

import io
from typing import BinaryIO

from PIL import Image

from ssrdesk.photos.unreadable import UnreadablePhoto

SIGNATURES = (b"\xff\x0a", b"\0\0\0\x0cJXL ")
_EXIF_OFFSET_BYTES = 4


def decode_jxl(file: BinaryIO) -> Image.Image | BinaryIO:
    """The upright picture or, for a JPEG that was repacked, that JPEG."""
    try:
        from pillow_jxl import Decoder  # type: ignore[import-not-found, unused-ignore]
    except ImportError as error:
        raise UnreadablePhoto(
            "JPEG XL needs the jxl extra: in ssrdesk's folder, pip install '.[jxl]'"
        ) from error
    is_jpeg, info, data, profile, boxes = Decoder()(file.read())  # type: ignore[misc, unused-ignore]
    if is_jpeg:
        return io.BytesIO(data)
    mode = "F" if info.mode == "F;16" else info.mode  # half floats arrive widened
    image = Image.frombytes(mode, (info.width, info.height), data)
    image.info["icc_profile"] = profile
    for box in boxes:
        if box.box_type == b"Exif":
            has_offset = not box.data.startswith((b"II", b"MM", b"Exif"))
            image.info["exif"] = box.data[_EXIF_OFFSET_BYTES:] if has_offset else box.data
        elif box.box_type == b"xml ":
            image.info["xmp"] = box.data
    image.format = "JXL"
    return image
