"""The items of a library, as the rest of the program reads them: what cannot be rebuilt."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.errors import UserError
from ssrdesk.store.albums import AlbumTable, SearchTable
from ssrdesk.store.database import AMONG, Database, id_list
from ssrdesk.store.files import PRESENT, Files
from ssrdesk.store.items import Item, ItemChanges, changing_items, read_items
from ssrdesk.store.records import PHOTO_QUERY, SHOWN_FILES, Listing, Photo, photo_from_row
from ssrdesk.store.roots import Roots, path_range, relative_path
from ssrdesk.store.schema import MIGRATIONS
from ssrdesk.store.selections import Selections
from ssrdesk.store.texts import update_texts


class Catalog:
    def __init__(self, path: Path, before_migrating: Callable[[int], None] | None = None) -> None:
        self.database = Database(path, MIGRATIONS, durable=True, before_migrating=before_migrating)
        self.roots, self.files = Roots(self.database), Files(self.database)
        self.albums, self.searches = AlbumTable(self.database), SearchTable(self.database)
        self.selections = Selections(self.database)
        self._listing: Listing | None = None
        try:
            self.roots.current(), self.excluded()  # damage that shows at once is mended before it opens
        except BaseException:
            self.database.close()
            raise

    def changing(self) -> AbstractContextManager[ItemChanges]:
        return changing_items(self.database)

    def items(self, ids: Iterable[int]) -> list[Item]:
        with self.database.snapshot() as connection:
            return list(read_items(connection, ids))

    def refuse_unknown(self, ids: Iterable[int]) -> None:
        """An id ends when its photo is forgotten, or turns out to be one with another."""
        sql = "SELECT count(DISTINCT value) FROM json_each(?) WHERE value NOT IN (SELECT id FROM items)"
        [(count,)] = self.database.rows(sql, id_list(ids))
        if count:
            which = "A photo is" if count == 1 else f"{count:,} photos are"
            raise UserError(f"{which} no longer in the library, so nothing was done. Choose again.")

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

    def photos(self, ids: Iterable[int]) -> list[Photo]:
        """In the order asked for, without those that no longer exist."""
        ids = list(map(int, ids))
        by_id = {photo.id: photo for photo in self._select(f"items.id {AMONG}", id_list(ids))}
        return [by_id[photo_id] for photo_id in ids if photo_id in by_id]

    def paths(self, ids: Iterable[int]) -> dict[int, str]:
        """Several times faster than `photos`, for long lists of results."""
        prefixes = {root.id: os.path.join(root.path, "") for root in self.roots.current()}
        sql = f"SELECT items.id, root_id, path FROM {SHOWN_FILES} WHERE items.id {AMONG}"
        rows = self.database.rows(sql, id_list(ids))
        return {
            photo_id: prefixes[root] + os.fsdecode(path).replace("/", os.sep)
            for photo_id, root, path in rows
            if root in prefixes
        }

    def all_photos(self) -> Iterator[Photo]:
        last = 0
        while page := self._select("items.id > ? ORDER BY items.id LIMIT 2000", last):
            yield from page
            last = page[-1].id

    def problems(self) -> list[Photo]:
        found = self._select("items.error IS NOT NULL AND items.state != 'missing'")
        return sorted(found, key=lambda photo: photo.path)

    def photo_at(self, path: Path) -> Photo | None:
        """The photo that has this file, as the one that is shown or as its RAW file."""
        sql = f"""SELECT item_id FROM files WHERE root_id = ? AND path = ? AND {PRESENT}
            AND describes IS NULL AND NOT tentative"""
        for spelling, root in product(spellings(path), self.roots.current()):
            if not spelling.is_relative_to(root.path):
                continue
            if found := self._select(f"items.id IN ({sql})", root.id, relative_path(root, spelling)):
                return found[0]
        return None

    def ids_under(self, folder: Path) -> Array:
        found, in_root = [np.empty(0, np.int64)], f"files WHERE {PRESENT} AND root_id = ?"
        for spelling, root in product(spellings(folder), self.roots.current()):
            if root.path.is_relative_to(spelling):
                found.append(self.database.remembered_integers("item_id", in_root, root.id))
            elif spelling.is_relative_to(root.path):
                within = f"{in_root} AND path > ? AND path < ?"
                found.append(
                    self.database.remembered_integers("item_id", within, root.id, *path_range(root, spelling))
                )
        return np.concatenate(found)

    def positions_without_towns(self) -> list[tuple[int, float, float]]:
        sql = "SELECT id, latitude, longitude FROM items WHERE town IS NULL AND latitude IS NOT NULL"
        return self.database.rows(sql)

    def record_towns(self, named: Sequence[tuple[str, str, int, float, float]]) -> None:
        """Each is a country and a town, then the id and the position that they were found for."""
        with self.database.transaction() as connection:
            sql = "UPDATE items SET country = ?, town = ? WHERE id = ? AND latitude = ? AND longitude = ?"
            connection.executemany(sql, named)
            update_texts(connection, [item_id for _, _, item_id, _, _ in named])

    def frame_keys(self) -> Array:
        """All that the cache should hold. Missing photos have theirs too, since they may come back."""
        return self.database.integers(["key"], "frames")[0]

    def _read_listing(self) -> Listing:
        ids, keys, taken = self.database.integers(["id", "frame_key", "taken"], "items WHERE state = 'ok'")
        order = np.lexsort((ids, -taken))
        listing = Listing(ids[order], keys[order], taken[order])
        if self._listing is None or not all(map(np.array_equal, listing, self._listing)):
            self._listing = listing
        return self._listing

    def _select(self, condition: str, *parameters: Any) -> list[Photo]:
        return list(map(photo_from_row, self.database.rows(f"{PHOTO_QUERY} AND {condition}", *parameters)))


def spellings(path: Path) -> list[Path]:
    """The walk follows links, so a photo may be known under a path that has one in it."""
    typed = os.path.expanduser(path)
    return list(dict.fromkeys([Path(os.path.abspath(typed)), Path(os.path.realpath(typed))]))
