from collections.abc import Iterable
from typing import NamedTuple

from ssrdesk.arrays import Array
from ssrdesk.organise.named import NamedRows
from ssrdesk.organise.searches import SavedSearches
from ssrdesk.organise.undo import Undo
from ssrdesk.store.database import AMONG, id_list


class Album(NamedTuple):
    name: str
    photos: int


class Albums(NamedRows):
    table, noun = "albums", "album"

    def all(self) -> list[Album]:
        count = """SELECT count(*) FROM album_items JOIN items ON items.id = item_id
            WHERE album_id = albums.id AND state = 'ok'"""
        albums = map(Album._make, self._catalog.rows(f"SELECT name, ({count}) FROM albums"))
        return sorted(albums, key=lambda album: album.name.casefold())

    def photo_ids(self, name: str) -> Array:
        return self._catalog.integers(["item_id"], "album_items WHERE album_id = ?", self.id_of(name))[0]

    def add(self, name: str, ids: Iterable[int] = ()) -> Undo:
        """Makes the album if there is none."""
        is_new = self._id(name) is None
        with self._catalog.transaction() as connection:
            if (album := self._id(name)) is None:
                made = connection.execute("INSERT INTO albums (name) VALUES (?)", [self._clean(name)])
                album = made.lastrowid
            sql = f"""INSERT OR IGNORE INTO album_items SELECT ?, id FROM items WHERE id {AMONG}
                RETURNING item_id"""
            added = [photo_id for (photo_id,) in connection.execute(sql, [album, id_list(ids)])]

        def take_back() -> Undo:
            has_no_others = is_new and set(self.photo_ids(name).tolist()) <= set(added)
            return self.delete(name) if has_no_others else self.remove(name, added)

        return Undo(take_back)

    def remove(self, name: str, ids: Iterable[int]) -> Undo:
        sql = f"DELETE FROM album_items WHERE album_id = ? AND item_id {AMONG} RETURNING item_id"
        removed = [photo_id for (photo_id,) in self._catalog.write(sql, self.id_of(name), id_list(ids))]
        return Undo(lambda: self.add(name, removed))

    def delete(self, name: str) -> Undo:
        """The photos stay in the library."""
        ids = self.photo_ids(name)
        sql = "DELETE FROM albums WHERE id = ? RETURNING name"
        [(known_as,)] = self._catalog.write(sql, self.id_of(name))
        return Undo(lambda: self.add(known_as, ids))

    def rename(self, old: str, new: str) -> None:
        super().rename(old, new)
        SavedSearches(self._catalog).follow_album(self._clean(old), self._clean(new))
