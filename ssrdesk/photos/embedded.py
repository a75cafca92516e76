"""The metadata blocks inside a picture file, each read so that a broken one costs only itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from PIL import Image, IptcImagePlugin
from PIL.ExifTags import IFD, Base

Block = Mapping[Any, Any]


@dataclass(frozen=True)
class Embedded:
    main: Block = field(default_factory=dict)
    exif: Block = field(default_factory=dict)
    gps: Block = field(default_factory=dict)
    interop: Block = field(default_factory=dict)
    iptc: Block = field(default_factory=dict)
    xmp: bytes = b""


def read_embedded(image: Image.Image) -> Embedded:
    try:
        exif = image.getexif()
    except Exception:  # Pillow raises many types on odd EXIF.
        exif = Image.Exif()
    return from_exif(exif, image.info.get("xmp"), _or_empty(lambda: IptcImagePlugin.getiptcinfo(image)))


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
        xmp=xmp if isinstance(xmp, bytes) else b"",
    )


def _or_empty(read: Callable[[], Block | None]) -> Block:
    try:
        return read() or {}
    except Exception:
        return {}
