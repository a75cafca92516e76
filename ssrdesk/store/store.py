import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import appdirs

from ssrdesk.errors import UserError
from ssrdesk.store.catalog import Catalog
from ssrdesk.store.derived import remove_derived
from ssrdesk.store.indexed import Indexed
from ssrdesk.store.lessons import Lessons
from ssrdesk.store.previews import Previews
from ssrdesk.store.records import Listing
from ssrdesk.store.table import Schema, Table


class Store:
    """One library on disk: its catalog, and the cache that can be rebuilt from the photos."""

    def __init__(self, folder: Path | None) -> None:
        if folder is None:
            self.data_folder = Path(appdirs.user_data_dir("ssrdesk", False))
            self.cache_folder = Path(appdirs.user_cache_dir("ssrdesk", False), "library")
        else:
            self.data_folder = folder.expanduser().absolute()
            self.cache_folder = self.data_folder / "cache"
        with self.explaining_faults():
            for private in (self.data_folder, self.cache_folder):
                private.mkdir(0o700, parents=True, exist_ok=True)
            self.catalog = Catalog(self.data_folder / "catalog.sqlite")
            self.lessons = Lessons(self.catalog.database)
            self.previews = Previews(self.cache_folder / "previews.sqlite")
        self._tables: dict[Schema, Table] = {}
        self._indexed: dict[Schema, Indexed] = {}

    def close(self) -> None:
        self.catalog.database.close()
        self.previews.database.close()
        self._tables.clear()
        self._indexed.clear()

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

    @contextmanager
    def explaining_faults(self) -> Iterator[None]:
        """Turns a full disk, a read-only folder or a damaged file into a message."""
        try:
            yield
        except (OSError, sqlite3.DatabaseError) as error:
            raise UserError(f"The library in {self.data_folder} cannot be used: {error}") from error
