import os
import shutil
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ssrdesk.arrays import is_among
from ssrdesk.errors import DamagedFile, UserError
from ssrdesk.store import backups, first_format
from ssrdesk.store.catalog import Catalog
from ssrdesk.store.derived import remove_derived
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.lessons import Lessons
from ssrdesk.store.previews import Previews
from ssrdesk.store.records import Listing
from ssrdesk.store.rows import Schema
from ssrdesk.store.soundness import Seal, is_sound
from ssrdesk.store.table import Table
from ssrdesk.user_folders import user_folder

if TYPE_CHECKING:
    from filelock import BaseFileLock

PREVIEWS = "previews.sqlite"


def usual_folders(library: Path | None) -> tuple[Path, Path]:
    """For the catalog and for the cache."""
    if library is None:
        return user_folder("data"), user_folder("cache") / "library"
    folder = Path(os.path.expanduser(library)).absolute()
    return folder, folder / "cache"


class Store:
    """One library on disk: its catalog, and the cache that can be rebuilt from the photos."""

    def __init__(self, folder: Path | None) -> None:
        self.data_folder, self._usual_cache = usual_folders(folder)
        self.notices: list[str] = []  # what the user must be told of how the library was found
        self._catalog_path = self.data_folder / "catalog.sqlite"
        self._seal = Seal(self._catalog_path)
        self._tables: dict[Schema, Table] = {}
        self._indexed: dict[object, Indexed] = {}
        with self.explaining_faults():
            self.data_folder.mkdir(0o700, parents=True, exist_ok=True)
            self.catalog = self._open_catalog()
            self.lessons = Lessons(self.catalog.database)
            self.cache_folder = self._reachable_cache()
            self.previews = Previews(self.cache_folder / PREVIEWS)
        if (chosen := self._chosen_cache()) != self.cache_folder:
            self.notices.append(f"The cache in {chosen} is out of reach, so {self.cache_folder} stands in.")

    def close(self) -> None:
        changed = self.catalog.database.has_written
        self.catalog.database.close()
        self.previews.close()
        self._forget_tables()
        if changed:
            with suppress(DamagedFile):  # the next start restores it, and says so
                self.back_up()
        self._seal.renew()

    def back_up(self) -> None:
        """Raises DamagedFile if the catalog is, and then leaves the backups as they are."""
        backups.back_up_if_due(self._catalog_path)

    def indexing_lock(self) -> "BaseFileLock":
        from filelock import FileLock

        return FileLock(self.data_folder / "indexing.lock")

    def turning_lock(self) -> "BaseFileLock":
        """Held while there are previews that the catalog does not know of yet."""
        from filelock import FileLock

        return FileLock(self.data_folder / "turning.lock")

    def erase_from_backups(
        self, folder: Path, staying: Sequence[Path], erase: Callable[[Catalog], object]
    ) -> None:
        """From each sound one that knows of the folder. It keeps its date and its format: `erase` is given
        those of today's."""
        for path in backups.backups(self._catalog_path):
            if not (is_sound(path) and backups.has_folder(path, folder)):
                continue
            made = path.stat()
            try:
                if first_format.is_first_format(path):
                    first_format.erase_folder(path, folder, staying)
                else:
                    backup = Catalog(path)
                    with closing(backup.database):
                        erase(backup)
            finally:
                os.utime(path, ns=(made.st_atime_ns, made.st_mtime_ns))

    def table_folders(self) -> list[Path]:
        """Of every engine and pass that has been run, under any stamps."""
        return sorted((self.cache_folder / "index").glob("*/"))

    def discard_unused_previews(self) -> None:
        from filelock import Timeout

        with suppress(Timeout), self.turning_lock().acquire(0):
            stored = (
                self.previews.frame_keys()
            )  # first: a key gets into the catalog before its preview is put
            if len(unused := stored[~is_among(stored, self.catalog.frame_keys())]):
                self.previews.discard(unused)
        is_apart = os.path.realpath(self.cache_folder) != os.path.realpath(self._usual_cache)
        if is_apart and (self._usual_cache / PREVIEWS).exists():
            with suppress(OSError):
                _empty(self._usual_cache)  # it stood in while the chosen one was away

    def table(self, schema: Schema) -> Table:
        return self._tables.get(schema) or self._tables.setdefault(
            schema, Table(self.cache_folder / "index", schema)
        )

    def indexed(self, schema: Schema, listing: Listing, columns: Sequence[str] | None = None) -> Indexed:
        """The same object until the listing or the table changes."""
        rows = self.table(schema).rows()
        key = schema, tuple(columns) if columns and not rows.has_all_columns else None
        known = self._indexed.get(key)
        if known is None or known.listing is not listing or known.rows is not rows:
            known = self._indexed[key] = Indexed(listing, rows, key[1])
        return known

    def remove_derived(self, name: str) -> None:
        remove_derived(self.cache_folder / "index", name)

    def refresh_cache(self) -> None:
        """Catches up with a cache that was deleted, damaged or moved while the library was open."""
        folder = self._reachable_cache()
        if folder != self.cache_folder or not self.previews.is_in_place():
            with self.previews.reopening(folder / PREVIEWS):
                self.cache_folder = folder
        self._tables.clear()

    def cache_bytes(self) -> int:
        walk = os.walk(self.cache_folder)
        return sum(_bytes_on_disk(Path(folder, name)) for folder, _, names in walk for name in names)

    def move_cache(self, parent: Path | None) -> None:
        """Into a folder of its own under `parent`, or to the usual one."""
        name = f"ssrdesk-cache-{zlib.crc32(bytes(self.data_folder)):08x}"
        old, new = self.cache_folder, Path(parent.absolute(), name) if parent else self._usual_cache
        if new != old and new.is_relative_to(old):
            raise UserError("The cache cannot be moved into itself.")
        with self._without_indexing():
            if new != old:
                self.previews.checkpoint()
                _empty(new)
                shutil.copytree(old, new, ignore=shutil.ignore_patterns("*-shm", "*-wal"), dirs_exist_ok=True)
            self.catalog.set_setting("cache", str(new) if parent else None)
            if new != old:
                self._abandon_cache(new)

    def clear_cache(self) -> None:
        with self._without_indexing():
            self._abandon_cache(self.cache_folder)

    @contextmanager
    def explaining_faults(self) -> Iterator[None]:
        """Turns a full disk or a read-only folder into a message."""
        try:
            yield
        except (OSError, sqlite3.DatabaseError) as error:
            raise UserError(f"The library in {self.data_folder} cannot be used: {error}") from error

    def _open_catalog(self) -> Catalog:
        path = self._catalog_path
        opened = partial(Catalog, path, partial(backups.back_up_before_migrating, path))
        is_there = path.exists() and path.stat().st_size > 0
        if not (is_there or backups.backups(path)):  # a new library
            self._seal.trust()
            return opened()
        if is_there and self._seal.passes():
            with suppress(DamagedFile):
                return opened()
        if notice := backups.recover(path):
            self.notices.append(notice)
        self._seal.trust()
        return opened()

    def _chosen_cache(self) -> Path:
        return Path(self.catalog.setting("cache", None) or self._usual_cache)

    def _reachable_cache(self) -> Path:
        """The usual folder stands in while the drive of the chosen one is away."""
        chosen = self._chosen_cache()
        if chosen == self._usual_cache or chosen.is_dir():
            return chosen
        with suppress(OSError):
            # An empty folder may be a mount point. Beside other things, the cache was just deleted.
            if any(not name.startswith(".") for name in os.listdir(chosen.parent)):
                chosen.mkdir(0o700)
                return chosen
        return self._usual_cache

    def _abandon_cache(self, successor: Path) -> None:
        with self.previews.reopening(successor / PREVIEWS):
            old, self.cache_folder = self.cache_folder, successor
            self._forget_tables()  # first, because Windows cannot delete a mapped file
            _empty(old)

    def _forget_tables(self) -> None:
        self._tables.clear()
        self._indexed.clear()

    @contextmanager
    def _without_indexing(self) -> Iterator[None]:
        from filelock import Timeout

        with self.explaining_faults():
            try:
                lock = self.indexing_lock().acquire(timeout=3)
            except Timeout:
                raise UserError("The cache cannot be changed while indexing runs.") from None
            with lock:
                yield


def _bytes_on_disk(path: Path) -> int:
    try:
        status = path.stat()
    except OSError:  # indexing has just deleted it
        return 0
    return min(status.st_size, 512 * getattr(status, "st_blocks", status.st_size))


def _empty(cache: Path) -> None:
    """Only of what ssrdesk put there: `--library` may name a folder that had a `cache` already."""
    shutil.rmtree(cache / "index", ignore_errors=True)
    for path in [*cache.glob("previews.*"), *cache.glob("reading-*")]:
        path.unlink()
    with suppress(OSError):
        cache.rmdir()
