"""Keeps several huge pictures from being decoded at once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class MemoryBudget:
    """Requests are served in turn, and one larger than the whole budget runs alone.

    Requests up to `negligible` never wait, so that one panorama does not hold up ordinary photos.
    """

    def __init__(self, total: int, negligible: int = 0) -> None:
        self.total = total
        self._negligible = negligible
        self._free = total
        self._turn = threading.Lock()
        self._released = threading.Condition()

    @contextmanager
    def reserve(self, size: int) -> Iterator[None]:
        if size <= self._negligible:
            yield
            return
        size = min(size, self.total)
        with self._turn, self._released:
            self._released.wait_for(lambda: self._free >= size)
            self._free -= size
        try:
            yield
        finally:
            with self._released:
                self._free += size
                self._released.notify()


DECODING_MEMORY = MemoryBudget(total=768 << 20, negligible=32 << 20)
