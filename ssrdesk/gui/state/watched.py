from collections.abc import Callable
from typing import Generic, TypeVar

from ssrdesk.gui.state.event import Event

Value = TypeVar("Value")


class Watched(Generic[Value]):
    """A value that says when it changes."""

    def __init__(self, value: Value) -> None:
        self.value = value
        self.changed: Event[[]] = Event()

    def __bool__(self) -> bool:
        return bool(self.value)

    def set(self, value: Value) -> None:
        if value != self.value:
            self.value = value
            self.changed.emit()

    def toggle(self: "Watched[bool]") -> None:
        self.set(not self.value)

    def follow(self, listener: Callable[[Value], object]) -> None:
        """Gives it the value now, and after each change."""
        self.changed.connect(lambda: listener(self.value))
        listener(self.value)
