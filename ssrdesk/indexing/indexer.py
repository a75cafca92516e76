"""One run that brings a library up to date: scan, previews, then each pass."""

import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Event

import numpy as np
from filelock import FileLock, Timeout
from threadpoolctl import threadpool_limits

from ssrdesk.engines.protocol import Pass
from ssrdesk.indexing import work
from ssrdesk.indexing.fetch import ModelFetch
from ssrdesk.indexing.pool import WorkerPool
from ssrdesk.indexing.progress import Pace, Progress, Stage
from ssrdesk.indexing.scan import Scan
from ssrdesk.store.store import Store

TICK_SECONDS = 0.2
SAVE_SECONDS = 2.0


@dataclass
class Summary:
    indexed: int = 0  # photos that this run made searchable
    total: int = 0  # photos in the library
    failed: int = 0  # files in the library that cannot be read
    skipped: int = 0  # videos and other files
    offline: list[Path] = field(default_factory=list)
    unreadable: list[Path] = field(default_factory=list)  # folders and links that could not be looked into
    model_error: str | None = None
    finished: bool = False


class Indexer:
    """`run` blocks; everything else is for other threads to call meanwhile."""

    def __init__(
        self,
        store: Store,
        passes: Sequence[tuple[Stage, Pass]],
        model_folder: Path | None = None,
        workers: int | None = None,
    ) -> None:
        self._store, self._passes, self._model_folder = store, passes, model_folder
        self._workers = workers or min(os.cpu_count() or 1, 16)
        self._progress = Progress()
        self._paused = False
        self._stopped = Event()
        self._pool: WorkerPool[work.Outcome | None] | None = None
        self._fetch: ModelFetch | None = None
        self._pending = np.empty(0, np.int64)
        self._on_screen: Sequence[int] = ()
        self._indexed: set[int] = set()

    @property
    def progress(self) -> Progress:
        return replace(self._progress, paused=self._paused, download=self._fetch and self._fetch.download)

    def pause(self) -> None:
        self._paused = True

    def resume(self) -> None:
        self._paused = False

    def stop(self) -> None:
        self._stopped.set()

    def prioritise(self, photo_ids: Sequence[int]) -> None:
        self._on_screen = photo_ids = list(photo_ids)
        if pool := self._pool:
            pool.set_urgent(np.array(photo_ids)[np.isin(photo_ids, self._pending)].tolist())

    def run(self) -> Summary:
        summary = Summary()
        # Each worker has its own photo, so the threads of NumPy's BLAS would only fight them.
        with self._store.explaining_faults(), self._alone(), threadpool_limits(1):
            scan = Scan(self._store)
            steps = iter(scan)
            for stage, source in self._passes:
                if not self._stopped.is_set():
                    error = self._run_pass(stage, source, steps)
                    summary.model_error = summary.model_error or error
            if not self._stopped.is_set():
                self._tidy()
                summary.finished = True
            catalog = self._store.catalog
            summary.indexed, summary.skipped = len(self._indexed), scan.skipped
            summary.total = len(catalog.listing().ids)
            summary.failed = sum(photo.state == "failed" for photo in catalog.problems())
            summary.offline = [root.path for root in catalog.roots() if root.offline]
            summary.unreadable = scan.unreadable
        self._progress = Progress(Stage.FINISHED, saves=self._progress.saves + 1)
        return summary

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """One process indexes a library at a time. Another waits, and shows what the first one saves."""
        lock = FileLock(self._store.data_folder / "indexing.lock")
        while not (lock.is_locked or self._stopped.is_set()):
            try:
                lock.acquire(TICK_SECONDS)
            except Timeout:
                self._progress = Progress(Stage.WAITING, saves=int(time.monotonic() / SAVE_SECONDS))
        try:
            yield
        finally:
            lock.release()

    def _run_pass(self, stage: Stage, source: Pass, scan: Iterable[bool]) -> str | None:
        self._fetch = fetch = ModelFetch(source.model, self._model_folder, self._stopped)
        self._round(stage, source, fetch, scan)
        while not (fetch.finished.is_set() or self._stopped.wait(TICK_SECONDS)):
            self._progress = Progress(Stage.MODEL, saves=self._progress.saves)
        # For photos that were previewed before the model came, or that the scan found moved or edited.
        self._round(stage, source, fetch, ())
        return fetch.error

    def _round(self, stage: Stage, source: Pass, fetch: ModelFetch, scan: Iterable[bool]) -> None:
        def work_on(photo_id: int) -> work.Outcome | None:
            return work.work_on(self._store, photo_id, source if fetch.ready else None)

        def plan() -> None:
            self._pending = work.pending(self._store, source, fetch.ready)
            self._update(total=self._progress.done - len(unsaved) + len(self._pending))
            pool.set_work(self._pending.tolist())
            self.prioritise(self._on_screen)

        def tick(last: bool = False) -> None:
            nonlocal next_save
            pool.set_paused(self._paused)
            outcomes = pool.collect()
            unsaved.extend(filter(None, outcomes))
            done = self._progress.done + len(outcomes)
            self._update(done=done, seconds_left=pace.seconds_left(done, self._progress.total, self._paused))
            awaited = any(each.reading and each.photo.id in self._on_screen for each in unsaved)
            if unsaved and (last or awaited or time.monotonic() > next_save):
                work.save(self._store, source, unsaved)
                self._indexed.update(each.photo.id for each in unsaved if each.row)
                self._update(saves=self._progress.saves + 1)
                unsaved.clear()
                next_save = time.monotonic() + SAVE_SECONDS

        if self._stopped.is_set():
            return
        unsaved: list[work.Outcome] = []
        pace, next_save = Pace(), 0.0
        self._progress = Progress(Stage.SCANNING, saves=self._progress.saves)
        self._pool = pool = WorkerPool(work_on, self._workers, self._paused)
        try:
            next_plan = 0.0
            for changed in scan:
                self._update(saves=self._progress.saves + changed)
                if (started := time.monotonic()) > next_plan:
                    plan()
                    next_plan = started + 10 * (time.monotonic() - started)  # planning grows with the library
                tick()
                if self._stopped.is_set():
                    break
            self._update(stage=stage)
            plan()
            while not (pool.wait(TICK_SECONDS) or self._stopped.is_set()):
                tick()
        finally:
            pool.stop()
        tick(last=True)

    def _update(self, **changes: object) -> None:
        self._progress = replace(self._progress, **changes)  # type: ignore[arg-type]

    def _tidy(self) -> None:
        previews = self._store.previews.contents()
        if len(unused := previews[~np.isin(previews, self._store.catalog.contents())]):
            self._store.previews.discard(unused)
        for _, source in self._passes:
            self._store.table(source.schema).remove_outdated()
