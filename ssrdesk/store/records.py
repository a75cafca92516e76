"""What the catalog hands out."""

import json
import os
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ssrdesk.arrays import Array

_EPOCH = datetime(1970, 1, 1)


@dataclass(frozen=True)
class Photo:
    id: int
    path: Path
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
    content: int  # its key in the cache
    unread: bool
    tags: tuple[str, ...]
    albums: tuple[str, ...]
    edited: tuple[str, ...]  # the facts that the user has set: see facts.py


PHOTO_QUERY = """SELECT photos.id, roots.path, photos.path, iif(offline AND state = 'ok', 'offline', state),
    error, width, height, taken, taken_source, latitude, longitude, camera, rating, caption, favourite,
    rotation, iif(town != '', country, NULL), nullif(town, ''), size, mtime_ns, content, unread, tags,
    (SELECT group_concat(name, char(10)) FROM album_photos JOIN albums ON albums.id = album_id
        WHERE photo_id = photos.id),
    by_user FROM photos JOIN roots ON roots.id = root_id WHERE NOT removed"""


def photo_from_row(row: Any) -> Photo:
    fields: list[Any] = [
        row[0],
        full_path(*row[1:3]),
        *row[3:7],
        from_seconds(row[7]),
        *row[8:14],
        bool(row[14]),
    ]
    lists = (tuple(lines.split("\n")) if lines else () for lines in row[22:24])
    fields += [*row[15:21], bool(row[21]), *lists, tuple(sorted(json.loads(row[24])))]
    return Photo(*fields)


class Root(NamedTuple):
    id: int
    path: Path
    offline: bool


class Listing(NamedTuple):
    """The photos that can be shown, newest first."""

    ids: Array
    contents: Array
    taken: Array


def full_path(root: bytes, relative: bytes) -> Path:
    return Path(os.fsdecode(os.path.join(root, relative)))


def to_seconds(local_time: datetime) -> int:
    return int((local_time - _EPOCH).total_seconds())


def from_seconds(seconds: int) -> datetime:
    return _EPOCH + timedelta(seconds=seconds)
