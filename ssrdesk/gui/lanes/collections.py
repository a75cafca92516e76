"""Keeps the albums, saved searches, dates, places and folders of the library at hand."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer

from ssrdesk.gui.lanes.engine import EngineChoice
from ssrdesk.gui.lanes.lane import Job, Lane
from ssrdesk.gui.sidebar.entries import Entry, Listed, list_library
from ssrdesk.gui.state.event import Event
from ssrdesk.library import Library

LATER_MILLISECONDS = 4000  # counting a large library again at every save would slow indexing down


class Collections(QObject):
    def __init__(
        self, library: Library, engine: EngineChoice, refused: Callable[[str], object], parent: QObject
    ) -> None:
        super().__init__(parent)
        self.changed: Event[[]] = Event()
        self.lane = Lane("collections", self)
        self.entries: tuple[Entry, ...] = ()
        self.albums: list[str] = []
        self.tags: list[str] = []
        self._library, self._engine, self._refused = library, engine, refused
        self._request = 0
        self._later = QTimer(self, singleShot=True, interval=LATER_MILLISECONDS)
        self._later.timeout.connect(self.reload)

    def reload(self) -> None:
        self._later.stop()
        self._request += 1
        work = partial(list_library, self._library, self._engine.icons)
        self.lane.replace(Job(work, partial(self._set, self._request), self._refused))

    def reload_soon(self) -> None:
        if not self._later.isActive():
            self._later.start()

    def _set(self, request: int, listed: Listed) -> None:
        if request == self._request:
            self.entries, self.albums, self.tags = listed.entries, listed.albums, listed.tags
            self.changed.emit()
