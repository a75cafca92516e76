"""JPEG's short cuts and its commonest damage."""

import io
from collections.abc import Iterator

from PIL import Image
from PIL.ExifTags import IFD, Base
from PIL.JpegImagePlugin import JpegImageFile

from ssrdesk.photos.sizes import Size

_END_MARKER = b"\xff\xd9"
_EXIF_PREFIX = b"Exif\0\0"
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


def camera_thumbnail(image: JpegImageFile, least: Size) -> Image.Image | None:
    """A decoded copy of at least this size that the camera stored in the file."""
    # Editors write these segments and may keep the thumbnail of the picture as it was.
    if "jfif" in image.info or "adobe" in image.info:
        return None
    try:
        for data in _thumbnails(image):
            thumbnail = JpegImageFile(io.BytesIO(data))
            same_shape = abs(thumbnail.width * image.height / (thumbnail.height * image.width) - 1)
            if least[0] <= thumbnail.width < image.width and same_shape <= _ASPECT_TOLERANCE:
                thumbnail.draft(None, least)
                thumbnail.load()
                return thumbnail
    except Exception:  # The picture itself may still be sound.
        return None
    return None


def _thumbnails(image: JpegImageFile) -> Iterator[bytes]:
    tags = image.getexif().get_ifd(IFD.IFD1)
    if start := tags.get(Base.JpegIFOffset):
        yield image.info["exif"].removeprefix(_EXIF_PREFIX)[start : start + tags[Base.JpegIFByteCount]]
