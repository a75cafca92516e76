import os
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import appdirs

from ssrdesk.errors import UserError
from ssrdesk.store import backups
from ssrdesk.store.catalog import Catalog
from ssrdesk.store.database import DamagedFile
from ssrdesk.store.derived import remove_derived
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.lessons import Lessons
from ssrdesk.store.previews import Previews
from ssrdesk.store.records import Listing
from ssrdesk.store.table import Schema, Table

if TYPE_CHECKING:
    from filelock import BaseFileLock


def usual_folders(library: Path | None) -> tuple[Path, Path]:
    """For the catalog and for the cache."""
    if library is None:
        return Path(appdirs.user_data_dir("ssrdesk", False)), Path(
            appdirs.user_cache_dir("ssrdesk", False), "library"
        )
    folder = Path(os.path.expanduser(library)).absolute()
    return folder, folder / "cache"


class Store:
    """One library on disk: its catalog, and the cache that can be rebuilt from the photos."""

    def __init__(self, folder: Path | None) -> None:
        self.data_folder, self._usual_cache = usual_folders(folder)
        self.notices: list[str] = []  # what the user must be told of how the library was found
        self._catalog_path = self.data_folder / "catalog.sqlite"
        with self.explaining_faults():
            self.data_folder.mkdir(0o700, parents=True, exist_ok=True)
            self.catalog = self._open_catalog()
            self.lessons = Lessons(self.catalog.database)
            self._open_cache()

    def close(self) -> None:
        changed = self.catalog.database.has_written
        self.catalog.database.close()
        self.previews.database.close()
        self._tables.clear()
        self._indexed.clear()
        if changed:
            self.back_up()

    def back_up(self) -> None:
        backups.back_up_if_due(self._catalog_path)

    def indexing_lock(self) -> "BaseFileLock":
        from filelock import FileLock

        return FileLock(self.data_folder / "indexing.lock")

    def table(self, schema: Schema) -> Table:
        return self._tables.setdefault(schema, Table(self.cache_folder / "index", schema))

    def indexed(self, schema: Schema, listing: Listing) -> Indexed:
        """The same object until the listing or the table changes."""
        rows, known = self.table(schema).rows(), self._indexed.get(schema)
        if known is None or known.listing is not listing or known.rows is not rows:
            known = self._indexed[schema] = Indexed(listing, rows)
        return known

    def remove_derived(self, name: str) -> None:
        remove_derived(self.cache_folder / "index", name)

    def refresh_cache(self) -> None:
        """Catches up with a cache that was deleted, damaged or moved while the library was open."""
        if self.cache_folder != self._chosen_cache() or not self.previews.is_in_place():
            self.previews.database.close()
            self._open_cache()
        self._tables.clear()

    def cache_bytes(self) -> int:
        files = (
            os.stat(Path(folder, name)) for folder, _, names in os.walk(self.cache_folder) for name in names
        )
        with self.explaining_faults():
            return sum(min(s.st_size, 512 * getattr(s, "st_blocks", s.st_size)) for s in files)

    def move_cache(self, parent: Path | None, keep: bool = True) -> None:
        """Into a folder of its own under `parent`, or to its usual place. It starts empty unless `keep`."""
        from filelock import Timeout

        name = f"ssrdesk-cache-{zlib.crc32(bytes(self.data_folder)):08x}"
        old, new = self.cache_folder, Path(parent.absolute(), name) if parent else self._usual_cache
        if keep and new == old:
            return
        if new != old and new.is_relative_to(old):
            raise UserError("The cache cannot be moved into itself.")
        try:
            lock = self.indexing_lock().acquire(timeout=3)
        except Timeout:
            raise UserError("The cache cannot be changed while indexing runs.") from None
        with lock, self.explaining_faults():
            self.previews.database.rows("PRAGMA wal_checkpoint(TRUNCATE)")
            _empty(new)
            if keep:
                shutil.copytree(old, new, ignore=shutil.ignore_patterns("*-shm", "*-wal"), dirs_exist_ok=True)
            self.catalog.set_setting("cache", str(new) if parent else None)
            self.previews.database.close()
            _empty(old)
            self._open_cache()

    @contextmanager
    def explaining_faults(self) -> Iterator[None]:
        """Turns a full disk or a read-only folder into a message."""
        try:
            yield
        except (OSError, sqlite3.DatabaseError) as error:
            raise UserError(f"The library in {self.data_folder} cannot be used: {error}") from error

    def _open_catalog(self) -> Catalog:
        path, flag = self._catalog_path, self._catalog_path.with_suffix(".suspect")
        is_gone = not (path.exists() and path.stat().st_size) and backups.backups(path)
        if not (is_gone or flag.exists()):
            with suppress(DamagedFile):
                return Catalog(path)
        # Checking every page takes too long for each start, so it waits until something has met damage.
        if notice := backups.recover(path):
            self.notices.append(notice)
        flag.unlink(missing_ok=True)
        return Catalog(path)

    def _chosen_cache(self) -> Path:
        """The usual place stands in while the drive of the chosen one is away."""
        chosen = self.catalog.setting("cache", None)
        return Path(chosen) if chosen and Path(chosen).parent.is_dir() else self._usual_cache

    def _open_cache(self) -> None:
        self.cache_folder = self._chosen_cache()
        self.cache_folder.mkdir(0o700, parents=True, exist_ok=True)
        self.previews = Previews(self.cache_folder / "previews.sqlite")
        self._tables: dict[Schema, Table] = {}
        self._indexed: dict[Schema, Indexed] = {}


def _empty(cache: Path) -> None:
    """Only of what ssrdesk put there: `--library` may name a folder that had a `cache` already."""
    shutil.rmtree(cache / "index", ignore_errors=True)
    for path in [*cache.glob("previews.*"), *cache.glob("reading-*")]:
        path.unlink()
    with suppress(OSError):
        cache.rmdir()
