"""Keeps the list of unreadable and damaged files at hand."""

from ssrdesk.changes import Aspect, CatalogChange
from ssrdesk.gui.controllers.indexing import Indexing
from ssrdesk.gui.controllers.lane import Job, Lane, OnFailure
from ssrdesk.gui.state.event import Event
from ssrdesk.library import Library, Photo


class Problems:
    def __init__(self, library: Library, indexing: Indexing, lane: Lane, failed: OnFailure) -> None:
        self.changed: Event[[]] = Event()
        self.photos: list[Photo] = []
        self._library, self._indexing, self._lane, self._failed = library, indexing, lane, failed

    def follow(self, change: CatalogChange) -> None:
        if change.aspects & (Aspect.INDEX | Aspect.PHOTOS):
            self._lane.add(Job(self._library.problems, self._set, self._failed))

    def retry(self) -> None:
        self._lane.add(Job(self._library.retry_failed, lambda _: self._indexing.start(), self._failed))

    def _set(self, photos: list[Photo]) -> None:
        if photos != self.photos:
            self.photos = photos
            self.changed.emit()
