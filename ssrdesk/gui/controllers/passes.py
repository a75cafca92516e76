"""Which optional passes are on, what turning one on would cost, and their switches."""

from ssrdesk.changes import Aspect, CatalogChange
from ssrdesk.gui.controllers.indexing import Indexing
from ssrdesk.gui.controllers.lane import Job, Lane, OnFailure
from ssrdesk.gui.state.event import Event
from ssrdesk.library import Library, PassStatus


class Passes:
    def __init__(self, library: Library, indexing: Indexing, lane: Lane, failed: OnFailure) -> None:
        self.changed: Event[[]] = Event()
        self.statuses: dict[str, PassStatus] = {}  # empty until the library has answered
        self.offered: str | None = None
        self._library, self._indexing, self._lane, self._failed = library, indexing, lane, failed

    def is_on(self, name: str) -> bool:
        return name in self.statuses and self.statuses[name].on

    def reload(self) -> None:
        self._lane.add(Job(self._library.passes, self._set_statuses, self._failed))

    def follow(self, change: CatalogChange) -> None:
        """While indexing is at work, only an offer needs its estimate kept up."""
        if Aspect.INDEX in change.aspects and (self.offered or change.aspects != Aspect.INDEX):
            self.reload()

    def offer(self, name: str | None) -> None:
        """None withdraws the offer."""
        self.offered = name
        self.changed.emit()
        if name:
            self.reload()  # the estimate grows with the library

    def switch(self, name: str, on: bool) -> None:
        def store() -> dict[str, PassStatus]:
            self._library.set_pass(name, on)
            return self._library.passes()

        def stored(statuses: dict[str, PassStatus]) -> None:
            if self.offered == name:
                self.offered = None
            self._set_statuses(statuses)
            self._indexing.start()

        self._lane.add(Job(store, stored, self._failed))

    def _set_statuses(self, statuses: dict[str, PassStatus]) -> None:
        self.statuses = statuses
        self.changed.emit()
