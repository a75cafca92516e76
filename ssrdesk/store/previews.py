"""Each photo's small JPEG, by its frame key. Everything after decoding works from these."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Condition, Lock
from typing import TypeVar

from ssrdesk.arrays import Array
from ssrdesk.errors import DamagedFile
from ssrdesk.store.database import Database, NewerFormat

Value = TypeVar("Value")
# `content` is the frame key, under the name that release 0.1.0 gave it.
_SCHEMA = [["CREATE TABLE previews (content INTEGER NOT NULL UNIQUE, jpeg BLOB NOT NULL)"]]
MOST_UNUSED = 0.25  # of the file. Less is left for the next previews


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
        self._use(lambda database: database.empty_log())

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
        return self._database.is_in_place()

    def get(self, key: int) -> bytes | None:
        """One that is damaged is dropped, so that the next indexer makes it again."""
        rows = self._use(lambda database: database.rows("SELECT jpeg FROM previews WHERE content = ?", key))
        if rows and not _is_whole(rows[0][0]):
            self._write("DELETE FROM previews WHERE content = ?", [[key]])
            return None
        return rows[0][0] if rows else None

    def version(self) -> int:
        """A number that changes when previews are put or discarded."""
        return self._use(lambda database: database.version())

    def frame_keys(self) -> Array:
        return self._use(lambda database: database.integers(["content"], "previews")[0])

    def put(self, previews: Iterable[tuple[int, bytes]]) -> None:
        self._write("INSERT OR REPLACE INTO previews VALUES (?, ?)", list(previews))

    def discard(self, keys: Array) -> None:
        """No trace of them stays in the file."""
        self._write("DELETE FROM previews WHERE content = ?", keys[:, None].tolist())

        def shrink(database: Database) -> None:
            database.compact() if database.share_unused() > MOST_UNUSED else database.empty_log()

        self._use(shrink)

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

    def _delete(self) -> None:
        for suffix in ("", "-wal", "-shm"):
            self._path.with_name(self._path.name + suffix).unlink(missing_ok=True)


def _is_whole(jpeg: object) -> bool:
    return isinstance(jpeg, bytes) and jpeg.endswith(b"\xff\xd9") and bytes(256) not in jpeg
