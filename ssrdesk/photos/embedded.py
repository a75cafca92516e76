"""The metadata blocks inside a picture file, each read so that a broken one costs only itself."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from PIL import Image, IptcImagePlugin
from PIL.ExifTags import IFD, Base
from PIL.ImageFile import ImageFile

Block = Mapping[Any, Any]

_RAW_PROFILE = re.compile(r"\n.*\n *(\d{1,9})\n((?:[0-9a-fA-F]{2}|\n)*+)")


@dataclass(frozen=True)
class Embedded:
    main: Block = field(default_factory=dict)
    exif: Block = field(default_factory=dict)
    gps: Block = field(default_factory=dict)
    interop: Block = field(default_factory=dict)
    iptc: Block = field(default_factory=dict)
    xmp: bytes = b""


def read_embedded(image: Image.Image) -> Embedded:
    exif = Image.Exif()
    with suppress(Exception):  # Pillow raises many types on odd EXIF.
        if "exif" not in image.info and (
            profile := _raw_profile(image, "exif") or _raw_profile(image, "APP1")
        ):
            exif.load(profile)
        else:
            exif = image.getexif()
    xmp = image.info.get("xmp") or _raw_profile(image, "xmp")
    iptc = _or_empty(lambda: IptcImagePlugin.getiptcinfo(image)) if isinstance(image, ImageFile) else None
    return from_exif(exif, xmp, iptc)


def from_exif(exif: Image.Exif, xmp: object = None, iptc: Block | None = None) -> Embedded:
    main = _or_empty(lambda: dict(exif))
    xmp = xmp or main.get(Base.XMLPacket)
    if isinstance(xmp, str):
        xmp = xmp.encode()
    return Embedded(
        main=main,
        exif=_or_empty(lambda: exif.get_ifd(IFD.Exif)),
        gps=_or_empty(lambda: exif.get_ifd(IFD.GPSInfo)),
        interop=_or_empty(lambda: exif.get_ifd(IFD.Interop)),
        iptc=iptc or {},
        xmp=xmp.rstrip(b"\0") if isinstance(xmp, bytes) else b"",
    )


def _raw_profile(image: Image.Image, name: str) -> bytes:
    """A block as ImageMagick keeps it in a PNG. Pillow fails on those with junk at the end."""
    match = _RAW_PROFILE.match(str(image.info.get(f"Raw profile type {name}", "")))
    return bytes.fromhex(match[2])[: int(match[1])] if match else b""


def _or_empty(read: Callable[[], Block | None]) -> Block:
    try:
        return read() or {}
    except Exception:
        return {}
