"""What the catalog hands out."""

import os
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple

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
    tags: tuple[str, ...]
    size: int
    mtime_ns: int
    content: int  # its key in the cache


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
