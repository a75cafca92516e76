"""Keeps the albums, saved searches, dates, places and folders of the library at hand."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer

from ssrdesk.changes import Aspect, CatalogChange
from ssrdesk.gui.controllers.engine import EngineChoice
from ssrdesk.gui.controllers.lane import Job, Lane, OnFailure
from ssrdesk.gui.controllers.list_library import Listed, list_library
from ssrdesk.gui.state.entries import Entry
from ssrdesk.gui.state.event import Event
from ssrdesk.gui.state.view import ViewModel
from ssrdesk.library import Library

NOT_LISTED = Aspect.RATING | Aspect.CAPTION | Aspect.PICTURE
LATER_MILLISECONDS = 4000  # counting a large library again at every save would slow indexing down


class Collections(QObject):
    def __init__(
        self,
        library: Library,
        engine: EngineChoice,
        views: Sequence[ViewModel],
        failed: OnFailure,
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self.changed: Event[[]] = Event()
        self.lane = Lane("collections", self)
        self.entries: tuple[Entry, ...] = ()
        self.albums: list[str] = []
        self.tags: list[str] = []
        self._library, self._engine, self._failed = library, engine, failed
        self._views, self._known_icons = views, engine.icons
        engine.changed.connect(self._follow_engine)
        self._later = QTimer(self, singleShot=True, interval=LATER_MILLISECONDS)
        self._later.timeout.connect(self.reload)

    def reload(self) -> None:
        self._later.stop()
        self._known_icons = self._engine.icons
        self.lane.latest(
            Job(partial(list_library, self._library, self._known_icons, self._views), self._set, self._failed)
        )

    def follow(self, change: CatalogChange) -> None:
        if change.aspects == Aspect.INDEX:
            if not self._later.isActive():
                self._later.start()
        elif change.aspects & ~NOT_LISTED:
            self.reload()

    def _follow_engine(self) -> None:
        if self._engine.icons != self._known_icons:
            self.reload()

    def _set(self, listed: Listed) -> None:
        self.entries, self.albums, self.tags = listed.entries, listed.albums, listed.tags
        self.changed.emit()
