"""What the catalog hands out."""

import json
import os
from collections import namedtuple
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ssrdesk.arrays import Array
from ssrdesk.photos.fingerprint import Stamp

_EPOCH = datetime(1970, 1, 1)
CHANGED, NEW = 1, 2  # the ways in which a file is unsettled
WRITTEN = "written"  # among an item's edits, the note of which its sidecars have been given


@dataclass(frozen=True)
class Photo:
    """An item of the library, with the file that is shown for it."""

    id: int
    path: Path
    files: tuple[Path, ...]  # all its pictures, `path` first: a JPEG and its RAW file are one photo
    state: Literal["ok", "offline", "missing", "failed"]
    error: str | None  # why it failed or, if it is ok, how it is damaged
    width: int | None  # upright; None until the file has been read
    height: int | None
    taken: datetime
    taken_source: str
    latitude: float | None
    longitude: float | None
    camera: str | None
    rating: int | None
    caption: str | None
    favourite: bool
    rotation: int  # degrees clockwise, by the user's correction
    country: str | None
    town: str | None
    size: int
    mtime_ns: int
    ctime_ns: int | None
    frame_key: int  # what the cache knows its picture by
    unread: bool
    tags: tuple[str, ...]
    albums: tuple[str, ...]
    edited: tuple[str, ...]  # the facts that the user has set: see facts.py

    @property
    def stamp(self) -> Stamp:
        return Stamp(self.size, self.mtime_ns, self.ctime_ns)


_PHOTO_COLUMNS = {
    "id": "items.id",
    "root": "roots.path",
    "path": "files.path",
    "state": """CASE WHEN items.state != 'ok' THEN items.state WHEN offline THEN 'offline'
        WHEN items.error IS NOT NULL AND EXISTS (SELECT 1 FROM frames
            WHERE file_id = files.id AND failed_passes != '{}') THEN 'failed' ELSE 'ok' END""",
    "error": "items.error",
    "unread": "items.unread",
    "country": "iif(town != '', country, NULL)",
    "town": "nullif(town, '')",
    "albums": """(SELECT group_concat(name, char(10)) FROM album_items JOIN albums ON albums.id = album_id
        WHERE album_items.item_id = items.id)""",
} | {
    name: name
    for name in (
        *("companions", "width", "height", "taken", "taken_source", "latitude", "longitude", "camera"),
        *("rating", "caption", "favourite", "rotation", "size", "mtime_ns", "ctime_ns", "frame_key"),
        *("tags", "edits"),
    )
}
_PhotoRow = namedtuple("_PhotoRow", _PHOTO_COLUMNS)  # type: ignore[misc]
SHOWN_FILES = "items JOIN files ON files.id = items.file_id"
PHOTO_QUERY = f"""SELECT {", ".join(_PHOTO_COLUMNS.values())}
    FROM {SHOWN_FILES} JOIN roots ON roots.id = root_id WHERE NOT removed"""


def photo_from_row(values: Any) -> Photo:
    row: Any = _PhotoRow._make(values)
    path = full_path(row.root, row.path)
    companions = os.fsdecode(row.companions).split("/") if row.companions else []
    edited = [name for name in json.loads(row.edits) if name != WRITTEN] if row.edits != "{}" else []
    return Photo(
        id=row.id,
        path=path,
        files=(path, *map(path.with_name, companions)),
        state=row.state,
        error=row.error,
        width=row.width,
        height=row.height,
        taken=from_seconds(row.taken),
        taken_source=row.taken_source,
        latitude=row.latitude,
        longitude=row.longitude,
        camera=row.camera,
        rating=row.rating,
        caption=row.caption,
        favourite=bool(row.favourite),
        rotation=row.rotation,
        country=row.country,
        town=row.town,
        size=row.size,
        mtime_ns=row.mtime_ns,
        ctime_ns=row.ctime_ns,
        frame_key=row.frame_key,
        unread=bool(row.unread),
        tags=tuple(row.tags.split("\n")) if row.tags else (),
        albums=tuple(row.albums.split("\n")) if row.albums else (),
        edited=tuple(sorted([*edited, "rotation"] if row.rotation else edited)),
    )


class File(NamedTuple):
    """One of an item's files. schema.py explains the columns."""

    id: int
    item_id: int
    role: Literal["picture", "raw", "clip", "sidecar"]
    describes: int | None
    root_id: int
    root: bytes
    path: bytes
    size: int
    mtime_ns: int
    ctime_ns: int | None
    inode: int | None
    state: Literal["ok", "failed", "missing", "former", "foreign"]
    unread: bool
    tentative: bool
    unsettled: int
    rotation: int
    fingerprint: bytes | None
    digest: bytes | None
    pixel_hash: bytes | None
    captured: str | None
    error: str | None
    facts: str
    frame_key: int  # of its first frame
    failed_passes: str
    is_annotated: bool  # its item has edits or is in an album, or it has been turned
    has_sidecar: bool  # one of its own that says anything

    @property
    def stamp(self) -> Stamp:
        return Stamp(self.size, self.mtime_ns, self.ctime_ns)

    @property
    def is_present(self) -> bool:
        """It was there when its folder was last looked at."""
        return self.state in ("ok", "failed")

    @property
    def has_work(self) -> bool:
        """Something was said of it, here or in another program, that the file itself does not carry."""
        return self.is_annotated or self.has_sidecar

    @property
    def was_read(self) -> bool:
        return self.fingerprint is not None or self.pixel_hash is not None

    @property
    def failures(self) -> dict[str, str]:
        """The reason, by the name of each pass that has raised an error on it."""
        return json.loads(self.failed_passes)

    @property
    def location(self) -> tuple[int, bytes]:
        return self.root_id, self.path

    @property
    def full_path(self) -> Path:
        return full_path(self.root, self.path)

    @property
    def name(self) -> bytes:
        return self.path.rpartition(b"/")[2]

    @property
    def shot_name(self) -> tuple[int, str]:
        return shot_name(self.root_id, self.path)


HAS_SIDECAR = """EXISTS (SELECT 1 FROM files AS sidecar
    WHERE sidecar.describes = files.id AND sidecar.state != 'foreign' AND sidecar.facts != '{}')"""
_FILE_EXPRESSIONS = {
    "has_sidecar": HAS_SIDECAR,
    "root": "roots.path",
    "frame_key": "frames.key",
    "failed_passes": "failed_passes",
    "is_annotated": """rotation OR edits != '{}'
        OR EXISTS (SELECT 1 FROM album_items WHERE album_items.item_id = items.id)""",
}
FILE_QUERY = f"""SELECT {", ".join(_FILE_EXPRESSIONS.get(name, f"files.{name}") for name in File._fields)}
    FROM files CROSS JOIN items ON items.id = files.item_id CROSS JOIN roots ON roots.id = root_id
    LEFT JOIN frames ON frames.file_id = files.id AND seconds = 0"""


class Root(NamedTuple):
    id: int
    path: Path
    offline: bool
    identity: str | None  # of the folder itself, when it last held anything
    mounts: frozenset[bytes]  # its folders that lie on other drives

    @property
    def device(self) -> str | None:
        return self.identity and self.identity.partition(":")[0]


class Listing(NamedTuple):
    """The photos that can be shown, newest first."""

    ids: Array
    frame_keys: Array
    taken: Array


def shot_name(root_id: int, path: bytes) -> tuple[int, str]:
    """What the files of one shot have in common: the folder, and the name without its suffix or case."""
    folder, _, name = os.fsdecode(path).rpartition("/")
    return root_id, f"{folder}/{name.rpartition('.')[0].lower()}"


def full_path(root: bytes, relative: bytes) -> Path:
    return Path(os.fsdecode(os.path.join(root, relative)))


def to_seconds(local_time: datetime) -> int:
    return int((local_time - _EPOCH).total_seconds())


def from_seconds(seconds: int) -> datetime:
    return _EPOCH + timedelta(seconds=seconds)
