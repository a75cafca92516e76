"""Each photo's small JPEG, by its content key. Everything after decoding works from these."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Condition, Lock
from typing import TypeVar

from ssrdesk.arrays import Array
from ssrdesk.store.database import DamagedFile, Database, NewerFormat

Value = TypeVar("Value")
_SCHEMA = [["CREATE TABLE previews (content INTEGER NOT NULL UNIQUE, jpeg BLOB NOT NULL)"]]


class Previews:
    """A damaged file is replaced by an empty one, which the next indexer fills again."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._entrance = Lock()  # held to keep new users out while the file is replaced
        self._users, self._user_left = 0, Condition()
        self._open()

    def close(self) -> None:
        self._database.close()

    def checkpoint(self) -> None:
        """Afterwards the main file can be copied without its write-ahead log."""
        self._use(lambda database: database.rows("PRAGMA wal_checkpoint(TRUNCATE)"))

    @contextmanager
    def reopening(self, path: Path) -> Iterator[None]:
        """The file is closed meanwhile, and other threads wait. Then they use the one at `path`."""
        with self._alone():
            self.close()
            try:
                yield
            finally:
                self._path = path
                self._open()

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
        try:
            with self._shared() as database:
                return work(database)
        except DamagedFile:
            with self._alone():
                if database is self._database:
                    self.close()
                    self._delete()
                    self._open()
        with self._shared() as database:
            return work(database)

    @contextmanager
    def _shared(self) -> Iterator[Database]:
        with self._entrance, self._user_left:
            self._users += 1
        try:
            yield self._database
        finally:
            with self._user_left:
                self._users -= 1
                self._user_left.notify()

    @contextmanager
    def _alone(self) -> Iterator[None]:
        with self._entrance, self._user_left:
            self._user_left.wait_for(lambda: not self._users)
            yield

    def _open(self) -> None:
        self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
        try:
            self._database = Database(self._path, _SCHEMA, durable=False)
        except (DamagedFile, NewerFormat):
            self._delete()
            self._database = Database(self._path, _SCHEMA, durable=False)
        self._opened = self._path.stat()

    def _delete(self) -> None:
        for suffix in ("", "-wal", "-shm"):
            self._path.with_name(self._path.name + suffix).unlink(missing_ok=True)
