"""Each photo's small JPEG, by its content key. Everything after decoding works from these."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path

from ssrdesk.arrays import Array
from ssrdesk.store.database import Database, NewerFormat

_SCHEMA = [["CREATE TABLE previews (content INTEGER NOT NULL UNIQUE, jpeg BLOB NOT NULL)"]]


class Previews:
    def __init__(self, path: Path) -> None:
        try:
            self.database = Database(path, _SCHEMA, durable=False)
        except sqlite3.OperationalError:  # a locked file or a full disk, which starting again would not cure
            raise
        except (sqlite3.DatabaseError, NewerFormat):
            for suffix in ("", "-wal", "-shm"):
                path.with_name(path.name + suffix).unlink(missing_ok=True)
            self.database = Database(path, _SCHEMA, durable=False)

    def get(self, content: int) -> bytes | None:
        rows = self.database.rows("SELECT jpeg FROM previews WHERE content = ?", content)
        return rows[0][0] if rows else None

    def contents(self) -> Array:
        return self.database.integers(["content"], "previews")[0]

    def put(self, previews: Iterable[tuple[int, bytes]]) -> None:
        with self.database.transaction() as connection:
            connection.executemany("INSERT OR REPLACE INTO previews VALUES (?, ?)", previews)

    def discard(self, contents: Array) -> None:
        with self.database.transaction() as connection:
            connection.executemany("DELETE FROM previews WHERE content = ?", contents[:, None].tolist())
