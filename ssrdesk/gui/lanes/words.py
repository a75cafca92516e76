"""Whether search by words is on, what turning it on would cost, and the switch itself."""

from collections.abc import Callable

from ssrdesk.gui.lanes.indexing import Indexing
from ssrdesk.gui.lanes.lane import Job, Lane
from ssrdesk.gui.state.event import Event
from ssrdesk.library import Library, WordsStatus


class Words:
    def __init__(
        self, library: Library, indexing: Indexing, lane: Lane, refused: Callable[[str], object]
    ) -> None:
        self.changed: Event[[]] = Event()
        self.status: WordsStatus | None = None  # None until the library has answered
        self.offered = False
        self._library, self._indexing, self._lane, self._refused = library, indexing, lane, refused

    @property
    def on(self) -> bool:
        return self.status is not None and self.status.on

    def reload(self) -> None:
        self._lane.add(Job(self._library.words, self._set_status, self._refused))

    def offer(self, offered: bool = True) -> None:
        self.offered = offered
        self.changed.emit()
        if offered:
            self.reload()  # the estimate grows with the library

    def switch(self, on: bool) -> None:
        def store() -> WordsStatus:
            self._library.set_words(on)
            return self._library.words()

        def stored(status: WordsStatus) -> None:
            self.offered = False
            self._set_status(status)
            self._indexing.start()

        self._lane.add(Job(store, stored, self._refused))

    def _set_status(self, status: WordsStatus) -> None:
        self.status = status
        self.changed.emit()
