"""What a reader hands back, and the last steps that all readers share."""

from dataclasses import dataclass

from PIL import Image

from ssrdesk.photos.colour import to_eight_bits, to_srgb
from ssrdesk.photos.colour_codes import ColourCodes, coded_to_srgb
from ssrdesk.photos.embedded import Embedded
from ssrdesk.photos.sizes import Size

CUT_SHORT = "the file is cut short"
PARTLY_DAMAGED = "part of the picture is damaged"

# By EXIF orientation.
_TURNS: dict[object, Image.Transpose] = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


@dataclass(frozen=True)
class Picture:
    image: Image.Image  # Upright sRGB, perhaps reduced.
    full_size: Size  # Upright.
    embedded: Embedded
    damage: str | None


def upright_size(size: Size, orientation: object) -> Size:
    return (size[1], size[0]) if orientation in (5, 6, 7, 8) else size


def finish(
    image: Image.Image, size: Size, orientation: object, colours: bytes | ColourCodes | None
) -> Image.Image:
    """Reduces to at most `size` first, which makes the other steps cheap. Bytes are an ICC profile."""
    image = to_eight_bits(image)
    if size[0] <= image.width and size[1] <= image.height and size != image.size:
        image = image.resize(size, Image.Resampling.HAMMING, reducing_gap=2)
    if isinstance(colours, ColourCodes):
        image = to_srgb(coded_to_srgb(image, colours), None)
    else:
        image = to_srgb(image, colours)
    if orientation in _TURNS:
        image = image.transpose(_TURNS[orientation])
    # A file's image object holds on to its decoder, and TIFF's to its tags.
    image = image if type(image) is Image.Image else image.copy()
    image.info = {}  # Or a viewer or an export would apply the profile and the orientation again.
    return image
