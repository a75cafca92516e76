"""All that is taken from a picture or sidecar: its preview, its metadata, and what it is recognised by."""

import io
from dataclasses import dataclass
from pathlib import Path

import xxhash
from PIL import Image

from ssrdesk.photos.decode import Preview, make_preview, open_preview, read_tags
from ssrdesk.photos.fingerprint import Stamp, digest, fingerprint, inode_of
from ssrdesk.photos.metadata import SidecarMetadata, capture_time, read_sidecar
from ssrdesk.photos.sizes import MINIATURE_SIDE, Fit
from ssrdesk.photos.suffixes import RAW_SUFFIXES
from ssrdesk.photos.unreadable import UnreadablePhoto, failures_explained
from ssrdesk.photos.xmp import UnreadableXmp


@dataclass(frozen=True)
class Reading:
    stamp: Stamp
    inode: int
    preview: Preview | None = None
    failure: str | None = None  # why there is no preview
    fingerprint: bytes | None = None
    digest: bytes | None = None
    pixel_hash: bytes | None = None
    miniature: bytes | None = None
    captured: str | None = None


@dataclass(frozen=True)
class SidecarReading:
    metadata: SidecarMetadata | None = None
    digest: bytes | None = None
    failure: str | None = None  # why there is no metadata


def read_picture(path: Path, picture_side: int | None = None) -> Reading | None:
    """None if the file has gone, perhaps with its drive, or is being written: a scan accounts for those."""
    try:
        status = path.stat()
        reading = _read(path, Stamp.of(status), inode_of(status), picture_side)
        return reading if Stamp.of(path.stat()) == reading.stamp else None
    except OSError:
        return None


def read_sidecar_file(path: Path) -> SidecarReading:
    try:
        return SidecarReading(read_sidecar(path), digest(path))
    except (UnreadableXmp, OSError) as error:
        return SidecarReading(failure=str(error))


def failed_reading(path: Path, reason: str) -> Reading | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return Reading(Stamp.of(status), inode_of(status), failure=reason)


def pixel_hash(preview: bytes) -> bytes:
    """The same for two files that differ only in their metadata."""
    return xxhash.xxh3_64_digest(preview)


def miniature(preview: bytes) -> bytes:
    """About 300 bytes that show enough of a picture to know it by when the cache has been lost."""
    grey, encoded = open_preview(preview, grey_within=MINIATURE_SIDE), io.BytesIO()
    small = grey.resize(Fit(long_side=MINIATURE_SIDE).size_for(grey.size), Image.Resampling.BOX)
    small.save(encoded, "WEBP", quality=40, method=1)
    return encoded.getvalue()


def open_miniature(encoded: bytes) -> Image.Image:
    return Image.open(io.BytesIO(encoded), formats=["WEBP"])


def _read(path: Path, stamp: Stamp, inode: int, picture_side: int | None) -> Reading:
    try:
        with failures_explained():
            preview = make_preview(path, picture_side)
            hashes = fingerprint(path), digest(path), pixel_hash(preview.jpeg)
            small = miniature(preview.jpeg)
    except UnreadablePhoto as error:
        # A RAW file from a camera that is too new for the decoder still belongs with its JPEG.
        tags = read_tags(path) if path.suffix.lower() in RAW_SUFFIXES else None
        return Reading(stamp, inode, failure=str(error), captured=capture_time(tags) if tags else None)
    return Reading(stamp, inode, preview, None, *hashes, small, preview.metadata.captured)
