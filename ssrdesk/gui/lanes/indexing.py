"""Runs the library's indexer on its own lane and watches its progress."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from ssrdesk.gui.lanes.lane import Job, Lane
from ssrdesk.gui.state.event import Event
from ssrdesk.indexing.progress import Progress
from ssrdesk.library import Library

if TYPE_CHECKING:
    from ssrdesk.indexing.indexer import Indexer, Summary

POLL_MILLISECONDS = 250


class Indexing(QObject):
    def __init__(self, library: Library, parent: QObject) -> None:
        super().__init__(parent)
        self.changed: Event[[]] = Event()
        self.saved: Event[[]] = Event()  # there is something new to show
        self.ended: Event[[]] = Event()
        self.lane = Lane("indexing", self)
        self.progress: Progress | None = None  # None between runs
        self.summary: Summary | None = None  # of the last run
        self.error: str | None = None  # why the last run gave up
        self.paused = False
        self._library = library
        self._indexer: Indexer | None = None
        self._run_number = 0
        self._timer = QTimer(self, interval=POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)

    @property
    def running(self) -> bool:
        return self.progress is not None

    def start(self, model_folder: Path | None = None) -> None:
        """Takes over from a run in progress, which would not see a folder added since it began."""
        self.stop()
        number = self._run_number
        self.progress, self.summary, self.error, self.paused = Progress(), None, None, False
        # Making an indexer imports a lot, so that too is done on the lane.
        self.lane.replace(
            Job(
                lambda: self._library.indexer(model_folder),
                lambda indexer: self._run(number, indexer),
                lambda error: self._end(number, None, error),
            )
        )
        self._timer.start()
        self.changed.emit()

    def stop(self) -> None:
        self._run_number += 1
        self._timer.stop()
        if self._indexer:
            self._indexer.stop()
        self._indexer = self.progress = None

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        if self._indexer:
            (self._indexer.pause if paused else self._indexer.resume)()
        self._poll()
        self.changed.emit()

    def prioritise(self, photo_ids: Sequence[int]) -> None:
        if self._indexer:
            self._indexer.prioritise(photo_ids)

    def _run(self, number: int, indexer: "Indexer") -> None:
        if number == self._run_number:
            self._indexer = indexer
            if self.paused:
                indexer.pause()
            self.lane.add(
                Job(
                    indexer.run,
                    lambda summary: self._end(number, summary, None),
                    lambda error: self._end(number, None, error),
                )
            )

    def _poll(self) -> None:
        if self.running and self.lane.idle:  # a run that raised never reports
            self._end(self._run_number, None, "Indexing stopped because of an unexpected error.")
        elif self._indexer and self.progress and (latest := self._indexer.progress) != self.progress:
            before, self.progress = self.progress, latest
            self.changed.emit()
            if latest.saves != before.saves:
                self.saved.emit()

    def _end(self, number: int, summary: "Summary | None", error: str | None) -> None:
        if number == self._run_number:
            self.stop()
            self.summary, self.error, self.paused = summary, error, False
            self.ended.emit()
            self.changed.emit()
