"""The library's folders, and changing them while no indexer runs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ssrdesk.changes import ANYTHING, CatalogChange
from ssrdesk.gui.controllers.indexing import Indexing
from ssrdesk.gui.controllers.lane import Job, OnFailure
from ssrdesk.gui.state.editor import QueryEditor
from ssrdesk.gui.state.event import Event
from ssrdesk.library import Library

FolderLists = tuple[list[Path], list[Path], list[Path]]  # those of the library, the excluded and the removed


class Folders:
    def __init__(self, library: Library, indexing: Indexing, editor: QueryEditor, failed: OnFailure) -> None:
        self.changed: Event[[]] = Event()
        self.catalog_changed: Event[[CatalogChange]] = Event()
        self._library, self._indexing, self._editor, self._failed = library, indexing, editor, failed
        self.paths, self.excluded, self.removed = self.read()

    def read(self) -> FolderLists:
        return self._library.folders(), self._library.excluded_folders(), self._library.removed_folders()

    def adopt(self, lists: FolderLists) -> None:
        """As another process has left them."""
        if lists != (self.paths, self.excluded, self.removed):
            self._set(lists)
            self.index()

    def index(self) -> None:
        self._indexing.start() if self.paths else self._indexing.stop()

    def add(self, folder: Path) -> None:
        self.change(partial(self._library.add_folder, folder))

    def change(self, change: Callable[[], object]) -> None:
        def work() -> FolderLists:
            change()
            return self.read()

        def done(lists: FolderLists) -> None:
            self._set(lists)
            self.catalog_changed.emit(CatalogChange(ANYTHING))
            rest_if_empty()

        def failed(reason: str) -> None:
            rest_if_empty()
            self._failed(reason)

        def rest_if_empty() -> None:
            if not self.paths:
                self._indexing.stop()

        self._indexing.restart_after(Job(work, done, failed))

    def _set(self, lists: FolderLists) -> None:
        self.paths, self.excluded, self.removed = lists
        filters = self._editor.query.filters
        if filters.folder and not self._holds(filters.folder):
            self._editor.correct_filters(filters.without("folder"))
        self.changed.emit()

    def _holds(self, folder: Path) -> bool:
        lies_under = folder.is_relative_to
        return any(map(lies_under, self.paths)) and not any(map(lies_under, self.excluded))
