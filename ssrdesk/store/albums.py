"""Albums and saved searches: the things that the user names."""

from collections.abc import Iterable

from ssrdesk.arrays import Array
from ssrdesk.store.database import AMONG, Database, id_list


class NamedTable:
    table: str

    def __init__(self, catalog: Database) -> None:
        self._catalog = catalog

    def names(self) -> dict[int, str]:
        return dict(self._catalog.rows(f"SELECT id, name FROM {self.table} ORDER BY id"))

    def rename(self, row_id: int, name: str) -> None:
        self._catalog.write(f"UPDATE {self.table} SET name = ? WHERE id = ?", name, row_id)

    def delete(self, row_id: int) -> None:
        self._catalog.write(f"DELETE FROM {self.table} WHERE id = ?", row_id)


class AlbumTable(NamedTable):
    table = "albums"

    def counts(self) -> list[tuple[str, int]]:
        """Each one's name, and the number of its photos that can be shown."""
        count = """SELECT count(*) FROM album_items JOIN items ON items.id = item_id
            WHERE album_id = albums.id AND state = 'ok'"""
        return self._catalog.rows(f"SELECT name, ({count}) FROM albums")

    def item_ids(self, album_id: int) -> Array:
        return self._catalog.remembered_integers("item_id", "album_items WHERE album_id = ?", album_id)

    def add(self, name: str, ids: Iterable[int]) -> list[int]:
        """Makes the album if there is none of just this name. Returns the ids that were not in it."""
        with self._catalog.transaction() as connection:
            connection.execute("INSERT OR IGNORE INTO albums (name) VALUES (?)", [name])
            sql = f"""INSERT OR IGNORE INTO album_items SELECT (SELECT id FROM albums WHERE name = ?), id
                FROM items WHERE id {AMONG} RETURNING item_id"""
            return [item_id for (item_id,) in connection.execute(sql, [name, id_list(ids)])]

    def remove(self, album_id: int, ids: Iterable[int]) -> list[int]:
        """Returns the ids that were in it."""
        sql = f"DELETE FROM album_items WHERE album_id = ? AND item_id {AMONG} RETURNING item_id"
        return [item_id for (item_id,) in self._catalog.write(sql, album_id, id_list(ids))]


class SearchTable(NamedTable):
    table = "searches"

    def all(self) -> list[tuple[str, str]]:
        """Each one's name, and its query as JSON."""
        return self._catalog.rows("SELECT name, query FROM searches ORDER BY id")

    def put(self, row_id: int | None, name: str, query: str) -> None:
        self._catalog.write("INSERT OR REPLACE INTO searches VALUES (?, ?, ?)", row_id, name, query)
