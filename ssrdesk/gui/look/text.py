"""Text that is safe and pleasant to show."""

import html
import re
from datetime import datetime
from pathlib import Path

from ssrdesk.library import Photo


def printable(text: str | Path) -> str:
    """One line. File names may hold line breaks, and bytes that are not UTF-8."""
    return re.sub(r"[\x00-\x1f\x7f]", " ", re.sub(r"[\ud800-\udfff]", "\ufffd", str(text)))


def tooltip(*lines: str | Path) -> str:
    """Qt guesses whether a tooltip is HTML, so plain text has to be escaped to stay plain."""
    escaped = "<br>".join(html.escape(printable(line)) for line in lines if line)
    return f"<p style='white-space:pre'>{escaped}</p>"


def literal(text: str) -> str:
    """For a button or a menu, where an ampersand would mark a shortcut."""
    return printable(text).replace("&", "&&")


def count(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def sentence(reason: str) -> str:
    return reason[:1].upper() + reason[1:]


def file_size(size: int) -> str:
    if size < 1e6:
        return f"{size / 1e3:.0f} kB"
    return f"{size / 1e6:.1f} MB" if size < 1e9 else f"{size / 1e9:.1f} GB"


def describe_date(taken: datetime) -> str:
    return f"{taken.day} {taken:%b %Y, %H:%M}"


def describe_photo(photo: Photo) -> str:
    """`29 Aug 2009, 13:18 · 4272 × 2848 · Canon EOS 450D`."""
    size = f"{photo.width} × {photo.height}" if photo.width else None
    parts = (describe_date(photo.taken), size, photo.camera)
    return printable(" · ".join(filter(None, parts)))


def file_names(photo: Photo) -> str:
    """`IMG_1.jpg + CR3`."""
    return " + ".join([photo.path.name, *(path.suffix[1:].upper() for path in photo.files[1:])])
