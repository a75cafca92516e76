"""A queue of work that runs off the GUI thread and reports back on it."""

import threading
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from ssrdesk.errors import UserError

UNEXPECTED = "That failed because of an unexpected error."

Result = TypeVar("Result")
OnFailure = Callable[[str], object]


@dataclass(frozen=True, eq=False)
class Job(Generic[Result]):
    work: Callable[[], Result]
    done: Callable[[Result], object]
    failed: OnFailure  # gets the message of a UserError, or UNEXPECTED
    key: Hashable = None  # a job is not queued while one with its key is under way


class Lane(QObject):
    """One thread, so jobs report in the order in which they began."""

    _ended = Signal(object, object, object)

    def __init__(self, name: str, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: deque[Job[Any]] = deque()
        self._unreported: list[Job[Any]] = []
        self._latest: Job[Any] | None = None
        self._superseded: set[Job[Any]] = set()
        self._stopped = False
        self._lock = threading.Condition()
        self._ended.connect(self._report, Qt.ConnectionType.QueuedConnection)
        # A daemon, so that a read from a dead drive cannot keep the process alive.
        self._thread = threading.Thread(target=self._serve, name=f"ssrdesk-{name}", daemon=True)
        self._thread.start()

    @property
    def idle(self) -> bool:
        with self._lock:
            return not self._waiting and not self._unreported

    def add(self, *jobs: Job[Any]) -> None:
        with self._lock:
            under_way = {job.key for job in self._unreported} - {None}
            self._waiting.extend(job for job in jobs if job.key not in under_way)
            self._lock.notify()

    def replace(self, *jobs: Job[Any]) -> None:
        """Drops whatever has not begun. What has still reports, so results flow while requests do."""
        with self._lock:
            self._waiting.clear()
            self.add(*jobs)

    def latest(self, job: Job[Any]) -> None:
        """The latest result wins: the job last given here never reports. Those given to `add` still do."""
        self.cancel()
        self._latest = job
        self.add(job)

    def cancel(self) -> None:
        """Takes back the job last given to `latest`."""
        with self._lock:
            job, self._latest = self._latest, None
            if job and job in self._waiting:
                self._waiting.remove(job)
            elif job and job in self._unreported:
                self._superseded.add(job)

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            self._lock.notify()

    def join(self, seconds: float) -> bool:
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def _serve(self) -> None:
        while job := self._next():
            self._run(job)

    def _next(self) -> Job[Any] | None:
        with self._lock:
            self._lock.wait_for(lambda: self._waiting or self._stopped)
            if self._stopped:
                return None
            self._unreported.append(self._waiting.popleft())
            return self._unreported[-1]

    def _run(self, job: Job[Any]) -> None:
        result, failure = None, None
        try:
            result = job.work()
        except Exception as error:
            failure = error
        with self._lock:
            if not self._stopped:
                self._ended.emit(job, result, failure)

    def _report(self, job: Job[Any], result: object, failure: Exception | None) -> None:
        with self._lock:
            self._unreported.remove(job)
        if self._stopped:
            return
        is_bug = not isinstance(failure, UserError | None)
        if job is self._latest:
            self._latest = None
        if job in self._superseded:
            self._superseded.remove(job)
        elif failure is None:
            job.done(result)
        else:
            job.failed(UNEXPECTED if is_bug else str(failure))
        if failure and is_bug:
            raise failure  # on to sys.excepthook, like one on this thread
