"""When, where and with what a photo was taken, and what other programs wrote about it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from PIL.ExifTags import GPS, Base

from ssrdesk.photos.dates import date_in_name, file_date, parse_date
from ssrdesk.photos.embedded import Embedded
from ssrdesk.photos.xmp import (
    Properties,
    UnreadableXmp,
    parse_document,
    parse_xmp,
    properties_of,
    read_packet,
)

TakenSource = Literal["sidecar", "metadata", "file name", "file time"]
Place = tuple[float, float]

_XMP_DATES = ("exif:DateTimeOriginal", "photoshop:DateCreated", "xmp:CreateDate")
_IPTC_CHARSET, _IPTC_UTF8 = (1, 90), b"\x1b%G"
_IPTC_KEYWORDS, _IPTC_DATE, _IPTC_TIME, _IPTC_CAPTION = (2, 25), (2, 55), (2, 60), (2, 120)

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_XMP_COORDINATE = re.compile(r"(-?[\d.]+)(?:,([\d.]+))?(?:,([\d.]+))?\s*([NSEW]?)")
# What cameras and editors write by themselves. It also matches the empty text.
_BOILERPLATE = re.compile(
    r"(?:(?:olympus|(?:konica )?minolta|konica|sanyo|samsung|kodak|pentax|exif_jpeg\w*) ?)?"
    r"(?:digital (?:still )?camera|dsc|camera pictures)?"
    r"|sony dsc|samsung csc|default|dcim[\\/].*|<(?:samsung|digimax|kenox|vluu) .*>"
    r"|created with (?:the )?gimp|dav|cof|rhdr|sdr|mde|oznor\w*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Metadata:
    taken: datetime  # Naive local time.
    taken_source: TakenSource
    latitude: float | None = None
    longitude: float | None = None
    camera: str | None = None
    rating: int | None = None  # 1 to 5. Unrated and rejected photos have none.
    caption: str | None = None
    tags: tuple[str, ...] = ()
    captured: str | None = None  # see `capture_time`


@dataclass(frozen=True)
class SidecarMetadata:
    """None is what it is silent on. Anything else counts over what the picture's own file says."""

    taken: datetime | None = None
    place: Place | None = None
    camera: str | None = None
    rating: int | None = None  # 0 for no stars.
    caption: str | None = None
    tags: tuple[str, ...] | None = None


def read_metadata(path: Path, embedded: Embedded, mtime: float) -> Metadata:
    xmp = parse_xmp(embedded.xmp)
    shot = _shot_at(xmp, embedded)
    taken, taken_source = _taken(path, shot, mtime)
    latitude, longitude = _exif_place(embedded) or _xmp_place(xmp) or (None, None)
    camera = _camera(xmp, embedded)
    return Metadata(
        taken=taken,
        taken_source=taken_source,
        latitude=latitude,
        longitude=longitude,
        camera=camera,
        rating=_rating(xmp, embedded),
        caption=_caption(xmp, embedded, camera),
        tags=_tags(xmp, embedded),
        captured=_precisely(shot, embedded),
    )


def read_sidecar(path: Path) -> SidecarMetadata:
    """Raises UnreadableXmp."""
    try:
        packet = read_packet(path)
    except OSError as error:
        raise UnreadableXmp(f"cannot be read ({error.strerror})") from error
    xmp, nothing = properties_of(parse_document(packet)) if packet.strip() else {}, Embedded()
    camera = _camera(xmp, nothing)
    is_cleared = xmp.get("dc:description") == []
    return SidecarMetadata(
        taken=_first_date(_first(xmp, name) for name in _XMP_DATES),
        place=_xmp_place(xmp),
        camera=camera,
        rating=(_rating(xmp, nothing) or 0) if "xmp:Rating" in xmp else None,
        caption="" if is_cleared else _caption(xmp, nothing, camera),
        tags=_tags(xmp, nothing) if "dc:subject" in xmp else None,
    )


def capture_time(embedded: Embedded) -> str | None:
    """When the file itself says that it was shot, in ISO form with any fraction of a second."""
    return _precisely(_shot_at(parse_xmp(embedded.xmp), embedded), embedded)


def embedded_tags(embedded: Embedded) -> tuple[str, ...]:
    return _tags(parse_xmp(embedded.xmp), embedded)


def _taken(path: Path, shot: datetime | None, mtime: float) -> tuple[datetime, TakenSource]:
    if shot:
        return shot, "metadata"
    if date := date_in_name(path.stem):
        return date, "file name"
    return file_date(mtime), "file time"


def _shot_at(xmp: Properties, embedded: Embedded) -> datetime | None:
    written = (
        _exif_text(embedded.exif.get(Base.DateTimeOriginal)),
        _exif_text(embedded.main.get(Base.DateTimeOriginal)),  # Where some RAW files keep it.
        _first(xmp, "exif:DateTimeOriginal"),
        _first(xmp, "photoshop:DateCreated"),
        " ".join(_iptc_texts(embedded, _IPTC_DATE) + _iptc_texts(embedded, _IPTC_TIME)),
        _exif_text(embedded.exif.get(Base.DateTimeDigitized)),
        _first(xmp, "xmp:CreateDate"),
    )
    return _first_date(written)


def _precisely(shot: datetime | None, embedded: Embedded) -> str | None:
    fraction = _exif_text(embedded.exif.get(Base.SubsecTimeOriginal))
    if not shot:
        return None
    return f"{shot.isoformat()}.{fraction[:9]}" if fraction.isdecimal() else shot.isoformat()


def _first_date(texts: Iterable[str]) -> datetime | None:
    return next(filter(None, map(parse_date, texts)), None)


def _exif_place(embedded: Embedded) -> Place | None:
    gps = embedded.gps
    return _place(
        _degrees(gps.get(GPS.GPSLatitude), _exif_text(gps.get(GPS.GPSLatitudeRef))),
        _degrees(gps.get(GPS.GPSLongitude), _exif_text(gps.get(GPS.GPSLongitudeRef))),
    )


def _xmp_place(xmp: Properties) -> Place | None:
    def degrees(name: str) -> float | None:
        match = _XMP_COORDINATE.fullmatch(_first(xmp, name))
        return _degrees(match.groups("0")[:3], match[4]) if match else None

    return _place(degrees("exif:GPSLatitude"), degrees("exif:GPSLongitude"))


def _degrees(value: Any, hemisphere: str) -> float | None:
    """From degrees, minutes and seconds, or from degrees alone."""
    parts = value[:3] if isinstance(value, tuple) else (value,)
    try:
        degrees = sum(float(part) / 60**position for position, part in enumerate(parts))
    except (TypeError, ValueError, ZeroDivisionError):
        return None
    return -abs(degrees) if hemisphere.upper().startswith(("S", "W")) else degrees


def _place(latitude: float | None, longitude: float | None) -> Place | None:
    if latitude is None or longitude is None or latitude == longitude == 0:  # 0,0 means "no fix".
        return None
    return (latitude, longitude) if abs(latitude) <= 90 and abs(longitude) <= 180 else None


def _camera(xmp: Properties, embedded: Embedded) -> str | None:
    make = _exif_text(embedded.main.get(Base.Make)) or _first(xmp, "tiff:Make")
    model = _exif_text(embedded.main.get(Base.Model)) or _first(xmp, "tiff:Model")
    make, model = (" ".join(name.partition("\ufffd")[0].split()) for name in (make, model))
    # "NIKON CORPORATION" and "NIKON D90" name the maker twice.
    if model and set(make.lower().split()) & set(model.lower().split()):
        return model
    return f"{make} {model}".strip() or None


def _rating(xmp: Properties, embedded: Embedded) -> int | None:
    try:
        stars = round(float(_first(xmp, "xmp:Rating") or embedded.main.get(Base.Rating, 0)))
    except (TypeError, ValueError, ArithmeticError):
        return None
    return stars if 1 <= stars <= 5 else None


def _caption(xmp: Properties, embedded: Embedded, camera: str | None) -> str | None:
    candidates = (
        _first(xmp, "dc:description"),
        *_iptc_texts(embedded, _IPTC_CAPTION),
        _exif_text(embedded.main.get(Base.ImageDescription)),
        _windows_text(embedded.main.get(Base.XPComment)),
    )
    return next((text for text in candidates if text != camera and not _BOILERPLATE.fullmatch(text)), None)


def _tags(xmp: Properties, embedded: Embedded) -> tuple[str, ...]:
    tags = xmp.get("dc:subject")
    if tags is None:
        windows_tags = _windows_text(embedded.main.get(Base.XPKeywords))
        tags = _iptc_texts(embedded, _IPTC_KEYWORDS) or windows_tags.split(";")
    return tuple(dict.fromkeys(filter(None, map(_clean, tags))))


def _first(xmp: Properties, name: str) -> str:
    return _clean(next(iter(xmp.get(name, ())), ""))


def _exif_text(value: object) -> str:
    if isinstance(value, str):
        value = value.encode("latin-1", "replace")  # Undoes Pillow's decoding: programs write UTF-8.
    return _clean(value.decode("utf-8", "replace")) if isinstance(value, bytes) else ""


def _windows_text(value: object) -> str:
    return _clean(value.decode("utf-16-le", "replace")) if isinstance(value, bytes) else ""


def _iptc_texts(embedded: Embedded, key: tuple[int, int]) -> list[str]:
    encoding = "utf-8" if embedded.iptc.get(_IPTC_CHARSET) == _IPTC_UTF8 else "cp1252"
    value = embedded.iptc.get(key)
    values = value if isinstance(value, list) else [value]
    return [_clean(text.decode(encoding, "replace")) for text in values if isinstance(text, bytes)]


def _clean(text: str) -> str:
    """Cameras leave junk after the terminating zero."""
    text = "\n".join(text.partition("\0")[0].splitlines())
    return _CONTROL_CHARACTERS.sub("", text).strip()
