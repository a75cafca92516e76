"""Each photo's small JPEG, by its content key. Everything after decoding works from these."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from threading import Lock
from typing import TypeVar

from ssrdesk.arrays import Array
from ssrdesk.store.database import DamagedFile, Database, NewerFormat

Value = TypeVar("Value")
_SCHEMA = [["CREATE TABLE previews (content INTEGER NOT NULL UNIQUE, jpeg BLOB NOT NULL)"]]


class Previews:
    """A damaged file is replaced by an empty one, which the next indexer fills again."""

    def __init__(self, path: Path) -> None:
        self._path, self._replacing = path, Lock()
        try:
            self._open()
        except (DamagedFile, NewerFormat):
            self._start_again()

    def is_in_place(self) -> bool:
        return self._path.exists() and os.path.samestat(self._path.stat(), self._opened)

    def get(self, content: int) -> bytes | None:
        rows = self._use(
            lambda database: database.rows("SELECT jpeg FROM previews WHERE content = ?", content)
        )
        return rows[0][0] if rows else None

    def contents(self) -> Array:
        return self._use(lambda database: database.integers(["content"], "previews")[0])

    def put(self, previews: Iterable[tuple[int, bytes]]) -> None:
        self._write("INSERT OR REPLACE INTO previews VALUES (?, ?)", list(previews))

    def discard(self, contents: Array) -> None:
        self._write("DELETE FROM previews WHERE content = ?", contents[:, None].tolist())

    def _write(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        def write(database: Database) -> None:
            with database.transaction() as connection:
                connection.executemany(sql, rows)

        self._use(write)

    def _use(self, work: Callable[[Database], Value]) -> Value:
        database = self.database
        try:
            return work(database)
        except DamagedFile:
            with self._replacing:
                if database is self.database:
                    database.close()
                    self._start_again()
            return work(self.database)

    def _start_again(self) -> None:
        for suffix in ("", "-wal", "-shm"):
            self._path.with_name(self._path.name + suffix).unlink(missing_ok=True)
        self._open()

    def _open(self) -> None:
        self.database = Database(self._path, _SCHEMA, durable=False)
        self._opened = self._path.stat()
