"""Runs the library's indexer on its own lane, shows its progress, and runs it again when folders change."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer

from ssrdesk.changes import ANYTHING, Aspect, CatalogChange
from ssrdesk.gui.controllers.engine import EngineChoice
from ssrdesk.gui.controllers.lane import UNEXPECTED, Job, Lane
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
        self.catalog_changed: Event[[CatalogChange]] = Event()
        self.lane, self.watching = Lane("indexing", self), Lane("watching", self)
        self.progress: Progress | None = None  # None between runs, and during a quiet one
        self.summary: Summary | None = None  # of the last run
        self.error: str | None = None  # why the last run gave up
        self.paused = False
        self.workers = 0  # 0 leaves it to the library
        self._library, self._engine = library, engine
        self._indexer: Indexer | None = None
        self._saves = 0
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

    def follow(self, edit: CatalogChange) -> None:
        """A photo that the user has turned has to be indexed again."""
        if Aspect.PICTURE in edit.aspects:
            self.catch_up()

    def restart_after(self, job: Job[Any]) -> None:
        """For work that no indexer may run beside."""
        self.stop()
        self.lane.add(job)
        self.start()

    def stop(self) -> None:
        self.lane.cancel()
        self.watching.cancel()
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
        self._saves, self._run_again = 0, False
        # Making an indexer imports a lot, so that too is done on the lane.
        make = partial(self._library.indexer, model_folder, self._engine.name, self.workers or None)
        self.lane.latest(Job(make, self._run, self._fail))
        self._timer.start()

    def _run(self, indexer: "Indexer") -> None:
        self._indexer = indexer
        if self.paused:
            indexer.pause()
        self.lane.latest(Job(indexer.run, self._end, self._fail))

    def _poll(self) -> None:
        if not (self._timer.isActive() and self._indexer):
            return
        latest = self._indexer.progress
        is_long = latest.total >= WORTH_SHOWING or (latest.download and latest.download[0])
        if latest != self.progress and (self.running or is_long):
            self.progress = latest
            self.changed.emit()
        if latest.saves != self._saves:
            self._saves = latest.saves
            self.catalog_changed.emit(CatalogChange(Aspect.INDEX))

    def _fail(self, reason: str) -> None:
        self._end(
            None, "Indexing stopped because of an unexpected error." if reason == UNEXPECTED else reason
        )

    def _end(self, summary: "Summary | None", error: str | None = None) -> None:
        indexer = self._indexer
        is_news = self.running or (summary, error) != (self.summary, self.error)
        self._timer.stop()
        self.progress, self.summary, self.error, self.paused = None, summary, error, False
        if self._run_again:
            self.catch_up()
        elif indexer:
            self.watching.latest(Job(indexer.wait_for_change, self._woken, lambda _: None))
        if is_news or (indexer and indexer.progress.saves):
            self.catalog_changed.emit(CatalogChange(ANYTHING))
            self.changed.emit()

    def _woken(self, changed: bool) -> None:
        if changed:
            self.catch_up()
