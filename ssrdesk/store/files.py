"""The catalog's record of where each photo's file is, as a scan reads and corrects it."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ssrdesk.photos.walk import FoundFile
from ssrdesk.store.database import Database


class KnownFile(NamedTuple):
    id: int
    root_id: int
    path: bytes
    size: int
    mtime_ns: int
    sidecar_ns: int
    fingerprint: bytes | None
    missing: bool


class Arrival(NamedTuple):
    root_id: int
    file: FoundFile


@dataclass
class Changes:
    added: list[Arrival] = field(default_factory=list)
    moved: list[tuple[int, Arrival]] = field(default_factory=list)  # same pixels, perhaps a new place
    edited: list[tuple[int, Arrival]] = field(default_factory=list)  # same place, new pixels
    gone: list[int] = field(default_factory=list)
    offline: dict[int, bool] = field(default_factory=dict)  # by root, where it has changed


def known_files(catalog: Database) -> list[KnownFile]:
    sql = "SELECT id, root_id, path, size, mtime_ns, sidecar_ns, fingerprint, state = 'missing' FROM photos"
    return list(map(KnownFile._make, catalog.rows(sql)))


def apply(catalog: Database, changes: Changes) -> None:
    if changes == Changes():
        return
    place = "root_id = ?, path = ?, size = ?, mtime_ns = ?, sidecar_ns = ?, state = 'ok'"
    with catalog.transaction() as connection:
        run = connection.executemany
        run(
            "INSERT INTO photos (root_id, path, size, mtime_ns, sidecar_ns, taken) VALUES (?, ?, ?, ?, ?, ?)",
            [(root_id, *file, _local_seconds(file.mtime_ns)) for root_id, file in changes.added],
        )
        sidecars = [(photo_id, file.sidecar_ns) for photo_id, (_, file) in changes.moved]
        run("UPDATE photos SET unread = 1 WHERE id = ? AND sidecar_ns != ?", sidecars)
        run(f"UPDATE photos SET {place} WHERE id = ?", _places(changes.moved))
        run(
            f"UPDATE photos SET {place}, content = random(), unread = 1, error = NULL WHERE id = ?",
            _places(changes.edited),
        )
        # A file that was never read or spoken of has nothing to lose; any other may turn up again.
        gone = [(photo_id,) for photo_id in changes.gone]
        run(
            """DELETE FROM photos WHERE id = ? AND fingerprint IS NULL AND by_user = '{}'
            AND NOT EXISTS (SELECT 1 FROM album_photos WHERE photo_id = photos.id)""",
            gone,
        )
        run("UPDATE photos SET state = 'missing' WHERE id = ?", gone)
        run("UPDATE roots SET offline = ? WHERE id = ?", [(to, root) for root, to in changes.offline.items()])
        if changes.moved:  # a drive that is now mounted elsewhere leaves its old root behind
            connection.execute("DELETE FROM roots WHERE offline AND id NOT IN (SELECT root_id FROM photos)")


def _places(photos: Iterable[tuple[int, Arrival]]) -> list[tuple[int | bytes, ...]]:
    return [(root_id, *file, photo_id) for photo_id, (root_id, file) in photos]


def _local_seconds(mtime_ns: int) -> int:
    seconds = min(max(mtime_ns // 10**9, 86400), 2**34)  # file systems hold times that a datetime cannot
    return seconds + time.localtime(seconds).tm_gmtoff
