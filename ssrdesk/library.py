"""The API that the window, the command line and scripts all use. Any thread may call any method."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Self

from ssrdesk.engines.icon_map import IconMap
from ssrdesk.engines.registry import DEFAULT_ENGINE, get_engine
from ssrdesk.engines.sources import StoreSources
from ssrdesk.errors import UserError
from ssrdesk.indexing.progress import Stage
from ssrdesk.query.model import Query
from ssrdesk.query.vocabulary import BUILT_IN, Vocabulary
from ssrdesk.search import Results, Searcher
from ssrdesk.store.records import Photo
from ssrdesk.store.store import Store

if TYPE_CHECKING:
    from ssrdesk.indexing.indexer import Indexer

__all__ = ["Library", "Photo", "Results"]


class Library:
    def __init__(self, folder: Path | None = None) -> None:
        """The catalog and cache go under `folder`, or else in the user's own data and cache folders."""
        self._store = Store(folder)
        self._searcher = Searcher(self._store)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._store.close()

    def folders(self) -> list[Path]:
        return [root.path for root in self._store.catalog.roots()]

    def add_folder(self, folder: Path) -> None:
        """Its photos join the library when an indexer next runs."""
        folder = Path(os.path.realpath(folder.expanduser()))
        if folder in self.folders():
            return
        if not os.path.isdir(folder):
            problem = "is a file, not a folder" if os.path.exists(folder) else "does not exist"
            raise UserError(f"{folder} {problem}.")
        with self._store.explaining_faults():
            self._store.catalog.add_root(folder)

    def indexer(
        self, model_folder: Path | None = None, engine: str = DEFAULT_ENGINE, workers: int | None = None
    ) -> "Indexer":
        """`model_folder` holds a model's published files, for a computer that cannot download them."""
        from ssrdesk.indexing.indexer import Indexer

        return Indexer(self._store, [(Stage.PHOTOS, get_engine(engine))], model_folder, workers)

    def retry_failed(self) -> None:
        """The next indexer reads the files that failed again."""
        with self._store.explaining_faults():
            self._store.catalog.retry_failed()

    def vocabulary(self) -> Vocabulary:
        return BUILT_IN

    def search(self, query: Query, engine: str = DEFAULT_ENGINE) -> Results:
        """A query that asks for nothing gives every photo, newest first."""
        with self._store.explaining_faults():
            return self._searcher.search(query, get_engine(engine))

    def photo(self, photo_id: int) -> Photo:
        if found := self._store.catalog.photos([photo_id]):
            return found[0]
        raise UserError("That photo is no longer in the library.")

    def photos(self, ids: Iterable[int] | None = None) -> Iterator[Photo]:
        """Those with these ids, in this order; or all, the missing and failed ones too."""
        return self._store.catalog.all_photos() if ids is None else iter(self._store.catalog.photos(ids))

    def paths(self, ids: Iterable[int]) -> dict[int, str]:
        """Where these photos' files are, by id."""
        return self._store.catalog.paths(ids)

    def problems(self) -> list[Photo]:
        """The files that are unreadable or damaged. `error` says how."""
        return self._store.catalog.problems()

    def preview(self, photo_id: int) -> bytes | None:
        """A small upright JPEG, once indexing has reached the photo."""
        found = self._store.catalog.photos([photo_id])
        return self._store.previews.get(found[0].content) if found else None

    def preview_of(self, path: Path) -> bytes:
        """The preview of any image file, in the library or not."""
        return StoreSources(self._store).preview(path.expanduser())

    def icon_map(self, path: Path, engine: str = DEFAULT_ENGINE) -> IconMap:
        """What is where in any image file, in the library or not."""
        chosen = get_engine(engine)
        return chosen.icon_map(StoreSources(self._store).rows(chosen, [path])[0])
