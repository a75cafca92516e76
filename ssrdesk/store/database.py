import json
import os
import sqlite3
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Lock
from typing import Any, TypeVar

import numpy as np

from ssrdesk.arrays import Array
from ssrdesk.errors import DamagedFile, UserError
from ssrdesk.memo import Memo
from ssrdesk.text import fold, search_tokens

Value = TypeVar("Value")

AMONG = "IN (SELECT value FROM json_each(?))"  # takes an `id_list`


class NewerFormat(UserError):
    pass


def id_list(ids: Iterable[int]) -> str:
    return json.dumps(list(map(int, ids)))


def add_functions(connection: sqlite3.Connection) -> None:
    connection.create_function("fold", 1, fold, deterministic=True)
    connection.create_function("search_tokens", -1, search_tokens, deterministic=True)


def is_damage(error: sqlite3.DatabaseError) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def damaged(path: Path, is_catalog: bool) -> DamagedFile:
    """The error to raise. A catalog is marked too, so that the next start looks through it."""
    if is_catalog:
        with suppress(OSError):
            path.with_suffix(".suspect").touch()
    return DamagedFile(f"{path} is damaged. Start ssrdesk again to restore it from a backup.")


class Database:
    """An SQLite file that any thread or process may use. `migrations[n]` leads from format n to n + 1.

    `before_migrating` is told the format that was found, and may raise to leave the file as it is.
    """

    def __init__(
        self,
        path: Path,
        migrations: Sequence[Sequence[str]],
        durable: bool,
        before_migrating: Callable[[int], None] | None = None,
    ) -> None:
        self._path, self._durable = path, durable
        self._idle: SimpleQueue[sqlite3.Connection] = SimpleQueue()
        if not path.exists():
            path.touch(0o600)
        self._opened = path.stat()
        self.has_written = False
        self._watcher: sqlite3.Connection | None = None
        self._watching = Lock()
        self._memo = -1, Memo(0)
        try:
            self._migrate(migrations, before_migrating)
        except BaseException:
            self.close()
            raise

    def is_in_place(self) -> bool:
        """False once the file has been deleted, or replaced by another."""
        return self._path.exists() and os.path.samestat(self._path.stat(), self._opened)

    def compact(self) -> None:
        """Gives back the room of what was deleted, and leaves no trace of it in the log."""
        self.rows("VACUUM")
        self.empty_log()

    def empty_log(self) -> None:
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def share_unused(self) -> float:
        [(free, pages)] = self.rows("SELECT * FROM pragma_freelist_count, pragma_page_count")
        return free / pages

    def close(self) -> None:
        with self._watching:
            if self._watcher:
                self._watcher.close()
            self._watcher, self._memo = None, (-1, Memo(0))
        while not self._idle.empty():
            self._idle.get().close()

    def version(self) -> int:
        """A number that changes with every commit, by this process or another."""
        with self._watching, self._explaining():
            self._watcher = self._watcher or self._connect()
            return self._watcher.execute("PRAGMA data_version").fetchone()[0]

    def remember(self, key: Hashable, read: Callable[[], Value]) -> Value:
        """What `read` gives, read again only after the database has changed."""
        version, known = self.version(), self._memo
        if known[0] != version:
            known = self._memo = version, Memo(32)
        return known[1](key, read)

    def write(self, sql: str, *parameters: Any) -> list[Any]:
        with self.transaction() as connection:
            return connection.execute(sql, parameters).fetchall()

    def rows(self, sql: str, *parameters: Any) -> list[Any]:
        with self.connection() as connection:
            return connection.execute(sql, parameters).fetchall()

    def integers(self, columns: Sequence[str], source: str, *parameters: Any) -> list[Array]:
        """Whole-number columns as arrays. Joined inside SQLite, they cost no Python object for each row."""
        joined = ", ".join(f"group_concat({column})" for column in columns)
        [texts] = self.rows(f"SELECT {joined} FROM {source}", *parameters)
        return [np.fromstring(text or "", np.int64, sep=",") for text in texts]

    def remembered_integers(self, column: str, source: str, *parameters: Any) -> Array:
        return self.remember(
            (column, source, parameters), lambda: self.integers([column], source, *parameters)[0]
        )

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        """For several questions about one moment."""
        with self.connection() as connection, connection:
            connection.execute("BEGIN")
            yield connection

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        if self._durable and not self.is_in_place():  # what was written now would be lost with the old file
            raise UserError(f"{self._path} has been replaced or removed. Start ssrdesk again.")
        with self.connection() as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            self.has_written = True
            yield connection

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        with self._explaining():
            try:
                connection = self._idle.get_nowait()
            except Empty:
                connection = self._connect()
            try:
                yield connection
            finally:
                self._idle.put(connection)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise UserError(f"{self._path} cannot be used: {error}.") from error
            raise damaged(self._path, is_catalog=self._durable) from error

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, timeout=30, isolation_level=None, check_same_thread=False)
        add_functions(connection)
        try:
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute(f"PRAGMA synchronous = {'FULL' if self._durable else 'NORMAL'}")
        except sqlite3.DatabaseError:
            connection.close()
            raise
        return connection

    def _migrate(self, migrations: Sequence[Sequence[str]], before: Callable[[int], None] | None) -> None:
        [(found,)] = self.rows("PRAGMA user_version")
        if found > len(migrations):
            raise NewerFormat(f"{self._path} was made by a newer ssrdesk. Update ssrdesk to open it.")
        if found == len(migrations):
            return
        from filelock import FileLock

        # SQLite fails at once, without waiting, when two processes both switch a new file to WAL.
        with FileLock(self._path.with_suffix(".lock")):
            [(found,)] = self.rows("PRAGMA user_version")
            if found == len(migrations):
                return
            if found and before:
                before(found)
            self.rows("PRAGMA journal_mode = WAL")
            with self.transaction() as connection:
                for statements in migrations[found:]:
                    for statement in statements:
                        connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {len(migrations)}")
            if found:
                with suppress(UserError):  # it needs room for a copy, and can wait
                    self.compact()
