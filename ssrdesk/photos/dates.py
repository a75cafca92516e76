"""Capture times, as the clock on the spot showed them."""

import re
from datetime import datetime

_FIRST_PHOTOGRAPH_YEAR = 1826
_UNSET_CLOCKS = (datetime(1904, 1, 1), datetime(1970, 1, 1))
_EPOCH = datetime(1970, 1, 1)

# EXIF's 2009:08:29 13:18:08, XMP's 2009-08-29T13:18:08+08:00 and IPTC's 20090829 131808, whole or in part.
_WRITTEN = re.compile(
    r"(\d{4})(?:[-:/.](\d\d?)(?:[-:/.](\d\d?))?|(\d\d)(\d\d))?(?:[T ]+(\d\d?):?(\d\d)(?::?(\d\d))?|[T :]|Z?$)"
)
# IMG_20090829_131808, PXL_20090829_131808123, IMG-20090829-WA0001, Screenshot 2009-08-29 at 1.18.08 PM.
_IN_NAME = re.compile(
    r"(?<!\d)(?P<year>(?:19|20)\d\d)(?P<gap>[-_.]?)(?P<month>\d\d)(?P=gap)(?P<day>\d\d)"
    r"(?:(?:[-_ T]| at )?(?P<hour>\d\d|\d(?=\.))[-_.:]?(?P<minute>\d\d)[-_.:]?(?P<second>\d\d)(?:\d{3})?"
    r"(?:\s(?P<half>[AP]M))?)?(?!\d)"
)


def parse_date(text: str) -> datetime | None:
    """A time zone is dropped, not applied, so that a late evening stays on its day."""
    match = _WRITTEN.match(text.strip())
    if not match:
        return None
    year, month, day, packed_month, packed_day, *clock = match.groups()
    date = (int(part or 1) for part in (year, month or packed_month, day or packed_day))
    return _plausible(*date, *(int(part or 0) for part in clock))


def date_in_name(name: str) -> datetime | None:
    for match in _IN_NAME.finditer(name):
        year, month, day, hour, minute, second = (
            int(part or 0) for part in match.group("year", "month", "day", "hour", "minute", "second")
        )
        if match["half"]:
            hour = hour % 12 + (12 if match["half"] == "PM" else 0)
        date = _plausible(year, month, day, hour, minute, second) or _plausible(year, month, day, 0, 0, 0)
        if date and date.year <= datetime.now().year + 1:  # Later ones are serial numbers.
            return date
    return None


def file_date(mtime: float) -> datetime:
    try:
        return datetime.fromtimestamp(int(mtime))
    except (OSError, OverflowError, ValueError):  # Windows refuses times before 1970.
        return _EPOCH


def _plausible(*parts: int) -> datetime | None:
    year, month, day, hour, minute, second = parts
    try:
        date = datetime(year, month, day, hour, minute, second)
    except ValueError:
        return None
    return date if _FIRST_PHOTOGRAPH_YEAR <= year < 2200 and date not in _UNSET_CLOCKS else None
