"""The API that the window, the command line and scripts all use. Any thread may call any method."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

from ssrdesk.engines.icon_map import IconMap
from ssrdesk.engines.outline import outline
from ssrdesk.engines.protocol import Pass
from ssrdesk.engines.registry import DEFAULT_ENGINE, get_engine, words_pass
from ssrdesk.engines.sources import Sources
from ssrdesk.errors import UserError
from ssrdesk.indexing.progress import Stage
from ssrdesk.indexing.words_status import WordsStatus, words_status
from ssrdesk.query.model import Conjunct, Query
from ssrdesk.query.vocabulary import Icon, Vocabulary
from ssrdesk.search.ranking import Order, Results
from ssrdesk.search.search import Reason, Search
from ssrdesk.store.records import Photo
from ssrdesk.store.store import Store
from ssrdesk.teaching import Mark, TaughtExample, Teaching

if TYPE_CHECKING:
    from ssrdesk.indexing.indexer import Indexer

__all__ = ["Library", "Mark", "Order", "Photo", "Reason", "Results", "TaughtExample", "WordsStatus"]


class Library:
    def __init__(self, folder: Path | None = None) -> None:
        """The catalog and cache go under `folder`, or else in the user's own data and cache folders."""
        self._store = Store(folder)
        self._teaching = Teaching(self._store)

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

        passes: list[tuple[Stage, Pass]] = [(Stage.PHOTOS, get_engine(engine))]
        if self._store.catalog.setting("words", False):
            passes.append((Stage.WORDS, words_pass()))
        return Indexer(self._store, passes, model_folder, workers)

    def words(self) -> WordsStatus:
        return words_status(self._store)

    def set_words(self, on: bool) -> None:
        """With words on, an indexer fetches their model and adds their pass."""
        with self._store.explaining_faults():
            self._store.catalog.set_setting("words", on)

    def retry_failed(self) -> None:
        """The next indexer reads the files that failed again."""
        with self._store.explaining_faults():
            self._store.catalog.retry_failed()

    def vocabulary(self) -> Vocabulary:
        """The built-in icons, then the taught ones."""
        return self._teaching.vocabulary()

    def search(self, query: Query, engine: str = DEFAULT_ENGINE, order: Order = "best") -> Results:
        """A query that asks for nothing gives every photo, newest first."""
        with self._store.explaining_faults():
            return Search(self._store, get_engine(engine), self.vocabulary(), query).results(order)

    def reasons(self, query: Query, photo_id: int, engine: str = DEFAULT_ENGINE) -> list[Reason]:
        """Why a photo matched, or did not: the truth of each part of the query."""
        return Search(self._store, get_engine(engine), self.vocabulary(), query).reasons(photo_id)

    def teach(self, name: str, marks: Sequence[Mark], engine: str = DEFAULT_ENGINE) -> Icon:
        """Makes an icon, or refines one. Every engine that can be taught learns from the same marks."""
        if not get_engine(engine).knows(Icon(name, "", True, taught=True)):
            get_engine(engine).refuse("be taught icons")
        with self._store.explaining_faults():
            return self._teaching.teach(name, marks)

    def taught_examples(self, name: str) -> list[TaughtExample]:
        return self._teaching.examples(name)

    def forget_example(self, example_id: int) -> None:
        with self._store.explaining_faults():
            self._teaching.forget(example_id)

    def rename_icon(self, old: str, new: str) -> None:
        with self._store.explaining_faults():
            self._teaching.rename(old, new)

    def delete_icon(self, name: str) -> None:
        with self._store.explaining_faults():
            self._teaching.delete(name)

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
        return Sources(self._store).preview(path)

    def icon_map(self, path: Path, engine: str = DEFAULT_ENGINE) -> IconMap:
        """What is where in any image file, in the library or not."""
        chosen = get_engine(engine)
        return chosen.icon_map(Sources(self._store).rows(chosen, [path])[0])

    def layout_of(self, path: Path, engine: str = DEFAULT_ENGINE) -> Conjunct:
        """A few terms that describe any image file."""
        return outline(self.icon_map(path, engine))
