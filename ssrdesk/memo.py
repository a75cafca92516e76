from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar

from cachetools import LRUCache, cached

Value = TypeVar("Value")


class Memo:
    """The last `size` things that were made, by key. Unlike `lru_cache` it goes away with its owner."""

    def __init__(self, size: int) -> None:
        remembering = cached(LRUCache[Hashable, Any](size), key=lambda key, make: key, lock=Lock())
        self._get = remembering(lambda key, make: make())

    def __call__(self, key: Hashable, make: Callable[[], Value]) -> Value:
        return self._get(key, make)
