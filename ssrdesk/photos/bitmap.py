"""Reads every format but camera RAW, through Pillow."""

import re
import warnings
from contextlib import suppress
from typing import BinaryIO

from PIL import Image, ImageFile, UnidentifiedImageError
from PIL.ExifTags import Base, Interop
from PIL.JpegImagePlugin import JpegImageFile

from ssrdesk.photos import containers, jpeg, jxl
from ssrdesk.photos.budget import DECODING_MEMORY
from ssrdesk.photos.colour_codes import ADOBE_RGB, ColourCodes
from ssrdesk.photos.embedded import Embedded, read_embedded
from ssrdesk.photos.picture import CUT_SHORT, PARTLY_DAMAGED, Picture, finish, upright_size
from ssrdesk.photos.sizes import MAX_PIXELS, TOO_LARGE, Fit, Size, refuse_if_too_large
from ssrdesk.photos.unreadable import UnreadablePhoto

# Both are global to the process, so they are set once. Pillow warns of each odd tag that it skips.
Image.MAX_IMAGE_PIXELS = MAX_PIXELS
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)

UNKNOWN_FORMAT = "not a picture in a known format"

# A list, because Pillow would otherwise hand a PostScript file named .jpg to Ghostscript.
_PILLOW_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "PPM", "TIFF", "WEBP", "AVIF", "JPEG2000")
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"hevm", b"hevs", b"mif1", b"msf1")
_ARRIVING_UPRIGHT = ("TIFF", "HEIF", "JXL")
_XMP_PACKET = re.compile(rb"<x:xmpmeta.*?</x:xmpmeta>", re.DOTALL)
_READ_BLOCK = 1 << 20  # The GIL is taken back between blocks.
_WORKING_BYTES_A_PIXEL = 12  # The decoder's buffer, Pillow's, and one converted copy.
_COEFFICIENT_BYTES_A_PIXEL = 6


def read_bitmap(file: BinaryIO, fit: Fit) -> Picture:
    file.seek(0)
    head = file.read(64)
    file.seek(0)
    if head.startswith(jxl.SIGNATURES):
        # The size is not known until the whole picture has been decoded.
        with DECODING_MEMORY.reserve(DECODING_MEMORY.total):
            unpacked = jxl.decode_jxl(file)
            if isinstance(unpacked, Image.Image):
                refuse_if_too_large(unpacked.size)
                return _picture(unpacked, unpacked, file, unpacked.size, fit, damage=None)
        return read_bitmap(unpacked, fit)

    image = _open(file, head)
    full_size = image.size
    refuse_if_too_large(full_size)
    least_thumbnail = fit.least_thumbnail_for(full_size)
    if fit.thumbnail_side and isinstance(image, JpegImageFile):
        thumbnail = jpeg.camera_thumbnail(image, file, least_thumbnail)
        if thumbnail:
            return _picture(image, thumbnail, file, full_size, fit, damage=None)
    if fit.short_side:
        # A HEIF's draft is a thumbnail, and a JPEG's is a coarser decoding.
        image.draft(None, least_thumbnail if image.format == "HEIF" else fit.size_for(full_size))
    with DECODING_MEMORY.reserve(_working_memory(image, full_size)), image:
        return _decode(image, file, full_size, fit)


def read_header(file: BinaryIO) -> Embedded:
    """The metadata of a file whose pixels cannot be decoded."""
    file.seek(0)
    start = file.read(_READ_BLOCK)
    file.seek(0)
    with suppress(Exception):  # Decoders raise nearly every type on bad input.
        return read_embedded(_open(file, start[:64]))
    packet = _XMP_PACKET.search(start)  # XMP is made to be found in any file.
    return Embedded(xmp=packet[0] if packet else b"")


def _open(file: BinaryIO, head: bytes) -> ImageFile.ImageFile:
    if head[4:8] == b"ftyp" and head[8:12] in _HEIF_BRANDS and b"avif" not in head:
        from pillow_heif import HeifImageFile

        return HeifImageFile(file)
    try:
        return Image.open(file, formats=_PILLOW_FORMATS)
    except UnidentifiedImageError as error:
        raise UnreadablePhoto(UNKNOWN_FORMAT) from error
    except Image.DecompressionBombError as error:
        raise UnreadablePhoto(TOO_LARGE) from error


def _working_memory(image: Image.Image, full_size: Size) -> int:
    # A progressive JPEG keeps all its coefficients, however small the draft.
    coefficients = full_size[0] * full_size[1] if image.info.get("progressive") else 0
    return image.width * image.height * _WORKING_BYTES_A_PIXEL + coefficients * _COEFFICIENT_BYTES_A_PIXEL


def _decode(image: ImageFile.ImageFile, file: BinaryIO, full_size: Size, fit: Fit) -> Picture:
    damage = _load_heif(image, file) if image.format == "HEIF" else _load(image)
    return _picture(image, image, file, full_size, fit, damage)


def _picture(
    image: Image.Image, pixels: Image.Image, file: BinaryIO, full_size: Size, fit: Fit, damage: str | None
) -> Picture:
    embedded = read_embedded(image)  # After loading, since PNG may keep its metadata behind the pixels.
    orientation = None if image.format in _ARRIVING_UPRIGHT else embedded.main.get(Base.Orientation)
    result = finish(pixels, fit.size_for(full_size), orientation, _colours(image, file, embedded))
    return Picture(result, upright_size(full_size, orientation), embedded, damage)


def _load(image: ImageFile.ImageFile) -> str | None:
    """Decodes as much as there is, and returns what is wrong with the rest.

    Pillow's own switch for this is global and hides the damage, so this and `jpeg.load_to_the_end` use
    what it offers to plug-ins. That is why pyproject.toml bounds its version.
    """
    buffers, prepare = [], image.load_prepare

    def prepare_and_hold() -> None:  # Pillow drops its buffer when loading fails.
        prepare()
        buffers.append(image.im)

    image.load_prepare = prepare_and_hold  # type: ignore[method-assign]
    image.decodermaxblock = _READ_BLOCK
    try:
        if isinstance(image, JpegImageFile):
            return None if jpeg.load_to_the_end(image) else CUT_SHORT
        image.load()
    except (OSError, SyntaxError) as error:
        if getattr(error, "errno", None) or not buffers:  # The drive failed, or nothing was read.
            raise
        image.im, image.tile = buffers[0], []  # With no tiles, Pillow does not start again.
        if image.getbbox(alpha_only=False) is None:
            raise
        return CUT_SHORT if "truncated" in str(error).lower() else PARTLY_DAMAGED
    finally:
        del image.load_prepare  # Or the image would refer to itself, and hold its pixels until a collection.
    return None


def _load_heif(image: ImageFile.ImageFile, file: BinaryIO) -> str | None:
    damage = CUT_SHORT if containers.is_cut_short(file) else None
    try:
        image.load()
    except (EOFError, ValueError) as error:  # Only a picture stored in tiles decodes in part.
        if damage:
            raise UnreadablePhoto(damage) from error
        raise
    return damage


def _colours(image: Image.Image, file: BinaryIO, embedded: Embedded) -> bytes | ColourCodes | None:
    if isinstance(profile := image.info.get("icc_profile"), bytes) and profile:
        return profile
    if codes := image.info.get("nclx_profile"):
        return ColourCodes(codes["color_primaries"], codes["transfer_characteristics"])
    if image.format == "AVIF":
        return containers.first_colour_codes(file)
    # Cameras set to Adobe RGB embed no profile, and say so only here.
    if embedded.interop.get(Interop.InteropIndex) == "R03" and embedded.exif.get(Base.ColorSpace) != 1:
        return ADOBE_RGB
    return None
