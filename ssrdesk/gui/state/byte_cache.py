from collections import OrderedDict
from typing import Generic, TypeVar

Value = TypeVar("Value")


class ByteCache(Generic[Value]):
    """Values by photo id. Those least recently used go when their sizes pass the budget."""

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._used = 0
        self._entries: OrderedDict[int, tuple[Value, int]] = OrderedDict()

    def get(self, key: int) -> Value | None:
        if key not in self._entries:
            return None
        self._entries.move_to_end(key)
        return self._entries[key][0]

    def put(self, key: int, value: Value, size: int) -> None:
        if key in self._entries:
            self._used -= self._entries.pop(key)[1]
        self._entries[key] = value, size
        self._used += size
        while self._used > self._budget:
            self._used -= self._entries.popitem(last=False)[1][1]
