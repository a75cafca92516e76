import os
import sys
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from threading import Condition, Thread, get_native_id
from typing import Generic, TypeVar

Result = TypeVar("Result")


class WorkerPool(Generic[Result]):
    """Threads that work through photo ids, each id once, in an order that can change while they run."""

    def __init__(self, work: Callable[[int], Result], workers: int, paused: bool) -> None:
        self._work = work
        self._changed = Condition()
        self._waiting: deque[int] = deque()
        self._urgent: deque[int] = deque()
        self._taken: set[int] = set()
        self._results: list[Result] = []
        self._error: Exception | None = None
        self._busy, self._paused, self._stopped = 0, paused, False
        self._threads = [Thread(target=self._run, name="ssrdesk-index", daemon=True) for _ in range(workers)]
        for thread in self._threads:
            thread.start()

    def set_work(self, photo_ids: Iterable[int]) -> None:
        with self._changed:
            self._waiting = deque(photo_ids)
            self._changed.notify_all()

    def set_urgent(self, photo_ids: Iterable[int]) -> None:
        with self._changed:
            self._urgent = deque(photo_ids)
            self._changed.notify_all()

    def set_paused(self, paused: bool) -> None:
        with self._changed:
            self._paused = paused
            self._changed.notify_all()

    def wait(self, seconds: float) -> bool:
        """Whether all the work is done."""
        with self._changed:
            return self._changed.wait_for(lambda: not (self._waiting or self._urgent or self._busy), seconds)

    def collect(self) -> list[Result]:
        """The results since the last call. An error in a worker is raised here."""
        with self._changed:
            results, self._results = self._results, []
        if self._error:
            raise self._error
        return results

    def stop(self) -> None:
        """A thread stuck in a huge file or on a dead drive is left behind, so that closing stays quick."""
        with self._changed:
            self._stopped = True
            self._changed.notify_all()
            idle = self._changed.wait_for(lambda: not self._busy, 1)
        for thread in self._threads if idle else []:
            thread.join()

    def _run(self) -> None:
        _give_way()
        while (photo_id := self._take()) is not None:
            try:
                result = [self._work(photo_id)]
            except Exception as error:
                result, self._error = [], error
            with self._changed:
                self._results += result
                self._busy -= 1
                self._changed.notify_all()

    def _take(self) -> int | None:
        with self._changed:
            while not self._stopped:
                if self._paused or not (self._urgent or self._waiting):
                    self._changed.wait()
                elif (photo_id := (self._urgent or self._waiting).popleft()) not in self._taken:
                    self._taken.add(photo_id)
                    self._busy += 1
                    return photo_id
        return None


def _give_way() -> None:
    """Workers take every core that is idle, but let the desktop go first. Only Linux can say so by thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, get_native_id(), 10)
