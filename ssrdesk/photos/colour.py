"""From any pixel format and colour space to 8-bit sRGB."""

import io
from functools import lru_cache

from PIL import Image, ImageChops, ImageCms
from PIL.ExifTags import Base

_PROBE_LEVELS = (0, 24, 64, 128, 192, 255)
_UNNOTICEABLE_LEVELS = 2


def to_eight_bits(image: Image.Image) -> Image.Image:
    """The picture in a mode that Pillow resamples well. Transparency is kept."""
    if image.mode.startswith("I") or image.mode == "F":
        return _deep_grey_to_eight_bits(image)
    if image.has_transparency_data:
        mode = "LA" if image.mode in ("1", "L", "LA") else "RGBA"
    elif image.mode in ("CMYK", "LAB"):
        mode = image.mode
    else:
        mode = "L" if image.mode in ("1", "L") else "RGB"
    return image if image.mode == mode else image.convert(mode)


def to_srgb(image: Image.Image, icc_profile: bytes | None) -> Image.Image:
    """Converts a result of `to_eight_bits`. What is transparent becomes white."""
    if image.mode in ("LA", "RGBA"):
        colours = to_srgb(image.convert(image.mode.removesuffix("A")), icc_profile)
        return Image.composite(colours, Image.new("RGB", image.size, "white"), image.getchannel("A"))
    if icc_profile and (transform := _transform_to_srgb(icc_profile, image.mode)):
        return transform.apply(image)
    return image if image.mode == "RGB" else image.convert("RGB")


def _deep_grey_to_eight_bits(image: Image.Image) -> Image.Image:
    import numpy as np

    values = np.asarray(image)
    if image.mode == "F":
        values = np.nan_to_num(values)
    white = _white_level(image, brightest=float(values.max()))
    levels = values.astype(np.float32)
    levels *= 255 / white
    return Image.fromarray(levels.clip(0, 255, out=levels).round(out=levels).astype(np.uint8))


def _white_level(image: Image.Image, brightest: float) -> float:
    if image.mode.startswith("I;16"):
        # Pillow widens a 12-bit TIFF without scaling it.
        return 4095 if getattr(image, "tag_v2", {}).get(Base.BitsPerSample) == (12,) else 65535
    # Floats and 32-bit integers have no agreed range.
    return next((level for level in (1, 255, 65535) if brightest <= level), brightest)


@lru_cache(maxsize=16)
def _transform_to_srgb(icc_profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """None where the profile is broken, is for another mode, or would change nothing."""
    try:
        transform = ImageCms.buildTransform(
            io.BytesIO(icc_profile),
            ImageCms.createProfile("sRGB"),
            mode,
            "RGB",
            flags=ImageCms.Flags.NOCACHE,  # Threads share the transform.
        )
    except ImageCms.PyCMSError:
        return None
    return None if mode == "RGB" and _changes_nothing(transform) else transform


def _changes_nothing(transform: ImageCms.ImageCmsTransform) -> bool:
    """Tried on colours, because "DCI-P3 D65 Gamut with sRGB Transfer" shows that names mislead."""
    levels = _PROBE_LEVELS
    colours = bytes(value for r in levels for g in levels for b in levels for value in (r, g, b))
    probe = Image.frombytes("RGB", (len(levels) ** 3, 1), colours)
    return max(ImageChops.difference(probe, transform.apply(probe)).tobytes()) <= _UNNOTICEABLE_LEVELS
