"""The folders and photos of a library: what cannot be rebuilt."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.store.database import Database
from ssrdesk.store.records import Listing, Photo, Root, from_seconds, full_path, to_seconds
from ssrdesk.store.schema import MIGRATIONS

if TYPE_CHECKING:
    from ssrdesk.photos.decode import Preview

_PHOTOS = """SELECT photos.id, roots.path, photos.path, iif(offline AND state = 'ok', 'offline', state),
    error, width, height, taken, taken_source, latitude, longitude, camera, file_rating, file_caption,
    file_tags, size, mtime_ns, content FROM photos JOIN roots ON roots.id = root_id"""


class Catalog:
    def __init__(self, path: Path) -> None:
        self.database = Database(path, MIGRATIONS, durable=True)
        self._listing: Listing | None = None

    def roots(self) -> list[Root]:
        rows = self.database.rows("SELECT id, path, offline FROM roots ORDER BY id")
        return [Root(root_id, Path(os.fsdecode(path)), bool(offline)) for root_id, path, offline in rows]

    def add_root(self, folder: Path) -> None:
        self.database.write("INSERT OR IGNORE INTO roots (path) VALUES (?)", os.fsencode(folder))

    def setting(self, name: str, default: Any) -> Any:
        stored = self.database.remember(
            "settings", lambda: dict(self.database.rows("SELECT * FROM settings"))
        )
        return json.loads(stored[name]) if name in stored else default

    def set_setting(self, name: str, value: Any) -> None:
        self.database.write("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

    def listing(self) -> Listing:
        """The same object until the photos in it, or their dates, change."""
        return self.database.remember(Listing, self._read_listing)

    def texts(self) -> tuple[Array, str]:
        """The photos' ids, and their paths, captions and tags with a NUL after each photo's."""
        text = "CAST(path AS TEXT) || ' ' || coalesce(file_caption, '') || ' ' || coalesce(file_tags, '')"
        sql = f"SELECT group_concat(id), CAST(group_concat({text}, char(0)) AS BLOB) FROM photos WHERE state = 'ok'"
        [(ids, joined)] = self.database.rows(sql)
        return np.fromstring(ids or "", np.int64, sep=","), (joined or b"").decode(errors="replace")

    def photos(self, ids: Iterable[int]) -> list[Photo]:
        """In the order asked for, without those that no longer exist."""
        ids = [int(photo_id) for photo_id in ids]
        found = self._select("photos.id IN (SELECT value FROM json_each(?))", json.dumps(ids))
        by_id = {photo.id: photo for photo in found}
        return [by_id[photo_id] for photo_id in ids if photo_id in by_id]

    def paths(self, ids: Iterable[int]) -> dict[int, str]:
        """Several times faster than `photos`, for long lists of results."""
        prefixes = {root.id: os.path.join(root.path, "") for root in self.roots()}
        sql = "SELECT id, root_id, path FROM photos WHERE id IN (SELECT value FROM json_each(?))"
        rows = self.database.rows(sql, json.dumps([int(photo_id) for photo_id in ids]))
        return {each: prefixes[root] + os.fsdecode(path).replace("/", os.sep) for each, root, path in rows}

    def all_photos(self) -> Iterator[Photo]:
        last = 0
        while page := self._select("photos.id > ? ORDER BY photos.id LIMIT 2000", last):
            yield from page
            last = page[-1].id

    def problems(self) -> list[Photo]:
        return self._select("error IS NOT NULL AND state != 'missing' ORDER BY roots.path, photos.path")

    def photo_at(self, path: Path) -> Photo | None:
        # The walk follows links, so a photo may be known under a path that has one in it.
        for spelling in dict.fromkeys([Path(os.path.abspath(path)), Path(os.path.realpath(path))]):
            for root in self.roots():
                if spelling.is_relative_to(root.path):
                    here = "root_id = ? AND photos.path = ? AND state != 'missing'"
                    if found := self._select(here, root.id, _relative(spelling, root.path)):
                        return found[0]
        return None

    def ids_under(self, folder: Path) -> Array:
        found = [np.empty(0, np.int64)]
        for root in self.roots():
            if root.path.is_relative_to(folder):
                found += self.database.integers(["id"], "photos WHERE root_id = ?", root.id)
            elif folder.is_relative_to(root.path):
                prefix = _relative(folder, root.path)
                within = "photos WHERE root_id = ? AND path > ? AND path < ?"  # "0" follows "/"
                found += self.database.integers(["id"], within, root.id, prefix + b"/", prefix + b"0")
        return np.concatenate(found)

    def ids_rated(self, stars: int) -> Array:
        return self.database.integers(["id"], "photos WHERE coalesce(file_rating, 0) >= ?", stars)[0]

    def ids_unread(self) -> Array:
        return self.database.integers(["id"], "photos WHERE width IS NULL")[0]

    def contents(self) -> Array:
        """Of every photo, the missing ones too: they may come back."""
        return self.database.integers(["content"], "photos")[0]

    def record_readings(self, readings: Iterable[tuple[Photo, "Preview", bytes]]) -> None:
        """Each reading is a photo, what its file held, and the file's fingerprint."""
        with self.database.transaction() as connection:
            connection.executemany(
                """UPDATE photos SET fingerprint = ?, error = ?, width = ?, height = ?, taken = ?,
                taken_source = ?, latitude = ?, longitude = ?, camera = ?, file_rating = ?, file_caption = ?,
                file_tags = ? WHERE id = ? AND content = ?""",
                [(mark, *_columns(preview), photo.id, photo.content) for photo, preview, mark in readings],
            )

    def record_failures(self, failures: Iterable[tuple[Photo, str]]) -> None:
        with self.database.transaction() as connection:
            connection.executemany(
                "UPDATE photos SET state = 'failed', error = ? WHERE id = ? AND content = ?",
                [(reason, photo.id, photo.content) for photo, reason in failures],
            )

    def retry_failed(self) -> None:
        self.database.write("UPDATE photos SET state = 'ok', error = NULL WHERE state = 'failed'")

    def _read_listing(self) -> Listing:
        ids, contents, taken = self.database.integers(["id", "content", "taken"], "photos WHERE state = 'ok'")
        order = np.lexsort((ids, -taken))
        listing = Listing(ids[order], contents[order], taken[order])
        if self._listing is None or not all(map(np.array_equal, listing, self._listing)):
            self._listing = listing
        return self._listing

    def _select(self, condition: str, *parameters: Any) -> list[Photo]:
        return [_photo(row) for row in self.database.rows(f"{_PHOTOS} WHERE {condition}", *parameters)]


def _photo(row: Any) -> Photo:
    tags = tuple(row[14].split("\n")) if row[14] else ()
    fields: Any = (row[0], full_path(*row[1:3]), *row[3:7], from_seconds(row[7]), *row[8:14], tags, *row[15:])
    return Photo(*fields)


def _columns(preview: "Preview") -> tuple[Any, ...]:
    read = preview.metadata
    when_and_where = to_seconds(read.taken), read.taken_source, read.latitude, read.longitude
    caption = read.caption and read.caption.replace("\0", " ")
    notes = read.rating, caption, "\n".join(read.tags).replace("\0", " ")
    return preview.damage, preview.width, preview.height, *when_and_where, read.camera, *notes


def _relative(path: Path, root: Path) -> bytes:
    return os.fsencode(path.relative_to(root).as_posix())
