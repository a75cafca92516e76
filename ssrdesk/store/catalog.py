"""The folders and photos of a library: what cannot be rebuilt."""

import json
import os
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.store import facts
from ssrdesk.store.database import AMONG, Database, id_list
from ssrdesk.store.records import PHOTO_QUERY, Listing, Photo, Root, photo_from_row, to_seconds
from ssrdesk.store.schema import MIGRATIONS

if TYPE_CHECKING:
    from ssrdesk.photos.decode import Preview


class Catalog:
    def __init__(self, path: Path) -> None:
        self.database = Database(path, MIGRATIONS, durable=True)
        self._listing: Listing | None = None
        try:
            self.roots(), self.excluded()  # damage that shows at once is mended before the library opens
        except BaseException:
            self.database.close()
            raise

    def roots(self) -> list[Root]:
        rows = self.database.rows("SELECT id, path, offline FROM roots WHERE NOT removed ORDER BY id")
        return [Root(root_id, Path(os.fsdecode(path)), bool(offline)) for root_id, path, offline in rows]

    def excluded(self) -> list[Path]:
        return list(map(Path, self.setting("excluded", [])))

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
        """The photos' ids, and their paths, captions, tags and places with a NUL after each photo's."""
        place = "iif(town != '', town || ' ' || country, '')"
        text = f"printf('%s %s %s %s', CAST(path AS TEXT), caption, tags, {place})"
        sql = f"""SELECT group_concat(id), CAST(group_concat({text}, char(0)) AS BLOB)
            FROM photos WHERE state = 'ok' """
        [(ids, joined)] = self.database.rows(sql)
        return np.fromstring(ids or "", np.int64, sep=","), (joined or b"").decode(errors="replace")

    def photos(self, ids: Iterable[int]) -> list[Photo]:
        """In the order asked for, without those that no longer exist."""
        ids = list(map(int, ids))
        by_id = {photo.id: photo for photo in self._select(f"photos.id {AMONG}", id_list(ids))}
        return [by_id[photo_id] for photo_id in ids if photo_id in by_id]

    def paths(self, ids: Iterable[int]) -> dict[int, str]:
        """Several times faster than `photos`, for long lists of results."""
        prefixes = {root.id: os.path.join(root.path, "") for root in self.roots()}
        rows = self.database.rows(f"SELECT id, root_id, path FROM photos WHERE id {AMONG}", id_list(ids))
        return {
            photo_id: prefixes[root] + os.fsdecode(path).replace("/", os.sep)
            for photo_id, root, path in rows
            if root in prefixes
        }

    def all_photos(self) -> Iterator[Photo]:
        last = 0
        while page := self._select("photos.id > ? ORDER BY photos.id LIMIT 2000", last):
            yield from page
            last = page[-1].id

    def problems(self) -> list[Photo]:
        return sorted(self._select("error IS NOT NULL AND state != 'missing'"), key=lambda photo: photo.path)

    def photo_at(self, path: Path) -> Photo | None:
        for spelling in _spellings(path):
            for root in self.roots():
                if spelling.is_relative_to(root.path):
                    here = "root_id = ? AND photos.path = ? AND state != 'missing'"
                    if found := self._select(here, root.id, _relative(spelling, root.path)):
                        return found[0]
        return None

    def ids_where(self, condition: str, *parameters: Any) -> Array:
        source = f"photos WHERE {condition}"
        return self.database.remember(
            (source, parameters), lambda: self.database.integers(["id"], source, *parameters)[0]
        )

    def ids_under(self, folder: Path) -> Array:
        found = [np.empty(0, np.int64)]
        for spelling, root in product(_spellings(folder), self.roots()):
            if root.path.is_relative_to(spelling):
                found.append(self.ids_where("root_id = ?", root.id))
            elif spelling.is_relative_to(root.path):
                prefix = _relative(spelling, root.path)
                within = "root_id = ? AND path > ? AND path < ?"  # "0" follows "/"
                found.append(self.ids_where(within, root.id, prefix + b"/", prefix + b"0"))
        return np.concatenate(found)

    def contents(self) -> Array:
        """Of the missing photos too, which may come back, but not of those in a removed folder."""
        source = "photos WHERE root_id IN (SELECT id FROM roots WHERE NOT removed)"
        return self.database.integers(["content"], source)[0]

    def record_readings(self, readings: Iterable[tuple[Photo, "Preview", bytes]]) -> None:
        """Each reading is a photo, what its file held, and the file's fingerprint."""
        by_id = {reading[0].id: reading for reading in readings}
        with self.database.transaction() as connection:
            for photo_id, content, _, by_user in facts.read(connection, by_id):
                photo, preview, fingerprint = by_id[photo_id]
                if content == photo.content:  # or else it has changed again meanwhile
                    facts.write(connection, photo_id, _facts(preview), by_user)
                    sql = "UPDATE photos SET unread = 0, fingerprint = ?, error = ? WHERE id = ?"
                    connection.execute(sql, [fingerprint, preview.damage, photo_id])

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
        return list(map(photo_from_row, self.database.rows(f"{PHOTO_QUERY} AND {condition}", *parameters)))


def _facts(preview: "Preview") -> facts.Facts:
    read = preview.metadata
    known = {
        "size": [preview.width, preview.height],
        "taken_source": read.taken_source,
        "place": read.latitude is not None and [read.latitude, read.longitude],
        "camera": read.camera,
        "rating": read.rating,
        "caption": read.caption,
        "tags": read.tags,
    }
    return {name: value for name, value in known.items() if value} | {"taken": to_seconds(read.taken)}


def _spellings(path: Path) -> list[Path]:
    """The walk follows links, so a photo may be known under a path that has one in it."""
    typed = os.path.expanduser(path)
    return list(dict.fromkeys([Path(os.path.abspath(typed)), Path(os.path.realpath(typed))]))


def _relative(path: Path, root: Path) -> bytes:
    return os.fsencode(path.relative_to(root).as_posix())
