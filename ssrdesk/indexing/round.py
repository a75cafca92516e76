import time
from collections.abc import Callable, Sequence

import numpy as np

from ssrdesk.engines.protocol import Pass
from ssrdesk.indexing import work
from ssrdesk.indexing.pool import WorkerPool
from ssrdesk.indexing.suspects import Reader
from ssrdesk.store.store import Store

SAVE_SECONDS = 2.0


class Round:
    """One trip of the workers through the photos that some passes lack.

    `ready` gives those whose models have arrived. Until one has, it makes only previews.
    """

    def __init__(
        self,
        store: Store,
        reader: Reader,
        ready: Callable[[], Sequence[Pass]],
        workers: int,
        paused: bool,
    ) -> None:
        self.done = self.total = 0
        self.described: set[int] = set()
        self._store, self._reader, self._ready = store, reader, ready
        self._pending = np.empty(0, np.int64)
        self._unsaved: list[work.Outcome] = []
        self._next_save = 0.0
        self.pool = WorkerPool(self._work_on, workers, paused)

    def plan(self) -> None:
        self._pending = work.pending(self._store, self._ready())
        self.total = self.done - len(self._unsaved) + len(self._pending)
        self.pool.set_work(self._pending.tolist())

    def prioritise(self, photo_ids: Sequence[int]) -> None:
        self.pool.set_urgent(np.array(photo_ids)[np.isin(photo_ids, self._pending)].tolist())

    def gather(self, on_screen: Sequence[int], last: bool = False) -> bool:
        """Collects finished work, and returns whether it saved any. Each save waits for the disk, so work
        is held back for a while unless the user is looking for it."""
        outcomes = self.pool.collect()
        self.done += len(outcomes)
        self._unsaved += filter(None, outcomes)
        awaited = any(each.previews and each.item.id in on_screen for each in self._unsaved)
        if not self._unsaved or not (last or awaited or time.monotonic() > self._next_save):
            return False
        work.save(self._store, self._unsaved)
        self.described.update(each.item.id for each in self._unsaved if each.records)
        self._unsaved, self._next_save = [], time.monotonic() + SAVE_SECONDS
        return True

    def _work_on(self, photo_id: int) -> work.Outcome | None:
        return work.work_on(self._store, self._reader, photo_id, self._ready())
