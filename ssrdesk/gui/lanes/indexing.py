"""Runs the library's indexer on its own lane, shows its progress, and runs it again when folders change."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer

from ssrdesk.gui.lanes.engine import EngineChoice
from ssrdesk.gui.lanes.lane import Job, Lane
from ssrdesk.gui.state.event import Event
from ssrdesk.indexing.progress import Progress
from ssrdesk.library import Library

if TYPE_CHECKING:
    from ssrdesk.indexing.indexer import Indexer, Summary

POLL_MILLISECONDS = 150
WORTH_SHOWING = 25  # photos: a run that nobody asked for stays out of sight with fewer to do


class Indexing(QObject):
    def __init__(self, library: Library, engine: EngineChoice, parent: QObject) -> None:
        super().__init__(parent)
        self.changed: Event[[]] = Event()
        self.saved: Event[[]] = Event()  # there is something new to show
        self.ended: Event[[]] = Event()
        self.lane, self.watching = Lane("indexing", self), Lane("watching", self)
        self.progress: Progress | None = None  # None between runs, and during a quiet one
        self.summary: Summary | None = None  # of the last run
        self.error: str | None = None  # why the last run gave up
        self.paused = False
        self.workers = 0  # 0 leaves it to the library
        self._library, self._engine = library, engine
        self._indexer: Indexer | None = None
        self._run_number = self._saves = 0
        self._run_again = False
        self._timer = QTimer(self, interval=POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)

    @property
    def running(self) -> bool:
        return self.progress is not None

    def start(self, model_folder: Path | None = None) -> None:
        """Takes over from a run in progress, which would not see a folder added since it began."""
        self._begin(model_folder)
        self.progress, self.summary, self.error, self.paused = Progress(), None, None, False
        self.changed.emit()

    def catch_up(self) -> None:
        """A quiet run, after the one in progress."""
        if self._timer.isActive():
            self._run_again = True
        else:
            self._begin(None)

    def restart_after(self, job: Job[Any]) -> None:
        """For work that no indexer may run beside."""
        self.stop()
        self.lane.add(job)
        self.start()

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

    def set_workers(self, workers: int) -> None:
        self.workers = workers
        if self.running and not self.paused:
            self.start()

    def prioritise(self, photo_ids: Sequence[int]) -> None:
        if self._indexer:
            self._indexer.prioritise(photo_ids)

    def _begin(self, model_folder: Path | None) -> None:
        self.stop()
        number, self._saves, self._run_again = self._run_number, 0, False
        # Making an indexer imports a lot, so that too is done on the lane.
        make = partial(self._library.indexer, model_folder, self._engine.name, self.workers or None)
        self.lane.add(Job(make, partial(self._run, number), partial(self._end, number, None)))
        self._timer.start()

    def _run(self, number: int, indexer: "Indexer") -> None:
        if number == self._run_number:
            self._indexer = indexer
            if self.paused:
                indexer.pause()
            self.lane.add(Job(indexer.run, partial(self._end, number), partial(self._end, number, None)))

    def _poll(self) -> None:
        if not self._timer.isActive():
            return
        if self.lane.idle:  # a run that raised never reports
            self._end(self._run_number, None, "Indexing stopped because of an unexpected error.")
        elif self._indexer:
            latest = self._indexer.progress
            is_long = latest.total >= WORTH_SHOWING or (latest.download and latest.download[0])
            if latest != self.progress and (self.running or is_long):
                self.progress = latest
                self.changed.emit()
            if latest.saves != self._saves:
                self._saves = latest.saves
                self.saved.emit()

    def _end(self, number: int, summary: "Summary | None", error: str | None = None) -> None:
        if number != self._run_number:
            return
        indexer = self._indexer
        is_news = self.running or (summary, error) != (self.summary, self.error)
        self._timer.stop()
        self.progress, self.summary, self.error, self.paused = None, summary, error, False
        if self._run_again:
            self.catch_up()
        elif indexer:
            self.watching.replace(Job(indexer.wait_for_change, partial(self._woken, number), lambda _: None))
        if is_news or (indexer and indexer.progress.saves):
            self.ended.emit()
            self.changed.emit()

    def _woken(self, number: int, changed: bool) -> None:
        if changed and number == self._run_number:
            self.catch_up()
